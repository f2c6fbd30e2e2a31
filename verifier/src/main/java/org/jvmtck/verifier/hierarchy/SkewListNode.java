package org.jvmtck.verifier.hierarchy;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The last node of an immutable list, which shares its earlier nodes with other lists. Any earlier
 * node is a logarithmic number of steps away, as in a skew-binary list.
 */
public abstract class SkewListNode<T extends SkewListNode<T>> {
  /** How many nodes come before this one. */
  public final int index;

  public final @Nullable T previous;
  private final SkewListNode<T> jump;

  protected SkewListNode(@Nullable T previous) {
    this.previous = previous;
    this.index = getLength(previous);
    this.jump = previous == null ? this : computeJump(previous);
  }

  private static <T extends SkewListNode<T>> SkewListNode<T> computeJump(SkewListNode<T> previous) {
    SkewListNode<T> jumpTarget = previous.jump;
    return previous.index - jumpTarget.index == jumpTarget.index - jumpTarget.jump.index
        ? jumpTarget.jump
        : previous;
  }

  /** The number of nodes up to and including the last. */
  public static int getLength(@Nullable SkewListNode<?> last) {
    return last == null ? 0 : last.index + 1;
  }

  /** The node at an index that is no greater than this one's. */
  @SuppressWarnings("unchecked") // Every node of a list is a T.
  public final T getNode(int targetIndex) {
    SkewListNode<T> node = this;
    while (node.index > targetIndex) {
      node = node.jump.index >= targetIndex ? node.jump : requireNonNull(node.previous);
    }
    return (T) node;
  }
}
