package org.jvmtck.vm.core;

/**
 * The instructions that manage the operand stack (2.11.6). A value of category 2 occupies two
 * slots, so all forms of one instruction move the same slots. The comments show slots, top last.
 */
final class StackInstructions {
  private StackInstructions() {}

  static void pop(Frame frame) {
    frame.stackPointer -= 1;
  }

  static void pop2(Frame frame) {
    frame.stackPointer -= 2;
  }

  static void dup(Frame frame) { // a -> a a
    frame.copySlot(1, 0);
    frame.stackPointer += 1;
  }

  static void dup_x1(Frame frame) { // b a -> a b a
    insertCopy(frame, 1, 2);
  }

  static void dup_x2(Frame frame) { // c b a -> a c b a
    insertCopy(frame, 1, 3);
  }

  static void dup2(Frame frame) { // b a -> b a b a
    insertCopy(frame, 2, 2);
  }

  static void dup2_x1(Frame frame) { // c b a -> b a c b a
    insertCopy(frame, 2, 3);
  }

  static void dup2_x2(Frame frame) { // d c b a -> b a d c b a
    insertCopy(frame, 2, 4);
  }

  static void swap(Frame frame) { // b a -> a b
    frame.copySlot(1, 0);
    frame.copySlot(2, 1);
    frame.copySlot(0, 2);
  }

  /** Inserts a copy of the top {@code slotCount} slots below the top {@code insertDepth} slots. */
  private static void insertCopy(Frame frame, int slotCount, int insertDepth) {
    for (int depth = 1; depth <= insertDepth; depth++) {
      frame.copySlot(depth, depth - slotCount);
    }
    frame.stackPointer += slotCount;
    for (int depth = 1; depth <= slotCount; depth++) {
      frame.copySlot(depth, depth + insertDepth);
    }
  }
}
