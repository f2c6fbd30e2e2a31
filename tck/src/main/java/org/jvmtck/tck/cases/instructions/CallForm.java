package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;

/** The four ways to call a method {@code Test.callee}, whose instructions differ in length. */
enum CallForm {
  STATIC(INVOKESTATIC, ACC_STATIC),
  VIRTUAL(INVOKEVIRTUAL, ACC_PUBLIC),
  SPECIAL(INVOKESPECIAL, ACC_PRIVATE),
  INTERFACE(INVOKEINTERFACE, ACC_PUBLIC);

  private static final String CALLEE = "callee";
  private static final String API = "Api";

  private final int opcode;
  private final int access;

  CallForm(int opcode, int access) {
    this.opcode = opcode;
    this.access = access;
  }

  /** The local that holds the callee's first argument. */
  int getFirstParameterSlot() {
    return this == STATIC ? 0 : 1;
  }

  /** Pushes a new receiver, if the call needs one. */
  void pushReceiver(Code code) {
    if (this != STATIC) {
      code.construct(TEST);
    }
  }

  Consumer<Code> invokeCallee(String descriptor) {
    return code -> code.invoke(opcode, this == INTERFACE ? API : TEST, CALLEE, descriptor);
  }

  /** A program whose entry point runs the caller's code. The callee's includes its return. */
  Program buildCallProgram(
      int flags, String descriptor, Consumer<Code> callee, Consumer<Code> caller) {
    ClassBuilder test = buildTestClass(caller).method(access | flags, CALLEE, descriptor, callee);
    if (this != STATIC) {
      test.constructor();
    }
    return this == INTERFACE
        ? program(
            test.implementing(API),
            interfaceFile(API).method(ACC_PUBLIC | ACC_ABSTRACT, CALLEE, descriptor))
        : program(test);
  }

  @Override
  public String toString() {
    return mnemonic(opcode);
  }
}
