package org.jvmtck.tck.process;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/**
 * Runs many programs in one process without class loaders, and reports for each what it would do in
 * a process of its own.
 *
 * <p>A pass in a pack stands once its class names are {@link CheckedNames}. A program that fails
 * runs again alone, and that run counts. The exceptions are {@link ConfirmedExits}, and {@link
 * ConfirmedFailures} whose output a second pack with other neighbours repeats.
 */
final class PackedSession implements Target.Session {
  private final Target.Session isolatedSession;
  private final PackOptions options;
  private final CheckedNames checkedNames;
  private final PackScheduler scheduler;
  private final PackScheduler invalidScheduler;
  private boolean separatesInvalid;
  private final ExitPredictor predictor = new ExitPredictor();
  private final ConfirmedFailures confirmedFailures;
  private final ConfirmedExits confirmedExits;
  private final ErrorBanner banner;
  private IdentityHashMap<Trial, Entry> entries = new IdentityHashMap<>();

  /** What is known of a trial that the caller has yet to take. */
  private static final class Entry {
    /** Null if the trial cannot be packed. */
    final @Nullable RelocatableProgram program;

    boolean isPending;

    /** Set if it completed or exited in a pack. */
    @Nullable Observation observation;

    /** For a wrong output, null until a second pack has run it. */
    @Nullable Boolean isReproduced;

    Entry(@Nullable RelocatableProgram program) {
      this.program = program;
      this.isPending = program != null;
    }

    boolean hasFailed() {
      return observation != null && !observation.passes(requireNonNull(program).getTrial());
    }

    boolean isComplete() {
      return observation != null && observation.ending() == Observation.Ending.COMPLETED;
    }
  }

  /**
   * Opens a session.
   *
   * @param isolatedSession runs the programs that need a process of their own
   * @param evidence shared by the sessions of one target
   */
  PackedSession(
      Target.Session isolatedSession,
      PackRunner runner,
      PackOptions options,
      PackEvidence evidence) {
    this.checkedNames = evidence.names();
    this.isolatedSession = isolatedSession;
    this.options = options;
    this.confirmedFailures = evidence.failures();
    this.confirmedExits = evidence.exits();
    this.banner = new ErrorBanner(isolatedSession);
    this.scheduler = new PackScheduler(runner, options, checkedNames, predictor);
    this.invalidScheduler = new PackScheduler(runner, options, checkedNames, predictor);
  }

  /**
   * Gives the programs that expect a linkage error packs of their own. A compiler rejects many of
   * them, and each rejection fails a whole pack, so their packs must be smaller than the others'.
   */
  PackedSession separateInvalidPrograms() {
    separatesInvalid = true;
    return this;
  }

  @Override
  public Observation run(Trial trial) {
    Observation isolated = isolatedSession.run(trial);
    Entry entry = entries.remove(trial);
    if (entry != null && entry.program != null) {
      boolean isComplete = isolated.ending() == Observation.Ending.COMPLETED;
      // An exit from a pack has already been recorded.
      if (entry.isPending || (isComplete && !entry.isComplete())) {
        predictor.recordEnding(entry.program.getShape(), !isComplete);
      }
      if (entry.observation == null) {
        return isolated;
      }
      if (!entry.isComplete()) {
        confirmedExits.recordRerun(
            entry.program,
            entry.observation,
            isolated,
            isolated.ending() == Observation.Ending.STOPPED && banner.hasOwnErrors(isolated));
      } else if (entry.observation.passes(trial)) {
        checkedNames.recordRerun(entry.program, isolated.passes(trial));
      } else {
        confirmedFailures.recordRerun(
            entry.program,
            entry.observation,
            isolated,
            isComplete && banner.hasOwnErrors(isolated));
      }
    }
    return isolated;
  }

  @Override
  public Observation rerunIsolated(Trial trial) {
    return isolatedSession.rerunIsolated(trial);
  }

