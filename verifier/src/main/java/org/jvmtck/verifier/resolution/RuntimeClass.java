package org.jvmtck.verifier.resolution;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class, interface or array class whose supertypes are loaded. Two of them are the same class
 * only if they are equal. The rules never mix the objects of two implementations.
 */
public interface RuntimeClass {
  int getAccessFlags();

  boolean isInterface();

  boolean isArray();

  /** {@code Object} for an interface or an array class; null for {@code Object}. */
  @Nullable RuntimeClass getSuperclass();

  /** The direct superinterfaces. */
  List<? extends RuntimeClass> getInterfaces();

  /** All superinterfaces, each after its own superinterfaces. An implementation may cache them. */
  default Collection<? extends RuntimeClass> getAllInterfaces() {
    return MemberLookup.collectSuperinterfaces(this);
  }

  @Nullable RuntimeMember findDeclaredField(String name, String descriptor);

  @Nullable RuntimeMember findDeclaredMethod(String name, String descriptor);

  /** The only declared method called {@code name}, if it is signature polymorphic (2.9.3). */
  @Nullable RuntimeMember findSignaturePolymorphicMethod(String name);

  /** Whether this is {@code other}, or extends or implements it. */
  boolean isSubtypeOf(RuntimeClass other);

  /** Whether both have the same defining loader and package name (5.3). */
  boolean isInRunTimePackageOf(RuntimeClass other);

  /** Whether this class's module is that of {@code other}, or reads it (5.3.6). */
  boolean readsModuleOf(RuntimeClass other);

  /** Whether this class's module is that of {@code other}, or exports this package to it. */
  boolean isExportedTo(RuntimeClass other);
}
