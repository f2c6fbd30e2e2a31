package org.jvmtck.tck.engine;

import org.jvmtck.tck.run.Oracle;

/** Takes over unconfirmed failures, to deduplicate or reduce them. It gets one call at a time. */
@FunctionalInterface
public interface FailureTriage {
  /** Returns the failure with the result that it counts as. */
  Execution triageFailure(Execution failure, Context context);

  /**
   * The resources of the calling thread.
   *
   * @param executor the one that ran the failure, and that can confirm it
   * @param searchExecutor one for other programs, which keeps them out of the first one's processes
   * @param isTargetUnresponsive whether the run ends here, because the circuit breaker has opened
   */
  record Context(
      CaseExecutor executor,
      CaseExecutor searchExecutor,
      Oracle oracle,
      boolean isTargetUnresponsive) {}
}
