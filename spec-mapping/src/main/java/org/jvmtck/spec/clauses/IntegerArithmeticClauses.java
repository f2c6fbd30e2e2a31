package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Arithmetic, shifts and bitwise operations on int and long (JVMS 6.5). */
public final class IntegerArithmeticClauses {
  public static final Clause IADD_SUM = clause("6.5.iadd#sum", "The sum of two ints is pushed.");
  public static final Clause IADD_OVERFLOW =
      clause(
          "6.5.iadd#overflow",
          "A result that does not fit keeps its low 32 bits, and nothing is thrown.");

  public static final Clause ISUB_DIFFERENCE =
      clause("6.5.isub#difference", "The top int is subtracted from the one below it.");
  public static final Clause ISUB_OVERFLOW =
      clause(
          "6.5.isub#overflow",
          "A result that does not fit keeps its low 32 bits, and nothing is thrown.");

  public static final Clause IMUL_PRODUCT =
      clause("6.5.imul#product", "The product of two ints is pushed.");
  public static final Clause IMUL_OVERFLOW =
      clause(
          "6.5.imul#overflow",
          "A result that does not fit keeps its low 32 bits, and nothing is thrown.");

  public static final Clause IDIV_TOWARD_ZERO =
      clause(
          "6.5.idiv#toward-zero",
          "The second int on the stack is divided by the top one, and the quotient is"
              + " rounded toward zero.");
  public static final Clause IDIV_OVERFLOW =
      clause(
          "6.5.idiv#overflow",
          "The minimum int value divided by -1 gives the minimum int value, and nothing is"
              + " thrown.");
  public static final Clause IDIV_ZERO_DIVISOR =
      clause("6.5.idiv#zero-divisor", "Dividing by zero throws ArithmeticException.");

  public static final Clause IREM_REMAINDER =
      clause(
          "6.5.irem#remainder",
          "The result is the remainder of a division that rounds toward zero: smaller than"
              + " the divisor in magnitude, and zero or of the sign of the dividend.");
  public static final Clause IREM_OVERFLOW =
      clause(
          "6.5.irem#overflow",
          "The remainder of the minimum int value divided by -1 is 0, and nothing is thrown.");
  public static final Clause IREM_ZERO_DIVISOR =
      clause("6.5.irem#zero-divisor", "A divisor of zero throws ArithmeticException.");

  public static final Clause INEG_NEGATION =
      clause("6.5.ineg#negation", "The int is subtracted from zero.");
  public static final Clause INEG_OVERFLOW =
      clause("6.5.ineg#overflow", "The minimum int value is its own negation.");

  public static final Clause ISHL_SHIFTS =
      clause(
          "6.5.ishl#shifts",
          "The int is shifted left and filled with zeros, and the bits shifted out are discarded.");
  public static final Clause ISHL_DISTANCE =
      clause("6.5.ishl#distance", "Only the low 5 bits of the shift distance are used.");

  public static final Clause ISHR_SHIFTS =
      clause("6.5.ishr#shifts", "The int is shifted right with sign extension.");
  public static final Clause ISHR_DISTANCE =
      clause("6.5.ishr#distance", "Only the low 5 bits of the shift distance are used.");

  public static final Clause IUSHR_SHIFTS =
      clause("6.5.iushr#shifts", "The int is shifted right with zero extension.");
  public static final Clause IUSHR_DISTANCE =
      clause("6.5.iushr#distance", "Only the low 5 bits of the shift distance are used.");

  public static final Clause IAND_BITWISE =
      clause("6.5.iand#bitwise", "Each of the 32 bits is set if it is set in both values.");

  public static final Clause IOR_BITWISE =
      clause("6.5.ior#bitwise", "Each of the 32 bits is set if it is set in either value.");

  public static final Clause IXOR_BITWISE =
      clause(
          "6.5.ixor#bitwise",
          "Each of the 32 bits is set if it is set in exactly one of the values.");

  public static final Clause LADD_SUM = clause("6.5.ladd#sum", "The sum of two longs is pushed.");
  public static final Clause LADD_OVERFLOW =
      clause(
          "6.5.ladd#overflow",
          "A result that does not fit keeps its low 64 bits, and nothing is thrown.");

  public static final Clause LSUB_DIFFERENCE =
      clause("6.5.lsub#difference", "The top long is subtracted from the one below it.");
  public static final Clause LSUB_OVERFLOW =
      clause(
          "6.5.lsub#overflow",
          "A result that does not fit keeps its low 64 bits, and nothing is thrown.");

  public static final Clause LMUL_PRODUCT =
      clause("6.5.lmul#product", "The product of two longs is pushed.");
  public static final Clause LMUL_OVERFLOW =
      clause(
          "6.5.lmul#overflow",
          "A result that does not fit keeps its low 64 bits, and nothing is thrown.");

  public static final Clause LDIV_TOWARD_ZERO =
      clause(
          "6.5.ldiv#toward-zero",
          "The second long on the stack is divided by the top one, and the quotient is"
              + " rounded toward zero.");
  public static final Clause LDIV_OVERFLOW =
      clause(
          "6.5.ldiv#overflow",
          "The minimum long value divided by -1 gives the minimum long value, and nothing"
              + " is thrown.");
  public static final Clause LDIV_ZERO_DIVISOR =
      clause("6.5.ldiv#zero-divisor", "Dividing by zero throws ArithmeticException.");

  public static final Clause LREM_REMAINDER =
      clause(
          "6.5.lrem#remainder",
          "The result is the remainder of a division that rounds toward zero: smaller than"
              + " the divisor in magnitude, and zero or of the sign of the dividend.");
  public static final Clause LREM_OVERFLOW =
      clause(
          "6.5.lrem#overflow",
          "The remainder of the minimum long value divided by -1 is 0, and nothing is thrown.");
  public static final Clause LREM_ZERO_DIVISOR =
      clause("6.5.lrem#zero-divisor", "A divisor of zero throws ArithmeticException.");

  public static final Clause LNEG_NEGATION =
      clause("6.5.lneg#negation", "The long is subtracted from zero.");
  public static final Clause LNEG_OVERFLOW =
      clause("6.5.lneg#overflow", "The minimum long value is its own negation.");

  public static final Clause LSHL_SHIFTS =
      clause(
          "6.5.lshl#shifts",
          "The long is shifted left and filled with zeros, and the bits shifted out are"
              + " discarded.");
  public static final Clause LSHL_DISTANCE =
      clause("6.5.lshl#distance", "Only the low 6 bits of the shift distance are used.");

  public static final Clause LSHR_SHIFTS =
      clause("6.5.lshr#shifts", "The long is shifted right with sign extension.");
  public static final Clause LSHR_DISTANCE =
      clause("6.5.lshr#distance", "Only the low 6 bits of the shift distance are used.");

  public static final Clause LUSHR_SHIFTS =
      clause("6.5.lushr#shifts", "The long is shifted right with zero extension.");
  public static final Clause LUSHR_DISTANCE =
      clause("6.5.lushr#distance", "Only the low 6 bits of the shift distance are used.");

  public static final Clause LAND_BITWISE =
      clause("6.5.land#bitwise", "Each of the 64 bits is set if it is set in both values.");

  public static final Clause LOR_BITWISE =
      clause("6.5.lor#bitwise", "Each of the 64 bits is set if it is set in either value.");

  public static final Clause LXOR_BITWISE =
      clause(
          "6.5.lxor#bitwise",
          "Each of the 64 bits is set if it is set in exactly one of the values.");

  private IntegerArithmeticClauses() {}
}
