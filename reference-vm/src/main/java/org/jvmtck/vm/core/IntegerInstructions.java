package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.IDIV_ZERO_DIVISOR;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.IREM_ZERO_DIVISOR;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.LDIV_ZERO_DIVISOR;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.LREM_ZERO_DIVISOR;

import org.jvmtck.spec.Clause;

/**
 * Arithmetic on int and long values (2.11.3). Java's operators are defined as these instructions
 * are, including overflow and the division of the smallest value by -1.
 */
final class IntegerInstructions {
  private IntegerInstructions() {}

  static void iadd(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 + value2);
  }

  static void isub(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 - value2);
  }

  static void imul(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 * value2);
  }

  static void idiv(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    if (value2 == 0) {
      throw newDivisionByZero(IDIV_ZERO_DIVISOR);
    }
    frame.pushInt(value1 / value2);
  }

  static void irem(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    if (value2 == 0) {
      throw newDivisionByZero(IREM_ZERO_DIVISOR);
    }
    frame.pushInt(value1 % value2);
  }

  static void ineg(Frame frame) {
    frame.pushInt(-frame.popInt());
  }

  static void ishl(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 << (value2 & 0x1f));
  }

  static void ishr(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 >> (value2 & 0x1f));
  }

  static void iushr(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 >>> (value2 & 0x1f));
  }

  static void iand(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 & value2);
  }

  static void ior(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 | value2);
  }

  static void ixor(Frame frame) {
    int value2 = frame.popInt();
    int value1 = frame.popInt();
    frame.pushInt(value1 ^ value2);
  }

  static void ladd(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 + value2);
  }

  static void lsub(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 - value2);
  }

  static void lmul(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 * value2);
  }

  static void ldiv(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    if (value2 == 0) {
      throw newDivisionByZero(LDIV_ZERO_DIVISOR);
    }
    frame.pushLong(value1 / value2);
  }

  static void lrem(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    if (value2 == 0) {
      throw newDivisionByZero(LREM_ZERO_DIVISOR);
    }
    frame.pushLong(value1 % value2);
  }

  static void lneg(Frame frame) {
    frame.pushLong(-frame.popLong());
  }

  static void lshl(Frame frame) {
    int value2 = frame.popInt();
    long value1 = frame.popLong();
    frame.pushLong(value1 << (value2 & 0x3f));
  }

  static void lshr(Frame frame) {
    int value2 = frame.popInt();
    long value1 = frame.popLong();
    frame.pushLong(value1 >> (value2 & 0x3f));
  }

  static void lushr(Frame frame) {
    int value2 = frame.popInt();
    long value1 = frame.popLong();
    frame.pushLong(value1 >>> (value2 & 0x3f));
  }

  static void land(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 & value2);
  }

  static void lor(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 | value2);
  }

  static void lxor(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushLong(value1 ^ value2);
  }

  static void lcmp(Frame frame) {
    long value2 = frame.popLong();
    long value1 = frame.popLong();
    frame.pushInt(value1 > value2 ? 1 : value1 == value2 ? 0 : -1);
  }

  private static GuestException newDivisionByZero(Clause clause) {
    return GuestException.of(clause, "java/lang/ArithmeticException", "/ by zero");
  }
}
