package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.spec.clauses.MonitorClauses.*;
import static org.jvmtck.spec.clauses.ReturnClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which monitor a synchronized method holds, and how each way of leaving it gives that up. */
final class SynchronizedMethodCases extends CaseProvider {
  private static final Class<IllegalMonitorStateException> NOT_OWNER =
      IllegalMonitorStateException.class;

  @Override
  protected void addCases() {
    for (Lock lock : Lock.values()) {
      for (ReturnKind kind : ReturnKind.values()) {
        addRelease(
            kind.rules.exitsMonitor(),
            lock,
            kind.getDescriptor(""),
            kind::emitReturn,
            code ->
                code.then(lock.callLockedMethod(kind.getDescriptor(""))).then(kind::printResult),
            kind.getResult());
      }
      addRelease(
          ATHROW_EXITS_MONITOR,
          lock,
          "()V",
          code -> code.construct("java/lang/Error").op(ATHROW),
          printCompletedOrCaught(Error.class, lock.callLockedMethod("()V")),
          formatCaught(Error.class));
      addSynchronized(lock);
      add(buildAfterSubroutineCase(lock));
    }
    add(
        beginThreadCase(SYNCHRONIZED_HOLDS_MONITOR, "an instance method does not own its class")
            .valid(
                program(
                    Lock.RECEIVER.withSynchronizedMethod(
                        "()V",
                        code -> code.then(Lock.CLASS::printState).op(RETURN),
                        Lock.RECEIVER.callLockedMethod("()V"))),
                prints(NOT_OWNED)));
  }

  private static Case buildAfterSubroutineCase(Lock lock) {
    Consumer<Code> locked =
        code -> code.jump(JSR, "sub").op(RETURN).label("sub").op(ASTORE_1).local(RET, 1);
    return beginThreadCase(
            SYNCHRONIZED_HOLDS_MONITOR, lock + " frees its monitor after a subroutine")
        .valid(
            program(
                lock.withSynchronizedMethod(
                        "()V", locked, lock.callLockedMethod("()V").andThen(lock::printState))
                    .version(49)),
            prints(NOT_OWNED));
  }

  /** A way to leave a synchronized method undoes one entry: not none, and not all. */
  private void addRelease(
      Clause clause,
      Lock lock,
      String descriptor,
      Consumer<Code> leave,
      Consumer<Code> invoke,
      Object shown) {
    add(
        beginThreadCase(clause, "frees the monitor of " + lock)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        descriptor, leave, invoke.andThen(lock::printState))),
                prints(shown, NOT_OWNED)));
    add(
        tckCase(clause, "leaves " + lock + " with just the entry of its invoker")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        descriptor,
                        leave,
                        code ->
                            code.then(lock::emitEnter)
                                .then(invoke)
                                .then(lock::emitExit)
                                .print("exited")
                                .then(printCompletedOrCaught(NOT_OWNER, lock::emitExit)))),
                prints(shown, "exited", formatCaught(NOT_OWNER))));
  }

  private void addSynchronized(Lock lock) {
    Consumer<Code> entry = lock.callLockedMethod("()V").andThen(lock::printState);
    add(
        beginThreadCase(SYNCHRONIZED_HOLDS_MONITOR, lock + " owns its monitor")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V", code -> code.then(lock::printState).op(RETURN), entry)),
                prints(OWNED, NOT_OWNED)));
    add(
        beginThreadCase(SYNCHRONIZED_HOLDS_MONITOR, lock + " may overwrite local 0")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        code ->
                            code.construct(OBJECT).op(ASTORE_0).then(lock::printState).op(RETURN),
                        entry)),
                prints(OWNED, NOT_OWNED)));
    add(
        beginThreadCase(STRUCTURED_LOCKING_ALLOWS, lock + " enters its own monitor again")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        code ->
                            code.then(lock::emitEnter)
                                .then(lock::emitExit)
                                .then(lock::printState)
                                .op(RETURN),
                        entry)),
                prints(OWNED, NOT_OWNED)));
    add(
        beginThreadCase(
                SYNCHRONIZED_EXITS_ABRUPTLY,
                lock + " keeps its monitor if it handles the exception")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        code ->
                            code.then(
                                    printCompletedOrCaught(
                                        ArithmeticException.class,
                                        body -> body.op(ICONST_1, ICONST_0, IDIV, POP)))
                                .then(lock::printState)
                                .op(RETURN),
                        entry)),
                prints(formatCaught(ArithmeticException.class), OWNED, NOT_OWNED)));
    add(
        beginThreadCase(SYNCHRONIZED_EXITS_ABRUPTLY, lock + " is passed through by an exception")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                            "()V",
                            code -> code.then(callTestMethod("fail", "()V")).op(RETURN),
                            printCompletedOrCaught(Error.class, lock.callLockedMethod("()V"))
                                .andThen(lock::printState))
                        .method(
                            ACC_STATIC,
                            "fail",
                            "()V",
                            code -> code.construct("java/lang/Error").op(ATHROW))),
                prints(formatCaught(Error.class), NOT_OWNED)));
    add(
        beginThreadCase(
                RETURN_EXITS_MONITOR, "frees the monitor of " + lock + " after a subroutine")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                            "()V",
                            code ->
                                code.jump(JSR, "sub")
                                    .op(RETURN)
                                    .label("sub")
                                    .op(ASTORE_1)
                                    .local(RET, 1),
                            entry)
                        .version(49)),
                prints(NOT_OWNED)));
    for (ThrowingInstruction throwing : ThrowingInstruction.listOnePerException()) {
      add(
          beginThreadCase(SYNCHRONIZED_EXITS_ABRUPTLY, lock + " fails at " + throwing.name())
              .valid(
                  program(
                      lock.withSynchronizedMethod(
                          "()V",
                          code -> code.then(throwing::emitThrowingCode).op(RETURN),
                          printCompletedOrCaught(throwing.exception(), lock.callLockedMethod("()V"))
                              .andThen(lock::printState))),
                  prints(formatCaught(throwing.exception()), NOT_OWNED)));
    }
  }
}
