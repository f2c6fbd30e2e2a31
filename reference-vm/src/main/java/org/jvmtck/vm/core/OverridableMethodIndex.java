package org.jvmtck.vm.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The instance methods that a subtype could override, by name and descriptor. Derivation and
 * preparation look up each method of each class here, instead of searching all supertypes. A method
 * is omitted once another {@linkplain #subsumesMethod subsumes} it.
 */
final class OverridableMethodIndex {
  private @Nullable PersistentIntMap<List<GuestMethod>> methods;

  private OverridableMethodIndex() {}

  /** The methods of a type's supertypes. */
  static OverridableMethodIndex ofSupertypes(GuestClass type) {
    OverridableMethodIndex index = new OverridableMethodIndex();
    if (type.supertypes.base != null) {
      index.methods = of(type.supertypes.base).methods;
    }
    for (GuestClass supertype : type.supertypes.additionalTypes) {
      index.addMethodsOf(supertype);
    }
    return index;
  }

  /** The methods of a type and of its supertypes. */
  static OverridableMethodIndex of(GuestClass type) {
    if (type.overridableMethods == null) {
      OverridableMethodIndex index = ofSupertypes(type);
      index.addMethodsOf(type);
      type.overridableMethods = index;
    }
    return type.overridableMethods;
  }

  List<GuestMethod> findMethods(String name, String descriptor) {
    List<GuestMethod> found = PersistentIntMap.get(methods, computeKey(name, descriptor));
    return found == null ? List.of() : found;
  }

  private void addMethodsOf(GuestClass type) {
    for (GuestMethod method : type.getMethods()) {
      if (method.isVirtual()) {
        List<GuestMethod> sameSignatureMethods = new ArrayList<>(1);
        sameSignatureMethods.add(method);
        for (GuestMethod other : findMethods(method.name, method.descriptor)) {
          if (!subsumesMethod(method, other)) {
            sameSignatureMethods.add(other);
          }
        }
        methods =
            PersistentIntMap.put(
                methods, computeKey(method.name, method.descriptor), sameSignatureMethods);
      }
    }
  }

  /**
   * Whether a loading constraint with the loader of {@code method} implies all those that {@code
   * other} requires. Constraints are transitive, and a package-private method requires none of its
   * overriders.
   */
  private static boolean subsumesMethod(GuestMethod method, GuestMethod other) {
    if (method.owner.isInterface()
        && other.owner.isInterface()
        && method.owner.loader == other.owner.loader) {
      return true; // The two require the same constraints.
    }
    return method.owner.isAssignableTo(other.owner)
        && !other.isFinal()
        && (method.isPublicOrProtected() || !other.isPublicOrProtected());
  }

  /**
   * The first candidate key that no other name and descriptor use. Thousands of names can share a
   * hash code, so the candidates after the first are digests.
   */
  private int computeKey(String name, String descriptor) {
    int key = name.hashCode() ^ descriptor.hashCode();
    for (int attempt = 0; ; attempt++) {
      List<GuestMethod> existing = PersistentIntMap.get(methods, key);
      if (existing == null
          || (existing.getFirst().name.equals(name)
              && existing.getFirst().descriptor.equals(descriptor))) {
        return key;
      }
      key = UUID.nameUUIDFromBytes((name + descriptor + attempt).getBytes(UTF_8)).hashCode();
    }
  }
}
