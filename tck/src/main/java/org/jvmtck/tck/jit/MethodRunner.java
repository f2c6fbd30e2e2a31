package org.jvmtck.tck.jit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.generators.jit.JitProgram;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.fuzz.MemoryExhaustion;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/**
 * Runs methods on one target, many to a process, and evaluates the line of each. One thread uses
 * it.
 */
final class MethodRunner implements AutoCloseable {
  /** The lines of the driver. Any other line is a message of the JVM. */
  private static final Pattern RESULT_LINE =
      Pattern.compile("-?\\d+|input \\d+ gave .*|java\\.lang\\.[\\w.]+");

  /** What an incomplete class library causes. HotSpot's library is complete. */
  private static final Set<String> MISSING_LIBRARY_ERRORS =
      Set.of(
          "java.lang.NoSuchMethodError",
          "java.lang.NoClassDefFoundError",
          "java.lang.UnsatisfiedLinkError");

  private final CaseExecutor executor;
  private final long seed;

  MethodRunner(ProbedTarget target, long seed) {
    this.executor = new CaseExecutor(target);
    this.seed = seed;
  }

  ProbedTarget getTarget() {
    return executor.getTarget();
  }

  boolean acceptsOptions(List<String> vmOptions) {
    return executor.acceptsVmOptions(vmOptions);
  }

  MethodRun runAlone(AnsweredMethod method, RunSettings settings) {
    return runInOneProcess(List.of(method), settings).getFirst();
  }

  /** Runs all of {@code methods}, with a new process after each crash or timeout. */
  List<MethodRun> runAll(List<AnsweredMethod> methods, RunSettings settings) {
    List<MethodRun> runs = new ArrayList<>();
    while (runs.size() < methods.size()) {
      runs.addAll(runInOneProcess(methods.subList(runs.size(), methods.size()), settings));
    }
    return runs;
  }

  /** The runs of a prefix of {@code methods}, which is not empty. It ends where the process did. */
  List<MethodRun> runInOneProcess(List<AnsweredMethod> methods, RunSettings settings) {
    Execution execution = executor.executeWithoutRetry(createCase(methods, settings));
    Result result = execution.getResult().withoutExpectation();
    List<String> lines = result.actual().lines().filter(RESULT_LINE.asMatchPredicate()).toList();
    List<MethodRun> runs = new ArrayList<>();
    for (int i = 0; i < Math.min(lines.size(), methods.size()); i++) {
      runs.add(
          new MethodRun(
              methods.get(i), settings, evaluateLine(lines.get(i), methods.get(i)), execution));
    }
    if (runs.size() < methods.size()) {
      runs.add(
          new MethodRun(methods.get(runs.size()), settings, evaluateEnding(result), execution));
    } else if (result.status() == Status.CRASHED && !runs.getLast().status().isFailure()) {
      // A background compilation can crash the process after the last line.
      runs.set(
          runs.size() - 1,
          new MethodRun(methods.getLast(), settings, evaluateEnding(result), execution));
    }
    return runs;
  }

  private Case createCase(List<AnsweredMethod> methods, RunSettings settings) {
    String id =
        "jit/"
            + seed
            + "/"
            + methods.getFirst().index()
            + (methods.size() == 1 ? "" : "-" + methods.getLast().index());
    Case program =
        JitProgram.createCase(
            id, methods.stream().map(AnsweredMethod::getMethod).toList(), settings.schedule());
    String output = methods.stream().map(method -> method.expectedLine() + "\n").collect(joining());
    return program.withTrials(
        program
            .trial()
            .permitting(List.of(output))
            .in(new OwnProcess(List.of(), null, settings.vmOptions(), settings.maxCpuTime())),
        null);
  }

  private Status evaluateLine(String line, AnsweredMethod method) {
    if (line.equals(method.expectedLine())) {
      return Status.PASSED;
    }
    if (MISSING_LIBRARY_ERRORS.contains(line) && !getTarget().profile().isHotSpot()) {
      return Status.UNSUPPORTED;
    }
    return NamedErrors.showVirtualMachineError(List.of(line)) ? Status.INCONCLUSIVE : Status.FAILED;
  }

  private static Status evaluateEnding(Result result) {
    if (result.status() == Status.TIMED_OUT || result.status() == Status.UNSUPPORTED) {
      return result.status();
    }
    boolean isOutOfResources =
        MemoryExhaustion.isCauseOf(result)
            || CrashLog.reportsLackOfMemory(result.actual() + result.stderr());
    return isOutOfResources ? Status.INCONCLUSIVE : Status.CRASHED;
  }

  @Override
  public void close() {
    executor.close();
  }
}
