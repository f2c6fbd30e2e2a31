package org.jvmtck.verifier.bulk;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.verdict.CodeLocation;

/** The directories in which the source files of findings are searched. */
public record SourcePath(List<Path> roots) {
  /** The first existing source file of {@code location}; null if there is none. */
  public @Nullable Path findSourceFile(CodeLocation location) {
    String relativePath = location.sourceFile();
    for (Path root : relativePath == null ? List.<Path>of() : roots) {
      try {
        Path file = root.resolve(relativePath).normalize();
        // The name comes from a class file, and must not lead out of the root.
        boolean isInside =
            file.toAbsolutePath().normalize().startsWith(root.toAbsolutePath().normalize());
        if (isInside && Files.isRegularFile(file)) {
          return file;
        }
      } catch (InvalidPathException _) {
        return null;
      }
    }
    return null;
  }
}
