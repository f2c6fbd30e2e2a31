package org.jvmtck.tck.fuzz;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.engine.CaseIndexQueue;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.FailureTriage;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunListener;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.reduce.Reducer;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.ReferenceTarget;

/**
 * Runs an endless sequence of cases and turns the failures into distinct, shrunk findings. Failures
 * are triaged in the order of their indexes, so a seed gives the same findings on any number of
 * threads.
 */
public final class Fuzzer implements FuzzSession {
  /** A failure just before the time limit may take this much longer to shrink. */
  private static final Duration SHRINK_GRACE_PERIOD = Duration.ofSeconds(10);

  /** Behind a compile step, the time limit is to suffice for shrinking this many findings. */
  private static final int MIN_COMPILED_FINDINGS = 6;

  private final ReferenceTarget reference;
  private final @Nullable Duration timeLimit;
  private final List<ProbedTarget> targets;
  private final RunPlan plan;
  private final Listener listener;
  private final Map<String, FindingDeduplicator> deduplicators = new HashMap<>();
  private final Map<Status, Long> statusCounts = new EnumMap<>(Status.class);
  private final Map<String, Long> caseCountsByTarget = new HashMap<>();
  private long oracleFailureCount;

  /**
   * When to stop.
   *
   * @param count how many cases there are, in all shards together
   * @param failFast whether the first finding ends the run
   */
  public record Limits(long count, @Nullable Duration time, Shard shard, boolean failFast) {}

  /**
   * The progress of a run.
   *
   * @param nextIndex every case below this index has been taken
   * @param caseCount the cases that ran on some target
   * @param statusCounts over all targets
   * @param oracleFailureCount the cases that the reference VM did not finish
   */
  public record Statistics(
      long nextIndex,
      long caseCount,
      Map<Status, Long> statusCounts,
      long oracleFailureCount,
      Duration elapsed) {
    public long getCasesPerSecond() {
      return caseCount * 1000 / Math.max(1, elapsed.toMillis());
    }
  }

  /** Receives findings, one call at a time. */
  public interface Listener {
    /** A failure has been confirmed, and is about to be shrunk. */
    void onConfirmed(Finding original);

    /** The last one has been shrunk; {@code shrunk} is empty if it is a duplicate or is known. */
    void onShrunk(Finding original, Optional<Finding> shrunk);

    /**
     * A complete finding of a mode that does its own triage. Any thread may call this.
     *
     * @param attachments the text of further files for its directory, by file name
     */
    default void onFinding(Finding finding, Map<String, String> attachments) {}

    /** A case failed after other cases and passed in a new process. */
    void onFlaky(Execution execution);

    /** The run ends, because the target exceeds a limit on this case and on those after it. */
    void onUnresponsive(Finding original);
  }

  /** The clock of the time limit starts now. */
  public Fuzzer(
      ReferenceTarget reference,
      List<ProbedTarget> targets,
      LongFunction<Case> cases,
      Limits limits,
      Listener listener) {
    this.reference = reference;
    this.targets = targets;
    this.timeLimit = limits.time();
    this.listener = listener;
    this.plan =
        RunPlan.ofSequence(cases, new CaseIndexQueue(limits.count(), limits.shard(), limits.time()))
            .withTriage(this::triageFailure)
            .withFailFast(limits.failFast());
  }

  @Override
  public void run(int jobs) {
    RunListener counter =
        new RunListener() {
          @Override
          public void onResult(Execution execution) {
            countResult(execution.getResult());
            if (execution.getResult().status() == Status.FLAKY) {
              listener.onFlaky(execution);
            }
          }

          @Override
          public void onOracleFailure(Case tckCase) {
            countOracleFailure();
          }
        };
    try (SuiteRunner runner = new SuiteRunner(targets, reference)) {
      runner.run(plan, counter, jobs);
    }
  }

  @Override
  public void stop() {
    plan.queue().stop();
  }

  @Override
  public synchronized Statistics getStatistics() {
    return new Statistics(
        plan.queue().getNextIndex(),
        caseCountsByTarget.values().stream().max(Long::compare).orElse(0L),
        new EnumMap<>(statusCounts),
        oracleFailureCount,
        plan.queue().getElapsedTime());
  }

  private Execution triageFailure(Execution failure, FailureTriage.Context context) {
    if (context.isTargetUnresponsive()) {
      listener.onUnresponsive(Finding.of(failure));
      return failure;
    }
    Reducer reducer =
        new Reducer(
            reference,
            context.oracle(),
            context.searchExecutor(),
            createShrinkLimit(context.executor().getTarget()));
    return deduplicators
        .computeIfAbsent(failure.getResult().target(), _ -> new FindingDeduplicator(listener))
        .triageFinding(failure, context.executor(), reducer);
  }

  /** Behind a compile step, one finding could take all of the time that others need. */
  private BooleanSupplier createShrinkLimit(ProbedTarget target) {
    if (timeLimit == null || !(target.target() instanceof CompiledTarget)) {
      return () -> plan.queue().isPastTimeLimit(SHRINK_GRACE_PERIOD);
    }
    Duration end =
        Collections.min(
            List.of(
                plan.queue().getElapsedTime().plus(timeLimit.dividedBy(MIN_COMPILED_FINDINGS)),
                timeLimit));
    return () -> plan.queue().getElapsedTime().compareTo(end) > 0;
  }

  private synchronized void countResult(Result result) {
    statusCounts.merge(result.status(), 1L, Long::sum);
    if (result.status() != Status.UNSUPPORTED) {
      caseCountsByTarget.merge(result.target(), 1L, Long::sum);
    }
  }

  private synchronized void countOracleFailure() {
    oracleFailureCount++;
  }
}
