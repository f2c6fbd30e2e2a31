package org.jvmtck.tck.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/** Forces packs on a target of the tests, in which a class loader stands for a process. */
public final class PackedTargets {
  private static final PackOptions OPTIONS = PackOptions.DEFAULT;

  private static final Target REFERENCE =
      new ReferenceTarget("reference", null, CommandTarget.DEFAULT_TIMEOUT);

  private PackedTargets() {}

  /** With {@code splitsPacks}, each relocated program has a process of its own. */
  public static Target wrapTarget(Target target, boolean splitsPacks) {
    return new Target() {
      @Override
      public String name() {
        return target.name();
      }

      @Override
      public Profile probe() {
        return target.probe();
      }

      @Override
      public boolean packsPrograms() {
        return true;
      }

      @Override
      public Session open(Edition edition) {
        Session session = escapeMarkers(target.open(edition));
        PackRunner runner = new InProcessPackRunner(session);
        return openSession(session, splitsPacks ? splitPacks(runner) : runner);
      }
    };
  }

  /** A session that runs batches would take the markers of a pack for its own. */
  static Target.Session escapeMarkers(Target.Session session) {
    return trial -> {
      Map<String, byte[]> classes = new LinkedHashMap<>(trial.classes());
      classes.computeIfPresent(
          PackedProgram.MAIN,
          (_, bytes) ->
              new String(bytes, ISO_8859_1).replace("@@jvmtck", "@@packed").getBytes(ISO_8859_1));
      Observation observation = session.run(trial.withClasses(classes));
      return observation.withOutput(observation.output().replace("@@packed", "@@jvmtck"));
    };
  }

  private static PackRunner splitPacks(PackRunner runner) {
    return (pack, _) -> {
      List<Observation> observations = new ArrayList<>();
      for (int index = 0; index < pack.getSize(); index++) {
        RelocatableProgram program = RelocatableProgram.of(pack.getTrial(index)).orElseThrow();
        observations.addAll(runner.runPack(new PackedProgram(List.of(program), OPTIONS), 0));
        if (observations.getLast().ending() != Observation.Ending.COMPLETED) {
          break;
        }
      }
      return observations;
    };
  }

  static PackedSession openSession(Target.Session session, PackRunner runner) {
    return new PackedSession(session, runner, OPTIONS, new PackEvidence(new CheckedNames()));
  }

  /** The status of each case, and whether its twin decided it. */
  public static Map<String, String> collectVerdicts(Target target, List<Case> cases) {
    Map<String, String> verdicts = new LinkedHashMap<>();
    try (SuiteRunner runner =
        new SuiteRunner(List.of(ProbedTarget.probe(target, null, Expectations.NONE)), REFERENCE)) {
      runner.runOnCallerThread(
          RunPlan.ofList(cases.stream().map(PlannedCase::of).toList()),
          execution ->
              verdicts.put(
                  execution.getCase().id(),
                  execution.getResult().status() + (execution.getResult().twin() ? " twin" : "")));
    }
    return verdicts;
  }
}
