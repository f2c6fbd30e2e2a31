package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** What initializes a class, and what does not (5.5). */
final class InitializationCases extends CaseProvider {
  private static final int CONSTANT = PUBLIC_STATIC | ACC_FINAL;

  @Override
  protected void addCases() {
    for (Trigger trigger : Trigger.values()) {
      addTriggerCases(trigger);
    }
    addInterfaceMemberCases();
    addNonTriggerCases();
    addReflectionCases();
  }

  private void addTriggerCases(Trigger trigger) {
    Clause rule = trigger == Trigger.ON_NEW ? INITIALIZE_ON_NEW : INITIALIZE_DECLARER;
    add(
        tckCase(trigger.clause, "at the first " + trigger + " and never again")
            .citing(rule, INITIALIZE_ONCE),
        prints("before", "C", DONE, "before", DONE, DONE),
        withPrintingInitializer(trigger.buildSubjectClass("C")),
        withStaticMethod(classFile("Other"), "use", runAndPrintDone(trigger.initializeClass("C"))),
        buildTestClass(
            loopTwice(printText("before").andThen(runAndPrintDone(trigger.initializeClass("C"))))
                .andThen(callStatic("Other", "use"))));
    add(
        tckCase(trigger.clause, "after " + trigger + "'s class was loaded and its entry resolved")
            .citing(INITIALIZE_ON_NOTHING_ELSE),
        prints("resolved", "C", DONE),
        withPrintingInitializer(trigger.buildSubjectClass("C")),
        buildTestClass(
            concatSteps(
                pushClass("C"),
                popValue(),
                printText("resolved"),
                runAndPrintDone(trigger.initializeClass("C")))));
    add(
        INITIALIZE_ON_NOTHING_ELSE,
        trigger + " that is never reached",
        prints(DONE),
        withPrintingInitializer(trigger.buildSubjectClass("C")),
        buildTestClass(runAndPrintDone(skipSteps(trigger.initializeClass("C")))));
    add(
        INITIALIZE_RECURSIVE,
        trigger + " from the class's own initializer",
        prints("start", "end", DONE),
        trigger
            .buildSubjectClass("C")
            .initializer(
                appendReturn(
                    concatSteps(
                        printText("start"), trigger.initializeClass("C"), printText("end")))),
        buildTestClass(runAndPrintDone(trigger.initializeClass("C"))));
    if (trigger != Trigger.ON_NEW) {
      add(
          INITIALIZE_DECLARER,
          trigger + " through a subclass",
          prints("A", "B", DONE, "C"),
          withPrintingInitializer(classFile("A").constructor()),
          withPrintingInitializer(trigger.buildSubjectClass("B").extending("A")),
          withPrintingInitializer(classFile("C").extending("B").constructor()),
          buildTestClass(
              runAndPrintDone(trigger.initializeClass("C")).andThen(createAndDiscard("C"))));
    }
  }

