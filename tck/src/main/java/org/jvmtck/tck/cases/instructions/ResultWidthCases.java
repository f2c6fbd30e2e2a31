package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConversionClauses.*;
import static org.jvmtck.spec.clauses.DataTypeClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A result is a value of its type and no more. A VM that holds an int in 64 bits or in a double, or
 * a float in a double, may print it rightly and still show the surplus to the next instruction.
 */
final class ResultWidthCases extends CaseProvider {
  private record Row(Clause clause, int opcode, List<Object> operands, Result result) {}

  /** An int, with what i2d, and ishr and iushr by one, make of it. */
  private enum Result {
    MIN_VALUE(Integer.MIN_VALUE, -0x1p31, -0x4000_0000, 0x4000_0000),
    MINUS_TWO(-2, -2d, -1, Integer.MAX_VALUE),
    ZERO(0, 0d, 0, 0),
    ONE(1, 1d, 0, 0),
    MAX_VALUE(Integer.MAX_VALUE, 0x1.fffffffcp30, 0x3fff_ffff, 0x3fff_ffff);

    final int value;
    final double asDouble;
    final int halved;
    final int halvedUnsigned;

    Result(int value, double asDouble, int halved, int halvedUnsigned) {
      this.value = value;
      this.asDouble = asDouble;
      this.halved = halved;
      this.halvedUnsigned = halvedUnsigned;
    }
  }

  private static final int MIN = Integer.MIN_VALUE;
  private static final int MAX = Integer.MAX_VALUE;

  private static final List<Row> ROWS =
      List.of(
          createRow(IADD_OVERFLOW, IADD, Result.MIN_VALUE, MAX, 1),
          createRow(IADD_OVERFLOW, IADD, Result.ZERO, MIN, MIN),
          createRow(IADD_SUM, IADD, Result.ONE, -1, 2),
          createRow(ISUB_OVERFLOW, ISUB, Result.MAX_VALUE, MIN, 1),
          createRow(ISUB_DIFFERENCE, ISUB, Result.MINUS_TWO, 1, 3),
          createRow(IMUL_OVERFLOW, IMUL, Result.ONE, MAX, MAX),
          createRow(IMUL_OVERFLOW, IMUL, Result.MINUS_TWO, MAX, 2),
          createRow(IMUL_PRODUCT, IMUL, Result.ZERO, -1, 0),
          createRow(IDIV_OVERFLOW, IDIV, Result.MIN_VALUE, MIN, -1),
          createRow(IDIV_TOWARD_ZERO, IDIV, Result.ZERO, -1, 5),
          createRow(IDIV_TOWARD_ZERO, IDIV, Result.ONE, 3, 2),
          createRow(IREM_REMAINDER, IREM, Result.ZERO, -4, 2),
          createRow(IREM_REMAINDER, IREM, Result.MINUS_TWO, -5, 3),
          createRow(INEG_OVERFLOW, INEG, Result.MIN_VALUE, MIN),
          createRow(INEG_NEGATION, INEG, Result.ZERO, 0),
          createRow(ISHL_SHIFTS, ISHL, Result.MIN_VALUE, 1, 31),
          createRow(ISHL_SHIFTS, ISHL, Result.ZERO, 2, 31),
          createRow(ISHR_SHIFTS, ISHR, Result.MINUS_TWO, MIN, 30),
          createRow(IUSHR_SHIFTS, IUSHR, Result.MIN_VALUE, MIN, 0),
          createRow(IUSHR_DISTANCE, IUSHR, Result.MINUS_TWO, -2, 32),
          createRow(IUSHR_SHIFTS, IUSHR, Result.ONE, -1, 31),
          createRow(I2B_TRUNCATES, I2B, Result.MINUS_TWO, 254),
          createRow(I2S_TRUNCATES, I2S, Result.MINUS_TWO, 65_534),
          createRow(I2C_TRUNCATES, I2C, Result.ONE, -65_535),
          createRow(L2I_TRUNCATES, L2I, Result.MIN_VALUE, 0x8000_0000L),
          createRow(L2I_TRUNCATES, L2I, Result.ZERO, Long.MIN_VALUE),
          createRow(L2I_TRUNCATES, L2I, Result.ONE, 0x1_0000_0001L),
          createRow(F2I_TOWARD_ZERO, F2I, Result.ZERO, -0.5f),
          createRow(F2I_SATURATES, F2I, Result.MAX_VALUE, 0x1p40f),
          createRow(D2I_TOWARD_ZERO, D2I, Result.ZERO, -0.5),
          createRow(D2I_SATURATES, D2I, Result.MIN_VALUE, -0x1p40));

