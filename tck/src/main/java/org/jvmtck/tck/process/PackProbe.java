package org.jvmtck.tck.process;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.probe.ProbeProgram;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.process.PackOptions.Flush;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.text.KitException;

/** Decides whether a target runs a packed program as it runs each of its parts, and how to pack. */
final class PackProbe {

  private static final Duration MIN_FLUSH_TIMEOUT = Duration.ofMillis(200);

  private final Target.Session isolatedSession;
  private final PackRunner runner;
  private final ProbeMonitor monitor;
  private final List<List<Trial>> pairs = PackProbePrograms.createPairs();
  private PackOptions options = PackOptions.DEFAULT;

  /** How long the last pack took to complete. */
  private Duration runTime = Duration.ZERO;

  PackProbe(Target.Session isolatedSession, PackRunner runner, ProbeMonitor monitor) {
    this.isolatedSession = isolatedSession;
    this.runner = runner;
    this.monitor = monitor;
  }

  /**
   * Why each case needs its own process, if it does. Otherwise {@link #getOptions} is set.
   *
   * @param prefersResumable whether packs are to be resumable if the target passes arguments to
   *     main
   */
  Optional<String> findIsolationReason(boolean prefersResumable) {
    options = PackOptions.DEFAULT.withResumable(prefersResumable);
    if (prefersResumable && !ask("packs-resume", () -> passesFrom(pairs.getFirst(), 1))) {
      options = PackOptions.DEFAULT;
    }
    if (!ask("packs", () -> !failsTwice(() -> passesFrom(pairs.getFirst(), 0)))) {
      return Optional.of("it cannot run two programs from one main method");
    }
    if (!ask("packs-keep-programs-apart", this::keepsProgramsApart)) {
      return Optional.of("a program behaves differently after another in the same process");
    }
    if (!ask("packs-rename-classes", this::isCanaryUnchanged)) {
      return Optional.of("a program behaves differently when its classes have other names");
    }
    boolean relocatesBaseTypeNames = ask("packs-rename-class-I", this::treatsBaseTypeNamesAlike);
    Flush flush =
        Stream.of(Flush.values())
            .filter(candidate -> ask(formatQuestion(candidate), () -> isFlushedBy(candidate)))
            .findFirst()
            .orElse(Flush.NONE);
    options = new PackOptions(options.isResumable(), flush, relocatesBaseTypeNames);
    return Optional.empty();
  }

  private static String formatQuestion(Flush flush) {
    return "packs-flush-with-" + flush.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The monitor shows the answer to {@code question}, and may have it in its cache. */
  private boolean ask(String question, BooleanSupplier check) {
    Trial yes = ProbePrograms.createPrinter("yes");
    return monitor
        .observe(
            new ProbeProgram(question, ProbeProgram.Kind.QUERY, yes, null),
            () -> Observation.completed(check.getAsBoolean() ? "yes\n" : "no\n"))
        .passes(yes);
  }

  PackOptions getOptions() {
    return options;
  }

  private boolean keepsProgramsApart() {
    return passesFrom(pairs.stream().flatMap(Collection::stream).toList(), 0)
        || pairs.stream().skip(1).noneMatch(this::failsOnlyWhenPacked);
  }

  private boolean treatsBaseTypeNamesAlike() {
    Trial trial = PackProbePrograms.createBaseTypeNames();
    return passesIsolated(trial) || !passesFrom(List.of(trial), 0);
  }

  private boolean failsOnlyWhenPacked(List<Trial> trials) {
    return !passesFrom(trials, 0)
        && trials.stream().allMatch(this::passesIsolated)
        && !passesFrom(trials, 0);
  }

  /** A command that rewrites classes may select them by name. */
  private boolean isCanaryUnchanged() {
    Trial canary = CanaryProgram.createTrial().assembled();
    Observation packed = runner.runPack(createPack(List.of(canary), options), 0).getFirst();
    // What does not complete in a pack runs again alone.
    return packed.ending() != Observation.Ending.COMPLETED
        || !failsTwice(() -> passesIsolated(canary.permitting(List.of(packed.output()))));
  }

  /** One transient failure must not end packing. */
  private static boolean failsTwice(BooleanSupplier check) {
    return IntStream.range(0, 2).noneMatch(_ -> check.getAsBoolean());
  }

  private boolean passesIsolated(Trial trial) {
    return isolatedSession.run(trial).passes(trial);
  }

  private boolean passesFrom(List<Trial> trials, int startIndex) {
    long start = System.nanoTime();
    List<Observation> observations = runner.runPack(createPack(trials, options), startIndex);
    if (observations.getLast().ending() == Observation.Ending.COMPLETED) {
      runTime = Duration.ofNanos(System.nanoTime() - start);
    }
    return IntStream.range(0, observations.size())
        .allMatch(index -> observations.get(index).passes(trials.get(startIndex + index)));
  }

  /**
   * Whether the end of a program shows while the next one hangs. A pause of the machine gives a
   * wrong no, which costs time but no verdict.
   */
  private boolean isFlushedBy(Flush flush) {
    if (!(runner instanceof ProcessPackRunner processRunner)) {
      return true;
    }
    PackedProgram pack =
        createPack(PackProbePrograms.createPrinterAndLoop(), PackOptions.DEFAULT.withFlush(flush));
    try (TargetProcess process = processRunner.startProcess(pack, 0)) {
      Duration timeout = runTime.multipliedBy(3).plus(MIN_FLUSH_TIMEOUT);
      return process.await(Markers.END, timeout).ending() == Observation.Ending.COMPLETED;
    } catch (CompileFailedException _) {
      return true; // A compiler that rejects the loop leaves the size of the buffer unknown.
    } catch (KitException _) {
      return false; // The system has no stdbuf.
    }
  }

  private static PackedProgram createPack(List<Trial> trials, PackOptions options) {
    return new PackedProgram(
        trials.stream().map(trial -> RelocatableProgram.of(trial).orElseThrow()).toList(), options);
  }
}
