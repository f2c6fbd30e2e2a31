package org.jvmtck.tck.cases.linking;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Type;

/** What the JVM asks of a user-defined loader, and what it makes of the answers (5.3). */
final class LoaderCases extends LoaderCaseProvider {
  static final String X = "p/X";

  LoaderCases() {
    super(CLASS_LOADERS, REFLECTION);
  }

  @Override
  protected void addCases() {
    addDelegationCases();

    addInvalidLoaderResultCases();
    addArrayCases();
  }

  /** A class X whose static method {@code show} prints this text. */
  static ClassBuilder buildClassX(String text) {
    return withStaticMethod(classFile(X).constructor(), "show", printText(text));
  }

  static ClassBuilder buildPrintingClass(String name) {
    return buildScriptClass(name, callStatic(X, "show"));
  }

  private void addDelegationCases() {
    addWithLoaders(
        USER_LOADER_INVOKED,
        "the loader's class wins over its parent's",
        prints("first"),
        FIRST
            .provideClass(buildClassX("first"))
            .andThen(FIRST.runScript(buildPrintingClass("User"))),
        buildClassX("parent"));
    addWithLoaders(
        USER_LOADER_INVOKED,
        "the loader delegates to one that is not its parent",
        prints("second"),
        concatSteps(
            SECOND.provideClass(buildClassX("second")),
            FIRST.delegateClass(X, SECOND),
            FIRST.runScript(buildPrintingClass("User"))),
        buildClassX("parent"));
    addWithLoaders(
        LOADING_BY_DEFINING_LOADER,
        "a class found by delegation resolves through its definer",
        prints("second"),
        concatSteps(
            FIRST.provideClass(buildClassX("first")),
            SECOND.provideClass(
                buildClassX("second"),
                withStaticMethod(classFile("Middle"), "go", callStatic(X, "show"))),
            FIRST.delegateClass("Middle", SECOND),
            FIRST.runScript(buildScriptClass("User", callStatic("Middle", "go")))));
    addWithLoaders(
        LOADING_BY_DEFINING_LOADER,
        "an inherited method resolves through the loader of its declarer",
        prints("parent"),
        concatSteps(
            FIRST.provideClass(buildClassX("first")),
            FIRST.runScript(
                withScript(classFile("User").extending("Base"), callStatic("User", "go")))),
        buildClassX("parent"),
        withStaticMethod(classFile("Base").constructor(), "go", callStatic(X, "show")));
    addWithLoaders(
        LOADING_BY_DEFINING_LOADER,
        "a superclass is loaded by the definer of the subclass",
        prints("second"),
        concatSteps(
            FIRST.provideClass(buildClassX("first")),
            SECOND.provideClass(buildClassX("second"), classFile("Sub").extending(X)),
            FIRST.delegateClass("Sub", SECOND),
            FIRST.runScript(buildScriptClass("User", callStatic("Sub", "show")))));
    addWithLoaders(
        LOADING_DELEGATION,
        "the definer is at the end of a chain of three",
        prints("same"),
        concatSteps(
            THIRD.provideClass(buildClassX("third")),
            SECOND.delegateClass(X, THIRD),
            FIRST.delegateClass(X, SECOND),
            FIRST.runScript(StaticHolder.buildStoringClass(X)),
            StaticHolder.pushStoredClass(),
            pushDefiningLoader(),
            THIRD.pushLoader(),
            printSameOrDifferent()),
        StaticHolder.buildHolderClass());
    addWithLoaders(
        USER_LOADER_RECORDED,
        "a loader in the middle of a chain is not recorded",
        prints("third", "second"),
        concatSteps(
            THIRD.provideClass(buildClassX("third")),
            SECOND.delegateClass(X, THIRD),
            FIRST.delegateClass(X, SECOND),
            FIRST.runScript(buildPrintingClass("User")),
            SECOND.provideClass(buildClassX("second")),
            SECOND.runScript(buildPrintingClass("User"))));
    for (boolean delegates : List.of(false, true)) {
      Consumer<Code> supply =
          delegates
              ? SECOND.provideClass(buildClassX("earlier")).andThen(FIRST.delegateClass(X, SECOND))
              : FIRST.provideClass(buildClassX("earlier"));
      addWithLoaders(
          USER_LOADER_RECORDED,
          "a loader that " + (delegates ? "delegated" : "defined") + " is not asked again",
          prints("earlier", "earlier"),
          concatSteps(
              supply,
              FIRST.runScript(buildPrintingClass("User")),
              THIRD.provideClass(buildClassX("later")),
              FIRST.delegateClass(X, THIRD),
              FIRST.runScript(buildPrintingClass("Other"))));
    }
    addWithLoaders(
        BOOTSTRAP_LOADS_ONCE,
        "every loader gets the same StringBuilder",
        prints("same"),
        concatSteps(
            FIRST.runScript(StaticHolder.buildStoringClass("java/lang/StringBuilder")),
            StaticHolder.pushStoredClass(),
            pushClass("java/lang/StringBuilder"),
            printSameOrDifferent()),
        StaticHolder.buildHolderClass());
  }

