package org.jvmtck.tck.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;

/** Prepares the class path of {@code exec}, which the guest's class library then reads. */
final class GuestClassPath {
  private GuestClassPath() {}

  /** The class path entries, with each {@code DIR/*} replaced by the jars in that directory. */
  static List<String> expandWildcards(String classPath) throws IOException {
    List<String> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      // As in java, a wildcard in a missing directory is not an error.
      if (entry.endsWith("*") && Files.isDirectory(Path.of(entry).resolveSibling(""))) {
        ClassPath.split(entry).forEach(jar -> entries.add(jar.toString()));
      } else {
        entries.add(entry);
      }
    }
    return entries;
  }

  /**
   * Warns of a corrupt jar, which the library would skip silently, and rejects an oversized entry,
   * which it would inflate until the heap is full.
   */
  static void checkJars(List<String> entries, ErrorReporter complaints) throws IOException {
    for (String entry : entries) {
      if (!new File(entry).isFile()) {
        continue;
      }
      try (ZipFile jar = new ZipFile(entry)) {
        for (ZipEntry file : Collections.list(jar.entries())) {
          boolean isLoaded =
              file.getName().endsWith(".class") || file.getName().equals(JarFile.MANIFEST_NAME);
          if (isLoaded && file.getSize() > ClassEntry.SIZE_LIMIT) {
            throw ClassEntry.createSizeError(entry + "!/" + file.getName(), file.getSize());
          }
        }
      } catch (ZipException | IllegalArgumentException e) {
        complaints.printError(entry + ": not a jar (" + e.getMessage() + ")");
      }
    }
  }
}
