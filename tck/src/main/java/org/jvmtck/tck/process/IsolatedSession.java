package org.jvmtck.tck.process;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.Opcode.RETURN;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** Runs each program in its own process, which requires the least of a target. */
final class IsolatedSession implements Target.Session {
  private static final String LAUNCHER = "JvmtckLauncher";

  private final Command command;
  private final TimeLimit timeLimit;
  private final ClassPathFactory classPathFactory;
  private final OutputFilter outputFilter;
  private final TimeoutChecker timeoutChecker = new TimeoutChecker(true);
  private @Nullable Banner banner;

  IsolatedSession(Command command, TimeLimit timeLimit) {
    this(command, timeLimit, ClassPathFactory.CLASS_FILES);
  }

  IsolatedSession(Command command, TimeLimit timeLimit, ClassPathFactory classPathFactory) {
    this.classPathFactory = classPathFactory;
    this.command = command;
    this.timeLimit = timeLimit;
    this.outputFilter = new OutputFilter(command);
  }

  @Override
  public Observation run(Trial trial) {
    boolean usesLauncher = trial.ownProcess() == null;
    return extractProgramOutput(
        launch(trial, usesLauncher, usesLauncher ? Markers.END : null), trial);
  }

  @Override
  public Observation rerunIsolated(Trial trial) {
    return timeoutChecker
        .findConfirmedHang(trial)
        .map(hang -> extractProgramOutput(hang, trial))
        .orElseGet(() -> run(trial));
  }

  private Observation extractProgramOutput(Observation raw, Trial trial) {
    if (trial.ownProcess() == null) {
      return outputFilter.filter(Markers.extractProgramOutput(raw), trial);
    }
    // The case tests how a JVM starts and exits, so no launcher has printed markers.
    Observation filtered = outputFilter.filter(raw, trial);
    return trial.permitted().contains(filtered.output()) || filtered.exceededLimit()
        ? filtered
        : filtered.withOutput(getBanner().removeFrom(filtered.output()));
  }

  private Observation launch(Trial trial, boolean usesLauncher, @Nullable String marker) {
    Duration timeout = timeLimit.getTimeout(trial);
    Duration maxCpuTime =
        trial.ownProcess() == null ? null : trial.ownProcess().maxCpuTimePerLine();
    try (TargetProcess process = startProcess(trial, usesLauncher)) {
      if (maxCpuTime != null) {
        return ProgressWatcher.awaitExit(process, timeLimit.baseTimeout(), maxCpuTime);
      }
      return timeoutChecker.await(
          process,
          marker,
          trial,
          timeout,
          () -> {
            try (TargetProcess second = startProcess(trial, usesLauncher)) {
              return second.await(marker, timeout);
            }
          });
    }
  }

  private TargetProcess startProcess(Trial trial, boolean usesLauncher) {
    Map<String, byte[]> classes = new HashMap<>(trial.classes());
    if (usesLauncher) {
      classes.put(LAUNCHER, buildLauncher(trial.main()));
    }
    OwnProcess ownProcess = trial.ownProcess();
    String main = usesLauncher ? LAUNCHER : trial.main();
    TargetProcess process =
        new TargetProcess(
            command.withVmOptions(trial.getVmOptions()),
            classPathFactory.createDirectory(classes, main),
            main,
            ownProcess == null ? List.of() : ownProcess.arguments());
    process.closeInput();
    return process;
  }

  private static byte[] buildLauncher(String main) {
    return classFile(LAUNCHER)
        .mainMethod(code ->
            code.print(Markers.BEGIN).op(ALOAD_0).invokeMain(main).print(Markers.END).op(RETURN))
        .bytes();
  }

  private Banner getBanner() {
    if (banner == null) {
      banner =
          Banner.parse(
              OutputFilter.removeVmLog(
                  launch(ProbePrograms.createPrinter("banner"), true, null).output()));
    }
    return banner;
  }

  /**
   * What a VM prints before and after every program, counted in lines since it may include a time.
   */
  private record Banner(int linesBefore, String prompt, int linesAfter) {
    static Banner parse(String output) {
      int begin = output.indexOf(Markers.BEGIN);
      int end = output.indexOf(Markers.END + "\n");
      if (begin < 0 || end < 0) {
        return new Banner(0, "", 0);
      }
      String before = output.substring(0, begin);
      int promptStart = before.lastIndexOf('\n') + 1;
      return new Banner(
          (int) before.substring(0, promptStart).lines().count(),
          before.substring(promptStart),
          (int) output.substring(end).lines().count() - 1);
    }

    String removeFrom(String output) {
      List<String> lines = List.of(output.split("(?<=\n)"));
      if (lines.size() < linesBefore + linesAfter) {
        return output;
      }
      String rest = String.join("", lines.subList(linesBefore, lines.size() - linesAfter));
      return rest.startsWith(prompt) ? rest.substring(prompt.length()) : rest;
    }
  }
}
