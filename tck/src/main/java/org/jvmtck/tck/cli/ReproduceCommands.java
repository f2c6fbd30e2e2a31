package org.jvmtck.tck.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.ReplayFile;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.text.ShellWords;

/**
 * Builds the command lines that reproduce failures. They write to a subdirectory of the run's own.
 */
record ReproduceCommands(TargetOptions targets, OutputDirectory out) {
  static final String FLAKY_DIRECTORY = "flaky";

  /** {@code selection} is the quoted arguments that select the cases. */
  String buildCommand(String targetName, String selection) {
    return targets.formatRunCommand(targetName)
        + " "
        + selection
        + " --out "
        + quotePath(out.resolve("repro"));
  }

  /**
   * Writes the replay file of a flaky case, and returns the command that runs it.
   *
   * @param caseDirectories where the cases are stored that are neither built in nor generated
   */
  String buildReplayCommand(Execution flaky, List<Path> caseDirectories) {
    String name = getReplayName(flaky) + ".txt";
    out.write(name, ReplayFile.format(flaky));
    return buildCommand(
        flaky.getResult().target(),
        "--replay "
            + quotePath(out.resolve(name))
            + caseDirectories.stream().map(path -> " " + quotePath(path)).collect(joining()));
  }

  /** The hash keeps ids apart that differ only in characters which a file name cannot have. */
  static String getReplayName(Execution flaky) {
    String key = flaky.getResult().target() + " " + flaky.getCase().id();
    return FLAKY_DIRECTORY
        + "/"
        + OutputDirectory.toFileName(key)
        + "-"
        + HexFormat.of().toHexDigits(key.hashCode());
  }

  static String quotePath(Path path) {
    return ShellWords.quote((path.toString().matches("|-.*") ? "./" : "") + path);
  }
}
