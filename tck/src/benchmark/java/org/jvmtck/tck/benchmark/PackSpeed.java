package org.jvmtck.tck.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.process.CompileStep;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.store.ResultsFile;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/**
 * The program of the script {@code pack-speed}. It times neither the probe nor the search for root
 * causes, and estimates the time of {@code --isolate} from a random sample of each {@link Group}.
 */
public final class PackSpeed {
  /** Each takes a whole timeout, so their mean needs no larger sample. */
  private static final int MAX_SAMPLED_HANGS = 2;

  private final Target reference =
      new ReferenceTarget("reference", null, CommandTarget.DEFAULT_TIMEOUT);
  private final Map<String, Observation> probeAnswers = new HashMap<>();
  private final String vm;
  private final List<String> compileCommands;

  /** How a case that is neither blocked nor unsupported ends. */
  private enum Group {
    PASSES,
    WRONG_OUTPUTS,
    /** The target exits or crashes, or its compiler fails. */
    EXITS,
    HANGS;

    static Group of(Result result) {
      return switch (result.reason()) {
        case Reason _ when result.status() == Status.TIMED_OUT -> HANGS;
        case Reason _ when result.status() == Status.CRASHED -> EXITS;
        case Reason.ExitedEarly _,
            Reason.UnrecognizedExit _,
            Reason.ExitedAtLinkageError _,
            Reason.RejectedByCompiler _,
            Reason.CompilerFailed _ ->
            EXITS;
        default -> result.status() == Status.PASSED ? PASSES : WRONG_OUTPUTS;
      };
    }
  }

  private record Time(double wallSeconds, double cpuSeconds) {
    static final Time ZERO = new Time(0, 0);

    /** The wall clock, and the CPU time of this process and of its ended children. */
    static Time readClocks() {
      try {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        long ticks = Arrays.stream(fields, 11, 15).mapToLong(Long::parseLong).sum();
        return new Time(System.nanoTime() / 1e9, ticks / 100.0);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    Time addMultiple(double factor, Time other) {
      return new Time(
          wallSeconds + factor * other.wallSeconds, cpuSeconds + factor * other.cpuSeconds);
    }

    @Override
    public String toString() {
      return "%.1f s wall, %.1f s CPU".formatted(wallSeconds, cpuSeconds);
    }
  }

  private PackSpeed(String vm, List<String> compileCommands) {
    this.vm = vm;
    this.compileCommands = compileCommands;
  }

  /** The arguments are the results of a run, the VM, the sample size and any compile command. */
  public static void main(String[] args) {
    List<Result> runnable =
        ResultsFile.readLatest(Path.of(args[0])).results().stream()
            .filter(result -> result.status().hasRun() && !result.isPrerequisite())
            .toList();
    new PackSpeed(args[1], List.of(args).subList(3, args.length))
        .compareModes(runnable, Integer.parseInt(args[2]));
  }

  private void compareModes(List<Result> runnable, int sampleSize) {
    if (!probeTarget(false).target().packsPrograms()) {
      throw new IllegalArgumentException("the target runs batches, or cannot run packs");
    }
    ProbedTarget isolated = probeTarget(true);
    Map<Group, List<Result>> groups =
        runnable.stream().collect(groupingBy(Group::of, TreeMap::new, toList()));
    Map<Group, Time> isolatedTimes = new HashMap<>();
    groups.forEach((group, results) -> {
      List<Result> sample =
          selectSample(results, group == Group.HANGS ? MAX_SAMPLED_HANGS : sampleSize);
      Time time =
          measureTime("isolated sample of " + results.size() + " " + group, isolated, sample);
      isolatedTimes.put(
          group, Time.ZERO.addMultiple((double) results.size() / sample.size(), time));
    });

    for (List<Group> selected :
        List.of(List.of(Group.values()), List.of(Group.PASSES, Group.WRONG_OUTPUTS))) {
      Time packedTime =
          measureTime(
              "packed " + selected,
              probeTarget(false),
              runnable.stream().filter(result -> selected.contains(Group.of(result))).toList());
      Time isolatedTime =
          selected.stream()
              .map(group -> isolatedTimes.getOrDefault(group, Time.ZERO))
              .reduce(Time.ZERO, (sum, time) -> sum.addMultiple(1, time));
      System.out.printf(
          "  isolated, estimated: %s%n  ratio: %.1f wall, %.1f CPU%n",
          isolatedTime,
          isolatedTime.wallSeconds() / packedTime.wallSeconds(),
          isolatedTime.cpuSeconds() / packedTime.cpuSeconds());
    }
  }

  /** A new target, which has learned nothing from an earlier measurement. */
  private ProbedTarget probeTarget(boolean isolate) {
    ProbeMonitor cache =
        (program, execution) -> {
          if (!probeAnswers.containsKey(program.name())) {
            probeAnswers.put(program.name(), execution.get());
          }
          return probeAnswers.get(program.name());
        };
    CommandTarget command = new CommandTarget("vm", vm, CommandTarget.DEFAULT_TIMEOUT, isolate);
    if (compileCommands.isEmpty()) {
      command.setProbeMonitor(cache);
      return ProbedTarget.probe(command, null, Expectations.NONE);
    }
    CompileStep step =
        CompileStep.ofCommand(compileCommands.getFirst(), CompileStep.DEFAULT_TIMEOUT);
    CompiledTarget compiled = new CompiledTarget(command, step, isolate);
    compiled.setProbeMonitor(cache);
    return ProbedTarget.probe(compiled, null, Expectations.NONE);
  }

  private static List<Result> selectSample(List<Result> results, int size) {
    List<Result> shuffled = new ArrayList<>(results);
    Collections.shuffle(shuffled, new Random(1));
    return shuffled.subList(0, Math.min(size, shuffled.size()));
  }

  /** Runs the cases of {@code expected} again, and prints each verdict that differs. */
  private Time measureTime(String title, ProbedTarget target, List<Result> expected) {
    List<PlannedCase> cases = expected.stream().map(PackSpeed::findCase).toList();
    Map<String, String> verdicts = new HashMap<>();
    Time start = Time.readClocks();
    try (SuiteRunner runner = new SuiteRunner(List.of(target), reference)) {
      runner.run(
          RunPlan.ofInterleaved(cases),
          execution -> verdicts.put(execution.getCase().id(), formatVerdict(execution.getResult())),
          1);
    }
    Time time = Time.readClocks().addMultiple(-1, start);
    List<String> differences =
        expected.stream()
            .filter(result -> !formatVerdict(result).equals(verdicts.get(result.caseId())))
            .map(result ->
                "  %s: %s in the run, %s here%n"
                    .formatted(
                        result.caseId(), formatVerdict(result), verdicts.get(result.caseId())))
            .toList();
    System.out.printf(
        "%s: %d cases, %s, %d verdicts differ%n%s",
        title, cases.size(), time, differences.size(), String.join("", differences));
    return time;
  }

  private static PlannedCase findCase(Result result) {
    return GeneratedCaseId.parse(result.caseId())
        .map(PlannedCase::of)
        .orElseGet(() -> PlannedCase.of(BuiltInCases.findById(result.caseId()).orElseThrow()));
  }

  private static String formatVerdict(Result result) {
    return "%s (%s%s)"
        .formatted(
            result.status(),
            result.reason().getClass().getSimpleName(),
            result.twin() ? ", twin" : "");
  }
}