  private void addInterfaceMemberCases() {
    Supplier<ClassBuilder> withConstant =
        () -> withPrintingInitializer(interfaceFile("I").field(CONSTANT, "x", "I", 7));
    add(
        INITIALIZE_DECLARER,
        "a constant of an interface through a class",
        prints("I", 7),
        withConstant.get(),
        withPrintingInitializer(classFile("C").implementing("I")),
        buildTestClass(printStatic("C", "x", "I")));
    add(
        INITIALIZE_DECLARER,
        "a constant of an interface through a subinterface",
        prints("I", 7),
        withConstant.get(),
        withPrintingInitializer(interfaceFile("J").implementing("I")),
        buildTestClass(printStatic("J", "x", "I")));
    add(
        GETSTATIC_INITIALIZES,
        "a final field with a ConstantValue",
        prints("C", 7),
        withPrintingInitializer(classFile("C").field(CONSTANT, "x", "I", 7)),
        buildTestClass(printStatic("C", "x", "I")));
    add(
        GETSTATIC_INITIALIZES,
        "an interface that a class left uninitialized",
        prints("C", "I", 7),
        withConstant.get(),
        withPrintingInitializer(classFile("C").implementing("I").constructor()),
        buildTestClass(createAndDiscard("C").andThen(printStatic("C", "x", "I"))));
    add(
        INVOKESTATIC_INITIALIZES,
        "a method of an interface",
        prints("I", DONE),
        withPrintingInitializer(
            CALL_INTERFACE_STATIC.declareMember(interfaceFile("I"), ACC_PUBLIC)),
        buildTestClass(runAndPrintDone(CALL_INTERFACE_STATIC.accessMember("I", doNothing()))));
    add(
        PUTSTATIC_INITIALIZES,
        "the store comes after the initializer's",
        prints(0, 2),
        classFile("C")
            .field(PUBLIC_STATIC, "x", "I")
            .initializer(appendReturn(printStatic("C", "x", "I").andThen(setStaticInt("C", 1)))),
        buildTestClass(setStaticInt("C", 2).andThen(printStatic("C", "x", "I"))));
    add(
        INVOKESTATIC_INITIALIZES,
        "the operands survive the initializer",
        prints("C", 5L, 77),
        withPrintingInitializer(
            classFile("C").method(PUBLIC_STATIC, "m", "(J)J", code -> code.op(LLOAD_0, LRETURN))),
        buildTestClass(code ->
            code.push(77)
                .push(5L)
                .invoke(INVOKESTATIC, "C", "m", "(J)J")
                .printValue("J")
                .printValue("I")));
  }

  private void addNonTriggerCases() {
    for (ClassUse use : ClassUse.PASSIVE) {
      add(
          INITIALIZE_ON_NOTHING_ELSE,
          use + " initializes nothing",
          prints(DONE),
          withPrintingInitializer(classFile("C")),
          buildTestClass(runAndPrintDone(use.useClass("C"))));
    }
    for (MemberAccess use : List.of(GET_FIELD, PUT_FIELD, CALL_VIRTUAL, CALL_INTERFACE)) {
      add(
          INITIALIZE_ON_NOTHING_ELSE,
          use + " on null",
          prints(formatCaught(NullPointerException.class)),
          withPrintingInitializer(use.declareMember(use.buildOwnerClass("C"), ACC_PUBLIC)),
          buildTestClass(
              printIfCaught(NullPointerException.class, use.accessMember("C", pushNull()))));
    }
    add(
        INITIALIZE_ON_NOTHING_ELSE,
        "invokeinterface of an abstract method",
        prints("C", DONE),
        withPrintingInitializer(
            CALL_INTERFACE.declareMember(interfaceFile("I"), ACC_PUBLIC | ACC_ABSTRACT)),
        withPrintingInitializer(
            CALL_INTERFACE.declareMember(CALL_INTERFACE.buildSubtypeClass("C", "I"), ACC_PUBLIC)),
        buildTestClass(runAndPrintDone(CALL_INTERFACE.accessMember("I", createInstance("C")))));
    for (MemberAccess use : List.of(GET_STATIC, CALL_STATIC)) {
      MemberAccess mentioning = use.withTypeInDescriptor("LC;");
      add(
          INITIALIZE_ON_NOTHING_ELSE,
          "a class in the descriptor of " + use,
          prints(DONE),
          withPrintingInitializer(classFile("C")),
          mentioning.declareMember(
              buildTestClass(runAndPrintDone(mentioning.accessMember(TEST, doNothing()))),
              ACC_PUBLIC));
    }
    add(
        tckCase(VERIFICATION_MAY_LOAD, "classes that an assignment relates")
            .citing(INITIALIZE_ON_NOTHING_ELSE),
        prints(DONE),
        withPrintingInitializer(classFile("B")),
        withPrintingInitializer(classFile("C").extending("B")),
        buildTestClass(printText(DONE))
            .method(ACC_STATIC, "up", "(LC;)LB;", code -> code.op(ALOAD_0, ARETURN)));
    add(
        INITIALIZE_ON_NOTHING_ELSE,
        "a subclass of an initialized class",
        prints("B", DONE),
        withPrintingInitializer(classFile("B").constructor()),
        withPrintingInitializer(classFile("C").extending("B")),
        buildTestClass(
            runAndPrintDone(concatSteps(pushClass("C"), popValue(), createAndDiscard("B")))));
    add(
        INITIALIZE_ONCE,
        "a class with no initializer does not run its superclass's again",
        prints("B", DONE),
        withPrintingInitializer(classFile("B").constructor()),
        classFile("C").extending("B").constructor(),
        buildTestClass(runAndPrintDone(createAndDiscard("B").andThen(createAndDiscard("C")))));
  }

