package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.startAndJoinThread;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** An exception that leaves the last frame of a thread (2.10). */
final class UncaughtExceptionCases extends CaseProvider {
  private static final String GROUP = "java/lang/ThreadGroup";
  private static final String HANDLER = "java/lang/Thread$UncaughtExceptionHandler";
  private static final String SETS_HANDLER = "(L" + HANDLER + ";)V";
  private static final String IN_GROUP = "(L" + GROUP + ";Ljava/lang/String;)V";
  private static final String JOINED = "joined";

  @Override
  protected void addCases() {
    Consumer<Code> ownHandler =
        code ->
            code.op(DUP)
                .construct("Own")
                .invoke(INVOKEVIRTUAL, THREAD, "setUncaughtExceptionHandler", SETS_HANDLER);
    Consumer<Code> inGroup = code -> code.type(NEW, WORKER).op(DUP).construct("Group");
    Consumer<Code> made =
        code -> code.invoke(INVOKESPECIAL, WORKER, "<init>", "(L" + GROUP + ";)V");
    Consumer<Code> inSubgroup =
        code ->
            code.type(NEW, WORKER)
                .op(DUP)
                .type(NEW, GROUP)
                .op(DUP)
                .construct("Group")
                .push("inner")
                .invoke(INVOKESPECIAL, GROUP, "<init>", IN_GROUP);
    Consumer<Code> plain = code -> code.construct(WORKER);
    // A handler that prints nothing keeps a VM's own report off the standard output.
    add(
        beginThreadCase(UNCAUGHT_ENDS_THREAD, "the other threads go on")
            .requires(THREAD_CONTROL)
            .valid(
                program(
                    buildTestClass(code ->
                        code.then(plain).then(ownHandler).then(startAndJoinThread()).print(JOINED)),
                    buildFailingWorkerClass(),
                    buildHandlerClass(
                        classFile("Own").implementing(HANDLER).constructor(), code -> {})),
                prints("before", JOINED)));
    add(
        buildHandlerCase(
            UNCAUGHT_THREAD_HANDLER,
            "the handler of the thread runs",
            plain.andThen(ownHandler),
            "Own"));
    add(
        buildHandlerCase(
            UNCAUGHT_THREAD_HANDLER,
            "the handler of the thread comes before its group",
            inGroup.andThen(made).andThen(ownHandler),
            "Own"));
    add(
        buildHandlerCase(
            UNCAUGHT_GROUP_HANDLER,
            "the group of the thread is told",
            inGroup.andThen(made),
            "Group"));
    add(
        buildHandlerCase(
            UNCAUGHT_GROUP_HANDLER,
            "a plain group tells its parent",
            inSubgroup.andThen(made),
            "Group"));
    add(
        beginThreadCase(UNCAUGHT_GROUP_HANDLER, "the default handler is the last resort")
            .requires(THREAD_CONTROL)
            .ownProcess(null)
            .valid(
                buildUncaughtExceptionProgram(code ->
                    code.construct("Own")
                        .invoke(
                            INVOKESTATIC,
                            THREAD,
                            "setDefaultUncaughtExceptionHandler",
                            SETS_HANDLER)
                        .then(plain)),
                prints("before", "Own", "same", 1, JOINED)));
  }

  private static Case buildHandlerCase(
      Clause clause, String name, Consumer<Code> newThread, String by) {
    return beginThreadCase(clause, name)
        .requires(THREAD_CONTROL)
        .valid(buildUncaughtExceptionProgram(newThread), prints("before", by, "same", 1, JOINED));
  }

  private static Program buildUncaughtExceptionProgram(Consumer<Code> newThread) {
    ClassBuilder own = classFile("Own").implementing(HANDLER).constructor();
    ClassBuilder group =
        classFile("Group")
            .extending(GROUP)
            .method(
                ACC_PUBLIC,
                "<init>",
                "()V",
                code ->
                    code.op(ALOAD_0)
                        .push("group")
                        .invoke(INVOKESPECIAL, GROUP, "<init>", "(Ljava/lang/String;)V")
                        .op(RETURN));
    return program(
        buildTestClass(code -> code.then(newThread).then(startAndJoinThread()).print(JOINED)),
        buildFailingWorkerClass(),
        buildHandlerClass(own, printReport("Own")),
        buildHandlerClass(group, printReport("Group")));
  }

  private static ClassBuilder buildFailingWorkerClass() {
    return buildWorkerClass(
            code -> code.print("before").op(ICONST_1, ICONST_0, IDIV, POP).print("after"))
        .method(
            ACC_PUBLIC,
            "<init>",
            "(L" + GROUP + ";)V",
            code ->
                code.op(ALOAD_0, ALOAD_1)
                    .push("worker")
                    .invoke(INVOKESPECIAL, THREAD, "<init>", IN_GROUP)
                    .op(RETURN));
  }

  private static ClassBuilder buildHandlerClass(ClassBuilder builder, Consumer<Code> body) {
    return builder.method(
        ACC_PUBLIC,
        "uncaughtException",
        "(Ljava/lang/Thread;Ljava/lang/Throwable;)V",
        code -> code.then(body).op(RETURN));
  }

  /** Prints who was told, whether in the thread that failed, and whether of its exception. */
  private static Consumer<Code> printReport(String name) {
    return code ->
        code.print(name)
            .op(ALOAD_1)
            .invoke(INVOKESTATIC, THREAD, "currentThread", "()Ljava/lang/Thread;")
            .then(printSameOrDistinct())
            .op(ALOAD_2)
            .type(INSTANCEOF, "java/lang/ArithmeticException")
            .printValue("I");
  }
}
