package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;

/**
 * Section 4.10.1.9: the types that each instruction takes, deepest first. Type inference applies
 * the same rules.
 */
public final class OperandClauses {
  private static final @Nullable Clause[] BY_OPCODE = new Clause[256];

  // Loads and stores, in their short and wide forms too

  public static final Clause ILOAD_OPERANDS =
      operands(
          "iload",
          "iload reads a local that holds an int.",
          Opcode.ILOAD,
          Opcode.ILOAD_0,
          Opcode.ILOAD_1,
          Opcode.ILOAD_2,
          Opcode.ILOAD_3);
  public static final Clause LLOAD_OPERANDS =
      operands(
          "lload",
          "lload reads a local that holds a long.",
          Opcode.LLOAD,
          Opcode.LLOAD_0,
          Opcode.LLOAD_1,
          Opcode.LLOAD_2,
          Opcode.LLOAD_3);
  public static final Clause FLOAD_OPERANDS =
      operands(
          "fload",
          "fload reads a local that holds a float.",
          Opcode.FLOAD,
          Opcode.FLOAD_0,
          Opcode.FLOAD_1,
          Opcode.FLOAD_2,
          Opcode.FLOAD_3);
  public static final Clause DLOAD_OPERANDS =
      operands(
          "dload",
          "dload reads a local that holds a double.",
          Opcode.DLOAD,
          Opcode.DLOAD_0,
          Opcode.DLOAD_1,
          Opcode.DLOAD_2,
          Opcode.DLOAD_3);
  public static final Clause ALOAD_OPERANDS =
      operands(
          "aload",
          "aload reads a local that holds a reference.",
          Opcode.ALOAD,
          Opcode.ALOAD_0,
          Opcode.ALOAD_1,
          Opcode.ALOAD_2,
          Opcode.ALOAD_3);
  public static final Clause ISTORE_OPERANDS =
      operands(
          "istore",
          "istore takes an int.",
          Opcode.ISTORE,
          Opcode.ISTORE_0,
          Opcode.ISTORE_1,
          Opcode.ISTORE_2,
          Opcode.ISTORE_3);
  public static final Clause LSTORE_OPERANDS =
      operands(
          "lstore",
          "lstore takes a long.",
          Opcode.LSTORE,
          Opcode.LSTORE_0,
          Opcode.LSTORE_1,
          Opcode.LSTORE_2,
          Opcode.LSTORE_3);
  public static final Clause FSTORE_OPERANDS =
      operands(
          "fstore",
          "fstore takes a float.",
          Opcode.FSTORE,
          Opcode.FSTORE_0,
          Opcode.FSTORE_1,
          Opcode.FSTORE_2,
          Opcode.FSTORE_3);
  public static final Clause DSTORE_OPERANDS =
      operands(
          "dstore",
          "dstore takes a double.",
          Opcode.DSTORE,
          Opcode.DSTORE_0,
          Opcode.DSTORE_1,
          Opcode.DSTORE_2,
          Opcode.DSTORE_3);
  public static final Clause ASTORE_OPERANDS =
      operands(
          "astore",
          "astore takes a reference or, under type inference, a return address.",
          Opcode.ASTORE,
          Opcode.ASTORE_0,
          Opcode.ASTORE_1,
          Opcode.ASTORE_2,
          Opcode.ASTORE_3);
  public static final Clause IINC_OPERANDS =
      operands("iinc", "iinc changes a local that holds an int.", Opcode.IINC);

  // Arrays; null passes for any array