  private void addReflectionCases() {
    for (boolean initialize : List.of(true, false)) {
      add(
          tckCase(
                  initialize ? INITIALIZE_ON_REFLECTION : INITIALIZE_ON_NOTHING_ELSE,
                  "forName with " + initialize)
              .requires(REFLECTION),
          initialize ? prints("C", DONE) : prints(DONE),
          withPrintingInitializer(classFile("C")),
          buildTestClass(
              runAndPrintDone(
                  concatSteps(
                      code -> code.push("C").push(initialize ? 1 : 0),
                      pushClass(TEST),
                      pushDefiningLoader(),
                      callForName()))));
    }
    add(
        tckCase(INITIALIZE_ON_NOTHING_ELSE, "forName of an array").requires(REFLECTION),
        prints(DONE),
        withPrintingInitializer(classFile("C")),
        buildTestClass(
            runAndPrintDone(
                concatSteps(
                    code -> code.push("[LC;").push(1),
                    pushClass(TEST),
                    pushDefiningLoader(),
                    callForName()))));
    addReflectedMemberCases();
  }

  /** Using a static member through reflection initializes its class. It has others around it. */
  private void addReflectedMemberCases() {
    ClassBuilder c = withPrintingInitializer(classFile("C"));
    for (String name : List.of("first", "second", "third")) {
      c.field(PUBLIC_STATIC, name, STRING_DESCRIPTOR, name);
      c.method(PUBLIC_STATIC, name, "()" + STRING_DESCRIPTOR, returnText(name));
    }
    String method = "java/lang/reflect/Method";
    String field = "java/lang/reflect/Field";
    Consumer<Code> naming = pushClass("C").andThen(pushConstant("second"));
    Consumer<Code> printResult =
        code -> code.type(CHECKCAST, "java/lang/String").printValue(STRING_DESCRIPTOR);
    add(
        tckCase(INITIALIZE_ON_REFLECTION, "Method.invoke").requires(REFLECTION),
        prints("C", "second"),
        c,
        buildTestClass(code -> {
          String finding = "(" + STRING_DESCRIPTOR + "[" + CLASS_DESCRIPTOR + ")L" + method + ";";
          code.then(naming).push(0).type(ANEWARRAY, "java/lang/Class");
          code.invoke(INVOKEVIRTUAL, "java/lang/Class", "getMethod", finding);
          String invoking =
              "(" + OBJECT_DESCRIPTOR + "[" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR;
          code.op(ACONST_NULL).push(0).type(ANEWARRAY, "java/lang/Object");
          code.invoke(INVOKEVIRTUAL, method, "invoke", invoking);
          code.then(printResult);
        }));
    add(
        tckCase(INITIALIZE_ON_REFLECTION, "Field.get").requires(REFLECTION),
        prints("C", "second"),
        c,
        buildTestClass(code -> {
          String finding = "(" + STRING_DESCRIPTOR + ")L" + field + ";";
          code.then(naming).invoke(INVOKEVIRTUAL, "java/lang/Class", "getField", finding);
          code.op(ACONST_NULL);
          code.invoke(
              INVOKEVIRTUAL, field, "get", "(" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR);
          code.then(printResult);
        }));
  }
}
