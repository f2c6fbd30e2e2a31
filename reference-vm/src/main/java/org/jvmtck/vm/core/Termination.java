package org.jvmtck.vm.core;

/** Why a {@linkplain Scheduler#run run} ended. */
public sealed interface Termination {
  /** The body of the run returned. */
  record Completed() implements Termination {}

  /** The program ended the machine (5.7). */
  record Halted(int status) implements Termination {}

  /** All threads are blocked. The report lists the wait condition and the monitors of each. */
  record Deadlocked(String report) implements Termination {}

  /** The step limit was exceeded. */
  record StepLimitExceeded() implements Termination {}

  /** The timeout expired. */
  record TimedOut() implements Termination {}
}
