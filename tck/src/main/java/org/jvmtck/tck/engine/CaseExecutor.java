package org.jvmtck.tck.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.cases.Untested;
import org.jvmtck.tck.probe.Probe;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.target.Observation;

/** Runs cases on one target, on one thread, and confirms each failure in a new process. */
public final class CaseExecutor implements AutoCloseable {
  private static final int MIN_PROGRAMS_TO_EXHAUST_MEMORY = 100;
  private static final int MIN_SLOW_START_MILLIS = 200;
  private static final int MAX_SLOWDOWN_UNDER_LOAD = 50;

  private final ProbedTarget target;
  private final ProgramRunner runner;

  /** Failures that a new process has confirmed. The same one again saves the start of a process. */
  private final Set<Symptom> confirmedSymptoms = new HashSet<>();

  private List<Case> enqueuedCases = List.of();
  private @Nullable Oracle jitOracle;

  /** A wrong output under one clause, or any accepted invalid class under one section. */
  private record Symptom(String scope, String output) {
    static Symptom of(Result result) {
      return result.reason() instanceof Reason.InvalidClassAccepted
          ? new Symptom(result.getFirstClause().replaceFirst("#.*", ""), "")
          : new Symptom(result.getFirstClause(), result.actual());
    }
  }

  public CaseExecutor(ProbedTarget target) {
    this.target = target;
    this.runner = new ProgramRunner(target);
  }

  public ProbedTarget getTarget() {
    return target;
  }

  /** Runs a case and its twin, and confirms a failure. */
  public Result executeCase(Case tckCase) {
    return confirm(executeWithoutRetry(tckCase)).getResult();
  }

  /** Runs a case, and its twin if the case passes. A failure is not confirmed. */
  public Execution executeWithoutRetry(Case tckCase) {
    Optional<Reason> skipReason = target.getSkipReason(tckCase);
    if (skipReason.isPresent()) {
      return new Execution(
          tckCase, Result.ofSkipped(tckCase, target.getName(), skipReason.get()), null);
    }
    Execution own = executeProgram(tckCase, false);
    List<String> vmOptions = tckCase.trial().getVmOptions();
    if (Untested.isPermittedBy(tckCase.trial()) && isExplainedByLoad(own)) {
      Reason reason =
          new Reason.Untested(
              "it timed out while even a trivial program was slow, as on a busy machine");
      return new Execution(tckCase, Result.ofSkipped(tckCase, target.getName(), reason), null);
    }
    if (own.getResult().status() == Status.FAILED
        && !Objects.equals(own.getResult().exitStatus(), 0)
        && !acceptsVmOptions(vmOptions)) {
      Reason reason = new Reason.MissingCapabilities(List.of(String.join(" ", vmOptions)));
      return new Execution(tckCase, Result.ofSkipped(tckCase, target.getName(), reason), null);
    }
    return own.getResult().status() == Status.PASSED ? continueAfterPass(own) : own;
  }

  /**
   * Threads that wait for each other slow down far more under load than one thread does. So their
   * timeout is a hang only if a trivial program takes a small part of that time.
   */
  private boolean isExplainedByLoad(Execution execution) {
    if (execution.getResult().status() != Status.TIMED_OUT) {
      return false;
    }
    Trial printer =
        ProbePrograms.createPrinter("started")
            .withVmOptions(execution.getCase().trial().getVmOptions());
    double millis = runner.runAlone(runner.getDefaultSession(), printer).millis();
    return millis > MIN_SLOW_START_MILLIS
        && millis * MAX_SLOWDOWN_UNDER_LOAD > execution.getResult().millis();
  }

  /** Whether the target runs a trivial program under {@code vmOptions}. */
  public boolean acceptsVmOptions(List<String> vmOptions) {
    if (vmOptions.isEmpty()) {
      return true;
    }
    Trial printer = ProbePrograms.createPrinter("started").withVmOptions(vmOptions);
    return runner.getDefaultSession().run(printer).passes(printer);
  }

  private Execution continueAfterPass(Execution own) {
    Case tckCase = own.getCase();
    JitWarmupOptions options = target.jitWarmup();
    if (options != null) {
      Optional<String> skipReason = JitWarmupOptions.findSkipReason(tckCase);
      if (skipReason.isEmpty()) {
        return executeRepeatedly(own, options);
      }
      options.statistics().recordSkip(tckCase.id(), skipReason.get());
    }
    if (tckCase.twin() == null) {
      return own;
    }
    Execution twin = executeProgram(tckCase, true);
    Execution decisive = twin.getResult().status() == Status.PASSED ? own : twin;
    return decisive.withResult(
        decisive
            .getResult()
            .withMillis(roundMillis(own.getResult().millis() + twin.getResult().millis())));
  }

