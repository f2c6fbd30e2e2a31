package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.tck.probe.StartupSteps;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/**
 * Runs plainest cases on one target, each at most once, and decides which prerequisites fail. The
 * cases run as one program, which is divided only where it fails. It is thread-safe.
 */
public final class PrerequisiteChecker {
  /** A JVM without this prerequisite usually loops forever. */
  private static final String CIRCULARITY =
      VmFeature.formatThrows(ClassCircularityError.class.getName());

  private final CheckRunner runner;
  private final Map<String, FailedPrerequisite> failures = new ConcurrentHashMap<>();
  private final Map<String, List<Check>> checksByPrerequisite = new HashMap<>();
  private final Set<String> checkedErrors = ConcurrentHashMap.newKeySet();
  private final Set<String> decidedChecks = ConcurrentHashMap.newKeySet();
  private final Set<String> passedChecks = new HashSet<>();
  private final Set<String> prerequisitesInProgress = new HashSet<>();
  private volatile List<Check> initialChecks = List.of();
  private boolean isTargetUnusable;

  public PrerequisiteChecker(CheckRunner runner) {
    this.runner = runner;
  }

  /** The prerequisites of all the code of a case and its twin, executed or not. */
  public static Set<String> listContained(Case tckCase) {
    Set<String> names = PrerequisiteScanner.listContained(tckCase.trial());
    if (tckCase.twin() != null) {
      names.addAll(PrerequisiteScanner.listContained(tckCase.twin()));
    }
    return names;
  }

  /** The prerequisites of all the code of {@code trial}, executed or not. */
  public static Set<String> listContained(Trial trial) {
    return PrerequisiteScanner.listContained(trial);
  }

  /** The prerequisites of the code of {@code trial}, without its harness. */
  public static Set<String> listContainedWithoutHarness(Trial trial) {
    Map<String, byte[]> classes = new HashMap<>(trial.classes());
    classes.remove(SupportClasses.MAIN);
    return PrerequisiteScanner.listContained(trial.withClasses(classes));
  }

  /** Checks the instructions, features and errors that satisfy {@code isNeeded}. */
  public synchronized void runInitialChecks(Predicate<String> isNeeded) {
    initialChecks =
        PrerequisiteCases.INITIAL_CHECKS.stream()
            .filter(check -> isNeeded.test(check.prerequisite()))
            .toList();
    try {
      runChecks(initialChecks);
    } finally {
      initialChecks = List.of();
    }
  }

  /** How far {@link #runInitialChecks} is, such as "12 of 340"; empty unless it is running. */
  public Optional<String> describeProgress() {
    List<Check> checks = initialChecks;
    long decidedCount = checks.stream().map(Check::name).filter(decidedChecks::contains).count();
    return checks.isEmpty() ? Optional.empty() : Optional.of(decidedCount + " of " + checks.size());
  }

  /** Whether the plainest case {@code caseId} passes; it runs now if it has not yet. */
  public synchronized boolean passes(String caseId) {
    Optional<Check> check = PrerequisiteCases.findCheck(caseId);
    runChecks(check.stream().toList());
    return check.isPresent() && passedChecks.contains(check.get().name());
  }

  /** The failures so far. */
  public Collection<FailedPrerequisite> listFailures() {
    return failures.values();
  }

  /** Returns the most basic of {@code prerequisites} that fails, and checks them as needed. */
  public synchronized Optional<FailedPrerequisite> findFailure(Set<String> prerequisites) {
    List<String> sorted = PrerequisiteCases.sortPrerequisites(prerequisites);
    runChecks(
        sorted.stream()
            .takeWhile(name -> !failures.containsKey(name))
            .flatMap(name ->
                checksByPrerequisite.computeIfAbsent(name, PrerequisiteCases::listChecks).stream())
            .toList());
    return findKnownFailure(prerequisites);
  }

