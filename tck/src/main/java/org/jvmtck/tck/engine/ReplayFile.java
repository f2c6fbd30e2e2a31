package org.jvmtck.tck.engine;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.TextFile;

/**
 * The programs that one process ran up to a flaky case, one on each line: {@code case ID} or {@code
 * twin ID}. The last line is the case to evaluate.
 *
 * @param predecessors the programs before the last line
 */
public record ReplayFile(List<ProgramRef> predecessors, PlannedCase lastCase) {
  private static final Pattern LINE = Pattern.compile("(?i)(case|twin)\\h+(.+)");

  public static String format(Execution flaky) {
    return flaky.listPredecessors().stream()
            .map(program -> (program.isTwin() ? "twin " : "case ") + program.caseId() + "\n")
            .collect(
                joining(
                    "",
                    "# These programs run in one process, in order. Only the last is evaluated.\n",
                    ""))
        + "case "
        + flaky.getCase().id()
        + "\n";
  }

  /** Reads {@code file}, and looks up each id with {@code finder}. */
  public static ReplayFile read(Path file, Function<String, Optional<PlannedCase>> finder) {
    List<ProgramRef> programs = new ArrayList<>();
    List<String> lines = TextFile.read(file).lines().map(String::strip).toList();
    PlannedCase last = null;
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      String location = file + ":" + (i + 1);
      Matcher line = LINE.matcher(lines.get(i));
      if (!line.matches()) {
        throw new KitException(location + ": expected 'case ID' or 'twin ID'");
      }
      last =
          finder
              .apply(line.group(2))
              .orElseThrow(
                  () -> new KitException(location + ": there is no case '" + line.group(2) + "'"));
      programs.add(
          new ProgramRef(last.id(), line.group(1).equalsIgnoreCase("twin"), last.source()));
    }
    if (last == null) {
      throw new KitException(file + " lists no case");
    }
    return new ReplayFile(programs.subList(0, programs.size() - 1), last);
  }
}
