package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.MODULES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Who may extend or implement a sealed type (5.3.5). */
final class SealedCases extends CaseProvider {
  private static final int VERSION = 61;
  private static final String SEALED = "p/Sealed";
  private static final Outcome INCOMPATIBLE = fails(IncompatibleClassChangeError.class);

  private enum Relation {
    SUBCLASS,
    IMPLEMENTATION,
    SECOND_IMPLEMENTATION,
    SUBINTERFACE;

    ClassBuilder buildSealedClass(int version, String... permitted) {
      return (this == SUBCLASS ? classFile(SEALED) : interfaceFile(SEALED))
          .version(version)
          .permits(permitted);
    }

    ClassBuilder buildSubtypeClass(String name, String parent) {
      return switch (this) {
        case SUBCLASS -> classFile(name).extending(parent);
        case IMPLEMENTATION -> classFile(name).implementing(parent);
        case SECOND_IMPLEMENTATION -> classFile(name).implementing("java/lang/Cloneable", parent);
        case SUBINTERFACE -> interfaceFile(name).implementing(parent);
      };
    }

    Clause selectClause(Clause ofClass, Clause ofInterface) {
      return this == SUBCLASS ? ofClass : ofInterface;
    }
  }

  @Override
  protected void addCases() {
    for (Relation relation : Relation.values()) {
      String name = relation.name().replace('_', ' ');
      addPermittedListCases(relation, name);
      addPackageCases(relation, name);
      addModuleCases(relation, name);
    }
    add(
        tckCase(DERIVATION_SEALED_PERMITS, "an unlisted class extends a listed implementation"),
        prints(DONE),
        buildLoadingProgram(
            "p/Below",
            Relation.IMPLEMENTATION.buildSealedClass(VERSION, "p/Sub"),
            classFile("p/Sub").implementing(SEALED),
            classFile("p/Below").extending("p/Sub")));
    addInvalid(
        tckCase(
            DERIVATION_SEALED_INTERFACE_UNLISTED,
            "an unlisted class repeats the interface of a listed one"),
        INCOMPATIBLE,
        buildRepeatedEntryProgram("p/Sub"),
        buildRepeatedEntryProgram("p/Sub", "p/Below"));
  }

  private static Program buildRepeatedEntryProgram(String... permitted) {
    return buildLoadingProgram(
        "p/Below",
        Relation.IMPLEMENTATION.buildSealedClass(VERSION, permitted),
        classFile("p/Sub").implementing(SEALED),
        classFile("p/Below").extending("p/Sub").implementing(SEALED));
  }

  /** Loads the class from within its own package. */
  private static Program buildLoadingProgram(String name, ClassBuilder... files) {
    List<ClassBuilder> all = new ArrayList<>(List.of(files));
    all.add(
        withEntryPoint(
            classFile(name + "User"), runAndPrintDone(pushClass(name).andThen(popValue()))));
    return program(all);
  }

  private void addPermittedListCases(Relation relation, String name) {
    ClassBuilder sub = relation.buildSubtypeClass("p/Sub", SEALED);
    Program twin = buildLoadingProgram("p/Sub", sub, relation.buildSealedClass(VERSION, "p/Sub"));
    Clause unlisted =
        relation.selectClause(
            DERIVATION_SEALED_CLASS_UNLISTED, DERIVATION_SEALED_INTERFACE_UNLISTED);
    for (String listed : List.of("p/Other", "q/Sub", "p/Sub2", "p/Su")) {
      addInvalid(
          tckCase(unlisted, name + " where only " + listed + " is listed"),
          INCOMPATIBLE,
          buildLoadingProgram("p/Sub", sub, relation.buildSealedClass(VERSION, listed)),
          twin);
    }
    add(
        tckCase(DERIVATION_SEALED_PERMITS, name + " listed among missing classes"),
        prints(DONE),
        buildLoadingProgram(
            "p/Sub", sub, relation.buildSealedClass(VERSION, "p/Missing", "p/Sub", "p/Absent")));
    add(
        tckCase(DERIVATION_SEALED_PERMITS, name + " of version 60 is not sealed"),
        prints(DONE),
        buildLoadingProgram("p/Sub", sub, relation.buildSealedClass(VERSION - 1, "p/Other")));
    if (relation == Relation.SUBCLASS || relation == Relation.SUBINTERFACE) {
      add(
          tckCase(DERIVATION_SEALED_PERMITS, name + " of a listed " + name),
          prints(DONE),
          buildLoadingProgram(
              "p/Below",
              sub,
              relation.buildSealedClass(VERSION, "p/Sub"),
              relation.buildSubtypeClass("p/Below", "p/Sub")));
    }
  }

  private void addPackageCases(Relation relation, String name) {
    Function<String, Program> nonPublic =
        sub ->
            buildLoadingProgram(
                sub,
                withPackageAccess(relation.buildSubtypeClass(sub, SEALED)),
                relation.buildSealedClass(VERSION, sub));
    Program isPublic =
        buildLoadingProgram(
            "q/Sub",
            relation.buildSubtypeClass("q/Sub", SEALED),
            relation.buildSealedClass(VERSION, "q/Sub"));
    add(
        tckCase(DERIVATION_SEALED_PERMITS, "public " + name + " in another package"),
        prints(DONE),
        isPublic);
    add(
        tckCase(DERIVATION_SEALED_PERMITS, "non-public " + name + " in the package"),
        prints(DONE),
        nonPublic.apply("p/Sub"));
    addInvalid(
        tckCase(
            relation.selectClause(
                DERIVATION_SEALED_CLASS_PACKAGE, DERIVATION_SEALED_INTERFACE_PACKAGE),
            "non-public " + name + " in another package"),
        INCOMPATIBLE,
        nonPublic.apply("q/Sub"),
        isPublic);
  }

  /** Each loader has an unnamed module of its own. */
  private void addModuleCases(Relation relation, String name) {
    Clause clause =
        relation.selectClause(DERIVATION_SEALED_CLASS_MODULE, DERIVATION_SEALED_INTERFACE_MODULE);
    ClassBuilder sealed = relation.buildSealedClass(VERSION, "q/Sub");
    Consumer<Code> defining =
        runAndPrintDone(FIRST.defineClass(relation.buildSubtypeClass("q/Sub", SEALED)));
    Program twin = buildProgramWithLoaders(VERSION, FIRST.provideClass(sealed).andThen(defining));
    addInvalid(
        tckCase(clause, name + " under another loader").requires(CLASS_LOADERS),
        INCOMPATIBLE,
        buildProgramWithLoaders(VERSION, defining, sealed),
        twin);
    NamedModule module = new NamedModule("p", FIRST, 4);
    addInvalid(
        tckCase(clause, name + " outside the named module").requires(CLASS_LOADERS, MODULES),
        INCOMPATIBLE,
        buildProgramWithLoaders(
            VERSION,
            concatSteps(module.defineModule(true), FIRST.provideClass(sealed), defining),
            NamedModule.FINDER),
        twin);
  }
}
