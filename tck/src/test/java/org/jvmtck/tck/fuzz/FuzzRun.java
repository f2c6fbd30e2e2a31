package org.jvmtck.tck.fuzz;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/** One run of the fuzzer with seed 1, which keeps its findings in memory. */
final class FuzzRun implements Fuzzer.Listener {
  final List<Finding> findings = new ArrayList<>();
  final Fuzzer.Statistics statistics;

  FuzzRun(Target target, Fuzzer.Limits limits, int jobs) {
    this(ProbedTarget.probe(target, null, Expectations.NONE), limits, jobs);
  }

  FuzzRun(ProbedTarget target, Fuzzer.Limits limits, int jobs) {
    Repertoire repertoire = Repertoire.of(target.profile().edition());
    ReferenceTarget reference = new ReferenceTarget("reference", null, Duration.ofMinutes(1));
    Fuzzer fuzzer =
        new Fuzzer(
            reference,
            List.of(target),
            number -> GeneratedCaseId.ofSequenceNumber(repertoire, 1, number).generateCase(),
            limits,
            this);
    fuzzer.run(jobs);
    statistics = fuzzer.getStatistics();
  }

  @Override
  public void onUnresponsive(Finding original) {
    findings.add(original);
  }

  @Override
  public void onConfirmed(Finding original) {}

  @Override
  public void onFlaky(Execution execution) {}

  @Override
  public void onShrunk(Finding original, Optional<Finding> shrunk) {
    shrunk.ifPresent(findings::add);
  }
}
