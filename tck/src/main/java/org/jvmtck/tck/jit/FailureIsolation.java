package org.jvmtck.tck.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jvmtck.generators.jit.JitProgram.Schedule;
import org.jvmtck.tck.result.Status;

/** Finds settings under which a method fails reliably in a process of its own. */
final class FailureIsolation {
  /** A compiler that works in the background needs time, which other methods gave it before. */
  private static final int EXTRA_CALL_FACTOR = 4;

  private static final int CONTROL_CALL_DIVISOR = 16;

  private FailureIsolation() {}

  /** Empty unless the method fails alone twice in a row. */
  static Optional<MethodRun> isolate(MethodRunner runner, MethodRun failure) {
    if (failure.status() == Status.TIMED_OUT) {
      return confirmHang(runner, failure.method(), failure.settings());
    }
    for (RunSettings settings : listAlternatives(runner, failure.settings())) {
      MethodRun run = runner.runAlone(failure.method(), settings);
      if (run.status() != Status.TIMED_OUT && run.status().isFailure() && failsAgain(runner, run)) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  static boolean failsAgain(MethodRunner runner, MethodRun run) {
    return runner.runAlone(run.method(), run.settings().withoutCpuLimit()).status() == run.status();
  }

  private static List<RunSettings> listAlternatives(MethodRunner runner, RunSettings settings) {
    Schedule longer = settings.schedule().scale(EXTRA_CALL_FACTOR);
    if (settings.vmOptions().contains(JitProfiles.SYNCHRONOUS_COMPILATION)) {
      return List.of(settings, settings.withSchedule(longer));
    }
    List<RunSettings> alternatives =
        new ArrayList<>(List.of(settings.withSchedule(longer), settings));
    if (runner.getTarget().profile().isHotSpot()) {
      alternatives.addFirst(
          settings.withExtraOptions(List.of(JitProfiles.SYNCHRONOUS_COMPILATION)));
    }
    return List.copyOf(alternatives);
  }

  /**
   * A timeout is a hang only if the target is fast enough to have finished: a fraction of the calls
   * must take less than that fraction of the time that was waited.
   */
  private static Optional<MethodRun> confirmHang(
      MethodRunner runner, AnsweredMethod method, RunSettings settings) {
    MethodRun hang = runner.runAlone(method, settings.withoutCpuLimit());
    while (hang.status() == Status.TIMED_OUT && !hang.settings().schedule().equals(Schedule.ONCE)) {
      MethodRun control =
          runner.runAlone(
              method,
              settings.withSchedule(hang.settings().schedule().scale(1.0 / CONTROL_CALL_DIVISOR)));
      if (control.status() == Status.PASSED) {
        boolean isFastEnough =
            getMillis(control) * CONTROL_CALL_DIVISOR * 2 < getMillis(hang)
                || passesInInterpreter(runner, hang);
        return isFastEnough ? Optional.of(restoreCpuLimit(hang, settings)) : Optional.empty();
      }
      hang = control;
    }
    // The reference VM needs under two million steps for one call with each input.
    return hang.status() == Status.TIMED_OUT && runner.acceptsOptions(settings.vmOptions())
        ? Optional.of(restoreCpuLimit(hang, settings))
        : Optional.empty();
  }

  /** The interpreter is the slower way to do the same work. */
  private static boolean passesInInterpreter(MethodRunner runner, MethodRun hang) {
    if (!runner.getTarget().profile().isHotSpot()) {
      return false;
    }
    MethodRun control =
        runner.runAlone(
            hang.method(), hang.settings().withExtraOptions(DisablingOptions.INTERPRETER));
    return control.status() == Status.PASSED && 2 * getMillis(control) < getMillis(hang);
  }

  private static MethodRun restoreCpuLimit(MethodRun hang, RunSettings original) {
    return new MethodRun(
        hang.method(),
        original.withSchedule(hang.settings().schedule()),
        hang.status(),
        hang.execution());
  }

  private static double getMillis(MethodRun run) {
    return run.execution().getResult().millis();
  }

  /**
   * Drops each option that the failure does not need. Those that make it repeatable and quiet stay.
   */
  static MethodRun minimizeOptions(MethodRunner runner, MethodRun failure) {
    MethodRun smallest = failure;
    if (!failure.settings().vmOptions().contains(JitProfiles.SYNCHRONOUS_COMPILATION)
        || failure.status() == Status.TIMED_OUT) {
      return smallest;
    }
    List<String> options = failure.settings().vmOptions();
    List<String> removable =
        options.reversed().stream()
            .filter(option -> !JitProfiles.isNeededForRepeatability(option, options))
            .toList();
    // The compile commands only save time, so they can usually go at once.
    smallest =
        tryWithout(
            runner,
            smallest,
            removable.stream()
                .filter(option -> option.startsWith(JitProfiles.COMPILE_COMMAND))
                .toList());
    for (String option : removable) {
      smallest = tryWithout(runner, smallest, List.of(option));
    }
    return smallest;
  }

  private static MethodRun tryWithout(
      MethodRunner runner, MethodRun failure, List<String> options) {
    RunSettings fewer = failure.settings().withoutOptions(options);
    if (fewer.equals(failure.settings())) {
      return failure;
    }
    MethodRun run = runner.runAlone(failure.method(), fewer);
    return run.status() == failure.status() ? run : failure;
  }
}
