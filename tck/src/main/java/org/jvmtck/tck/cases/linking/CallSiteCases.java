package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.HIDDEN_CLASSES;
import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** What a bootstrap method must return for a call site, and what invokedynamic then does. */
final class CallSiteCases extends CaseProvider {
  private static final DynamicKind KIND = DynamicKind.CALL_SITE;
  private static final String BOOT = DynamicKind.BOOT;
  private static final String CONSTANT_SITE = "java/lang/invoke/ConstantCallSite";
  private static final Outcome FAILED = fails(BootstrapMethodError.class);

  CallSiteCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    addLambdaCases();
    addTargetCases();
    addResultCases();
    addMutableSiteCases();
    addFailureCases();
  }

  /** Links every call site to {@code Boot.target}, which has this descriptor and body. */
  private static ClassBuilder buildBootstrapClass(
      String descriptor, Consumer<Code> before, Consumer<Code> body) {
    return KIND.buildReturningBootstrapClass(
            concatSteps(
                before,
                pushConstant(createStaticHandle(BOOT, "target", descriptor)),
                DynamicKind.createCallSite(CONSTANT_SITE)))
        .method(ACC_STATIC, "target", descriptor, body);
  }

  private static Consumer<Code> invokeCallSite(String descriptor) {
    return code -> code.invokedynamic("name", descriptor, KIND.getBootstrapHandle(""));
  }

  private void addTargetCases() {
    String takesOne = "(" + OBJECT_DESCRIPTOR + ")V";
    add(
        INVOKEDYNAMIC_TARGET,
        "the first argument is no receiver and may be null",
        prints("null"),
        buildBootstrapClass(
            takesOne, doNothing(), appendReturn(code -> code.op(ALOAD_0).then(printNullness()))),
        buildTestClass(pushNull().andThen(invokeCallSite(takesOne))));
    for (Sample sample : Sample.ALL) {
      String descriptor = "(J" + sample.descriptor() + "I)" + sample.descriptor();
      Type type = sample.getType();
      add(
          tckCase(INVOKEDYNAMIC_TARGET, "passes and returns a " + sample)
              .citing(BOOTSTRAP_CALL_SITE_TYPE),
          prints(descriptor, 1L, 2, sample.value(), 77),
          buildBootstrapClass(
              descriptor,
              code -> code.op(ALOAD_2).then(printDescriptor()),
              code ->
                  code.op(LLOAD_0)
                      .printValue("J")
                      .local(ILOAD, 2 + type.getSize())
                      .printValue("I")
                      .local(type.getOpcode(ILOAD), 2)
                      .op(type.getOpcode(IRETURN))),
          buildTestClass(code ->
              code.push(77)
                  .push(1L)
                  .then(sample.pushValue())
                  .push(2)
                  .then(invokeCallSite(descriptor))
                  .then(sample.printValue())
                  .printValue("I")));
    }
    add(
        INVOKEDYNAMIC_TARGET,
        "the arguments come straight from locals",
        prints(5),
        buildBootstrapClass("(II)I", doNothing(), code -> code.op(ILOAD_0, ILOAD_1, ISUB, IRETURN)),
        buildTestClass(code ->
            code.push(2)
                .op(ISTORE_0)
                .push(7)
                .op(ISTORE_1, ILOAD_1, ILOAD_0)
                .then(invokeCallSite("(II)I"))
                .printValue("I")));
    add(
        INVOKEDYNAMIC_TARGET,
        "a void target in version 51",
        prints("target", 77),
        buildBootstrapClass("()V", doNothing(), appendReturn(printText("target"))),
        buildTestClass(code -> code.push(77).then(invokeCallSite("()V")).printValue("I"))
            .version(51));
    add(
        INVOKEDYNAMIC_TARGET_THROWS,
        "a checked exception twice",
        prints("boot", "java.io.IOException", "java.io.IOException"),
        buildBootstrapClass("()V", printText("boot"), throwNew(IOException.class)),
        buildTestClass(
            loopTwice(tryCatch(Throwable.class, invokeCallSite("()V"), printClassOf()))));
    String constructor =
        "(" + LOOKUP_DESCRIPTOR + STRING_DESCRIPTOR + METHOD_TYPE_DESCRIPTOR + ")V";
    add(
        BOOTSTRAP_ANY_KIND,
        "the constructor of a subclass of CallSite",
        prints("target"),
        withStaticMethod(classFile(BOOT).extending(CONSTANT_SITE), "target", printText("target"))
            .method(
                ACC_PUBLIC,
                "<init>",
                constructor,
                appendReturn(code ->
                    code.op(ALOAD_0)
                        .ldc(createStaticHandle(BOOT, "target", "()V"))
                        .invoke(
                            INVOKESPECIAL,
                            CONSTANT_SITE,
                            "<init>",
                            "(" + HANDLE_DESCRIPTOR + ")V"))),
        buildTestClass(code ->
            code.invokedynamic(
                "name",
                "()V",
                new Handle(H_NEWINVOKESPECIAL, BOOT, "<init>", constructor, false))));
  }

  private void addResultCases() {
    ClassBuilder user =
        buildTestClass(loopTwice(tryAndPrintError(runAndPrintDone(invokeCallSite("()V")))));
    Outcome both = prints("boot").then(FAILED).then(FAILED);
    Consumer<Code> handle = pushConstant(createStaticHandle(TEST, "run", "()V"));
    add(
        BOOTSTRAP_NULL_CALL_SITE,
        "null is no call site",
        both,
        KIND.buildReturningBootstrapClass(printText("boot").andThen(pushNull())),
        user);
    add(
        BOOTSTRAP_NOT_CALL_SITE,
        "a string is no call site",
        both,
        KIND.buildReturningBootstrapClass(printText("boot").andThen(pushConstant("text"))),
        user);
    add(
        BOOTSTRAP_NOT_CALL_SITE,
        "a method handle is no call site",
        both,
        KIND.buildReturningBootstrapClass(printText("boot").andThen(handle)),
        user);
    record Row(String site, String target) {}
    for (Row row :
        List.of(
            new Row("()V", "()I"),
            new Row("()V", "(I)V"),
            new Row("(I)V", "(J)V"),
            new Row("(I)V", "(Z)V"),
            new Row("(" + STRING_DESCRIPTOR + ")V", "(" + OBJECT_DESCRIPTOR + ")V"),
            new Row("()" + OBJECT_DESCRIPTOR, "()" + STRING_DESCRIPTOR))) {
      MemberAccess target = new MemberAccess("", INVOKESTATIC, "target", row.target, false);
      add(
          BOOTSTRAP_CALL_SITE_MISMATCH,
          "a site of " + row.site + " and a target of " + row.target,
          FAILED,
          target.declareMember(
              KIND.buildReturningBootstrapClass(
                  pushConstant(target.createHandle(BOOT))
                      .andThen(DynamicKind.createCallSite(CONSTANT_SITE))),
              ACC_PUBLIC),
          buildTestClass(
              runAndPrintDone(pushDefaultArguments(row.site).andThen(invokeCallSite(row.site)))));
    }
  }

  private void addMutableSiteCases() {
    String callSite = "java/lang/invoke/CallSite";
    for (String name : List.of("MutableCallSite", "VolatileCallSite")) {
      ClassBuilder boot =
          KIND.buildReturningBootstrapClass(
                  concatSteps(
                      pushConstant(createStaticHandle(BOOT, "first", "()V")),
                      DynamicKind.createCallSite("java/lang/invoke/" + name),
                      code -> code.op(DUP).field(PUTSTATIC, BOOT, "site", "L" + callSite + ";")))
              .field(PUBLIC_STATIC, "site", "L" + callSite + ";");
      withStaticMethod(
          withStaticMethod(boot, "first", printText("first")), "second", printText("second"));
      Consumer<Code> retarget =
          code ->
              code.field(GETSTATIC, BOOT, "site", "L" + callSite + ";")
                  .ldc(createStaticHandle(BOOT, "second", "()V"))
                  .invoke(INVOKEVIRTUAL, callSite, "setTarget", "(" + HANDLE_DESCRIPTOR + ")V");
      add(
          INVOKEDYNAMIC_CURRENT_TARGET,
          "a " + name,
          prints("first", "second"),
          boot,
          buildTestClass(loopTwice(invokeCallSite("()V").andThen(retarget))));
    }
  }

  /** The bootstrap method fails the first time only. */
  private void addFailureCases() {
    Consumer<Code> failOnce =
        code ->
            code.print("boot")
                .then(pushFlag("failed"))
                .jump(IFNE, "sound")
                .then(setFlag("failed"))
                .then(throwNew(IllegalStateException.class))
                .label("sound");
    String failed = formatCaught(BootstrapMethodError.class);
    add(
        tckCase(
                RESOLUTION_CALL_SITE_FAILURE,
                "one instruction fails for good and another on its entry links")
            .citing(RESOLUTION_CALL_SITE_PER_INSTRUCTION),
        prints("boot", failed, "boot", "target", failed, "target"),
        buildBootstrapClass("()V", failOnce, appendReturn(printText("target"))),
        buildFlagsClass("failed"),
        buildTestClass(
            loopTwice(
                printIfCaught(BootstrapMethodError.class, invokeCallSite("()V"))
                    .andThen(invokeCallSite("()V")))));
  }

  /**
   * A lambda as compilers write it. The library's class for it calls a private method of Test. A
   * library may have method handles and no such classes, so the case asks for hidden ones.
   */
  private void addLambdaCases() {
    String factory =
        "("
            + LOOKUP_DESCRIPTOR
            + STRING_DESCRIPTOR
            + METHOD_TYPE_DESCRIPTOR
            + METHOD_TYPE_DESCRIPTOR
            + HANDLE_DESCRIPTOR
            + METHOD_TYPE_DESCRIPTOR
            + ")";
    Handle metafactory =
        createStaticHandle(
            "java/lang/invoke/LambdaMetafactory",
            "metafactory",
            factory + "Ljava/lang/invoke/CallSite;");
    Type unary = Type.getMethodType("(I)I");
    Handle difference = createStaticHandle(TEST, "difference", "(II)I");
    add(
        tckCase(INVOKEDYNAMIC_TARGET, "a lambda that captures a value").requires(HIDDEN_CLASSES),
        prints(5),
        interfaceFile("Unary").method(ACC_PUBLIC | ACC_ABSTRACT, "apply", "(I)I"),
        buildTestClass(code ->
                code.push(7)
                    .invokedynamic("apply", "(I)LUnary;", metafactory, unary, difference, unary)
                    .push(2)
                    .invoke(INVOKEINTERFACE, "Unary", "apply", "(I)I")
                    .printValue("I"))
            .method(
                ACC_PRIVATE | ACC_STATIC,
                "difference",
                "(II)I",
                code -> code.op(ILOAD_0, ILOAD_1, ISUB, IRETURN)));
  }
}
