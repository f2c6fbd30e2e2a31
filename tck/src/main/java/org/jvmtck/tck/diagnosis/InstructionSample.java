package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.joining;
import static org.jvmtck.spec.Opcode.*;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jvmtck.generators.dsl.Code;

/**
 * One execution of an instruction whose result depends only on numbers, which another program can
 * so repeat.
 *
 * @param operands those on the stack, or the immediate one
 */
record InstructionSample(int opcode, List<Object> operands) {

  /** Empty for any other instruction, and for a division by zero, which has no result. */
  static Optional<InstructionSample> create(
      byte[] classFile, int opcodeIndex, Supplier<List<Object>> stackOperands) {
    int opcode = Byte.toUnsignedInt(classFile[opcodeIndex]);
    List<Object> operands =
        switch (opcode) {
          case BIPUSH -> List.of((int) classFile[opcodeIndex + 1]);
          case SIPUSH -> List.of((int) ByteBuffer.wrap(classFile).getShort(opcodeIndex + 1));
          case IINC -> List.of((int) classFile[opcodeIndex + 2]);
          default -> opcode >= IADD && opcode <= IF_ICMPLE ? stackOperands.get() : List.of();
        };
    boolean isDivision = opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM;
    return operands.isEmpty() || (isDivision && ((Number) operands.getLast()).longValue() == 0)
        ? Optional.empty()
        : Optional.of(new InstructionSample(opcode, operands));
  }

  /** What decides which clause of the instruction applies, such as "negative, zero". */
  String classifyOperands() {
    return operands.stream().map(InstructionSample::classifyOperand).collect(joining(", "));
  }

  private static String classifyOperand(Object operand) {
    double value = ((Number) operand).doubleValue();
    if (Double.isNaN(value) || value == 0) {
      return value == 0 ? "zero" : "NaN";
    }
    boolean isMinimum = operand.equals(Integer.MIN_VALUE) || operand.equals(Long.MIN_VALUE);
    return Double.isInfinite(value)
        ? "infinite"
        : isMinimum ? "minimum" : value < 0 ? "negative" : "positive";
  }

  /** Executes the instruction, and prints its result on one line. */
  void emitExecution(Code code) {
    switch (opcode) {
      case BIPUSH, SIPUSH -> code.immediate(opcode, (Integer) operands.getFirst());
      case IINC -> code.ldc(0).op(ISTORE_0).iinc(0, (Integer) operands.getFirst()).op(ILOAD_0);
      default -> {
        operands.forEach(code::ldc);
        if (opcode >= IFEQ) {
          code.printWhether(opcode, "taken", "not taken");
          return;
        }
        code.op(opcode);
      }
    }
    code.printValue(getResultDescriptor());
  }

  /** Prints each operand, and the constant that prints as {@code resultLine}. */
  void emitControl(Code code, String resultLine) {
    for (Object operand : operands) {
      code.ldc(operand).printValue(getDescriptor(operand));
    }
    if (opcode >= IFEQ) {
      code.ldc(resultLine.equals("taken") ? 0 : 1)
          .printWhether(opcode == IFEQ ? IFLE : IFEQ, "taken", "not taken");
      return;
    }
    boolean isNan = resultLine.equals("NaN");
    Object result =
        switch (getResultDescriptor()) {
          case "J" -> Long.valueOf(resultLine);
          case "F" -> isNan ? Float.NaN : Float.intBitsToFloat(Integer.parseInt(resultLine));
          case "D" -> isNan ? Double.NaN : Double.longBitsToDouble(Long.parseLong(resultLine));
          default -> Integer.valueOf(resultLine);
        };
    code.ldc(result).printValue(getResultDescriptor());
  }

  private String getResultDescriptor() {
    if (opcode < IADD || opcode >= I2B) {
      return "I";
    }
    return switch (mnemonic(opcode).charAt(opcode >= I2L ? 2 : 0)) {
      case 'l' -> "J";
      case 'f' -> "F";
      case 'd' -> "D";
      default -> "I";
    };
  }

  private static String getDescriptor(Object value) {
    return switch (value) {
      case Long _ -> "J";
      case Float _ -> "F";
      case Double _ -> "D";
      default -> "I";
    };
  }
}
