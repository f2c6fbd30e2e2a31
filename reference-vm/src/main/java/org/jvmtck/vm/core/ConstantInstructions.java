package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

/** The instructions that push a constant (2.11.2), and nop. */
final class ConstantInstructions {
  private ConstantInstructions() {}

  static void nop() {}

  static void aconst_null(Frame frame) {
    frame.pushReference(null);
  }

  /** iconst_m1, iconst_0, iconst_1, iconst_2, iconst_3, iconst_4 and iconst_5. */
  static void iconst(Frame frame, int i) {
    frame.pushInt(i);
  }

  /** lconst_0 and lconst_1. */
  static void lconst(Frame frame, int l) {
    frame.pushLong(l);
  }

  /** fconst_0, fconst_1 and fconst_2. */
  static void fconst(Frame frame, int f) {
    frame.pushFloat((float) f);
  }

  /** dconst_0 and dconst_1. */
  static void dconst(Frame frame, int d) {
    frame.pushDouble(d);
  }

  static void bipush(Frame frame, int value) {
    frame.pushInt(value);
  }

  static void sipush(Frame frame, int value) {
    frame.pushInt(value);
  }

  /** ldc and ldc_w. A dynamically-computed boolean, byte, char or short resolves to an int. */
  static void ldc(Frame frame, Instruction instruction) {
    Object constant = instruction.resolveConstant(frame);
    if (constant instanceof Integer value) {
      frame.pushInt(value);
    } else if (constant instanceof Float value) {
      frame.pushFloat(value);
    } else {
      frame.pushReference((GuestObject) constant);
    }
  }

  static void ldc2_w(Frame frame, Instruction instruction) {
    Object constant = instruction.resolveConstant(frame);
    if (constant instanceof Long value) {
      frame.pushLong(value);
    } else {
      frame.pushDouble((Double) requireNonNull(constant));
    }
  }
}
