package org.jvmtck.tck.engine;

import org.jvmtck.spec.Edition;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;

/** An SE 11 target with every capability, which always returns {@code session}. */
public record ScriptedTarget(Target.Session session) implements Target {
  @Override
  public String name() {
    return "scripted";
  }

  @Override
  public Session open(Edition edition) {
    return session;
  }

  @Override
  public Profile probe() {
    return Profile.ofEveryEdition("").withEdition(Edition.SE_11);
  }
}
