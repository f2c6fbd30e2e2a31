package org.jvmtck.verifier.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Formats I/O errors for users. */
public final class IoErrors {
  private IoErrors() {}

  /** The file and the reason. The message of some exceptions has only the file. */
  public static String describe(IOException error) {
    return switch (error) {
      case NoSuchFileException e -> e.getFile() + ": no such file or directory";
      case AccessDeniedException e -> e.getFile() + ": permission denied";
      default -> String.valueOf(error.getMessage());
    };
  }
}
