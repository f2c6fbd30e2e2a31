package org.jvmtck.tck.jit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.jit.JitMethod;
import org.jvmtck.tck.engine.CaseIndexQueue;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.fuzz.Fuzzer;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/** Turns the failures on one target into distinct, shrunk findings. */
final class JitTriage {
  /** A failure just before the time limit may take this much longer to shrink. */
  private static final Duration GRACE_PERIOD = Duration.ofSeconds(10);

  private static final int FIRST_SAMPLED_DUPLICATE = 4;
  private static final int EMPTY_METHOD_SIZE = 1;

  private final Fuzzer.Listener listener;
  private final Fuzzer.Limits limits;
  private final CaseIndexQueue queue;
  private final DisablingOptions disablingOptions = new DisablingOptions();
  private final List<Bug> bugs = new CopyOnWriteArrayList<>();
  private Duration timeSpent = Duration.ZERO;
  private final AtomicInteger unexaminedCount = new AtomicInteger();

  /** A distinct finding. An expectations file may list it, and it is then {@code known}. */
  private static final class Bug {
    final BugSignature signature;
    final Result result;
    final AtomicInteger failureCount = new AtomicInteger();
    int suspectCount;

    Bug(BugSignature signature, Result result) {
      this.signature = signature;
      this.result = result;
    }

    Status countFailure() {
      failureCount.incrementAndGet();
      return result.status();
    }
  }

  JitTriage(Fuzzer.Listener listener, Fuzzer.Limits limits, CaseIndexQueue queue) {
    this.listener = listener;
    this.limits = limits;
    this.queue = queue;
  }

  /**
   * Returns the status that each of {@code failures} counts as. They ran under the same settings.
   */
  synchronized List<Status> triageFailures(
      MethodOracle oracle, MethodRunner runner, List<MethodRun> failures) {
    long startNanos = System.nanoTime();
    List<Status> statuses = new ArrayList<>();
    IdentityHashMap<MethodRun, Bug> presumedBugs = new IdentityHashMap<>();
    List<MethodRun> remaining = new ArrayList<>(failures);
    remaining.sort(Comparator.comparingInt(run -> run.method().getMethod().countInstructions()));
    for (int checkedBugCount = 0; !remaining.isEmpty(); ) {
      if (checkedBugCount < bugs.size()) {
        removeDuplicates(runner, bugs.get(checkedBugCount++), remaining, statuses, presumedBugs);
      } else if (isOverBudget(Duration.ofNanos(System.nanoTime() - startNanos))) {
        unexaminedCount.addAndGet(remaining.size());
        remaining.forEach(run ->
            statuses.add(run.status() == Status.TIMED_OUT ? Status.INCONCLUSIVE : run.status()));
        break;
      } else {
        MethodRun failure = remaining.removeFirst();
        statuses.add(examineFailure(oracle, runner, failure, presumedBugs.get(failure)));
      }
    }
    timeSpent = timeSpent.plusNanos(System.nanoTime() - startNanos);
    return statuses;
  }

  /** Once the run has failed, triage gets at most half of its time. */
  private boolean isOverBudget(Duration currentTime) {
    boolean isOverShare =
        timeSpent
                .plus(currentTime)
                .compareTo(queue.getElapsedTime().dividedBy(2).plus(GRACE_PERIOD))
            > 0;
    return bugs.stream().anyMatch(bug -> bug.result.status().isFailure())
        && (isOutOfTime() || (limits.time() != null && isOverShare));
  }

  private boolean isOutOfTime() {
    return queue.isStopped() || queue.isPastTimeLimit(GRACE_PERIOD);
  }

  /**
   * A presumed duplicate has the constructs of {@code bug}, and passes under the same options.
   * Those that are to be examined stay in {@code failures}, and are added to {@code presumedBugs}.
   */
  private static void removeDuplicates(
      MethodRunner runner,
      Bug bug,
      List<MethodRun> failures,
      List<Status> statuses,
      IdentityHashMap<MethodRun, Bug> presumedBugs) {
    List<MethodRun> suspects = failures.stream().filter(bug.signature::couldExplain).toList();
    List<String> options = bug.signature.disablingOptions();
    boolean needsRerun =
        !suspects.isEmpty() && !options.isEmpty() && bug.signature.crashLocation().isEmpty();
    List<MethodRun> reruns =
        needsRerun
            ? runner.runAll(
                suspects.stream().map(MethodRun::method).toList(),
                DisablingOptions.addOptions(suspects.getFirst().settings(), options))
            : List.of();
    for (int i = 0; i < suspects.size(); i++) {
      if (needsRerun && reruns.get(i).status() != Status.PASSED) {
        continue;
      }
      // Two bugs may share constructs and options, so a thinning sample is shrunk all the same.
      int count = ++bug.suspectCount;
      if ((count < FIRST_SAMPLED_DUPLICATE && DisablingOptions.isSpecific(options))
          || Integer.bitCount(count) > 1
          || bug.signature.crashLocation().isPresent()) {
        failures.remove(suspects.get(i));
        statuses.add(bug.countFailure());
      } else {
        presumedBugs.putIfAbsent(suspects.get(i), bug);
      }
    }
  }

