package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.Capability.THREADS;
import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** How a bootstrap method is found and invoked, for call sites and constants alike (5.4.3.6). */
final class BootstrapCases extends CaseProvider {
  private static final String LINKED = DynamicKind.LINKED;
  private static final String BOOT = DynamicKind.BOOT;
  private static final Outcome FAILED = fails(BootstrapMethodError.class);

  private final DynamicKind kind;

  BootstrapCases(DynamicKind kind) {
    super(METHOD_HANDLES);
    this.kind = kind;
  }

  @Override
  protected void addCases() {
    addTimingCases();
    addLeadingArgumentCases();
    addStaticArgumentCases();
    addAdaptationCases();
    addRaceCases();
  }

  private void addTimingCases() {
    ClassBuilder boot = withPrintingInitializer(kind.buildBootstrapClass("", printText("boot")));
    add(
        kind.beginCase(
                kind.selectClause(RESOLUTION_CALL_SITE_ONCE, RESOLUTION_CONSTANT_ONCE),
                "is linked once at its first use")
            .citing(
                INITIALIZE_BOOTSTRAP_CLASS, kind.selectClause(INVOKEDYNAMIC_TARGET, LDC_DYNAMIC)),
        prints("before", BOOT, "boot", LINKED, "before", LINKED),
        boot,
        kind.buildUserClass(loopTwice(printText("before").andThen(kind.useWithoutArguments()))));
    add(
        kind.beginCase(
            kind.selectClause(LINKING_CALL_SITE_LAZY, LINKING_CONSTANT_LAZY),
            "that is never reached"),
        prints(DONE),
        boot,
        kind.buildUserClass(runAndPrintDone(skipSteps(kind.useWithoutArguments()))));
    add(
        kind.beginCase(
            kind.selectClause(RESOLUTION_CALL_SITE_PER_INSTRUCTION, RESOLUTION_CONSTANT_ONCE),
            "whose entry three instructions share"),
        kind == DynamicKind.CALL_SITE
            ? prints(BOOT, "boot", LINKED, "boot", LINKED, "boot", LINKED)
            : prints(BOOT, "boot", LINKED, LINKED, LINKED),
        boot,
        withStaticMethod(
            kind.buildUserClass(
                concatSteps(
                    kind.useWithoutArguments(),
                    kind.useWithoutArguments(),
                    callStatic(TEST, "other"))),
            "other",
            kind.useWithoutArguments()));
    Consumer<Code> printThread =
        concatSteps(pushCurrentThread(), code -> code.type(INSTANCEOF, "Linker").printValue("Z"));
    add(
        kind.beginCase(BOOTSTRAP_THREAD, "in a second thread").requires(THREADS, THREAD_CONTROL),
        prints(true, LINKED),
        kind.buildBootstrapClass("", printThread),
        buildThreadClass("Linker", callStatic(TEST, "use")),
        withStaticMethod(
            kind.buildUserClass(startNamedThread("Linker").andThen(joinNamedThread("Linker"))),
            "use",
            kind.useWithoutArguments()));
  }

  private void addLeadingArgumentCases() {
    String lookup = HANDLES + "$Lookup";
    Consumer<Code> usePrivate =
        code -> {
          code.op(ALOAD_0)
              .invoke(INVOKEVIRTUAL, lookup, "lookupClass", "()" + CLASS_DESCRIPTOR)
              .op(DUP)
              .then(printClassName());
          code.op(ALOAD_0, SWAP).push("secret").ldc(Type.getMethodType("()V"));
          code.invoke(
                  INVOKEVIRTUAL,
                  lookup,
                  "findStatic",
                  "("
                      + CLASS_DESCRIPTOR
                      + STRING_DESCRIPTOR
                      + METHOD_TYPE_DESCRIPTOR
                      + ")"
                      + HANDLE_DESCRIPTOR)
              .then(invokeExact("()V"));
        };
    add(
        kind.beginCase(BOOTSTRAP_LOOKUP, "gives away its private rights"),
        prints(TEST, "secret", LINKED),
        kind.buildBootstrapClass("", usePrivate),
        kind.buildUserClass(kind.useWithoutArguments())
            .method(ACC_PRIVATE | ACC_STATIC, "secret", "()V", appendReturn(printText("secret"))));
    Function<String, Consumer<Code>> byName =
        name ->
            kind.pushValue(name, STRING_DESCRIPTOR, kind.getBootstrapHandle(""))
                .andThen(popValue());
    add(
        kind.beginCase(BOOTSTRAP_NAME, "of two with one bootstrap method"),
        prints("first", "a b-c"),
        kind.buildBootstrapClass("", code -> code.op(ALOAD_1).printValue(STRING_DESCRIPTOR)),
        kind.buildUserClass(byName.apply("first").andThen(byName.apply("a b-c"))));
  }

