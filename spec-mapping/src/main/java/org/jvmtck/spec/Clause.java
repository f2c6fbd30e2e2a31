package org.jvmtck.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of the specification, in our own words.
 *
 * @param id the section, {@code #} and a slug, such as {@code 6.5.idiv#zero-divisor}; a section of
 *     the Java Language Specification (JLS) starts with {@code jls.}
 * @param whyUntestable why no program can observe the statement; null if one can
 * @param whyPractice why the reference follows what compilers rely on here, if it does
 * @param testedUnder for a statement that has no case of its own, the sections or clauses whose
 *     cases test it
 */
public record Clause(
    String id,
    String paraphrase,
    Edition firstEdition,
    Edition lastEdition,
    int firstVersion,
    int lastVersion,
    @Nullable String whyUntestable,
    @Nullable String whyPractice,
    List<String> testedUnder) {

  private static final int OLDEST_VERSION = 45;
  private static final String JLS_PREFIX = "jls.";

  /** A testable clause that holds for every edition and class-file version. */
  public static Clause clause(String id, String paraphrase) {
    return new Clause(
        id,
        paraphrase,
        Edition.SE_8,
        Edition.LATEST,
        OLDEST_VERSION,
        Edition.LATEST.highestVersion(),
        null,
        null,
        List.of());
  }

  public Clause since(Edition first) {
    return new Clause(
        id,
        paraphrase,
        first,
        lastEdition,
        firstVersion,
        lastVersion,
        whyUntestable,
        whyPractice,
        testedUnder);
  }

  public Clause until(Edition last) {
    return new Clause(
        id,
        paraphrase,
        firstEdition,
        last,
        firstVersion,
        lastVersion,
        whyUntestable,
        whyPractice,
        testedUnder);
  }

  /** Narrows the clause to these major versions, and so to the editions that define them. */
  public Clause versions(int first, int last) {
    Edition defining = Edition.firstDefining(first);
    Edition since = defining.isAtLeast(firstEdition) ? defining : firstEdition;
    return new Clause(
        id, paraphrase, since, lastEdition, first, last, whyUntestable, whyPractice, testedUnder);
  }

  public Clause fromVersion(int first) {
    return versions(first, lastVersion);
  }

  public Clause untestable(String reason) {
    return new Clause(
        id,
        paraphrase,
        firstEdition,
        lastEdition,
        firstVersion,
        lastVersion,
        reason,
        whyPractice,
        testedUnder);
  }

  /** For a statement that a program observes only through the clauses under {@code prefixes}. */
  public Clause testedUnder(String... prefixes) {
    return new Clause(
        id,
        paraphrase,
        firstEdition,
        lastEdition,
        firstVersion,
        lastVersion,
        whyUntestable,
        whyPractice,
        List.of(prefixes));
  }

  @Override
  public @Nullable String whyUntestable() {
    return testedUnder.isEmpty()
        ? whyUntestable
        : "It is tested under " + String.join(", ", testedUnder) + ".";
  }

  public Clause practice(String reason) {
    return new Clause(
        id,
        paraphrase,
        firstEdition,
        lastEdition,
        firstVersion,
        lastVersion,
        whyUntestable,
        reason,
        testedUnder);
  }

  public String section() {
    return id.substring(0, id.indexOf('#'));
  }

  /** Whether it is a rule of the JLS that the JVMS refers to. Reports count these apart. */
  public boolean isJls() {
    return id.startsWith(JLS_PREFIX);
  }

  /** The chapter of its own specification. */
  public int chapter() {
    return isJls() ? Integer.parseInt(getSectionNumber().split("\\.", 2)[0]) : id.charAt(0) - '0';
  }

  /** The specification and section as a person cites them, such as {@code JLS 17.5}. */
  public String formatCitation() {
    return (isJls() ? "JLS " : "JVMS ") + getSectionNumber();
  }

  private String getSectionNumber() {
    return isJls() ? section().substring(JLS_PREFIX.length()) : section();
  }

  public boolean testable() {
    return whyUntestable == null && testedUnder.isEmpty();
  }

  public boolean holdsFor(Edition edition) {
    return edition.isAtLeast(firstEdition) && lastEdition.isAtLeast(edition);
  }

  /**
   * Whether the prefix ends at a boundary of the id, so that 4.1 matches 4.1#magic but not 4.10.
   */
  public boolean isUnder(String prefix) {
    return id.startsWith(prefix)
        && (id.length() == prefix.length()
            || prefix.endsWith(".")
            || prefix.endsWith("#")
            || id.charAt(prefix.length()) == '.'
            || id.charAt(prefix.length()) == '#');
  }

  /** The published section, in the last edition that the clause holds for. */
  public String link() {
    String book = isJls() ? "jls" : "jvms";
    return "https://docs.oracle.com/javase/specs/"
        + book
        + "/se"
        + lastEdition.release()
        + "/html/"
        + book
        + "-"
        + chapter()
        + ".html#"
        + book
        + "-"
        + getSectionNumber();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clause clause && id.equals(clause.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id;
  }
}
