package org.jvmtck.tck.process;

/** Selects a thinning sample of the failures that need no rerun: the 1st, 3rd, 7th and so on. */
final class SpotChecks {
  private long count = 1;

  /** Counts a failure, and returns whether it is in the sample. */
  boolean isDue() {
    count++;
    return Long.bitCount(count) == 1;
  }
}
