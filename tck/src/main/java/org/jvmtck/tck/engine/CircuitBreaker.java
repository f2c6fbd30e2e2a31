package org.jvmtck.tck.engine;

import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/**
 * Stops the use of a target that exceeds the time or output limit on every case: one that has never
 * done anything else, or that no longer runs the smallest program. It is thread-safe.
 */
final class CircuitBreaker {
  /** With the default timeout, this many and the smallest program take about a minute. */
  private static final int MAX_CONSECUTIVE_HANGS = 3;

  private int consecutiveHangs;
  private boolean hasResponded;
  private boolean open;

  /** Records a result that {@code executor} has just returned on this thread. */
  void recordResult(Result result, CaseExecutor executor) {
    boolean isHang =
        result.status() == Status.TIMED_OUT
            || result.reason() instanceof Reason.OutputLimitExceeded;
    if (result.status() != Status.UNSUPPORTED && countHang(isHang)) {
      reset(hasResponded() && executor.isResponsive());
    }
  }

  /** Returns whether the limit is reached. */
  private synchronized boolean countHang(boolean isHang) {
    hasResponded |= !isHang;
    consecutiveHangs = isHang ? consecutiveHangs + 1 : 0;
    return consecutiveHangs >= MAX_CONSECUTIVE_HANGS && !open;
  }

  private synchronized boolean hasResponded() {
    return hasResponded;
  }

  private synchronized void reset(boolean isResponsive) {
    consecutiveHangs = 0;
    open |= !isResponsive;
  }

  /** Whether the last case hung, so that the next few decide whether the breaker opens. */
  synchronized boolean isUndecided() {
    return consecutiveHangs > 0 && !open;
  }

  synchronized boolean isOpen() {
    return open;
  }
}