  private void addStaticArgumentCases() {
    record Row(Clause clause, String name, Object argument, Consumer<Code> show, Outcome shown) {}
    Consumer<Code> box = code -> code.op(DUP).then(printClassOf()).then(printObject());
    Function<String, Consumer<Code>> cast =
        type -> code -> code.type(CHECKCAST, Type.getType(type).getInternalName());
    for (Row row :
        List.of(
            new Row(BOOTSTRAP_NUMERIC_ARGUMENT, "an int", -5, box, prints("java.lang.Integer", -5)),
            new Row(
                BOOTSTRAP_NUMERIC_ARGUMENT,
                "a long",
                Long.MIN_VALUE + 1,
                box,
                prints("java.lang.Long", Long.MIN_VALUE + 1)),
            new Row(
                BOOTSTRAP_NUMERIC_ARGUMENT, "a float", -0f, box, prints("java.lang.Float", "-0.0")),
            new Row(
                BOOTSTRAP_NUMERIC_ARGUMENT,
                "a double",
                1.5,
                box,
                prints("java.lang.Double", "1.5")),
            new Row(
                BOOTSTRAP_STRING_ARGUMENT,
                "a string",
                "text",
                pushConstant("text").andThen(printSameOrDifferent()),
                prints("same")),
            new Row(
                BOOTSTRAP_SYMBOLIC_ARGUMENT,
                "a class",
                Type.getObjectType("[LTest;"),
                cast.apply(CLASS_DESCRIPTOR).andThen(printClassName()),
                prints("[LTest;")),
            new Row(
                BOOTSTRAP_SYMBOLIC_ARGUMENT,
                "a method type",
                Type.getMethodType("(J)V"),
                cast.apply(METHOD_TYPE_DESCRIPTOR).andThen(printDescriptor()),
                prints("(J)V")),
            new Row(
                BOOTSTRAP_SYMBOLIC_ARGUMENT,
                "a method handle",
                createStaticHandle(TEST, "run", "()V"),
                cast.apply(HANDLE_DESCRIPTOR).andThen(printHandleType()),
                prints("()V")))) {
      add(
          kind.beginCase(row.clause, "with " + row.name).citing(POOL_LOADABLE),
          row.shown.then(prints(LINKED)),
          kind.buildBootstrapClass(OBJECT_DESCRIPTOR, code -> code.op(ALOAD_3).then(row.show)),
          kind.buildUserClass(
              kind.printValue(kind.getBootstrapHandle(OBJECT_DESCRIPTOR), row.argument)));
    }
    String mixed = "JI" + STRING_DESCRIPTOR + "D";
    add(
        kind.beginCase(BOOTSTRAP_ARGUMENT_ORDER, "with four arguments of mixed widths"),
        prints(1L, 2, "three", 4d, LINKED),
        kind.buildBootstrapClass(
            mixed,
            code ->
                code.local(LLOAD, 3)
                    .printValue("J")
                    .local(ILOAD, 5)
                    .printValue("I")
                    .local(ALOAD, 6)
                    .printValue(STRING_DESCRIPTOR)
                    .local(DLOAD, 7)
                    .printValue("D")),
        kind.buildUserClass(kind.printValue(kind.getBootstrapHandle(mixed), 1L, 2, "three", 4d)));
  }

