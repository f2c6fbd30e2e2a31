package org.jvmtck.verifier.hierarchy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The accessors of JVMS 4.10.1.1 for one class or interface. Names are in internal form. */
public interface LoadedClass {
  /** What {@link #getMemberFlags} gives for a member that the class does not declare. */
  int NOT_DECLARED = -1;

  String getName();

  boolean isInterface();

  /** Null for {@code Object} alone. */
  @Nullable String getSuperclassName();

  /** This class and its superclasses. */
  SuperclassChain getSuperclassChain();

  /**
   * The access flags of a field or method that this class itself declares, or {@link
   * #NOT_DECLARED}. The descriptor tells which of the two is meant.
   */
  int getMemberFlags(String name, String descriptor);

  /** The supertypes, direct or not, that cannot be loaded. A class in a JVM has none. */
  default List<String> getMissingSupertypes() {
    return List.of();
  }

  /** The defining loader, in which the superclass and the superinterfaces are found. */
  Hierarchy getDefiningLoader();
}
