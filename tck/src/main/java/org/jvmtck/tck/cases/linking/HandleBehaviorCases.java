package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** A handle of each kind does what its instruction does (5.4.3.5). */
final class HandleBehaviorCases extends CaseProvider {
  private static final String OWNER = "Owner";

  HandleBehaviorCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    for (Sample sample : Sample.ALL) {
      if (!"CS".contains(sample.descriptor())) {
        addFieldCases(sample);
      }
    }
    addMethodCases();
    addFailureCases();
    addForbiddenBehaviorCases();
    addInitializationCases();
  }

  private void addFieldCases(Sample sample) {
    String type = sample.descriptor();
    Consumer<Code> object = code -> code.op(ALOAD_0);
    add(
        tckCase(HANDLE_PUT_FIELD, "an instance " + sample).citing(HANDLE_GET_FIELD),
        prints(sample.value(), sample.value()),
        classFile(OWNER).constructor().field(ACC_PUBLIC, "x", type),
        buildTestClass(code -> {
          code.construct(OWNER).op(ASTORE_0);
          code.ldc(PUT_FIELD.withDescriptor(type).createHandle(OWNER))
              .then(object)
              .then(sample.pushValue())
              .then(invokeExact("(LOwner;" + type + ")V"));
          code.then(object).field(GETFIELD, OWNER, "x", type).then(sample.printValue());
          code.ldc(GET_FIELD.withDescriptor(type).createHandle(OWNER))
              .then(object)
              .then(invokeExact("(LOwner;)" + type))
              .then(sample.printValue());
        }));
    add(
        tckCase(HANDLE_PUT_STATIC, "a static " + sample).citing(HANDLE_GET_STATIC),
        prints(sample.value(), sample.value()),
        classFile(OWNER).field(PUBLIC_STATIC, "x", type),
        buildTestClass(code -> {
          code.ldc(PUT_STATIC.withDescriptor(type).createHandle(OWNER))
              .then(sample.pushValue())
              .then(invokeExact("(" + type + ")V"))
              .then(printStatic(OWNER, "x", type));
          code.ldc(GET_STATIC.withDescriptor(type).createHandle(OWNER))
              .then(invokeExact("()" + type))
              .then(sample.printValue());
        }));
  }

  /**
   * Invokes the handle of a method or field of the type named, as {@link MemberAccess#accessMember}
   * would use it.
   */
  private static Consumer<Code> invokeThroughHandle(
      MemberAccess use, String named, Consumer<Code> receiver) {
    boolean puts = use.opcode() == PUTFIELD || use.opcode() == PUTSTATIC || use.isConstructor();
    boolean hasReceiver = !use.isStatic() && !use.isConstructor();
    String descriptor = "(" + (hasReceiver ? OBJECT_DESCRIPTOR : "") + (puts ? "I" : "") + ")V";
    return concatSteps(
        pushConstant(use.createHandle(named)),
        hasReceiver ? receiver : doNothing(),
        puts ? pushConstant(0) : doNothing(),
        invokeAdapted(descriptor));
  }

  private void addMethodCases() {
    for (MemberAccess use : List.of(CALL_VIRTUAL, CALL_INTERFACE)) {
      add(
          use.equals(CALL_VIRTUAL) ? HANDLE_INVOKE_VIRTUAL : HANDLE_INVOKE_INTERFACE,
          use + " selects for each receiver",
          prints("A", OWNER, "Below"),
          withPrintingMethod(use.buildOwnerClass(OWNER), ACC_PUBLIC),
          withPrintingMethod(use.buildSubtypeClass("A", OWNER), ACC_PUBLIC),
          use.buildSubtypeClass("Heir", OWNER),
          withPrintingMethod(classFile("Below").extending("A").constructor(), ACC_PUBLIC),
          buildTestClass(
              concatSteps(
                  invokeThroughHandle(use, OWNER, createInstance("A")),
                  invokeThroughHandle(use, OWNER, createInstance("Heir")),
                  invokeThroughHandle(use, OWNER, createInstance("Below")))));
    }
    add(
        HANDLE_INVOKE_VIRTUAL,
        "a default method through a class",
        prints("A"),
        withPrintingMethod(interfaceFile("I"), ACC_PUBLIC),
        CALL_INTERFACE.buildSubtypeClass(OWNER, "I"),
        withPrintingMethod(CALL_VIRTUAL.buildSubtypeClass("A", OWNER), ACC_PUBLIC),
        buildTestClass(invokeThroughHandle(CALL_VIRTUAL, OWNER, createInstance("A"))));
    add(
        HANDLE_INVOKE_VIRTUAL,
        "a package-private method is not overridden from elsewhere",
        prints(OWNER),
        withPrintingMethod(CALL_VIRTUAL.buildOwnerClass(OWNER), 0),
        withPrintingMethod(CALL_VIRTUAL.buildSubtypeClass("q/A", OWNER), ACC_PUBLIC),
        buildTestClass(invokeThroughHandle(CALL_VIRTUAL, OWNER, createInstance("q/A"))));
    add(
        HANDLE_INVOKE_VIRTUAL,
        "a private method is not overridden",
        prints(TEST),
        withPrintingMethod(
            buildTestClass(invokeThroughHandle(CALL_VIRTUAL, TEST, createInstance("A")))
                .constructor(),
            ACC_PRIVATE),
        withPrintingMethod(CALL_VIRTUAL.buildSubtypeClass("A", TEST), ACC_PUBLIC));
    add(
        HANDLE_INVOKE_STATIC,
        "a method of a class",
        prints(OWNER),
        withPrintingMethod(classFile(OWNER), PUBLIC_STATIC),
        buildTestClass(invokeThroughHandle(CALL_STATIC, OWNER, doNothing())));
    add(
        HANDLE_INVOKE_STATIC,
        "a method of an interface",
        prints(OWNER),
        withPrintingMethod(interfaceFile(OWNER), PUBLIC_STATIC),
        buildTestClass(invokeThroughHandle(CALL_INTERFACE_STATIC, OWNER, doNothing())));
    for (String named : List.of(OWNER, "Middle", TEST)) {
      add(
          HANDLE_INVOKE_SPECIAL,
          "invokespecial through " + named,
          prints(named.equals(TEST) ? TEST : "Middle"),
          withPrintingMethod(CALL_SPECIAL.buildOwnerClass(OWNER), ACC_PUBLIC),
          withPrintingMethod(CALL_SPECIAL.buildSubtypeClass("Middle", OWNER), ACC_PUBLIC),
          withPrintingMethod(
              withEntryPoint(
                  CALL_SPECIAL.buildSubtypeClass(TEST, "Middle"),
                  invokeThroughHandle(CALL_SPECIAL, named, createInstance("Below"))),
              ACC_PUBLIC),
          withPrintingMethod(CALL_SPECIAL.buildSubtypeClass("Below", TEST), ACC_PUBLIC));
    }
    MemberAccess superDefault = new MemberAccess("", INVOKESPECIAL, "x", "()V", true);
    add(
        HANDLE_INVOKE_SPECIAL,
        "a default method that is overridden",
        prints("I"),
        withPrintingMethod(interfaceFile("I"), ACC_PUBLIC),
        withPrintingMethod(
            withEntryPoint(
                superDefault.buildSubtypeClass(TEST, "I"),
                invokeThroughHandle(superDefault, "I", createInstance(TEST))),
            ACC_PUBLIC));
    Consumer<Code> make =
        code -> code.ldc(CONSTRUCT.createHandle(OWNER)).push(7).then(invokeExact("(I)LOwner;"));
    add(
        HANDLE_NEW_INVOKE_SPECIAL,
        "makes a new object each time",
        prints(7, 7, "different"),
        classFile(OWNER)
            .method(
                ACC_PUBLIC,
                "<init>",
                "(I)V",
                appendReturn(code ->
                    code.op(ALOAD_0)
                        .invoke(INVOKESPECIAL, OBJECT, "<init>", "()V")
                        .op(ILOAD_1)
                        .printValue("I"))),
        buildTestClass(concatSteps(make, make, printSameOrDifferent())));
  }

  private static Clause getClause(MemberAccess use) {
    return switch (use.opcode()) {
      case GETFIELD -> HANDLE_GET_FIELD;
      case PUTFIELD -> HANDLE_PUT_FIELD;
      case INVOKEVIRTUAL -> HANDLE_INVOKE_VIRTUAL;
      case INVOKEINTERFACE -> HANDLE_INVOKE_INTERFACE;
      default -> HANDLE_INVOKE_SPECIAL;
    };
  }

  private void addFailureCases() {
    for (MemberAccess use :
        List.of(GET_FIELD, PUT_FIELD, CALL_VIRTUAL, CALL_INTERFACE, CALL_SPECIAL)) {
      add(
          getClause(use),
          use + " on null",
          prints(formatCaught(NullPointerException.class)),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC),
          withEntryPoint(
              use.buildSubtypeClass(TEST, OWNER),
              printIfCaught(
                  NullPointerException.class, invokeThroughHandle(use, OWNER, pushNull()))));
    }
    for (MemberAccess use : List.of(CALL_VIRTUAL, CALL_INTERFACE)) {
      add(
          getClause(use),
          use + " selects an abstract method",
          prints(formatCaught(AbstractMethodError.class)),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC | ACC_ABSTRACT),
          withEntryPoint(
              use.buildSubtypeClass(TEST, OWNER),
              printIfCaught(
                  AbstractMethodError.class,
                  invokeThroughHandle(use, OWNER, createInstance(TEST)))));
    }
    add(
        HANDLE_INVOKE_STATIC,
        "an unbound native method",
        prints(formatCaught(UnsatisfiedLinkError.class)),
        CALL_STATIC.declareMember(classFile(OWNER), ACC_PUBLIC | ACC_NATIVE),
        buildTestClass(
            printIfCaught(
                UnsatisfiedLinkError.class, invokeThroughHandle(CALL_STATIC, OWNER, doNothing()))));
  }

  /** The text lists no check for these, so the error may come at resolution or at invocation. */
  private void addForbiddenBehaviorCases() {
    for (MemberAccess use : List.of(PUT_FIELD, PUT_STATIC)) {
      add(
          use.isStatic() ? HANDLE_PUT_STATIC : HANDLE_PUT_FIELD,
          "a handle for " + use + " of a final field",
          prints(formatCaught(IllegalAccessError.class)),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC | ACC_FINAL),
          buildTestClass(
              printIfCaught(
                  IllegalAccessError.class,
                  runAndPrintDone(invokeThroughHandle(use, OWNER, createInstance(OWNER))))));
    }
    // Libraries throw InstantiationException here, as reflection does, so any throwable will do.
    add(
        HANDLE_NEW_INVOKE_SPECIAL,
        "a handle to the constructor of an abstract class",
        prints("refused"),
        CONSTRUCT.declareMember(classFile(OWNER).access(ACC_PUBLIC | ACC_ABSTRACT), ACC_PUBLIC),
        buildTestClass(
            tryCatch(
                Throwable.class,
                runAndPrintDone(invokeThroughHandle(CONSTRUCT, OWNER, doNothing())),
                popValue().andThen(printText("refused")))));
  }

  private void addInitializationCases() {
    for (Trigger trigger : Trigger.values()) {
      MemberAccess use = trigger.use;
      String named = use.isConstructor() ? OWNER : "Sub";
      add(
          INITIALIZE_ON_HANDLE,
          "a handle for " + trigger,
          prints("resolved", OWNER, DONE, DONE),
          withPrintingInitializer(trigger.buildSubjectClass(OWNER)),
          withPrintingInitializer(use.buildSubtypeClass("Sub", OWNER)),
          buildTestClass(
              concatSteps(
                  use.resolveHandle(named),
                  printText("resolved"),
                  loopTwice(runAndPrintDone(invokeThroughHandle(use, named, doNothing()))))));
      Consumer<Code> invoking = runAndPrintDone(invokeThroughHandle(use, OWNER, doNothing()));
      add(
          INITIALIZE_ON_HANDLE,
          "a handle for " + trigger + " whose class fails",
          prints(
              formatCaught(ExceptionInInitializerError.class),
              formatCaught(NoClassDefFoundError.class)),
          trigger.buildSubjectClass(OWNER).initializer(throwNew(IllegalStateException.class)),
          buildTestClass(
              printIfCaught(ExceptionInInitializerError.class, invoking)
                  .andThen(printIfCaught(NoClassDefFoundError.class, invoking))));
    }
  }
}
