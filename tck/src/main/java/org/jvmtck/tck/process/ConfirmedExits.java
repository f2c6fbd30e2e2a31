package org.jvmtck.tck.process;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jvmtck.tck.probe.RejectionMessage;
import org.jvmtck.tck.target.Observation;

/**
 * The messages with which a target has exited both in a pack and in the program's own process. An
 * incomplete JVM exits for a few reasons, and one process for each exit is the least it can cost.
 */
final class ConfirmedExits {
  /** A code or a line number, as opposed to a process id, an address or a part of a name. */
  private static final Pattern SMALL_NUMBER = Pattern.compile("(?<![\\w$])\\d{1,4}(?![\\w$])");

  private static final Pattern TEMP_PATH =
      Pattern.compile(Pattern.quote(ProcessReaper.TEMP_PREFIX) + "\\d*");

  private final Set<Exit> confirmed = new HashSet<>();
  private final SpotChecks spotChecks = new SpotChecks();
  private boolean isContradicted;

  /** {@code message} has the exit status, and standard error without numbers and class names. */
  private record Exit(
      List<Class<? extends Throwable>> expectedErrors, String message, List<String> smallNumbers) {
    static Exit of(RelocatableProgram program, Observation observation) {
      String errors = observation.errors();
      return new Exit(
          program.getShape().expectedErrors(),
          new RejectionMessage(errors, observation.exitStatus()).normalize(program.getTrial()),
          SMALL_NUMBER
              .matcher(TEMP_PATH.matcher(errors).replaceAll(""))
              .results()
              .map(MatchResult::group)
              .toList());
    }
  }

  /** Whether {@code program} would exit like {@code packed} in its own process. */
  synchronized boolean isTrusted(RelocatableProgram program, Observation packed) {
    return !isContradicted && confirmed.contains(Exit.of(program, packed)) && !spotChecks.isDue();
  }

  /**
   * An exit is confirmed only if {@code isolated} is an exit with a message: a crash or a silent
   * exit can come from memory that an earlier program has corrupted. Once a program has exited only
   * in a pack, or a confirmed exit has differed from its rerun, no exit is trusted.
   */
  synchronized void recordRerun(
      RelocatableProgram program, Observation packed, Observation isolated, boolean hasMessage) {
    Exit exit = Exit.of(program, packed);
    boolean isSame =
        isolated.ending() == Observation.Ending.STOPPED
            && exit.equals(Exit.of(program, isolated))
            && normalize(program, packed).equals(normalize(program, isolated));
    isContradicted |=
        isolated.ending() == Observation.Ending.COMPLETED || (!isSame && confirmed.contains(exit));
    if (isSame && hasMessage && !ConfirmedFailures.dependsOnCompilation(isolated)) {
      confirmed.add(exit);
    }
  }

  private static String normalize(RelocatableProgram program, Observation observation) {
    return RejectionMessage.of(observation, 0).normalize(program.getTrial());
  }
}
