package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofMethod;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ALOAD;
import static org.jvmtck.spec.Opcode.ASTORE;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.DUP2;
import static org.jvmtck.spec.Opcode.DUP2_X1;
import static org.jvmtck.spec.Opcode.DUP2_X2;
import static org.jvmtck.spec.Opcode.DUP_X1;
import static org.jvmtck.spec.Opcode.DUP_X2;
import static org.jvmtck.spec.Opcode.F2D;
import static org.jvmtck.spec.Opcode.F2L;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.FLOAD;
import static org.jvmtck.spec.Opcode.FSTORE;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.GOTO_W;
import static org.jvmtck.spec.Opcode.I2D;
import static org.jvmtck.spec.Opcode.I2L;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.IFNONNULL;
import static org.jvmtck.spec.Opcode.IFNULL;
import static org.jvmtck.spec.Opcode.IF_ACMPEQ;
import static org.jvmtck.spec.Opcode.IF_ACMPNE;
import static org.jvmtck.spec.Opcode.IF_ICMPEQ;
import static org.jvmtck.spec.Opcode.ILOAD;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.ISTORE_0;
import static org.jvmtck.spec.Opcode.LCONST_0;
import static org.jvmtck.spec.Opcode.LOOKUPSWITCH;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.Opcode.TABLESWITCH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOCAL_INDEX;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.BRANCH_HAS_FRAME;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_LOCALS_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_STACK_DEPTH_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_STACK_TYPES_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_OVERFLOW;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.Code;

/**
 * Defects against rules that many instructions share. A verifier may apply such a rule at each of
 * them separately, and forget one, so each instruction has a defect of its own.
 */
final class SharedRuleDefects {
  /** Each needs so many slots of stack, and the last of them only at its last instruction. */
  private static final List<StackPeak> STACK_PEAKS =
      List.of(
          new StackPeak(2, List.of(LCONST_0)),
          new StackPeak(2, List.of(ACONST_NULL, FCONST_0)),
          new StackPeak(2, List.of(ICONST_0, DUP)),
          new StackPeak(3, List.of(ICONST_0, ICONST_0, DUP_X1)),
          new StackPeak(4, List.of(LCONST_0, ICONST_0, DUP_X2)),
          new StackPeak(4, List.of(LCONST_0, DUP2)),
          new StackPeak(5, List.of(ICONST_0, LCONST_0, DUP2_X1)),
          new StackPeak(6, List.of(LCONST_0, LCONST_0, DUP2_X2)),
          new StackPeak(2, List.of(ICONST_0, I2L)),
          new StackPeak(2, List.of(ICONST_0, I2D)),
          new StackPeak(2, List.of(FCONST_0, F2L)),
          new StackPeak(2, List.of(FCONST_0, F2D)));

  private record StackPeak(int slots, List<Integer> opcodes) {}

  private SharedRuleDefects() {}

  static List<Defect> listDefects() {
    List<Defect> defects = new ArrayList<>();
    IntStream.concat(
            IntStream.rangeClosed(IFEQ, GOTO),
            IntStream.of(TABLESWITCH, LOOKUPSWITCH, IFNULL, IFNONNULL, GOTO_W))
        .forEach(opcode ->
            defects.addAll(
                List.of(
                    createMissingFrameDefect(opcode),
                    createLocalsMismatchDefect(opcode),
                    createDepthMismatchDefect(opcode),
                    createStackMismatchDefect(opcode))));
    defects.addAll(
        List.of(
            createLocalsMismatchDefect(NOP),
            createDepthMismatchDefect(NOP),
            createStackMismatchDefect(NOP)));
    STACK_PEAKS.forEach(peak -> defects.add(createOverflowDefect(peak)));
    defects.addAll(
        List.of(
            createLocalIndexDefect(ICONST_0, ISTORE, (code, index) -> code.iinc(index, 1)),
            createLocalIndexDefect(ICONST_0, ISTORE, (code, index) -> code.local(ILOAD, index)),
            createLocalIndexDefect(FCONST_0, FSTORE, (code, index) -> code.local(FLOAD, index)),
            createLocalIndexDefect(ACONST_NULL, ASTORE, (code, index) -> code.local(ALOAD, index)),
            createLocalIndexDefect(
                ICONST_0, ISTORE, (code, index) -> code.op(ICONST_0).local(ISTORE, index)),
            createLocalIndexDefect(
                FCONST_0, FSTORE, (code, index) -> code.op(FCONST_0).local(FSTORE, index)),
            createLocalIndexDefect(
                ACONST_NULL, ASTORE, (code, index) -> code.op(ACONST_NULL).local(ASTORE, index))));
    return defects;
  }

