package org.jvmtck.tck.mutant;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/** Runs cases on test doubles through the engine. Its two reference VMs boot once. */
public final class DiagnosedRun implements AutoCloseable {
  private static final long SEED = 15;
  private static final List<Case> SHUFFLED_CASES =
      BuiltInCases.listAll().stream()
          .filter(tckCase ->
              !tckCase.needsUnusualResources()
                  && tckCase.group() == null
                  && tckCase.trial().ownProcess() == null
                  && !tckCase.isUnder("jls.17")
                  && !tckCase.requires().contains(Capability.SMALL_HEAP))
          .sorted(
              Comparator.comparingLong(
                  tckCase -> new SplittableRandom(SEED + tckCase.id().hashCode()).nextLong()))
          .toList();

  private final ReferenceTarget doubleVm = createReference();
  private final ReferenceTarget oracleVm = createReference();

  /** Closing a runner ends the VM of its oracle, so they stay open. */
  private final List<SuiteRunner> runners = new ArrayList<>();

  private static ReferenceTarget createReference() {
    return new ReferenceTarget("reference", null, Duration.ofMinutes(1));
  }

  /**
   * A seeded sample of the quick built-in cases that satisfy {@code filter}. New cases change
   * little of it.
   */
  public static List<PlannedCase> sampleCases(Predicate<Case> filter, int count) {
    return SHUFFLED_CASES.stream().filter(filter).limit(count).map(PlannedCase::of).toList();
  }

  public static Stream<PlannedCase> generateCases(int count) {
    return LongStream.range(0, count)
        .mapToObj(
            number -> GeneratedCaseId.ofSequenceNumber(Repertoire.of(Edition.SE_8), 1, number))
        .map(PlannedCase::of);
  }

  public Target createTarget(DefectiveVm vm) {
    return vm.createTarget(doubleVm);
  }

  public List<Result> run(DefectiveVm vm, List<PlannedCase> cases, Expectations expectations) {
    return run(ProbedTarget.probe(createTarget(vm), null, expectations), cases);
  }

  public List<Result> run(ProbedTarget target, List<PlannedCase> cases) {
    SuiteRunner runner = new SuiteRunner(List.of(target), oracleVm);
    runners.add(runner);
    List<Result> results = new ArrayList<>();
    runner.runOnCallerThread(
        RunPlan.ofList(cases).withDiagnosis(RunPlan.Diagnosis.SUITE),
        execution -> results.add(execution.getResult()));
    return results;
  }

  @Override
  public void close() {
    runners.forEach(SuiteRunner::close);
    doubleVm.open(Edition.LATEST).close();
  }
}
