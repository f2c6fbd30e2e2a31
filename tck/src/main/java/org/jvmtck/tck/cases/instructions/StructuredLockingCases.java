package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.spec.clauses.MonitorClauses.*;
import static org.jvmtck.spec.clauses.ReturnClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Entries and exits that do not balance within an invocation. A JVM enforces both rules of 2.11.10
 * or neither, so the first output of each case in the group is that of one that enforces them.
 */
final class StructuredLockingCases extends CaseProvider {
  private static final String GROUP = "structured-locking";
  private static final Outcome ILLEGAL_MONITOR_STATE = fails(IllegalMonitorStateException.class);
  private static final String TAKES_MONITOR = "(" + OBJECT_DESCRIPTOR + ")V";

  @Override
  protected void addCases() {
    for (ReturnKind kind : ReturnKind.values()) {
      String descriptor = kind.getDescriptor("");
      Outcome either = ILLEGAL_MONITOR_STATE.or(prints(kind.getResult()));
      add(
          buildReturnWithMonitorCase(
              kind.rules.unbalanced(),
              "with a monitor still held",
              descriptor,
              kind::emitReturn,
              kind::printResult,
              0,
              either));
      add(
          buildReturnWithMonitorCase(
              kind.rules.unbalanced(),
              "with one of two entries undone",
              descriptor,
              kind::emitReturn,
              kind::printResult,
              1,
              either));
      for (Lock lock : Lock.values()) {
        add(
            buildReleasedMonitorCase(
                kind.rules.notOwner(), lock, descriptor, kind::emitReturn, kind::printResult));
      }
    }
    Consumer<Code> fail = code -> code.construct("java/lang/ArithmeticException").op(ATHROW);
    Outcome either = ILLEGAL_MONITOR_STATE.or(fails(ArithmeticException.class));
    add(
        buildReturnWithMonitorCase(
            ATHROW_UNBALANCED, "with a monitor still held", "()V", fail, code -> {}, 0, either));
    add(
        buildReturnWithMonitorCase(
            ATHROW_UNBALANCED,
            "with one of two entries undone",
            "()V",
            fail,
            code -> {},
            1,
            either));
    for (Lock lock : Lock.values()) {
      add(
          tckCase(RETURN_NOT_OWNER, "from " + lock + " that traded its monitor for another")
              .valid(
                  program(
                      lock.withSynchronizedMethod(
                          "()V",
                          code ->
                              code.then(lock::emitExit).construct(OBJECT).op(MONITORENTER, RETURN),
                          lock.callLockedMethod("()V").andThen(code -> code.print(COMPLETED)))),
                  ILLEGAL_MONITOR_STATE));
      add(buildReleasedMonitorCase(ATHROW_NOT_OWNER, lock, "()V", fail, code -> {}));
      add(
          tckCase(RETURN_UNBALANCED, "from " + lock + " that entered its monitor again")
              .inGroup(GROUP)
              .valid(
                  program(
                      lock.withSynchronizedMethod(
                          "()V",
                          code -> code.then(lock::emitEnter).op(RETURN),
                          code -> code.then(lock.callLockedMethod("()V")).print(COMPLETED))),
                  ILLEGAL_MONITOR_STATE.or(prints(COMPLETED))));
    }
    add(
        buildCalleeExitCase(
            "a monitor that its invoker entered",
            code -> code.op(ALOAD_0, MONITOREXIT, RETURN),
            code -> {}));
    add(
        buildCalleeExitCase(
            "before an entry that would make up for it",
            code -> code.op(ALOAD_0, MONITOREXIT, ALOAD_0, MONITORENTER, RETURN),
            code -> code.op(ALOAD_0, MONITOREXIT)));
    add(buildLocalHandlerCase());
  }

  /** The callee enters a new monitor once more than it exits it. */
  private static Case buildReturnWithMonitorCase(
      Clause clause,
      String name,
      String descriptor,
      Consumer<Code> leave,
      Consumer<Code> printResult,
      int exits,
      Outcome either) {
    Consumer<Code> callee =
        code -> {
          code.construct(OBJECT).op(DUP, ASTORE_0, MONITORENTER);
          IntStream.range(0, exits)
              .forEach(_ -> code.op(ALOAD_0, MONITORENTER, ALOAD_0, MONITOREXIT));
          leave.accept(code);
        };
    return tckCase(clause, name)
        .inGroup(GROUP)
        .valid(
            CallForm.STATIC.buildCallProgram(
                0,
                descriptor,
                callee,
                CallForm.STATIC.invokeCallee(descriptor).andThen(printResult)),
            either);
  }

  /** One that enforces the rules refuses the exit, and any other the return: the same exception. */
  private static Case buildReleasedMonitorCase(
      Clause clause,
      Lock lock,
      String descriptor,
      Consumer<Code> leave,
      Consumer<Code> printResult) {
    return tckCase(clause, "from " + lock + " that gave up its monitor")
        .valid(
            program(
                lock.withSynchronizedMethod(
                    descriptor,
                    code -> code.then(lock::emitExit).then(leave),
                    lock.callLockedMethod(descriptor).andThen(printResult))),
            ILLEGAL_MONITOR_STATE);
  }

  /** Whichever way the call ends, the invoker goes on to leave the monitor free. */
  private static Case buildCalleeExitCase(
      String name, Consumer<Code> callee, Consumer<Code> afterReturn) {
    Consumer<Code> caller =
        code -> {
          code.construct(OBJECT).op(DUP, ASTORE_0, MONITORENTER);
          code.label("start")
              .op(ALOAD_0)
              .then(CallForm.STATIC.invokeCallee(TAKES_MONITOR))
              .label("end");
          code.then(afterReturn).print(COMPLETED).op(RETURN);
          code.label("refused")
              .printError()
              .op(ALOAD_0, MONITOREXIT)
              .handler("start", "end", "refused", null);
        };
    return tckCase(MONITOREXIT_UNBALANCED, name)
        .inGroup(GROUP)
        .valid(
            CallForm.STATIC.buildCallProgram(0, TAKES_MONITOR, callee, caller),
            ILLEGAL_MONITOR_STATE.or(prints(COMPLETED)));
  }

  /**
   * The return instruction itself throws, so a handler around it gets the chance to put it right.
   */
  private static Case buildLocalHandlerCase() {
    Consumer<Code> callee =
        code -> {
          code.construct(OBJECT).op(DUP, ASTORE_0, MONITORENTER).label("return").op(RETURN);
          code.label("refused")
              .printError()
              .op(ALOAD_0, MONITOREXIT, RETURN)
              .handler("return", "refused", "refused", null);
        };
    return tckCase(RETURN_UNBALANCED, "within the range of a handler")
        .inGroup(GROUP)
        .valid(
            CallForm.STATIC.buildCallProgram(
                0,
                "()V",
                callee,
                code -> code.then(CallForm.STATIC.invokeCallee("()V")).print(COMPLETED)),
            ILLEGAL_MONITOR_STATE.then(prints(COMPLETED)).or(prints(COMPLETED)));
  }
}
