package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DataTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;

import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Several floating-point instructions in a row, which a compiler must not treat as algebra. */
final class FloatingPointChainCases extends CaseProvider {
  /** The first two operands meet in the first instruction, and its result meets the third. */
  private record Chain(String name, int first, int second, String operands, String result) {}

  private static final List<Chain> ROUNDING =
      List.of(
          new Chain("is not fused", FMUL, FADD, "0x1.001p0 0x1.001p0 -0x1.002p0", "0"),
          new Chain(
              "is not fused", DMUL, DADD, "0x1.00000004p0 0x1.00000004p0 -0x1.00000008p0", "0"),
          new Chain("is not fused", FMUL, FSUB, "0x1.001p0 0x1.001p0 0x1.002p0", "0"),
          new Chain(
              "is not fused", DMUL, DSUB, "0x1.00000004p0 0x1.00000004p0 0x1.00000008p0", "0"),
          new Chain("is not regrouped", FADD, FADD, "1 0x1p-24 0x1p-24", "1"),
          new Chain("is not regrouped", DADD, DADD, "1 0x1p-53 0x1p-53", "1"),
          new Chain("does not cancel", FADD, FSUB, "1 0x1p24 0x1p24", "0"),
          new Chain("does not cancel", DADD, DSUB, "1 0x1p53 0x1p53", "0"),
          new Chain("does not cancel", FDIV, FMUL, "1 41 41", "0x1.fffffep-1"),
          new Chain("does not cancel", DDIV, DMUL, "1 49 49", "0x1.fffffffffffffp-1"));

  private static final List<Chain> RANGE =
      List.of(
          new Chain("overflows on the way", FMUL, FDIV, "max 2 2", "inf"),
          new Chain("overflows on the way", DMUL, DDIV, "max 2 2", "inf"),
          new Chain("overflows on the way", FADD, FSUB, "max max max", "inf"),
          new Chain("overflows on the way", DADD, DSUB, "max max max", "inf"),
          new Chain("underflows on the way", FDIV, FMUL, "tiny 4 4", "0"),
          new Chain("underflows on the way", DDIV, DMUL, "tiny 4 4", "0"),
          new Chain("loses a bit on the way", FMUL, FMUL, "0x1.000002p-126 0.5 2", "0x1p-126"),
          new Chain(
              "loses a bit on the way", DMUL, DMUL, "0x1.0000000000001p-1022 0.5 2", "0x1p-1022"));

  @Override
  protected void addCases() {
    ROUNDING.forEach(chain -> add(buildChainCase(ROUNDS_EACH_RESULT, chain, 0)));
    RANGE.forEach(chain -> add(buildChainCase(NO_EXTENDED_RANGE, chain, 0)));
    RANGE.forEach(chain -> add(buildChainCase(STRICT_METHOD_RANGE, chain, ACC_STRICT)));
    add(buildRoundTripCase(16_777_217, I2F, F2I, 16_777_216));
    add(buildRoundTripCase(16_777_217, I2F, F2D, 0x1p24));
    add(buildRoundTripCase(0x20000000000001L, L2D, D2L, 0x20000000000000L));
    add(buildRoundTripCase(0x1000001L, L2F, F2L, 0x1000000L));
    add(buildRoundTripCase(0x1.0000001p0, D2F, F2D, 1d));
    add(buildSignalingNanCase(ValueType.FLOAT, Float.intBitsToFloat(0x7f800001), FCMPL, F2I));
    add(
        buildSignalingNanCase(
            ValueType.DOUBLE, Double.longBitsToDouble(0x7ff0000000000001L), DCMPL, D2I));
  }

  private static Case buildChainCase(Clause clause, Chain chain, int flags) {
    ValueType type = ValueType.ofLetter(mnemonic(chain.first()).charAt(0));
    String descriptor = "(" + type.descriptor.repeat(3) + ")" + type.descriptor;
    ClassBuilder test =
        buildTestClass(
                code -> {
                  Stream.of(chain.operands().split(" ")).map(type::parseLiteral).forEach(code::ldc);
                  code.then(callTestMethod("chain", descriptor)).then(type::printValue);
                })
            .method(
                ACC_STATIC | flags,
                "chain",
                descriptor,
                code ->
                    code.local(type.getLoadOpcode(), 0)
                        .local(type.getLoadOpcode(), type.size)
                        .op(chain.first())
                        .local(type.getLoadOpcode(), 2 * type.size)
                        .op(chain.second(), type.getReturnOpcode()));
    String name =
        mnemonic(chain.first()) + " then " + mnemonic(chain.second()) + " " + chain.name();
    return tckCase(clause, flags == 0 ? name : "strict " + name)
        .valid(program(test), prints(type.parseLiteral(chain.result())));
  }

  private static Case buildRoundTripCase(Object value, int there, int back, Object result) {
    ValueType type = ValueType.ofLetter(mnemonic(back).charAt(2));
    return tckCase(ROUNDS_EACH_RESULT, mnemonic(there) + " then " + mnemonic(back) + " has rounded")
        .valid(
            buildTestProgram(code -> code.ldc(value).op(there, back).then(type::printValue)),
            prints(result));
  }

  /** Only the lowest bit of the fraction tells this NaN from infinity. */
  private static Case buildSignalingNanCase(ValueType type, Object nan, int compare, int toInt) {
    return tckCase(NO_SIGNALING_NAN, type + " with the quiet bit clear")
        .valid(
            buildTestProgram(code -> {
              for (int opcode : new int[] {IADD, ISUB, IMUL, IDIV, IREM}) {
                code.ldc(type.parseLiteral("1"))
                    .ldc(nan)
                    .op(opcode + type.getLoadOpcode() - ILOAD)
                    .then(type::printValue);
              }
              code.ldc(nan).ldc(nan).op(compare).printValue("I");
              code.ldc(nan).op(toInt).printValue("I");
            }),
            prints("NaN", "NaN", "NaN", "NaN", "NaN", -1, 0));
  }
}
