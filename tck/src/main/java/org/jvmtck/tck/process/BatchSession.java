package org.jvmtck.tck.process;

import static java.util.Collections.min;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** Runs programs one after another in one process, and starts another when that one ends. */
final class BatchSession implements Target.Session {
  private static final String LAUNCHER = "JvmtckBatch";
  private static final byte[] LAUNCHER_CLASS = PortableClass.convert(BatchLauncher.class, LAUNCHER);

  /** Bounds the memory of a target that never unloads a class. */
  private static final int MAX_PROGRAMS_PER_PROCESS = 50_000;

  /** A new process spends a second or two on compiling its class loading code again. */
  private static final Duration MIN_PROCESS_AGE = Duration.ofMinutes(1);

  /** Fewer programs finish within one pause of throttled reading. */
  private static final int MIN_PROGRAMS_TO_THROTTLE = 8;

  private static final Duration USUAL_START_TIME = Duration.ofSeconds(1);

  /** How much longer than a plain program the launcher may take to set up its class loader. */
  private static final int MAX_SLOWDOWN = 10;

  private final Command command;
  private final TimeLimit timeLimit;
  private final Function<Map<String, byte[]>, TempDirectory> directoryFactory;
  private final IsolatedSession isolatedSession;
  private final OutputFilter outputFilter;
  private final TimeoutChecker timeoutChecker = new TimeoutChecker(false);
  private @Nullable TargetProcess process;
  private int programCount;
  private long startNanos;

  BatchSession(Command command, TimeLimit timeLimit) {
    this(command, timeLimit, TempDirectory::create);
  }

  /** {@code directoryFactory} creates each process's class path from the launcher's class. */
  BatchSession(
      Command command,
      TimeLimit timeLimit,
      Function<Map<String, byte[]>, TempDirectory> directoryFactory) {
    this.command = command;
    this.timeLimit = timeLimit;
    this.directoryFactory = directoryFactory;
    this.isolatedSession = new IsolatedSession(command, timeLimit);
    this.outputFilter = new OutputFilter(command);
  }

  @Override
  public Observation run(Trial trial) {
    return trial.ownProcess() != null
        ? isolatedSession.run(trial)
        : runPrograms(List.of(trial), true).getFirst();
  }

  @Override
  public List<Observation> runBatch(List<Trial> trials) {
    List<Trial> batch = trials.stream().takeWhile(trial -> trial.ownProcess() == null).toList();
    return batch.isEmpty() ? List.of() : attachErrors(batch, runPrograms(batch, true));
  }

  @Override
  public boolean hasRunPrograms() {
    return programCount > 0;
  }

  /** Uses the launcher's class loader again, because JVMs treat class loaders differently. */
  @Override
  public Observation rerunIsolated(Trial trial) {
    if (trial.ownProcess() != null) {
      return isolatedSession.rerunIsolated(trial);
    }
    close();
    return timeoutChecker
        .findConfirmedHang(trial)
        .map(hang -> outputFilter.filter(Markers.extractProgramOutput(hang), trial))
        .orElseGet(() -> runBatch(List.of(trial)).getFirst());
  }

  /** Sends all programs at once, and stops after the first that ends the process. */
  private List<Observation> runPrograms(List<Trial> trials, boolean retriesTimeouts) {
    List<Observation> observations = new ArrayList<>();
    if (process == null) {
      process = startProcess();
    }
    process.send(encodeRequest(trials));
    boolean alive = true;
    for (int i = 0; alive && i < trials.size(); i++) {
      Trial trial = trials.get(i);
      process.throttleReading(trials.size() - i > MIN_PROGRAMS_TO_THROTTLE);
      Duration timeout = timeLimit.getTimeout(trial);
      Observation raw =
          retriesTimeouts
              ? timeoutChecker.await(
                  process, Markers.END, trial, timeout, () -> runInNewProcess(trial))
              : process.await(Markers.END, timeout);
      observations.add(outputFilter.filter(Markers.extractProgramOutput(raw), trial));
      alive = raw.ending() == Observation.Ending.COMPLETED;
    }
    programCount += observations.size();
    if (!alive || needsRestart()) {
      close();
    }
    return observations;
  }

  private TargetProcess startProcess() {
    startNanos = System.nanoTime();
    return new TargetProcess(
        command, directoryFactory.apply(Map.of(LAUNCHER, LAUNCHER_CLASS)), LAUNCHER, List.of());
  }

  /**
   * Runs a trivial program in a new process. A JVM that buffers its output never answers, so the
   * wait ends at a multiple of the time that the program takes without the launcher.
   */
  Observation runFirstProgram(Trial trial) {
    close();
    process = startProcess();
    process.send(encodeRequest(List.of(trial)));
    Duration timeout = timeLimit.getTimeout(trial);
    Observation raw = process.await(Markers.END, min(List.of(USUAL_START_TIME, timeout)));
    if (raw.ending() == Observation.Ending.TIMED_OUT) {
      long start = System.nanoTime();
      if (!isolatedSession.rerunIsolated(trial).exceededLimit()) {
        Duration limit = USUAL_START_TIME.plusNanos(MAX_SLOWDOWN * (System.nanoTime() - start));
        raw = process.await(Markers.END, min(List.of(limit, timeout)));
      }
    }
    programCount = 1;
    if (raw.ending() != Observation.Ending.COMPLETED) {
      close();
    }
    return outputFilter.filter(Markers.extractProgramOutput(raw), trial);
  }

  private Observation runInNewProcess(Trial trial) {
    try (BatchSession other = new BatchSession(command, timeLimit, directoryFactory)) {
      return other.runPrograms(List.of(trial), false).getFirst();
    }
  }

  /**
   * Standard error has no markers and may lag behind standard output. So a program that did not
   * pass gets all of the batch's, or its end if that is long.
   */
  private List<Observation> attachErrors(List<Trial> trials, List<Observation> observations) {
    List<Integer> failed =
        IntStream.range(0, observations.size())
            .filter(i -> !observations.get(i).passes(trials.get(i)))
            .boxed()
            .toList();
    if (failed.isEmpty()) {
      return observations;
    }
    String errors =
        observations.stream().map(Observation::errors).collect(joining())
            + (process == null ? "" : process.takePendingErrors());
    String truncated =
        errors.substring(Math.max(0, errors.length() - TargetProcess.MAX_ERROR_BYTES));
    for (int i : failed) {
      Observation observation = observations.get(i);
      // An exception that left the main method arrived between the markers, and so is the program's
      // own.
      boolean threw =
          observation.ending() == Observation.Ending.STOPPED && observation.exitStatus() == null;
      observations.set(
          i,
          threw
              ? observation
              : outputFilter.filter(observation.withErrors(truncated), trials.get(i)));
    }
    return observations;
  }

  private boolean needsRestart() {
    return programCount >= MAX_PROGRAMS_PER_PROCESS
        && System.nanoTime() - startNanos > MIN_PROCESS_AGE.toNanos();
  }

  private static byte[] encodeRequest(List<Trial> trials) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (Trial trial : trials) {
        Map<String, byte[]> classes = trial.classes();
        out.write(1);
        out.writeUTF(trial.main());
        out.writeInt(classes.size());
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
          out.writeUTF(entry.getKey().replace('/', '.'));
          out.writeInt(entry.getValue().length);
          out.write(entry.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
      process = null;
      programCount = 0;
    }
  }
}