  /**
   * Checks the errors among {@code prerequisites}. A target that lacks one may exit or hang on each
   * case that needs it.
   */
  public void checkErrors(Set<String> prerequisites) {
    for (String name : prerequisites) {
      if (isError(name) && !checkedErrors.contains(name)) {
        findFailure(Set.of(name));
        checkedErrors.add(name);
      }
    }
  }

  /** Whether {@code prerequisite} is an error that the VM throws. */
  public static boolean isError(String prerequisite) {
    return prerequisite.startsWith(VmFeature.formatThrows(""));
  }

  /**
   * The missing error that {@code trial} shows in its first permitted output, if each output shows
   * one and nothing else among {@code contained} fails. That needs no run on the reference VM.
   */
  public Optional<FailedPrerequisite> findOnlyMissingError(Trial trial, Set<String> contained) {
    Set<String> others = new HashSet<>(contained);
    others.removeAll(listErrors(trial.permitted()));
    return lacksErrorOfEachOutput(trial) && findKnownFailure(others).isEmpty()
        ? findKnownFailure(listErrors(trial.permitted().stream().limit(1).toList()))
        : Optional.empty();
  }

  private static Set<String> listErrors(List<String> outputs) {
    return NamedErrors.shownIn(outputs).stream()
        .map(error -> VmFeature.formatThrows(error.getName()))
        .collect(toSet());
  }

  /** Whether each permitted output of {@code trial} shows an error that the target never throws. */
  public boolean lacksErrorOfEachOutput(Trial trial) {
    return trial.permitted().stream()
        .allMatch(output -> listErrors(List.of(output)).stream().anyMatch(failures::containsKey));
  }

  /** Like {@link #findFailure}, but runs no check. */
  public Optional<FailedPrerequisite> findKnownFailure(Set<String> prerequisites) {
    Set<String> failed = prerequisites.stream().filter(failures::containsKey).collect(toSet());
    return failed.isEmpty()
        ? Optional.empty()
        : PrerequisiteCases.sortPrerequisites(failed).stream().findFirst().map(failures::get);
  }

  private void runChecks(List<Check> checks) {
    List<Check> pending = checks.stream().filter(this::isPending).toList();
    runCombined(pending.stream().filter(Check::isCombinable).toList());
    pending.forEach(this::runAlone);
  }

  private boolean isPending(Check check) {
    return !isTargetUnusable
        && !decidedChecks.contains(check.name())
        && !failures.containsKey(check.prerequisite())
        && !prerequisitesInProgress.contains(check.prerequisite());
  }

  private void runCombined(List<Check> candidates) {
    List<Check> checks =
        candidates.stream()
            .filter(check ->
                isPending(check)
                    && (failures.isEmpty() || !usesFailed(check.listCases().getFirst())))
            .toList();
    if (checks.size() <= 1) {
      checks.forEach(this::runAlone);
      return;
    }
    List<CheckProgram> programs = checks.stream().map(Check::buildFirstProgram).toList();
    Result result = runner.executeOnce(CheckProgram.combine(programs));
    List<String> outputs = CheckProgram.splitOutput(result.actual());
    int endedCount = Math.min(outputs.size(), checks.size());
    for (int i = 0; i < endedCount; i++) {
      if (outputs.get(i).equals(programs.get(i).getFullOutput())) {
        markPassed(checks.get(i));
      }
    }
    checks.subList(0, endedCount).forEach(this::runAlone);
    if (endedCount < checks.size()) {
      runAfterExit(checks.subList(endedCount, checks.size()), result);
    }
  }

  /** {@code remaining} are the checks that a program with {@code result} did not complete. */
  private void runAfterExit(List<Check> remaining, Result result) {
    // Without any output, the target may have rejected the program for any one of its classes.
    boolean hasOutput = !result.actual().isEmpty();
    boolean isLocated =
        hasOutput
            || result.status() == Status.TIMED_OUT
            || remaining.getFirst().equals(FeatureChecks.SMALLEST_PROGRAM_CHECK);
    List<Check> suspects =
        Stream.concat(
                remaining.stream().limit(isLocated ? 1 : 0),
                remaining.stream().filter(check -> !hasOutput && check.isNamedIn(result.stderr())))
            .toList();
    suspects.forEach(this::runAlone);
    List<Check> others = remaining.stream().filter(check -> !suspects.contains(check)).toList();
    int split = suspects.isEmpty() ? others.size() / 2 : 0;
    runCombined(others.subList(0, split));
    runCombined(others.subList(split, others.size()));
  }

