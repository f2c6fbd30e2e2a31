package org.jvmtck.tck.diagnosis;

import java.util.List;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.target.Observation;

/** Runs the programs of a diagnosis on one target. No expectation applies to their results. */
public interface CheckRunner {
  Result executeOnce(Case tckCase);

  /** Like {@link #executeOnce} for each of {@code cases}, in as few processes as possible. */
  default List<Result> executeAll(List<Case> cases) {
    return cases.stream().map(this::executeOnce).toList();
  }

  /** Like {@link #executeOnce}, but repeats a failure in a new process. */
  Result executeAndConfirm(Case tckCase);

  Observation observe(Trial trial);
}
