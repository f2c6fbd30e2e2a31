package org.jvmtck.tck.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SequencedMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jvmtck.tck.text.ControlCharacterEscaper;
import org.jvmtck.tck.text.KitException;

/**
 * The directory of {@code --out}. It replaces or deletes only the files in its {@link Manifest},
 * and writes each atomically. A name is a relative path with {@code /} separators that cannot
 * escape the directory. Threads may write different names concurrently.
 */
public final class OutputDirectory {
  private static final int MAX_FILE_NAME_LENGTH = 120;

  private final Path root;
  private final Manifest manifest;

  private enum PathKind {
    DIRECTORY,
    LINK,
    FILE,
    ABSENT
  }

  /** Creates {@code root} if it is missing, and fails immediately if it is not writable. */
  public OutputDirectory(Path root) {
    this.root = root;
    try {
      if (!Files.isDirectory(root)) {
        Files.createDirectories(root);
      }
      manifest = new Manifest(root);
      if (!Files.isWritable(root)) {
        throw new AccessDeniedException(root.toString());
      }
      AtomicFileWriter.deleteStaleTempFiles(root);
    } catch (IOException e) {
      throw KitException.cannot("write to", root, e);
    }
  }

  /** Whether the kit has used {@code directory} as one. */
  public static boolean isOutputDirectory(Path directory) {
    return Files.exists(directory.resolve(Manifest.NAME));
  }

  /** Converts {@code text} to a short file name that is valid on every file system. */
  public static String toFileName(String text) {
    String name = text.replaceAll("[^A-Za-z0-9_.]+", "-").replaceFirst("^[-.]+", "");
    return name.substring(0, Math.min(name.length(), MAX_FILE_NAME_LENGTH));
  }