  private void markPassed(Check check) {
    decidedChecks.add(check.name());
    passedChecks.add(check.name());
  }

  private boolean usesFailed(Case variant) {
    return listContainedWithoutHarness(variant.trial()).stream().anyMatch(failures::containsKey);
  }

  /** A check stays undecided while it depends on one that is in progress, and so has failed. */
  private void runAlone(Check check) {
    if (!isPending(check)) {
      return;
    }
    List<Case> variants = check.listCases();
    List<Case> failedVariants = new ArrayList<>();
    List<Result> results = new ArrayList<>();
    boolean isDeferred = false;
    for (Case variant : variants) {
      Set<String> uses = listUses(check, variant);
      if (uses.stream().anyMatch(prerequisitesInProgress::contains)) {
        isDeferred = true;
      } else if (variant.twin() != null || uses.stream().noneMatch(failures::containsKey)) {
        Result result =
            Optional.of(variant)
                .filter(_ -> check.prerequisite().equals(CIRCULARITY))
                .flatMap(_ -> BusyLoopDetector.findBusyLoop(variant, runner))
                .orElseGet(() -> runner.executeAndConfirm(variant));
        if (!result.status().breaksClause() || result.twin()) {
          decidedChecks.add(check.name());
          if (result.status() == Status.PASSED) {
            markPassed(check);
          }
          return;
        }
        failedVariants.add(variant);
        results.add(result);
      }
    }
    if (isDeferred && results.isEmpty()) {
      return;
    }
    decidedChecks.add(check.name());
    for (int i = 0; i < results.size() && !failures.containsKey(check.prerequisite()); i++) {
      attributeFailure(check, failedVariants.get(i), results.get(i));
    }
  }

  private static Set<String> listUses(Check check, Case variant) {
    Set<String> uses = listContainedWithoutHarness(variant.trial());
    if (!check.isCombinable()) {
      listContained(variant).stream()
          .filter(name -> !LibraryNames.isLibraryName(name))
          .forEach(uses::add);
      uses.add(VmFeature.EXCEPTION_PROPAGATION.toString());
    }
    uses.remove(check.prerequisite());
    return uses;
  }

  private void attributeFailure(Check check, Case variant, Result result) {
    if (check.equals(FeatureChecks.SMALLEST_PROGRAM_CHECK)) {
      isTargetUnusable = true;
      StartupSteps.findFailingOpcode(runner::observe)
          .ifPresent(opcode ->
              failures.put(
                  check.prerequisite(),
                  new FailedPrerequisite(
                      check.prerequisite(),
                      InstructionChecks.createCause(opcode),
                      variant,
                      result,
                      true)));
      return;
    }
    // A target that now hangs on everything must not cost a timeout for each further check.
    isTargetUnusable |=
        result.status() == Status.TIMED_OUT && !isPassing(CheckProgram.combine(List.of()));
    prerequisitesInProgress.add(check.prerequisite());
    boolean hasOtherCause =
        !(result.reason() instanceof Reason.InvalidClassAccepted)
            && findFailure(listUses(check, variant)).isPresent();
    prerequisitesInProgress.remove(check.prerequisite());
    if (!hasOtherCause && !isTargetUnusable) {
      failures.put(
          check.prerequisite(),
          new FailedPrerequisite(
              check.prerequisite(),
              check.causeFinder().apply(result),
              variant,
              result,
              check.isCombinable()
                  && !CheckProgram.isComplete(result.actual())
                  && !isPassing(check.buildFirstProgram().toLoadingCase())));
    }
  }

  private boolean isPassing(Case tckCase) {
    return !runner.executeAndConfirm(tckCase).status().breaksClause();
  }
}
