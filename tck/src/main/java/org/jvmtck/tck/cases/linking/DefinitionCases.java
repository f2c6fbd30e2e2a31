package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.Capability.THREADS;
import static org.jvmtck.generators.cases.Capability.THREAD_CONTROL;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Edition.SE_17;
import static org.jvmtck.spec.Edition.SE_25;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Edition;
import org.objectweb.asm.Type;

/** Requests to derive a class that are repeated, that fail, or that race (5.3.5). */
final class DefinitionCases extends LoaderCaseProvider {
  private static final String X = LoaderCases.X;

  DefinitionCases() {
    super(CLASS_LOADERS, REFLECTION);
  }

  @Override
  protected void addCases() {
    addDefinitionCases();
    addUnnamedDefinitionCases();
    addOverlappingDefinitionCases();
    addWithLoaders(
        RESOLUTION_FAILURE_REMEMBERED,
        "a malformed class that is replaced",
        prints(formatCaught(ClassFormatError.class), formatCaught(ClassFormatError.class), "sound"),
        concatSteps(
            FIRST.provideClass(
                LoaderCases.buildClassX("faulty").edit(raw -> raw.magic = 0),
                LoaderCases.buildPrintingClass("User")),
            loopTwice(
                printIfCaught(ClassFormatError.class, FIRST.rerunScript("User"))
                    .andThen(FIRST.provideClass(LoaderCases.buildClassX("sound")))),
            FIRST.runScript(LoaderCases.buildPrintingClass("Other"))));
  }

