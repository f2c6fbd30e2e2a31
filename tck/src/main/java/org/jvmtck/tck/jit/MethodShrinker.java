package org.jvmtck.tck.jit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.generators.jit.JitMethod;
import org.jvmtck.tck.result.Status;

/**
 * Shrinks a failing method by its choices. Starting a process and compiling the driver costs as
 * much as ten methods, so many candidates share a process, unlike in {@code tck.reduce}.
 */
final class MethodShrinker {
  private static final int FIRST_BATCH_SIZE = 6;
  private static final int MAX_BATCH_SIZE = 48;
  private static final int MAX_PROCESS_COUNT = 80;
  private static final int PROCESSES_PER_TIMEOUT = 7;

  private final MethodOracle oracle;
  private final MethodRunner runner;
  private final Predicate<JitMethod> shouldStop;
  private final MethodRun original;

  /** Each is smaller than the one before it. */
  private final List<AnsweredMethod> history = new ArrayList<>();

  private final Set<List<Integer>> rejectedHashes = new HashSet<>();
  private int processCount;

  /** {@code position} is the candidate's index among those of the current method. */
  private record Candidate(
      int position, List<Integer> hash, Sample<JitMethod> sample, AnsweredMethod renamed) {}

  MethodShrinker(
      MethodOracle oracle,
      MethodRunner runner,
      Predicate<JitMethod> shouldStop,
      MethodRun original) {
    this.oracle = oracle;
    this.runner = runner;
    this.shouldStop = shouldStop;
    this.original = original;
    history.add(original.method());
  }

  /** The smallest method found that fails in the same way in a process of its own. */
  MethodRun shrink() {
    for (int size = 0; size < history.size(); ) {
      size = history.size();
      // After an improvement, the candidates that were just rejected wait until the next pass.
      for (Optional<Integer> position = Optional.of(0); position.isPresent(); ) {
        position = acceptNextCandidate(position.get());
      }
    }
    for (AnsweredMethod method : history.subList(1, history.size()).reversed()) {
      MethodRun run = runner.runAlone(method, original.settings());
      if (failsLikeOriginal(run)) {
        return run;
      }
    }
    return original;
  }

  /** Returns the position from which to go on, or empty if no later candidate fails. */
  private Optional<Integer> acceptNextCandidate(int firstPosition) {
    AnsweredMethod current = history.getLast();
    Iterator<Supplier<Optional<Sample<JitMethod>>>> samples =
        current.sample().streamShrinkCandidates().skip(firstPosition).toList().iterator();
    List<Candidate> batch = new ArrayList<>();
    int batchSize = FIRST_BATCH_SIZE;
    for (int position = firstPosition;
        samples.hasNext()
            && processCount < MAX_PROCESS_COUNT
            && !shouldStop.test(current.getMethod());
        position++) {
      int candidatePosition = position;
      samples
          .next()
          .get()
          .flatMap(sample -> createCandidate(candidatePosition, sample, batch))
          .ifPresent(batch::add);
      if (batch.size() == batchSize || (!samples.hasNext() && !batch.isEmpty())) {
        List<Candidate> failing = selectFailing(batch);
        if (!failing.isEmpty()) {
          Candidate best =
              failing.stream()
                  .min(
                      Comparator.comparingInt(candidate -> computeSize(candidate.sample().value())))
                  .orElseThrow();
          history.add(
              new AnsweredMethod(current.index(), best.sample(), best.renamed().expectedLine()));
          return Optional.of(failing.getFirst().position());
        }
        batch.clear();
        batchSize = Math.min(MAX_BATCH_SIZE, 2 * batchSize);
      }
    }
    return Optional.empty();
  }

  /** Simpler constants are not worth a run; fewer instructions, inputs or other constructs are. */
  private Optional<Candidate> createCandidate(
      int position, Sample<JitMethod> sample, List<Candidate> batch) {
    JitMethod current = history.getLast().getMethod();
    JitMethod method = sample.value();
    int growth = computeSize(method) - computeSize(current);
    List<Integer> hash = new ArrayList<>(List.of(Arrays.hashCode(method.inputClass())));
    method.classes().values().forEach(bytes -> hash.add(Arrays.hashCode(bytes)));
    if (growth > 0
        || (growth == 0 && method.constructs().equals(current.constructs()))
        || rejectedHashes.contains(hash)
        || batch.stream().anyMatch(other -> other.hash().equals(hash))) {
      return Optional.empty();
    }
    return oracle
        .answer(original.method().index(), sample.replay(oracle.createGenerator(batch.size())))
        .map(renamed -> new Candidate(position, hash, sample, renamed));
  }

  private List<Candidate> selectFailing(List<Candidate> batch) {
    List<Candidate> failing = new ArrayList<>();
    for (int next = 0; next < batch.size() && failing.isEmpty(); ) {
      List<AnsweredMethod> methods =
          batch.subList(next, batch.size()).stream().map(Candidate::renamed).toList();
      for (MethodRun run : runner.runInOneProcess(methods, original.settings())) {
        Candidate candidate = batch.get(next++);
        processCount += run.status() == Status.TIMED_OUT ? PROCESSES_PER_TIMEOUT : 0;
        if (failsLikeOriginal(run)) {
          failing.add(candidate);
        } else {
          rejectedHashes.add(candidate.hash());
        }
      }
      processCount++;
    }
    return failing;
  }

  private boolean failsLikeOriginal(MethodRun run) {
    return run.status() == original.status()
        && CrashLog.findLocation(run).equals(CrashLog.findLocation(original));
  }

  private static int computeSize(JitMethod method) {
    return 4 * method.countInstructions() + method.inputs().size();
  }
}
