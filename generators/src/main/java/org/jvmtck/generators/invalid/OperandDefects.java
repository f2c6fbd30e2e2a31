package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofCode;
import static org.jvmtck.generators.invalid.Operands.STRING_TYPE;
import static org.jvmtck.generators.invalid.Operands.pushOperands;
import static org.jvmtck.generators.invalid.Operands.pushValue;
import static org.jvmtck.generators.invalid.Operands.selectType;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.Opcode.ANEWARRAY;
import static org.jvmtck.spec.Opcode.ARRAYLENGTH;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.Opcode.CHECKCAST;
import static org.jvmtck.spec.Opcode.DCONST_0;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.DUP2;
import static org.jvmtck.spec.Opcode.DUP2_X1;
import static org.jvmtck.spec.Opcode.DUP2_X2;
import static org.jvmtck.spec.Opcode.DUP_X1;
import static org.jvmtck.spec.Opcode.DUP_X2;
import static org.jvmtck.spec.Opcode.FSTORE;
import static org.jvmtck.spec.Opcode.IALOAD;
import static org.jvmtck.spec.Opcode.IASTORE;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.IFNONNULL;
import static org.jvmtck.spec.Opcode.IFNULL;
import static org.jvmtck.spec.Opcode.IF_ACMPEQ;
import static org.jvmtck.spec.Opcode.IF_ACMPNE;
import static org.jvmtck.spec.Opcode.IF_ICMPEQ;
import static org.jvmtck.spec.Opcode.ILOAD;
import static org.jvmtck.spec.Opcode.INSTANCEOF;
import static org.jvmtck.spec.Opcode.IRETURN;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.LCONST_0;
import static org.jvmtck.spec.Opcode.LOOKUPSWITCH;
import static org.jvmtck.spec.Opcode.MONITORENTER;
import static org.jvmtck.spec.Opcode.MONITOREXIT;
import static org.jvmtck.spec.Opcode.MULTIANEWARRAY;
import static org.jvmtck.spec.Opcode.NEWARRAY;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.POP2;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.Opcode.SWAP;
import static org.jvmtck.spec.Opcode.TABLESWITCH;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.ARETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.DRETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.FRETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.IRETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.LRETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.RETURN_METHOD_TYPE;
import static org.jvmtck.spec.clauses.OperandClauses.ARRAYLENGTH_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.ATHROW_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.IINC_OPERANDS;
import static org.objectweb.asm.Type.BYTE_TYPE;
import static org.objectweb.asm.Type.CHAR_TYPE;
import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.SHORT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Operator;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.clauses.OperandClauses;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** An instruction that is given one operand of an invalid type (4.10.1.9). */
final class OperandDefects {
  private static final Type OBJECTS = Type.getType("[Ljava/lang/Object;");

  /** The components of the arrays that {@code iaload} to {@code saload} take, in their order. */
  private static final List<Type> COMPONENTS =
      List.of(
          INT_TYPE,
          LONG_TYPE,
          FLOAT_TYPE,
          DOUBLE_TYPE,
          STRING_TYPE,
          BYTE_TYPE,
          CHAR_TYPE,
          SHORT_TYPE);

  private OperandDefects() {}

  static List<Defect> listDefects() {
    List<Defect> defects = new ArrayList<>();
    for (Operator operator : Operator.ALL) {
      defects.add(
          createInlineDefect(
              operator.opcode(),
              operator.operands(),
              code -> popValue(code.op(operator.opcode()), operator.result())));
    }
    for (int i = 0; i < COMPONENTS.size(); i++) {
      Type component = COMPONENTS.get(i);
      Type array = Type.getType("[" + component.getDescriptor());
      int load = IALOAD + i;
      int store = IASTORE + i;
      defects.add(
          createInlineDefect(
              load, List.of(array, INT_TYPE), code -> popValue(code.op(load), component)));
      defects.add(
          createInlineDefect(store, List.of(array, INT_TYPE, component), code -> code.op(store)));
    }
    for (Type type : COMPONENTS.subList(0, 5)) {
      defects.addAll(listVariableAndResultDefects(type));
    }
    defects.addAll(listOtherDefects());
    defects.addAll(listStackFormDefects());
    return defects;
  }

  private static List<Defect> listVariableAndResultDefects(Type type) {
    int load = type.getOpcode(ILOAD);
    int store = type.getOpcode(ISTORE);
    int returnOpcode = type.getOpcode(IRETURN);
    Clause methodType =
        List.of(
                IRETURN_METHOD_TYPE,
                LRETURN_METHOD_TYPE,
                FRETURN_METHOD_TYPE,
                DRETURN_METHOD_TYPE,
                ARETURN_METHOD_TYPE)
            .get(returnOpcode - IRETURN);
    return List.of(
        ofCode(
            OperandClauses.operandsOf(store),
            context ->
                context.insertCode((code, local) ->
                    pushValue(code, selectType(context, type)).local(store, local))),
        ofCode(
            OperandClauses.operandsOf(load),
            context ->
                context.insertCode((code, local) -> {
                  Type stored = selectType(context, type);
                  popValue(
                      pushValue(code, stored)
                          .local(stored.getOpcode(ISTORE), local)
                          .local(load, local),
                      type);
                })),
        ofCode(
            OperandClauses.operandsOf(returnOpcode),
            context ->
                context.addMethod(
                    "()" + type,
                    code -> pushValue(code, selectType(context, type)).op(returnOpcode))),
        ofCode(
            methodType,
            context ->
                context.addMethod(
                    "()" + selectType(context, type),
                    code -> pushValue(code, type).op(returnOpcode))));
  }

