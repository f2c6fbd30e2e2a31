package org.jvmtck.verifier.code;

import static org.jvmtck.verifier.code.VerificationType.*;

/** The type rules of the instructions on arrays (JVMS 4.10.1.9). */
final class ArrayRules {
  private static final int[] ELEMENT_TYPES = {
    TOP, TOP, TOP, TOP, BOOLEAN, CHAR, FLOAT, DOUBLE, BYTE, SHORT, INT, LONG
  };

  private ArrayRules() {}

  /** The element type for the atype operand of newarray, or top if there is none. */
  static int getElementType(int atype) {
    return atype < ELEMENT_TYPES.length ? ELEMENT_TYPES[atype] : TOP;
  }

  /** ..., arrayref, index → ..., value */
  static void load(Frame frame, int component, int value) {
    popElement(frame, component);
    frame.push(value);
  }

  /** A null array yields null: that fails only at run time. */
  static void aaload(Frame frame) {
    int arrayType = popElement(frame, OBJECT);
    frame.push(arrayType == NULL ? NULL : getComponentType(arrayType, 1));
  }

  /** ..., arrayref, index, value → ... */
  static void store(Frame frame, int component, int value) {
    frame.pop(value);
    popElement(frame, component);
  }

  private static int popElement(Frame frame, int component) {
    frame.pop(INT);
    boolean booleansForBytes = component == BYTE && frame.peek() == getArrayType(BOOLEAN);
    return frame.pop(getArrayType(booleansForBytes ? BOOLEAN : component));
  }

  static void arraylength(Frame frame) {
    int arrayType = frame.peek();
    if (arrayType != NULL && !isArray(arrayType)) {
      throw frame.createOperandError(null, "an array");
    }
    frame.pop(arrayType);
    frame.push(INT);
  }

  static void multianewarray(Frame frame, int arrayType, int dimensions) {
    for (int i = 0; i < dimensions; i++) {
      frame.pop(INT);
    }
    frame.push(arrayType);
  }
}