  /** Renames a file that the kit wrote, if it exists. */
  public void rename(String name, String newName) {
    checkWritable(List.of(name, newName));
    if (Files.exists(resolve(name), NOFOLLOW_LINKS)) {
      manifest.add(List.of(newName));
      try {
        Files.move(resolve(name), resolve(newName), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw KitException.cannot("rename", resolve(name), e);
      }
      manifest.remove(List.of(name));
    }
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  /** Fails before any work is done if one of {@code names} is a file that the kit did not write. */
  public void reserve(String... names) {
    checkWritable(List.of(names));
  }

  /** Writes binary files, by name. Nothing changes if one is not the kit's to write. */
  public void writeFiles(Map<String, byte[]> files) {
    Map<String, AtomicFileWriter.Contents> contents = new LinkedHashMap<>();
    files.forEach((name, bytes) -> contents.put(name, out -> out.write(bytes)));
    write(contents);
  }

  public void write(String name, String text) {
    write(name, AtomicFileWriter.Contents.of(text));
  }

  public void write(String name, AtomicFileWriter.Contents contents) {
    write(Map.of(name, contents));
  }

  /**
   * Replaces the kit's files in {@code directory} with {@code files}. The last entry is deleted
   * first and written last, so it marks a complete set. Nothing changes if a name is not writable.
   */
  void replace(String directory, SequencedMap<String, AtomicFileWriter.Contents> files) {
    if (!manifest.listFilesUnder(directory).isEmpty()) {
      checkWritable(files.keySet());
      clear(files.lastEntry().getKey(), directory);
    }
    write(files);
  }

  /** Writes files, by name. Nothing changes if one is not the kit's to write. */
  public void write(Map<String, AtomicFileWriter.Contents> files) {
    write(files, AtomicFileWriter::write);
  }

  /**
   * Like {@link #write(Map)}, but not atomic and unbuffered. It is for thousands of small files
   * that are of use only as a whole, and whose renaming would double the time.
   */
  public void writeInPlace(Map<String, AtomicFileWriter.Contents> files) {
    write(files, AtomicFileWriter::writeInPlace);
  }

  private void write(
      Map<String, AtomicFileWriter.Contents> files,
      BiConsumer<Path, AtomicFileWriter.Contents> writer) {
    NavigableSet<Path> missingDirectories = checkWritable(files.keySet());
    manifest.add(files.keySet());
    for (Path directory : missingDirectories) {
      try {
        Files.createDirectories(directory);
      } catch (IOException e) {
        throw KitException.cannot("write", directory, e);
      }
    }
    files.forEach((name, contents) -> writer.accept(resolve(name), contents));
  }

  /** Deletes the kit's files at or under {@code names}, and the directories that become empty. */
  public void clear(String... names) {
    for (String name : names) {
      List<String> stale = manifest.listFilesUnder(name);
      NavigableSet<Path> missingDirectories = checkWritable(stale);
      NavigableSet<Path> directories = new TreeSet<>();
      try {
        for (String file : stale) {
          Files.deleteIfExists(resolve(file));
          // Another thread may be about to write in a directory above the name.
          for (int end = file.lastIndexOf('/'); end >= name.length(); ) {
            directories.add(resolve(file.substring(0, end)));
            end = file.lastIndexOf('/', end - 1);
          }
        }
        directories.removeAll(missingDirectories);
        for (Path directory : directories.descendingSet()) {
          deleteIfEmpty(directory);
        }
      } catch (IOException e) {
        throw KitException.cannot("clear", resolve(name), e);
      }
      manifest.remove(stale);
    }
  }

  private static void deleteIfEmpty(Path directory) throws IOException {
    try {
      Files.delete(directory);
    } catch (DirectoryNotEmptyException _) {
      AtomicFileWriter.deleteStaleTempFiles(directory);
      directory.toFile().delete();
    }
  }

  /** Rejects any name that the kit may not write, and returns the missing parent directories. */
  private NavigableSet<Path> checkWritable(Collection<String> names) {
    NavigableSet<Path> missingDirectories = new TreeSet<>();
    Map<Path, PathKind> kindsByPath = new HashMap<>();
    for (String name : names) {
      Path path = root;
      PathKind kind = PathKind.DIRECTORY;
      for (String segment : splitName(name)) {
        if (kind == PathKind.ABSENT) {
          missingDirectories.add(path);
        } else if (kind != PathKind.DIRECTORY) {
          throw new KitException(
              path
                  + (kind == PathKind.LINK
                      ? " is a symbolic link; jvmtck writes only inside " + root
                      : " is a file; expected a directory"));
        }
        path = path.resolve(segment);
        kind =
            kind == PathKind.ABSENT
                ? kind
                : kindsByPath.computeIfAbsent(path, OutputDirectory::getPathKind);
      }
      if (kind == PathKind.DIRECTORY || (kind != PathKind.ABSENT && !manifest.contains(name))) {
        throw new KitException(
            path
                + " was not written by jvmtck, so it is not replaced; move it or choose another --out");
      }
    }
    return missingDirectories;
  }

  private String[] splitName(String name) {
    String[] segments = name.split("/", -1);
    for (String segment : segments) {
      if (segment.isEmpty()
          || segment.equals(".")
          || segment.equals("..")
          || segment.equals(Manifest.NAME)
          || segment.indexOf('\n') >= 0
          || segment.indexOf('\r') >= 0
          // On some systems a backslash or a colon is a path separator.
          || !segment.equals(String.valueOf(root.getFileSystem().getPath(segment).getFileName()))) {
        throw new KitException(
            "the name '"
                + ControlCharacterEscaper.escapeLine(name)
                + "' is not a valid relative path in "
                + root);
      }
    }
    return segments;
  }

  private static PathKind getPathKind(Path path) {
    try {
      BasicFileAttributes attributes =
          Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (attributes.isSymbolicLink()) {
        return PathKind.LINK;
      }
      return attributes.isDirectory() ? PathKind.DIRECTORY : PathKind.FILE;
    } catch (NoSuchFileException e) {
      return PathKind.ABSENT;
    } catch (IOException e) {
      throw KitException.cannot("write", path, e);
    }
  }
}
