package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Instructions that move values to and from local variables (JVMS 6.5). */
public final class LocalVariableClauses {
  public static final Clause ILOAD_VALUE =
      clause(
          "6.5.iload#value",
          "The int in the local at an unsigned one-byte index is pushed unchanged.");

  public static final Clause ILOAD_N_VALUE =
      clause(
          "6.5.iload_n#value",
          "The int in the local from 0 to 3 that the opcode names is pushed unchanged.");

  public static final Clause ISTORE_VALUE =
      clause(
          "6.5.istore#value",
          "An int is popped into the local at an unsigned one-byte index, and no other local changes.");

  public static final Clause ISTORE_N_VALUE =
      clause(
          "6.5.istore_n#value",
          "An int is popped into the local at the index, 0 to 3, that the opcode names, and no other local changes.");

  public static final Clause LLOAD_VALUE =
      clause(
          "6.5.lload#value",
          "The long in the pair of locals at an unsigned one-byte index is pushed unchanged.");

  public static final Clause LLOAD_N_VALUE =
      clause(
          "6.5.lload_n#value",
          "The long in the pair of locals at the index, 0 to 3, that the opcode names is pushed unchanged.");

  public static final Clause LSTORE_VALUE =
      clause(
          "6.5.lstore#value",
          "A long is popped into the pair of locals at an unsigned one-byte index, and no other local changes.");

  public static final Clause LSTORE_N_VALUE =
      clause(
          "6.5.lstore_n#value",
          "A long is popped into the pair of locals at the index, 0 to 3, that the opcode names, and no other local changes.");

  public static final Clause FLOAD_VALUE =
      clause(
          "6.5.fload#value",
          "The float in the local at an unsigned one-byte index is pushed unchanged.");

  public static final Clause FLOAD_N_VALUE =
      clause(
          "6.5.fload_n#value",
          "The float in the local from 0 to 3 that the opcode names is pushed unchanged.");

  public static final Clause FSTORE_VALUE =
      clause(
          "6.5.fstore#value",
          "A float is popped into the local at an unsigned one-byte index, and no other local changes.");

  public static final Clause FSTORE_N_VALUE =
      clause(
          "6.5.fstore_n#value",
          "A float is popped into the local at the index, 0 to 3, that the opcode names, and no other local changes.");

  public static final Clause DLOAD_VALUE =
      clause(
          "6.5.dload#value",
          "The double in the pair of locals at an unsigned one-byte index is pushed unchanged.");

  public static final Clause DLOAD_N_VALUE =
      clause(
          "6.5.dload_n#value",
          "The double in the pair of locals at the index, 0 to 3, that the opcode names is pushed unchanged.");

  public static final Clause DSTORE_VALUE =
      clause(
          "6.5.dstore#value",
          "A double is popped into the pair of locals at an unsigned one-byte index, and no other local changes.");

  public static final Clause DSTORE_N_VALUE =
      clause(
          "6.5.dstore_n#value",
          "A double is popped into the pair of locals at the index, 0 to 3, that the opcode names, and no other local changes.");

  public static final Clause ALOAD_VALUE =
      clause(
          "6.5.aload#value",
          "The reference in the local at an unsigned one-byte index is pushed unchanged.");

  public static final Clause ALOAD_N_VALUE =
      clause(
          "6.5.aload_n#value",
          "The reference in the local from 0 to 3 that the opcode names is pushed unchanged.");

  public static final Clause ASTORE_VALUE =
      clause(
          "6.5.astore#value",
          "A reference is popped into the local at an unsigned one-byte index, and no other local changes.");

  public static final Clause ASTORE_N_VALUE =
      clause(
          "6.5.astore_n#value",
          "A reference is popped into the local at the index, 0 to 3, that the opcode names, and no other local changes.");

  public static final Clause ASTORE_RETURN_ADDRESS =
      clause("6.5.astore#return-address", "The value stored may be a returnAddress.")
          .versions(45, 50);

  public static final Clause ASTORE_N_RETURN_ADDRESS =
      clause("6.5.astore_n#return-address", "The value stored may be a returnAddress.")
          .versions(45, 50);

  public static final Clause IINC_ADDS =
      clause(
          "6.5.iinc#adds",
          "A signed byte is added to the int in the local at an unsigned one-byte index;"
              + " the operand stack is unchanged.");
  public static final Clause IINC_OVERFLOW =
      clause("6.5.iinc#overflow", "The sum wraps around to 32 bits.");

  public static final Clause WIDE_LOAD =
      clause("6.5.wide#load", "A widened load takes an unsigned two-byte index.");
  public static final Clause WIDE_STORE =
      clause("6.5.wide#store", "A widened store takes an unsigned two-byte index.");
  public static final Clause WIDE_IINC =
      clause(
          "6.5.wide#iinc",
          "A widened iinc takes an unsigned two-byte index and a signed two-byte increment.");
  public static final Clause WIDE_RET =
      clause("6.5.wide#ret", "A widened ret takes an unsigned two-byte index.").versions(45, 50);

  private LocalVariableClauses() {}
}
