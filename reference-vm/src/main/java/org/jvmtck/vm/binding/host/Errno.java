package org.jvmtck.vm.binding.host;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The POSIX errors that the class library expects of its file natives. */
public enum Errno {
  ENOENT("No such file or directory"),
  EACCES("Permission denied"),
  EEXIST("File exists"),
  ENOTDIR("Not a directory"),
  EISDIR("Is a directory"),
  ENOTEMPTY("Directory not empty"),
  EXDEV("Invalid cross-device link"),
  ELOOP("Too many levels of symbolic links"),
  ENOSPC("No space left on device"),
  EROFS("Read-only file system"),
  EBADF("Bad file descriptor"),
  EINVAL("Invalid argument");

  private final String description;

  Errno(String text) {
    this.description = text;
  }

  /** The result of {@code strerror}. */
  public String getDescription() {
    return description;
  }

  public IOException toException() {
    return new FileSystemException(null, null, description);
  }

  /** The text that a C library would give for a failure. */
  public static String describeFailure(IOException failure) {
    String text = getReason(failure);
    Errno errno = of(failure);
    return errno == EINVAL && text != null ? text : errno.description;
  }

  /** The error that a failure of a host file system represents. */
  public static Errno of(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> ENOENT;
      case AccessDeniedException _ -> EACCES;
      case FileAlreadyExistsException _ -> EEXIST;
      case NotDirectoryException _ -> ENOTDIR;
      case DirectoryNotEmptyException _ -> ENOTEMPTY;
      case AtomicMoveNotSupportedException _ -> EXDEV;
      case NotLinkException _ -> EINVAL;
      default -> parseReason(getReason(failure));
    };
  }

  private static @Nullable String getReason(IOException failure) {
    return failure instanceof FileSystemException detailed
        ? detailed.getReason()
        : failure.getMessage();
  }

  private static Errno parseReason(@Nullable String reason) {
    String lowerCase = String.valueOf(reason).toLowerCase(Locale.ROOT);
    for (Errno errno : values()) {
      if (lowerCase.contains(errno.description.toLowerCase(Locale.ROOT))) {
        return errno;
      }
    }
    return EINVAL;
  }
}
