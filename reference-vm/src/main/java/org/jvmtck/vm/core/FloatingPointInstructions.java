package org.jvmtck.vm.core;

/**
 * Arithmetic on float and double values (2.8, 2.11.3). Java's operators are defined as these
 * instructions are, including rounding, signed zeros, infinities and NaN.
 */
final class FloatingPointInstructions {
  private FloatingPointInstructions() {}

  static void fadd(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushFloat(value1 + value2);
  }

  static void fsub(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushFloat(value1 - value2);
  }

  static void fmul(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushFloat(value1 * value2);
  }

  static void fdiv(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushFloat(value1 / value2);
  }

  static void frem(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushFloat(value1 % value2);
  }

  static void fneg(Frame frame) {
    frame.pushFloat(-frame.popFloat());
  }

  static void fcmpl(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushInt(compareValues(value1, value2, /* nanResult= */ -1));
  }

  static void fcmpg(Frame frame) {
    float value2 = frame.popFloat();
    float value1 = frame.popFloat();
    frame.pushInt(compareValues(value1, value2, /* nanResult= */ 1));
  }

  static void dadd(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushDouble(value1 + value2);
  }

  static void dsub(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushDouble(value1 - value2);
  }

  static void dmul(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushDouble(value1 * value2);
  }

  static void ddiv(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushDouble(value1 / value2);
  }

  static void drem(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushDouble(value1 % value2);
  }

  static void dneg(Frame frame) {
    frame.pushDouble(-frame.popDouble());
  }

  static void dcmpl(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushInt(compareValues(value1, value2, /* nanResult= */ -1));
  }

  static void dcmpg(Frame frame) {
    double value2 = frame.popDouble();
    double value1 = frame.popDouble();
    frame.pushInt(compareValues(value1, value2, /* nanResult= */ 1));
  }

  private static int compareValues(double value1, double value2, int nanResult) {
    return value1 > value2 ? 1 : value1 == value2 ? 0 : value1 < value2 ? -1 : nanResult;
  }
}
