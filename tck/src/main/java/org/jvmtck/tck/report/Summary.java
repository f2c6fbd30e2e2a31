package org.jvmtck.tck.report;

import static java.util.stream.Collectors.groupingBy;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RootCause;
import org.jvmtck.tck.result.RootCauses;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.result.Status;

/**
 * The end of a run on the terminal: the ranked causes, their failures, and a table for each target.
 */
public final class Summary {
  private static final int MAX_DETAILED_CAUSES = 20;
  private static final int MAX_RANKED_CAUSES = 10;
  private static final int MAX_DETAILED_FAILURES = 30;
  private static final String RED = "31";
  private static final String GREEN = "32";
  private static final String BOLD = "1";

  private final PrintWriter out;
  private final boolean usesColour;

  public Summary(PrintWriter out, boolean usesColour) {
    this.out = out;
    this.usesColour = usesColour;
  }

  public void print(RunResults run) {
    RootCauses causes = run.findCauses();
    run.targets()
        .forEach(target -> printRanking(target.name(), causes.listForTarget(target.name())));
    run.targets()
        .forEach(target -> printDetails(target.name(), causes.listForTarget(target.name())));
    run.targets().forEach(target -> printTable(target.name(), run.getResults(target.name())));
    out.println();
    run.problems().forEach(problem -> out.println(applyStyle(RED, escapeLine(problem))));
    out.println(
        applyStyle(
            run.hasFailures() || !run.complete() ? RED : GREEN,
            escapeLine(Headline.format(run)) + "."));
  }

  /** Prints the findings of a search on one target. */
  public void printFailures(String target, List<Result> findings) {
    printDetails(target, RootCauses.ofFindings(findings).listAll());
  }

  private void printRanking(String target, List<RootCause> causes) {
    if (causes.isEmpty()) {
      return;
    }
    printTitle(target, Headline.formatCount(causes.size(), "root cause") + ", the largest first");
    for (int i = 0; i < Math.min(causes.size(), MAX_RANKED_CAUSES); i++) {
      out.printf(Locale.ROOT, "%4d. %s%n", i + 1, formatHeading(causes.get(i)));
    }
    if (causes.size() > MAX_RANKED_CAUSES) {
      out.println("      and " + (causes.size() - MAX_RANKED_CAUSES) + " more, below");
    }
  }

  private void printDetails(String target, List<RootCause> allCauses) {
    List<RootCause> causes = allCauses.stream().filter(root -> root.countFailed() > 0).toList();
    if (causes.isEmpty()) {
      return;
    }
    int failureCount = causes.stream().mapToInt(RootCause::countFailed).sum();
    printTitle(target, Headline.formatCount(failureCount, "failure") + ", by cause");
    List<RootCause> remaining = new ArrayList<>();
    for (int i = 0; i < causes.size(); i++) {
      if (i < MAX_DETAILED_CAUSES || causes.get(i).cause().kind() == Cause.Kind.FLAKY) {
        printCause(causes.get(i), failureCount <= MAX_DETAILED_FAILURES);
      } else {
        remaining.add(causes.get(i));
      }
    }
    if (!remaining.isEmpty()) {
      out.println("\nFurther causes, whose failures results.json lists:");
      remaining.forEach(root -> out.println("  " + formatHeading(root)));
    }
  }

  private void printTitle(String target, String text) {
    out.println();
    out.println(applyStyle(BOLD, escapeLine(target) + ": " + text));
  }

  private void printCause(RootCause root, boolean printsAll) {
    out.println();
    out.println(formatHeading(root));
    if (root.cause().kind() == Cause.Kind.FLAKY) {
      out.println("  The cause is state from earlier cases, or a nondeterministic bug.");
    }
    for (String id : root.cause().clauses()) {
      Catalogue.find(id)
          .ifPresent(clause ->
              out.println("  " + id + ": " + clause.paraphrase() + "\n  " + clause.link()));
    }
    int printedCount = printsAll ? root.countFailed() : 1;
    for (Result failure : root.results().subList(0, printedCount)) {
      out.println(
          "  " + applyStyle(RED, failure.status().toString()) + " " + escapeLine(failure.caseId()));
      out.print(FailureText.format(failure).indent(4));
    }
    if (printedCount < root.countFailed()) {
      out.println(
          "  and " + (root.countFailed() - printedCount) + " more, which results.json lists");
    }
  }

  private String formatHeading(RootCause root) {
    StringJoiner counts = new StringJoiner(", ");
    if (root.countBlocked() > 0) {
      counts.add("blocks " + Headline.formatCount(root.countBlocked(), "case"));
    }
    if (root.countSkipped() > 0) {
      counts.add("skips " + Headline.formatCount(root.countSkipped(), "case"));
    }
    if (root.countFailed() > 0) {
      counts.add(Headline.formatCount(root.countFailed(), "failure"));
    }
    return applyStyle(BOLD, escapeLine(root.cause().summary())) + ": " + counts;
  }

  private void printTable(String target, List<Result> results) {
    out.println();
    StringBuilder header = new StringBuilder(String.format("%-14s", escapeLine(target)));
    for (Status status : Status.values()) {
      header.append(String.format(" %" + getColumnWidth(status) + "s", status));
    }
    out.println(applyStyle(BOLD, header.toString()));
    results.stream()
        .collect(groupingBy(Summary::getRowTitle, TreeMap::new, Collectors.toList()))
        .forEach(this::printRow);
    printRow("all", results);
  }

  private static String getRowTitle(Result result) {
    String title = ResultText.getChapterTitle(result);
    return title.startsWith("JLS") ? "JLS" : title;
  }

  private void printRow(String title, List<Result> results) {
    StringBuilder row = new StringBuilder(String.format("  %-12s", title));
    RunResults.countByStatus(results)
        .forEach((status, count) -> {
          String cell = String.format(Locale.ROOT, " %" + getColumnWidth(status) + "d", count);
          row.append(status.failsRun() && count > 0 ? applyStyle(RED, cell) : cell);
        });
    out.println(row);
  }

  private static int getColumnWidth(Status status) {
    return Math.max(6, status.toString().length());
  }

  private String applyStyle(String ansiCode, String text) {
    return usesColour ? "\u001b[" + ansiCode + "m" + text + "\u001b[0m" : text;
  }
}
