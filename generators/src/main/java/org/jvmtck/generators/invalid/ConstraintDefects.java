package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofInlineCode;
import static org.jvmtck.generators.invalid.Defect.ofMethod;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ANEWARRAY;
import static org.jvmtck.spec.Opcode.ASTORE_0;
import static org.jvmtck.spec.Opcode.BIPUSH;
import static org.jvmtck.spec.Opcode.CHECKCAST;
import static org.jvmtck.spec.Opcode.DCONST_0;
import static org.jvmtck.spec.Opcode.DSTORE;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.FSTORE;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.INSTANCEOF;
import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.ISTORE_0;
import static org.jvmtck.spec.Opcode.JSR;
import static org.jvmtck.spec.Opcode.JSR_W;
import static org.jvmtck.spec.Opcode.LCONST_0;
import static org.jvmtck.spec.Opcode.LDC2_W;
import static org.jvmtck.spec.Opcode.LDC_W;
import static org.jvmtck.spec.Opcode.LOOKUPSWITCH;
import static org.jvmtck.spec.Opcode.LSTORE;
import static org.jvmtck.spec.Opcode.MULTIANEWARRAY;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.NEWARRAY;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.POP2;
import static org.jvmtck.spec.Opcode.RET;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.Opcode.SIPUSH;
import static org.jvmtck.spec.Opcode.TABLESWITCH;
import static org.jvmtck.spec.Opcode.WIDE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.ANEWARRAY_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.ANEWARRAY_DIMENSION_LIMIT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.BRANCH_TARGET_INSTRUCTION;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.BRANCH_TARGET_IN_CODE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.CHECKCAST_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.FIELD_INSTRUCTION_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INIT_ONLY_BY_INVOKESPECIAL;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INSTANCEOF_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKEINTERFACE_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKEINTERFACE_COUNT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKEINTERFACE_ZERO_BYTE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKESPECIAL_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKESTATIC_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.INVOKEVIRTUAL_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LAST_INSTRUCTION_COMPLETE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LDC2_W_CONSTANT_KIND;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LDC_CONSTANT_KIND;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOCAL_PAIR_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOOKUPSWITCH_LENGTH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOOKUPSWITCH_SORTED;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOOKUPSWITCH_TARGET;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.MULTIANEWARRAY_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.MULTIANEWARRAY_DIMENSIONS_FIT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.MULTIANEWARRAY_DIMENSIONS_POSITIVE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.NEWARRAY_ATYPE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.NEW_CONSTANT;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.NEW_NOT_ARRAY;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.NO_JSR;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.NO_RET;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.TABLESWITCH_LENGTH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.TABLESWITCH_LOW_HIGH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.TABLESWITCH_TARGET;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.UNDEFINED_OPCODE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_LOCAL_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_LOCAL_PAIR_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_MODIFIED_OPCODE;
import static org.jvmtck.spec.clauses.InstructionSetClauses.RESERVED_OPCODE;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;

/** Defects against the static constraints on code (4.9.1). */
final class ConstraintDefects {
  private static final String OBJECT = "java/lang/Object";
  private static final String COMPARABLE = "java/lang/Comparable";
  private static final String COMPARE = "(Ljava/lang/Object;)I";

  private ConstraintDefects() {}

