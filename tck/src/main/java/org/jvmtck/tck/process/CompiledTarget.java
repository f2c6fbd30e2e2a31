package org.jvmtck.tck.process;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.ProgramCompiler;
import org.jvmtck.tck.target.Target;

/** A target that runs what an ahead-of-time compiler or a bytecode tool makes of each program. */
public final class CompiledTarget implements PackingTarget {
  private static final int START_TIMES_PER_TIMEOUT = 10;
  private static final Duration MIN_TIMEOUT = Duration.ofSeconds(1);

  private final Target target;
  private final CompileStep step;
  private final boolean isolate;
  private PackEvidence evidence = new PackEvidence(new CheckedNames());
  private CompileProbe.@Nullable Report report;
  private ProbeMonitor probeMonitor = ProbeMonitor.NONE;
  private @Nullable TimeLimit shortTimeLimit;

  /** With {@code isolate}, each case is compiled by itself. */
  public CompiledTarget(Target target, CompileStep step, boolean isolate) {
    this.isolate = isolate;
    this.target = target;
    this.step = step;
  }

  /** {@code target} after {@code compiler}, which may take {@code timeout} for one invocation. */
  public static Target of(Target target, ProgramCompiler compiler, Duration timeout) {
    // If neither starts a process, a pack saves nothing.
    return new CompiledTarget(
        target,
        CompileStep.of(compiler, timeout),
        !(target instanceof CommandTarget command) || command.isIsolating());
  }

  @Override
  public String name() {
    return target.name();
  }

  /** {@code target} without its compile step, if it has one. */
  public static Target unwrap(Target target) {
    return target instanceof CompiledTarget compiled ? compiled.target : target;
  }

  /** Sends the programs of the probe, which has not yet run, through {@code monitor}. */
  public synchronized void setProbeMonitor(ProbeMonitor monitor) {
    probeMonitor = monitor;
  }

  /**
   * Whether the compiler is a bytecode tool: it makes other class files of the smallest program.
   */
  public boolean rewritesClasses() {
    return getReport().rewritesClasses();
  }

  /**
   * Lowers the target's timeout to a multiple of the time that it takes to start, for a caller
   * whose programs are all short. A compiler can turn many of them into endless loops.
   */
  public synchronized void shortenTimeout() {
    if (target instanceof CommandTarget commandTarget) {
      Duration timeout =
          getReport().startTime().multipliedBy(START_TIMES_PER_TIMEOUT).plus(MIN_TIMEOUT);
      if (timeout.compareTo(commandTarget.getTimeLimit().baseTimeout()) < 0) {
        shortTimeLimit = new TimeLimit(timeout);
      }
    }
  }

  @Override
  public boolean packsPrograms() {
    return getReport().packOptions() != null;
  }

  @Override
  public Optional<String> getUnpackedReason() {
    return getReport().unpackedReason();
  }

  /** A checksum of the compile command's options, and of the executables and jars that it names. */
  public String computeCompilerChecksum() {
    return step.getCommand()
        .map(command ->
            BuildChecksum.compute(command.listProgramFiles())
                + "-"
                + command.computeOptionChecksum())
        .orElse("");
  }

  @Override
  public synchronized Session open(Edition edition) {
    CompiledRunners runners = createRunners(edition);
    PackOptions packOptions = getReport().packOptions();
    return packOptions == null
        ? runners.session()
        : new PackedSession(runners.session(), runners.packRunner(), packOptions, evidence)
            .separateInvalidPrograms();
  }

  @Override
  public void searchPrograms(
      Edition edition,
      List<Trial> trials,
      BiPredicate<Integer, Observation> isMatch,
      BooleanSupplier mayCompile) {
    CompiledRunners runners = createRunners(edition);
    try (Session session = runners.session()) {
      new PackSearch(
              trials,
              isMatch,
              session,
              runners.packRunner(),
              requireNonNull(getReport().packOptions()),
              mayCompile)
          .findMatch();
    }
  }

  private synchronized CompiledRunners createRunners(Edition edition) {
    return CompiledRunners.create(
        target, new CompileCache(step), edition, getReport().omitsMain(), shortTimeLimit);
  }

  @Override
  public Profile probe() {
    return getReport().profile();
  }

  private synchronized CompileProbe.Report getReport() {
    if (report == null) {
      report = new CompileProbe(target, step).runProbe(probeMonitor, isolate);
      // The probe has checked a bytecode tool for names, at less than a compilation for each.
      evidence = new PackEvidence(new CheckedNames(report.rewritesClasses()));
    }
    return report;
  }
}
