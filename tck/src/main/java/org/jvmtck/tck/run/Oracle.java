package org.jvmtck.tck.run;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** Asks the reference VM what a generated program must print. One thread at a time uses it. */
public final class Oracle implements AutoCloseable {
  private final SessionCache sessions;

  public Oracle(Target reference) {
    sessions = new SessionCache(reference);
  }

  /**
   * Returns the case with each missing expected output filled in, and with its classes assembled.
   * It is empty if a program did not finish or ran out of stack or heap, and so has no single
   * answer.
   */
  public Optional<Case> answer(Case tckCase) {
    Trial twin = tckCase.twin();
    return answer(tckCase, tckCase.trial())
        .flatMap(trial ->
            twin == null
                ? Optional.of(tckCase.withTrials(trial, null))
                : answer(tckCase, twin).map(answered -> tckCase.withTrials(trial, answered)));
  }

  /** The reference VM, under the rules of the first edition that the case holds for. */
  public Target.Session sessionFor(Case tckCase) {
    return sessions.getSession(Collections.min(tckCase.editions()));
  }

  private Optional<Trial> answer(Case tckCase, Trial unassembled) {
    Trial trial = unassembled.assembled();
    if (!trial.permitted().isEmpty()) {
      return Optional.of(trial);
    }
    Observation actual = sessionFor(tckCase).run(trial);
    List<String> output = List.of(actual.output());
    return actual.ending() == Observation.Ending.COMPLETED
            && !NamedErrors.showVirtualMachineError(output)
        ? Optional.of(trial.permitting(output))
        : Optional.empty();
  }

  @Override
  public void close() {
    sessions.close();
  }
}
