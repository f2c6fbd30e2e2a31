package org.jvmtck.tck.process;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.BiConsumer;
import org.jvmtck.tck.target.Observation;

/** Divides programs into packs, and continues after each program that ends a process. */
final class PackScheduler {

  /** The classes after a crash were written for nothing, but this many cost less than a process. */
  private static final int MIN_SIZE_AFTER_EXIT = 32;

  /** Keeps a compilation within its timeout, and a pack within a small heap. */
  private static final int MAX_PACK_BYTES = 1 << 20;

  /** The caller gets no result, and cannot stop at its time limit, while packs run. */
  private static final Duration MAX_LOOKAHEAD = Duration.ofSeconds(5);

  /** More hangs than this may show that the target no longer runs any program. */
  private static final int MAX_HANGS = 3;

  private final PackRunner runner;
  private final PackOptions options;
  private final CheckedNames checkedNames;
  private final ExitPredictor predictor;
  private int packSize = PackedProgram.MAX_PROGRAMS;

  PackScheduler(
      PackRunner runner, PackOptions options, CheckedNames checkedNames, ExitPredictor predictor) {
    this.predictor = predictor;
    this.checkedNames = checkedNames;
    this.runner = runner;
    this.options = options;
  }

  /**
   * Gives {@code listener} each program with what it did, or with nothing if it hung or a pack
   * could not tell. It skips the programs that are expected to end a process. And it returns early
   * after {@link #MAX_HANGS} or {@link #MAX_LOOKAHEAD}.
   */
  void runPrograms(
      List<RelocatableProgram> programs,
      BiConsumer<RelocatableProgram, Optional<Observation>> listener) {
    new Run(new ArrayDeque<>(programs), listener).runPacks();
  }

  /** The state of one call of {@link #runPrograms}. */
  private final class Run {
    private final Deque<RelocatableProgram> pending;
    private final BiConsumer<RelocatableProgram, Optional<Observation>> listener;
    private int hangCount;

    Run(
        Deque<RelocatableProgram> pending,
        BiConsumer<RelocatableProgram, Optional<Observation>> listener) {
      this.pending = pending;
      this.listener = listener;
    }

    void runPacks() {
      long deadline = System.nanoTime() + MAX_LOOKAHEAD.toNanos();
      while (!pending.isEmpty() && hangCount < MAX_HANGS && deadline - System.nanoTime() > 0) {
        List<RelocatableProgram> programs = takePrograms();
        if (programs.size() > 1) {
          try {
            runPack(programs).reversed().forEach(pending::addFirst);
          } finally {
            runner.release();
          }
        } else {
          programs.forEach(this::isolate);
          packSize = Math.max(packSize, 2);
        }
      }
    }

    private List<RelocatableProgram> takePrograms() {
      List<RelocatableProgram> programs = new ArrayList<>();
      long byteCount = 0;
      while (!pending.isEmpty() && programs.size() < packSize && byteCount < MAX_PACK_BYTES) {
        RelocatableProgram program = pending.removeFirst();
        if (!predictor.expectsExit(program.getShape())) {
          programs.add(program);
          byteCount += program.getTrial().size();
        }
      }
      return programs;
    }

    /** Returns the programs that have yet to run. */
    private List<RelocatableProgram> runPack(List<RelocatableProgram> programs) {
      PackedProgram pack = new PackedProgram(programs, options, checkedNames::isUnknown);
      int index = 0;
      do {
        int startIndex = index;
        for (Observation observation : runner.runPack(pack, startIndex)) {
          boolean isComplete = observation.ending() == Observation.Ending.COMPLETED;
          hangCount += observation.exceededLimit() ? 1 : 0;
          if (!isComplete && index == startIndex && !hasStarted(observation)) {
            return splitPack(pack, programs, startIndex, observation);
          }
          if (observation.passes(pack.getTrial(index))) {
            checkedNames.recordPass(pack.getKeptNames(index));
          }
          RelocatableProgram program = programs.get(index);
          predictor.recordEnding(program.getShape(), !isComplete);
          listener.accept(
              program,
              isComplete
                  ? Optional.of(observation)
                  : PackedProgram.extractExit(observation, index));
          index++;
        }
      } while (runner.canResume(pack) && index < programs.size() && hangCount < MAX_HANGS);
      packSize =
          index == programs.size()
              ? Math.min(2 * packSize, PackedProgram.MAX_PROGRAMS)
              : Math.max(packSize / 2, Math.min(packSize, MIN_SIZE_AFTER_EXIT));
      return programs.subList(index, programs.size());
    }

    /**
     * A compiler, or a JVM that loads eagerly, can fail before any program runs. Its message may
     * name the cause. Otherwise smaller packs find it by bisection.
     */
    private List<RelocatableProgram> splitPack(
        PackedProgram pack,
        List<RelocatableProgram> programs,
        int startIndex,
        Observation failure) {
      SortedSet<Integer> suspects =
          pack.findMentionedPrograms(failure.output() + failure.errors()).tailSet(startIndex);
      int count = programs.size() - startIndex;
      // A log that lists most programs identifies none.
      if (suspects.isEmpty() || 2 * suspects.size() > count) {
        suspects.clear();
        packSize = Math.max(1, count / 2);
      }
      if (failure.exceededLimit()) {
        suspects.add(startIndex);
      }
      List<RelocatableProgram> remaining = new ArrayList<>();
      for (int index = startIndex; index < programs.size(); index++) {
        if (suspects.contains(index)) {
          isolate(programs.get(index));
        } else {
          remaining.add(programs.get(index));
        }
      }
      return remaining;
    }

    private void isolate(RelocatableProgram program) {
      listener.accept(program, Optional.empty());
    }
  }

  private static boolean hasStarted(Observation raw) {
    return raw.output().contains(Markers.BEGIN) || raw.output().contains(Markers.PADDING);
  }
}
