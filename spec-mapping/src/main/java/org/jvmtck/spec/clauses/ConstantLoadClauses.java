package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Instructions that push a constant (JVMS 6.5). */
public final class ConstantLoadClauses {
  public static final Clause ACONST_NULL_PUSHES =
      clause("6.5.aconst_null#pushes", "The null reference is pushed.");

  public static final Clause ICONST_PUSHES =
      clause("6.5.iconst_i#pushes", "The int from -1 to 5 that the opcode names is pushed.");

  public static final Clause LCONST_PUSHES =
      clause("6.5.lconst_l#pushes", "The long 0 or 1 that the opcode names is pushed.");

  public static final Clause FCONST_PUSHES =
      clause("6.5.fconst_f#pushes", "The float +0, 1 or 2 that the opcode names is pushed.");

  public static final Clause DCONST_PUSHES =
      clause("6.5.dconst_d#pushes", "The double +0 or 1 that the opcode names is pushed.");

  public static final Clause BIPUSH_SIGN_EXTENDS =
      clause("6.5.bipush#sign-extends", "The operand byte is pushed as a signed value.");

  public static final Clause SIPUSH_SIGN_EXTENDS =
      clause(
          "6.5.sipush#sign-extends",
          "The two operand bytes, high byte first, are pushed as a signed value.");

  public static final Clause LDC_INT = clause("6.5.ldc#int", "An int constant is pushed.");
  public static final Clause LDC_FLOAT = clause("6.5.ldc#float", "A float constant is pushed.");
  public static final Clause LDC_STRING = clause("6.5.ldc#string", "A string constant is pushed.");
  public static final Clause LDC_CLASS =
      clause("6.5.ldc#class", "A class reference is resolved and its Class object pushed.")
          .fromVersion(49);
  public static final Clause LDC_METHOD_TYPE =
      clause("6.5.ldc#method-type", "A method type is resolved and pushed.").fromVersion(51);
  public static final Clause LDC_METHOD_HANDLE =
      clause("6.5.ldc#method-handle", "A method handle is resolved and pushed.").fromVersion(51);
  public static final Clause LDC_DYNAMIC =
      clause("6.5.ldc#dynamic", "A dynamic constant of one slot is resolved and its value pushed.")
          .fromVersion(55);
  public static final Clause LDC_INDEX =
      clause("6.5.ldc#unsigned-index", "The index is an unsigned byte.");

  public static final Clause LDC_W_CONSTANT =
      clause(
          "6.5.ldc_w#constant",
          "Every kind of constant that ldc accepts is pushed as ldc would push it.");
  public static final Clause LDC_W_INDEX =
      clause("6.5.ldc_w#unsigned-index", "The index is an unsigned 16-bit number.");

  public static final Clause LDC2_W_LONG = clause("6.5.ldc2_w#long", "A long constant is pushed.");
  public static final Clause LDC2_W_DOUBLE =
      clause("6.5.ldc2_w#double", "A double constant is pushed.");
  public static final Clause LDC2_W_DYNAMIC =
      clause(
              "6.5.ldc2_w#dynamic",
              "A dynamic constant of type long or double is resolved and its value pushed.")
          .fromVersion(55);
  public static final Clause LDC2_W_INDEX =
      clause("6.5.ldc2_w#unsigned-index", "The index is an unsigned 16-bit number.");

  private ConstantLoadClauses() {}
}
