package org.jvmtck.tck.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** Runs a packed program, which is not resumable, as one program of a session. */
record InProcessPackRunner(Target.Session session) implements PackRunner {

  @Override
  public List<Observation> runPack(PackedProgram pack, int startIndex) {
    Map<String, byte[]> classes = pack.getClasses(0);
    Observation whole = session.run(new Trial(() -> classes, PackedProgram.MAIN, List.of(), null));
    List<String> outputs = List.of(whole.output().split("(?<=" + Markers.END + ")", -1));
    List<Observation> observations = new ArrayList<>();
    for (String output : outputs.subList(0, Math.min(outputs.size() - 1, pack.getSize()))) {
      observations.add(
          PackedProgram.extractObservation(Observation.completed(output), observations.size()));
    }
    if (observations.size() < pack.getSize()) {
      observations.add(
          new Observation(
              whole.ending() == Observation.Ending.COMPLETED
                  ? Observation.Ending.STOPPED
                  : whole.ending(),
              outputs.getLast(),
              whole.errors(),
              whole.exitStatus(),
              whole.compilation()));
    }
    return observations;
  }
}
