package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.SYSTEM_EXIT;
import static org.jvmtck.generators.cases.Capability.THREADS;
import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.startingAt;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Start-up (5.2) and termination (5.7). Most need a process each, so each shows several rules. */
final class StartAndExitCases extends CaseProvider {
  private static final String MAIN = "([" + STRING_DESCRIPTOR + ")V";
  private static final String RUNTIME = "java/lang/Runtime";

  @Override
  protected void addCases() {
    addStartupCases();
    addExitCases();
    addLastThreadCases();
    addThreadCases();
  }

  private void addStartupCases() {
    Consumer<Code> printArguments =
        code ->
            code.op(ALOAD_0, ARRAYLENGTH)
                .printValue("I")
                .op(ALOAD_0, ICONST_1, AALOAD)
                .printValue(STRING_DESCRIPTOR);
    add(
        tckCase(STARTUP_STATIC_MAIN, "after initialization and among overloads")
            .citing(STARTUP_INITIALIZES)
            .ownProcess(null, "first", "second"),
        prints("p/Base", "p/Start", 2, "second"),
        startingAt(
            "p/Start",
            withPrintingInitializer(classFile("p/Base")),
            withStaticMethod(
                    withPrintingInitializer(classFile("p/Start").extending("p/Base")),
                    "main",
                    printText("no parameters"))
                .method(PUBLIC_STATIC, "main", "([I)V", appendReturn(printText("ints")))
                .method(PUBLIC_STATIC, "main", MAIN, appendReturn(printArguments))));
    add(
        tckCase(STARTUP_INTERFACE, "a static main of an interface").ownProcess(null),
        prints("Start", DONE),
        startingAt(
            "Start",
            withPrintingInitializer(interfaceFile("Start"))
                .method(PUBLIC_STATIC, "main", MAIN, appendReturn(printText(DONE)))));
    add(
        tckCase(STARTUP_INSTANCE_MAIN, "an inherited instance main with parameters wins")
            .ownProcess(null, "first", "second"),
        prints(2),
        startingAt(
            "Start",
            classFile("Base")
                .constructor()
                .method(
                    ACC_PROTECTED,
                    "main",
                    MAIN,
                    appendReturn(code -> code.op(ALOAD_1, ARRAYLENGTH).printValue("I"))),
            withStaticMethod(
                classFile("Start").extending("Base").constructor(),
                "main",
                printText("no parameters"))));
    add(
        tckCase(STARTUP_INSTANCE_MAIN, "an instance main without parameters")
            .citing(STARTUP_MAIN_WITHOUT_PARAMETERS)
            .ownProcess(null),
        prints("Start", "constructed", DONE),
        startingAt(
            "Start",
            withConstructor(
                    withPrintingInitializer(classFile("Start")), OBJECT, printText("constructed"))
                .method(0, "main", "()V", appendReturn(printText(DONE)))));
  }

  private static void pushRuntime(Code code) {
    code.invoke(INVOKESTATIC, RUNTIME, "getRuntime", "()L" + RUNTIME + ";");
  }

  /** A handler for everything shows a JVM that unwinds the stack to end. */
  private static Consumer<Code> exitVm(Consumer<Code> call) {
    return tryCatch(Throwable.class, call, code -> code.op(POP).print("handler"))
        .andThen(printText("returned"));
  }

  private static Consumer<Code> exitVm(String method, int status) {
    return exitVm(
        concatSteps(
            StartAndExitCases::pushRuntime,
            code -> code.push(status).invoke(INVOKEVIRTUAL, RUNTIME, method, "(I)V")));
  }

  private static Consumer<Code> addShutdownHook() {
    return concatSteps(
        StartAndExitCases::pushRuntime,
        code ->
            code.construct("Hook")
                .invoke(INVOKEVIRTUAL, RUNTIME, "addShutdownHook", "(L" + THREAD + ";)V"));
  }

