package org.jvmtck.tck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.mutant.MutantJvm;
import org.jvmtck.tck.mutant.RealJvm;
import org.jvmtck.tck.reduce.CodeUnderTest;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.result.Shard;

/**
 * Fuzzes each mutant JVM for up to ten seconds. It takes minutes and reads the clock, so it runs
 * only when it is named: {@code -Dtest=MutantJvmMeasurement}.
 */
class MutantJvmMeasurement {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(Long.getLong("mutant.seconds", 10));
  private static final long MAX_CASE_COUNT = Long.getLong("mutant.count", Long.MAX_VALUE);

  @Test
  void fuzzingDetects90PercentOfMutants() {
    List<MutantJvm> jvms =
        MutantJvm.listAll().stream()
            .filter(jvm -> jvm.toString().matches(System.getProperty("mutant.only", ".*")))
            .toList();
    List<Case> found = new ArrayList<>();
    try (RealJvm real = new RealJvm()) {
      for (MutantJvm jvm : jvms) {
        FuzzRun run =
            new FuzzRun(
                jvm.createTarget(real),
                new Fuzzer.Limits(MAX_CASE_COUNT, TIME_LIMIT, Shard.WHOLE, true),
                1);
        Optional<Case> attributed =
            run.findings.stream()
                .map(Finding::tckCase)
                .filter(shrunk -> shrunk.clauses().contains(jvm.violatedClause()))
                .findFirst();
        attributed.ifPresent(found::add);
        System.out.printf(
            "%s %s after %d cases and %d ms: %s%n",
            attributed.isPresent() ? "found " : "MISSED",
            jvm,
            run.statistics.caseCount(),
            run.statistics.elapsed().toMillis(),
            run.findings.stream()
                .map(Finding::tckCase)
                .map(shrunk ->
                    shrunk.id()
                        + " "
                        + shrunk.clauses()
                        + " "
                        + countInstructions(shrunk)
                        + " instructions")
                .toList());
      }
    }
    long medianInstructions = computeMedian(found, MutantJvmMeasurement::countInstructions);
    long medianBytes = computeMedian(found, shrunk -> shrunk.trial().size());
    System.out.printf(
        "found %d of %d; the median finding has %d instructions and %d bytes%n",
        found.size(), jvms.size(), medianInstructions, medianBytes);
    assertThat(10 * found.size()).isGreaterThanOrEqualTo(9 * jvms.size());
    assertThat(medianInstructions).isLessThan(20);
    assertThat(medianBytes).isLessThan(1500);
  }

  /** An invalid class may not be parsable, so this counts the instructions of its twin. */
  private static long countInstructions(Case shrunk) {
    return CodeUnderTest.listOpcodes(shrunk.twin() == null ? shrunk.trial() : shrunk.twin()).size();
  }

  private static long computeMedian(List<Case> cases, ToLongFunction<Case> measure) {
    return cases.stream().mapToLong(measure).sorted().skip(cases.size() / 2).findFirst().orElse(0);
  }
}
