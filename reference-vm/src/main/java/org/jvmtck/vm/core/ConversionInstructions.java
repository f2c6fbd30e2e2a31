package org.jvmtck.vm.core;

/** The type conversions (2.11.4). Java's casts are defined as these instructions are. */
final class ConversionInstructions {
  private ConversionInstructions() {}

  static void i2l(Frame frame) {
    frame.pushLong(frame.popInt());
  }

  static void i2f(Frame frame) {
    frame.pushFloat((float) frame.popInt());
  }

  static void i2d(Frame frame) {
    frame.pushDouble(frame.popInt());
  }

  static void l2i(Frame frame) {
    frame.pushInt((int) frame.popLong());
  }

  static void l2f(Frame frame) {
    frame.pushFloat((float) frame.popLong());
  }

  static void l2d(Frame frame) {
    frame.pushDouble((double) frame.popLong());
  }

  static void f2i(Frame frame) {
    frame.pushInt((int) roundTowardZero(frame.popFloat(), Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  static void f2l(Frame frame) {
    frame.pushLong(roundTowardZero(frame.popFloat(), Long.MIN_VALUE, Long.MAX_VALUE));
  }

  static void f2d(Frame frame) {
    frame.pushDouble(frame.popFloat());
  }

  static void d2i(Frame frame) {
    frame.pushInt((int) roundTowardZero(frame.popDouble(), Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  static void d2l(Frame frame) {
    frame.pushLong(roundTowardZero(frame.popDouble(), Long.MIN_VALUE, Long.MAX_VALUE));
  }

  static void d2f(Frame frame) {
    frame.pushFloat((float) frame.popDouble());
  }

  static void i2b(Frame frame) {
    frame.pushInt((byte) frame.popInt());
  }

  static void i2c(Frame frame) {
    frame.pushInt((char) frame.popInt());
  }

  static void i2s(Frame frame) {
    frame.pushInt((short) frame.popInt());
  }

  /** NaN becomes 0, and a value outside the range from min to max becomes the nearer limit. */
  private static long roundTowardZero(double value, long min, long max) {
    if (Double.isNaN(value)) {
      return 0;
    }
    return value <= (double) min ? min : value >= (double) max ? max : (long) value;
  }
}
