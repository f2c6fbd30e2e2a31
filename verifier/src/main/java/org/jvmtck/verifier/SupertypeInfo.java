package org.jvmtck.verifier;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.SuperclassChain;

/**
 * Cached facts about a class that has no cycle among its supertypes. They are computed from those
 * of the direct supertypes, so that a subclass needs no search of its own.
 *
 * @param height greater than that of any supertype
 * @param nextWithFinalMethods the nearest superclass that has final methods
 * @param missing the supertypes that cannot be found; null if they are too many to cache
 */
record SupertypeInfo(
    int height,
    SuperclassChain chain,
    @Nullable ClassSummary nextWithFinalMethods,
    @Nullable List<String> missing) {
  /** If each level had a missing type, complete lists would need memory quadratic in the depth. */
  private static final int MAX_CACHED_MISSING = 100;

  /** Each direct supertype must have its own {@code SupertypeInfo} or be missing. */
  static SupertypeInfo of(ClassSummary type, SourceHierarchy hierarchy) {
    int height = 0;
    SuperclassChain superclassChain = null;
    ClassSummary nextWithFinalMethods = null;
    Set<String> missing = new LinkedHashSet<>();
    boolean tooMany = false;
    for (String name : type.getDirectSupertypes()) {
      ClassSummary supertype = hierarchy.findClass(name);
      if (supertype == null) {
        missing.add(name);
        continue;
      }
      SupertypeInfo supertypeInfo = requireNonNull(supertype.getSupertypeInfo());
      height = Math.max(height, supertypeInfo.height + 1);
      if (name.equals(type.getSuperclassName())) {
        superclassChain = supertypeInfo.chain;
        nextWithFinalMethods =
            supertype.hasFinalMethods() ? supertype : supertypeInfo.nextWithFinalMethods;
      }
      if (supertypeInfo.missing == null) {
        tooMany = true;
      } else {
        missing.addAll(supertypeInfo.missing);
      }
    }
    return new SupertypeInfo(
        height,
        new SuperclassChain(type, superclassChain),
        nextWithFinalMethods,
        tooMany || missing.size() > MAX_CACHED_MISSING ? null : List.copyOf(missing));
  }
}
