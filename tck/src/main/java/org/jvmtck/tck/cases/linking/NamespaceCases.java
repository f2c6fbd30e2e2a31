package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Edition.SE_25;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;

/** Classes and packages of one name under different loaders (5.3). */
final class NamespaceCases extends LoaderCaseProvider {
  private static final String X = LoaderCases.X;

  NamespaceCases() {
    super(CLASS_LOADERS, REFLECTION);
  }

  @Override
  protected void addCases() {
    addIdentityCases();
    addRunTimePackageCases();
    addOverridingCases();
    addVerificationCases();
  }

  private void addIdentityCases() {
    Consumer<Code> foreign =
        FIRST
            .provideClass(LoaderCases.buildClassX("first"))
            .andThen(
                FIRST.runScript(
                    buildScriptClass("User", createInstance(X).andThen(StaticHolder::emitStore))));
    addWithLoaders(
        LOADING_IDENTITY,
        "instanceof a namesake",
        prints(false),
        concatSteps(
            foreign, StaticHolder::emitLoad, code -> code.type(INSTANCEOF, X).printValue("Z")),
        LoaderCases.buildClassX("parent"),
        StaticHolder.buildHolderClass());
    addWithLoaders(
        LOADING_IDENTITY,
        "checkcast to a namesake",
        prints(formatCaught(ClassCastException.class)),
        foreign.andThen(
            printIfCaught(
                ClassCastException.class,
                concatSteps(StaticHolder::emitLoad, code -> code.type(CHECKCAST, X).op(POP)))),
        LoaderCases.buildClassX("parent"),
        StaticHolder.buildHolderClass());
    addWithLoaders(
        LOADING_IDENTITY,
        "aastore of a namesake",
        prints(formatCaught(ArrayStoreException.class)),
        foreign.andThen(
            printIfCaught(
                ArrayStoreException.class,
                code ->
                    code.push(1)
                        .type(ANEWARRAY, X)
                        .push(0)
                        .then(StaticHolder::emitLoad)
                        .op(AASTORE))),
        LoaderCases.buildClassX("parent"),
        StaticHolder.buildHolderClass());
    addWithLoaders(
        LOADING_IDENTITY,
        "instanceof a namesake of the interface",
        prints(false),
        concatSteps(
            FIRST.provideClass(interfaceFile("I")),
            FIRST.runScript(
                withScript(
                    classFile("User").implementing("I"),
                    code -> code.op(ALOAD_0).then(StaticHolder::emitStore))),
            StaticHolder::emitLoad,
            code -> code.type(INSTANCEOF, "I").printValue("Z")),
        interfaceFile("I"),
        StaticHolder.buildHolderClass());
    ClassBuilder failure = classFile("Failure").extending("java/lang/Error").constructor();
    addWithLoaders(
        LOADING_IDENTITY,
        "a handler does not catch a namesake",
        prints(DONE),
        code -> {
          code.label("start")
              .then(FIRST.provideClass(failure))
              .then(
                  FIRST.runScript(
                      buildScriptClass(
                          "User",
                          inner ->
                              inner
                                  .construct("Failure")
                                  .push(1)
                                  .jump(IFEQ, "never")
                                  .op(ATHROW)
                                  .label("never")
                                  .op(POP))));
          code.label("end")
              .op(RETURN)
              .label("namesake")
              .op(POP)
              .print("wrong handler")
              .op(RETURN)
              .label("any")
              .op(POP)
              .print(DONE);
          code.handler("start", "end", "namesake", "Failure")
              .handler("start", "end", "any", "java/lang/Error");
        },
        failure);
    ClassBuilder counter =
        withPrintingInitializer(
            buildScriptClass(
                    "Counter",
                    code ->
                        code.field(GETSTATIC, "Counter", "n", "I")
                            .push(1)
                            .op(IADD, DUP)
                            .field(PUTSTATIC, "Counter", "n", "I")
                            .printValue("I"))
                .field(ACC_STATIC, "n", "I"));
    addWithLoaders(
        LOADING_IDENTITY,
        "equal bytes have their own statics and initialization",
        prints("Counter", 1, "Counter", 1, 2),
        concatSteps(
            FIRST.runScript(counter), SECOND.runScript(counter), FIRST.rerunScript("Counter")));
    addWithLoaders(
        POOL_STRING_SHARED,
        "across loaders",
        prints("same"),
        concatSteps(
            FIRST.runScript(
                buildScriptClass(
                    "User", code -> code.push("shared").then(StaticHolder::emitStore))),
            StaticHolder::emitLoad,
            code -> code.push("shared"),
            printSameOrDifferent()),
        StaticHolder.buildHolderClass());
  }