  /** Whether the twin of a failed case fails too. */
  boolean failsTwin(Case tckCase) {
    return executeProgram(tckCase, true).getResult().status().breaksClause();
  }

  private Execution executeProgram(Case tckCase, boolean isTwin) {
    ResultEvaluator evaluator = new ResultEvaluator(target, tckCase, isTwin);
    return evaluate(evaluator, runner.run(runner.getSession(tckCase), evaluator.getTrial()));
  }

  private Execution evaluate(ResultEvaluator evaluator, ProgramRunner.ProgramRun run) {
    Case tckCase = evaluator.tckCase();
    Result actual = evaluator.evaluate(run.observation()).withMillis(roundMillis(run.millis()));
    Result result =
        actual.status() == Status.FAILED
                && LaterEditionRules.mayApplyTo(target.profile(), evaluator.getTrial())
            ? Result.ofSkipped(
                tckCase, target.getName(), new Reason.OtherEdition(LaterEditionRules.RELEASE))
            : target.expectations().apply(tckCase, actual);
    // Stock HotSpot is known to survive the invalid classes that it accepts.
    boolean isHarmless =
        !result.status().hasDetails()
            || (result.reason() instanceof Reason.Known known && known.shipped());
    if (tckCase.kind() == Case.Kind.INVALID
        && !evaluator.isTwin()
        && !isHarmless
        && run.history() != null) {
      run.history().markInvalidClassRan();
    }
    return new Execution(tckCase, result, run);
  }

  /**
   * Reruns a failure in a new process, if earlier programs or a transient error may have caused it.
   */
  public Execution confirm(Execution first) {
    Result result = first.getResult();
    ProgramRunner.ProgramRun run = first.getRun();
    if (run == null || !result.status().isUnexpected()) {
      return first;
    }
    Reason reason = result.withoutExpectation().reason();
    if (run.isolated() && !(reason instanceof Reason.UnexpectedVmError)) {
      return first;
    }
    Case tckCase = first.getCase();
    // A race need not recur, and one forbidden outcome is proof.
    if (Untested.isPermittedBy(tckCase.trial())
        && result.status() == Status.FAILED
        && reason instanceof Reason.None) {
      return first;
    }
    ResultEvaluator evaluator = new ResultEvaluator(target, tckCase, result.twin());
    boolean isWrongOutput =
        result.status() == Status.FAILED
            && (reason instanceof Reason.None || reason instanceof Reason.InvalidClassAccepted);
    if (isWrongOutput && confirmedSymptoms.contains(Symptom.of(result))) {
      return isolateErrors(first, evaluator);
    }
    Execution second =
        evaluate(evaluator, runner.rerunIsolated(runner.getSession(tckCase), evaluator.getTrial()));
    Status secondStatus = second.getResult().status();
    if (secondStatus.isUnexpected()) {
      if (secondStatus == Status.FAILED && !tckCase.clauses().isEmpty()) {
        confirmedSymptoms.add(Symptom.of(second.getResult()));
      }
      return second;
    }

    if (isExcusedByRerun(result.withoutExpectation(), run)
        || isCausedByInvalidClass(run, evaluator)) {
      return secondStatus == Status.PASSED && !result.twin()
          ? confirm(continueAfterPass(second))
          : second;
    }
    Result cause = result.withoutExpectation();
    return first.withResult(
        target
            .expectations()
            .apply(
                tckCase,
                result.withStatus(Status.FLAKY, new Reason.Flaky(cause.status(), cause.reason()))));
  }

  /**
   * JVMS 6.3 lets a JVM run out of resources on a case that needs many, or out of memory after many
   * programs. And the message of an exit can be recognized only in a new process, as in the probe.
   */
  private static boolean isExcusedByRerun(Result first, ProgramRunner.ProgramRun run) {
    return switch (first.reason()) {
      case Reason.UnrecognizedExit _ -> true;
      case Reason.UnexpectedVmError(boolean isOutOfMemory) ->
          first.status() == Status.INCONCLUSIVE
              || (isOutOfMemory
                  && run.history() != null
                  && run.history().countPrograms() > MIN_PROGRAMS_TO_EXHAUST_MEMORY);
      default -> false;
    };
  }

