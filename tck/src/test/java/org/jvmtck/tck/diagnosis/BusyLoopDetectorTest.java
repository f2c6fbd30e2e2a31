package org.jvmtck.tck.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;

class BusyLoopDetectorTest {
  private static final Case PLAINEST =
      PrerequisiteCases.findById("prerequisite/throws-ClassCircularityError").orElseThrow();

  /** The target starts in 100 ms. A timeout after 10 s came from the wall clock, as in a pause. */
  @ParameterizedTest
  @CsvSource({"TIMED_OUT, 2200, true", "TIMED_OUT, 10000, false", "FAILED, 100, false"})
  void acceptsOnlyATimeoutAtTheCpuLimit(Status status, double millis, boolean isBusyLoop) {
    List<Duration> cpuLimits = new ArrayList<>();
    CheckRunner runner =
        new CheckRunner() {
          @Override
          public Result executeOnce(Case tckCase) {
            cpuLimits.add(tckCase.trial().ownProcess().maxCpuTimePerLine());
            boolean isPlainest = tckCase.id().equals(PLAINEST.id());
            return Result.ofSkipped(tckCase, "vm", new Reason.None())
                .withStatus(isPlainest ? status : Status.PASSED, new Reason.None())
                .withMillis(isPlainest ? millis : 100);
          }

          @Override
          public Result executeAndConfirm(Case tckCase) {
            throw new UnsupportedOperationException();
          }

          @Override
          public Observation observe(Trial trial) {
            throw new UnsupportedOperationException();
          }
        };

    assertThat(BusyLoopDetector.findBusyLoop(PLAINEST, runner).isPresent()).isEqualTo(isBusyLoop);
    assertThat(cpuLimits).startsWith(null, Duration.ofSeconds(2)).hasSize(isBusyLoop ? 3 : 2);
  }
}