  private void addExitCases() {
    add(
        tckCase(TERMINATION_EXIT, "exit with a status")
            .citing(TERMINATION_NO_FURTHER_CODE)
            .requires(SYSTEM_EXIT)
            .ownProcess(3),
        prints("before"),
        buildTestClass(
            printText("before")
                .andThen(
                    exitVm(code ->
                        code.push(3).invoke(INVOKESTATIC, "java/lang/System", "exit", "(I)V")))));
    add(
        tckCase(TERMINATION_HALT, "halt starts no hook")
            .citing(TERMINATION_NO_FURTHER_CODE)
            .requires(SYSTEM_EXIT, THREADS, THREAD_CONTROL)
            .ownProcess(4),
        prints("before"),
        buildThreadClass("Hook", printText("hook")),
        // The halting thread never gives up the monitor for which this one waits.
        buildThreadClass("Other", runInClassMonitor(printText("entered"))),
        buildTestClass(
            concatSteps(
                addShutdownHook(),
                runInClassMonitor(
                    concatSteps(
                        startNamedThread("Other"),
                        joinWithTimeout("Other"),
                        printText("before"),
                        exitVm("halt", 4))))));
    add(
        tckCase(TERMINATION_HOOKS, "a hook runs beside the other threads and then halts")
            .citing(TERMINATION_HALT_IN_HOOK)
            .requires(SYSTEM_EXIT, THREADS, THREAD_CONTROL)
            .ownProcess(6),
        prints("hook", "other thread", "hook again"),
        buildThreadClass(
            "Hook",
            concatSteps(
                printText("hook"),
                setFlag("hooked"),
                joinNamedThread("Other"),
                printText("hook again"),
                exitVm("halt", 6))),
        buildThreadClass("Other", waitForFlag("hooked").andThen(printText("other thread"))),
        buildFlagsClass("hooked"),
        buildTestClass(
            concatSteps(startNamedThread("Other"), addShutdownHook(), exitVm("exit", 5))));
  }

  /**
   * The launcher's part is fixed by JLS 12.8 and by the API of {@code Thread} and {@code Runtime}.
   */
  private void addLastThreadCases() {
    Consumer<Code> startingDaemon =
        code -> {
          code.construct("Daemon")
              .op(DUP, DUP)
              .field(PUTSTATIC, "Daemon", "started", "L" + THREAD + ";");
          code.push(1).invoke(INVOKEVIRTUAL, THREAD, "setDaemon", "(Z)V");
          code.invoke(INVOKEVIRTUAL, THREAD, "start", "()V");
        };
    add(
        tckCase(TERMINATION_LAST_THREAD, "threads outlive main and a daemon does not")
            .requires(THREADS, THREAD_CONTROL)
            .ownProcess(null),
        prints("main", "first", "second", "hook"),
        buildThreadClass("Daemon", joinNamedThread("Daemon")),
        buildThreadClass(
            "First",
            concatSteps(
                waitForFlag("ending"),
                joinWithTimeout("Daemon"),
                printText("first"),
                startNamedThread("Second"))),
        buildThreadClass(
            "Second",
            concatSteps(joinNamedThread("First"), joinWithTimeout("Daemon"), printText("second"))),
        buildThreadClass("Hook", printText("hook")),
        buildFlagsClass("ending"),
        buildTestClass(
            concatSteps(
                addShutdownHook(),
                startingDaemon,
                startNamedThread("First"),
                printText("main"),
                setFlag("ending"))));
  }

  private static void printState(Code code) {
    code.invoke(INVOKEVIRTUAL, THREAD, "getState", "()L" + THREAD + "$State;").then(printObject());
  }

  private void addThreadCases() {
    add(
        tckCase(TERMINATION_THREAD, "a thread runs until its run method returns")
            .requires(THREADS, THREAD_CONTROL, CORE_LIBRARY),
        prints("RUNNABLE", "TERMINATED"),
        buildThreadClass("Other", pushCurrentThread().andThen(StartAndExitCases::printState)),
        buildTestClass(
            concatSteps(
                startNamedThread("Other"),
                joinNamedThread("Other"),
                code -> code.field(GETSTATIC, "Other", "started", "L" + THREAD + ";"),
                StartAndExitCases::printState)));
    String handler = THREAD + "$UncaughtExceptionHandler";
    for (boolean handlerThrows : List.of(false, true)) {
      Consumer<Code> ending =
          handlerThrows ? throwNew(RuntimeException.class) : appendReturn(doNothing());
      add(
          tckCase(
                  TERMINATION_THREAD,
                  "after a handler that " + (handlerThrows ? "throws" : "returns"))
              .requires(THREADS, THREAD_CONTROL),
          prints("handler", false),
          classFile("Dying")
              .extending(THREAD)
              .implementing(handler)
              .constructor()
              .method(ACC_PUBLIC, "run", "()V", throwNew(RuntimeException.class))
              .method(
                  ACC_PUBLIC,
                  "uncaughtException",
                  "(L" + THREAD + ";L" + THROWABLE + ";)V",
                  printText("handler").andThen(ending)),
          buildTestClass(code -> {
            code.construct("Dying")
                .op(DUP, DUP)
                .invoke(
                    INVOKEVIRTUAL, THREAD, "setUncaughtExceptionHandler", "(L" + handler + ";)V");
            code.op(DUP, DUP)
                .invoke(INVOKEVIRTUAL, THREAD, "start", "()V")
                .invoke(INVOKEVIRTUAL, THREAD, "join", "()V");
            code.invoke(INVOKEVIRTUAL, THREAD, "isAlive", "()Z").printValue("Z");
          }));
    }
  }
}
