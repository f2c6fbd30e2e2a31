package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The instruction {@code new}, and constructors (2.9.1). */
final class NewCases extends CaseProvider {
  private static final Outcome UNINSTANTIABLE = fails(InstantiationError.class);

  @Override
  protected void addCases() {
    addObjectCases();
    addRejectionCases();
    addConstructorCases();
  }

  private static Consumer<Code> allocateObject(String className) {
    return code -> code.type(NEW, className).op(POP);
  }

  private void addObjectCases() {
    for (String name : List.of("C", OBJECT)) {
      ClassBuilder maker =
          classFile("C")
              .constructor()
              .method(
                  PUBLIC_STATIC,
                  "make",
                  "()" + OBJECT_DESCRIPTOR,
                  code -> code.construct(name).op(ARETURN));
      Consumer<Code> make =
          code -> code.invoke(INVOKESTATIC, "C", "make", "()" + OBJECT_DESCRIPTOR);
      add(
          tckCase(NEW_FRESH, "one instruction makes two of " + name).requires(CORE_LIBRARY),
          prints("different", name.replace('/', '.')),
          maker,
          buildTestClass(concatSteps(make, make, printSameOrDifferent(), make, printClassOf())));
    }
    for (Sample sample : Sample.ALL) {
      String type = sample.descriptor();
      add(
          NEW_DEFAULTS,
          "an inherited " + sample + " with a ConstantValue after another object was filled",
          prints(sample.zero(), sample.zero()),
          classFile("B").constructor().field(ACC_PUBLIC, "f", type, sample.value()),
          classFile("C").extending("B").constructor(),
          buildTestClass(
              loopTwice(code ->
                  code.construct("C")
                      .op(DUP)
                      .field(GETFIELD, "C", "f", type)
                      .then(sample.printValue())
                      .then(sample.pushValue())
                      .field(PUTFIELD, "C", "f", type))));
    }
    add(
        NEW_INITIALIZES,
        "with no constructor call",
        prints("C", DONE),
        withPrintingInitializer(classFile("C")),
        buildTestClass(runAndPrintDone(allocateObject("C"))));
    add(
        NEW_INITIALIZES,
        "before the arguments are computed",
        prints("C", "argument", DONE),
        withPrintingInitializer(CONSTRUCT.declareMember(classFile("C"), ACC_PUBLIC)),
        buildTestClass(
            runAndPrintDone(code ->
                code.type(NEW, "C")
                    .print("argument")
                    .push(0)
                    .invoke(INVOKESPECIAL, "C", "<init>", "(I)V"))));
  }

  private void addRejectionCases() {
    Supplier<ClassBuilder> isAbstract =
        () -> classFile("C").access(ACC_PUBLIC | ACC_SUPER | ACC_ABSTRACT).constructor();
    Outcome both = UNINSTANTIABLE.then(UNINSTANTIABLE);
    add(
        NEW_INTERFACE,
        "an interface is refused each time, though its initializer would fail",
        both,
        withThrowingInitializer(interfaceFile("C")),
        buildTestClass(loopTwice(tryAndPrintError(runAndPrintDone(allocateObject("C"))))));
    add(
        NEW_ABSTRACT,
        "an abstract class is refused each time, though its initializer would fail",
        both,
        withThrowingInitializer(isAbstract.get()),
        buildTestClass(loopTwice(tryAndPrintError(runAndPrintDone(createAndDiscard("C"))))));
    add(
        tckCase(NEW_INTERFACE, "Runnable").requires(CORE_LIBRARY),
        UNINSTANTIABLE,
        buildTestClass(runAndPrintDone(allocateObject("java/lang/Runnable"))));
    add(
        tckCase(NEW_ABSTRACT, "Number").requires(CORE_LIBRARY),
        UNINSTANTIABLE,
        buildTestClass(runAndPrintDone(createAndDiscard("java/lang/Number"))));
    add(
        NEW_ABSTRACT,
        "after its entry was resolved and a subclass was made",
        prints("C").then(UNINSTANTIABLE),
        withPrintingInitializer(isAbstract.get()),
        classFile("D").extending("C").constructor(),
        buildTestClass(
            runAndPrintDone(
                concatSteps(
                    pushClass("C"), popValue(), createAndDiscard("D"), createAndDiscard("C")))));
    add(
        ACCESS_PACKAGE_CLASS,
        "new of an inaccessible abstract class",
        fails(IllegalAccessError.class),
        classFile("p/C").access(ACC_ABSTRACT),
        buildTestClass(runAndPrintDone(allocateObject("p/C"))));
  }