  /** The user and the owner have one package name, and one loader or two. */
  private void addRunTimePackageCases() {
    for (MemberAccess use :
        List.of(
            GET_FIELD, PUT_FIELD, GET_STATIC, PUT_STATIC, CALL_VIRTUAL, CALL_STATIC, CONSTRUCT)) {
      ClassBuilder user =
          buildScriptClass("p/User", runAndPrintDone(use.accessMember(X, createInstance(X))));
      addWithLoaders(
          ACCESS_PACKAGE_MEMBER,
          use + " from the package name under another loader",
          fails(IllegalAccessError.class),
          FIRST.runScript(user),
          use.declareMember(use.buildOwnerClass(X), 0));
      addWithLoaders(
          ACCESS_PROTECTED_SUBCLASS,
          "protected " + use + " from the package name under another loader",
          fails(IllegalAccessError.class),
          FIRST.runScript(user),
          use.declareMember(use.buildOwnerClass(X), ACC_PROTECTED));
      addWithLoaders(
          LOADING_RUN_TIME_PACKAGE,
          use + " under one definer and two initiators",
          prints(DONE),
          concatSteps(
              SECOND.provideClass(user, use.declareMember(use.buildOwnerClass(X), 0)),
              FIRST.delegateClass("p/User", SECOND),
              FIRST.rerunScript("p/User")));
    }
    for (String prefix : List.of("p/", "")) {
      ClassBuilder hidden = classFile(prefix + "Hidden").access(ACC_SUPER);
      String name = prefix.isEmpty() ? "the unnamed package" : "the package name";
      addWithLoaders(
          ACCESS_PACKAGE_CLASS,
          "a class from " + name + " under another loader",
          fails(IllegalAccessError.class),
          FIRST.runScript(
              buildScriptClass(
                  prefix + "User", runAndPrintDone(pushClass(hidden.name()).andThen(popValue())))),
          hidden);
      Consumer<Code> extending =
          runAndPrintDone(FIRST.defineClass(classFile(prefix + "Sub").extending(hidden.name())));
      addInvalid(
          tckCase(ACCESS_PACKAGE_CLASS, "a superclass from " + name + " under another loader"),
          fails(IllegalAccessError.class),
          buildProgramWithLoaders(extending, hidden),
          buildProgramWithLoaders(FIRST.provideClass(hidden).andThen(extending)));
    }
  }

  private void addOverridingCases() {
    for (int flags : List.of(0, ACC_FINAL)) {
      ClassBuilder base =
          classFile("p/Base")
              .constructor()
              .method(flags, "m", "()V", appendReturn(printText("Base")))
              .method(
                  ACC_PUBLIC,
                  "call",
                  "()V",
                  appendReturn(
                      code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, "p/Base", "m", "()V")));
      ClassBuilder sub =
          withScript(
                  classFile("p/Sub").extending("p/Base"),
                  code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, "p/Base", "call", "()V"))
              .method(ACC_PUBLIC, "m", "()V", appendReturn(printText("Sub")));
      CaseBuilder builder =
          tckCase(
              OVERRIDE_OTHER_PACKAGE,
              (flags == 0 ? "a" : "a final")
                  + " method from the package name under another loader");
      // The type rules before SE 25 protect a final method in every package.
      add(
          flags == 0 ? builder : builder.since(SE_25),
          prints("Base"),
          buildProgramWithLoaders(FIRST.runScript(sub), base));
    }
  }

  /** The verifier, too, knows a class and a package by name and loader together. */
  private void addVerificationCases() {
    for (MemberAccess use : List.of(GET_FIELD, CALL_VIRTUAL)) {
      ClassBuilder base = use.declareMember(use.buildOwnerClass("p/Base"), ACC_PROTECTED);
      Consumer<Code> using =
          FIRST.runScript(
              withScript(
                  classFile("p/Sub").extending("p/Base"),
                  runAndPrintDone(use.accessMember("p/Base", createInstance("p/Base")))));
      addInvalid(
          tckCase(
              use.isField() ? PROTECTED_GETFIELD : PROTECTED_INVOKEVIRTUAL,
              use + " from the package name under another loader"),
          fails(VerifyError.class),
          buildProgramWithLoaders(using, base),
          buildProgramWithLoaders(FIRST.provideClass(base).andThen(using)));
    }
    MemberAccess taking = CALL_STATIC.withTypeInDescriptor("LBase;");
    ClassBuilder base = classFile("Base").constructor();
    ClassBuilder derived = CALL_VIRTUAL.buildSubtypeClass("Derived", "Base");
    Consumer<Code> passing =
        FIRST.runScript(
            taking.declareMember(
                buildScriptClass(
                    "User",
                    runAndPrintDone(code ->
                        code.construct("Derived")
                            .invoke(INVOKESTATIC, "User", taking.name(), taking.descriptor()))),
                ACC_PRIVATE));
    addInvalid(
        tckCase(INVOKESTATIC_ARGUMENT_TYPES, "a subclass of a namesake under another loader"),
        fails(VerifyError.class),
        buildProgramWithLoaders(FIRST.provideClass(base).andThen(passing), base, derived),
        buildProgramWithLoaders(passing, base, derived));
  }
}
