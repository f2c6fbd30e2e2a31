package org.jvmtck.verifier.bulk;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.Verdict;

/** The counts and the outcome of one run of a {@link ClassPathVerifier}. */
public final class VerificationSummary {
  private static final int MAX_LISTED_CLASSES = 5;

  private final boolean isStrict;
  private final Map<Verdict.Status, Integer> verdictCounts = new EnumMap<>(Verdict.Status.class);
  private final Map<Finding.Kind, Integer> findingCounts = new EnumMap<>(Finding.Kind.class);
  final SortedSet<String> missingClasses = new TreeSet<>();
  final List<String> notes = new ArrayList<>();
  int errorCount;
  int unverifiedCount;
  int baselinedCount;
  int unusedBaselineCount;
  int toleratedCount;
  int shadowedCount;

  VerificationSummary(boolean isStrict) {
    this.isStrict = isStrict;
  }

  void addVerdict(Verdict.Status status) {
    verdictCounts.merge(status, 1, Integer::sum);
  }

  void addFinding(Finding.Kind kind) {
    findingCounts.merge(kind, 1, Integer::sum);
  }

  /** The number of class files with {@code status}, those in the baseline included. */
  public int getVerdictCount(Verdict.Status status) {
    return verdictCounts.getOrDefault(status, 0);
  }

  /** The number of findings of {@code kind} that are not in the baseline. */
  public int getFindingCount(Finding.Kind kind) {
    return findingCounts.getOrDefault(kind, 0);
  }

  /** Whether every file could be read and was within the limits. */
  public boolean isComplete() {
    return errorCount == 0;
  }

  /** Whether a finding that is not in the baseline fails the check. */
  public boolean hasFailures() {
    return findingCounts.keySet().stream().anyMatch(kind -> isStrict || kind.isError());
  }

  /** One message for each group of files that was skipped or checked by other rules. */
  public List<String> getNotes() {
    return Collections.unmodifiableList(notes);
  }

  /** Such as {@code 3 classes: 1 accepted, 1 rejected, 1 unresolved.} */
  public String formatCounts() {
    int total = unverifiedCount;
    StringJoiner counts = new StringJoiner(", ");
    for (Verdict.Status status : Verdict.Status.values()) {
      total += getVerdictCount(status);
      counts.add(
          formatNumber(getVerdictCount(status)) + " " + status.name().toLowerCase(Locale.ROOT));
    }
    if (unverifiedCount > 0) {
      counts.add(formatNumber(unverifiedCount) + " not verified");
    }
    return formatCount(total, "class", "classes") + ": " + counts + ".";
  }

  /** Such as {@code Linking: 2 errors, 1 optional reference, 0 duplicate classes.} */
  public String formatLinkCounts() {
    return "Linking: "
        + formatCount(getFindingCount(Finding.Kind.LINKAGE_ERROR), "error", "errors")
        + ", "
        + formatCount(
            getFindingCount(Finding.Kind.OPTIONAL), "optional reference", "optional references")
        + ", "
        + formatCount(
            getFindingCount(Finding.Kind.DUPLICATE), "duplicate class", "duplicate classes")
        + ".";
  }

  /** The number of findings in the baseline. */
  public int getBaselinedCount() {
    return baselinedCount;
  }

  /** The number of lines of the baseline that match no finding. */
  public int getUnusedBaselineCount() {
    return unusedBaselineCount;
  }

  /** The number of rejected classes that HotSpot accepts. */
  public int getToleratedCount() {
    return toleratedCount;
  }

  /** The number of rejected classes for which a lookup finds another file first. */
  public int getShadowedCount() {
    return shadowedCount;
  }

  /** The first few classes that unresolved findings need, and the number of the others. */
  public String formatMissingClasses() {
    String names =
        missingClasses.stream().limit(MAX_LISTED_CLASSES).collect(Collectors.joining(", "));
    int more = missingClasses.size() - MAX_LISTED_CLASSES;
    return more > 0 ? names + " and " + formatNumber(more) + " more" : names;
  }

  /** Such as {@code 1 class} or {@code 1,200 classes}. */
  public static String formatCount(int count, String singular, String plural) {
    return formatNumber(count) + " " + (count == 1 ? singular : plural);
  }

  /** A formatter takes longer to load than a small class takes to verify. */
  public static String formatNumber(int number) {
    return number < 1000 ? Integer.toString(number) : String.format(Locale.ROOT, "%,d", number);
  }
}
