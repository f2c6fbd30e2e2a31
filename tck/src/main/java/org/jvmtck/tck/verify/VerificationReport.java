package org.jvmtck.tck.verify;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;
import static org.jvmtck.verifier.bulk.VerificationSummary.formatCount;
import static org.jvmtck.verifier.bulk.VerificationSummary.formatNumber;

import java.io.IOException;
import java.io.PrintWriter;
import org.jvmtck.verifier.bulk.VerificationListener;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.verdict.Finding;

/** Writes the results of one run in one format. Errors and notes go to standard error. */
public abstract class VerificationReport implements VerificationListener {
  final PrintWriter out;
  final PrintWriter err;
  final boolean isLinking;

  VerificationReport(PrintWriter out, PrintWriter err, boolean isLinking) {
    this.out = out;
    this.err = err;
    this.isLinking = isLinking;
  }

  @Override
  public void onError(String message) {
    err.println("jvmtck: " + escapeLine(message));
  }

  /** Completes the output after the last result. */
  public abstract void finish(VerificationSummary summary) throws IOException;

  /** Writes the notes, and to {@code writer} the counts and what the user can do about them. */
  final void writeSummary(VerificationSummary summary, PrintWriter writer) {
    for (String note : summary.getNotes()) {
      err.println("note: " + escapeLine(note));
    }
    if (summary.getUnusedBaselineCount() > 0) {
      err.println(
          "note: no finding matches "
              + formatCount(summary.getUnusedBaselineCount(), "line", "lines")
              + " of the baseline");
    }
    err.flush();
    writer.println(summary.formatCounts());
    if (isLinking) {
      writer.println(summary.formatLinkCounts());
    }
    if (summary.getBaselinedCount() > 0) {
      writer.println(
          "The baseline accepts "
              + formatCount(summary.getBaselinedCount(), "finding", "findings")
              + ".");
    }
    if (summary.getToleratedCount() > 0) {
      writer.println(
          "HotSpot accepts "
              + formatNumber(summary.getToleratedCount())
              + " of the rejected classes; --dialect hotspot gives its verdict.");
    }
    if (summary.getShadowedCount() > 0) {
      writer.println(
          "A class of the same name shadows "
              + formatNumber(summary.getShadowedCount())
              + " of the rejected classes. If two versions of a library are mixed, verify each alone.");
    }
    if (summary.getFindingCount(Finding.Kind.UNRESOLVED) > 0) {
      writer.println("Missing: " + escapeLine(summary.formatMissingClasses()) + ".");
      writer.println(
          "An unresolved class fails only with --strict. Supply the missing classes with --class-path, or with --jdk if another JDK has them.");
    }
  }
}
