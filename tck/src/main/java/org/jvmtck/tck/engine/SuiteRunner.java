package org.jvmtck.tck.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Untested;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.run.WorkerPool;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/** Runs the cases of a {@link RunPlan} on each target, and passes each result to a listener. */
public final class SuiteRunner implements AutoCloseable {
  /** Starting another JVM takes about as long as this many cases in a running one. */
  private static final int MIN_BATCHED_CASES_PER_THREAD = 200;

  private static final Duration PACK_GRACE_PERIOD = Duration.ofSeconds(5);
  private static final Duration LOOKAHEAD_GRACE_PERIOD = Duration.ofSeconds(10);

  private final List<ProbedTarget> targets;
  private final Target reference;
  private final List<CircuitBreaker> breakers;
  private final Object timingLock = new Object();
  private final List<Diagnoser> diagnosers;
  private @Nullable Worker callerWorker;

  /** {@code reference} is the oracle, which boots only if a case lacks its expected output. */
  public SuiteRunner(List<ProbedTarget> targets, Target reference) {
    this.targets = targets;
    this.reference = reference;
    this.breakers = Stream.generate(CircuitBreaker::new).limit(targets.size()).toList();
    this.diagnosers = targets.stream().map(Diagnoser::new).toList();
  }

  /** Runs {@code plan} on up to {@code jobs} new threads, and ends the targets' processes. */
  public void run(RunPlan plan, RunListener listener, int jobs) {
    long caseCount = plan.queue().getCaseCount();
    boolean isFast =
        targets.stream()
            .allMatch(target -> target.profile().batches() && target.jitWarmup() == null);
    int threadCount =
        isFast
            ? (int) Math.min(jobs, 1 + caseCount / MIN_BATCHED_CASES_PER_THREAD)
            : WorkerPool.limitThreadCount(caseCount, jobs);
    // A search reports each finding before it goes on, so it looks less far ahead.
    long batchSize =
        AdaptiveBatcher.divideEvenly(
            Math.ceilDiv(caseCount, Math.max(1, threadCount)),
            plan.triage() == null ? AdaptiveBatcher.MAX_PACKED_SIZE : AdaptiveBatcher.MAX_SIZE);
    Publisher publisher = new Publisher(plan, listener);
    try {
      checkPrerequisites(plan, publisher);
      WorkerPool.runThreads(
          threadCount,
          () -> {
            try (Worker worker = new Worker(batchSize)) {
              worker.processPlan(plan, publisher);
            }
          },
          plan.queue()::stop);
    } finally {
      diagnosers.forEach(Diagnoser::close);
    }
  }

  private void checkPrerequisites(RunPlan plan, Publisher publisher) {
    for (int t = 0; t < targets.size(); t++) {
      if (findsCauses(plan, t)) {
        diagnosers.get(t).checkPrerequisites(plan);
        publishPrerequisiteResults(t, publisher);
      }
    }
  }

  /** A line of progress while the prerequisites are checked, before any case has a result. */
  public Optional<String> describeCheckProgress() {
    return diagnosers.stream()
        .flatMap(diagnoser -> diagnoser.describeProgress().stream())
        .findAny();
  }

  /** The reference VM defines what a case needs, so it has nothing to compare with. */
  private boolean findsCauses(RunPlan plan, int targetIndex) {
    return plan.diagnosis() != RunPlan.Diagnosis.NONE
        && !(targets.get(targetIndex).target() instanceof ReferenceTarget);
  }

  private void publishPrerequisiteResults(int targetIndex, Publisher publisher) {
    diagnosers
        .get(targetIndex)
        .takePrerequisiteResults()
        .forEach(execution -> publisher.publishResult(targets.get(targetIndex), execution));
  }

  /**
   * Runs {@code plan} on this thread. The targets' processes stay for the next plan, until {@link
   * #close}.
   */
  public void runOnCallerThread(RunPlan plan, RunListener listener) {
    if (callerWorker == null) {
      callerWorker = new Worker(AdaptiveBatcher.MAX_PACKED_SIZE);
    }
    Publisher publisher = new Publisher(plan, listener);
    checkPrerequisites(plan, publisher);
    callerWorker.processPlan(plan, publisher);
  }

