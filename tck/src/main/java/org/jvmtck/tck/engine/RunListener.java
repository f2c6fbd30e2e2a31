package org.jvmtck.tck.engine;

import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.text.KitException;

/** Receives results as they arrive. {@link SuiteRunner} makes one call at a time, on any thread. */
@FunctionalInterface
public interface RunListener {
  /** A case has its final result on one target. */
  void onResult(Execution execution);

  /** The reference VM did not finish a generated case, which so has no expected output. */
  default void onOracleFailure(Case tckCase) {
    throw new KitException(
        "the reference VM did not finish " + tckCase.id() + "; try a longer --timeout");
  }
}
