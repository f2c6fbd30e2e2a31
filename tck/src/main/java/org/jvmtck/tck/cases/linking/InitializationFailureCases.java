package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;

/** Initializers that throw, and the erroneous classes that they leave (5.5). */
final class InitializationFailureCases extends CaseProvider {
  private static final Outcome WRAPPED = fails(ExceptionInInitializerError.class);
  private static final Outcome ERRONEOUS = fails(NoClassDefFoundError.class);

  @Override
  protected void addCases() {
    for (Trigger trigger : Trigger.values()) {
      addTriggerCases(trigger);
    }
    addThrowableKindCases();
    addSupertypeCases();
    addUnaffectedClassCases();
  }

  /** The initializer prints the class's name, takes the steps and throws an exception. */
  private static ClassBuilder buildFailingClass(ClassBuilder type, Consumer<Code> steps) {
    return type.initializer(
        concatSteps(printText(type.name()), steps, throwNew(RuntimeException.class)));
  }

  private static ClassBuilder buildFailingClass(ClassBuilder type) {
    return buildFailingClass(type, doNothing());
  }

  private static Consumer<Code> triggerFirstFailure(Consumer<Code> steps) {
    return printIfCaught(ExceptionInInitializerError.class, steps);
  }

  private static Outcome getFirstFailureOutcome(Object... initializers) {
    return prints(initializers).then(prints(formatCaught(ExceptionInInitializerError.class)));
  }

  private void addTriggerCases(Trigger trigger) {
    Consumer<Code> use = runAndPrintDone(trigger.initializeClass("C"));
    add(
        tckCase(INITIALIZE_WRAPS, "the same " + trigger + " twice").citing(INITIALIZE_ERRONEOUS),
        prints("C").then(WRAPPED).then(ERRONEOUS),
        buildFailingClass(trigger.buildSubjectClass("C")),
        buildTestClass(loopTwice(tryAndPrintError(use))));
    add(
        INITIALIZE_ERRONEOUS,
        trigger + " from another class",
        getFirstFailureOutcome("C").then(ERRONEOUS).then(ERRONEOUS),
        buildFailingClass(trigger.buildSubjectClass("C")),
        withStaticMethod(classFile("Other"), "use", use),
        buildTestClass(
            triggerFirstFailure(createAndDiscard("C"))
                .andThen(loopTwice(tryAndPrintError(callStatic("Other", "use"))))));
    // A JVM that drops the check once an instruction has got through lets it through again.
    add(
        INITIALIZE_ERRONEOUS,
        trigger + " that succeeded during the initializer",
        getFirstFailureOutcome("C", DONE, DONE).then(ERRONEOUS),
        buildFailingClass(trigger.buildSubjectClass("C"), loopTwice(callStatic("Other", "use"))),
        withStaticMethod(classFile("Other"), "use", use),
        buildTestClass(
            triggerFirstFailure(createAndDiscard("C")).andThen(callStatic("Other", "use"))));
  }

