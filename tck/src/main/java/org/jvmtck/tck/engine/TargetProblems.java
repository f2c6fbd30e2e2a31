package org.jvmtck.tck.engine;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.generators.invalid.InvalidProgram;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.expect.TargetExpectations;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.target.Profile;

/** Failures of a target as a whole, which are known before any case runs. */
public final class TargetProblems {
  /**
   * The capabilities that the specification itself requires. Any other is a library gap or a
   * setting.
   */
  private static final Map<String, String> REQUIRED_CAPABILITIES =
      Map.of(
          Capability.THREADS.toString(),
          "threads (JVMS 2.5, 2.11.10)",
          Capability.CLASS_LOADERS.toString(),
          "user-defined class loaders (JVMS 5.3.2)",
          Capability.METHOD_HANDLES.toString(),
          "invokedynamic and method handles (JVMS 5.4.3.5, 6.5)",
          Capability.MODULES.toString(),
          "run-time modules (JVMS 5.3.6)",
          Profile.CATCHES_LINKAGE_ERRORS,
          "linkage errors that a program can catch (JVMS 2.10, 5.4)");

  private TargetProblems() {}

  /**
   * Returns one message for each problem of {@code target}.
   *
   * @param missingCapabilities those that it lacks and that the selected cases need
   */
  public static List<String> findProblems(ProbedTarget target, Set<String> missingCapabilities) {
    TargetExpectations expectations = target.expectations();
    List<String> problems = new ArrayList<>(expectations.findRegressions());
    if (!expectations.recordsCapabilities()) {
      for (String name : new TreeSet<>(missingCapabilities)) {
        if (REQUIRED_CAPABILITIES.containsKey(name)) {
          problems.add(
              "%s lacks the capability '%s', but the specification requires %s; to accept that for now, record it with --update-expectations"
                  .formatted(target.getName(), name, REQUIRED_CAPABILITIES.get(name)));
        } else if (target.profile().crashingCapabilities().stream()
            .anyMatch(capability -> capability.toString().equals(name))) {
          problems.add(
              "%s crashes or hangs on the probe for the capability '%s'; to accept that for now, record it with --update-expectations"
                  .formatted(target.getName(), name));
        }
      }
    }
    Profile profile = target.profile();
    int claimedVersion = Edition.SE_8.highestVersion() - Edition.SE_8.release() + profile.release();
    if (profile.highestVersion() < claimedVersion
        && !target.isEditionChosen()
        && !expectations.recordsEdition()) {
      problems.add(
          "%s claims Java %d but rejects class-file version %d, so only the cases of %s ran; to accept that, give --edition %d"
              .formatted(
                  target.getName(),
                  profile.release(),
                  profile.highestVersion() + 1,
                  profile.edition(),
                  profile.edition().release()));
    }
    return problems;
  }

  /** The capabilities that {@code target} lacks and that some of {@code cases} need. */
  public static Set<String> findMissingCapabilities(ProbedTarget target, List<Case> cases) {
    Set<String> names = new HashSet<>();
    for (Case tckCase : cases) {
      Optional<Reason> skipReason = target.getSkipReason(tckCase);
      if (skipReason.orElse(null) instanceof Reason.MissingCapabilities(List<String> missing)) {
        names.addAll(missing);
      } else if (skipReason.isEmpty()
          && !target.profile().catchesLinkageErrors()
          && NamedErrors.shownIn(tckCase.trial().permitted()).stream()
              .anyMatch(LinkageError.class::isAssignableFrom)) {
        names.add(Profile.CATCHES_LINKAGE_ERRORS);
      }
    }
    return names;
  }

  /**
   * The capabilities that {@code target} lacks and that programs generated from {@code requested}
   * need.
   */
  public static Set<String> findMissingCapabilities(ProbedTarget target, Repertoire requested) {
    Set<String> names = new HashSet<>();
    for (Capability capability : Capability.values()) {
      if (!target.profile().capabilities().contains(capability)
          && !requested
              .within(EnumSet.complementOf(EnumSet.of(capability)))
              .omitted()
              .equals(requested.omitted())) {
        names.add(capability.toString());
      }
    }
    if (!target.profile().catchesLinkageErrors()
        && (requested.has(Feature.INITIALIZERS) || InvalidProgram.isPossible(requested))) {
      names.add(Profile.CATCHES_LINKAGE_ERRORS);
    }
    return names;
  }

  /** The problem of a target whose circuit breaker opened. */
  public static String describeUnresponsive(String targetName) {
    return targetName
        + " exceeded the time or output limit on consecutive cases, so the remaining cases did not run";
  }
}
