package org.jvmtck.tck.cli;

import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.ShutdownSequence;

/**
 * Runs work whose results are reported exactly once: at its end, on an error, or on Ctrl-C or
 * SIGTERM.
 */
final class InterruptibleRun {
  private final Reporter reporter;
  private volatile boolean interrupted;
  private @Nullable RunResults results;

  @FunctionalInterface
  interface Reporter {
    /** Prints and writes the results so far, and returns them. */
    RunResults report(boolean isInterrupted);
  }

  private InterruptibleRun(Reporter reporter) {
    this.reporter = reporter;
  }

  /**
   * Runs {@code work} and returns the reported results.
   *
   * @param stop makes the work record no further result
   */
  static RunResults execute(Runnable work, Runnable stop, Reporter reporter, ErrorReporter errors) {
    InterruptibleRun run = new InterruptibleRun(reporter);
    Runnable interrupt =
        () -> {
          run.interrupted = true;
          stop.run();
        };
    try (var _ = ShutdownSequence.register(ShutdownSequence.Phase.STOP_RUN, interrupt);
        var _ =
            ShutdownSequence.register(
                ShutdownSequence.Phase.WRITE_REPORTS, () -> run.reportSafely(errors))) {
      try {
        work.run();
      } catch (KitException e) {
        interrupt.run();
        run.reportSafely(errors);
        throw e;
      }
      return run.reportOnce();
    }
  }

  private void reportSafely(ErrorReporter errors) {
    try {
      reportOnce();
    } catch (RuntimeException e) {
      errors.reportFailure(e);
    }
  }

  private synchronized RunResults reportOnce() {
    if (results == null) {
      results = reporter.report(interrupted);
    }
    return results;
  }
}
