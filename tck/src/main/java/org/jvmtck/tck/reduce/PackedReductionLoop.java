package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.tck.engine.FailureSearch;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.reduce.ReductionLoop.Step;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/**
 * Reduces a failure when each try costs a process or a compilation. It packs many smaller cases
 * into one, and continues with the smallest of them that still fails in the same way.
 */
final class PackedReductionLoop {
  private static final int MAX_COMPILATIONS = 150;
  private static final int MAX_PROCESSES = 400;
  private static final int TIMEOUT_COST = MAX_PROCESSES / 10;
  private static final int COMPILED_TIMEOUT_COST = MAX_COMPILATIONS / 30;
  private static final int MAX_CANDIDATES = 128;

  /** An optimizer takes about as long for this much code as it takes to start. */
  private static final int MAX_CANDIDATE_BYTES = 192 << 10;

  private final ProbedTarget target;
  private final Finding original;
  private final ReductionListener listener;
  private final BooleanSupplier isOutOfTime;
  private final Set<ByteBuffer> rejectedDigests = new HashSet<>();
  private int runCount;

  private final List<Finding> accepted = new ArrayList<>();

  /** The index of the next step to try. Earlier ones wait until the next pass. */
  private long nextStep;

  /** Combinations of the steps that the last compilation has shown to keep the failure. */
  private List<Step> mergedSteps = List.of();

  /** {@code tckCase} is that of {@code step}, with its expected outputs. */
  private record Candidate(long stepIndex, Step step, Case tckCase) {
    long getSize() {
      return tckCase.trial().size();
    }
  }

  PackedReductionLoop(
      ProbedTarget target,
      Finding original,
      BooleanSupplier isOutOfTime,
      ReductionListener listener) {
    this.listener = listener;
    this.target = target;
    this.original = original;
    this.isOutOfTime = isOutOfTime;
  }

  /**
   * The accepted cases in order, the original first. Each has failed only in a pack.
   *
   * @param firstSteps much smaller cases, to try once before {@code steps}
   */
  List<Finding> minimize(
      Stream<Supplier<Optional<Step>>> firstSteps,
      Function<Finding, Stream<Supplier<Optional<Step>>>> steps) {
    accept(original);
    tryCandidates(collectCandidates(firstSteps.iterator()));
    nextStep = 0;
    mergedSteps = List.of();
    boolean hasPassImproved = false;
    while (hasBudget()) {
      Iterator<Supplier<Optional<Step>>> remaining =
          steps.apply(accepted.getLast()).skip(nextStep).iterator();
      hasPassImproved |= tryCandidates(collectCandidates(remaining));
      if (!remaining.hasNext()) {
        if (!hasPassImproved) {
          break;
        }
        hasPassImproved = false;
        nextStep = 0;
      }
    }
    return accepted;
  }

  private void accept(Finding finding) {
    accepted.add(finding);
    rejectedDigests.add(ReductionLoop.computeDigest(finding.tckCase()));
  }

  private boolean chargeRun() {
    boolean isAllowed = hasBudget();
    runCount++;
    return isAllowed;
  }

  private boolean chargeAndMatch(Result result) {
    if (result.status() == Status.TIMED_OUT) {
      runCount += isCompiled() ? COMPILED_TIMEOUT_COST : TIMEOUT_COST;
    }
    return ReductionLoop.failsLike(original.result(), result);
  }

  private boolean isCompiled() {
    return target.target() instanceof CompiledTarget;
  }

  private boolean hasBudget() {
    return runCount < (isCompiled() ? MAX_COMPILATIONS : MAX_PROCESSES)
        && !isOutOfTime.getAsBoolean();
  }

  /** The next new cases, the smallest first. */
  private List<Candidate> collectCandidates(Iterator<Supplier<Optional<Step>>> steps) {
    List<Candidate> candidates = new ArrayList<>();
    Set<ByteBuffer> digests = new HashSet<>();
    mergedSteps.forEach(step -> resolveStep(nextStep, step, digests).ifPresent(candidates::add));
    while (candidates.size() < MAX_CANDIDATES
        && candidates.stream().mapToLong(Candidate::getSize).sum() < MAX_CANDIDATE_BYTES
        && steps.hasNext()) {
      long stepIndex = nextStep++;
      steps
          .next()
          .get()
          .flatMap(step -> resolveStep(stepIndex, step, digests))
          .ifPresent(candidates::add);
    }
    candidates.sort(Comparator.comparingLong(Candidate::getSize));
    return candidates;
  }

  private Optional<Candidate> resolveStep(long stepIndex, Step step, Set<ByteBuffer> digests) {
    Case assembled = ReductionLoop.assembleTrial(step.tckCase());
    ByteBuffer digest = ReductionLoop.computeDigest(assembled);
    if (!assembled.clauses().equals(original.tckCase().clauses())
        || rejectedDigests.contains(digest)
        || !digests.add(digest)) {
      return Optional.empty();
    }
    return step.outputResolver()
        .apply(assembled)
        .map(resolved -> new Candidate(stepIndex, step, resolved));
  }

  /** Returns whether it accepted one. */
  private boolean tryCandidates(List<Candidate> candidates) {
    candidates.forEach(_ -> listener.onCandidate());
    List<FailureSearch.Match> matches =
        FailureSearch.findMatches(
            target,
            candidates.stream().map(Candidate::tckCase).toList(),
            this::chargeAndMatch,
            this::chargeRun);
    int rejectedCount = matches.isEmpty() ? candidates.size() : matches.getFirst().index();
    candidates
        .subList(0, rejectedCount)
        .forEach(rejected -> rejectedDigests.add(ReductionLoop.computeDigest(rejected.tckCase())));
    // The steps of the larger candidates may apply to the new case too.
    nextStep =
        candidates.stream()
            .skip(rejectedCount)
            .mapToLong(Candidate::stepIndex)
            .min()
            .orElse(nextStep);
    mergedSteps =
        mergeSteps(
            matches.stream()
                .map(match -> candidates.get(match.index()).step())
                .filter(step -> step.sample() != null)
                .toList());
    if (matches.isEmpty()) {
      return false;
    }
    Candidate smallest = candidates.get(rejectedCount);
    accept(new Finding(smallest.tckCase(), matches.getFirst().result(), smallest.step().sample()));
    listener.onAccepted(accepted.getLast());
    return true;
  }

  /** The first two of {@code steps} combined, the first three, and so on. */
  private List<Step> mergeSteps(List<Step> steps) {
    Sample<Case> base = accepted.getLast().sample();
    List<Step> merged = new ArrayList<>();
    if (base != null && !steps.isEmpty()) {
      Sample<Case> sample = requireNonNull(steps.getFirst().sample());
      for (Step step : steps.subList(1, steps.size())) {
        sample = sample.merge(requireNonNull(step.sample()), base);
        merged.add(new Step(sample.value(), sample, step.outputResolver()));
      }
    }
    return merged;
  }
}
