package org.jvmtck.tck.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.probe.Probe;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.text.Secrets;
import org.jvmtck.tck.text.ShellWords;

/**
 * A JVM that a command starts. It runs cases in batches if it can, else in packs, else one process
 * for each.
 */
public final class CommandTarget implements PackingTarget {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  private final String name;
  private final Command command;
  private final TimeLimit timeLimit;
  private final boolean isolate;
  private final PackEvidence evidence = new PackEvidence(new CheckedNames());
  private @Nullable Profile profile;
  private ProbeMonitor probeMonitor = ProbeMonitor.NONE;
  private Optional<String> isolationReason = Optional.empty();
  private Optional<String> unpackedReason = Optional.empty();
  private @Nullable PackOptions packOptions;

  /**
   * Creates a target. No process starts until it is probed.
   *
   * @param command split as a shell would; without {@code {classpath}} and {@code {main}}, the kit
   *     appends {@code -cp PATH MAIN}
   * @param timeout how long one case may take, and a large one up to ten times that
   * @param isolate whether each case gets a process even if the target could run batches or packs
   */
  public CommandTarget(String name, String command, Duration timeout, boolean isolate) {
    this.name = name;
    this.command = Command.parse(command);
    this.timeLimit = new TimeLimit(timeout);
    this.isolate = isolate;
  }

  /** A target named after its program, with the default timeout. */
  public static CommandTarget parse(String command) {
    return new CommandTarget(getDefaultName(command), command, DEFAULT_TIMEOUT, false);
  }

  /** The name of the program that {@code command} starts. */
  public static String getDefaultName(String command) {
    return Command.parse(command).getProgramName();
  }

  /**
   * The shell command that runs one program as the kit would, with the variables that give the JVM
   * further options.
   */
  public static String formatShellCommand(
      String command, List<String> vmOptions, Path classPath, String main, List<String> arguments) {
    return Stream.concat(
            OptionVariables.VALUES.entrySet().stream()
                .map(variable ->
                    variable.getKey()
                        + "="
                        + ShellWords.quote(Secrets.redactCommand(variable.getValue()))),
            Command.parse(command)
                .withVmOptions(vmOptions)
                .buildCommandLine(classPath, main, arguments)
                .stream()
                .map(ShellWords::quote))
        .collect(joining(" "));
  }

  @Override
  public String name() {
    return name;
  }

  /** A checksum of the executables, scripts and jars that the command names. */
  public String computeBuildChecksum() {
    return BuildChecksum.compute(command.listProgramFiles());
  }

  /** A checksum of the options, those from the environment included. */
  public String computeOptionChecksum() {
    return command.computeOptionChecksum();
  }

  /** Sends the programs of the probe, which has not yet run, through {@code monitor}. */
  public synchronized void setProbeMonitor(ProbeMonitor monitor) {
    probeMonitor = monitor;
  }

  /** Why the probe found that the target cannot run batches, if it did. */
  public synchronized Optional<String> getIsolationReason() {
    return isolationReason;
  }

  @Override
  public synchronized Optional<String> getUnpackedReason() {
    return unpackedReason;
  }

  @Override
  public synchronized boolean packsPrograms() {
    probe();
    return packOptions != null;
  }

  @Override
  public synchronized Session open(Edition edition) {
    if (probe().batches()) {
      return new BatchSession(command, timeLimit);
    }
    Session isolated = new IsolatedSession(command, timeLimit);
    return packOptions == null
        ? isolated
        : new PackedSession(
            isolated,
            new ProcessPackRunner(command, timeLimit, new PackDirectory()),
            packOptions,
            evidence);
  }

  @Override
  public void searchPrograms(
      Edition edition,
      List<Trial> trials,
      BiPredicate<Integer, Observation> isMatch,
      BooleanSupplier mayRun) {
    Session isolated = new IsolatedSession(command, timeLimit);
    new PackSearch(
            trials, isMatch, isolated, createPackRunner(), requireNonNull(packOptions), mayRun)
        .findMatch();
  }

  private PackRunner createPackRunner() {
    return new ProcessPackRunner(command, timeLimit, ClassPathFactory.CLASS_FILES);
  }

  Command getCommand() {
    return command;
  }

  TimeLimit getTimeLimit() {
    return timeLimit;
  }

  boolean isIsolating() {
    return isolate;
  }

  @Override
  public synchronized Profile probe() {
    if (profile == null) {
      // The probe's own check for this option needs java.lang.management, which a target may lack.
      profile =
          command.listOptions().contains("--enable-preview")
              ? detectProfile().without(Capability.NO_LATER_VERSION)
              : detectProfile();
    }
    return profile;
  }

  private Profile detectProfile() {
    if (!isolate) {
      BatchProbe batchProbe = new BatchProbe(command, timeLimit);
      try (BatchSession session = batchProbe.openSession()) {
        isolationReason = batchProbe.findIsolationReason(session, probeMonitor);
        if (isolationReason.isEmpty()) {
          return Probe.detectProfile(name, session, probeMonitor);
        }
      }
    }
    Session isolated = new IsolatedSession(command, timeLimit);
    Profile detected =
        Probe.detectProfile(
                name, isolated, () -> new IsolatedSession(command, timeLimit), probeMonitor)
            .withoutBatches();
    if (!isolate) {
      PackProbe packProbe = new PackProbe(isolated, createPackRunner(), probeMonitor);
      unpackedReason = packProbe.findIsolationReason(false);
      packOptions = unpackedReason.isEmpty() ? packProbe.getOptions() : null;
    }
    return detected;
  }
}
