package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Arithmetic on float (JVMS 6.5). */
public final class FloatArithmeticClauses {
  public static final Clause FADD_NAN =
      clause("6.5.fadd#nan", "If either operand is NaN, so is the result.");
  public static final Clause FADD_OPPOSITE_INFINITIES =
      clause("6.5.fadd#opposite-infinities", "Adding +infinity and -infinity gives NaN.");
  public static final Clause FADD_INFINITY =
      clause("6.5.fadd#infinity", "An infinity plus itself or a finite value is that infinity.");
  public static final Clause FADD_ZEROS =
      clause(
          "6.5.fadd#zeros", "The sum of two zeros is -0 if both are negative, and otherwise +0.");
  public static final Clause FADD_ZERO_OPERAND =
      clause("6.5.fadd#zero-operand", "Adding a zero to a nonzero value gives that value.");
  public static final Clause FADD_CANCELLATION =
      clause("6.5.fadd#cancellation", "A nonzero finite value plus its negation is +0.");
  public static final Clause FADD_TO_NEAREST =
      clause(
          "6.5.fadd#to-nearest",
          "The exact sum is rounded to the nearest float, with ties to even.");
  public static final Clause FADD_OVERFLOW =
      clause(
          "6.5.fadd#overflow", "A sum too large for a float becomes an infinity of the same sign.");
  public static final Clause FADD_SUBNORMAL =
      clause(
          "6.5.fadd#subnormal",
          "Subnormal operands and sums are preserved, never flushed to zero.");

  public static final Clause FSUB_NAN =
      clause("6.5.fsub#nan", "If either operand is NaN, so is the result.");
  public static final Clause FSUB_LIKE_INFINITIES =
      clause("6.5.fsub#like-infinities", "An infinity minus itself is NaN.");
  public static final Clause FSUB_INFINITY =
      clause(
          "6.5.fsub#infinity",
          "Otherwise an infinite first operand is the result, and an infinite second operand gives its negation.");
  public static final Clause FSUB_ZEROS =
      clause(
          "6.5.fsub#zeros", "The difference of two zeros is -0 for -0 minus +0, and otherwise +0.");
  public static final Clause FSUB_ZERO_OPERAND =
      clause(
          "6.5.fsub#zero-operand",
          "A nonzero value minus a zero is that value, and a zero minus it is its negation.");
  public static final Clause FSUB_CANCELLATION =
      clause("6.5.fsub#cancellation", "A nonzero finite value minus itself is +0.");
  public static final Clause FSUB_TO_NEAREST =
      clause(
          "6.5.fsub#to-nearest",
          "The exact difference is rounded to the nearest float, with ties to even.");
  public static final Clause FSUB_OVERFLOW =
      clause(
          "6.5.fsub#overflow",
          "A difference too large for a float becomes an infinity of the same sign.");
  public static final Clause FSUB_SUBNORMAL =
      clause(
          "6.5.fsub#subnormal",
          "Subnormal operands and differences are preserved, never flushed to zero.");

  public static final Clause FMUL_NAN =
      clause("6.5.fmul#nan", "If either operand is NaN, so is the result.");
  public static final Clause FMUL_SIGN =
      clause(
          "6.5.fmul#sign",
          "A result other than NaN, even a zero, is negative if and only if the signs of the operands differ.");
  public static final Clause FMUL_INFINITY_BY_ZERO =
      clause("6.5.fmul#infinity-by-zero", "An infinity times a zero is NaN.");
  public static final Clause FMUL_INFINITY =
      clause("6.5.fmul#infinity", "An infinity times a nonzero value is a signed infinity.");
  public static final Clause FMUL_TO_NEAREST =
      clause(
          "6.5.fmul#to-nearest",
          "The exact product is rounded to the nearest float, with ties to even.");
  public static final Clause FMUL_OVERFLOW =
      clause(
          "6.5.fmul#overflow",
          "A product too large for a float becomes an infinity of the same sign.");
  public static final Clause FMUL_UNDERFLOW =
      clause(
          "6.5.fmul#underflow",
          "A product that underflows is rounded to a subnormal value or to a zero of the same sign, and subnormal operands are not flushed to zero.");

