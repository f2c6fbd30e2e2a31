package org.jvmtck.verifier.verdict;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;

/**
 * One reason to reject a class. Names from the class file stand in it unescaped.
 *
 * @param method the name and descriptor of the invalid method, such as {@code sum()I}
 * @param offset the invalid instruction's offset in the code array, or {@link #NO_OFFSET}
 * @param message the location and the cause, on one line
 * @param detail further lines (source line, instructions, frame), or the empty string
 * @param hotSpotTolerates whether HotSpot lets this error pass
 */
public record Rejection(
    JavaError error,
    Clause clause,
    @Nullable String method,
    int offset,
    String message,
    String detail,
    boolean hotSpotTolerates) {

  public static final int NO_OFFSET = -1;

  /** An error of the class as a whole. */
  public static Rejection of(JavaError error, Clause clause, String message) {
    return new Rejection(error, clause, null, NO_OFFSET, message, "", false);
  }

  public Rejection at(String errorMethod, int errorOffset) {
    return new Rejection(
        error, clause, errorMethod, errorOffset, message, detail, hotSpotTolerates);
  }

  public Rejection toleratedByHotSpot() {
    return new Rejection(error, clause, method, offset, message, detail, true);
  }

  /** The message, the detail and the clause with its link, as a reader should see them. */
  public String explanation() {
    return error.className()
        + ": "
        + this
        + "\n"
        + detail.indent(2)
        + (hotSpotTolerates ? "  HotSpot tolerates this.\n" : "")
        + "  "
        + clause.paraphrase()
        + "\n  "
        + clause.link();
  }

  @Override
  public String toString() {
    return message + " [" + clause.id() + "]";
  }
}
