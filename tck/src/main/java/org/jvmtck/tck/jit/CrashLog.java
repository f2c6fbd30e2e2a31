package org.jvmtck.tck.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.Secrets;

/** HotSpot's report of a fatal error. */
final class CrashLog {
  static final String FILE_NAME = "hs_err.log";

  /** A failed assertion, or a frame of the JVM's own code. Addresses in compiled code vary. */
  private static final Pattern LOCATION =
      Pattern.compile("(?m)(?<=^#  )Internal Error \\(.*?:\\d+\\)|(?<=^# )V +\\[.*");

  private static final Pattern LACK_OF_MEMORY =
      Pattern.compile("OutOfMemoryError|StackOverflowError");

  private CrashLog() {}

  /** Where in its own code the JVM crashed, according to its output. */
  static Optional<String> findLocation(MethodRun run) {
    return LOCATION
        .matcher(run.execution().getResult().actual())
        .results()
        .map(MatchResult::group)
        .findFirst();
  }

  static boolean reportsLackOfMemory(String output) {
    return LACK_OF_MEMORY.matcher(output).find();
  }

  /**
   * Repeats {@code crash} with the log sent to a known file, and returns the log if there is one.
   */
  static Optional<String> capture(MethodRunner runner, MethodRun crash) {
    Path parent = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      Path directory = Files.createTempDirectory(parent, "jvmtck-crash");
      Path file = directory.resolve(FILE_NAME).toAbsolutePath();
      try {
        runner.runAlone(
            crash.method(), crash.settings().withExtraOptions(List.of("-XX:ErrorFile=" + file)));
        return Files.exists(file)
            ? Optional.of(removeSecrets(new String(Files.readAllBytes(file), UTF_8)))
            : Optional.empty();
      } finally {
        Files.deleteIfExists(file);
        Files.delete(directory);
      }
    } catch (IOException e) {
      throw KitException.cannot("keep a crash log in", parent, e);
    }
  }

  /** The log quotes the command line and some environment variables. */
  static String removeSecrets(String log) {
    return log.lines()
        .map(line ->
            line.contains("=")
                ? String.join(" ", Secrets.redactWords(List.of(line.split(" ", -1))))
                : line)
        .collect(joining("\n", "", "\n"));
  }
}