  public static final Clause FDIV_NAN =
      clause("6.5.fdiv#nan", "If either operand is NaN, so is the result.");
  public static final Clause FDIV_SIGN =
      clause(
          "6.5.fdiv#sign",
          "A result other than NaN, even a zero, is negative if and only if the signs of the operands differ.");
  public static final Clause FDIV_INFINITIES =
      clause("6.5.fdiv#infinities", "An infinity divided by an infinity is NaN.");
  public static final Clause FDIV_INFINITE_DIVIDEND =
      clause(
          "6.5.fdiv#infinite-dividend",
          "An infinity divided by a finite value is a signed infinity.");
  public static final Clause FDIV_INFINITE_DIVISOR =
      clause(
          "6.5.fdiv#infinite-divisor", "A finite value divided by an infinity is a signed zero.");
  public static final Clause FDIV_ZEROS =
      clause("6.5.fdiv#zeros", "A zero divided by a zero is NaN.");
  public static final Clause FDIV_ZERO_DIVIDEND =
      clause(
          "6.5.fdiv#zero-dividend", "A zero divided by a nonzero finite value is a signed zero.");
  public static final Clause FDIV_ZERO_DIVISOR =
      clause(
          "6.5.fdiv#zero-divisor",
          "A nonzero finite value divided by a zero is a signed infinity, and nothing is thrown.");
  public static final Clause FDIV_TO_NEAREST =
      clause(
          "6.5.fdiv#to-nearest",
          "The exact quotient is rounded to the nearest float, with ties to even.");
  public static final Clause FDIV_OVERFLOW =
      clause(
          "6.5.fdiv#overflow",
          "A quotient too large for a float becomes an infinity of the same sign.");
  public static final Clause FDIV_UNDERFLOW =
      clause(
          "6.5.fdiv#underflow",
          "A quotient that underflows is rounded to a subnormal value or to a zero of the same sign, and subnormal operands are not flushed to zero.");

  public static final Clause FREM_NAN =
      clause("6.5.frem#nan", "If either operand is NaN, so is the result.");
  public static final Clause FREM_SIGN =
      clause(
          "6.5.frem#sign", "A result other than NaN, even a zero, has the sign of the dividend.");
  public static final Clause FREM_INFINITE_DIVIDEND =
      clause("6.5.frem#infinite-dividend", "An infinite dividend gives NaN.");
  public static final Clause FREM_ZERO_DIVISOR =
      clause("6.5.frem#zero-divisor", "A zero divisor gives NaN, and nothing is thrown.");
  public static final Clause FREM_INFINITE_DIVISOR =
      clause(
          "6.5.frem#infinite-divisor",
          "A finite dividend and an infinite divisor give the dividend.");
  public static final Clause FREM_ZERO_DIVIDEND =
      clause(
          "6.5.frem#zero-dividend",
          "A zero dividend and a nonzero finite divisor give the dividend.");
  public static final Clause FREM_TRUNCATING =
      clause(
          "6.5.frem#truncating",
          "The result is the exact remainder of a division rounded toward zero, regardless of the magnitude of the quotient; it is not the IEEE 754 remainder.");

  public static final Clause FNEG_NEGATION =
      clause(
          "6.5.fneg#negation", "A nonzero finite value keeps its magnitude and changes its sign.");
  public static final Clause FNEG_NAN = clause("6.5.fneg#nan", "A NaN operand gives NaN.");
  public static final Clause FNEG_INFINITY =
      clause("6.5.fneg#infinity", "An infinity becomes the infinity of the opposite sign.");
  public static final Clause FNEG_ZERO =
      clause("6.5.fneg#zero", "A zero becomes the zero of the opposite sign.");

  private FloatArithmeticClauses() {}
}