  private void addConstructorCases() {
    ClassBuilder overloaded = classFile("C");
    Consumer<Code> each = doNothing();
    for (Sample sample : Sample.ALL) {
      String descriptor = "(" + sample.descriptor() + ")V";
      overloaded.method(
          ACC_PUBLIC,
          "<init>",
          descriptor,
          appendReturn(code ->
              code.op(ALOAD_0)
                  .invoke(INVOKESPECIAL, OBJECT, "<init>", "()V")
                  .print(sample.label())));
      each =
          each.andThen(code ->
              code.type(NEW, "C")
                  .then(sample.pushValue())
                  .invoke(INVOKESPECIAL, "C", "<init>", descriptor));
    }
    add(
        INIT_IS_CONSTRUCTOR,
        "one for each type",
        prints(Sample.ALL.stream().map(Sample::label).toArray()),
        overloaded,
        buildTestClass(each));
    add(
        tckCase(INVOKESPECIAL_NAMED, "the constructor of a superclass above the direct one")
            .requires(CORE_LIBRARY)
            .citing(INIT_IS_CONSTRUCTOR),
        prints("A", "A"),
        withConstructor(classFile("A"), OBJECT, printText("A")),
        withConstructor(classFile("B"), "A", printText("B")),
        buildTestClass(createInstance("A").andThen(printClassOf())).extending("B"));
    add(
        tckCase(INVOKEVIRTUAL_SELECTS, "from the constructor of the superclass").citing(NEW_FRESH),
        prints("C"),
        withConstructor(
                classFile("B"),
                OBJECT,
                code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, "B", "m", "()V"))
            .method(ACC_PUBLIC, "m", "()V", appendReturn(printText("B"))),
        classFile("C")
            .extending("B")
            .constructor()
            .method(ACC_PUBLIC, "m", "()V", appendReturn(printText("C"))),
        buildTestClass(createAndDiscard("C")));
    Outcome absent = fails(NoSuchMethodError.class);
    add(
        INVOKESPECIAL_INHERITED_CONSTRUCTOR,
        "of Object",
        absent,
        classFile("C"),
        buildTestClass(runAndPrintDone(createAndDiscard("C"))));
    add(
        INVOKESPECIAL_INHERITED_CONSTRUCTOR,
        "of the superclass",
        absent.then(absent),
        CONSTRUCT.declareMember(classFile("B").constructor(), ACC_PUBLIC),
        CONSTRUCT.buildSubtypeClass("C", "B"),
        buildTestClass(
            loopTwice(
                tryAndPrintError(runAndPrintDone(CONSTRUCT.accessMember("C", doNothing()))))));
    add(
        INVOKESPECIAL_INHERITED_CONSTRUCTOR,
        "called from the constructor of a subclass",
        absent,
        classFile("A").constructor(),
        classFile("B").extending("A"),
        classFile("C").extending("B").constructor(),
        buildTestClass(runAndPrintDone(createAndDiscard("C"))));
    add(
        METHOD_NOT_FOUND,
        "a constructor that nothing declares",
        absent,
        classFile("C").constructor(),
        buildTestClass(runAndPrintDone(CONSTRUCT.accessMember("C", doNothing()))));
  }
}
