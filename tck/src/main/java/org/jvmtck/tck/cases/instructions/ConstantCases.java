package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;

import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Instructions that carry a constant, and {@code nop}. */
final class ConstantCases extends CaseProvider {
  @Override
  protected void addCases() {
    for (int value = -1; value <= 5; value++) {
      add(buildImplicitConstantCase(ICONST_PUSHES, ICONST_0 + value, value));
    }
    add(buildImplicitConstantCase(LCONST_PUSHES, LCONST_0, 0L));
    add(buildImplicitConstantCase(LCONST_PUSHES, LCONST_1, 1L));
    add(buildImplicitConstantCase(FCONST_PUSHES, FCONST_0, 0f));
    add(buildImplicitConstantCase(FCONST_PUSHES, FCONST_1, 1f));
    add(buildImplicitConstantCase(FCONST_PUSHES, FCONST_2, 2f));
    add(buildImplicitConstantCase(DCONST_PUSHES, DCONST_0, 0d));
    add(buildImplicitConstantCase(DCONST_PUSHES, DCONST_1, 1d));
    add(
        tckCase(ACONST_NULL_PUSHES, "pushes null")
            .valid(
                buildTestProgram(code -> code.op(ACONST_NULL).then(printNullness())),
                prints("null")));
    for (int value : new int[] {-128, -127, -1, 0, 1, 127}) {
      add(buildImmediatesCase(BIPUSH_SIGN_EXTENDS, BIPUSH, formatLiteral(value), value));
    }
    add(
        buildImmediatesCase(
            BIPUSH_SIGN_EXTENDS, BIPUSH, "every byte", IntStream.range(-128, 128).toArray()));
    for (int value :
        new int[] {
          -32768, -32767, -32640, -256, -255, -129, -128, -1, 0, 127, 128, 255, 256, 32767
        }) {
      add(buildImmediatesCase(SIPUSH_SIGN_EXTENDS, SIPUSH, formatLiteral(value), value));
    }
    for (int offset = 0; offset < 4; offset++) {
      add(buildOperandAtOffsetCase(offset));
    }
    add(buildNopChangesNothingCase());
  }

  /** The slots are used first, so that a VM that writes only part of the value shows it. */
  private static Case buildImplicitConstantCase(Clause clause, int opcode, Object value) {
    ValueType type = ValueType.ofLetter(mnemonic(opcode).charAt(0));
    return tckCase(clause, mnemonic(opcode))
        .valid(
            buildTestProgram(code -> code.ldc(-1L).op(POP2, opcode).then(type::printValue)),
            prints(value));
  }

  private static Case buildImmediatesCase(Clause clause, int opcode, String name, int... values) {
    return tckCase(clause, name)
        .valid(
            buildTestProgram(code ->
                IntStream.of(values)
                    .forEach(value -> code.immediate(opcode, value).printValue("I"))),
            prints(IntStream.of(values).boxed().toArray()));
  }

  private static Case buildOperandAtOffsetCase(int offset) {
    return tckCase(OPERANDS_ARE_BIG_ENDIAN, "two byte operand after an opcode at " + offset)
        .valid(
            buildTestProgram(code ->
                code.label("start")
                    .then(padWithNops("start", offset))
                    .bytes(SIPUSH, 0x12, 0x34)
                    .printValue("I")
                    .maxs(2, 0)),
            prints(0x1234));
  }

  private static Case buildNopChangesNothingCase() {
    return tckCase(NOP_NO_EFFECT, "leaves the stack and locals alone")
        .valid(
            buildTestProgram(code ->
                code.push(1)
                    .op(ISTORE_0)
                    .push(2)
                    .op(NOP)
                    .push(3)
                    .op(NOP, NOP)
                    .printValue("I")
                    .printValue("I")
                    .op(NOP, ILOAD_0)
                    .printValue("I")),
            prints(3, 2, 1));
  }
}
