package org.jvmtck.tck.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.diagnosis.FailedPrerequisite;
import org.jvmtck.tck.diagnosis.InstructionReplay;
import org.jvmtck.tck.diagnosis.PrerequisiteCases;
import org.jvmtck.tck.diagnosis.PrerequisiteChecker;
import org.jvmtck.tck.diagnosis.Trace;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Evidence;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.result.Symptoms;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.target.Profile;

/**
 * Blocks the cases whose prerequisites fail on one target, and gathers evidence on other failures.
 * It is thread-safe; each call takes the oracle of its thread.
 */
final class Diagnoser implements AutoCloseable {
  /** For a plan of more cases, deriving their prerequisites takes longer than checking them all. */
  private static final int MAX_SCANNED_CASES = 100;

  private final ProbedTarget target;
  private final CheckExecutor executor;
  private final PrerequisiteChecker checker;
  private final InstructionReplay replay = new InstructionReplay();
  private final Map<String, Optional<Evidence>> evidenceByCapability = new ConcurrentHashMap<>();
  private final Map<String, Case> plainestCasesByGainedName = new ConcurrentHashMap<>();
  private final Set<String> initialFailureNames = ConcurrentHashMap.newKeySet();
  private final Set<String> reportedIds = new HashSet<>();
  private final List<Execution> unpublished = new ArrayList<>();

  Diagnoser(ProbedTarget target) {
    this.target = target;
    this.executor = new CheckExecutor(target);
    this.checker = new PrerequisiteChecker(executor);
  }

  /** Runs the plainest cases that {@code plan} needs, and those that the expectations list. */
  void checkPrerequisites(RunPlan plan) {
    long caseCount = plan.queue().getCaseCount();
    Predicate<String> isCheckedFirst =
        name -> PrerequisiteCases.isCheckedFirst(name, target.profile());
    if (caseCount > MAX_SCANNED_CASES) {
      checker.runInitialChecks(isCheckedFirst);
    } else {
      Set<String> needed = new HashSet<>();
      LongStream.range(0, caseCount)
          .mapToObj(plan.cases())
          .filter(tckCase -> target.getSkipReason(tckCase).isEmpty())
          .forEach(tckCase -> needed.addAll(PrerequisiteChecker.listContained(tckCase)));
      checker.runInitialChecks(isCheckedFirst.and(needed::contains));
    }
    for (String id : target.expectations().getListedCaseIds()) {
      if (Result.isPrerequisiteId(id) && checker.passes(id)) {
        Case plainest = PrerequisiteCases.findById(id).orElseThrow();
        PrerequisiteCases.findPrerequisite(id)
            .ifPresent(name -> plainestCasesByGainedName.put(name, plainest));
        report(
            plainest,
            Result.ofSkipped(plainest, target.getName(), new Reason.None())
                .withStatus(Status.PASSED, new Reason.None()));
      }
    }
    checker.listFailures().forEach(failed -> initialFailureNames.add(failed.name()));
  }

  Optional<String> describeProgress() {
    return checker
        .describeProgress()
        .map(count -> "Checking the prerequisites of " + target.getName() + ": " + count);
  }

  /** The result of {@code tckCase} if it is not to run. */
  Optional<Execution> findBlocked(RunPlan plan, Case tckCase, Oracle oracle) {
    if (checker.listFailures().isEmpty()
        || target.getSkipReason(tckCase).isPresent()
        || target.expectations().listsCase(tckCase)) {
      return Optional.empty();
    }
    Set<String> contained = PrerequisiteChecker.listContained(tckCase);
    checkErrors(contained);
    Optional<FailedPrerequisite> first =
        checker
            .findOnlyMissingError(tckCase.trial(), contained)
            // A valid program may throw the error itself.
            .filter(_ -> tckCase.kind() == Case.Kind.INVALID)
            .or(() -> findExecutedFailure(tckCase, contained, oracle));
    // A file that does not list the prerequisite may rely on cases that pass in spite of it.
    return first
        .filter(this::blocksInAdvance)
        .filter(failed ->
            isBlocking(failed, plan, tckCase)
                && (!target.expectations().hasUserSection() || isExpected(failed)))
        .map(failed -> block(tckCase, failed));
  }

