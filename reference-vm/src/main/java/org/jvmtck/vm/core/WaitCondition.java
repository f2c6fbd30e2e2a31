package org.jvmtck.vm.core;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The condition that a thread waits for.
 *
 * @param deadline the time at which the thread resumes even if the condition is not satisfied
 * @param description the text for a deadlock report
 */
record WaitCondition(
    GuestThread.State state,
    long deadline,
    BooleanSupplier isSatisfied,
    Supplier<String> description) {
  static final long NO_DEADLINE = Long.MAX_VALUE;

  static long computeDeadline(long now, long nanos) {
    return nanos > NO_DEADLINE - now ? NO_DEADLINE : now + nanos;
  }

  static WaitCondition withoutTimeout(BooleanSupplier condition, Supplier<String> description) {
    return new WaitCondition(GuestThread.State.WAITING, NO_DEADLINE, condition, description);
  }
}