  public static final Clause IALOAD_OPERANDS =
      operands("iaload", "iaload takes an int array and an int.", Opcode.IALOAD);
  public static final Clause LALOAD_OPERANDS =
      operands("laload", "laload takes a long array and an int.", Opcode.LALOAD);
  public static final Clause FALOAD_OPERANDS =
      operands("faload", "faload takes a float array and an int.", Opcode.FALOAD);
  public static final Clause DALOAD_OPERANDS =
      operands("daload", "daload takes a double array and an int.", Opcode.DALOAD);
  public static final Clause AALOAD_OPERANDS =
      operands("aaload", "aaload takes an array of references and an int.", Opcode.AALOAD);
  public static final Clause BALOAD_OPERANDS =
      operands("baload", "baload takes a byte or boolean array and an int.", Opcode.BALOAD);
  public static final Clause CALOAD_OPERANDS =
      operands("caload", "caload takes a char array and an int.", Opcode.CALOAD);
  public static final Clause SALOAD_OPERANDS =
      operands("saload", "saload takes a short array and an int.", Opcode.SALOAD);
  public static final Clause IASTORE_OPERANDS =
      operands("iastore", "iastore takes an int array, an int and an int.", Opcode.IASTORE);
  public static final Clause LASTORE_OPERANDS =
      operands("lastore", "lastore takes a long array, an int and a long.", Opcode.LASTORE);
  public static final Clause FASTORE_OPERANDS =
      operands("fastore", "fastore takes a float array, an int and a float.", Opcode.FASTORE);
  public static final Clause DASTORE_OPERANDS =
      operands("dastore", "dastore takes a double array, an int and a double.", Opcode.DASTORE);
  public static final Clause AASTORE_OPERANDS =
      operands(
          "aastore",
          "aastore takes an array of references, an int and an object of any type.",
          Opcode.AASTORE);
  public static final Clause BASTORE_OPERANDS =
      operands(
          "bastore", "bastore takes a byte or boolean array, an int and an int.", Opcode.BASTORE);
  public static final Clause CASTORE_OPERANDS =
      operands("castore", "castore takes a char array, an int and an int.", Opcode.CASTORE);
  public static final Clause SASTORE_OPERANDS =
      operands("sastore", "sastore takes a short array, an int and an int.", Opcode.SASTORE);
  public static final Clause ARRAYLENGTH_OPERANDS =
      operands("arraylength", "arraylength takes an array.", Opcode.ARRAYLENGTH);
  public static final Clause NEWARRAY_OPERANDS =
      operands("newarray", "newarray takes an int.", Opcode.NEWARRAY);
  public static final Clause ANEWARRAY_OPERANDS =
      operands("anewarray", "anewarray takes an int.", Opcode.ANEWARRAY);
  public static final Clause MULTIANEWARRAY_OPERANDS =
      operands(
          "multianewarray",
          "multianewarray takes an int for each dimension that it creates.",
          Opcode.MULTIANEWARRAY);

  // The operand stack

  public static final Clause POP_OPERANDS =
      operands("pop", "pop takes a one-slot value.", Opcode.POP);
  public static final Clause DUP_OPERANDS =
      operands("dup", "dup takes a one-slot value.", Opcode.DUP);
  public static final Clause POP2_OPERANDS =
      operands("pop2", "pop2 takes two one-slot values, or a long or double.", Opcode.POP2);
  public static final Clause DUP2_OPERANDS =
      operands("dup2", "dup2 takes two one-slot values, or a long or double.", Opcode.DUP2);
  public static final Clause DUP_X1_OPERANDS =
      operands("dup_x1", "dup_x1 takes two one-slot values.", Opcode.DUP_X1);
  public static final Clause SWAP_OPERANDS =
      operands("swap", "swap takes two one-slot values.", Opcode.SWAP);
  public static final Clause DUP_X2_OPERANDS =
      operands(
          "dup_x2",
          "dup_x2 takes a one-slot value above two slots of complete values.",
          Opcode.DUP_X2);
  public static final Clause DUP2_X1_OPERANDS =
      operands(
          "dup2_x1",
          "dup2_x1 takes two slots of complete values above a one-slot value.",
          Opcode.DUP2_X1);
  public static final Clause DUP2_X2_OPERANDS =
      operands(
          "dup2_x2",
          "dup2_x2 takes two slots of complete values above two more such slots.",
          Opcode.DUP2_X2);

  // Arithmetic and conversions