  static List<Defect> listDefects() {
    return Stream.of(listEncodingDefects(), listConstantDefects(), listBranchDefects())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Defect> listEncodingDefects() {
    return List.of(
        ofInlineCode(
            UNDEFINED_OPCODE,
            (context, code) ->
                code.bytes(context.selectVariant(NOP, context.chooseOption(245, 250, 253)))),
        ofInlineCode(
            RESERVED_OPCODE,
            (context, code) ->
                code.bytes(context.selectVariant(NOP, context.chooseOption(202, 254, 255)))),
        ofMethod(
            WIDE_MODIFIED_OPCODE,
            (context, code) ->
                code.op(ICONST_0)
                    .bytes(
                        WIDE,
                        context.selectVariant(ISTORE, context.chooseOption(BIPUSH, NOP, ISTORE_0)),
                        0,
                        0)
                    .op(RETURN)),
        ofMethod(
            LAST_INSTRUCTION_COMPLETE,
            (context, code) ->
                code.label("top")
                    .frame("", "")
                    .bytes(context.selectVariant(new int[] {GOTO, 0, 0}, new int[] {GOTO, 0}))),
        ofMethod(
            NO_JSR,
            (context, code) ->
                code.op(context.selectVariant(ACONST_NULL, NOP))
                    .jump(context.selectVariant(GOTO, context.chooseOption(JSR, JSR_W)), "end")
                    .label("end")
                    .frame("", "top")
                    .op(RETURN)),
        ofMethod(
            NO_RET,
            (context, code) ->
                code.op(ACONST_NULL, ASTORE_0)
                    .bytes(context.selectVariant(new int[] {RETURN}, new int[] {RET, 0}))),
        ofInlineCode(
            NEWARRAY_ATYPE,
            (context, code) ->
                code.op(ICONST_1)
                    .immediate(
                        NEWARRAY,
                        context.selectVariant(
                            context.chooseOption(4, 11), context.chooseOption(3, 12, 0, 255)))
                    .op(POP)),
        ofInlineCode(
            NEW_NOT_ARRAY,
            (context, code) -> code.type(NEW, context.selectVariant(OBJECT, "[I")).op(POP)),
        ofInlineCode(
                ANEWARRAY_DIMENSION_LIMIT,
                (context, code) ->
                    code.op(ICONST_0)
                        .type(ANEWARRAY, context.selectVariant("[I", "[".repeat(255) + "I"))
                        .op(POP))
            .fromVersion(53),
        ofInlineCode(
            MULTIANEWARRAY_DIMENSIONS_FIT,
            (context, code) ->
                code.op(ICONST_1, ICONST_1)
                    .multianewarray(context.selectVariant("[[I", "[I"), 2)
                    .op(POP)),
        ofInlineCode(
            MULTIANEWARRAY_DIMENSIONS_POSITIVE,
            (context, code) ->
                code.op(context.selectVariant(ICONST_1, NOP))
                    .multianewarray("[[I", context.selectVariant(1, 0))
                    .op(POP)),
        ofMethod(
            LOCAL_PAIR_INDEX,
            (context, code) ->
                code.op(LCONST_0).local(LSTORE, context.selectVariant(2, 3)).op(RETURN)),
        ofMethod(
            WIDE_LOCAL_INDEX,
            (context, code) ->
                code.maxs(1, 300)
                    .op(FCONST_0)
                    .local(FSTORE, context.selectVariant(299, context.chooseOption(300, 65535)))
                    .op(RETURN)),
        ofMethod(
            WIDE_LOCAL_PAIR_INDEX,
            (context, code) ->
                code.maxs(2, 300)
                    .op(DCONST_0)
                    .local(DSTORE, context.selectVariant(298, 299))
                    .op(RETURN)),
        ofInlineCode(
            INVOKEINTERFACE_COUNT,
            (context, code) ->
                emitCompareCall(
                    code, true, context.selectVariant(2, context.chooseOption(1, 3, 0)), 0)),
        ofInlineCode(
            INVOKEINTERFACE_ZERO_BYTE,
            (context, code) ->
                emitCompareCall(
                    code, true, 2, context.selectVariant(0, context.chooseOption(1, 128)))));
  }

  private static List<Defect> listConstantDefects() {
    return List.of(
        ofInlineCode(
            LDC_CONSTANT_KIND,
            (context, code) ->
                code.indexed(
                        LDC_W,
                        pool ->
                            context.selectVariant(
                                pool.newConst(7),
                                context.chooseOption(
                                    pool.newUTF8("text"),
                                    pool.newConst(7L),
                                    pool.newNameType("f", "I"))))
                    .op(POP)),
        ofInlineCode(
            LDC2_W_CONSTANT_KIND,
            (context, code) ->
                code.indexed(
                        LDC2_W,
                        pool ->
                            pool.newConst(
                                context.<Object>selectVariant(
                                    7L, context.<Object>chooseOption(7, "text"))))
                    .op(POP2)),
        ofInlineCode(
            FIELD_INSTRUCTION_CONSTANT,
            (context, code) ->
                code.indexed(
                        GETSTATIC,
                        pool ->
                            context.selectVariant(
                                pool.newField("java/lang/System", "out", "Ljava/io/PrintStream;"),
                                pool.newMethod(TEST_CLASS, "run", "()V", false)))
                    .op(POP)),
        ofMethod(
            INVOKEVIRTUAL_CONSTANT,
            (context, code) ->
                code.op(ACONST_NULL)
                    .invoke(INVOKEVIRTUAL, TEST_CLASS, "m", "()V", context.isDefective)
                    .op(RETURN)),
        ofMethod(
                INVOKESTATIC_CONSTANT,
                (context, code) ->
                    code.invoke(INVOKESTATIC, TEST_CLASS, "m", "()V", context.isDefective)
                        .op(RETURN))
            .untilVersion(51),
        ofMethod(
            INVOKESPECIAL_CONSTANT,
            (context, code) ->
                code.op(ACONST_NULL)
                    .indexed(
                        INVOKESPECIAL,
                        pool ->
                            context.selectVariant(
                                pool.newMethod(TEST_CLASS, "m", "()V", false),
                                pool.newField(TEST_CLASS, "f", "I")))
                    .op(RETURN)),
        ofInlineCode(
            INVOKEINTERFACE_CONSTANT,
            (context, code) -> emitCompareCall(code, !context.isDefective, 2, 0)),
        ofMethod(
            INIT_ONLY_BY_INVOKESPECIAL,
            (context, code) ->
                code.op(ACONST_NULL)
                    .invoke(
                        context.chooseOption(INVOKEVIRTUAL, INVOKESTATIC),
                        TEST_CLASS,
                        context.selectVariant("m", "<init>"),
                        "()V")
                    .op(RETURN)),
        createClassOperandDefect(NEW_CONSTANT, NOP, NEW, OBJECT),
        createClassOperandDefect(ANEWARRAY_CONSTANT, ICONST_1, ANEWARRAY, OBJECT),
        createClassOperandDefect(CHECKCAST_CONSTANT, ACONST_NULL, CHECKCAST, OBJECT),
        createClassOperandDefect(INSTANCEOF_CONSTANT, ACONST_NULL, INSTANCEOF, OBJECT),
        createClassOperandDefect(MULTIANEWARRAY_CONSTANT, ICONST_1, MULTIANEWARRAY, "[I"));
  }

  private static List<Defect> listBranchDefects() {
    return List.of(
        ofMethod(
            BRANCH_TARGET_IN_CODE,
            (context, code) ->
                code.bytes(GOTO)
                    .bytes(
                        context.selectVariant(
                            new int[] {0, 3},
                            context.chooseOption(new int[] {0, 4}, new int[] {0xff, 0xff})))
                    .frame("", "")
                    .op(RETURN)),
        ofMethod(
            BRANCH_TARGET_INSTRUCTION,
            (context, code) ->
                code.bytes(GOTO, 0, context.selectVariant(3, 4))
                    .frame("", "")
                    .immediate(SIPUSH, 0)
                    .op(RETURN)),
        createSwitchDefect(
            TABLESWITCH_TARGET,
            TABLESWITCH,
            context ->
                new int[] {19, 0, 0, context.selectVariant(19, context.chooseOption(20, -2, 1))}),
        createSwitchDefect(
            TABLESWITCH_LOW_HIGH,
            TABLESWITCH,
            context -> new int[] {19, context.selectVariant(0, 1), 0, 19}),
        createSwitchDefect(
            TABLESWITCH_LENGTH,
            TABLESWITCH,
            context ->
                new int[] {19, 0, context.selectVariant(0, context.chooseOption(2, 1000)), 19}),
        createSwitchDefect(
            LOOKUPSWITCH_TARGET,
            LOOKUPSWITCH,
            context ->
                new int[] {context.selectVariant(19, context.chooseOption(20, -2, 1)), 1, 0, 19}),
        createSwitchDefect(
            LOOKUPSWITCH_LENGTH,
            LOOKUPSWITCH,
            context ->
                new int[] {19, context.selectVariant(1, context.chooseOption(2, 1000)), 0, 19}),
        createSwitchDefect(
            LOOKUPSWITCH_SORTED,
            LOOKUPSWITCH,
            context ->
                new int[] {
                  27, 2, 0, 27, context.selectVariant(1, context.chooseOption(0, -1)), 27
                }));
  }

  private static void emitCompareCall(Code code, boolean ofInterface, int count, int lastByte) {
    code.push("a")
        .op(DUP)
        .indexed(
            INVOKEINTERFACE, pool -> pool.newMethod(COMPARABLE, "compareTo", COMPARE, ofInterface))
        .bytes(count, lastByte)
        .op(POP);
  }

  private static Defect createClassOperandDefect(
      Clause clause, int operand, int opcode, String name) {
    return ofInlineCode(
        clause,
        (context, code) ->
            code.op(operand)
                .indexed(
                    opcode,
                    pool ->
                        context.selectVariant(
                            pool.newClass(name),
                            context.chooseOption(pool.newConst(name), pool.newUTF8(name))))
                .bytes(opcode == MULTIANEWARRAY ? 1 : NOP)
                .op(POP));
  }

  /** A switch at offset 1, with these words after its padding, and then a return. */
  private static Defect createSwitchDefect(
      Clause clause, int opcode, Function<InjectionContext, int[]> words) {
    return ofMethod(
        clause,
        (context, code) -> {
          code.op(ICONST_0).bytes(opcode, 0, 0);
          for (int word : words.apply(context)) {
            code.bytes(word >> 24, word >> 16, word >> 8, word);
          }
          code.frame("", "").op(RETURN);
        });
  }
}
