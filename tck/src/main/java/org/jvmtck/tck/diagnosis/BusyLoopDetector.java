package org.jvmtck.tck.diagnosis;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/**
 * Ends a plainest case that is likely to loop forever long before the timeout. Such a case has a
 * few instructions, so it needs hardly more CPU time than the start of the JVM.
 */
final class BusyLoopDetector {
  private static final Duration MIN_CPU_TIME = Duration.ofSeconds(1);
  private static final int MAX_START_TIMES = 10;

  /** A process that got less than one part in this many of a processor may have been paused. */
  private static final int MAX_SLOWDOWN = 4;

  private BusyLoopDetector() {}

  /**
   * The result of {@code plainest} if it uses up its CPU time; otherwise it has to run as usual.
   */
  static Optional<Result> findBusyLoop(Case plainest, CheckRunner runner) {
    Result start = runner.executeOnce(withOwnProcess(CheckProgram.combine(List.of()), null));
    Duration cpuTime = MIN_CPU_TIME.plusMillis((long) (MAX_START_TIMES * start.millis()));
    Supplier<Optional<Result>> attempt =
        () ->
            Optional.of(runner.executeOnce(withOwnProcess(plainest, cpuTime)))
                .filter(result -> result.status() == Status.TIMED_OUT)
                .filter(result -> result.millis() < MAX_SLOWDOWN * cpuTime.toMillis());
    // As for any timeout, a second process shows that the first was not paused.
    return attempt.get().flatMap(_ -> attempt.get());
  }

  private static Case withOwnProcess(Case tckCase, @Nullable Duration maxCpuTime) {
    return tckCase.withTrials(
        tckCase.trial().in(new OwnProcess(List.of(), null, List.of(), maxCpuTime)), null);
  }
}
