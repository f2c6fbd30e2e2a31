package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.diagnosis.Check.Variant;

/** The plainest cases of constants, static calls, local variables and the operand stack. */
final class DataMovementChecks extends InstructionTable {
  private static final int WIDE_INDEX = 300;

  DataMovementChecks() {
    addConstants();
    addCalls();
    addLocals();
    addStackInstructions();
  }

  private void addConstants() {
    for (int value = -1; value <= 5; value++) {
      add(ICONST_0 + value, expectValue(pushValues(value), value));
    }
    add(BIPUSH, expectValue(pushValues(42), 42));
    add(SIPUSH, expectValue(pushValues(1234), 1234));
    add(LDC, expectValue(pushValues(777_777), 777_777));
    add(
        LDC_W,
        expectValue(code -> code.maxs(2, 0).indexed(LDC_W, pool -> pool.newConst("text")), "text"));
    add(LDC2_W, expectValue(pushValues(7L), 7L));
    add(LCONST_0, expectValue(applyOpcode(LCONST_0), 0L));
    add(LCONST_1, expectValue(applyOpcode(LCONST_1), 1L));
    for (int value = 0; value <= 2; value++) {
      add(FCONST_0 + value, expectValue(applyOpcode(FCONST_0 + value), (float) value));
    }
    add(DCONST_0, expectValue(applyOpcode(DCONST_0), 0d));
    add(DCONST_1, expectValue(applyOpcode(DCONST_1), 1d));
    add(NOP, expectValue(applyOpcode(NOP, "text"), "text"));
    add(POP, expectValue(applyOpcode(POP, "first", "second"), "first"));
    add(POP2, expectValue(applyOpcode(POP2, "first", "second", "third"), "first"));
  }

  private void addCalls() {
    add(
        INVOKESTATIC,
        expectArgument(applyOpcode(ILOAD_0), 5, 5),
        expectArgument(applyOpcode(ALOAD_0), "text", "text"));
    for (int type = 0; type < VALUES.size(); type++) {
      Object value = VALUES.get(type);
      String descriptor = "()" + getDescriptor(value);
      Consumer<Code> body = applyOpcode(IRETURN + type, value);
      add(
          IRETURN + type,
          name ->
              CheckProgram.of(
                  classFile(name).method(ACC_STATIC, "get", descriptor, body),
                  printValue(code -> code.invoke(INVOKESTATIC, name, "get", descriptor), value),
                  prints(value)));
    }
  }

  private void addLocals() {
    for (int type = 0; type < VALUES.size(); type++) {
      for (int index = 0; index <= 4; index++) {
        Consumer<Code> load = accessLocal(ILOAD + type, index);
        List<Object> arguments = new ArrayList<>(Collections.nCopies(index, "other"));
        arguments.add(VALUES.get(type));
        add(
            index == 4 ? ILOAD + type : ILOAD_0 + 4 * type + index,
            expectArgument(load, VALUES.get(type), arguments.toArray()),
            expectStoredValue(type, index));
        add(
            index == 4 ? ISTORE + type : ISTORE_0 + 4 * type + index,
            expectStoredValue(type, index));
      }
    }
    add(IINC, expectValue(code -> code.push(5).op(ISTORE_0).iinc(0, 3).op(ILOAD_0), 8));
    add(WIDE, expectStoredValue(0, WIDE_INDEX));
  }

  private static Consumer<Code> accessLocal(int opcode, int index) {
    return code -> code.local(opcode, index);
  }

  private static Variant expectStoredValue(int type, int index) {
    return expectValue(
        pushValues(VALUES.get(type))
            .andThen(accessLocal(ISTORE + type, index))
            .andThen(accessLocal(ILOAD + type, index)),
        VALUES.get(type));
  }

  private void addStackInstructions() {
    add(SWAP, expectStack(SWAP, "ab", "ba"));
    add(DUP, expectStack(DUP, "a", "aa"));
    add(DUP_X1, expectStack(DUP_X1, "ab", "bab"));
    add(DUP_X2, expectStack(DUP_X2, "abc", "cabc"));
    add(DUP2, expectStack(DUP2, "ab", "abab"));
    add(DUP2_X1, expectStack(DUP2_X1, "abc", "bcabc"));
    add(DUP2_X2, expectStack(DUP2_X2, "abcd", "cdabcd"));
    // Many cases print and drop a long or a double with these forms.
    add(DUP_X2, "-long", "form-2", expectLines(code -> code.push(7L).printValue("J"), 7L));
    add(DUP2, "-long", "form-2", expectValue(code -> code.push(7L).op(DUP2, LCMP), 0));
    add(POP2, "-long", "form-2", expectValue(applyOpcode(POP2, "first", 7L), "first"));
  }

  /** Each letter is a string on the stack, the deepest first. */
  private static Variant expectStack(int opcode, String before, String after) {
    String descriptor = "(" + getDescriptor("") + ")V";
    return name ->
        CheckProgram.of(
            buildPrinter(name, descriptor, printValue(applyOpcode(ALOAD_0), "")),
            code -> {
              before.chars().forEach(letter -> code.push(Character.toString(letter)));
              code.op(opcode);
              after.chars().forEach(_ -> code.invoke(INVOKESTATIC, name, "print", descriptor));
            },
            prints(after.chars().mapToObj(Character::toString).toList().reversed().toArray()));
  }
}
