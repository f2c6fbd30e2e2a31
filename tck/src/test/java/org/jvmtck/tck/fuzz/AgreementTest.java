package org.jvmtck.tck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Witness;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rejection;

/**
 * The generator's claim, the verifier, the reference VM and HotSpot agree. The system properties
 * {@code agreement.count} and {@code agreement.seed} configure a longer run.
 */
class AgreementTest {
  private static final int CASE_COUNT = Integer.getInteger("agreement.count", 750);
  private static final long SEED = Long.getLong("agreement.seed", 1);
  private static final int BATCH_SIZE = 100;
  private static final int REPORT_INTERVAL = 20_000;

  private final ReferenceTarget reference =
      new ReferenceTarget("reference", null, Duration.ofMinutes(5));
  private final ClassSource library = ClassSource.of(ClassLoader.getPlatformClassLoader());
  private final Map<String, byte[]> libraryClasses = new HashMap<>();

  @Test
  void generatorVerifierReferenceAndHotSpotAgree() {
    ProbedTarget hotSpot =
        ProbedTarget.probe(
            new CommandTarget("hotspot", CliResult.HOTSPOT, Duration.ofMinutes(5), false),
            null,
            Expectations.NONE);
    Edition edition = hotSpot.profile().edition();
    List<String> disagreements = new ArrayList<>();
    try (SuiteRunner runner = new SuiteRunner(List.of(hotSpot), reference);
        ReferenceTarget.ReferenceSession session = reference.open(edition)) {
      for (int batchStart = 0; batchStart < CASE_COUNT; batchStart += BATCH_SIZE) {
        List<Case> batch = new ArrayList<>();
        for (int number = batchStart;
            number < Math.min(CASE_COUNT, batchStart + BATCH_SIZE);
            number++) {
          Case generated =
              GeneratedCaseId.ofSequenceNumber(Repertoire.of(edition), SEED, number).generateCase();
          List<String> caseDisagreements = new ArrayList<>();
          batch.add(checkCase(generated, session, edition, caseDisagreements));
          caseDisagreements.forEach(text -> disagreements.add(generated.id() + ": " + text));
        }
        runner.runOnCallerThread(
            RunPlan.ofList(batch.stream().map(PlannedCase::of).toList()),
            execution -> {
              if (execution.getResult().status() != Status.PASSED) {
                disagreements.add("HotSpot: " + execution.getResult());
              }
            });
        if ((batchStart + BATCH_SIZE) % REPORT_INTERVAL == 0) {
          System.out.printf(
              "%,d cases; disagreements: %s%n", batchStart + BATCH_SIZE, disagreements);
        }
      }
    }
    assertThat(disagreements).isEmpty();
  }

  @Test
  void medianValidProgramExecutes200GeneratedInstructions() {
    List<Long> counts = new ArrayList<>();
    try (ReferenceTarget.ReferenceSession session = reference.open(Edition.SE_17)) {
      for (int index = 0; index < 300; index++) {
        InstructionCounter counter = new InstructionCounter();
        session.run(
            new GeneratedCaseId(Repertoire.of(Edition.SE_17), Case.Kind.VALID, SEED, index)
                .generateCase()
                .trial(),
            counter);
        counts.add(counter.instructionCount);
      }
    }
    Collections.sort(counts);
    // Main and Show account for a few.
    assertThat(counts.get(150)).isGreaterThan(230);
  }

  private static final class InstructionCounter implements Witness {
    long instructionCount;

    @Override
    public void performed(String section) {
      instructionCount += section.startsWith("6.5.") ? 1 : 0;
    }

    @Override
    public void raised(Clause clause, String error) {}
  }

  private Case checkCase(
      Case generated,
      ReferenceTarget.ReferenceSession session,
      Edition edition,
      List<String> disagreements) {
    Trial trial = generated.trial().assembled();
    if (generated.twin() == null) {
      return generated.withTrials(checkValidTrial(trial, session, edition, disagreements), null);
    }
    Clause expectedClause = generated.clauses().get(0);
    CoverageRecorder coverage = new CoverageRecorder();
    String output = session.run(trial, coverage).output();
    if (!trial.permitted().contains(output) || !coverage.getErrors().containsKey(expectedClause)) {
      disagreements.add(
          "expected " + expectedClause + ", but the reference raises " + coverage.getErrors());
    }
    if (expectedClause.chapter() == 4
        && streamRejections(trial, edition)
            .noneMatch(rejection -> rejection.clause().equals(expectedClause))) {
      disagreements.add(
          "expected "
              + expectedClause
              + ", but the verifier finds "
              + streamRejections(trial, edition).toList());
    }
    return generated.withTrials(
        trial, checkValidTrial(generated.twin().assembled(), session, edition, disagreements));
  }

  /**
   * A program's handlers could hide a linkage error, so this checks the errors that the VM raised.
   */
  private Trial checkValidTrial(
      Trial trial,
      ReferenceTarget.ReferenceSession session,
      Edition edition,
      List<String> disagreements) {
    streamRejections(trial, edition)
        .forEach(rejection -> disagreements.add("the verifier: " + rejection));
    CoverageRecorder coverage = new CoverageRecorder();
    Observation actual = session.run(trial, coverage);
    boolean hasUnexpectedError =
        coverage.getErrors().entrySet().stream()
            .anyMatch(
                raised -> raised.getValue().endsWith("Error") && !raised.getKey().isUnder("5.5"));
    if (actual.ending() != Observation.Ending.COMPLETED || hasUnexpectedError) {
      disagreements.add("the reference: " + actual + " after raising " + coverage.getErrors());
    }
    return trial.permitting(List.of(actual.output()));
  }

  private Stream<Rejection> streamRejections(Trial trial, Edition edition) {
    Verifier verifier =
        Verifier.of(
                ClassSource.of(trial.classes())
                    .or(name -> libraryClasses.computeIfAbsent(name, library::find)))
            .withEdition(edition)
            .withDialect(Dialect.SPEC);
    return trial.classes().values().stream()
        .flatMap(bytes -> verifier.verify(bytes).rejections().stream());
  }
}
