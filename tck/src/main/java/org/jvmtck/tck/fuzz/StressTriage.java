package org.jvmtck.tck.fuzz;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.stress.ListEdits;
import org.jvmtck.tck.stress.StressProgram;

/**
 * Turns the failures of stress programs on one target into distinct, shrunk findings. One failure
 * is proof, so none is dropped because it does not recur. It cites no clause: the program is the
 * evidence.
 */
final class StressTriage {
  /** A stored case repeats itself for this long, so that it reproduces a rare failure. */
  private static final Duration STORED_DURATION = Duration.ofSeconds(3);

  private static final int MAX_RUNS = 80;

  /** A hang takes two timeouts. */
  private static final int RUNS_PER_TIMEOUT = 20;

  private final Fuzzer.Listener listener;
  private final Duration duration;
  private final BooleanSupplier isOutOfTime;

  private final List<Failure> findings = new ArrayList<>();

  record Failure(StressProgram program, Case tckCase, Result result) {
    /** A corrupt heap gives a crash in one run and a wrong checksum in the next. */
    boolean hasSymptomOf(Failure other) {
      return (result.status() == Status.TIMED_OUT) == (other.result.status() == Status.TIMED_OUT);
    }

    boolean isDuplicateOf(Failure finding) {
      return hasSymptomOf(finding)
          && program.listFeatures().containsAll(finding.program.listFeatures());
    }
  }

  StressTriage(Fuzzer.Listener listener, Duration duration, BooleanSupplier isOutOfTime) {
    this.listener = listener;
    this.duration = duration;
    this.isOutOfTime = isOutOfTime;
  }

  static Case withVmOptions(Case tckCase, List<String> vmOptions) {
    return tckCase.withTrials(tckCase.trial().withVmOptions(vmOptions), null);
  }

  static Result executeCase(CaseExecutor executor, Case tckCase) {
    return MemoryExhaustion.removeVerdict(executor.executeWithoutRetry(tckCase).getResult());
  }

  synchronized void triageFailure(Failure original, Oracle oracle, CaseExecutor executor) {
    if (findings.stream().anyMatch(original::isDuplicateOf)) {
      return;
    }
    Finding unshrunk = new Finding(original.tckCase(), original.result());
    listener.onConfirmed(unshrunk);
    Failure shrunk = new Shrinker(oracle, executor, original).shrink();
    if (findings.stream().noneMatch(shrunk::isDuplicateOf)) {
      findings.add(shrunk);
      Case stored =
          shrunk
              .program()
              .createCase(shrunk.tckCase().id(), STORED_DURATION, oracle)
              .map(longer -> withVmOptions(longer, shrunk.tckCase().trial().getVmOptions()))
              .orElse(shrunk.tckCase());
      listener.onFinding(
          new Finding(stored, shrunk.result()),
          Map.of("program.txt", shrunk.program().formatSource()));
    }
    listener.onShrunk(unshrunk, Optional.empty());
  }

  private final class Shrinker {
    private final Oracle oracle;
    private final CaseExecutor executor;
    private final Set<Candidate> triedCandidates = new HashSet<>();
    private Failure best;
    private int remainingRuns = MAX_RUNS;

    private record Candidate(StressProgram program, List<String> vmOptions) {}

    Shrinker(Oracle oracle, CaseExecutor executor, Failure original) {
      this.oracle = oracle;
      this.executor = executor;
      this.best = original;
    }

    Failure shrink() {
      boolean hasImproved = true;
      while (hasImproved) {
        hasImproved =
            streamCandidates()
                .takeWhile(_ -> remainingRuns > 0 && !isOutOfTime.getAsBoolean())
                .filter(triedCandidates::add)
                .anyMatch(this::tryCandidate);
      }
      return best;
    }

    private Stream<Candidate> streamCandidates() {
      StressProgram program = best.program();
      List<String> options = best.tckCase().trial().getVmOptions();
      return Stream.concat(
          program.streamSimplerPrograms().map(simpler -> new Candidate(simpler, options)),
          Stream.concat(
                  Stream.of(List.<String>of()).filter(_ -> !options.isEmpty()),
                  ListEdits.streamDeletions(options))
              .map(fewer -> new Candidate(program, fewer)));
    }

    private boolean tryCandidate(Candidate candidate) {
      Optional<Case> created =
          candidate.program().createCase(best.tckCase().id(), duration, oracle);
      if (created.isEmpty()) {
        return false;
      }
      Case tckCase = withVmOptions(created.get(), candidate.vmOptions());
      Result result = executeCase(executor, tckCase);
      remainingRuns -= result.status() == Status.TIMED_OUT ? RUNS_PER_TIMEOUT : 1;
      Failure failure = new Failure(candidate.program(), tckCase, result);
      if (!result.status().isFailure() || !failure.hasSymptomOf(best)) {
        return false;
      }
      best = failure;
      return true;
    }
  }
}