  private Optional<FailedPrerequisite> findExecutedFailure(
      Case tckCase, Set<String> contained, Oracle oracle) {
    Optional<FailedPrerequisite> first = checker.findKnownFailure(contained);
    if (first.isEmpty() || first.get().failsUnexecuted()) {
      return first;
    }
    Set<String> needed = selectUnexecutedFailures(contained);
    Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin()))
        .forEach(trial ->
            recordTrace(trial, tckCase, oracle)
                .ifPresent(trace ->
                    needed.addAll(
                        checker.lacksErrorOfEachOutput(trial)
                            ? trace.getPrerequisites()
                            : trace.listRequired())));
    checkErrors(needed);
    return checker.findKnownFailure(needed).flatMap(_ -> checker.findFailure(needed));
  }

  /** A target that has passed every initial check is unlikely to lack an error. */
  private boolean checksErrorsInAdvance() {
    return !initialFailureNames.isEmpty();
  }

  private void checkErrors(Set<String> prerequisites) {
    if (checksErrorsInAdvance()) {
      checker.checkErrors(prerequisites);
    }
  }

  /**
   * A case may pass in spite of a wrong result. If that is found only during the run, whether the
   * case passes or is blocked must not depend on which of the two came first.
   */
  private boolean blocksInAdvance(FailedPrerequisite failed) {
    boolean isWrongOutput =
        failed.result().status() == Status.FAILED
            && failed.result().reason() instanceof Reason.None;
    return initialFailureNames.contains(failed.name())
        || (checksErrorsInAdvance() && PrerequisiteChecker.isError(failed.name()))
        || !isWrongOutput;
  }

  /** A case that tests the prerequisite itself runs, since it tells more about the failure. */
  private static boolean isBlocking(FailedPrerequisite failed, RunPlan plan, Case tckCase) {
    return !failed.isSubjectOf(tckCase)
        && !(plan.diagnosis() == RunPlan.Diagnosis.SELECTION && failed.isErrorExpectedBy(tckCase));
  }

  private Optional<Trace> recordTrace(Trial trial, Case tckCase, Oracle oracle) {
    return Trace.record(oracle.sessionFor(tckCase), trial, target.profile().catchesLinkageErrors());
  }

  private Set<String> selectUnexecutedFailures(Set<String> contained) {
    Set<String> names = new HashSet<>();
    checker.listFailures().stream()
        .filter(failed -> failed.failsUnexecuted() && contained.contains(failed.name()))
        .forEach(failed -> names.add(failed.name()));
    return names;
  }

  /** A prerequisite that the expectations list is a known gap, like a missing capability. */
  private Execution block(Case tckCase, FailedPrerequisite failed) {
    report(failed);
    Result skipped =
        Result.ofSkipped(
            tckCase, target.getName(), new Reason.MissingCapabilities(List.of(failed.name())));
    return new Execution(
        tckCase,
        isExpected(failed)
            ? skipped
            : skipped.withStatus(Status.BLOCKED, new Reason.Blocked(failed.name(), failed.cause())),
        null);
  }

  private boolean isExpected(FailedPrerequisite failed) {
    return applyExpectations(failed).status() == Status.KNOWN;
  }

  /** Only an entry with its id counts, since one for a clause or a pattern meant other cases. */
  private Result applyExpectations(FailedPrerequisite failed) {
    return target.expectations().getListedCaseIds().contains(failed.plainestCase().id())
        ? target.expectations().apply(failed.plainestCase(), failed.result())
        : failed.result();
  }

  private void report(FailedPrerequisite failed) {
    report(
        failed.plainestCase(),
        applyExpectations(failed).withEvidence(Evidence.ofCause(failed.cause())));
  }

  private synchronized void report(Case plainestCase, Result result) {
    if (reportedIds.add(plainestCase.id())) {
      unpublished.add(new Execution(plainestCase, result, null));
    }
  }

  /** Removes and returns the results of the plainest cases that have decided another result. */
  synchronized List<Execution> takePrerequisiteResults() {
    List<Execution> taken = List.copyOf(unpublished);
    unpublished.clear();
    return taken;
  }

  /** Returns {@code execution} with its evidence, or as blocked. */
  Execution diagnose(RunPlan plan, Execution execution, CaseExecutor caseExecutor, Oracle oracle) {
    Result result = execution.getResult();
    if (result.reason() instanceof Reason.MissingCapabilities(List<String> names)) {
      return names.stream()
          .flatMap(name ->
              evidenceByCapability
                  .computeIfAbsent(name, _ -> explainCapability(name, execution.getCase(), oracle))
                  .stream())
          .findFirst()
          .map(evidence -> execution.withResult(result.withEvidence(evidence)))
          .orElse(execution);
    }
    return result.status().breaksClause() && !(result.reason() instanceof Reason.FailsWhenRepeated)
        ? expectIfNew(execution, oracle)
            .orElseGet(() -> diagnoseFailure(plan, execution, caseExecutor, oracle))
        : execution;
  }

  /**
   * A case that a listed prerequisite used to skip has no verdict to regress from. It skipped
   * neither its own cases, nor those that have it only in an unexecuted part of the harness.
   */
  private Optional<Execution> expectIfNew(Execution execution, Oracle oracle) {
    Case tckCase = execution.getCase();
    if (plainestCasesByGainedName.isEmpty() || target.expectations().listsCase(tckCase)) {
      return Optional.empty();
    }
    Set<String> needed = new HashSet<>();
    Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin()))
        .forEach(trial -> {
          needed.addAll(PrerequisiteChecker.listContainedWithoutHarness(trial));
          recordTrace(trial, tckCase, oracle)
              .ifPresent(trace -> needed.addAll(trace.getPrerequisites()));
        });
    return plainestCasesByGainedName.entrySet().stream()
        .filter(gained ->
            needed.contains(gained.getKey())
                && !FailedPrerequisite.isSubjectOf(gained.getKey(), gained.getValue(), tckCase))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder())
        .flatMap(
            name -> target.expectations().expectNewFailure(execution.getResult(), "'" + name + "'"))
        .map(execution::withResult);
  }

  private Execution diagnoseFailure(
      RunPlan plan, Execution execution, CaseExecutor caseExecutor, Oracle oracle) {
    Case tckCase = execution.getCase();
    Result result = execution.getResult();
    Trial trial = new ResultEvaluator(target, tckCase, result.twin()).getTrial();
    Optional<Trace> trace = recordTrace(trial, tckCase, oracle);
    Optional<FailedPrerequisite> failed = findFailedPrerequisite(trial, trace);
    Trial twin = tckCase.twin();
    boolean twinFails =
        failed.isEmpty()
            && twin != null
            && !result.twin()
            && !(result.reason() instanceof Reason.InvalidClassAccepted)
            && caseExecutor.failsTwin(tckCase);
    if (twin != null && twinFails) {
      failed = findFailedPrerequisite(twin, recordTrace(twin, tckCase, oracle));
    }
    if (failed.isPresent() && isBlocking(failed.get(), plan, tckCase)) {
      return block(tckCase, failed.get());
    }
    failed = failed.or(() -> findSameMessage(result, trial));
    if (failed.isPresent()) {
      report(failed.get());
      return execution.withResult(result.withEvidence(Evidence.ofCause(failed.get().cause())));
    }
    prefetchReplays(caseExecutor.takeUpcomingFailures(), oracle);
    return execution.withResult(
        result.withEvidence(
            new Evidence(
                null,
                findWrongInstruction(trace, getOwnSection(tckCase), oracle),
                twinFails ? true : null,
                trace.map(Trace::listDistinctiveUses).orElse(List.of()))));
  }

  private static String getOwnSection(Case tckCase) {
    return tckCase.clauses().isEmpty() ? "" : tckCase.clauses().getFirst().section();
  }

  /** The replays of a pack's failures share a pack too. */
  private void prefetchReplays(List<Case> failedCases, Oracle oracle) {
    Map<Trace, String> ownSections = new LinkedHashMap<>();
    for (Case failed : failedCases) {
      recordTrace(failed.trial(), failed, oracle)
          .filter(trace -> checker.findKnownFailure(trace.getPrerequisites()).isEmpty())
          .ifPresent(trace -> ownSections.put(trace, getOwnSection(failed)));
    }
    if (!ownSections.isEmpty()) {
      replay.prefetch(ownSections, oracle, executor);
    }
  }

  /** Without the reference VM, all of a program's code counts as executed. */
  private Optional<FailedPrerequisite> findFailedPrerequisite(Trial trial, Optional<Trace> trace) {
    Set<String> needed = selectUnexecutedFailures(PrerequisiteChecker.listContained(trial));
    needed.addAll(
        trace
            .map(Trace::getPrerequisites)
            .orElseGet(() -> PrerequisiteChecker.listContainedWithoutHarness(trial)));
    return checker.findFailure(needed);
  }

  /** A JVM that translates whole methods also fails on an instruction that is not executed. */
  private Optional<FailedPrerequisite> findSameMessage(Result result, Trial trial) {

    Set<String> names = new HashSet<>();
    checker.listFailures().stream()
        .filter(failed -> Symptoms.haveSameMessage(result, failed.result()))
        .forEach(failed -> names.add(failed.name()));
    names.retainAll(PrerequisiteChecker.listContained(trial));
    return checker.findKnownFailure(names);
  }

  /**
   * Empty for a setting, such as the size of the heap, and for a gap that the user has recorded.
   */
  private Optional<Evidence> explainCapability(String name, Case tckCase, Oracle oracle) {
    if (target.expectations().recordsCapabilities()) {
      return Optional.empty();
    }
    Cause unexplained =
        new Cause(Cause.Kind.CAPABILITY, "lacks the capability `" + name + "`", List.of());
    return findProbeProgram(name)
        .map(trial -> {
          Optional<Trace> trace = Trace.record(oracle.sessionFor(tckCase), trial, true);
          return findFailedPrerequisite(trial, trace)
              .map(failed -> Evidence.ofCause(failed.cause()))
              .orElseGet(() ->
                  new Evidence(
                      unexplained, findWrongInstruction(trace, "", oracle), null, List.of()));
        });
  }

  private @Nullable String findWrongInstruction(
      Optional<Trace> trace, String ownSection, Oracle oracle) {
    return trace
        .flatMap(present ->
            replay.findWrongInstruction(present, ownSection, oracle, executor::executeOnce))
        .orElse(null);
  }

  private static Optional<Trial> findProbeProgram(String capabilityName) {
    if (capabilityName.equals(Profile.CATCHES_LINKAGE_ERRORS)) {
      return Optional.of(ProbePrograms.createLinkageErrorTrials().getFirst());
    }
    return ProbePrograms.createCapabilityTrials().entrySet().stream()
        .filter(entry ->
            entry.getKey() != Capability.SMALL_HEAP
                && entry.getKey().toString().equals(capabilityName))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  @Override
  public void close() {
    executor.close();
  }
}
