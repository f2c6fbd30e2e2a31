package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.THREADS;
import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Two threads that need one class (5.5). The initializer starts the other thread itself, so it is
 * known which of them initializes.
 */
final class InitializationRaceCases extends CaseProvider {
  private static final String WAITER = "Waiter";

  InitializationRaceCases() {
    super(THREADS, THREAD_CONTROL);
  }

  @Override
  protected void addCases() {
    for (Trigger trigger : Trigger.values()) {
      // The waiter takes an instruction that the initializing thread has just got through.
      add(
          INITIALIZE_WAITS,
          trigger + " waits for the other thread",
          prints("initialized", DONE),
          trigger
              .buildSubjectClass("C")
              .initializer(
                  appendReturn(
                      concatSteps(
                          callStatic("Shared", "use"),
                          letWaiterBlock(),
                          printText("initialized")))),
          withStaticMethod(classFile("Shared"), "use", trigger.initializeClass("C")),
          buildWaiterClass(runAndPrintDone(callStatic("Shared", "use"))),
          buildFlagsClass("near"),
          buildTestClass(createAndDiscard("C").andThen(joinNamedThread(WAITER))));
    }
    addOutcomeCases();
    addInterruptCases();
    addIndependenceCases();
  }

  private static ClassBuilder buildWaiterClass(Consumer<Code> steps) {
    return buildThreadClass(WAITER, setFlag("near").andThen(steps));
  }

  private static Consumer<Code> letWaiterBlock() {
    return concatSteps(startNamedThread(WAITER), waitForFlag("near"), joinWithTimeout(WAITER));
  }

  private static ClassBuilder buildSlowInitializerClass(String name, Consumer<Code> ending) {
    return classFile(name)
        .constructor()
        .field(PUBLIC_STATIC, "x", "I")
        .initializer(letWaiterBlock().andThen(ending));
  }

  /**
   * The main thread takes the initializer's exception, and the waiter finds the class erroneous.
   */
  private static ClassBuilder buildFailingFirstClass() {
    return buildTestClass(
        concatSteps(
            tryCatch(ExceptionInInitializerError.class, createAndDiscard("C"), popValue()),
            joinNamedThread(WAITER),
            printText(DONE)));
  }

  private void addOutcomeCases() {
    Consumer<Code> storing = appendReturn(code -> code.push(5).field(PUTSTATIC, "C", "x", "I"));
    add(
        INITIALIZE_WAITS,
        "two waiters both wake and see the store",
        prints(5, 5),
        classFile("C")
            .constructor()
            .field(PUBLIC_STATIC, "x", "I")
            .initializer(concatSteps(startNamedThread("Second"), letWaiterBlock(), storing)),
        buildWaiterClass(printStatic("C", "x", "I")),
        buildThreadClass(
            "Second",
            code ->
                code.field(GETSTATIC, "C", "x", "I").then(joinNamedThread(WAITER)).printValue("I")),
        buildFlagsClass("near"),
        buildTestClass(createAndDiscard("C").andThen(joinNamedThread("Second"))));
    add(
        tckCase(INITIALIZE_WAITS, "a subclass waits for its superclass")
            .citing(INITIALIZE_SUPERCLASS),
        prints("B", "C"),
        buildSlowInitializerClass("B", appendReturn(printText("B"))),
        withPrintingInitializer(classFile("C").extending("B").constructor()),
        buildWaiterClass(createAndDiscard("C")),
        buildFlagsClass("near"),
        buildTestClass(createAndDiscard("B").andThen(joinNamedThread(WAITER))));
    add(
        INITIALIZE_WAITERS_FAIL,
        "the waiter does not run the initializer again",
        prints(NoClassDefFoundError.class, DONE),
        buildSlowInitializerClass("C", throwNew(RuntimeException.class)),
        buildWaiterClass(printStatic("C", "x", "I")),
        buildFlagsClass("near"),
        buildFailingFirstClass());
    add(
        tckCase(INITIALIZE_WAITERS_FAIL, "the waiter for a class whose superclass fails")
            .citing(INITIALIZE_SUPERTYPE_FAILS),
        prints(formatCaught(NoClassDefFoundError.class), DONE),
        buildSlowInitializerClass("B", throwNew(RuntimeException.class)),
        classFile("C").extending("B").constructor(),
        buildWaiterClass(printIfCaught(NoClassDefFoundError.class, createAndDiscard("C"))),
        buildFlagsClass("near"),
        buildFailingFirstClass());
  }

  /** Prints the interrupt status of the current thread, and clears it. */
  private static void printInterrupted(Code code) {
    code.invoke(INVOKESTATIC, THREAD, "interrupted", "()Z").printValue("Z");
  }

  private void addInterruptCases() {
    add(
        INITIALIZE_INTERRUPT,
        "a waiter that is interrupted waits on",
        prints("initialized", true),
        buildSlowInitializerClass(
            "C",
            appendReturn(
                concatSteps(
                    callOnNamedThread(WAITER, "interrupt"),
                    joinWithTimeout(WAITER),
                    printText("initialized")))),
        buildWaiterClass(createAndDiscard("C").andThen(InitializationRaceCases::printInterrupted)),
        buildFlagsClass("near"),
        buildTestClass(createAndDiscard("C").andThen(joinNamedThread(WAITER))));
    add(
        INITIALIZE_INTERRUPT,
        "an interrupted thread initializes",
        prints("C", true),
        withPrintingInitializer(classFile("C").constructor()),
        buildThreadClass(
            WAITER,
            concatSteps(
                pushCurrentThread(),
                code -> code.invoke(INVOKEVIRTUAL, THREAD, "interrupt", "()V"),
                createAndDiscard("C"),
                InitializationRaceCases::printInterrupted)),
        buildTestClass(startNamedThread(WAITER).andThen(joinNamedThread(WAITER))));
  }

  private void addIndependenceCases() {
    Consumer<Code> runWaiter =
        appendReturn(
            concatSteps(startNamedThread(WAITER), joinNamedThread(WAITER), printText("C")));
    add(
        INITIALIZE_INDEPENDENT,
        "an initializer joins a thread that initializes another class",
        prints("D", "C"),
        classFile("C").constructor().initializer(runWaiter),
        withPrintingInitializer(classFile("D").constructor()),
        buildThreadClass(WAITER, createAndDiscard("D")),
        buildTestClass(createAndDiscard("C")));
    Consumer<Code> escaped = code -> code.field(GETSTATIC, TEST, "escaped", "LC;");
    add(
        tckCase(INITIALIZE_ON_NOTHING_ELSE, "instance members need not wait for the initializer")
            .citing(INITIALIZE_INDEPENDENT),
        prints(DONE, "C"),
        GET_FIELD
            .declareMember(
                CALL_VIRTUAL.declareMember(classFile("C").constructor(), ACC_PUBLIC), ACC_PUBLIC)
            .initializer(
                createInstance("C")
                    .andThen(code -> code.field(PUTSTATIC, TEST, "escaped", "LC;"))
                    .andThen(runWaiter)),
        buildThreadClass(
            WAITER,
            runAndPrintDone(
                GET_FIELD
                    .accessMember("C", escaped)
                    .andThen(CALL_VIRTUAL.accessMember("C", escaped)))),
        buildTestClass(createAndDiscard("C")).field(PUBLIC_STATIC, "escaped", "LC;"));
  }
}