  private void addDefinitionCases() {
    Outcome duplicate = fails(LinkageError.class);
    addInvalid(
        tckCase(DERIVATION_DUPLICATE, "defined twice"),
        duplicate,
        buildProgramWithLoaders(
            runAndPrintDone(
                FIRST
                    .defineClass(LoaderCases.buildClassX("a"))
                    .andThen(FIRST.defineClass(LoaderCases.buildClassX("a"))))),
        buildProgramWithLoaders(
            runAndPrintDone(
                FIRST
                    .defineClass(LoaderCases.buildClassX("a"))
                    .andThen(SECOND.defineClass(LoaderCases.buildClassX("a"))))));
    Function<UserLoader, Program> afterDelegating =
        definer ->
            buildProgramWithLoaders(
                runAndPrintDone(
                    FIRST
                        .runScript(StaticHolder.buildStoringClass(X))
                        .andThen(definer.defineClass(LoaderCases.buildClassX("a")))),
                LoaderCases.buildClassX("parent"),
                StaticHolder.buildHolderClass());
    addInvalid(
        tckCase(DERIVATION_DUPLICATE, "defined after it was found by delegation"),
        duplicate,
        afterDelegating.apply(FIRST),
        afterDelegating.apply(SECOND));
    addWithLoaders(
        DERIVATION_DUPLICATE,
        "the first definition stands",
        prints(formatCaught(LinkageError.class), "earlier"),
        concatSteps(
            FIRST.defineClass(LoaderCases.buildClassX("earlier")),
            printIfCaught(LinkageError.class, FIRST.defineClass(LoaderCases.buildClassX("later"))),
            FIRST.provideClass(LoaderCases.buildClassX("later")),
            FIRST.runScript(LoaderCases.buildPrintingClass("User"))));
    record Failure(String name, ClassBuilder file, Class<? extends Throwable> error) {}
    for (Failure failure :
        List.of(
            new Failure(
                "a bad magic number",
                LoaderCases.buildClassX("faulty").edit(raw -> raw.magic = 0),
                ClassFormatError.class),
            new Failure("a wrong name", classFile("p/Y"), NoClassDefFoundError.class),
            new Failure(
                "a missing superclass",
                LoaderCases.buildClassX("faulty").extending("Missing"),
                NoClassDefFoundError.class),
            new Failure(
                "a class as interface",
                LoaderCases.buildClassX("faulty").implementing(OBJECT),
                IncompatibleClassChangeError.class),
            new Failure(
                "a circle",
                LoaderCases.buildClassX("faulty").extending(X),
                ClassCircularityError.class))) {
      addWithLoaders(
          DERIVATION_FAILURE_LEAVES_NOTHING,
          "defined again after " + failure.name,
          prints(formatCaught(failure.error), "sound"),
          concatSteps(
              FIRST.provideClassAs(X, failure.file),
              printIfCaught(failure.error, FIRST.loadNamedClass(X).andThen(popValue())),
              FIRST.provideClass(LoaderCases.buildClassX("sound")),
              FIRST.runScript(LoaderCases.buildPrintingClass("User"))));
    }
    Consumer<Code> racing =
        concatSteps(
            waitForFlag("go"),
            tryCatch(
                LinkageError.class,
                concatSteps(
                    StaticHolder.defineWithStoredLookup(LoaderCases.buildClassX("raced")),
                    popValue(),
                    printText("defined")),
                popValue()));
    add(
        tckCase(DERIVATION_SEQUENTIAL, "three threads define one name")
            .requires(THREADS, THREAD_CONTROL),
        prints("defined"),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.pushLoader(),
                StaticHolder::emitStore,
                startNamedThread("One"),
                startNamedThread("Two"),
                setFlag("go"),
                racing,
                joinNamedThread("One"),
                joinNamedThread("Two")),
            buildThreadClass("One", racing),
            buildThreadClass("Two", racing),
            buildFlagsClass("go"),
            StaticHolder.buildHolderClass()));
  }

  /** A loader may leave the name to the class file. */
  private void addUnnamedDefinitionCases() {
    Function<ClassBuilder, Consumer<Code>> defining =
        type -> concatSteps(FIRST.pushLoader(), defineOnStack(null, type), printClassName());
    Consumer<Code> valid = defining.apply(LoaderCases.buildClassX("unnamed"));
    addWithLoaders(
        DERIVATION_SUCCEEDS,
        "defined under the name in its file",
        prints("p.X", "unnamed"),
        concatSteps(
            valid,
            FIRST.provideClass(LoaderCases.buildClassX("offered")),
            FIRST.runScript(LoaderCases.buildPrintingClass("User"))));
    addInvalid(
        tckCase(DERIVATION_DUPLICATE, "defined twice under the name in its file"),
        prints("p.X").then(fails(LinkageError.class)),
        buildProgramWithLoaders(loopTwice(valid)),
        prints("p.X"),
        buildProgramWithLoaders(valid));
    addInvalid(
        tckCase(DERIVATION_ORDER, "the format is checked when no name is given"),
        prints(formatCaught(ClassFormatError.class)),
        buildProgramWithLoaders(
            printIfCaught(
                ClassFormatError.class, defining.apply(classFile(X).edit(raw -> raw.magic = 0)))),
        prints("p.X"),
        buildProgramWithLoaders(valid));
  }

  /**
   * A second thread asks for X while the first is loading X's superclass. That is no circle, and
   * the second waits its turn even if it needs nothing more of the loader.
   */
  private void addOverlappingDefinitionCases() {
    Consumer<Code> showingCircularity =
        tryCatch(
            LinkageError.class,
            StaticHolder.defineWithStoredLookup(classFile(X).extending("Base")).andThen(popValue()),
            code ->
                code.type(INSTANCEOF, Type.getInternalName(ClassCircularityError.class))
                    .printValue("Z"));
    addOverlappingDefinitionCases(
        SE_17,
        "a second request waits for the first",
        prints(false),
        showingCircularity,
        showingCircularity,
        doNothing());
    Function<ClassBuilder, Consumer<Code>> trying =
        type ->
            tryCatch(
                LinkageError.class,
                StaticHolder.defineWithStoredLookup(type).andThen(popValue()),
                popValue());
    Consumer<Code> competingThread = trying.apply(LoaderCases.buildClassX("second"));
    Consumer<Code> showing = FIRST.runScript(LoaderCases.buildPrintingClass("User"));
    // Which request wins is fixed only where the text makes derivation sequential.
    addOverlappingDefinitionCases(
        SE_25,
        "a quicker request does not overtake the first",
        prints("first"),
        trying.apply(LoaderCases.buildClassX("first").extending("Base")),
        competingThread,
        showing);
    addOverlappingDefinitionCases(
        SE_25,
        "a second request goes ahead once the first has failed",
        prints("second"),
        trying.apply(LoaderCases.buildClassX("first").implementing("Base")),
        competingThread,
        showing);
  }

  private void addOverlappingDefinitionCases(
      Edition since,
      String name,
      Outcome outcome,
      Consumer<Code> first,
      Consumer<Code> second,
      Consumer<Code> end) {
    Consumer<Code> startCompetitorOnce =
        code ->
            code.then(pushFlag("asked"))
                .jump(IFNE, "again")
                .then(
                    concatSteps(
                        setFlag("asked"), startNamedThread("Rival"), joinWithTimeout("Rival")))
                .label("again");
    add(
        tckCase(DERIVATION_SEQUENTIAL, name).requires(THREADS, THREAD_CONTROL).since(since),
        outcome,
        buildProgramWithLoaders(
            concatSteps(
                FIRST.pushLoader(),
                StaticHolder::emitStore,
                FIRST.defineClass(classFile("Resident")), // After this, the loader knows Object.
                FIRST.setLoadResult("Base", createInstance("Slow")),
                first,
                joinNamedThread("Rival"),
                end),
            UserLoader.buildPrintingClass("Slow", startCompetitorOnce.andThen(pushClass("Base"))),
            classFile("Base").constructor(),
            buildThreadClass("Rival", second),
            buildFlagsClass("asked"),
            StaticHolder.buildHolderClass()));
  }
}
