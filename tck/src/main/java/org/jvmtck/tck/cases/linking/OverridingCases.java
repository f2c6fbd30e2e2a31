package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_21;
import static org.jvmtck.spec.Edition.SE_25;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.OVERRIDE_OTHER_PACKAGE;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.linking.ModelType.ofClass;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Chains of classes that redeclare a method with every access, in every pattern of packages. */
final class OverridingCases extends CaseProvider {
  private static final String SECTION = "5.4.5";
  private static final List<Declaration> REDECLARATIONS =
      List.of(NONE, PUBLIC, PROTECTED, PACKAGE, PRIVATE, STATIC, OVERLOAD);

  /** Each letter is the package of one class, from the top down. */
  private static final List<String> PACKAGES_OF_THREE = List.of("ppp", "ppq", "pqp", "pqq", "pqr");

  private static final List<String> PACKAGES_OF_FOUR =
      List.of("pppq", "ppqp", "ppqq", "ppqr", "pqpp", "pqpq", "pqpr", "pqqp");

  @Override
  protected void addCases() {
    addChainsOfThreeCases();
    addChainsOfFourCases();
    addAbstractOverrideCases();
    addFinalMethodCases();
  }

  /** Packages matter only where some declaration is package-private. */
  private void addChainsOfThreeCases() {
    List<ModelType> leaves = new ArrayList<>();
    for (Declaration a : ACCESS_LEVELS) {
      for (Declaration b : REDECLARATIONS) {
        for (Declaration c : REDECLARATIONS) {
          boolean byPackage = a.equals(PACKAGE) || b.equals(PACKAGE);
          for (String packages : byPackage ? PACKAGES_OF_THREE : List.of("pqr")) {
            leaves.add(createChain(packages, a, b, c));
          }
        }
      }
    }
    addAll(leaves.stream().flatMap(OverridingCases::buildCasesForEachDeclarer));
  }

  /**
   * Four classes are the fewest in which the nearest method is not the link of a transitive step.
   */
  private void addChainsOfFourCases() {
    List<ModelType> leaves = new ArrayList<>();
    for (String packages : PACKAGES_OF_FOUR) {
      for (Declaration b : ACCESS_LEVELS) {
        for (Declaration c : List.of(NONE, PUBLIC, PACKAGE, PRIVATE, STATIC)) {
          leaves.add(createChain(packages, PACKAGE, b, c, PACKAGE));
        }
      }
    }
    addAll(leaves.stream().flatMap(OverridingCases::buildCasesForEachDeclarer));
  }

  /** One class can hold several methods of this signature that do not override one another. */
  private static Stream<Case> buildCasesForEachDeclarer(ModelType leaf) {
    List<Call> calls = new ArrayList<>();
    for (ModelType type : leaf.listWithSupertypes()) {
      if (type.member().isInstanceMember() && !type.equals(leaf)) {
        calls.add(new Call(INVOKEVIRTUAL, type, type, leaf));
      }
    }
    return Call.buildSequenceCases(SECTION, describeChain(leaf), calls);
  }

  /** An abstract method is selected only if it overrides, and is passed over only if overridden. */
  private void addAbstractOverrideCases() {
    List<ModelType> leaves = new ArrayList<>();
    for (Declaration access : List.of(PUBLIC, PROTECTED, PACKAGE)) {
      for (String packages : List.of("ppp", "pqp", "pqq")) {
        for (Declaration c : List.of(NONE, PUBLIC, PRIVATE, STATIC)) {
          leaves.add(createChain(packages, access.with(ABSTRACT), NONE, c));
          leaves.add(createChain(packages, access, access.with(ABSTRACT), c));
        }
      }
    }
    addAll(
        leaves.stream()
            .flatMap(leaf -> {
              ModelType top = leaf.listWithSupertypes().get(0);
              return new Call(INVOKEVIRTUAL, top, top, leaf)
                  .buildCases(SECTION, describeChain(leaf));
            }));
  }

  private void addFinalMethodCases() {
    for (Declaration a : List.of(PUBLIC, PROTECTED, PACKAGE, PRIVATE, STATIC)) {
      for (String packages : a.equals(PACKAGE) ? PACKAGES_OF_THREE : List.of("pqp")) {
        for (Declaration b : List.of(NONE, PRIVATE, STATIC)) {
          for (Declaration c : List.of(PUBLIC, PACKAGE, PRIVATE, STATIC, OVERLOAD)) {
            buildFinalOverrideCases(
                    createChain(packages, a.withFinal(), b, c), createChain(packages, a, b, c))
                .forEach(this::add);
          }
        }
      }
    }
    // The nearest method overrides nothing, being in another package, and hides nothing either.
    for (Declaration b : List.of(PUBLIC, PACKAGE)) {
      ModelType leaf = createChain("pqp", PACKAGE.withFinal(), b, PUBLIC);
      add(
          tckCase(DERIVATION_OVERRIDES_FINAL, describeChain(leaf))
              .since(SE_25)
              .invalid(
                  buildInstantiationProgram(leaf),
                  fails(IncompatibleClassChangeError.class),
                  buildInstantiationProgram(createChain("pqp", PACKAGE, b, PUBLIC)),
                  prints(DONE)));
    }
  }

  private static Stream<Case> buildFinalOverrideCases(ModelType leaf, ModelType twin) {
    ModelType top = leaf.listWithSupertypes().get(0);
    CaseBuilder builder = tckCase(DERIVATION_OVERRIDES_FINAL, describeChain(leaf));
    Program program = buildInstantiationProgram(leaf);
    if (MethodModel.canOverride(leaf, top)) {
      return Stream.of(
          builder.invalid(
              program,
              fails(IncompatibleClassChangeError.class),
              buildInstantiationProgram(twin),
              prints(DONE)));
    }
    if (!MethodModel.getOverridingClause(leaf, top).equals(OVERRIDE_OTHER_PACKAGE)) {
      return Stream.of(builder.valid(program, prints(DONE)));
    }
    // Before 4.10.1 was rewritten, the verifier had a rule of its own that did not know of
    // packages.
    return Stream.of(
        builder.since(SE_25).valid(program, prints(DONE)),
        tckCase(DERIVATION_OVERRIDES_FINAL, describeChain(leaf) + "before SE 25")
            .until(SE_21)
            .valid(program, prints(DONE).or(fails(VerifyError.class))));
  }

  private static Program buildInstantiationProgram(ModelType leaf) {
    List<ClassBuilder> files = new ArrayList<>();
    leaf.listWithSupertypes().forEach(type -> files.add(type.buildClassWithMethod()));
    files.add(buildTestClass(code -> code.construct(leaf.name()).op(POP).print(DONE)));
    return program(files);
  }

  private static ModelType createChain(String packages, Declaration... declarations) {
    ModelType type = ofClass(packages.charAt(0) + "/A", declarations[0]);
    for (int i = 1; i < declarations.length; i++) {
      type = ofClass(packages.charAt(i) + "/" + (char) ('A' + i), declarations[i], type);
    }
    return type;
  }

  private static String describeChain(ModelType leaf) {
    StringBuilder name = new StringBuilder();
    for (ModelType type : leaf.listWithSupertypes()) {
      name.append(type.name().charAt(0)).append(' ').append(type.member()).append(", ");
    }
    return name.toString();
  }
}