  @Override
  public void close() {
    if (callerWorker != null) {
      callerWorker.close();
    }
    diagnosers.forEach(Diagnoser::close);
  }

  /** Two cases whose threads must overlap would take the processors from each other. */
  private Execution executeInTurn(CaseExecutor executor, Case tckCase) {
    if (!Untested.isPermittedBy(tckCase.trial())) {
      return executor.executeWithoutRetry(tckCase);
    }
    synchronized (timingLock) {
      return executor.executeWithoutRetry(tckCase);
    }
  }

  /** Serializes the calls of the listener, and checks consistency groups on the way. */
  private static final class Publisher {
    private final RunListener listener;
    private final ConsistencyGroupChecker groupChecker;

    Publisher(RunPlan plan, RunListener listener) {
      this.listener = listener;
      this.groupChecker = new ConsistencyGroupChecker(plan.groupSizes());
    }

    /** Returns whether it published a failure. */
    synchronized boolean publishResult(ProbedTarget target, Execution execution) {
      boolean hasFailure = false;
      for (Execution checked : groupChecker.addExecution(target, execution)) {
        listener.onResult(checked);
        hasFailure |= checked.getResult().status().failsRun();
      }
      return hasFailure;
    }

    synchronized void publishOracleFailure(Case tckCase) {
      listener.onOracleFailure(tckCase);
    }
  }

  /** The sessions of one thread. A session starts no process until it is used. */
  private final class Worker implements AutoCloseable {
    private final Oracle oracle = new Oracle(reference);
    private final boolean packs =
        targets.stream().anyMatch(target -> target.target().packsPrograms());
    private final AdaptiveBatcher batcher;
    private final List<CaseExecutor> executors = targets.stream().map(CaseExecutor::new).toList();
    private final List<CaseExecutor> searchExecutors =
        targets.stream().map(CaseExecutor::new).toList();
    private final List<Map<Long, Execution>> blockedByIndex =
        Stream.<Map<Long, Execution>>generate(HashMap::new).limit(targets.size()).toList();

    /** {@code batchSize} applies if a target runs packs. */
    Worker(long batchSize) {
      batcher = new AdaptiveBatcher(packs ? batchSize : 1);
    }

    void processPlan(RunPlan plan, Publisher publisher) {
      if (!plan.predecessors().isEmpty()) {
        executors.forEach(executor -> executor.replay(plan.predecessors()));
      }
      batcher.processBatches(
          plan.queue()::takeBatch, batch -> processBatch(plan, batch, publisher));
    }

    /** Each stage handles the whole batch, which keeps its code in the processor's cache. */
    private void processBatch(RunPlan plan, List<Long> indexes, Publisher publisher) {
      List<Case> created =
          indexes.stream().map(index -> plan.cases().apply(index).assembled()).toList();
      List<Case> cases = new ArrayList<>();
      List<Long> caseIndexes = new ArrayList<>();
      for (int i = 0; i < created.size(); i++) {
        Optional<Case> answered = oracle.answer(created.get(i));
        if (answered.isPresent()) {
          cases.add(answered.get());
          caseIndexes.add(indexes.get(i));
        } else {
          publisher.publishOracleFailure(created.get(i));
          plan.queue().markFinished(indexes.get(i));
        }
      }
      for (int t = 0; t < targets.size(); t++) {
        enqueueUnblocked(plan, caseIndexes, cases, t);
      }
      for (int i = 0; i < cases.size() && !plan.queue().isStopped(); i++) {
        // A batch for packs is large whatever its cases cost, so it may not end in time.
        if (packs && plan.queue().isPastTimeLimit(PACK_GRACE_PERIOD)) {
          plan.queue().markSkipped(caseIndexes.get(i));
          continue;
        }
        processCase(plan, caseIndexes.get(i), cases.get(i), publisher);
        plan.queue().markFinished(caseIndexes.get(i));
      }
    }

