package org.jvmtck.tck.store;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.text.KitException;

/**
 * The cases in some directories and files, each once.
 *
 * @param roots the directories that were searched
 * @param cases by id, in the order of their directories
 * @param directories the directory or {@code .jcase} file of each case, by its id
 */
public record FoundCases(
    List<Path> roots, SequencedMap<String, Case> cases, Map<String, Path> directories) {
  /** Rejects a root that has no case, and two cases with one id. */
  public static FoundCases search(List<Path> roots) {
    SequencedMap<String, Case> cases = new LinkedHashMap<>();
    Map<String, Path> directories = new HashMap<>();
    for (Path root : roots) {
      List<Path> caseDirectories = CaseDirectory.search(root);
      if (caseDirectories.isEmpty()) {
        throw new KitException("there is no case.json or .jcase file in " + root);
      }
      for (Path directory : caseDirectories) {
        Case tckCase =
            Files.isDirectory(directory) ? CaseDirectory.read(directory) : CaseFile.read(directory);
        Path other = directories.putIfAbsent(tckCase.id(), directory);
        if (other == null) {
          cases.put(tckCase.id(), tckCase);
        } else if (!isSameFile(other, directory)) {
          throw new KitException(
              "two cases have the id '"
                  + escapeLine(tckCase.id())
                  + "': "
                  + other
                  + " and "
                  + directory);
        }
      }
    }
    return new FoundCases(roots, cases, directories);
  }

  private static boolean isSameFile(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException e) {
      throw KitException.cannot("read", second, e);
    }
  }

  /**
   * The latest modification time of any case's description or class file; empty if there is no
   * case.
   */
  public String describeLastChange() {
    long latest = 0;
    for (Path directory : directories.values()) {
      try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
        latest =
            Math.max(
                latest,
                files
                    .filter(
                        file -> file.toString().matches(".*(\\.class|case\\.json|(?i:\\.jcase))"))
                    .mapToLong(file -> file.toFile().lastModified())
                    .max()
                    .orElse(0));
      } catch (IOException e) {
        throw KitException.cannot("read", directory, e);
      }
    }
    return directories.isEmpty() ? "" : FileTime.fromMillis(latest).toString();
  }
}
