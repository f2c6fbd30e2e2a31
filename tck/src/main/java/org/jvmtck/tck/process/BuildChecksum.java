package org.jvmtck.tck.process;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipFile;

/** Identifies the build of a target, so that results of two builds are not combined. */
final class BuildChecksum {
  private BuildChecksum() {}

  static String compute(List<File> files) {
    return Integer.toHexString(
        files.stream().map(BuildChecksum::computeForFile).toList().hashCode());
  }

  private static long computeForFile(File file) {
    try {
      if (file.getName().endsWith(".jar")) {
        // Two builds of the same sources differ in their timestamps and their manifest.
        try (ZipFile jar = new ZipFile(file)) {
          return jar.stream()
              .filter(entry -> !entry.getName().startsWith("META-INF/"))
              .mapToLong(entry -> entry.getCrc())
              .sum();
        }
      }
      try (CheckedInputStream in =
          new CheckedInputStream(Files.newInputStream(file.toPath()), new CRC32())) {
        in.transferTo(OutputStream.nullOutputStream());
        return in.getChecksum().getValue();
      }
    } catch (IOException _) {
      // A program may be executable and not readable.
      return file.length();
    }
  }
}
