package org.jvmtck.tck.probe;

import java.util.function.Supplier;
import org.jvmtck.tck.target.Observation;

/** Intercepts each program of a probe, to show progress, keep evidence or answer from a cache. */
@FunctionalInterface
public interface ProbeMonitor {
  ProbeMonitor NONE = (_, execution) -> execution.get();

  /** Returns what the target does with {@code program}. {@code execution} runs it, with a retry. */
  Observation observe(ProbeProgram program, Supplier<Observation> execution);

  /** How many programs the probe may run at once. It still reports them one by one, in order. */
  default int getJobCount() {
    return 1;
  }
}
