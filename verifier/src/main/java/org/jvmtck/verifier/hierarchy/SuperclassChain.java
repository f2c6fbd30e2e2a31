package org.jvmtck.verifier.hierarchy;

import org.jspecify.annotations.Nullable;

/**
 * A class and, before it, its superclasses. The first is {@code Object}, unless that class's own
 * superclass cannot be loaded.
 */
public final class SuperclassChain extends SkewListNode<SuperclassChain> {
  public final LoadedClass type;

  public SuperclassChain(LoadedClass type, @Nullable SuperclassChain superclassChain) {
    super(superclassChain);
    this.type = type;
  }

  /** The nearest class that is in both, if there is one. */
  @Nullable LoadedClass findNearestCommon(SuperclassChain other) {
    LoadedClass nearest = null;
    int low = 0;
    int high = Math.min(index, other.index);
    while (low <= high) {
      int middle = (low + high) / 2;
      LoadedClass candidate = getNode(middle).type;
      if (candidate.equals(other.getNode(middle).type)) {
        nearest = candidate;
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return nearest;
  }
}
