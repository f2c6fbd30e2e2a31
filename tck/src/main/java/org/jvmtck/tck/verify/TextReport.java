package org.jvmtck.tck.verify;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeText;
import static org.jvmtck.verifier.bulk.VerificationSummary.formatNumber;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Verdict;

/** Explains each class that is not accepted, and then each cause of linkage errors once. */
public final class TextReport extends VerificationReport {
  private static final int MAX_LISTED = 3;

  /** The first findings with one message, and their total number. */
  private static final class FindingGroup {
    final List<Finding> firstFindings = new ArrayList<>();
    int count;
  }

  private final Map<String, FindingGroup> groups = new LinkedHashMap<>();
  private final Map<String, Set<String>> optionalTargets = new TreeMap<>();

  public TextReport(PrintWriter out, PrintWriter err, boolean isLinking) {
    super(out, err, isLinking);
  }

  @Override
  public void onVerdict(String source, Verdict verdict, boolean isBaselined) {
    if (isBaselined) {
      return;
    }
    // Linking reports each missing class itself, where it matters.
    if (verdict.status() == Verdict.Status.UNRESOLVED && !isLinking) {
      String missing = String.join(", ", verdict.missingClasses());
      out.println(escapeLine("unresolved " + source + ": needs " + missing));
    } else if (verdict.status() == Verdict.Status.REJECTED) {
      out.println("rejected " + escapeLine(source));
      for (Rejection rejection : verdict.rejections()) {
        // A name can contain a line feed. The indent keeps the rest from looking like a verdict.
        out.println(escapeText(rejection.explanation()).indent(2));
      }
    }
  }

  @Override
  public void onFinding(Finding finding) {
    if (finding.kind() == Finding.Kind.LINKAGE_ERROR || finding.kind() == Finding.Kind.DUPLICATE) {
      FindingGroup group = groups.computeIfAbsent(finding.formatSummary(), _ -> new FindingGroup());
      if (group.count++ < MAX_LISTED) {
        group.firstFindings.add(finding);
      }
    } else if (finding.kind() == Finding.Kind.OPTIONAL) {
      optionalTargets
          .computeIfAbsent(finding.location().getArchive(), _ -> new LinkedHashSet<>())
          .add(finding.target());
    }
  }

  @Override
  public void finish(VerificationSummary summary) {
    groups.values().forEach(this::writeGroup);
    optionalTargets.forEach(this::writeOptionalTargets);
    out.flush();
    writeSummary(summary, out);
  }

  private void writeOptionalTargets(String library, Set<String> targets) {
    String first = targets.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
    String more =
        targets.size() > MAX_LISTED
            ? " and " + formatNumber(targets.size() - MAX_LISTED) + " more"
            : "";
    out.println(escapeLine("optional " + library + ": guarded code cannot link " + first + more));
  }

  private void writeGroup(FindingGroup group) {
    Finding first = group.firstFindings.getFirst();
    boolean isDuplicate = first.kind() == Finding.Kind.DUPLICATE;
    out.println((isDuplicate ? "duplicate " : "unlinked ") + escapeLine(first.formatSummary()));
    if (!isDuplicate && first.targetSource() != null) {
      out.println("  target in " + escapeLine(first.targetSource()));
    }
    for (Finding finding : group.firstFindings) {
      out.println(
          "  "
              + escapeLine(
                  isDuplicate
                      ? "class " + finding.location().className()
                      : "at " + finding.location()));
      out.print(escapeText(finding.detail()).indent(4));
    }
    if (group.count > MAX_LISTED) {
      out.println("  and " + formatNumber(group.count - MAX_LISTED) + " more");
    }
    out.println();
  }
}