  private void addAdaptationCases() {
    add(
        kind.beginCase(BOOTSTRAP_ADAPTED, "whose int is widened to a long"),
        prints(-5L, LINKED),
        kind.buildBootstrapClass("J", code -> code.op(LLOAD_3).printValue("J")),
        kind.buildUserClass(kind.printValue(kind.getBootstrapHandle("J"), -5)));
    record Mismatch(String name, String parameters, List<Object> arguments) {}
    for (Mismatch mismatch :
        List.of(
            new Mismatch("too few arguments", "I", List.of()),
            new Mismatch("too many arguments", "", List.of(1)),
            new Mismatch("a long for an int", "I", List.of(1L)),
            new Mismatch("an int for a boolean", "Z", List.of(1)),
            new Mismatch("a string for a Class", CLASS_DESCRIPTOR, List.of("text")),
            new Mismatch(
                "an array parameter of fixed arity", "[" + OBJECT_DESCRIPTOR, List.of("text")))) {
      add(
          kind.beginCase(BOOTSTRAP_EXCEPTION, "with " + mismatch.name),
          FAILED,
          kind.buildBootstrapClass(mismatch.parameters, printText("boot")),
          kind.buildUserClass(
              kind.printValue(
                  kind.getBootstrapHandle(mismatch.parameters), mismatch.arguments.toArray())));
    }
    String rest = "(" + LOOKUP_DESCRIPTOR + "[" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR;
    Consumer<Code> counting =
        concatSteps(
            code -> code.op(ALOAD_1, ARRAYLENGTH).printValue("I"),
            pushConstant(LINKED),
            kind.produceValue());
    for (int count : List.of(0, 1, 2, 300)) {
      add(
          kind.beginCase(BOOTSTRAP_VARIABLE_ARITY, "with " + count + " arguments collected")
              .since(count > 251 ? SE_11 : SE_8),
          prints(count + 2, LINKED),
          DynamicKind.buildCustomBootstrapClass(ACC_VARARGS, rest, counting),
          kind.buildUserClass(
              kind.printValue(
                  createStaticHandle(BOOT, "boot", rest),
                  IntStream.range(0, count).boxed().toArray())));
    }
    add(
        kind.beginCase(BOOTSTRAP_VARIABLE_ARITY, "with ints collected into longs"),
        prints(-6L, LINKED),
        DynamicKind.buildCustomBootstrapClass(
            ACC_VARARGS,
            kind.getBootstrapDescriptor("[J"),
            concatSteps(
                code -> code.op(ALOAD_3, ICONST_1, LALOAD).printValue("J"),
                pushConstant(LINKED),
                kind.produceValue())),
        kind.buildUserClass(kind.printValue(kind.getBootstrapHandle("[J"), 5, -6)));
    String loose = "(" + OBJECT_DESCRIPTOR.repeat(3) + ")" + OBJECT_DESCRIPTOR;
    add(
        kind.beginCase(
            kind.selectClause(BOOTSTRAP_ADAPTED, BOOTSTRAP_NEEDS_LOOKUP),
            "whose bootstrap method takes Objects"),
        kind == DynamicKind.CALL_SITE ? prints(LINKED) : FAILED,
        DynamicKind.buildCustomBootstrapClass(
            0, loose, pushConstant(LINKED).andThen(kind.produceValue())),
        kind.buildUserClass(kind.printValue(createStaticHandle(BOOT, "boot", loose))));
    String usual = kind.getBootstrapDescriptor("");
    add(
        kind.beginCase(BOOTSTRAP_ANY_KIND, "whose bootstrap method is in an interface"),
        prints(LINKED),
        interfaceFile(BOOT)
            .method(
                PUBLIC_STATIC, "boot", usual, pushConstant(LINKED).andThen(kind.produceValue())),
        kind.buildUserClass(
            kind.printValue(new Handle(H_INVOKESTATIC, BOOT, "boot", usual, true))));
  }

  /** The first bootstrap gives a second thread time to finish its own. Each yields a new String. */
  private void addRaceCases() {
    Consumer<Code> racing =
        code -> {
          code.then(pushFlag("entered"))
              .jump(IFNE, "second")
              .then(setFlag("entered"))
              .then(startNamedThread("Rival"))
              .then(joinWithTimeout("Rival"));
          code.label("second").construct("java/lang/String").then(kind.produceValue());
        };
    Consumer<Code> get = code -> code.invoke(INVOKESTATIC, TEST, "get", "()" + STRING_DESCRIPTOR);
    add(
        kind.beginCase(BOOTSTRAP_RACE, "that two threads link").requires(THREADS, THREAD_CONTROL),
        prints("same", "same"),
        DynamicKind.buildCustomBootstrapClass(0, kind.getBootstrapDescriptor(""), racing),
        buildThreadClass(
                "Rival",
                get.andThen(code -> code.field(PUTSTATIC, "Rival", "seen", STRING_DESCRIPTOR)))
            .field(PUBLIC_STATIC, "seen", STRING_DESCRIPTOR),
        buildFlagsClass("entered"),
        kind.buildUserClass(
                concatSteps(
                    get,
                    joinNamedThread("Rival"),
                    code -> code.op(DUP).field(GETSTATIC, "Rival", "seen", STRING_DESCRIPTOR),
                    printSameOrDifferent(),
                    get,
                    printSameOrDifferent()))
            .method(
                PUBLIC_STATIC,
                "get",
                "()" + STRING_DESCRIPTOR,
                kind.pushValue("name", STRING_DESCRIPTOR, kind.getBootstrapHandle(""))
                    .andThen(code -> code.op(ARETURN))));
  }
}
