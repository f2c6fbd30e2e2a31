package org.jvmtck.tck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.mutant.MutantJvm;
import org.jvmtck.tck.mutant.StressMutants;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

class StressFuzzerTest {
  private static StressRun fuzzThreads(MutantJvm mutant, int count) {
    return new StressRun(
        StressMutants.createTarget(
            mutant, new ReferenceTarget("reference", null, Duration.ofMinutes(5))),
        StressMode::createThreadsMode,
        new Fuzzer.Limits(count, null, Shard.WHOLE, false));
  }

  @Test
  void shrinksAFailureAndCountsTheNextAsItsDuplicate() {
    StressRun run =
        fuzzThreads(
            StressMutants.listMemoryModelMutants().stream()
                .filter(mutant -> mutant.name().contains("static methods"))
                .findFirst()
                .orElseThrow(),
            30);

    assertThat(run.fuzzer.getStatistics().statusCounts().get(Status.FAILED)).isGreaterThan(1);
    assertThat(run.findings)
        .singleElement()
        .satisfies(finding -> assertThat(finding.tckCase().clauses()).isEmpty());
    assertThat(run.sources.getFirst())
        .contains("synchronized (static method):")
        .containsOnlyOnce(": int, field")
        .doesNotContain("volatile");
  }

  @Test
  void findsNothingOnACorrectJvmThatSwitchesThreadsOften() {
    StressRun run = fuzzThreads(StressMutants.createPreemptingJvm(), 20);

    assertThat(run.findings).isEmpty();
    assertThat(run.fuzzer.describeOutcome())
        .singleElement()
        .asString()
        .contains("one processor")
        .endsWith(": 20");
  }

  @ParameterizedTest
  @CsvSource({
    "Killed, 137, 0",
    "# There is insufficient memory for the Java Runtime Environment, 1, 0",
    "Segmentation fault, 139, 1"
  })
  void aCrashIsAFindingUnlessTheMachineIsOutOfMemory(
      String stderr, int exitStatus, int findingCount) {
    Target crashing =
        new Target() {
          @Override
          public String name() {
            return "crashing";
          }

          @Override
          public Profile probe() {
            return Profile.ofEveryEdition("Other VM");
          }

          @Override
          public Session open(Edition edition) {
            return _ -> new Observation(Observation.Ending.CRASHED, "", stderr, exitStatus);
          }
        };

    StressRun run =
        new StressRun(
            crashing,
            StressMode::createThreadsMode,
            new Fuzzer.Limits(1, null, Shard.WHOLE, false));

    assertThat(run.findings).hasSize(findingCount);
    assertThat(run.fuzzer.getStatistics().caseCount()).isEqualTo(findingCount);
  }

  @Test
  void givesNoVerdictIfNoThreadsOverlapped(@TempDir Path out) {
    CliResult kit =
        CliResult.run(
            "fuzz",
            "--mode",
            "threads",
            "--vm",
            CliResult.HOTSPOT,
            "--profile=-XX:ActiveProcessorCount=1",
            "--count",
            "2",
            "--timeout",
            "5m",
            "--no-report",
            "--out",
            out);

    assertThat(kit.status()).as(kit.out() + kit.err()).isEqualTo(2);
    assertThat(kit.out()).contains("Could not be tested on java, because it has one processor");
  }
}