    private void enqueueUnblocked(
        RunPlan plan, List<Long> indexes, List<Case> cases, int targetIndex) {
      Map<Long, Execution> blocked = blockedByIndex.get(targetIndex);
      blocked.clear();
      List<Case> runnable = new ArrayList<>();
      List<Supplier<Case>> sources = new ArrayList<>();
      for (int i = 0; i < cases.size(); i++) {
        long index = indexes.get(i);
        if (findsCauses(plan, targetIndex)) {
          diagnosers
              .get(targetIndex)
              .findBlocked(plan, cases.get(i), oracle)
              .ifPresent(execution -> blocked.put(index, execution));
        }
        if (!blocked.containsKey(index)) {
          runnable.add(cases.get(i));
          sources.add(() -> plan.cases().apply(index));
        }
      }
      executors.get(targetIndex).enqueueBatch(runnable, sources);
    }

    private void processCase(RunPlan plan, long index, Case tckCase, Publisher publisher) {
      boolean endsRun = false;
      for (int t = 0; t < targets.size(); t++) {
        Optional<Execution> execution = executeCase(plan, index, tckCase, t);
        if (execution.isEmpty()) {
          return;
        }
        publishPrerequisiteResults(t, publisher);
        boolean failed = publisher.publishResult(targets.get(t), execution.get());
        // A search has nothing left to find on a target that no longer responds.
        endsRun |=
            failed && (plan.failFast() || (plan.triage() != null && breakers.get(t).isOpen()));
      }
      if (endsRun) {
        plan.queue().stopAfter(index);
      }
    }

    /** Empty if the run was stopped while a failure waited for the triage. */
    private Optional<Execution> executeCase(
        RunPlan plan, long index, Case tckCase, int targetIndex) {
      CaseExecutor executor = executors.get(targetIndex);
      CircuitBreaker breaker = breakers.get(targetIndex);
      if (breaker.isOpen()) {
        Result skipped =
            Result.ofSkipped(
                tckCase, executor.getTarget().getName(), new Reason.TargetUnresponsive());
        return Optional.of(new Execution(tckCase, skipped, null));
      }
      Execution blocked = blockedByIndex.get(targetIndex).get(index);
      if (blocked != null) {
        return Optional.of(blocked);
      }
      Execution execution = executeInTurn(executor, tckCase);
      if (plan.triage() == null || !execution.getResult().status().isFailure()) {
        Execution confirmed = executor.confirm(execution);
        breaker.recordResult(confirmed.getResult(), executor);
        return Optional.of(
            findsCauses(plan, targetIndex) && !breaker.isOpen()
                ? diagnosers.get(targetIndex).diagnose(plan, confirmed, executor, oracle)
                : confirmed);
      }
      if (!plan.queue().awaitPredecessors(index)) {
        return Optional.empty();
      }
      CaseExecutor searchExecutor = searchExecutors.get(targetIndex);
      breaker.recordResult(execution.getResult(), searchExecutor);
      decideBreaker(plan, index, breaker, searchExecutor);
      return Optional.of(
          plan.triage()
              .triageFailure(
                  execution,
                  new FailureTriage.Context(executor, searchExecutor, oracle, breaker.isOpen())));
    }

    /**
     * Reducing a hang takes minutes, so the next cases first show whether any program still ends.
     */
    private void decideBreaker(
        RunPlan plan, long index, CircuitBreaker breaker, CaseExecutor executor) {
      long end = Math.min(plan.queue().getCaseCount(), index + AdaptiveBatcher.MAX_SIZE);
      for (long next = index + 1;
          next < end
              && breaker.isUndecided()
              && !plan.queue().isPastTimeLimit(LOOKAHEAD_GRACE_PERIOD);
          next++) {
        oracle
            .answer(plan.cases().apply(next))
            .ifPresent(later ->
                breaker.recordResult(executor.executeWithoutRetry(later).getResult(), executor));
      }
    }

    @Override
    public void close() {
      executors.forEach(CaseExecutor::close);
      searchExecutors.forEach(CaseExecutor::close);
      oracle.close();
    }
  }
}
