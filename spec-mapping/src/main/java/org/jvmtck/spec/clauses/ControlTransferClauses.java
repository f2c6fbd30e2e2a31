package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Comparisons, branches, switches and subroutines (JVMS 6.5). */
public final class ControlTransferClauses {
  public static final Clause LCMP_ORDER =
      clause(
          "6.5.lcmp#order",
          "The result is 1, 0 or -1 if the first long operand is respectively greater than, equal to or less than the second, compared as signed values.");

  public static final Clause FCMP_ORDER =
      clause(
          "6.5.fcmp_op#order",
          "The result is 1, 0 or -1 if the first float operand is respectively greater than, equal to or less than the second, with the infinities as the minimum and maximum.");
  public static final Clause FCMP_ZEROS = clause("6.5.fcmp_op#zeros", "+0 and -0 are equal.");
  public static final Clause FCMP_NAN_GREATER =
      clause("6.5.fcmp_op#nan-greater", "fcmpg gives 1 if either value is NaN.");
  public static final Clause FCMP_NAN_LESS =
      clause("6.5.fcmp_op#nan-less", "fcmpl gives -1 if either value is NaN.");

  public static final Clause DCMP_ORDER =
      clause(
          "6.5.dcmp_op#order",
          "The result is 1, 0 or -1 if the first double operand is respectively greater than, equal to or less than the second, with the infinities as the minimum and maximum.");
  public static final Clause DCMP_ZEROS = clause("6.5.dcmp_op#zeros", "+0 and -0 are equal.");
  public static final Clause DCMP_NAN_GREATER =
      clause("6.5.dcmp_op#nan-greater", "dcmpg gives 1 if either value is NaN.");
  public static final Clause DCMP_NAN_LESS =
      clause("6.5.dcmp_op#nan-less", "dcmpl gives -1 if either value is NaN.");

  public static final Clause IF_COND_EQ =
      clause("6.5.if_cond#eq", "ifeq pops an int and branches if and only if it is equal to zero.");
  public static final Clause IF_COND_NE =
      clause(
          "6.5.if_cond#ne",
          "ifne pops an int and branches if and only if it is not equal to zero.");
  public static final Clause IF_COND_LT =
      clause(
          "6.5.if_cond#lt", "iflt pops an int and branches if and only if it is less than zero.");
  public static final Clause IF_COND_GE =
      clause(
          "6.5.if_cond#ge",
          "ifge pops an int and branches if and only if it is greater than or equal to zero.");
  public static final Clause IF_COND_GT =
      clause(
          "6.5.if_cond#gt",
          "ifgt pops an int and branches if and only if it is greater than zero.");
  public static final Clause IF_COND_LE =
      clause(
          "6.5.if_cond#le",
          "ifle pops an int and branches if and only if it is less than or equal to zero.");
  public static final Clause IF_COND_OFFSET =
      clause(
          "6.5.if_cond#offset",
          "The target of a taken branch is at a signed 16-bit offset from the branch opcode.");

  public static final Clause IF_ICMP_EQ =
      clause(
          "6.5.if_icmp_cond#eq",
          "if_icmpeq pops two ints and branches if and only if the first operand is equal to the second.");
  public static final Clause IF_ICMP_NE =
      clause(
          "6.5.if_icmp_cond#ne",
          "if_icmpne pops two ints and branches if and only if the first operand is not equal to the second.");
  public static final Clause IF_ICMP_LT =
      clause(
          "6.5.if_icmp_cond#lt",
          "if_icmplt pops two ints and branches if and only if the first operand is less than the second, as signed values.");
  public static final Clause IF_ICMP_GE =
      clause(
          "6.5.if_icmp_cond#ge",
          "if_icmpge pops two ints and branches if and only if the first operand is greater than or equal to the second, as signed values.");
  public static final Clause IF_ICMP_GT =
      clause(
          "6.5.if_icmp_cond#gt",
          "if_icmpgt pops two ints and branches if and only if the first operand is greater than the second, as signed values.");
  public static final Clause IF_ICMP_LE =
      clause(
          "6.5.if_icmp_cond#le",
          "if_icmple pops two ints and branches if and only if the first operand is less than or equal to the second, as signed values.");
  public static final Clause IF_ICMP_OFFSET =
      clause(
          "6.5.if_icmp_cond#offset",
          "The target of a taken branch is at a signed 16-bit offset from the branch opcode.");