  private void addThrowableKindCases() {
    record Row(String name, String superclass, boolean wrapped) {}
    for (Row row :
        List.of(
            new Row("a run-time exception", "java/lang/RuntimeException", true),
            new Row("a checked exception", "java/lang/Exception", true),
            new Row("a direct subclass of Throwable", THROWABLE, true),
            new Row("a subclass of Error", "java/lang/Error", false),
            new Row("a LinkageError", "java/lang/LinkageError", false),
            new Row(
                "an ExceptionInInitializerError", "java/lang/ExceptionInInitializerError", false),
            new Row("a StackOverflowError", "java/lang/StackOverflowError", false))) {
      String thrown = "L" + THROWABLE + ";";
      Consumer<Code> isOriginal =
          code -> code.field(GETSTATIC, TEST, "thrown", thrown).then(printSameOrDifferent());
      Consumer<Code> first =
          row.wrapped
              ? tryCatch(
                  ExceptionInInitializerError.class,
                  createAndDiscard("C"),
                  getCause().andThen(isOriginal))
              : tryCatch(Error.class, createAndDiscard("C"), isOriginal);
      add(
          tckCase(row.wrapped ? INITIALIZE_CAUSE : INITIALIZE_ERROR, row.name)
              .requires(CORE_LIBRARY)
              .citing(INITIALIZE_ERRONEOUS),
          prints("same", formatCaught(NoClassDefFoundError.class)),
          classFile("Thrown").extending(row.superclass).constructor(),
          classFile("C")
              .constructor()
              .initializer(code ->
                  code.construct("Thrown")
                      .op(DUP)
                      .field(PUTSTATIC, TEST, "thrown", thrown)
                      .op(ATHROW)),
          buildTestClass(
                  first.andThen(printIfCaught(NoClassDefFoundError.class, createAndDiscard("C"))))
              .field(PUBLIC_STATIC, "thrown", thrown));
    }
    add(
        INITIALIZE_WRAPS,
        "an exception that the JVM raises",
        WRAPPED,
        classFile("C")
            .constructor()
            .initializer(appendReturn(code -> code.push(1).push(0).op(IDIV, POP))),
        buildTestClass(createAndDiscard("C")));
    add(
        INITIALIZE_WRAPS,
        "the handlers of the user do not see the original",
        prints("C").then(WRAPPED),
        buildFailingClass(classFile("C").constructor()),
        buildTestClass(printIfCaught(RuntimeException.class, createAndDiscard("C"))));
    add(
        INITIALIZE_ONCE,
        "an exception that the initializer catches",
        prints(formatCaught(NullPointerException.class), DONE),
        classFile("C")
            .constructor()
            .initializer(
                appendReturn(
                    printIfCaught(
                        NullPointerException.class,
                        code -> code.op(ACONST_NULL, ARRAYLENGTH, POP)))),
        buildTestClass(runAndPrintDone(loopTwice(createAndDiscard("C")))));
    add(
        tckCase(INITIALIZE_ERROR, "a nested failure is wrapped once").requires(CORE_LIBRARY),
        prints(
            "D",
            "java.lang.RuntimeException",
            formatCaught(NoClassDefFoundError.class),
            formatCaught(NoClassDefFoundError.class)),
        classFile("C").constructor().initializer(appendReturn(createAndDiscard("D"))),
        buildFailingClass(classFile("D").constructor()),
        buildTestClass(
            concatSteps(
                tryCatch(
                    ExceptionInInitializerError.class,
                    createAndDiscard("C"),
                    getCause().andThen(printClassOf())),
                printIfCaught(NoClassDefFoundError.class, createAndDiscard("C")),
                printIfCaught(NoClassDefFoundError.class, createAndDiscard("D")))));
  }

  private static ClassBuilder withDefault(String name) {
    return GET_STATIC.declareMember(
        CALL_INTERFACE.declareMember(interfaceFile(name), ACC_PUBLIC), ACC_PUBLIC | ACC_FINAL);
  }

  private static ClassBuilder buildSubclass(String name, String superclass) {
    return withPrintingInitializer(classFile(name).extending(superclass).constructor());
  }