  /**
   * Runs ahead through {@code trials}, and keeps what it does not return for the next call. Only
   * the first observation may be a failure, because the caller takes that one as isolated.
   */
  @Override
  public List<Observation> runBatch(List<Trial> trials) {
    if (trials.isEmpty()) {
      return List.of();
    }
    if (!entries.containsKey(trials.getFirst())) {
      replaceEntries(trials);
    }
    Entry first = getEntry(trials.getFirst());
    while (first.isPending && !predictor.expectsExit(requireNonNull(first.program).getShape())) {
      runPending(trials);
    }
    List<Observation> observations = new ArrayList<>();
    for (Trial trial : trials) {
      Entry entry = getEntry(trial);
      Observation observation = entry.observation;
      if (observation == null
          || !(observation.passes(trial)
              ? checkedNames.containsAllOf(requireNonNull(entry.program))
              : observations.isEmpty() && isFailureCertain(trials))) {
        break;
      }
      observations.add(observation);
      entries.remove(trial);
    }
    return List.copyOf(observations);
  }

  @Override
  public List<Trial> listUpcomingFailures() {
    return entries.entrySet().stream()
        .filter(entry -> entry.getValue().hasFailed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Drops the entries of an earlier batch that nobody took, such as the twin of a failed case. */
  private void replaceEntries(List<Trial> trials) {
    IdentityHashMap<Trial, Entry> kept = new IdentityHashMap<>();
    trials.stream().filter(entries::containsKey).forEach(key -> kept.put(key, entries.get(key)));
    entries = kept;
  }

  private Entry getEntry(Trial trial) {
    return entries.computeIfAbsent(
        trial,
        _ ->
            new Entry(
                RelocatableProgram.of(trial)
                    .filter(
                        program -> options.relocatesBaseTypeNames() || !program.hasBaseTypeName())
                    .orElse(null)));
  }

  private boolean isPackedApart(Trial trial) {
    return separatesInvalid
        && NamedErrors.shownIn(trial.permitted()).stream()
            .anyMatch(LinkageError.class::isAssignableFrom);
  }

  private void runPending(List<Trial> trials) {
    boolean isInvalid = isPackedApart(trials.getFirst());
    (isInvalid ? invalidScheduler : scheduler)
        .runPrograms(
            listPrograms(
                trials,
                entry ->
                    entry.isPending
                        && isPackedApart(requireNonNull(entry.program).getTrial()) == isInvalid),
            (program, observation) -> {
              Entry entry = getEntry(program.getTrial());
              entry.isPending = false;
              entry.observation = observation.orElse(null);
              if (entry.isComplete() && !entry.hasFailed()) {
                confirmedFailures.recordPass(program);
              }
            });
  }

  /** Whether the first of {@code trials} would fail in the same way in its own process. */
  private boolean isFailureCertain(List<Trial> trials) {
    Entry first = getEntry(trials.getFirst());
    RelocatableProgram program = requireNonNull(first.program);
    Observation packed = requireNonNull(first.observation);
    if (!first.isComplete()) {
      // An exit at an expected error can be a pass, which needs checked names.
      return (program.getShape().expectedErrors().isEmpty() || checkedNames.containsAllOf(program))
          && confirmedExits.isTrusted(program, packed);
    }
    if (first.isReproduced == null && confirmedFailures.isConfirmed(program, packed)) {
      reproduceFailures(trials);
    }
    return Boolean.TRUE.equals(first.isReproduced)
        && confirmedFailures.isConfirmed(program, packed)
        && !confirmedFailures.isSpotCheckDue();
  }

  /** In reverse order, no program has a predecessor that it had in the first pack. */
  private void reproduceFailures(List<Trial> trials) {
    List<RelocatableProgram> failed =
        listPrograms(
            trials, entry -> entry.isReproduced == null && entry.isComplete() && entry.hasFailed());
    scheduler.runPrograms(
        failed.reversed(),
        (program, observation) -> {
          Entry entry = getEntry(program.getTrial());
          entry.isReproduced = observation.equals(Optional.ofNullable(entry.observation));
          if (observation.filter(second -> second.passes(program.getTrial())).isPresent()) {
            confirmedFailures.recordContradiction(program, requireNonNull(entry.observation));
          }
        });
  }

  private List<RelocatableProgram> listPrograms(List<Trial> trials, Predicate<Entry> filter) {
    return trials.stream()
        .map(this::getEntry)
        .filter(filter)
        .map(entry -> requireNonNull(entry.program))
        .toList();
  }

  @Override
  public void close() {
    entries.clear();
    isolatedSession.close();
  }
}
