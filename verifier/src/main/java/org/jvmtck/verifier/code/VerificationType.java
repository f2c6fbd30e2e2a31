package org.jvmtck.verifier.code;

/**
 * The verification types (JVMS 4.10.1.2), each an int, so that equal types are equal ints. The top
 * byte counts array dimensions and the rest is the element type. Element types are numbered so that
 * each abstract type of the hierarchy is one range.
 */
final class VerificationType {
  /** Also the second slot of a long or double. It is 0, so a new array is full of it. */
  static final int TOP = 0;

  static final int INT = 1;
  static final int FLOAT = 2;
  static final int DOUBLE = 3;
  static final int LONG = 4;

  // These four occur only as the elements of arrays.
  static final int BOOLEAN = 5;
  static final int BYTE = 6;
  static final int CHAR = 7;
  static final int SHORT = 8;

  /** What a method without a result returns. */
  static final int VOID = 9;

  /** A one-slot value on the stack that can be moved and dropped, but never used. */
  static final int UNUSABLE = 10;

  private static final int OFFSETS = 1 << 16;
  private static final int FIRST_RETURN_ADDRESS = OFFSETS;
  private static final int FIRST_UNINITIALIZED = 2 * OFFSETS;
  static final int UNINITIALIZED_THIS = 3 * OFFSETS;
  static final int NULL = UNINITIALIZED_THIS + 1;
  private static final int FIRST_CLASS = NULL + 1;

  // In the order in which ClassNames lists them.
  static final int OBJECT = FIRST_CLASS;
  static final int CLONEABLE = FIRST_CLASS + 1;
  static final int SERIALIZABLE = FIRST_CLASS + 2;
  static final int THROWABLE = FIRST_CLASS + 3;
  static final int STRING = FIRST_CLASS + 4;
  static final int CLASS = FIRST_CLASS + 5;
  static final int METHOD_TYPE = FIRST_CLASS + 6;
  static final int METHOD_HANDLE = FIRST_CLASS + 7;

  static final int MAX_DIMENSIONS = 255;
  private static final int DIMENSION_SHIFT = 24;

  private VerificationType() {}

  /** The type of the class whose name has this number in {@link ClassNames}. */
  static int getClassType(int number) {
    return FIRST_CLASS + number;
  }

  static int getClassNumber(int classType) {
    return classType - FIRST_CLASS;
  }

  /** The type of the object that the {@code new} at an offset makes. */
  static int getUninitializedType(int offset) {
    return FIRST_UNINITIALIZED + offset;
  }

  /** The type of the address that a jsr pushes on its way to the subroutine at an offset. */
  static int getReturnAddressType(int subroutine) {
    return FIRST_RETURN_ADDRESS + subroutine;
  }

  /**
   * The offset that was given to {@link #getUninitializedType} or {@link #getReturnAddressType}.
   */
  static int getOffset(int type) {
    return type % OFFSETS;
  }

  static int getArrayType(int componentType) {
    return getArrayType(componentType, 1);
  }

  static int getArrayType(int type, int dimensions) {
    return type + (dimensions << DIMENSION_SHIFT);
  }

  /** An array type with some of its dimensions taken off. */
  static int getComponentType(int arrayType, int dimensions) {
    return arrayType - (dimensions << DIMENSION_SHIFT);
  }

  static int getElementType(int type) {
    return getComponentType(type, getDimensions(type));
  }

  static int getDimensions(int type) {
    return type >>> DIMENSION_SHIFT;
  }

  static boolean isArray(int type) {
    return getDimensions(type) != 0;
  }

  static boolean isTwoWord(int type) {
    return type == LONG || type == DOUBLE;
  }

  /** The number of slots that a value fills. */
  static int getSize(int type) {
    return isTwoWord(type) ? 2 : 1;
  }

  /** Whether this is null, a class or array type, or an uninitialized object. */
  static boolean isReference(int type) {
    return type >= FIRST_UNINITIALIZED || type < 0;
  }

  /** Whether this is null, or a class or array type. */
  static boolean isInitializedReference(int type) {
    return type >= NULL || type < 0;
  }

  static boolean isUninitialized(int type) {
    return type >= FIRST_UNINITIALIZED && type <= UNINITIALIZED_THIS;
  }

  static boolean isReturnAddress(int type) {
    return type >= FIRST_RETURN_ADDRESS && type < FIRST_UNINITIALIZED;
  }
}
