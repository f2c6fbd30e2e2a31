package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.MonitorClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.joinThread;
import static org.jvmtck.tck.cases.support.ThreadSnippets.runWorker;
import static org.jvmtck.tck.cases.support.ThreadSnippets.startWorker;
import static org.jvmtck.tck.cases.support.ThreadSnippets.yieldToOtherThreads;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** How monitors keep threads apart (2.11.10). */
final class ExclusionCases extends CaseProvider {
  private static final String ENTERED = "the worker entered";
  private static final String LEAVING = "the owner leaves";

  @Override
  protected void addCases() {
    for (Lock lock : Lock.values()) {
      addExclusion(lock);
      add(buildCounterCase(lock));
    }
    add(buildWaitEntryCountCase());
  }

  private void addExclusion(Lock lock) {
    String whose = " the monitor of " + lock;
    Consumer<Code> block = code -> code.then(lock::emitEnter).print(ENTERED).then(lock::emitExit);
    Consumer<Code> announce = code -> code.print(ENTERED).op(RETURN);
    Consumer<Code> hold =
        code -> code.then(startWorker()).op(ASTORE_1).then(yieldToOtherThreads()).print(LEAVING);
    Consumer<Code> inBlock =
        code ->
            code.then(lock::emitEnter)
                .then(hold)
                .then(lock::emitExit)
                .op(ALOAD_1)
                .then(joinThread());
    Outcome sequence = prints(LEAVING, ENTERED);
    add(
        beginThreadCase(MONITORENTER_BLOCKS, "while a block holds" + whose)
            .citing(MONITOREXIT_ADMITS_OTHERS)
            .valid(
                program(
                    lock.withSynchronizedMethod("()V", announce, inBlock), buildWorkerClass(block)),
                sequence));
    add(
        beginThreadCase(SYNCHRONIZED_EXCLUDES, "a call waits while a block holds" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod("()V", announce, inBlock),
                    buildWorkerClass(lock.callLockedMethod("()V"))),
                sequence));
    String givesThread = "()Ljava/lang/Thread;";
    add(
        beginThreadCase(SYNCHRONIZED_EXCLUDES, "a block waits while a call holds" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        givesThread,
                        code -> code.then(hold).op(ALOAD_1, ARETURN),
                        lock.callLockedMethod(givesThread).andThen(joinThread())),
                    buildWorkerClass(block)),
                sequence));
    add(
        beginThreadCase(MONITOREXIT_ADMITS_OTHERS, "only the last exit from" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        announce,
                        code ->
                            code.then(lock::emitEnter)
                                .then(lock::emitEnter)
                                .then(startWorker())
                                .op(ASTORE_1)
                                .then(yieldToOtherThreads())
                                .then(lock::emitExit)
                                .then(yieldToOtherThreads())
                                .print(LEAVING)
                                .then(lock::emitExit)
                                .op(ALOAD_1)
                                .then(joinThread())),
                    buildWorkerClass(block)),
                sequence));
    add(
        beginThreadCase(MONITOREXIT_ADMITS_OTHERS, "three that wait for" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        announce,
                        code ->
                            code.then(lock::emitEnter)
                                .then(startWorker())
                                .then(startWorker())
                                .then(hold)
                                .then(lock::emitExit)
                                .then(joinThread())
                                .then(joinThread())
                                .op(ALOAD_1)
                                .then(joinThread())),
                    buildWorkerClass(block)),
                prints(LEAVING, ENTERED, ENTERED, ENTERED)));
    add(
        beginThreadCase(
                SYNCHRONIZED_EXITS_ABRUPTLY, "another thread enters after " + lock + " threw")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        code -> code.construct("java/lang/Error").op(ATHROW),
                        code ->
                            code.then(
                                    printCompletedOrCaught(
                                        Error.class, lock.callLockedMethod("()V")))
                                .then(runWorker())),
                    buildWorkerClass(block)),
                prints(formatCaught(Error.class), ENTERED)));
    add(
        beginThreadCase(MONITOREXIT_NOT_OWNER, "another thread owns" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        announce,
                        code ->
                            code.then(lock::emitEnter)
                                .then(runWorker())
                                .then(lock::printState)
                                .then(lock::emitExit)),
                    buildWorkerClass(code -> code.attempt(lock::emitExit))),
                prints(IllegalMonitorStateException.class, OWNED)));
    add(
        beginThreadCase(
                MONITORENTER_ACQUIRES, "another monitor is free while one thread holds" + whose)
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()V",
                        code -> code.then(runWorker()).print(LEAVING).op(RETURN),
                        lock.callLockedMethod("()V")),
                    buildWorkerClass(code ->
                        code.construct(OBJECT)
                            .op(DUP, MONITORENTER)
                            .print(ENTERED)
                            .op(MONITOREXIT))),
                prints(ENTERED, LEAVING)));
  }

  /** Others get every chance between the read and the write. */
  private static Case buildCounterCase(Lock lock) {
    Consumer<Code> increment =
        code ->
            code.field(GETSTATIC, TEST, "count", "I")
                .then(yieldToOtherThreads())
                .op(ICONST_1, IADD)
                .field(PUTSTATIC, TEST, "count", "I")
                .op(RETURN);
    Consumer<Code> entry =
        code ->
            code.then(startWorker())
                .then(startWorker())
                .then(startWorker())
                .then(joinThread())
                .then(joinThread())
                .then(joinThread())
                .field(GETSTATIC, TEST, "count", "I")
                .printValue("I");
    return beginThreadCase(SYNCHRONIZED_EXCLUDES, "no update is lost in " + lock)
        .valid(
            program(
                lock.withSynchronizedMethod("()V", increment, entry)
                    .field(ACC_STATIC, "count", "I"),
                buildWorkerClass(loopWithCounter(1, 2, lock.callLockedMethod("()V")))),
            prints(6));
  }

  private static Case buildWaitEntryCountCase() {
    Lock lock = Lock.RECEIVER;
    Consumer<Code> waitForWorker =
        code -> {
          code.then(lock::emitEnter).then(startWorker()).op(ASTORE_1);
          code.label("wait")
              .then(lock::pushMonitorObject)
              .invoke(INVOKEVIRTUAL, OBJECT, "wait", "()V")
              .field(GETSTATIC, TEST, "done", "Z")
              .jump(IFEQ, "wait");
          code.op(ALOAD_1)
              .then(joinThread())
              .then(lock::emitExit)
              .then(lock::printState)
              .op(RETURN);
        };
    return beginThreadCase(MONITORENTER_REENTERS, "both entries are back after a wait")
        .requires(THREAD_CONTROL)
        .valid(
            program(
                lock.withSynchronizedMethod(
                        "()V",
                        waitForWorker,
                        lock.callLockedMethod("()V").andThen(lock::printState))
                    .field(ACC_STATIC, "done", "Z"),
                buildWorkerClass(code ->
                    code.then(lock::emitEnter)
                        .push(1)
                        .field(PUTSTATIC, TEST, "done", "Z")
                        .then(lock::printState)
                        .then(lock::emitExit))),
            prints(OWNED, OWNED, NOT_OWNED));
  }
}
