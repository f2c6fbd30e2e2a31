package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Arithmetic on double (JVMS 6.5). */
public final class DoubleArithmeticClauses {
  public static final Clause DADD_NAN =
      clause("6.5.dadd#nan", "If either operand is NaN, so is the result.");
  public static final Clause DADD_OPPOSITE_INFINITIES =
      clause("6.5.dadd#opposite-infinities", "Adding +infinity and -infinity gives NaN.");
  public static final Clause DADD_INFINITY =
      clause("6.5.dadd#infinity", "An infinity plus itself or a finite value is that infinity.");
  public static final Clause DADD_ZEROS =
      clause(
          "6.5.dadd#zeros", "The sum of two zeros is -0 if both are negative, and otherwise +0.");
  public static final Clause DADD_ZERO_OPERAND =
      clause("6.5.dadd#zero-operand", "Adding a zero to a nonzero value gives that value.");
  public static final Clause DADD_CANCELLATION =
      clause("6.5.dadd#cancellation", "A nonzero finite value plus its negation is +0.");
  public static final Clause DADD_TO_NEAREST =
      clause(
          "6.5.dadd#to-nearest",
          "The exact sum is rounded to the nearest double, with ties to even.");
  public static final Clause DADD_OVERFLOW =
      clause(
          "6.5.dadd#overflow",
          "A sum too large for a double becomes an infinity of the same sign.");
  public static final Clause DADD_SUBNORMAL =
      clause(
          "6.5.dadd#subnormal",
          "Subnormal operands and sums are preserved, never flushed to zero.");

  public static final Clause DSUB_NAN =
      clause("6.5.dsub#nan", "If either operand is NaN, so is the result.");
  public static final Clause DSUB_LIKE_INFINITIES =
      clause("6.5.dsub#like-infinities", "An infinity minus itself is NaN.");
  public static final Clause DSUB_INFINITY =
      clause(
          "6.5.dsub#infinity",
          "Otherwise an infinite first operand is the result, and an infinite second operand gives its negation.");
  public static final Clause DSUB_ZEROS =
      clause(
          "6.5.dsub#zeros", "The difference of two zeros is -0 for -0 minus +0, and otherwise +0.");
  public static final Clause DSUB_ZERO_OPERAND =
      clause(
          "6.5.dsub#zero-operand",
          "A nonzero value minus a zero is that value, and a zero minus it is its negation.");
  public static final Clause DSUB_CANCELLATION =
      clause("6.5.dsub#cancellation", "A nonzero finite value minus itself is +0.");
  public static final Clause DSUB_TO_NEAREST =
      clause(
          "6.5.dsub#to-nearest",
          "The exact difference is rounded to the nearest double, with ties to even.");
  public static final Clause DSUB_OVERFLOW =
      clause(
          "6.5.dsub#overflow",
          "A difference too large for a double becomes an infinity of the same sign.");
  public static final Clause DSUB_SUBNORMAL =
      clause(
          "6.5.dsub#subnormal",
          "Subnormal operands and differences are preserved, never flushed to zero.");

  public static final Clause DMUL_NAN =
      clause("6.5.dmul#nan", "If either operand is NaN, so is the result.");
  public static final Clause DMUL_SIGN =
      clause(
          "6.5.dmul#sign",
          "A result other than NaN, even a zero, is negative if and only if the signs of the operands differ.");
  public static final Clause DMUL_INFINITY_BY_ZERO =
      clause("6.5.dmul#infinity-by-zero", "An infinity times a zero is NaN.");
  public static final Clause DMUL_INFINITY =
      clause("6.5.dmul#infinity", "An infinity times a nonzero value is a signed infinity.");
  public static final Clause DMUL_TO_NEAREST =
      clause(
          "6.5.dmul#to-nearest",
          "The exact product is rounded to the nearest double, with ties to even.");
  public static final Clause DMUL_OVERFLOW =
      clause(
          "6.5.dmul#overflow",
          "A product too large for a double becomes an infinity of the same sign.");
  public static final Clause DMUL_UNDERFLOW =
      clause(
          "6.5.dmul#underflow",
          "A product that underflows is rounded to a subnormal value or to a zero of the same sign, and subnormal operands are not flushed to zero.");