  private static List<Defect> listOtherDefects() {
    List<Type> anInt = List.of(INT_TYPE);
    List<Type> aReference = List.of(STRING_TYPE);
    return List.of(
        ofCode(
            IINC_OPERANDS,
            context ->
                context.insertCode((code, local) ->
                    pushValue(code, context.selectVariant(INT_TYPE, FLOAT_TYPE))
                        .local(context.selectVariant(ISTORE, FSTORE), local)
                        .iinc(local, 1))),
        ofCode(
            RETURN_METHOD_TYPE,
            context ->
                context.addMethod(
                    context.selectVariant("()V", context.chooseOption("()I", "()J", "()[I")),
                    code -> code.op(RETURN))),
        ofCode(
            ARRAYLENGTH_OPERANDS,
            context ->
                context.insertCode((code, local) ->
                    pushValue(
                            code,
                            context.selectVariant(
                                OBJECTS, context.chooseOption(STRING_TYPE, INT_TYPE)))
                        .op(ARRAYLENGTH, POP))),
        createInlineDefect(
            NEWARRAY, anInt, code -> code.immediate(NEWARRAY, Opcodes.T_INT).op(POP)),
        createInlineDefect(ANEWARRAY, anInt, code -> code.type(ANEWARRAY, TEST_CLASS).op(POP)),
        createInlineDefect(
            MULTIANEWARRAY,
            List.of(INT_TYPE, INT_TYPE),
            code -> code.multianewarray("[[I", 2).op(POP)),
        createInlineDefect(
            CHECKCAST, aReference, code -> code.type(CHECKCAST, "java/lang/Object").op(POP)),
        createInlineDefect(
            INSTANCEOF, aReference, code -> code.type(INSTANCEOF, TEST_CLASS).op(POP)),
        createTerminatorDefect(MONITORENTER, aReference, (context, code) -> code.op(MONITORENTER)),
        createTerminatorDefect(MONITOREXIT, aReference, (context, code) -> code.op(MONITOREXIT)),
        createTerminatorDefect(
            IFEQ,
            anInt,
            (context, code) ->
                code.jump(IFEQ + context.chooseSecondOption(List.of(0, 1, 2, 3, 4, 5)), "end")),
        createTerminatorDefect(
            IF_ICMPEQ,
            List.of(INT_TYPE, INT_TYPE),
            (context, code) ->
                code.jump(
                    IF_ICMPEQ + context.chooseSecondOption(List.of(0, 1, 2, 3, 4, 5)), "end")),
        createTerminatorDefect(
            IF_ACMPEQ,
            List.of(STRING_TYPE, STRING_TYPE),
            (context, code) ->
                code.jump(context.chooseSecondOption(List.of(IF_ACMPEQ, IF_ACMPNE)), "end")),
        createTerminatorDefect(IFNULL, aReference, (context, code) -> code.jump(IFNULL, "end")),
        createTerminatorDefect(
            IFNONNULL, aReference, (context, code) -> code.jump(IFNONNULL, "end")),
        createTerminatorDefect(
            TABLESWITCH, anInt, (context, code) -> code.tableswitch(0, "end", "end")),
        createTerminatorDefect(
            LOOKUPSWITCH, anInt, (context, code) -> code.lookupswitch(new int[0], "end")),
        ofCode(
            ATHROW_OPERANDS,
            context ->
                context.addMethod(
                    "(L"
                        + context.selectVariant(
                            "java/lang/Error", context.chooseOption("java/lang/Object", TEST_CLASS))
                        + ";)V",
                    code -> code.op(ALOAD_0, ATHROW))));
  }

  /** Each would split a long, which stands where its twin has two ints. */
  private static List<Defect> listStackFormDefects() {
    return List.of(
        createSplitLongDefect(POP, 0),
        createSplitLongDefect(DUP, 0),
        // The type rules of SE 8, which ends at version 52, let these two take half of a long.
        createSplitLongDefect(SWAP, 1).fromVersion(53),
        createSplitLongDefect(POP2, 1).fromVersion(53),
        createSplitLongDefect(DUP_X1, 1),
        createSplitLongDefect(DUP2, 1),
        createSplitLongDefect(DUP_X2, 2),
        createSplitLongDefect(DUP2_X1, 2),
        createSplitLongDefect(DUP2_X2, 3));
  }

  private static Defect createSplitLongDefect(int opcode, int intsAbove) {
    return ofCode(
        OperandClauses.operandsOf(opcode),
        context ->
            context.addMethod(
                "()V",
                code -> {
                  code.maxs(8, 0)
                      .op(
                          context.selectVariant(
                              new int[] {ICONST_0, ICONST_0},
                              new int[] {context.chooseOption(LCONST_0, DCONST_0)}));
                  IntStream.range(0, intsAbove).forEach(i -> code.op(ICONST_1));
                  code.op(opcode, RETURN);
                }));
  }

  private static Defect createInlineDefect(int opcode, List<Type> operands, Consumer<Code> use) {
    return ofCode(
        OperandClauses.operandsOf(opcode),
        context ->
            context.insertCode((code, local) -> use.accept(pushOperands(context, code, operands))));
  }

  /** In a method of its own, which returns at the label {@code end}. */
  private static Defect createTerminatorDefect(
      int opcode, List<Type> operands, BiConsumer<InjectionContext, Code> use) {
    return Defect.ofMethod(
        OperandClauses.operandsOf(opcode),
        (context, code) -> {
          use.accept(context, pushOperands(context, code, operands));
          code.label("end").frame("", "").op(RETURN);
        });
  }

  private static void popValue(Code code, Type type) {
    code.op(type.getSize() == 1 ? POP : POP2);
  }
}
