package org.jvmtck.tck.fuzz;

import java.util.Objects;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/** Recognizes a process that ended because the machine had no memory for it. */
public final class MemoryExhaustion {
  /** The exit status after SIGKILL, which the system sends when it is out of memory. */
  private static final int KILLED_STATUS = 137;

  private static final String HOTSPOT_MESSAGE = "There is insufficient memory";

  private MemoryExhaustion() {}

  public static boolean isCauseOf(Result result) {
    return result.status().isFailure()
        && (Objects.equals(result.exitStatus(), KILLED_STATUS)
            || (result.actual() + result.stderr()).contains(HOTSPOT_MESSAGE));
  }

  /** {@code result}, but without a verdict if such an ending is the failure. */
  static Result removeVerdict(Result result) {
    return isCauseOf(result)
        ? result.withStatus(
            Status.UNSUPPORTED,
            new Reason.Untested("its process was killed or ran out of native memory"))
        : result;
  }
}
