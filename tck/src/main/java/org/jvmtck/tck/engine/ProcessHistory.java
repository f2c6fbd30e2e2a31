package org.jvmtck.tck.engine;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The programs that one process has run, as a list that is linked from the last to the first. */
final class ProcessHistory {
  private final ProgramRef program;
  private final @Nullable ProcessHistory previous;
  private boolean ranInvalidClass;

  ProcessHistory(ProgramRef program, @Nullable ProcessHistory previous) {
    this.program = program;
    this.previous = previous;
  }

  /**
   * Records that the target accepted this program's invalid class, which may corrupt the process.
   */
  void markInvalidClassRan() {
    ranInvalidClass = true;
  }

  boolean mayBeCorrupt() {
    return streamBackward().skip(1).anyMatch(entry -> entry.ranInvalidClass);
  }

  /** The programs in the order in which they ran, up to this one. */
  List<ProgramRef> listPrograms() {
    return streamBackward().map(entry -> entry.program).toList().reversed();
  }

  long countPrograms() {
    return streamBackward().count();
  }

  /**
   * The programs before this one. With {@code usesTwins}, its twin replaces each invalid class that
   * ran.
   */
  List<ProgramRef> listPredecessors(boolean usesTwins) {
    return streamBackward()
        .skip(1)
        .map(entry ->
            usesTwins && entry.ranInvalidClass
                ? new ProgramRef(entry.program.caseId(), true, entry.program.source())
                : entry.program)
        .toList()
        .reversed();
  }

  @SuppressWarnings("NullAway") // Stream.iterate ends at the null that precedes the first entry.
  private Stream<ProcessHistory> streamBackward() {
    return Stream.iterate(this, Objects::nonNull, entry -> entry.previous);
  }
}
