package org.jvmtck.tck.result;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many cases of each clause and section ran on one target, and how many of them failed. */
final class ClauseStatistics {
  private final Map<String, Integer> caseCounts = new HashMap<>();
  private final Map<String, Integer> failureCounts = new HashMap<>();

  /** Only {@code chargedFailures} count against their clauses. */
  ClauseStatistics(List<Result> results, List<Result> chargedFailures) {
    results.stream()
        .filter(result -> result.status().hasRun())
        .forEach(result -> countResult(result, caseCounts));
    chargedFailures.forEach(result -> countResult(result, failureCounts));
  }

  private static void countResult(Result result, Map<String, Integer> counts) {
    result.clauses().forEach(id -> counts.merge(id, 1, Integer::sum));
    counts.merge(getSection(result.getFirstClause()), 1, Integer::sum);
  }

  static String getSection(String clauseId) {
    return clauseId.replaceFirst("#.*", "");
  }

  /** Whether at least half of its cases fail. */
  boolean failsOften(String clause) {
    return getFailureRate(clause) >= 0.5;
  }

  int getFailureCount(String clauseOrSection) {
    return failureCounts.getOrDefault(clauseOrSection, 0);
  }

  /** From 0 to 1. A section has the cases whose first clause is in it. */
  double getFailureRate(String clauseOrSection) {
    return (double) getFailureCount(clauseOrSection) / caseCounts.getOrDefault(clauseOrSection, 1);
  }

  /**
   * The clause of {@code failure} whose cases fail most often; empty if it has none. A case that
   * cites a rule of type checking after one of type inference is too old to be type-checked.
   */
  String selectClause(Result failure) {
    boolean isInferred = failure.getFirstClause().startsWith("4.10.2");
    return failure.clauses().stream()
        .filter(id -> !(isInferred && id.startsWith("4.10.1")))
        .max(Comparator.comparingDouble(this::getFailureRate))
        .orElse("");
  }
}
