package org.jvmtck.vm.core;

/**
 * The instructions that load, store and increment local variables (2.11.2). The {@link Decoder}
 * supplies the index: an operand, which wide extends to two bytes, or part of the opcode.
 */
final class LocalVariableInstructions {
  private LocalVariableInstructions() {}

  /** iload, iload_0, iload_1, iload_2 and iload_3. */
  static void iload(Frame frame, int index) {
    frame.pushInt((int) frame.getPrimitiveLocal(index));
  }

  /** lload, lload_0, lload_1, lload_2 and lload_3. */
  static void lload(Frame frame, int index) {
    frame.pushLong(frame.getPrimitiveLocal(index));
  }

  /** fload, fload_0, fload_1, fload_2 and fload_3. */
  static void fload(Frame frame, int index) {
    frame.pushFloat(Slots.toFloat(frame.getPrimitiveLocal(index)));
  }

  /** dload, dload_0, dload_1, dload_2 and dload_3. */
  static void dload(Frame frame, int index) {
    frame.pushDouble(Slots.toDouble(frame.getPrimitiveLocal(index)));
  }

  /** aload, aload_0, aload_1, aload_2 and aload_3. */
  static void aload(Frame frame, int index) {
    frame.pushReference(frame.getReferenceLocal(index));
  }

  /** istore, istore_0, istore_1, istore_2 and istore_3. */
  static void istore(Frame frame, int index) {
    frame.setPrimitiveLocal(index, frame.popInt());
  }

  /** lstore, lstore_0, lstore_1, lstore_2 and lstore_3. */
  static void lstore(Frame frame, int index) {
    frame.setPrimitiveLocal(index, frame.popLong());
  }

  /** fstore, fstore_0, fstore_1, fstore_2 and fstore_3. */
  static void fstore(Frame frame, int index) {
    frame.setPrimitiveLocal(index, Slots.ofFloat(frame.popFloat()));
  }

  /** dstore, dstore_0, dstore_1, dstore_2 and dstore_3. */
  static void dstore(Frame frame, int index) {
    frame.setPrimitiveLocal(index, Slots.ofDouble(frame.popDouble()));
  }

  /** astore, astore_0, astore_1, astore_2 and astore_3. The value may be a returnAddress. */
  static void astore(Frame frame, int index) {
    frame.setReferenceLocal(index, frame.popReference());
  }

  static void iinc(Frame frame, int index, int increment) {
    frame.setPrimitiveLocal(index, (int) frame.getPrimitiveLocal(index) + increment);
  }
}
