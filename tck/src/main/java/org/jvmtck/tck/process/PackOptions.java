package org.jvmtck.tck.process;

/**
 * How programs are packed for one target, as {@link PackProbe} detects it.
 *
 * @param isResumable whether the main method skips one program for each argument. That needs six
 *     more instructions of the target, and saves compiling a pack again after a crash
 * @param relocatesBaseTypeNames false for a target that confuses a class such as {@code I} with the
 *     primitive type, a bug that relocation would hide
 */
record PackOptions(boolean isResumable, Flush flush, boolean relocatesBaseTypeNames) {
  static final PackOptions DEFAULT = new PackOptions(false, Flush.NONE, true);

  /** How to flush an output buffer, whose contents a crash or a hang would lose; cheapest first. */
  enum Flush {
    NONE(0),
    /** The {@code stdbuf} command makes C's stdio line-buffered. */
    STDBUF(0),
    /** The usual size of a buffer in C. */
    PADDING_4096(4096),
    /** The usual size of a buffer in Java or Rust. */
    PADDING_8192(8192);

    private final int paddingLength;

    Flush(int paddingLength) {
      this.paddingLength = paddingLength;
    }

    /** How many characters to print after each program. */
    int getPaddingLength() {
      return paddingLength;
    }
  }

  PackOptions withResumable(boolean resumable) {
    return new PackOptions(resumable, flush, relocatesBaseTypeNames);
  }

  PackOptions withFlush(Flush newFlush) {
    return new PackOptions(isResumable, newFlush, relocatesBaseTypeNames);
  }
}
