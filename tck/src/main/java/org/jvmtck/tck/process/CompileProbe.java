package org.jvmtck.tck.process;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.dsl.ClassBuilder.DEFAULT_VERSION;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.RETURN;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.probe.Probe;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.target.Compilation;
import org.jvmtck.tck.target.Compilation.OutputKind;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.target.Target.Session;
import org.jvmtck.tck.text.KitException;

/** Detects what a compiler makes of a program, and how the target runs that. */
final class CompileProbe {
  private static final int MAX_LOG_LENGTH = 2000;

  private final Target target;
  private final CompileStep step;
  private final CompileCache cache;

  /**
   * What the probe detected.
   *
   * @param rewritesClasses whether the compiler makes other class files of the smallest program
   * @param omitsMain whether the target runs without being given a main class
   * @param startTime how long the target takes for the smallest program, once that is compiled
   * @param packOptions null if each case is compiled by itself
   */
  record Report(
      Profile profile,
      boolean rewritesClasses,
      boolean omitsMain,
      Duration startTime,
      @Nullable PackOptions packOptions,
      Optional<String> unpackedReason) {}

  CompileProbe(Target target, CompileStep step) {
    this.target = target;
    this.step = step;
    this.cache = new CompileCache(step);
  }

  /** With {@code isolate}, it does not try packs. */
  Report runProbe(ProbeMonitor monitor, boolean isolate) {
    Trial hello = createHello("Probe", DEFAULT_VERSION);
    try (Session withoutMain = createRunners(true).session()) {
      Observation first = withoutMain.run(hello);
      OutputKind outputKind = requireOutput(first);
      // An executable has its main class built in, and would take the name for an argument.
      boolean omitsMain = first.passes(hello);
      CompiledRunners runners = createRunners(omitsMain);
      try (Session session = runners.session()) {
        long startNanos = System.nanoTime();
        session.run(hello); // The cache has its output.
        Duration startTime = Duration.ofNanos(System.nanoTime() - startNanos);
        Profile profile =
            (outputKind == OutputKind.NO_CLASSES ? Optional.<Profile>empty() : probeWithoutTool())
                .filter(own -> supportsHighestVersion(session, own))
                .orElseGet(() ->
                    Probe.detectProfile(
                        target.name(), session, () -> openSession(omitsMain), monitor));
        PackProbe packProbe = new PackProbe(session, runners.packRunner(), monitor);
        Optional<String> unpackedReason = Optional.empty();
        if (!isolate) {
          unpackedReason =
              (outputKind != OutputKind.NO_CLASSES
                      && rewritesOnlyByName(runners, createLatestHello(profile)))
                  ? Optional.of("the tool leaves classes alone when they have other names")
                  : packProbe.findIsolationReason(target instanceof CommandTarget);
        }
        return new Report(
            profile.withoutBatches(),
            outputKind == OutputKind.REWRITTEN_CLASSES,
            omitsMain,
            startTime,
            isolate || unpackedReason.isPresent() ? null : packProbe.getOptions(),
            unpackedReason);
      }
    }
  }

  private CompiledRunners createRunners(boolean omitsMain) {
    return CompiledRunners.create(target, cache, Edition.LATEST, omitsMain, null);
  }

  /** A session for another thread. */
  private Session openSession(boolean omitsMain) {
    return CompiledRunners.create(target, new CompileCache(step), Edition.LATEST, omitsMain, null)
        .session();
  }

  /** Such a tool would pass every case in a pack without having touched it. */
  private boolean rewritesOnlyByName(CompiledRunners runners, Trial hello) {
    runners.session().run(hello);
    if (wereClassesCopied()) {
      return false;
    }
    PackedProgram pack =
        new PackedProgram(List.of(RelocatableProgram.of(hello).orElseThrow()), PackOptions.DEFAULT);
    runners.packRunner().runPack(pack, 0);
    return wereClassesCopied();
  }

  private boolean wereClassesCopied() {
    return requireNonNull(cache.getLastCompilation())
        .outcome()
        .equals(new Compilation.Success(OutputKind.SAME_CLASSES));
  }

  private static OutputKind requireOutput(Observation smallestProgram) {
    Compilation compilation = requireNonNull(smallestProgram.compilation());
    return switch (compilation.outcome()) {
      case Compilation.Failure(String cause) ->
          throw createError("failed: " + cause, compilation.log());
      case Compilation.InvalidOutput _ ->
          throw createError("wrote an invalid class", smallestProgram.errors());
      case Compilation.Success _ when compilation.outputFiles().isEmpty() ->
          throw createError("wrote nothing to its output directory", compilation.log());
      case Compilation.Success(OutputKind kind) -> kind;
    };
  }

  private static KitException createError(String symptom, String log) {
    String excerpt = log.substring(0, Math.min(log.length(), MAX_LOG_LENGTH)).indent(2);
    return new KitException(
        ("the compiler cannot compile the smallest program: it " + symptom + "\n" + excerpt)
            .strip());
  }

  /**
   * A bytecode tool changes no capability of the JVM after it. This saves some thirty compilations,
   * and keeps a bug of the tool from making cases unsupported.
   */
  private Optional<Profile> probeWithoutTool() {
    try {
      Profile own = target.probe();
      // Many cases share a compilation only if they share an edition.
      return Optional.of(
          own.editionMatch() == Profile.EditionMatch.ANY ? own.withEdition(own.edition()) : own);
    } catch (KitException _) {
      return Optional.empty(); // It needs the layout of the output, such as a jar.
    }
  }

  private static boolean supportsHighestVersion(Session session, Profile own) {
    Trial hello = createLatestHello(own);
    return session.run(hello).passes(hello);
  }

  /** Its class has the name that most cases use. */
  private static Trial createLatestHello(Profile profile) {
    return createHello("Test", profile.edition().highestVersion());
  }

  private static Trial createHello(String className, int version) {
    return Trial.of(
        program(
            classFile(className).version(version).entryPoint(code -> code.print("yes").op(RETURN))),
        Outcome.prints("yes"));
  }
}
