package org.jvmtck.tck.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The kit could not do its job. The message names the cause and is all that a user is shown. */
public final class KitException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public KitException(String message) {
    super(message);
  }

  public KitException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Such as "cannot read x: permission denied". */
  public static KitException cannot(String verb, Path file, IOException cause) {
    return new KitException("cannot " + verb + " " + file + ": " + describeReason(cause), cause);
  }

  /** Also restores the thread's interrupt status. */
  public static KitException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new KitException("interrupted", cause);
  }

  public static KitException tooLarge(Path file, int megabytes) {
    return new KitException(file + " is larger than the limit of " + megabytes + " MB");
  }

  /** The file, if the exception names one, and the reason. */
  public static String describe(IOException e) {
    return e instanceof FileSystemException file
        ? file.getFile() + ": " + describeReason(file)
        : String.valueOf(e.getMessage());
  }

  /** Several of these exceptions have only a path for a message. */
  private static String describeReason(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file or directory";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "a file of that name exists";
      case FileSystemLoopException _ -> "symbolic links form a cycle at " + e.getMessage();
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default -> String.valueOf(e.getMessage());
    };
  }
}
