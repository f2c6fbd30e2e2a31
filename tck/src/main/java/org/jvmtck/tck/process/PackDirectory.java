package org.jvmtck.tck.process;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the class files of the last pack, so that resuming it after a crash writes only another
 * main class.
 */
final class PackDirectory implements ClassPathFactory {
  private @Nullable TempDirectory directory;
  private Map<String, byte[]> writtenClasses = Map.of();
  private Map<Path, FileTime> modificationTimes = Map.of();
  private boolean isChecked;

  @Override
  public TempDirectory createDirectory(Map<String, byte[]> classes, String main) {
    if (directory != null && hasSameClasses(classes, main) && isUnmodified(directory, main)) {
      directory.writeClass(main, requireNonNull(classes.get(main)));
    } else {
      release();
      directory = TempDirectory.create(classes);
      writtenClasses = classes;
      isChecked = false;
      modificationTimes = readModificationTimes(directory, main);
    }
    return TempDirectory.create(Map.of()).withClassPath(directory.getClassPath());
  }

  /**
   * A command may rewrite its class path in place, and must not get its own output as input. One
   * that has left these files alone once will do so again.
   */
  private boolean isUnmodified(TempDirectory used, String main) {
    isChecked = isChecked || modificationTimes.equals(readModificationTimes(used, main));
    return isChecked;
  }

  private boolean hasSameClasses(Map<String, byte[]> classes, String main) {
    return classes.size() == writtenClasses.size()
        && classes.keySet().stream()
            .allMatch(name ->
                name.equals(main) || Arrays.equals(classes.get(name), writtenClasses.get(name)));
  }

  /** Those of all files but the class {@code main}. */
  private static Map<Path, FileTime> readModificationTimes(TempDirectory directory, String main) {
    Map<Path, FileTime> times = new HashMap<>();
    try {
      Files.walkFileTree(
          directory.root(),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              times.put(file, attributes.lastModifiedTime());
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException _) {
      // The command has deleted files, so the times differ from the recorded ones.
    }
    times.remove(directory.resolveClass(main));
    return times;
  }

  @Override
  public void release() {
    if (directory != null) {
      directory.delete();
      directory = null;
      writtenClasses = Map.of();
    }
  }
}