  private static Defect createMissingFrameDefect(int opcode) {
    return ofMethod(
        BRANCH_HAS_FRAME,
        (context, code) -> {
          code.op(NOP)
              .label("there")
              .then(context.selectVariant(nested -> nested.frame("", ""), nested -> {}));
          emitTransfer(code, opcode);
        });
  }

  private static Defect createLocalsMismatchDefect(int opcode) {
    return ofMethod(
        FRAME_LOCALS_MATCH,
        (context, code) ->
            emitTransfer(code.op(ICONST_0, ISTORE_0), opcode)
                .label("there")
                .frame(
                    context.selectVariant("int", context.chooseOption("float", "null", "int int")),
                    "")
                .op(RETURN));
  }

  private static Defect createDepthMismatchDefect(int opcode) {
    return ofMethod(
        FRAME_STACK_DEPTH_MATCH,
        (context, code) ->
            emitTransfer(code.op(ICONST_0), opcode)
                .label("there")
                .frame("", context.selectVariant("int", context.chooseOption("", "int int")))
                .op(RETURN));
  }

  private static Defect createStackMismatchDefect(int opcode) {
    return ofMethod(
        FRAME_STACK_TYPES_MATCH,
        (context, code) ->
            emitTransfer(code.push("a"), opcode)
                .label("there")
                .frame(
                    "",
                    context.selectVariant(
                        "java/lang/Object", context.chooseOption("int", "null", TEST_CLASS)))
                .op(RETURN));
  }

  /** Leads to the label {@code there} by this instruction alone; for nop, by falling into it. */
  private static Code emitTransfer(Code code, int opcode) {
    return switch (opcode) {
      case NOP -> code.op(NOP);
      case GOTO, GOTO_W -> code.jump(opcode, "there");
      case TABLESWITCH -> code.op(ICONST_0).tableswitch(0, "there", "there");
      case LOOKUPSWITCH -> code.op(ICONST_0).lookupswitch(new int[] {0}, "there", "there");
      case IFNULL, IFNONNULL -> code.op(ACONST_NULL).jump(opcode, "there").op(RETURN);
      case IF_ACMPEQ, IF_ACMPNE ->
          code.op(ACONST_NULL, ACONST_NULL).jump(opcode, "there").op(RETURN);
      default ->
          code.op(ICONST_0, opcode >= IF_ICMPEQ ? ICONST_1 : NOP).jump(opcode, "there").op(RETURN);
    };
  }

  private static Defect createOverflowDefect(StackPeak peak) {
    return ofMethod(
        OPERAND_STACK_OVERFLOW,
        (context, code) -> {
          code.maxs(peak.slots() - context.selectVariant(0, 1), 0);
          peak.opcodes().forEach(code::op);
          code.op(RETURN);
        });
  }

  /** Fills the last local, and then uses that one or one beyond it. */
  private static Defect createLocalIndexDefect(int constant, int store, ObjIntConsumer<Code> use) {
    return ofMethod(
        LOCAL_INDEX,
        (context, code) -> {
          use.accept(
              code.op(constant).local(store, 3),
              context.selectVariant(3, context.chooseOption(4, 255)));
          code.op(RETURN);
        });
  }
}
