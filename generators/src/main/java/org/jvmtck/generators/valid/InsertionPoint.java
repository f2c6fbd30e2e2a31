package org.jvmtck.generators.valid;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Code;

/** A reachable point between two statements. It writes nothing by itself. */
final class InsertionPoint implements Consumer<Code> {
  private final @Nullable Frame pendingFrame;

  /** Takes the frame that the next instruction must have, if there is one. */
  InsertionPoint(@Nullable Frame pendingFrame) {
    this.pendingFrame = pendingFrame;
  }

  /** Writes the frame that must precede inserted code. */
  void writePendingFrame(Code code) {
    if (pendingFrame != null) {
      pendingFrame.accept(code);
    }
  }

  @Override
  public void accept(Code code) {}
}