  private void addInvalidLoaderResultCases() {
    Map<String, ClassBuilder> users =
        Map.of(
            "a constant",
                buildScriptClass("User", runAndPrintDone(pushClass(X).andThen(popValue()))),
            "an array",
                buildScriptClass(
                    "User", runAndPrintDone(pushClass("[[L" + X + ";").andThen(popValue()))),
            "a superclass",
                buildScriptClass("User", runAndPrintDone(pushClass("Sub").andThen(popValue()))));
    for (String name : List.of("a constant", "an array", "a superclass")) {
      Consumer<Code> use =
          FIRST
              .provideClass(classFile("Sub").extending(X))
              .andThen(FIRST.runScript(requireNonNull(users.get(name))));
      Consumer<Code> notFound =
          FIRST.setLoadResult(
              X,
              createInstance("java/lang/ClassNotFoundException")
                  .andThen(code -> code.op(DUP).then(StaticHolder::emitStore)));
      addWithLoaders(
          USER_LOADER_NOT_FOUND,
          "the loader refuses " + name + " that its parent has",
          fails(NoClassDefFoundError.class),
          notFound.andThen(use),
          buildClassX("parent"),
          StaticHolder.buildHolderClass());
      addWithLoaders(
          USER_LOADER_CAUSE,
          "the cause for " + name,
          prints("same"),
          notFound.andThen(
              tryCatch(
                  NoClassDefFoundError.class,
                  use,
                  concatSteps(getCause(), StaticHolder::emitLoad, printSameOrDifferent()))),
          StaticHolder.buildHolderClass());
      addWithLoaders(
          USER_LOADER_NULL,
          "null for " + name,
          fails(NoClassDefFoundError.class),
          FIRST.setLoadResult(X, createInstance(OBJECT)).andThen(use),
          buildClassX("parent"));
      addWithLoaders(
          USER_LOADER_WRONG_NAME,
          "another class for " + name,
          fails(NoClassDefFoundError.class),
          FIRST.setLoadResult(X, pushClass("q/X")).andThen(use),
          classFile("q/X"));
      for (Class<? extends Throwable> thrown :
          List.of(IllegalStateException.class, IOException.class, Error.class)) {
        addWithLoaders(
            USER_LOADER_OTHER_EXCEPTION,
            thrown.getSimpleName() + " for " + name,
            prints("same"),
            FIRST
                .setLoadResult(
                    X,
                    createInstance(Type.getInternalName(thrown))
                        .andThen(code -> code.op(DUP).then(StaticHolder::emitStore)))
                .andThen(
                    tryCatch(
                        Throwable.class,
                        use,
                        concatSteps(StaticHolder::emitLoad, printSameOrDifferent()))),
            StaticHolder.buildHolderClass());
      }
    }
    addWithLoaders(
        USER_LOADER_WRONG_NAME,
        "the primitive type for a class named int",
        fails(NoClassDefFoundError.class),
        FIRST
            .setLoadResult(
                "int", code -> code.field(GETSTATIC, "java/lang/Integer", "TYPE", CLASS_DESCRIPTOR))
            .andThen(
                FIRST.runScript(
                    buildScriptClass(
                        "User", runAndPrintDone(pushClass("int").andThen(popValue()))))));
    addWithLoaders(
        USER_LOADER_NOT_FOUND,
        "a subclass of ClassNotFoundException",
        fails(NoClassDefFoundError.class),
        FIRST
            .setLoadResult(X, createInstance("Absent"))
            .andThen(FIRST.runScript(buildPrintingClass("User"))),
        classFile("Absent").extending("java/lang/ClassNotFoundException").constructor());
  }

  private void addArrayCases() {
    for (String array : List.of("[L" + X + ";", "[[L" + X + ";")) {
      String name = array.lastIndexOf('[') + 1 + " dimensions";
      Consumer<Code> resolving =
          FIRST
              .runScript(StaticHolder.buildStoringClass(array))
              .andThen(StaticHolder.pushStoredClass());
      addWithLoaders(
          ARRAY_CLASS_NOT_FROM_LOADER,
          name + " that the loader would refuse",
          prints(array.replace('/', '.')),
          concatSteps(
              FIRST.setLoadResult(array, createInstance("java/lang/Error")),
              resolving,
              printClassName()),
          buildClassX("parent"),
          StaticHolder.buildHolderClass());
      addWithLoaders(
          ARRAY_CLASS_COMPONENT,
          name + " of a namesake",
          prints("different"),
          concatSteps(
              FIRST.provideClass(buildClassX("first")),
              resolving,
              pushClass(array),
              printSameOrDifferent()),
          buildClassX("parent"),
          StaticHolder.buildHolderClass());
      addWithLoaders(
          ARRAY_CLASS_ONCE,
          name + " through a loader that delegates",
          prints("same"),
          concatSteps(resolving, pushClass(array), printSameOrDifferent()),
          buildClassX("parent"),
          StaticHolder.buildHolderClass());
      addWithLoaders(
          ARRAY_CLASS_LOADER,
          name + " belong to the definer of the element",
          prints("same"),
          concatSteps(
              SECOND.provideClass(buildClassX("second")),
              FIRST.delegateClass(X, SECOND),
              resolving,
              pushDefiningLoader(),
              SECOND.pushLoader(),
              printSameOrDifferent()),
          StaticHolder.buildHolderClass());
    }
    for (String array : List.of("[I", "[[Z")) {
      addWithLoaders(
          ARRAY_CLASS_PRIMITIVE_LOADER,
          array.replace("[", "array of "),
          prints("same", "same"),
          concatSteps(
              FIRST.runScript(StaticHolder.buildStoringClass(array)),
              StaticHolder.pushStoredClass(),
              pushDefiningLoader(),
              pushClass(OBJECT),
              pushDefiningLoader(),
              printSameOrDifferent(),
              StaticHolder.pushStoredClass(),
              pushClass(array),
              printSameOrDifferent()),
          StaticHolder.buildHolderClass());
    }
  }
}
