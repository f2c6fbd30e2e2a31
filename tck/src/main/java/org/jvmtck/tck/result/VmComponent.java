package org.jvmtck.tck.result;

import java.util.List;

/** A part of a JVM that has cases of its own, and whose bug can fail any case that uses it. */
sealed interface VmComponent permits InstructionFamily, Mechanism {
  /** Whether the cases of this clause test it. */
  boolean hasClause(String clauseId);

  /** Its name in the summary of the cause of {@code failures}. */
  String describe(List<Result> failures);
}
