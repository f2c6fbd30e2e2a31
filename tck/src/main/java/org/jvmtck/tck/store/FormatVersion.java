package org.jvmtck.tck.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The {@code format} of a stored file. It is checked as it is read, before any key after it. */
record FormatVersion(@JsonValue int number) {
  private static final int CURRENT_NUMBER = 1;
  static final FormatVersion CURRENT = new FormatVersion(CURRENT_NUMBER);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  FormatVersion {
    if (number != CURRENT_NUMBER) {
      throw new IllegalArgumentException(
          "the file has format " + number + ", and this jvmtck reads format " + CURRENT_NUMBER);
    }
  }
}
