package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Conversions between numeric types (JVMS 6.5). */
public final class ConversionClauses {
  public static final Clause I2B_TRUNCATES =
      clause("6.5.i2b#truncates", "The low 8 bits are kept, as a signed value.");

  public static final Clause I2C_TRUNCATES =
      clause("6.5.i2c#truncates", "The low 16 bits are kept, as an unsigned value.");

  public static final Clause I2S_TRUNCATES =
      clause("6.5.i2s#truncates", "The low 16 bits are kept, as a signed value.");

  public static final Clause I2L_SIGN_EXTENDS =
      clause("6.5.i2l#sign-extends", "The int is sign-extended to a long of the same value.");

  public static final Clause I2D_EXACT =
      clause("6.5.i2d#exact", "The double has exactly the value of the int.");

  public static final Clause L2I_TRUNCATES =
      clause("6.5.l2i#truncates", "The low 32 bits are kept, as a signed value.");

  public static final Clause I2F_EXACT =
      clause(
          "6.5.i2f#exact",
          "An int that is representable as a float keeps its value, and 0 becomes +0.");
  public static final Clause I2F_TO_NEAREST =
      clause(
          "6.5.i2f#to-nearest",
          "Any other int is rounded once to the nearest float, with ties to even.");

  public static final Clause L2F_EXACT =
      clause(
          "6.5.l2f#exact",
          "A long that is representable as a float keeps its value, and 0 becomes +0.");
  public static final Clause L2F_TO_NEAREST =
      clause(
          "6.5.l2f#to-nearest",
          "Any other long is rounded once to the nearest float, with ties to even.");

  public static final Clause L2D_EXACT =
      clause(
          "6.5.l2d#exact",
          "A long that is representable as a double keeps its value, and 0 becomes +0.");
  public static final Clause L2D_TO_NEAREST =
      clause(
          "6.5.l2d#to-nearest",
          "Any other long is rounded once to the nearest double, with ties to even.");

  public static final Clause F2I_NAN = clause("6.5.f2i#nan", "NaN becomes 0.");
  public static final Clause F2I_TOWARD_ZERO =
      clause(
          "6.5.f2i#toward-zero",
          "A value whose integer part is in the int range is rounded toward zero.");
  public static final Clause F2I_SATURATES =
      clause(
          "6.5.f2i#saturates",
          "Any other value, including an infinity, saturates to the minimum or maximum int, according to its sign.");

  public static final Clause F2L_NAN = clause("6.5.f2l#nan", "NaN becomes 0.");
  public static final Clause F2L_TOWARD_ZERO =
      clause(
          "6.5.f2l#toward-zero",
          "A value whose integer part is in the long range is rounded toward zero.");
  public static final Clause F2L_SATURATES =
      clause(
          "6.5.f2l#saturates",
          "Any other value, including an infinity, saturates to the minimum or maximum long, according to its sign.");

  public static final Clause D2I_NAN = clause("6.5.d2i#nan", "NaN becomes 0.");
  public static final Clause D2I_TOWARD_ZERO =
      clause(
          "6.5.d2i#toward-zero",
          "A value whose integer part is in the int range is rounded toward zero.");
  public static final Clause D2I_SATURATES =
      clause(
          "6.5.d2i#saturates",
          "Any other value, including an infinity, saturates to the minimum or maximum int, according to its sign.");

  public static final Clause D2L_NAN = clause("6.5.d2l#nan", "NaN becomes 0.");
  public static final Clause D2L_TOWARD_ZERO =
      clause(
          "6.5.d2l#toward-zero",
          "A value whose integer part is in the long range is rounded toward zero.");
  public static final Clause D2L_SATURATES =
      clause(
          "6.5.d2l#saturates",
          "Any other value, including an infinity, saturates to the minimum or maximum long, according to its sign.");

  public static final Clause F2D_EXACT =
      clause(
          "6.5.f2d#exact",
          "The double has exactly the value of the float, including a signed zero, a subnormal value or an infinity.");
  public static final Clause F2D_NAN = clause("6.5.f2d#nan", "A NaN operand gives NaN.");

  public static final Clause D2F_EXACT =
      clause(
          "6.5.d2f#exact",
          "A value that is representable as a float is preserved, including a signed zero or an infinity.");
  public static final Clause D2F_TO_NEAREST =
      clause(
          "6.5.d2f#to-nearest",
          "Any other value is rounded to the nearest float, with ties to even.");
  public static final Clause D2F_UNDERFLOW =
      clause(
          "6.5.d2f#underflow",
          "A value that underflows is rounded to a subnormal float or to a zero of the same sign.");
  public static final Clause D2F_OVERFLOW =
      clause(
          "6.5.d2f#overflow",
          "A value too large for a float becomes an infinity of the same sign.");
  public static final Clause D2F_NAN = clause("6.5.d2f#nan", "A NaN operand gives NaN.");

  private ConversionClauses() {}
}
