package org.jvmtck.tck.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.verifier.classfile.ClassFile;

/** The class files of one program, as a directory that a JVM can use as its class path. */
final class ClassDirectory {
  private static final String SUFFIX = ".class";
  private static final int MAX_MEGABYTES = 64;

  private ClassDirectory() {}

  static void addFiles(
      Map<String, AtomicFileWriter.Contents> files, String directory, Trial trial) {
    trial
        .classes()
        .forEach((name, bytes) -> files.put(directory + name + SUFFIX, out -> out.write(bytes)));
  }

  /** The class files, by the names under which they are stored. */
  static Map<String, byte[]> read(Path directory) {
    Map<String, byte[]> classes = new TreeMap<>();

    Path root = directory;
    long size = 0;
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file :
          files
              .filter(path -> path.toString().endsWith(SUFFIX) && Files.isRegularFile(path))
              .toList()) {
        size += Files.size(file);
        if (size > MAX_MEGABYTES << 20) {
          throw KitException.tooLarge(directory, MAX_MEGABYTES);
        }
        String name =
            root.relativize(file).toString().replace(directory.getFileSystem().getSeparator(), "/");
        // Resolved by name, so that a name which this locale cannot encode is reported as an error
        // and not as a failure of the target.
        byte[] bytes = Files.readAllBytes(root.resolve(name));
        classes.put(name.substring(0, name.length() - SUFFIX.length()), bytes);
      }
    } catch (IOException e) {
      throw KitException.cannot("read", directory, e);
    } catch (UncheckedIOException e) {
      throw KitException.cannot("read", directory, requireNonNull(e.getCause()));
    }
    return classes;
  }

  /** The highest major version among a program's classes that some edition defines; 0 if none. */
  static int findHighestVersion(Trial trial) {
    return trial.classes().values().stream()
        .mapToInt(bytes -> ClassFile.read(bytes).getMajorVersion())
        .filter(version -> version <= Edition.LATEST.highestVersion())
        .max()
        .orElse(0);
  }
}
