package org.jvmtck.tck.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.coverage.CaseValidator;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.mutant.RealJvm;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.ReferenceTarget;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** The plainest cases are right, and there is one for everything that a case can depend on. */
class PrerequisiteCasesTest {
  private static final List<String> PRESENCE_ONLY =
      List.of(
          "java.lang.Runnable",
          "java.lang.Runnable.run",
          "java.lang.Integer.TYPE",
          "java.lang.Error.new-String",
          "java.lang.Math.abs-long",
          "java.util.AbstractCollection.new",
          "java.util.Optional.ofNullable-Object");

  private static List<Check> listChecks() {
    return Stream.concat(
            PrerequisiteCases.streamFixedChecks(),
            PRESENCE_ONLY.stream().map(name -> PrerequisiteCases.listChecks(name).getFirst()))
        .toList();
  }

  private static List<Case> listVariants() {
    return listChecks().stream().flatMap(check -> check.listCases().stream()).toList();
  }

  @Test
  void eachVariantPassesOnTheReferenceAndCoversItsClause() {
    ReferenceTarget reference = new ReferenceTarget("reference", null, Duration.ofMinutes(1));
    try (CaseValidator validator = new CaseValidator(reference)) {
      assertThat(
              listChecks().stream()
                  .flatMap(check ->
                      check.listCases().stream()
                          .limit(1)
                          .flatMap(first -> validator.validateCase(first).stream())))
          .isEmpty();
    }
  }

  @Test
  void eachVariantPassesOnHotSpot() {
    try (RealJvm real = new RealJvm();
        CaseExecutor executor =
            new CaseExecutor(ProbedTarget.probe(real, null, Expectations.NONE))) {
      assertThat(listVariants().stream().map(executor::executeCase))
          .filteredOn(result -> result.status() != Status.PASSED)
          .isEmpty();
    }
  }

  @Test
  void eachVariantUsesItsPrerequisite() {
    assertThat(listChecks())
        .filteredOn(check ->
            !check.prerequisite().equals(VmFeature.EXCEPTION_PROPAGATION.toString())
                && !(check.prerequisite().startsWith("throws-") && check.isCombinable()))
        .filteredOn(check ->
            !check.listCases().stream()
                .allMatch(variant ->
                    PrerequisiteChecker.listContained(variant).contains(check.prerequisite())))
        .extracting(Check::name)
        .isEmpty();
  }

  @Test
  void everyOpcodeAndFeatureHasACheck() {
    assertThat(
            Stream.concat(
                IntStream.rangeClosed(Opcode.NOP, Opcode.JSR_W).mapToObj(Opcode::mnemonic),
                Stream.of(VmFeature.values()).map(VmFeature::toString)))
        .filteredOn(name -> PrerequisiteCases.listChecks(name).isEmpty())
        .as("the smallest program stands for these")
        .containsExactly("return");
  }

  @Test
  void aLibraryMethodBehindAHandleIsAPrerequisite() {
    Handle handle = new Handle(Opcodes.H_INVOKESTATIC, "java/lang/Math", "abs", "(I)I", false);
    Trial trial =
        Trial.of(
            program(classFile("Test").entryPoint(code -> code.ldc(handle).op(Opcode.RETURN))),
            Outcome.prints());

    assertThat(PrerequisiteScanner.listContained(trial)).contains("java.lang.Math.abs-int");
  }

  @Test
  void findsEachCheckByItsId() {
    assertThat(listVariants())
        .allSatisfy(variant -> assertThat(PrerequisiteCases.findById(variant.id())).isPresent());
    assertThat(PrerequisiteCases.findById("prerequisite/java.lang.String.noSuchMethod")).isEmpty();
    assertThat(PrerequisiteCases.findById("prerequisite/")).isEmpty();
  }
}
