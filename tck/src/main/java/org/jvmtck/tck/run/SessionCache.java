package org.jvmtck.tck.run;

import java.util.EnumMap;
import java.util.Map;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.target.Target;

/** One thread's sessions of a target: one for each edition, opened when it is first needed. */
public final class SessionCache implements AutoCloseable {
  private final Target target;
  private final Map<Edition, Target.Session> sessions = new EnumMap<>(Edition.class);

  public SessionCache(Target target) {
    this.target = target;
  }

  public Target.Session getSession(Edition edition) {
    return sessions.computeIfAbsent(edition, target::open);
  }

  /** Closes the sessions. A later call of {@link #getSession} opens a new one. */
  @Override
  public void close() {
    sessions.values().forEach(Target.Session::close);
    sessions.clear();
  }
}
