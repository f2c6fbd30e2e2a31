package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.RunTimeAreaClauses.VIRTUAL_MACHINE_ERRORS;

import org.jvmtck.verifier.verdict.JavaError;

/**
 * Bounds the work on one class. A small file can require work proportional to instructions times
 * handlers times locals, and more under inference, so whatever is not linear in the file is counted
 * here. A step is about one comparison of types. Counting, unlike a clock, gives the same verdict
 * on every machine.
 */
final class WorkLimit {
  private static final long MAX_STEPS = 1_000_000_000;

  /** How many slots or characters are copied or compared in bulk in the time of one step. */
  static final int SLOTS_PER_STEP = 16;

  /** The steps to look at an instruction or a handler. */
  static final int VISIT_COST = 4;

  /** The steps of work that goes through a hash table. */
  static final int LOOKUP_COST = 32;

  /** The steps for a retained byte, so that the limit also bounds memory to about 60 MB. */
  static final int RETAINED_BYTE_COST = 16;

  private long remainingSteps = MAX_STEPS;

  void addSteps(int steps) {
    remainingSteps -= steps;
    if (remainingSteps < 0) {
      throw createLimitError();
    }
  }

  void addBulkSteps(int slots) {
    addSteps(VISIT_COST + slots / SLOTS_PER_STEP);
  }

  private static VerificationException createLimitError() {
    return new VerificationException(
            VIRTUAL_MACHINE_ERRORS,
            "verification stopped at its limit of "
                + MAX_STEPS
                + " steps for a class, which may still be valid")
        .withError(JavaError.INTERNAL);
  }
}