  private static Row createRow(Clause clause, int opcode, Result result, Object... operands) {
    return new Row(clause, opcode, List.of(operands), result);
  }

  @Override
  protected void addCases() {
    addAll(ROWS.stream().map(ResultWidthCases::buildIntResultCase));
    add(buildFloatResultCase(FADD_TO_NEAREST, FADD, 1f, 0x1p-30f, 1f, 1d));
    add(buildFloatResultCase(FSUB_TO_NEAREST, FSUB, 1f, 0x1p-30f, 1f, 1d));
    add(
        buildFloatResultCase(
            FMUL_TO_NEAREST, FMUL, 0x1.000002p0f, 0x1.000002p0f, 0x1.000004p0f, 0x1.000004p0));
    add(buildFloatResultCase(FDIV_TO_NEAREST, FDIV, 1f, 3f, 0x1.555556p-2f, 0x1.555556p-2));
  }

  /** The result is made afresh for each use, so that no store to a local can clean it. */
  private static Case buildIntResultCase(Row row) {
    Consumer<Code> make =
        code -> {
          row.operands().forEach(code::ldc);
          code.op(row.opcode());
        };
    Result result = row.result();
    Consumer<Code> body =
        code -> {
          code.then(make).op(I2L).printValue("J").then(make).op(I2D).printValue("D");
          code.then(make)
              .op(ICONST_1, ISHR)
              .printValue("I")
              .then(make)
              .op(ICONST_1, IUSHR)
              .printValue("I");
          code.then(make).ldc(result.value).printWhether(IF_ICMPEQ, "equal", "unequal");
          code.then(make).printWhether(IFLT, "negative", "not negative");
          code.then(make).printWhether(IFEQ, "zero", "not zero");
          code.then(make).lookupswitch(new int[] {result.value}, "missed", "matched");
          code.label("missed").print("missed").op(RETURN).label("matched").print("matched");
          if (result == Result.ONE) {
            code.then(make).then(ComponentType.INT::emitNewArray).op(ARRAYLENGTH).printValue("I");
            code.push(2)
                .then(ComponentType.INT::emitNewArray)
                .then(make)
                .then(ComponentType.INT::printComponent);
          }
        };
    String operands =
        row.operands().stream().map(ValueType::formatLiteral).collect(Collectors.joining(" and "));
    Outcome uses =
        prints(
            result.value,
            result.asDouble,
            result.halved,
            result.halvedUnsigned,
            "equal",
            result.value < 0 ? "negative" : "not negative",
            result.value == 0 ? "zero" : "not zero",
            "matched");
    return tckCase(row.clause(), "the result for " + operands + " is an ordinary int")
        .valid(buildTestProgram(body), result == Result.ONE ? uses.then(prints(1, 0)) : uses);
  }

  private static Case buildFloatResultCase(
      Clause clause, int opcode, float first, float second, float result, double widened) {
    Consumer<Code> make = code -> code.push(first).push(second).op(opcode);
    return tckCase(clause, "the result is an ordinary float")
        .citing(ROUNDS_EACH_RESULT)
        .valid(
            buildTestProgram(code ->
                code.then(make)
                    .op(F2D)
                    .printValue("D")
                    .then(make)
                    .push(result)
                    .op(FCMPL)
                    .printValue("I")),
            prints(widened, 0));
  }
}
