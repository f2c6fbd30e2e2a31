package org.jvmtck.tck.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.target.Observation;

/**
 * Separates a hang from a pause, such as one of an overloaded machine. A program that times out is
 * rerun in a new process while the first stays alive. If the rerun ends in time, the first process
 * gets twice the timeout more: a paused one finishes, and a hung one does not.
 */
final class TimeoutChecker {
  private static final int EXTRA_TIMEOUTS = 2;

  /** A process that has used this share of the timeout in CPU time was not paused. */
  private static final double MIN_CPU_SHARE = 0.8;

  private final boolean isProcessPerProgram;
  private @Nullable Trial lastTrial;
  private @Nullable Observation lastRerun;

  /** With {@code isProcessPerProgram}, a program that was busy until its timeout has no rerun. */
  TimeoutChecker(boolean isProcessPerProgram) {
    this.isProcessPerProgram = isProcessPerProgram;
  }

  /**
   * Waits for the end of one program in {@code process}.
   *
   * @param rerun runs {@code trial} in a new process, with no second attempt
   */
  Observation await(
      TargetProcess process,
      @Nullable String marker,
      Trial trial,
      Duration timeout,
      Supplier<Observation> rerun) {
    // After a confirmed hang, the next one needs no second timeout.
    boolean followsHang = lastRerun != null && lastRerun.ending() == Observation.Ending.TIMED_OUT;
    lastRerun = null;
    Observation first = process.await(marker, timeout);
    if (first.ending() != Observation.Ending.TIMED_OUT) {
      return first;
    }
    lastTrial = trial;
    boolean wasBusy =
        isProcessPerProgram
            && process.getCpuTime().toNanos() >= MIN_CPU_SHARE * timeout.toNanos()
            && !mayStartThreads(trial);
    lastRerun = followsHang || wasBusy ? first : rerun.get();
    return lastRerun.ending() == Observation.Ending.TIMED_OUT
        ? first
        : process.await(marker, timeout.multipliedBy(EXTRA_TIMEOUTS));
  }

  /** The CPU time of several threads can reach the timeout in spite of a pause. */
  private static boolean mayStartThreads(Trial trial) {
    return trial.classes().values().stream()
        .anyMatch(bytes -> new String(bytes, ISO_8859_1).contains("java/lang/Thread"));
  }

  /** The rerun of {@code trial}, if it was the last program and timed out in both processes. */
  @SuppressWarnings("ReferenceEquality") // A trial's classes are a function, which has no equality.
  Optional<Observation> findConfirmedHang(Trial trial) {
    return Optional.ofNullable(lastRerun)
        .filter(rerun -> trial == lastTrial && rerun.ending() == Observation.Ending.TIMED_OUT);
  }
}
