package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.printOwnership;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Type;

/** The two monitors that a synchronized method {@code Test.locked} can have. */
enum Lock {
  RECEIVER(0),
  CLASS(ACC_STATIC);

  private static final String TEST_TYPE = "LTest;";

  private final int access;

  Lock(int access) {
    this.access = access;
  }

  /** The class {@code Test} with that method, whose code includes its return. */
  ClassBuilder withSynchronizedMethod(
      String descriptor, Consumer<Code> locked, Consumer<Code> entry) {
    ClassBuilder test =
        this == CLASS
            ? buildTestClass(entry)
            : buildTestClass(code ->
                    code.construct(TEST).field(PUTSTATIC, TEST, "receiver", TEST_TYPE).then(entry))
                .constructor()
                .field(ACC_STATIC, "receiver", TEST_TYPE);
    return test.method(access | ACC_SYNCHRONIZED, "locked", descriptor, locked);
  }

  /** Pushes the object whose monitor it is. */
  void pushMonitorObject(Code code) {
    if (this == CLASS) {
      code.ldc(Type.getObjectType(TEST));
    } else {
      code.field(GETSTATIC, TEST, "receiver", TEST_TYPE);
    }
  }

  void emitEnter(Code code) {
    code.then(this::pushMonitorObject).op(MONITORENTER);
  }

  void emitExit(Code code) {
    code.then(this::pushMonitorObject).op(MONITOREXIT);
  }

  void printState(Code code) {
    code.then(this::pushMonitorObject).then(printOwnership());
  }

  /** Calls the synchronized method, which takes no arguments. */
  Consumer<Code> callLockedMethod(String descriptor) {
    return this == CLASS
        ? callTestMethod("locked", descriptor)
        : code ->
            code.then(this::pushMonitorObject).invoke(INVOKEVIRTUAL, TEST, "locked", descriptor);
  }

  @Override
  public String toString() {
    return this == CLASS ? "a static method" : "an instance method";
  }
}
