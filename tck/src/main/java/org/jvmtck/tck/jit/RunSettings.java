package org.jvmtck.tck.jit;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.jit.JitProgram.Schedule;

/**
 * How methods run on a target: the options of its process, the number of calls, and the CPU time
 * after which a method counts as hung, if the timeout does not come first.
 */
record RunSettings(List<String> vmOptions, Schedule schedule, Duration maxCpuTime) {
  static final Duration NO_CPU_LIMIT = Duration.ofDays(1);

  RunSettings withoutCpuLimit() {
    return new RunSettings(vmOptions, schedule, NO_CPU_LIMIT);
  }

  /** HotSpot lets a later option override an earlier one. */
  RunSettings withExtraOptions(List<String> extraOptions) {
    return new RunSettings(
        Stream.concat(vmOptions.stream(), extraOptions.stream()).toList(), schedule, maxCpuTime);
  }

  RunSettings withoutOptions(List<String> options) {
    return new RunSettings(
        vmOptions.stream().filter(other -> !options.contains(other)).toList(),
        schedule,
        maxCpuTime);
  }

  RunSettings withSchedule(Schedule other) {
    return new RunSettings(vmOptions, other, maxCpuTime);
  }
}