  private Status examineFailure(
      MethodOracle oracle, MethodRunner runner, MethodRun failure, @Nullable Bug presumedBug) {
    Optional<MethodRun> isolated = FailureIsolation.isolate(runner, failure);
    if (isolated.isEmpty()) {
      return failure.status() == Status.TIMED_OUT
          ? Status.INCONCLUSIVE
          : reportFlaky(runner, failure);
    }
    MethodRun shrunk = isolated.get();
    if (presumedBug != null) {
      // Once it has no other constructs than that bug, further shrinking would tell nothing more.
      BugSignature presumed = presumedBug.signature;
      Predicate<JitMethod> isExplained =
          method -> presumed.constructs().containsAll(method.constructs());
      shrunk = shrinkUntil(oracle, runner, shrunk, isExplained);
      if (isExplained.test(shrunk.method().getMethod())
          && findRemedy(runner, shrunk).equals(presumed.disablingOptions())) {
        return presumedBug.countFailure();
      }
    }
    shrunk = shrinkUntil(oracle, runner, shrunk, _ -> false);
    if (shrunk.status() == Status.TIMED_OUT
        && shrunk.method().getMethod().countInstructions() <= EMPTY_METHOD_SIZE) {
      // The target is too slow even for the driver.
      return Status.INCONCLUSIVE;
    }
    MethodRun minimal = FailureIsolation.minimizeOptions(runner, shrunk);
    if (!FailureIsolation.failsAgain(runner, minimal)) {
      minimal = isolated.get();
    }
    BugSignature signature = BugSignature.of(minimal, findRemedy(runner, minimal));
    for (Bug bug : bugs) {
      if (bug.signature.matches(signature)) {
        return bug.countFailure();
      }
    }
    JitFinding finding = JitFinding.create(runner, minimal, signature.disablingOptions());
    Bug bug = new Bug(signature, finding.finding().result());
    bugs.add(bug);
    if (bug.result.status().isFailure()) {
      listener.onFinding(finding.finding(), finding.attachments());
      if (limits.failFast()) {
        queue.stop();
      }
    }
    return bug.countFailure();
  }

  private MethodRun shrinkUntil(
      MethodOracle oracle,
      MethodRunner runner,
      MethodRun failure,
      Predicate<JitMethod> isSmallEnough) {
    return new MethodShrinker(
            oracle, runner, method -> isOutOfTime() || isSmallEnough.test(method), failure)
        .shrink();
  }

  private List<String> findRemedy(MethodRunner runner, MethodRun failure) {
    return runner.getTarget().profile().isHotSpot()
        ? disablingOptions.find(runner, failure)
        : List.of();
  }

  /** The failure needs the other methods of its process, or it is not repeatable. */
  private Status reportFlaky(MethodRunner runner, MethodRun failure) {
    Execution execution = failure.execution();
    Reason cause = new Reason.Note(failure.method().getMethod().className());
    Result flaky =
        runner
            .getTarget()
            .expectations()
            .apply(
                execution.getCase(),
                execution
                    .getResult()
                    .withStatus(Status.FLAKY, new Reason.Flaky(failure.status(), cause)));
    if (flaky.status() == Status.FLAKY) {
      listener.onFlaky(execution.withResult(flaky));
    }
    return flaky.status();
  }

  /** How often each bug occurred. */
  List<String> describeBugs() {
    List<String> lines = new ArrayList<>();
    for (Bug bug : bugs) {
      lines.add(
          String.format(
              Locale.ROOT,
              "Methods that failed like %s on %s: %,d",
              bug.result.caseId(),
              bug.result.target(),
              bug.failureCount.get()));
    }
    if (unexaminedCount.get() > 0) {
      lines.add("Failing methods that there was no time to examine: " + unexaminedCount);
    }
    return lines;
  }
}
