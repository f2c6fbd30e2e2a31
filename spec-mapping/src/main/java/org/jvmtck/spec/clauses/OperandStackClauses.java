package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Instructions that drop, copy and swap values on the operand stack (JVMS 6.5). */
public final class OperandStackClauses {
  public static final Clause POP_DROPS =
      clause("6.5.pop#drops", "The top value, of category 1, is discarded.");

  public static final Clause POP2_FORM_1 =
      clause("6.5.pop2#form-1", "Two values of category 1 are discarded.");
  public static final Clause POP2_FORM_2 =
      clause("6.5.pop2#form-2", "One value of category 2 is discarded.");

  public static final Clause DUP_COPIES =
      clause("6.5.dup#copies", "The top value, of category 1, is pushed again.");

  public static final Clause DUP_X1_COPIES =
      clause("6.5.dup_x1#copies", "The top value is copied below the second, both of category 1.");

  public static final Clause DUP_X2_FORM_1 =
      clause("6.5.dup_x2#form-1", "The top value is copied below the third, all of category 1.");
  public static final Clause DUP_X2_FORM_2 =
      clause(
          "6.5.dup_x2#form-2", "A top value of category 1 is copied below a value of category 2.");

  public static final Clause DUP2_FORM_1 =
      clause(
          "6.5.dup2#form-1",
          "The top two values, of category 1, are pushed again in the same order.");
  public static final Clause DUP2_FORM_2 =
      clause("6.5.dup2#form-2", "A top value of category 2 is pushed again.");

  public static final Clause DUP2_X1_FORM_1 =
      clause(
          "6.5.dup2_x1#form-1",
          "The top two values are copied in the same order below the third, all of category 1.");
  public static final Clause DUP2_X1_FORM_2 =
      clause(
          "6.5.dup2_x1#form-2", "A top value of category 2 is copied below a value of category 1.");

  public static final Clause DUP2_X2_FORM_1 =
      clause(
          "6.5.dup2_x2#form-1",
          "The top two values are copied in the same order below the fourth, all of category 1.");
  public static final Clause DUP2_X2_FORM_2 =
      clause(
          "6.5.dup2_x2#form-2",
          "A top value of category 2 is copied below two values of category 1.");
  public static final Clause DUP2_X2_FORM_3 =
      clause(
          "6.5.dup2_x2#form-3",
          "Two top values of category 1 are copied in the same order below a value of category 2.");
  public static final Clause DUP2_X2_FORM_4 =
      clause(
          "6.5.dup2_x2#form-4", "A top value of category 2 is copied below another of category 2.");

  public static final Clause SWAP_EXCHANGES =
      clause("6.5.swap#exchanges", "The top two values, of category 1, are swapped.");

  private OperandStackClauses() {}
}
