package org.jvmtck.tck.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.text.ShutdownSequence;

/** Kills what targets leave running when the kit exits, is interrupted or is killed. */
final class ProcessReaper {
  /** Inherited by all descendants of a target, so that an orphan can be found. */
  private static final String VARIABLE = "JVMTCK_RUN";

  private static final String RUN_ID =
      ProcessHandle.current().pid() + "-" + System.nanoTime() + "x";

  /** Starts the name of each temporary directory of this run. */
  static final String TEMP_PREFIX = "jvmtck-" + RUN_ID + "-";

  /**
   * After SIGKILL the kit runs no code, but its pipes close. So a shell waits for the end of its
   * input, and then kills each process that has the run id and deletes the temporary directories.
   */
  private static final String WATCHDOG_SCRIPT =
      """
      trap '' HUP INT TERM
      read -r nothing
      for file in $(grep -lF -e "$1" /proc/[0-9]*/environ); do
        process=${file%/environ}
        kill -KILL "${process#/proc/}"
      done
      rm -rf -- "$2"*
      """;

  private static final Duration WATCHDOG_TIMEOUT = Duration.ofSeconds(5);
  private static final @Nullable Process WATCHDOG = startWatchdog();
  private static final Set<TargetProcess> RUNNING = new HashSet<>();
  private static boolean shuttingDown;

  static {
    ShutdownSequence.register(ShutdownSequence.Phase.KILL_TARGETS, ProcessReaper::killAll);
  }

  private ProcessReaper() {}

  private static @Nullable Process startWatchdog() {
    Path prefix = Path.of(System.getProperty("java.io.tmpdir"), TEMP_PREFIX).toAbsolutePath();
    try {
      return new ProcessBuilder(
              "sh",
              "-c",
              WATCHDOG_SCRIPT,
              "jvmtck-watchdog",
              VARIABLE + "=" + RUN_ID,
              prefix.toString())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException _) {
      return null; // The system has no shell.
    }
  }

  static synchronized Process startProcess(ProcessBuilder builder, TargetProcess owner)
      throws IOException, InterruptedException {
    blockDuringShutdown(Duration.ZERO);
    builder.environment().put(VARIABLE, RUN_ID);
    Process process = builder.start();
    RUNNING.add(owner);
    return process;
  }

  static synchronized void unregister(TargetProcess process) {
    RUNNING.remove(process);
  }

  /**
   * Never returns if the kit shuts down within {@code gracePeriod}, so that a target which the
   * shutdown killed is not reported as crashed.
   */
  static synchronized void blockDuringShutdown(Duration gracePeriod) throws InterruptedException {
    long deadline = System.nanoTime() + gracePeriod.toNanos();
    while (shuttingDown || deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(
          ProcessReaper.class, shuttingDown ? Long.MAX_VALUE : deadline - System.nanoTime());
    }
  }

  private static synchronized void killAll() {
    shuttingDown = true;
    Set.copyOf(RUNNING).forEach(TargetProcess::close);
    if (WATCHDOG != null) {
      try {
        WATCHDOG.getOutputStream().close();
        WATCHDOG.waitFor(WATCHDOG_TIMEOUT);
      } catch (IOException | InterruptedException _) {
        // The kit's exit closes the pipe too.
      }
    }
  }
}
