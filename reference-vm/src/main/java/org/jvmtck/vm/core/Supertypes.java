package org.jvmtck.vm.core;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The superclasses and superinterfaces of a type, direct or not. A full list for each type would
 * take the square of a hierarchy's depth, so a type builds on one of its direct supertypes.
 */
final class Supertypes {
  /** The direct supertype that has the most supertypes; null if there is none. */
  final @Nullable GuestClass base;

  /** The others that the base lacks, each after its own supertypes. */
  final List<GuestClass> additionalTypes = new ArrayList<>();

  private @Nullable PersistentIntMap<GuestClass> typesById;
  private int count;

  Supertypes(@Nullable GuestClass superclass, List<GuestClass> interfaces) {
    base = superclass == null ? null : findLargestSupertype(superclass, interfaces);
    if (base != null) {
      typesById = PersistentIntMap.put(base.supertypes.typesById, base.id, base);
      addMissing(superclass, interfaces);
      count = base.supertypes.count + 1 + additionalTypes.size();
    }
  }

  private static GuestClass findLargestSupertype(
      GuestClass superclass, List<GuestClass> interfaces) {
    GuestClass largest = superclass;
    for (GuestClass direct : interfaces) {
      if (direct.supertypes.count > largest.supertypes.count) {
        largest = direct;
      }
    }
    return largest;
  }

  private void addMissing(@Nullable GuestClass superclass, List<GuestClass> interfaces) {
    addIfMissing(superclass);
    for (GuestClass direct : interfaces) {
      addIfMissing(direct);
    }
  }

  private void addIfMissing(@Nullable GuestClass type) {
    if (type != null && !contains(type)) {
      addMissing(type.superclass, type.getInterfaces());
      typesById = PersistentIntMap.put(typesById, type.id, type);
      additionalTypes.add(type);
    }
  }

  boolean contains(GuestClass type) {
    return PersistentIntMap.get(typesById, type.id) != null;
  }
}