  public static final Clause IADD_OPERANDS = operands("iadd", "iadd takes two ints.", Opcode.IADD);
  public static final Clause LADD_OPERANDS = operands("ladd", "ladd takes two longs.", Opcode.LADD);
  public static final Clause FADD_OPERANDS =
      operands("fadd", "fadd takes two floats.", Opcode.FADD);
  public static final Clause DADD_OPERANDS =
      operands("dadd", "dadd takes two doubles.", Opcode.DADD);
  public static final Clause ISUB_OPERANDS = operands("isub", "isub takes two ints.", Opcode.ISUB);
  public static final Clause LSUB_OPERANDS = operands("lsub", "lsub takes two longs.", Opcode.LSUB);
  public static final Clause FSUB_OPERANDS =
      operands("fsub", "fsub takes two floats.", Opcode.FSUB);
  public static final Clause DSUB_OPERANDS =
      operands("dsub", "dsub takes two doubles.", Opcode.DSUB);
  public static final Clause IMUL_OPERANDS = operands("imul", "imul takes two ints.", Opcode.IMUL);
  public static final Clause LMUL_OPERANDS = operands("lmul", "lmul takes two longs.", Opcode.LMUL);
  public static final Clause FMUL_OPERANDS =
      operands("fmul", "fmul takes two floats.", Opcode.FMUL);
  public static final Clause DMUL_OPERANDS =
      operands("dmul", "dmul takes two doubles.", Opcode.DMUL);
  public static final Clause IDIV_OPERANDS = operands("idiv", "idiv takes two ints.", Opcode.IDIV);
  public static final Clause LDIV_OPERANDS = operands("ldiv", "ldiv takes two longs.", Opcode.LDIV);
  public static final Clause FDIV_OPERANDS =
      operands("fdiv", "fdiv takes two floats.", Opcode.FDIV);
  public static final Clause DDIV_OPERANDS =
      operands("ddiv", "ddiv takes two doubles.", Opcode.DDIV);
  public static final Clause IREM_OPERANDS = operands("irem", "irem takes two ints.", Opcode.IREM);
  public static final Clause LREM_OPERANDS = operands("lrem", "lrem takes two longs.", Opcode.LREM);
  public static final Clause FREM_OPERANDS =
      operands("frem", "frem takes two floats.", Opcode.FREM);
  public static final Clause DREM_OPERANDS =
      operands("drem", "drem takes two doubles.", Opcode.DREM);
  public static final Clause INEG_OPERANDS = operands("ineg", "ineg takes an int.", Opcode.INEG);
  public static final Clause LNEG_OPERANDS = operands("lneg", "lneg takes a long.", Opcode.LNEG);
  public static final Clause FNEG_OPERANDS = operands("fneg", "fneg takes a float.", Opcode.FNEG);
  public static final Clause DNEG_OPERANDS = operands("dneg", "dneg takes a double.", Opcode.DNEG);
  public static final Clause ISHL_OPERANDS = operands("ishl", "ishl takes two ints.", Opcode.ISHL);
  public static final Clause ISHR_OPERANDS = operands("ishr", "ishr takes two ints.", Opcode.ISHR);
  public static final Clause IUSHR_OPERANDS =
      operands("iushr", "iushr takes two ints.", Opcode.IUSHR);
  public static final Clause IAND_OPERANDS = operands("iand", "iand takes two ints.", Opcode.IAND);
  public static final Clause IOR_OPERANDS = operands("ior", "ior takes two ints.", Opcode.IOR);
  public static final Clause IXOR_OPERANDS = operands("ixor", "ixor takes two ints.", Opcode.IXOR);
  public static final Clause LSHL_OPERANDS =
      operands("lshl", "lshl takes a long and an int.", Opcode.LSHL);
  public static final Clause LSHR_OPERANDS =
      operands("lshr", "lshr takes a long and an int.", Opcode.LSHR);
  public static final Clause LUSHR_OPERANDS =
      operands("lushr", "lushr takes a long and an int.", Opcode.LUSHR);
  public static final Clause LAND_OPERANDS = operands("land", "land takes two longs.", Opcode.LAND);
  public static final Clause LOR_OPERANDS = operands("lor", "lor takes two longs.", Opcode.LOR);
  public static final Clause LXOR_OPERANDS = operands("lxor", "lxor takes two longs.", Opcode.LXOR);
  public static final Clause LCMP_OPERANDS = operands("lcmp", "lcmp takes two longs.", Opcode.LCMP);
  public static final Clause FCMPL_OPERANDS =
      operands("fcmpl", "fcmpl takes two floats.", Opcode.FCMPL);
  public static final Clause FCMPG_OPERANDS =
      operands("fcmpg", "fcmpg takes two floats.", Opcode.FCMPG);
  public static final Clause DCMPL_OPERANDS =
      operands("dcmpl", "dcmpl takes two doubles.", Opcode.DCMPL);
  public static final Clause DCMPG_OPERANDS =
      operands("dcmpg", "dcmpg takes two doubles.", Opcode.DCMPG);
  public static final Clause I2L_OPERANDS = operands("i2l", "i2l takes an int.", Opcode.I2L);
  public static final Clause I2F_OPERANDS = operands("i2f", "i2f takes an int.", Opcode.I2F);
  public static final Clause I2D_OPERANDS = operands("i2d", "i2d takes an int.", Opcode.I2D);
  public static final Clause I2B_OPERANDS = operands("i2b", "i2b takes an int.", Opcode.I2B);
  public static final Clause I2C_OPERANDS = operands("i2c", "i2c takes an int.", Opcode.I2C);
  public static final Clause I2S_OPERANDS = operands("i2s", "i2s takes an int.", Opcode.I2S);
  public static final Clause L2I_OPERANDS = operands("l2i", "l2i takes a long.", Opcode.L2I);
  public static final Clause L2F_OPERANDS = operands("l2f", "l2f takes a long.", Opcode.L2F);
  public static final Clause L2D_OPERANDS = operands("l2d", "l2d takes a long.", Opcode.L2D);
  public static final Clause F2I_OPERANDS = operands("f2i", "f2i takes a float.", Opcode.F2I);
  public static final Clause F2L_OPERANDS = operands("f2l", "f2l takes a float.", Opcode.F2L);
  public static final Clause F2D_OPERANDS = operands("f2d", "f2d takes a float.", Opcode.F2D);
  public static final Clause D2I_OPERANDS = operands("d2i", "d2i takes a double.", Opcode.D2I);
  public static final Clause D2L_OPERANDS = operands("d2l", "d2l takes a double.", Opcode.D2L);
  public static final Clause D2F_OPERANDS = operands("d2f", "d2f takes a double.", Opcode.D2F);

