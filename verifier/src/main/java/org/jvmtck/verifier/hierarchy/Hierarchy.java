package org.jvmtck.verifier.hierarchy;

import org.jspecify.annotations.Nullable;

/**
 * The classes that one class loader can see. The verifier asks only for those that its answer
 * needs, and whatever a lookup throws passes through it. Two hierarchies are the same loader if
 * they are equal.
 */
public interface Hierarchy {
  /**
   * Finds a class or interface, never an array.
   *
   * @param name in internal form, such as {@code java/lang/String}
   * @return null if there is none
   */
  @Nullable LoadedClass findClass(String name);
}
