package org.jvmtck.tck.process;

import java.util.List;
import org.jvmtck.tck.target.Observation;

/** Runs a packed program once. */
@FunctionalInterface
interface PackRunner {

  /**
   * What each program from {@code startIndex} did, up to the first that did not complete. That one
   * keeps its raw output, with the markers and the relocated names.
   *
   * @param startIndex 0 unless {@link #canResume} is true
   */
  List<Observation> runPack(PackedProgram pack, int startIndex);

  /** Whether to start {@code pack} again at a later program, which costs less than a new pack. */
  default boolean canResume(PackedProgram pack) {
    return false;
  }

  /** Deletes the files that it has kept to resume the last pack. */
  default void release() {}
}
