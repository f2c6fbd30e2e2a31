package org.jvmtck.vm.core;

/**
 * How a primitive value (2.3) is held in a local variable, on the operand stack or in a field: in
 * one host long. An int is sign-extended, a float is the int of its bits and a double is its bits.
 * A long or double takes two slots of a frame (2.6.1), of which the first holds the value.
 *
 * <p>A <em>kind</em> is the first character of a descriptor, with {@code L} for any reference.
 */
final class Slots {
  private Slots() {}

  static char getKind(String descriptor) {
    return descriptor.charAt(0) == '[' ? 'L' : descriptor.charAt(0);
  }

  /** How many slots of a frame a value takes. */
  static int countSlots(char kind) {
    return kind == 'J' || kind == 'D' ? 2 : kind == 'V' ? 0 : 1;
  }

  static int countSlots(String kinds) {
    int slots = 0;
    for (int i = 0; i < kinds.length(); i++) {
      slots += countSlots(kinds.charAt(i));
    }
    return slots;
  }

  /** Narrows an int to a smaller type, as putfield, putstatic and ireturn do. */
  static long narrowBits(char kind, long value) {
    return switch (kind) {
      case 'Z' -> value & 1;
      case 'B' -> (byte) value;
      case 'C' -> (char) value;
      case 'S' -> (short) value;
      default -> value;
    };
  }

  static float toFloat(long slot) {
    return Float.intBitsToFloat((int) slot);
  }

  static double toDouble(long slot) {
    return Double.longBitsToDouble(slot);
  }

  static long ofFloat(float value) {
    return Float.floatToRawIntBits(value);
  }

  static long ofDouble(double value) {
    return Double.doubleToRawLongBits(value);
  }

  static long fromHost(char kind, Object value) {
    if (value instanceof Boolean booleanValue) {
      return booleanValue ? 1 : 0;
    }
    if (value instanceof Character character) {
      return character;
    }
    Number number = (Number) value;
    return switch (kind) {
      case 'J' -> number.longValue();
      case 'F' -> ofFloat(number.floatValue());
      case 'D' -> ofDouble(number.doubleValue());
      default -> narrowBits(kind, number.intValue());
    };
  }

  static Object toHost(char kind, long slot) {
    return switch (kind) {
      case 'J' -> (Object) slot;
      case 'F' -> (Object) toFloat(slot);
      case 'D' -> (Object) toDouble(slot);
      default -> (Object) (int) slot;
    };
  }
}
