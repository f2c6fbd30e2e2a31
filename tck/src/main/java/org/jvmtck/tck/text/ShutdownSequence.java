package org.jvmtck.tck.text;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The kit's one shutdown hook, which runs its actions in the order of their phases. The JVM's own
 * hooks run concurrently, in no order.
 */
public final class ShutdownSequence {
  private static final List<Registration> REGISTRATIONS = new CopyOnWriteArrayList<>();

  static {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(ShutdownSequence::runActions, "jvmtck-shutdown"));
  }

  private ShutdownSequence() {}

  /** The steps of a shutdown, in order. */
  public enum Phase {
    STOP_RUN,
    KILL_TARGETS,
    WRITE_REPORTS,
    FINISH_WRITES
  }

  /** An action that runs at shutdown unless it is closed first. */
  public record Registration(Phase phase, Runnable action) implements AutoCloseable {
    @Override
    public void close() {
      REGISTRATIONS.remove(this);
    }
  }

  public static Registration register(Phase phase, Runnable action) {
    Registration registration = new Registration(phase, action);
    REGISTRATIONS.add(registration);
    return registration;
  }

  private static void runActions() {
    for (Phase phase : Phase.values()) {
      REGISTRATIONS.stream()
          .filter(registration -> registration.phase() == phase)
          .forEach(registration -> registration.action().run());
    }
  }
}
