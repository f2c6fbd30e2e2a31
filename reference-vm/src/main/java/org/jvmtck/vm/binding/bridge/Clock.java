package org.jvmtck.vm.binding.bridge;

import java.time.Instant;
import org.jvmtck.vm.core.Machine;

/**
 * The time of day, which follows the scheduler's clock so that sleeps and timeouts agree with it.
 */
public final class Clock {
  /** Where a virtual clock starts: the first instant of 2020. */
  private static final Instant VIRTUAL_START = Instant.ofEpochSecond(1_577_836_800L);

  private Clock() {}

  public static Instant getCurrentTime(Machine machine) {
    return machine.getSettings().realTime()
        ? Instant.now()
        : VIRTUAL_START.plusNanos(machine.getScheduler().getNanoTime());
  }
}
