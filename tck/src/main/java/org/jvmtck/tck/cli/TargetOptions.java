package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeText;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.engine.JitWarmupOptions;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.process.ProbeCache;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.TargetInfo;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.Secrets;
import org.jvmtck.tck.text.ShellWords;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say which JVMs to test and how to evaluate them. */
final class TargetOptions {
  static final String REFERENCE = "reference";

  private static final Pattern NAMED_COMMAND =
      Pattern.compile("([A-Za-z0-9_-]+)=(.*)", Pattern.DOTALL);

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec spec;

  @Option(
      names = "--vm",
      paramLabel = "CMD",
      description =
          "A JVM to test: 'reference', or a command such as 'java -Xint' or 'mine=./myvm --cp {classpath} {main}'. May be repeated.")
  List<String> commands = new ArrayList<>();

  @Mixin final CompileOptions compileOptions = new CompileOptions();

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description = "Expected failures, which do not fail the run.")
  @Nullable Path expectationsFile;

  @Option(
      names = "--edition",
      paramLabel = "N",
      description =
          "Apply the rules of this edition (8, 11, 17, 21, 25 or 26), and not those of the detected one.")
  @Nullable Edition edition;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long one case may take (default: 10s). A very large one gets longer.")
  Duration timeout = CommandTarget.DEFAULT_TIMEOUT;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "How many cases run at once (default: one for each core).")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--isolate",
      description = "Start a process for each case, even if the target could run batches or packs.")
  boolean isolate;

  @Option(
      names = "--reprobe",
      description = "Repeat a slow probe, even if the target's files seem unchanged.")
  private boolean reprobes;

  @Option(
      names = "--hot",
      description =
          "Repeat each valid case until a JIT compiles it, and compare early and late results.")
  boolean hot;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run shard I of N, from 1. 'merge' joins the results.")
  Shard shard = Shard.WHOLE;

  @Option(
      names = "--jdk",
      paramLabel = "DIR",
      description =
          "The JDK whose library the reference VM boots: 17, 21 or 25 (default: the kit's own).")
  @Nullable Path jdk;

  private @Nullable ReferenceTarget reference;

  int getJobCount() {
    return validateJobCount(jobs);
  }

  static int validateJobCount(int jobs) {
    if (jobs < 1) {
      throw new KitException("--jobs must be at least 1");
    }
    return jobs;
  }

  void setDefaultCommands(List<String> defaults) {
    if (commands.isEmpty()) {
      commands.addAll(defaults);
    }
  }

  Expectations readExpectations() {
    return expectationsFile == null ? Expectations.NONE : Expectations.read(expectationsFile);
  }

  List<String> describeUnusedSections(Expectations expectations) {
    return expectations.describeUnusedSections(List.copyOf(getCommandsByName().keySet()));
  }

  List<String> findRenamedTargets(Expectations expectations) {
    return expectations.findRenamedTargets(List.copyOf(getCommandsByName().keySet()));
  }

  /** The command of each target by its name, in order. Default names are made distinct. */
  private Map<String, String> getCommandsByName() {
    List<String> explicitNames =
        commands.stream()
            .map(command -> NAMED_COMMAND.matcher(command.strip()))
            .filter(Matcher::matches)
            .map(named -> named.group(1))
            .toList();
    Map<String, String> commandsByName = new LinkedHashMap<>();
    for (String command : commands) {
      Matcher named = NAMED_COMMAND.matcher(command.strip());
      if (named.matches()) {
        if (commandsByName.put(named.group(1), named.group(2).strip()) != null) {
          throw new KitException("two targets are named '" + named.group(1) + "'");
        }
        continue;
      }
      String baseName = CommandTarget.getDefaultName(command);
      String name = baseName;
      for (int suffix = 2;
          explicitNames.contains(name) || commandsByName.containsKey(name);
          suffix++) {
        name = baseName + "-" + suffix;
      }
      commandsByName.put(name, command.strip());
    }
    return commandsByName;
  }

  private String getRedactedCommand(String name) {
    return Secrets.redactCommand(requireNonNull(getCommandsByName().get(name)));
  }

  /** Probes each target, and prints what was detected. */
  List<ProbedTarget> probeTargets(Expectations expectations, PrintWriter out) {
    return probeTargets(expectations, out, (_, _, _) -> "");
  }

  List<ProbedTarget> probeTargets(
      Expectations expectations, PrintWriter out, ProbeRecorder.Listener listener) {
    int jobCount = getJobCount();
    List<ProbedTarget> targets = new ArrayList<>();
    getCommandsByName()
        .forEach((name, command) -> {
          Target target = compileOptions.wrapTarget(createTarget(name, command), isolate);
          ProbeRecorder recorder =
              new ProbeRecorder(target, createProbeCache(command), reprobes, jobCount);
          // Only without a compile step does the command alone run a saved program.
          String shellCommand = compileOptions.isPresent() ? "" : getRedactedCommand(name);
          List<String> remarks =
              recorder.probe(
                  spec.commandLine(),
                  evidence -> listener.onProbeEnd(name, shellCommand, evidence));
          ProbedTarget probed = ProbedTarget.probe(target, edition, expectations);
          if (hot && !command.equals(REFERENCE)) {
            probed = probed.withJitWarmup(new JitWarmupOptions(getReference(), timeout));
          }
          out.print(escapeText(ProfileText.format(probed)));
          remarks.forEach(remark -> out.println("  " + escapeLine(remark)));
          out.flush();
          targets.add(probed);
        });
    return targets;
  }

  private ProbeCache createProbeCache(String command) {
    return new ProbeCache(
        ProbeCache.getDefaultDirectory(),
        Stream.concat(Stream.of(command), compileOptions.getCommand().stream()).toList(),
        timeout + " " + isolate + " " + jdk + compileOptions.formatOptions(),
        System.getenv(),
        !reprobes);
  }

  private Target createTarget(String name, String command) {
    if (!command.equals(REFERENCE)) {
      return new CommandTarget(name, command, timeout, isolate);
    }
    return name.equals(REFERENCE) ? getReference() : createReference(name);
  }

  /**
   * The reference VM. As the oracle and as a target it is one object, so that a thread boots it
   * once.
   */
  synchronized ReferenceTarget getReference() {
    if (reference == null) {
      reference = createReference(REFERENCE);
    }
    return reference;
  }

  /** A short --timeout is meant for the target, and must leave the reference VM time to boot. */
  private ReferenceTarget createReference(String name) {
    return new ReferenceTarget(name, jdk, CommandTarget.DEFAULT_TIMEOUT.plus(timeout));
  }

  /**
   * Why the reference VM cannot boot the kit's own JDK, if it cannot. An unusable --jdk is an
   * error.
   */
  Optional<String> findReferenceError() {
    try {
      getReference().probe();
      return Optional.empty();
    } catch (KitException e) {
      if (jdk != null) {
        throw e;
      }
      return Optional.ofNullable(e.getMessage());
    }
  }

  List<TargetInfo> describeTargets(List<ProbedTarget> targets) {
    return targets.stream()
        .map(target ->
            new TargetInfo(
                target.getName(),
                target.describeVm(),
                target.profile().vmVersion(),
                getRedactedCommand(target.getName()),
                compileOptions.getRedactedCommand(),
                Integer.toHexString(
                    (getRedactedCommand(target.getName()) + compileOptions.getRedactedCommand())
                        .hashCode()),
                computeBuildChecksum(target.target()),
                target.profile().edition(),
                target.profile().listCapabilityNames()))
        .toList();
  }

  /**
   * Everything about the targets that must be unchanged for a run to be resumed, by description.
   */
  Map<String, String> describeSettings(List<ProbedTarget> targets) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put(
        "the list of targets", targets.stream().map(ProbedTarget::getName).collect(joining(", ")));
    settings.put("the shard", shard.toString());
    for (ProbedTarget target : targets) {
      String name = target.getName();
      settings.put("the command of " + name, formatTargetOptions(name));
      settings.put("the VM of " + name, target.describeVm() + " " + target.profile().vmVersion());
      settings.put(
          "the profile of " + name,
          target.profile().edition() + " " + target.profile().listCapabilityNames());
      settings.put("the build checksum of " + name, computeBuildChecksum(target.target()));
      if (CompiledTarget.unwrap(target.target()) instanceof CommandTarget command) {
        settings.put(
            "the checksum of the options and JAVA_TOOL_OPTIONS of " + name,
            command.computeOptionChecksum());
      }
    }
    return settings;
  }

  private static String computeBuildChecksum(Target target) {
    return switch (target) {
      case CommandTarget command -> command.computeBuildChecksum();
      case CompiledTarget compiled ->
          computeBuildChecksum(CompiledTarget.unwrap(compiled))
              + compiled.computeCompilerChecksum();
      default -> "";
    };
  }

  /** The start of a command line that runs cases on one target with the settings of this run. */
  String formatRunCommand(String name) {
    return System.getProperty("jvmtck.command", "./jvmtck") + " run " + formatTargetOptions(name);
  }

  private String formatTargetOptions(String name) {
    String command = getRedactedCommand(name);
    boolean needsName =
        !name.equals(CommandTarget.getDefaultName(command))
            || NAMED_COMMAND.matcher(command).matches();
    return "--vm "
        + ShellWords.quote(needsName ? name + "=" + command : command)
        + compileOptions.formatOptions()
        + (edition == null ? "" : " --edition " + edition.release())
        + (timeout.equals(CommandTarget.DEFAULT_TIMEOUT)
            ? ""
            : " --timeout " + timeout.toMillis() + "ms")
        + (isolate ? " --isolate" : "")
        + (hot ? " --hot" : "")
        + (jdk == null ? "" : " --jdk " + ShellWords.quote(jdk.toString()));
  }
}
