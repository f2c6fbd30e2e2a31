package org.jvmtck.tck.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jvmtck.tck.text.KitException;

/**
 * The names of the files that the kit wrote in an output directory. During a run the file is
 * append-only, with one line for each added or removed name, so a change takes constant time.
 */
final class Manifest {
  static final String NAME = ".jvmtck-files";

  /** No name starts with it. */
  private static final String REMOVAL_PREFIX = "/";

  private final Path file;
  private final NavigableSet<String> names = new TreeSet<>();

  /** Reads the manifest of {@code directory}, or creates it. */
  Manifest(Path directory) throws IOException {
    file = directory.resolve(NAME);
    if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      throw new IOException("its " + NAME + " is not a regular file");
    }
    append("");
    String text = new String(Files.readAllBytes(file), UTF_8);
    // A full disk can truncate the last line.
    text.substring(0, text.lastIndexOf('\n') + 1).lines().forEach(this::applyLine);
    String compacted = formatLines("", names);
    if (compacted.length() < text.length()) {
      AtomicFileWriter.write(file, AtomicFileWriter.Contents.of(compacted));
    }
  }

  private void applyLine(String line) {
    if (line.startsWith(REMOVAL_PREFIX)) {
      names.remove(line.substring(REMOVAL_PREFIX.length()));
    } else {
      names.add(line);
    }
  }

  synchronized boolean contains(String name) {
    return names.contains(name);
  }

  /** The file of this name, or the files in the directory of this name. */
  synchronized List<String> listFilesUnder(String name) {
    List<String> matches = new ArrayList<>(names.subSet(name, true, name, true));
    matches.addAll(names.subSet(name + '/', name + (char) ('/' + 1)));
    return matches;
  }

  synchronized void add(Collection<String> added) {
    appendChange("", added.stream().filter(name -> !names.contains(name)).toList());
  }

  synchronized void remove(Collection<String> removed) {
    appendChange(REMOVAL_PREFIX, removed);
  }

  private void appendChange(String prefix, Collection<String> changed) {
    if (changed.isEmpty()) {
      return;
    }
    try {
      append(formatLines(prefix, changed));
    } catch (IOException e) {
      throw KitException.cannot("write", file, e);
    }
    changed.forEach(name -> applyLine(prefix + name));
  }

  private void append(String text) throws IOException {
    Files.write(file, text.getBytes(UTF_8), CREATE, APPEND, NOFOLLOW_LINKS);
  }

  private static String formatLines(String prefix, Collection<String> fileNames) {
    StringBuilder text = new StringBuilder();
    fileNames.forEach(name -> text.append(prefix).append(name).append('\n'));
    return text.toString();
  }
}
