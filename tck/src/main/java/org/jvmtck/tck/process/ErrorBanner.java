package org.jvmtck.tck.process;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** The lines that a target writes to standard error for every program. */
final class ErrorBanner {
  private final Target.Session isolatedSession;
  private @Nullable Set<String> lines;

  ErrorBanner(Target.Session isolatedSession) {
    this.isolatedSession = isolatedSession;
  }

  /** Whether the standard error of {@code isolated} has any other line. */
  boolean hasOwnErrors(Observation isolated) {
    if (isolated.errors().isBlank()) {
      return false;
    }
    if (lines == null) {
      lines = collectLines(isolatedSession.run(ProbePrograms.createPrinter("banner")));
    }
    return !lines.containsAll(collectLines(isolated));
  }

  private static Set<String> collectLines(Observation observation) {
    return observation.errors().replaceAll("\\d+", "").lines().collect(toSet());
  }
}
