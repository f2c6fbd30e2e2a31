package org.jvmtck.verifier.code;

import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.SkewListNode;

/** One frame of a StackMapTable, in slots (JVMS 4.10.1.4). */
final class DeclaredFrame {
  /**
   * A local and those before it. Frames share what they have in common, as they do in the file, so
   * they take memory in proportion to it.
   */
  static final class Local extends SkewListNode<Local> {
    final int type;

    /** Whether this local or an earlier one is uninitializedThis. */
    final boolean thisUninitialized;

    /**
     * The revision of the working frame that was last checked against this local and all before it.
     */
    int checkedRevision = -1;

    Local(@Nullable Local previous, int type) {
      super(previous);
      this.type = type;
      this.thisUninitialized =
          type == VerificationType.UNINITIALIZED_THIS
              || (previous != null && previous.thisUninitialized);
    }
  }

  final int offset;
  final @Nullable Local lastLocal;
  final int[] stack;

  DeclaredFrame(int offset, @Nullable Local lastLocal, int[] stack) {
    this.offset = offset;
    this.lastLocal = lastLocal;
    this.stack = stack;
  }

  boolean isThisUninitialized() {
    return lastLocal != null && lastLocal.thisUninitialized;
  }

  int getLocal(int index) {
    return lastLocal != null && index <= lastLocal.index
        ? lastLocal.getNode(index).type
        : VerificationType.TOP;
  }

  int[] getLocals() {
    int[] locals = new int[Local.getLength(lastLocal)];
    for (Local local = lastLocal; local != null; local = local.previous) {
      locals[local.index] = local.type;
    }
    return locals;
  }
}
