package org.jvmtck.tck.process;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.target.Observation;

/** Runs a packed program in a new process. */
record ProcessPackRunner(Command command, TimeLimit timeLimit, ClassPathFactory classPathFactory)
    implements PackRunner {

  /**
   * A slow program is left to its own process, where the start of the JVM counts against its
   * timeout too. This also shortens the wait for a hang, which that process repeats.
   */
  private static final int TIMEOUT_DIVISOR = 10;

  @Override
  public List<Observation> runPack(PackedProgram pack, int startIndex) {
    OutputFilter outputFilter = new OutputFilter(command);
    List<Observation> observations = new ArrayList<>();
    StringBuilder errors = new StringBuilder();
    try (TargetProcess process = startProcess(pack, startIndex)) {
      for (int index = startIndex; index < pack.getSize(); index++) {
        Trial trial = pack.getTrial(index);
        Duration timeout =
            timeLimit.getTimeout(trial).dividedBy(index == startIndex ? 1 : TIMEOUT_DIVISOR);
        Observation raw = process.await(Markers.END, timeout);
        // The message of an exit can arrive before the markers of earlier programs are read.
        errors.append(raw.errors());
        errors.delete(0, Math.max(0, errors.length() - 2 * TargetProcess.MAX_ERROR_BYTES));
        if (raw.ending() != Observation.Ending.COMPLETED) {
          observations.add(outputFilter.filter(raw.withErrors(errors.toString()), trial));
          break;
        }
        observations.add(outputFilter.filter(PackedProgram.extractObservation(raw, index), trial));
      }
    } catch (CompileFailedException e) {
      observations.add(e.getObservation());
    }
    return observations;
  }

  @Override
  public boolean canResume(PackedProgram pack) {
    return pack.getOptions().isResumable() || classPathFactory instanceof PackDirectory;
  }

  @Override
  public void release() {
    classPathFactory.release();
  }

  TargetProcess startProcess(PackedProgram pack, int startIndex) {
    TargetProcess process =
        new TargetProcess(
            pack.getOptions().flush() == PackOptions.Flush.STDBUF
                ? command.withPrefix("stdbuf", "-oL")
                : command,
            classPathFactory.createDirectory(pack.getClasses(startIndex), PackedProgram.MAIN),
            PackedProgram.MAIN,
            pack.createArguments(startIndex));
    process.closeInput();
    return process;
  }
}
