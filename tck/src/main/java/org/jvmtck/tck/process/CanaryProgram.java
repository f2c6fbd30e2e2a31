package org.jvmtck.tck.process;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;

import java.util.List;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;

/**
 * A program that prints the results of the arithmetic, conversion and comparison instructions. It
 * has no expected output: it shows whether a command changes the classes on its class path.
 */
final class CanaryProgram {
  /** The descriptors of the operand types, in the order of the opcodes of each family. */
  private static final String TYPES = "IJFD";

  /** For each conversion from i2l to i2s, its operand type and its result type. */
  private static final String CONVERSIONS = "IJIFIDJIJFJDFIFJFDDIDJDFIIIIII";

  private static final int[][] OPERANDS = {{-200_077, 35}, {Integer.MIN_VALUE, -1}};

  private CanaryProgram() {}

  static Trial createTrial() {
    return Trial.of(
        Program.program(classFile("Test").entryPoint(CanaryProgram::emitInstructions)),
        new Outcome(List.of()));
  }

  private static void emitInstructions(Code code) {
    for (int[] operands : OPERANDS) {
      for (int opcode = IADD; opcode <= LXOR; opcode++) {
        char type = TYPES.charAt((opcode - IADD) % (opcode < ISHL ? 4 : 2));
        pushValue(code, type, operands[0]);
        if (opcode < INEG || opcode > DNEG) {
          pushValue(code, opcode >= ISHL && opcode <= LUSHR ? 'I' : type, operands[1]);
        }
        code.op(opcode).printValue(String.valueOf(type));
      }
      for (int opcode = I2L; opcode <= I2S; opcode++) {
        pushValue(code, CONVERSIONS.charAt(2 * (opcode - I2L)), operands[0]);
        code.op(opcode).printValue(String.valueOf(CONVERSIONS.charAt(2 * (opcode - I2L) + 1)));
      }
      for (int opcode = IF_ICMPEQ; opcode <= IF_ICMPLE; opcode++) {
        code.push(operands[0]).push(operands[1]).printWhether(opcode, "taken", "not taken");
      }
    }
    code.op(RETURN);
  }

  private static void pushValue(Code code, char type, int value) {
    switch (type) {
      case 'J' -> code.push((long) value);
      case 'F' -> code.push((float) value);
      case 'D' -> code.push((double) value);
      default -> code.push(value);
    }
  }
}
