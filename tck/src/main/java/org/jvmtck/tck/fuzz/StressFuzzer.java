package org.jvmtck.tck.fuzz;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.CaseIndexQueue;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.run.WorkerPool;
import org.jvmtck.tck.stress.StressProgram;

/**
 * Runs generated {@link StressProgram}s, each in a process of its own, and on HotSpot with a
 * collector and a compiler in rotation. A seed determines the programs and their options, but not
 * the timing.
 */
public final class StressFuzzer implements FuzzSession {
  /** A failure just before the time limit may take this much longer to shrink. */
  private static final Duration SHRINK_GRACE_PERIOD = Duration.ofSeconds(30);

  private final FuzzSettings settings;
  private final StressMode mode;
  private final List<TargetState> targets = new ArrayList<>();
  private final CaseIndexQueue queue;
  private final Map<Status, Long> statusCounts = new EnumMap<>(Status.class);
  private final Map<String, Long> caseCountsByTarget = new HashMap<>();
  private final Map<String, Long> untestedCounts = new TreeMap<>();
  private long oracleFailureCount;
  private volatile boolean isStopped;

  private record TargetState(
      ProbedTarget target, OptionProfiles profiles, OptionProfiles compilers, StressTriage triage) {
    List<String> createOptions(long seed, long index) {
      long optionSeed = new SplittableRandom(seed + index).nextLong();
      // Every pair comes up, whether or not the two counts have a common factor.
      long compilerIndex = index / profiles.accepted().size() + index % profiles.accepted().size();
      return Stream.of(profiles.getProfile(index), compilers.getProfile(compilerIndex))
          .flatMap(profile -> profile.createOptions(optionSeed).stream())
          .distinct()
          .toList();
    }
  }

  /** Probes the option profiles, and then starts the clock of the time limit. */
  public StressFuzzer(FuzzSettings settings, StressMode mode) {
    this.settings = settings;
    this.mode = mode;
    for (ProbedTarget target : settings.targets()) {
      List<OptionProfile> compilers =
          settings.userProfiles().isEmpty() ? StressMode.listCompilerProfiles() : List.of();
      targets.add(
          new TargetState(
              target,
              OptionProfiles.select(target, settings.userProfiles(), mode.hotSpotProfiles()),
              OptionProfiles.select(target, List.of(), compilers),
              new StressTriage(settings.listener(), mode.duration(), this::isOutOfTime)));
    }
    Fuzzer.Limits limits = settings.limits();
    queue = new CaseIndexQueue(limits.count(), limits.shard(), limits.time());
  }

  private boolean isOutOfTime() {
    return isStopped || queue.isPastTimeLimit(SHRINK_GRACE_PERIOD);
  }

  @Override
  public void run(int jobs) {
    WorkerPool.runThreads(Math.max(1, jobs / mode.threadsPerJob()), this::runCases, this::stop);
  }

  private void runCases() {
    List<CaseExecutor> executors =
        targets.stream().map(state -> new CaseExecutor(state.target())).toList();
    try (Oracle oracle = new Oracle(settings.reference())) {
      for (List<Long> batch = queue.takeBatch(1); !batch.isEmpty(); batch = queue.takeBatch(1)) {
        runCase(batch.getFirst(), oracle, executors);
        queue.markFinished(batch.getFirst());
      }
    } finally {
      executors.forEach(CaseExecutor::close);
    }
  }

  private void runCase(long index, Oracle oracle, List<CaseExecutor> executors) {
    StressProgram program = Sample.draw(mode.generator(), settings.seed(), index).value();
    Optional<Case> created =
        program.createCase(
            mode.name() + "-" + settings.seed() + "-" + index, mode.duration(), oracle);
    if (created.isEmpty()) {
      synchronized (this) {
        oracleFailureCount++;
      }
      return;
    }
    for (int targetIndex = 0; targetIndex < targets.size(); targetIndex++) {
      TargetState state = targets.get(targetIndex);
      CaseExecutor executor = executors.get(targetIndex);
      Case tckCase =
          StressTriage.withVmOptions(created.get(), state.createOptions(settings.seed(), index));
      Result result = StressTriage.executeCase(executor, tckCase);
      countResult(result);
      if (result.status().isFailure()) {
        if (settings.limits().failFast()) {
          queue.stop();
        }
        state
            .triage()
            .triageFailure(new StressTriage.Failure(program, tckCase, result), oracle, executor);
      }
    }
  }

  private synchronized void countResult(Result result) {
    statusCounts.merge(result.status(), 1L, Long::sum);
    if (result.status().hasRun()) {
      caseCountsByTarget.merge(result.target(), 1L, Long::sum);
    } else {
      untestedCounts.merge(
          "on "
              + result.target()
              + ", "
              + (result.reason() instanceof Reason.Untested(String cause)
                  ? "because " + cause
                  : "since a case " + result.getNote()),
          1L,
          Long::sum);
    }
  }

  @Override
  public void stop() {
    isStopped = true;
    queue.stop();
  }

  /**
   * The case count is that of the target with the fewest verdicts, so that none hides behind
   * another.
   */
  @Override
  public synchronized Fuzzer.Statistics getStatistics() {
    return new Fuzzer.Statistics(
        queue.getNextIndex(),
        targets.stream()
            .mapToLong(state -> caseCountsByTarget.getOrDefault(state.target().getName(), 0L))
            .min()
            .orElse(0),
        new EnumMap<>(statusCounts),
        oracleFailureCount,
        queue.getElapsedTime());
  }

  @Override
  public List<String> describeSetup() {
    return targets.stream()
        .flatMap(state ->
            Stream.of(state.profiles(), state.compilers())
                .filter(profiles -> !profiles.accepted().equals(List.of(OptionProfiles.DEFAULT)))
                .map(profiles -> profiles.describe(state.target().getName())))
        .toList();
  }

  @Override
  public synchronized List<String> describeOutcome() {
    return untestedCounts.entrySet().stream()
        .map(entry ->
            String.format(
                Locale.ROOT, "Could not be tested %s: %,d", entry.getKey(), entry.getValue()))
        .toList();
  }
}
