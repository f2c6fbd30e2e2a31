package org.jvmtck.tck.target;

import java.util.List;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.probe.Probe;

/** A JVM under test. The kit opens one session for each of its threads. */
public interface Target {
  /** The name in reports. */
  String name();

  /**
   * Opens a session, which one thread at a time uses.
   *
   * @param edition the rules to apply, for a target that supports several editions
   */
  Session open(Edition edition);

  /**
   * Detects the target's edition and capabilities by running small programs on it.
   *
   * @throws org.jvmtck.tck.text.KitException if it cannot run the smallest one
   */
  default Profile probe() {
    try (Session session = open(Edition.LATEST)) {
      return Probe.detectProfile(name(), session);
    }
  }

  /**
   * Whether {@link Session#runBatch} starts a new process for each batch, so that a large batch
   * saves time however long it takes.
   */
  default boolean packsPrograms() {
    return false;
  }

  /** Runs programs one after another. No program may see the classes of an earlier one. */
  @FunctionalInterface
  interface Session extends AutoCloseable {
    /**
     * Runs the trial's main class. A crash or a hang is an observation, and the session goes on.
     */
    Observation run(Trial trial);

    /**
     * Runs a prefix of {@code trials} in one process, which may be empty if batches save no time.
     * An observation's standard error may include that of other programs in the batch.
     */
    default List<Observation> runBatch(List<Trial> trials) {
      return List.of();
    }

    /**
     * The trials that {@link #runBatch} has run ahead and has not returned, and that have failed.
     * This is a forecast for the caller's own batches, and no verdict.
     */
    default List<Trial> listUpcomingFailures() {
      return List.of();
    }

    /** Whether the next program will run in a process that has already run other programs. */
    default boolean hasRunPrograms() {
      return false;
    }

    /** Runs a trial again as the first program of a new process. */
    default Observation rerunIsolated(Trial trial) {
      return run(trial);
    }

    @Override
    default void close() {}
  }
}
