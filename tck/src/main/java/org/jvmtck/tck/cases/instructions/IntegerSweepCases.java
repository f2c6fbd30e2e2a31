package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Every shift distance, every pair of a type's corners, and the constant multipliers and divisors
 * for which a compiler has shorter code. The model is the text's: the exact result, cut to the
 * width of the type.
 */
final class IntegerSweepCases extends CaseProvider {
  private static final List<String> SUBJECTS =
      List.of("min", "max", "-1", "-1000003", "0x7abcdef1");

  private static final List<String> CORNERS = List.of("min", "-1", "0", "1", "max");

  /** Powers of two, their neighbours, and divisors whose reciprocal needs an extra bit. */
  private static final int[] CONSTANTS = {
    2,
    3,
    4,
    5,
    6,
    7,
    8,
    9,
    10,
    15,
    16,
    17,
    31,
    100,
    255,
    256,
    641,
    1000,
    65_535,
    65_536,
    65_537,
    1 << 30,
    0x7fffffff,
    -2,
    -3,
    -4,
    -5,
    -7,
    -8,
    -10,
    -256,
    -65_536,
    -(1 << 30),
    Integer.MIN_VALUE
  };

  @Override
  protected void addCases() {
    addShiftCases(ISHL_SHIFTS, ISHL);
    addShiftCases(ISHR_SHIFTS, ISHR);
    addShiftCases(IUSHR_SHIFTS, IUSHR);
    addShiftCases(LSHL_SHIFTS, LSHL);
    addShiftCases(LSHR_SHIFTS, LSHR);
    addShiftCases(LUSHR_SHIFTS, LUSHR);
    addConstantOperandCases(IMUL_OVERFLOW, IMUL, BigInteger::multiply);
    addConstantOperandCases(LMUL_OVERFLOW, LMUL, BigInteger::multiply);
    addConstantOperandCases(IDIV_TOWARD_ZERO, IDIV, BigInteger::divide);
    addConstantOperandCases(LDIV_TOWARD_ZERO, LDIV, BigInteger::divide);
    addConstantOperandCases(IREM_REMAINDER, IREM, BigInteger::remainder);
    addConstantOperandCases(LREM_REMAINDER, LREM, BigInteger::remainder);
    addAll(buildCornerCases(IADD_OVERFLOW, LADD_OVERFLOW, IADD, BigInteger::add));
    addAll(buildCornerCases(ISUB_OVERFLOW, LSUB_OVERFLOW, ISUB, BigInteger::subtract));
    addAll(buildCornerCases(IMUL_OVERFLOW, LMUL_OVERFLOW, IMUL, BigInteger::multiply));
    addAll(buildCornerCases(IDIV_TOWARD_ZERO, LDIV_TOWARD_ZERO, IDIV, BigInteger::divide));
    addAll(buildCornerCases(IREM_REMAINDER, LREM_REMAINDER, IREM, BigInteger::remainder));
    addAll(buildCornerCases(IAND_BITWISE, LAND_BITWISE, IAND, BigInteger::and));
    addAll(buildCornerCases(IOR_BITWISE, LOR_BITWISE, IOR, BigInteger::or));
    addAll(buildCornerCases(IXOR_BITWISE, LXOR_BITWISE, IXOR, BigInteger::xor));
  }

  private void addShiftCases(Clause clause, int opcode) {
    int width = 32 * getType(opcode).size;
    BinaryOperator<BigInteger> model =
        (value, distance) ->
            switch (opcode) {
              case ISHL, LSHL -> value.shiftLeft(distance.intValue());
              case ISHR, LSHR -> value.shiftRight(distance.intValue());
              default -> value.mod(BigInteger.TWO.pow(width)).shiftRight(distance.intValue());
            };
    List<Number> distances = IntStream.range(0, width).<Number>mapToObj(i -> i).toList();
    addAll(
        Stream.of("0x9abcdef187654321", "0x789abcde12345679")
            .map(subject ->
                buildSweepCase(clause, opcode, subject, " by every distance", distances, model)));
  }

  private void addConstantOperandCases(
      Clause clause, int opcode, BinaryOperator<BigInteger> model) {
    List<Number> constants =
        IntStream.of(CONSTANTS)
            .mapToObj(constant -> truncateToType(opcode, BigInteger.valueOf(constant)))
            .toList();
    addAll(
        SUBJECTS.stream()
            .map(subject ->
                buildSweepCase(clause, opcode, subject, " by common constants", constants, model)));
  }

  /** The opcode for long follows that for int. */
  private static Stream<Case> buildCornerCases(
      Clause ofInt, Clause ofLong, int opcode, BinaryOperator<BigInteger> model) {
    return Stream.concat(
        buildCornerCases(ofInt, opcode, model), buildCornerCases(ofLong, opcode + 1, model));
  }

  private static Stream<Case> buildCornerCases(
      Clause clause, int opcode, BinaryOperator<BigInteger> model) {
    boolean divides = opcode >= IDIV && opcode <= LREM;
    List<Number> seconds =
        CORNERS.stream()
            .filter(corner -> !(divides && corner.equals("0")))
            .map(corner -> (Number) getType(opcode).parseLiteral(corner))
            .toList();
    return CORNERS.stream()
        .map(subject ->
            buildSweepCase(clause, opcode, subject, " with each corner", seconds, model));
  }

  private static Case buildSweepCase(
      Clause clause,
      int opcode,
      String subject,
      String name,
      List<Number> seconds,
      BinaryOperator<BigInteger> model) {
    ValueType type = getType(opcode);
    Number first = (Number) type.parseLiteral(subject);
    ClassBuilder test =
        buildTestClass(
                code -> {
                  code.ldc(first).field(PUTSTATIC, TEST, "first", type.descriptor);
                  for (Number second : seconds) {
                    code.field(GETSTATIC, TEST, "first", type.descriptor).ldc(second);
                    code.op(opcode).then(type::printValue);
                  }
                })
            .field(ACC_STATIC, "first", type.descriptor);
    Object[] results =
        seconds.stream()
            .map(second ->
                truncateToType(opcode, model.apply(computeExact(first), computeExact(second))))
            .toArray();
    return tckCase(clause, formatLiteral(subject) + name).valid(program(test), prints(results));
  }

  private static BigInteger computeExact(Number value) {
    return BigInteger.valueOf(value.longValue());
  }

  private static Number truncateToType(int opcode, BigInteger value) {
    if (getType(opcode) == ValueType.INT) {
      return value.intValue();
    }
    return value.longValue();
  }

  private static ValueType getType(int opcode) {
    return ValueType.ofLetter(mnemonic(opcode).charAt(0));
  }
}
