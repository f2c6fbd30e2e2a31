package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;

/**
 * One way for an instruction to throw.
 *
 * @param operands pushes what makes it throw
 * @param instruction the one instruction
 * @param slots the size of the result that it would push
 */
record ThrowingInstruction(
    String name,
    Class<? extends RuntimeException> exception,
    Consumer<Code> operands,
    Consumer<Code> instruction,
    int slots) {

  private static final String NUMBERED = "Numbered";

  /** Every run-time exception of every instruction that does not link, and a few that do. */
  static List<ThrowingInstruction> listAll() {
    List<ThrowingInstruction> all = new ArrayList<>(listOnePerException());
    for (int opcode : new int[] {IREM, LDIV, LREM}) {
      all.add(ofDivision(opcode));
    }
    for (ComponentType type : ComponentType.values()) {
      if (type != ComponentType.BOOLEAN) {
        all.add(ofArrayAccess(type, type.load, true));
        all.add(ofArrayAccess(type, type.getStoreOpcode(), true));
        all.add(ofArrayAccess(type, type.getStoreOpcode(), false));
        if (type != ComponentType.INT) {
          all.add(ofArrayAccess(type, type.load, false));
        }
      }
    }
    Class<NullPointerException> nullPointer = NullPointerException.class;
    Consumer<Code> pushNull = code -> code.op(ACONST_NULL);
    Collections.addAll(
        all,
        ofInstruction(MONITORENTER, " of null", nullPointer, pushNull, 0),
        ofInstruction(MONITOREXIT, " of null", nullPointer, pushNull, 0),
        new ThrowingInstruction(
            "anewarray",
            NegativeArraySizeException.class,
            code -> code.push(-1),
            ComponentType.REFERENCE::emitNewArray,
            1),
        new ThrowingInstruction(
            "multianewarray",
            NegativeArraySizeException.class,
            code -> code.push(1).push(-1),
            code -> code.multianewarray("[[I", 2),
            1),
        new ThrowingInstruction(
            "getfield", nullPointer, pushNull, code -> code.field(GETFIELD, TEST, "field", "J"), 2),
        new ThrowingInstruction(
            "putfield",
            nullPointer,
            code -> code.op(ACONST_NULL, LCONST_1),
            code -> code.field(PUTFIELD, TEST, "field", "J"),
            0),
        new ThrowingInstruction(
            "invokevirtual",
            nullPointer,
            pushNull,
            code -> code.invoke(INVOKEVIRTUAL, TEST, "number", "()I"),
            1),
        new ThrowingInstruction(
            "invokeinterface",
            nullPointer,
            pushNull,
            code -> code.invoke(INVOKEINTERFACE, NUMBERED, "number", "()I"),
            1));
    return all;
  }

  /** One for each class of run-time exception. */
  static List<ThrowingInstruction> listOnePerException() {
    return List.of(
        ofDivision(IDIV),
        ofArrayAccess(ComponentType.INT, IALOAD, false),
        ofInstruction(ARRAYLENGTH, "", NullPointerException.class, code -> code.op(ACONST_NULL), 1),
        ofInstruction(
            AASTORE,
            " of a wrong type",
            ArrayStoreException.class,
            code ->
                code.push(1).then(ComponentType.REFERENCE::emitNewArray).push(0).construct(OBJECT),
            0),
        ofInstruction(
            MONITOREXIT,
            " of a free monitor",
            IllegalMonitorStateException.class,
            code -> code.construct(OBJECT),
            0),
        new ThrowingInstruction(
            "checkcast",
            ClassCastException.class,
            code -> code.construct(OBJECT),
            code -> code.type(CHECKCAST, STRING),
            1),
        new ThrowingInstruction(
            "newarray",
            NegativeArraySizeException.class,
            code -> code.push(-1),
            ComponentType.INT::emitNewArray,
            1));
  }

  private static ThrowingInstruction ofInstruction(
      int opcode,
      String how,
      Class<? extends RuntimeException> exception,
      Consumer<Code> operands,
      int slots) {
    return new ThrowingInstruction(
        mnemonic(opcode) + how, exception, operands, code -> code.op(opcode), slots);
  }

  private static ThrowingInstruction ofDivision(int opcode) {
    boolean isLong = opcode == LDIV || opcode == LREM;
    return ofInstruction(
        opcode,
        "",
        ArithmeticException.class,
        code -> code.op(isLong ? LCONST_1 : ICONST_1, isLong ? LCONST_0 : ICONST_0),
        isLong ? 2 : 1);
  }

  private static ThrowingInstruction ofArrayAccess(ComponentType type, int opcode, boolean ofNull) {
    boolean loads = opcode == type.load;
    Consumer<Code> array =
        ofNull ? code -> code.op(ACONST_NULL) : code -> code.push(1).then(type::emitNewArray);
    return ofInstruction(
        opcode,
        ofNull ? " of null" : " out of bounds",
        ofNull ? NullPointerException.class : ArrayIndexOutOfBoundsException.class,
        array.andThen(loads ? code -> code.push(1) : code -> code.push(1).ldc(type.getSample(0))),
        loads ? type.getStackType().size : 0);
  }

  /** Drops the result that the instruction must not deliver. */
  void dropResult(Code code) {
    code.op(slots == 0 ? NOP : slots == 1 ? POP : POP2);
  }

  /** The operands and the instruction, leaving the stack as it was. */
  void emitThrowingCode(Code code) {
    code.then(operands).then(instruction).then(this::dropResult);
  }

  /** The class {@code Test}, with the members that some of these instructions name. */
  static ClassBuilder buildHostClass(Consumer<Code> body) {
    return buildTestClass(body)
        .field(0, "field", "J")
        .method(0, "number", "()I", code -> code.op(ICONST_1, IRETURN));
  }

  /** That class, and the interface that one of them names. */
  static Program buildProgramWithInterface(ClassBuilder host) {
    return program(
        host, interfaceFile(NUMBERED).method(ACC_PUBLIC | ACC_ABSTRACT, "number", "()I"));
  }
}