  private void addSupertypeCases() {
    Consumer<Code> rejectedC = printIfCaught(NoClassDefFoundError.class, createAndDiscard("C"));
    Outcome rejected = prints(formatCaught(NoClassDefFoundError.class));
    ClassBuilder failingB = buildFailingClass(classFile("B").constructor());
    ClassBuilder validB = withPrintingInitializer(classFile("B").constructor());
    Consumer<Code> firstC = triggerFirstFailure(createAndDiscard("C"));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "the superclass",
        getFirstFailureOutcome("B").then(rejected).then(rejected),
        failingB,
        buildSubclass("C", "B"),
        buildTestClass(
            concatSteps(
                firstC,
                rejectedC,
                printIfCaught(NoClassDefFoundError.class, createAndDiscard("B")))));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "a superclass that failed earlier",
        getFirstFailureOutcome("B").then(rejected).then(rejected),
        failingB,
        buildSubclass("C", "B"),
        buildTestClass(
            concatSteps(triggerFirstFailure(createAndDiscard("B")), rejectedC, rejectedC)));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "the superclass fails before any interface",
        getFirstFailureOutcome("B").then(prints("I")),
        failingB,
        withPrintingInitializer(withDefault("I")),
        buildSubclass("C", "B").implementing("I"),
        buildTestClass(firstC.andThen(GET_STATIC.accessMember("I", doNothing()))));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "the first of two interfaces",
        getFirstFailureOutcome("B", "I").then(rejected).then(prints("J", DONE)),
        validB,
        buildFailingClass(withDefault("I")),
        withPrintingInitializer(withDefault("J")),
        buildSubclass("C", "B").implementing("I", "J"),
        buildTestClass(
            concatSteps(
                firstC,
                rejectedC,
                GET_STATIC.accessMember("J", doNothing()),
                createAndDiscard("B"),
                printText(DONE))));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "an interface leaves its subinterface sound",
        getFirstFailureOutcome("B", "I").then(rejected).then(prints("J")),
        validB,
        buildFailingClass(withDefault("I")),
        withPrintingInitializer(withDefault("J").implementing("I")),
        buildSubclass("C", "B").implementing("J"),
        buildTestClass(concatSteps(firstC, rejectedC, GET_STATIC.accessMember("J", doNothing()))));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "an interface with code that failed earlier",
        getFirstFailureOutcome("I").then(prints("B")).then(rejected),
        validB,
        buildFailingClass(withDefault("I")),
        buildSubclass("C", "B").implementing("I"),
        buildTestClass(
            triggerFirstFailure(GET_STATIC.accessMember("I", doNothing())).andThen(rejectedC)));
    add(
        INITIALIZE_SUPERTYPE_FAILS,
        "an interface that fails after one class has got past it",
        getFirstFailureOutcome("I", "B", "Early").then(rejected),
        validB,
        buildFailingClass(withDefault("I"), createAndDiscard("Early")),
        interfaceFile("J").implementing("I"),
        buildSubclass("Early", "B").implementing("J"),
        buildSubclass("C", "B").implementing("J"),
        buildTestClass(
            triggerFirstFailure(GET_STATIC.accessMember("I", doNothing())).andThen(rejectedC)));
    add(
        INITIALIZE_DEFAULT_INTERFACES,
        "an erroneous interface without code harms no class",
        getFirstFailureOutcome("I").then(prints("B", "C")),
        validB,
        buildFailingClass(GET_STATIC.declareMember(interfaceFile("I"), ACC_PUBLIC | ACC_FINAL)),
        buildSubclass("C", "B").implementing("I"),
        buildTestClass(
            triggerFirstFailure(GET_STATIC.accessMember("I", doNothing()))
                .andThen(createAndDiscard("C"))));
  }

  /** Failure marks one class. What needs no initialization of that class still works. */
  private void addUnaffectedClassCases() {
    add(
        INITIALIZE_ONCE,
        "a subclass that was initialized inside its failing superclass",
        getFirstFailureOutcome("B", "C").then(prints(DONE)),
        buildFailingClass(classFile("B").constructor(), callStatic("C", "x")),
        CALL_STATIC.declareMember(buildSubclass("C", "B"), ACC_PUBLIC),
        buildTestClass(
            runAndPrintDone(
                triggerFirstFailure(createAndDiscard("B")).andThen(callStatic("C", "x")))));
    add(
        INITIALIZE_DECLARER,
        "an inherited member through an erroneous class",
        getFirstFailureOutcome("C").then(prints(DONE)),
        Trigger.ON_INVOKESTATIC.buildSubjectClass("B"),
        buildFailingClass(classFile("C").extending("B").constructor()),
        buildTestClass(
            runAndPrintDone(
                triggerFirstFailure(createAndDiscard("C")).andThen(callStatic("C", "x")))));
    Consumer<Code> escaped = code -> code.field(GETSTATIC, TEST, "escaped", "LC;");
    for (MemberAccess use : List.of(GET_FIELD, PUT_FIELD, CALL_VIRTUAL)) {
      addEscapedInstanceCases(
          tckCase(INITIALIZE_ON_NOTHING_ELSE, use + " on an instance of an erroneous class"),
          use.declareMember(use.buildOwnerClass("C"), ACC_PUBLIC),
          use.accessMember("C", escaped));
    }
    addEscapedInstanceCases(
        tckCase(INITIALIZE_ON_NOTHING_ELSE, "a virtual handle on an instance of an erroneous class")
            .requires(METHOD_HANDLES),
        classFile("C").constructor().method(ACC_PUBLIC, "m", "()V", appendReturn(doNothing())),
        concatSteps(
            code -> code.ldc(new Handle(H_INVOKEVIRTUAL, "C", "m", "()V", false)),
            escaped,
            Handles.invokeExact("(LC;)V")));
    Consumer<Code> passiveUses =
        code -> ClassUse.PASSIVE.forEach(use -> code.then(use.useClass("C")));
    add(
        INITIALIZE_ON_NOTHING_ELSE,
        "resolving an erroneous class",
        getFirstFailureOutcome("C").then(prints(DONE)),
        buildFailingClass(classFile("C").constructor()),
        buildTestClass(
            runAndPrintDone(triggerFirstFailure(createAndDiscard("C")).andThen(passiveUses))));
  }

  /** The initializer of C leaves an instance in a field before it fails. */
  private void addEscapedInstanceCases(CaseBuilder builder, ClassBuilder c, Consumer<Code> use) {
    add(
        builder,
        getFirstFailureOutcome("C").then(prints(DONE)),
        buildFailingClass(c, code -> code.construct("C").field(PUTSTATIC, TEST, "escaped", "LC;")),
        buildTestClass(runAndPrintDone(triggerFirstFailure(createAndDiscard("C")).andThen(use)))
            .field(PUBLIC_STATIC, "escaped", "LC;"));
  }
}
