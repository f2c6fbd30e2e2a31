package org.jvmtck.tck.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.vm.ReferenceVm;
import org.jvmtck.vm.VmSession;

/**
 * The reference in the hotspot dialect, evaluated as the kit evaluates HotSpot 17: it must pass
 * each case but for the shipped deviations, and must have each of those.
 */
final class HotSpotDialect implements Target {
  private static final Profile PROFILE =
      new Profile(
          "OpenJDK 64-Bit Server VM",
          "",
          17,
          Edition.SE_17.highestVersion(),
          Edition.SE_17,
          Profile.EditionMatch.EXACT,
          EnumSet.allOf(Capability.class),
          Set.of(),
          true,
          Set.of(),
          true);

  private final CaseExecutor executor =
      new CaseExecutor(ProbedTarget.probe(this, null, Expectations.NONE));

  /** Returns a message for each case of {@code section} that differs from HotSpot. */
  List<String> validateSection(List<Case> section) {
    List<Result> results = new ArrayList<>();
    for (Case tckCase : section) {
      Result result = executor.executeWithoutRetry(tckCase).getResult();
      if (result.status().isFailure()) {
        return List.of(tckCase.id() + " printed " + result.actual());
      } else if (result.status() != Status.UNSUPPORTED) {
        results.add(result);
      }
    }
    return executor.getTarget().expectations().findPassesUnderShippedEntries(results);
  }

  @Override
  public String name() {
    return "dialect";
  }

  @Override
  public Profile probe() {
    return PROFILE;
  }

  @Override
  public Session open(Edition edition) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    VmSession vm =
        new ReferenceVm()
            .edition(edition)
            .dialect(Dialect.HOTSPOT)
            .output(out, OutputStream.nullOutputStream())
            .openSession();
    return trial -> {
      out.reset();
      vm.run(trial.classes(), trial.main());
      return Observation.completed(out.toString(UTF_8));
    };
  }
}
