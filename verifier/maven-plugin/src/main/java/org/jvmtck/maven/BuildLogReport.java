package org.jvmtck.maven;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.plugin.logging.Log;
import org.jvmtck.verifier.bulk.SourcePath;
import org.jvmtck.verifier.bulk.VerificationListener;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;

/** Logs findings as a compiler does, each with its source file and line. */
final class BuildLogReport implements VerificationListener {
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n]]");

  private final Log log;
  private final SourcePath sources;
  private final boolean isStrict;
  private final Set<String> loggedWarnings = new HashSet<>();

  BuildLogReport(Log log, SourcePath sources, boolean isStrict) {
    this.log = log;
    this.sources = sources;
    this.isStrict = isStrict;
  }

  /** A name from a class file must not act on the terminal. */
  private static String sanitize(String text) {
    return CONTROL_CHARACTER.matcher(text).replaceAll("?");
  }

  @Override
  public void onFinding(Finding finding) {
    if (isStrict || finding.kind().isError()) {
      CodeLocation location = finding.location();
      Path file = sources.findSourceFile(location);
      String line = location.line() == CodeLocation.NO_LINE ? "" : ":" + location.line();
      sanitize((file == null ? "" : file + line + ": ") + finding.format())
          .lines()
          .forEach(log::error);
    } else if (finding.kind() != Finding.Kind.DUPLICATE) {
      log.debug(sanitize(finding.format()));
    } else if (loggedWarnings.add(finding.message())) {
      log.warn(sanitize(finding.message() + ", such as " + finding.location().className()));
    }
  }

  @Override
  public void onError(String message) {
    log.error(sanitize(message));
  }

  void finish(Path input, VerificationSummary summary, boolean isLinked) {
    summary.getNotes().forEach(note -> log.info(sanitize(note)));
    log.info(
        input.getFileName()
            + ": "
            + summary.formatCounts()
            + (isLinked ? " " + summary.formatLinkCounts() : ""));
  }
}