  public static final Clause DDIV_NAN =
      clause("6.5.ddiv#nan", "If either operand is NaN, so is the result.");
  public static final Clause DDIV_SIGN =
      clause(
          "6.5.ddiv#sign",
          "A result other than NaN, even a zero, is negative if and only if the signs of the operands differ.");
  public static final Clause DDIV_INFINITIES =
      clause("6.5.ddiv#infinities", "An infinity divided by an infinity is NaN.");
  public static final Clause DDIV_INFINITE_DIVIDEND =
      clause(
          "6.5.ddiv#infinite-dividend",
          "An infinity divided by a finite value is a signed infinity.");
  public static final Clause DDIV_INFINITE_DIVISOR =
      clause(
          "6.5.ddiv#infinite-divisor", "A finite value divided by an infinity is a signed zero.");
  public static final Clause DDIV_ZEROS =
      clause("6.5.ddiv#zeros", "A zero divided by a zero is NaN.");
  public static final Clause DDIV_ZERO_DIVIDEND =
      clause(
          "6.5.ddiv#zero-dividend", "A zero divided by a nonzero finite value is a signed zero.");
  public static final Clause DDIV_ZERO_DIVISOR =
      clause(
          "6.5.ddiv#zero-divisor",
          "A nonzero finite value divided by a zero is a signed infinity, and nothing is thrown.");
  public static final Clause DDIV_TO_NEAREST =
      clause(
          "6.5.ddiv#to-nearest",
          "The exact quotient is rounded to the nearest double, with ties to even.");
  public static final Clause DDIV_OVERFLOW =
      clause(
          "6.5.ddiv#overflow",
          "A quotient too large for a double becomes an infinity of the same sign.");
  public static final Clause DDIV_UNDERFLOW =
      clause(
          "6.5.ddiv#underflow",
          "A quotient that underflows is rounded to a subnormal value or to a zero of the same sign, and subnormal operands are not flushed to zero.");

  public static final Clause DREM_NAN =
      clause("6.5.drem#nan", "If either operand is NaN, so is the result.");
  public static final Clause DREM_SIGN =
      clause(
          "6.5.drem#sign", "A result other than NaN, even a zero, has the sign of the dividend.");
  public static final Clause DREM_INFINITE_DIVIDEND =
      clause("6.5.drem#infinite-dividend", "An infinite dividend gives NaN.");
  public static final Clause DREM_ZERO_DIVISOR =
      clause("6.5.drem#zero-divisor", "A zero divisor gives NaN, and nothing is thrown.");
  public static final Clause DREM_INFINITE_DIVISOR =
      clause(
          "6.5.drem#infinite-divisor",
          "A finite dividend and an infinite divisor give the dividend.");
  public static final Clause DREM_ZERO_DIVIDEND =
      clause(
          "6.5.drem#zero-dividend",
          "A zero dividend and a nonzero finite divisor give the dividend.");
  public static final Clause DREM_TRUNCATING =
      clause(
          "6.5.drem#truncating",
          "The result is the exact remainder of a division rounded toward zero, regardless of the magnitude of the quotient; it is not the IEEE 754 remainder.");

  public static final Clause DNEG_NEGATION =
      clause(
          "6.5.dneg#negation", "A nonzero finite value keeps its magnitude and changes its sign.");
  public static final Clause DNEG_NAN = clause("6.5.dneg#nan", "A NaN operand gives NaN.");
  public static final Clause DNEG_INFINITY =
      clause("6.5.dneg#infinity", "An infinity becomes the infinity of the opposite sign.");
  public static final Clause DNEG_ZERO =
      clause("6.5.dneg#zero", "A zero becomes the zero of the opposite sign.");

  private DoubleArithmeticClauses() {}
}