  /** A batch's standard error may be another program's, so a report gets that of a second run. */
  private Execution isolateErrors(Execution first, ResultEvaluator evaluator) {
    if (first.getResult().stderr().isEmpty()) {
      return first;
    }
    Execution second =
        evaluate(
            evaluator, runner.runAlone(runner.getSession(first.getCase()), evaluator.getTrial()));
    return second.getResult().status() == Status.FAILED
            && second.getResult().actual().equals(first.getResult().actual())
        ? second
        : first;
  }

  /**
   * An accepted invalid class has its own result, and may break any later program. It is the cause
   * if the failure recurs in the same sequence, and disappears when valid twins replace those
   * classes.
   */
  private boolean isCausedByInvalidClass(ProgramRunner.ProgramRun run, ResultEvaluator evaluator) {
    ProcessHistory history = run.history();
    return history != null
        && history.mayBeCorrupt()
        && !passesAfter(history.listPredecessors(false), evaluator)
        && passesAfter(history.listPredecessors(true), evaluator);
  }

  private boolean passesAfter(List<ProgramRef> predecessors, ResultEvaluator evaluator) {
    return runner.replay(predecessors)
        && !evaluate(
                evaluator,
                runner.runAlone(runner.getSession(evaluator.tckCase()), evaluator.getTrial()))
            .getResult()
            .status()
            .isFailure();
  }

  private Execution executeRepeatedly(Execution passed, JitWarmupOptions options) {
    Case tckCase = passed.getCase();
    Trial trial = tckCase.trial();
    Repetition actual = Repetition.repeatUntilCompiled(runner.getSession(tckCase), trial, options);
    Result result = new ResultEvaluator(target, tckCase, false).evaluate(actual.observation());
    if (!result.status().isFailure()) {
      options.statistics().recordRepetition(tckCase.id(), actual);
      return passed;
    }
    // A program that keeps state may correctly print something else in a later iteration.
    if (jitOracle == null) {
      jitOracle = new Oracle(options.reference());
    }
    if (!Repetition.repeat(jitOracle.sessionFor(tckCase), trial, actual.iterations())
        .observation()
        .passes(trial)) {
      options.statistics().recordSkip(tckCase.id(), "that keep state between iterations");
      return passed;
    }
    options.statistics().recordRepetition(tckCase.id(), actual);
    int iteration =
        actual.observation().ending() == Observation.Ending.COMPLETED ? actual.iterations() : 0;
    Result failure = result.withStatus(result.status(), new Reason.FailsWhenRepeated(iteration));
    return new Execution(tckCase, target.expectations().apply(tckCase, failure), null);
  }

  /**
   * Announces the next cases, so that they run as one batch. {@code sources} creates each again.
   */
  void enqueueBatch(List<Case> cases, List<Supplier<Case>> sources) {
    runner.clearQueue();
    enqueuedCases = cases;
    for (int i = 0; i < cases.size(); i++) {
      Case tckCase = cases.get(i);
      // A program that loads the C library needs a LibrarySession, and its classes keep their
      // names.
      if (!tckCase.requires().contains(Capability.JNI) && target.getSkipReason(tckCase).isEmpty()) {
        runner.enqueue(tckCase.trial(), new ProgramRef(tckCase.id(), false, sources.get(i)));
        if (tckCase.twin() != null) {
          runner.enqueue(tckCase.twin(), new ProgramRef(tckCase.id(), true, sources.get(i)));
        }
      }
    }
  }

  /** The enqueued cases that have already failed in a pack. It returns each only once. */
  List<Case> takeUpcomingFailures() {
    Set<Trial> failed = Collections.newSetFromMap(new IdentityHashMap<>());
    failed.addAll(runner.getDefaultSession().listUpcomingFailures());
    Map<Boolean, List<Case>> casesByFailure =
        enqueuedCases.stream().collect(partitioningBy(tckCase -> failed.contains(tckCase.trial())));
    enqueuedCases = requireNonNull(casesByFailure.get(false));
    return requireNonNull(casesByFailure.get(true));
  }

  /** Starts a new process with {@code predecessors}, whose outputs are not evaluated. */
  void replay(List<ProgramRef> predecessors) {
    runner.replay(predecessors);
  }

  Observation observe(Trial trial) {
    return runner.getDefaultSession().run(trial);
  }

  boolean isResponsive() {
    return Probe.isResponsive(runner.getDefaultSession());
  }

  private static double roundMillis(double millis) {
    return Math.ceil(millis * 10) / 10;
  }

  @Override
  public void close() {
    runner.close();
    if (jitOracle != null) {
      jitOracle.close();
    }
  }
}
