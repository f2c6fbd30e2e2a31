package org.jvmtck.tck.cli;

import java.nio.file.Path;
import java.util.List;
import org.jvmtck.tck.text.KitException;
import picocli.CommandLine.Parameters;

/** The paths of a command that reads class files. */
final class ClassInputs {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Class files, directories, archives (jar, war, ear, aar, jmod, zip) or a JDK's home.")
  List<Path> paths = List.of();

  KitException createNotFoundError(String description) {
    return new KitException("found no " + description + " in " + paths);
  }
}