  public static final Clause IF_ACMP_EQ =
      clause(
          "6.5.if_acmp_cond#eq",
          "if_acmpeq pops two references and branches if and only if both are null or refer to the same object.");
  public static final Clause IF_ACMP_NE =
      clause(
          "6.5.if_acmp_cond#ne",
          "if_acmpne pops two references and branches if and only if they differ.");
  public static final Clause IF_ACMP_OFFSET =
      clause(
          "6.5.if_acmp_cond#offset",
          "The target of a taken branch is at a signed 16-bit offset from the branch opcode.");

  public static final Clause IFNULL_BRANCHES =
      clause(
          "6.5.ifnull#branches",
          "A reference is popped, and the branch is taken if and only if it is null.");
  public static final Clause IFNULL_OFFSET =
      clause(
          "6.5.ifnull#offset",
          "The target of a taken branch is at a signed 16-bit offset from the branch opcode.");

  public static final Clause IFNONNULL_BRANCHES =
      clause(
          "6.5.ifnonnull#branches",
          "A reference is popped, and the branch is taken if and only if it is not null.");
  public static final Clause IFNONNULL_OFFSET =
      clause(
          "6.5.ifnonnull#offset",
          "The target of a taken branch is at a signed 16-bit offset from the branch opcode.");

  public static final Clause GOTO_OFFSET =
      clause(
          "6.5.goto#offset",
          "Execution continues at a signed 16-bit offset from the opcode, and the operand stack is unchanged.");

  public static final Clause GOTO_W_OFFSET =
      clause(
          "6.5.goto_w#offset",
          "Execution continues at a signed 32-bit offset from the opcode, and the operand stack is unchanged.");

  public static final Clause TABLESWITCH_IN_RANGE =
      clause(
          "6.5.tableswitch#in-range",
          "An index from low to high, inclusive, selects the target at index minus low.");
  public static final Clause TABLESWITCH_DEFAULT =
      clause(
          "6.5.tableswitch#default",
          "An index below low or above high selects the default target.");
  public static final Clause TABLESWITCH_PADDING =
      clause(
          "6.5.tableswitch#padding",
          "Up to three bytes of any value follow the opcode, so that the operands start at a multiple of four from the start of the code.");
  public static final Clause TABLESWITCH_OFFSET =
      clause(
          "6.5.tableswitch#offset",
          "Each target is at a signed 32-bit offset from the opcode of the switch.");

  public static final Clause LOOKUPSWITCH_MATCH =
      clause(
          "6.5.lookupswitch#match",
          "A key equal to a match value selects the target paired with it.");
  public static final Clause LOOKUPSWITCH_DEFAULT =
      clause(
          "6.5.lookupswitch#default",
          "A key that matches nothing, as in an empty table, selects the default target.");
  public static final Clause LOOKUPSWITCH_PADDING =
      clause(
          "6.5.lookupswitch#padding",
          "Up to three bytes of any value follow the opcode, so that the operands start at a multiple of four from the start of the code.");
  public static final Clause LOOKUPSWITCH_OFFSET =
      clause(
          "6.5.lookupswitch#offset",
          "Each target is at a signed 32-bit offset from the opcode of the switch.");

  public static final Clause JSR_PUSHES_ADDRESS =
      clause(
              "6.5.jsr#pushes-address",
              "The address of the next instruction is pushed, as one value of category 1.")
          .versions(45, 50);
  public static final Clause JSR_OFFSET =
      clause("6.5.jsr#offset", "Execution continues at a signed 16-bit offset from the opcode.")
          .versions(45, 50);

  public static final Clause JSR_W_PUSHES_ADDRESS =
      clause(
              "6.5.jsr_w#pushes-address",
              "The address of the next instruction is pushed, as one value of category 1.")
          .versions(45, 50);
  public static final Clause JSR_W_OFFSET =
      clause("6.5.jsr_w#offset", "Execution continues at a signed 32-bit offset from the opcode.")
          .versions(45, 50);

  public static final Clause RET_CONTINUES =
      clause(
              "6.5.ret#continues",
              "Execution continues at the returnAddress in the local at an unsigned one-byte index, and the operand stack is unchanged.")
          .versions(45, 50);

  private ControlTransferClauses() {}
}
