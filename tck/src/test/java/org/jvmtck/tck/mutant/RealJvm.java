package org.jvmtck.tck.mutant;

import java.nio.file.Path;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;

/** The HotSpot that runs these tests, in two processes that all the mutant JVMs share. */
public final class RealJvm implements Target, AutoCloseable {
  /** Unverified code may crash it, which must leave no file behind. */
  private static final String JAVA =
      "'"
          + Path.of(System.getProperty("java.home"), "bin", "java")
          + "' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash";

  private final Target target = CommandTarget.parse(JAVA);
  private final Session verifyingSession = target.open(Edition.LATEST);
  private final Session nonVerifyingSession =
      CommandTarget.parse(JAVA + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote")
          .open(Edition.LATEST);

  @Override
  public String name() {
    return "real";
  }

  @Override
  public Profile probe() {
    return target.probe();
  }

  @Override
  public Session open(Edition edition) {
    return this::run;
  }

  synchronized Observation run(Trial trial) {
    return verifyingSession.run(trial);
  }

  synchronized Observation runUnverified(Trial trial) {
    return nonVerifyingSession.run(trial);
  }

  @Override
  public void close() {
    verifyingSession.close();
    nonVerifyingSession.close();
  }
}