  // Control

  public static final Clause IF_OPERANDS =
      operands(
          "if",
          "if<cond> takes an int.",
          Opcode.IFEQ,
          Opcode.IFNE,
          Opcode.IFLT,
          Opcode.IFGE,
          Opcode.IFGT,
          Opcode.IFLE);
  public static final Clause IF_ICMP_OPERANDS =
      operands(
          "if_icmp",
          "if_icmp<cond> takes two ints.",
          Opcode.IF_ICMPEQ,
          Opcode.IF_ICMPNE,
          Opcode.IF_ICMPLT,
          Opcode.IF_ICMPGE,
          Opcode.IF_ICMPGT,
          Opcode.IF_ICMPLE);
  public static final Clause IF_ACMP_OPERANDS =
      operands(
          "if_acmp", "if_acmp<cond> takes two references.", Opcode.IF_ACMPEQ, Opcode.IF_ACMPNE);
  public static final Clause IFNULL_OPERANDS =
      operands("ifnull", "ifnull takes a reference.", Opcode.IFNULL);
  public static final Clause IFNONNULL_OPERANDS =
      operands("ifnonnull", "ifnonnull takes a reference.", Opcode.IFNONNULL);
  public static final Clause TABLESWITCH_OPERANDS =
      operands("tableswitch", "tableswitch takes an int.", Opcode.TABLESWITCH);
  public static final Clause LOOKUPSWITCH_OPERANDS =
      operands("lookupswitch", "lookupswitch takes an int.", Opcode.LOOKUPSWITCH);
  public static final Clause IRETURN_OPERANDS =
      operands("ireturn", "ireturn takes an int.", Opcode.IRETURN);
  public static final Clause LRETURN_OPERANDS =
      operands("lreturn", "lreturn takes a long.", Opcode.LRETURN);
  public static final Clause FRETURN_OPERANDS =
      operands("freturn", "freturn takes a float.", Opcode.FRETURN);
  public static final Clause DRETURN_OPERANDS =
      operands("dreturn", "dreturn takes a double.", Opcode.DRETURN);
  public static final Clause ARETURN_OPERANDS =
      operands(
          "areturn",
          "areturn takes a value that is assignable to the method's return type.",
          Opcode.ARETURN);
  public static final Clause ATHROW_OPERANDS =
      operands("athrow", "athrow takes a Throwable.", Opcode.ATHROW);

  // Objects

  public static final Clause CHECKCAST_OPERANDS =
      operands("checkcast", "checkcast takes an object of any type.", Opcode.CHECKCAST);
  public static final Clause INSTANCEOF_OPERANDS =
      operands("instanceof", "instanceof takes an object of any type.", Opcode.INSTANCEOF);
  public static final Clause MONITORENTER_OPERANDS =
      operands("monitorenter", "monitorenter takes a reference.", Opcode.MONITORENTER);
  public static final Clause MONITOREXIT_OPERANDS =
      operands("monitorexit", "monitorexit takes a reference.", Opcode.MONITOREXIT);

  private OperandClauses() {}

  /** The clause on an instruction's operands; field and invocation instructions have several. */
  public static Clause operandsOf(int opcode) {
    Clause clause = BY_OPCODE[opcode];
    if (clause == null) {
      throw new IllegalArgumentException("no single operand clause for opcode " + opcode);
    }
    return clause;
  }

  private static Clause operands(String family, String paraphrase, int... opcodes) {
    Clause clause = clause("4.10.1.9#".concat(family).concat("-operands"), paraphrase);
    for (int opcode : opcodes) {
      BY_OPCODE[opcode] = clause;
    }
    return clause;
  }
}
