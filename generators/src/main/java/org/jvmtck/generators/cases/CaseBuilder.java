package org.jvmtck.generators.cases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/**
 * Writes a case. Options come first, and {@link #valid} or {@link #invalid} ends it:
 *
 * <pre>{@code
 * tckCase(IDIV_OVERFLOW, "min by minus one")
 *     .valid(
 *         program(classFile("Test").entryPoint("()I",
 *             code -> code.push(Integer.MIN_VALUE).push(-1).op(IDIV, IRETURN))),
 *         returns(Integer.MIN_VALUE));
 * }</pre>
 *
 * The case holds for the editions that have all of its clauses and its class-file versions.
 */
public final class CaseBuilder {
  private final String id;
  private final List<Clause> clauses = new ArrayList<>();
  private final Set<Edition> editions = EnumSet.allOf(Edition.class);
  private final Set<Capability> requires = EnumSet.noneOf(Capability.class);
  private @Nullable String group;
  private boolean needsUnusualResources;
  private @Nullable OwnProcess ownProcess;

  private CaseBuilder(String id) {
    this.id = id;
  }

  /**
   * Starts a case whose id is the clause's section and the name in lower case, with a dash for each
   * run of characters other than letters, digits, dots and underscores. So spell out a minus sign.
   */
  public static CaseBuilder tckCase(Clause clause, String name) {
    return new CaseBuilder(clause.section() + "/" + toSlug(name)).citing(clause);
  }

  private static String toSlug(String name) {
    StringBuilder slug = new StringBuilder(name.length());
    boolean gap = false;
    for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '.') {
        slug.append(gap && !slug.isEmpty() ? "-" : "").append(c);
        gap = false;
      } else {
        gap = true;
      }
    }
    return slug.toString();
  }

  /** Further clauses that the case tests. */
  public CaseBuilder citing(Clause... more) {
    for (Clause clause : more) {
      if (!clauses.contains(clause)) {
        clauses.add(clause);
        since(clause.firstEdition()).until(clause.lastEdition());
      }
    }
    return this;
  }

  public CaseBuilder since(Edition first) {
    editions.removeIf(edition -> !edition.isAtLeast(first));
    return this;
  }

  public CaseBuilder until(Edition last) {
    editions.removeIf(edition -> !last.isAtLeast(edition));
    return this;
  }

  public CaseBuilder requires(Capability... capabilities) {
    Collections.addAll(requires, capabilities);
    return this;
  }

  /** See {@link Case#group}. */
  public CaseBuilder inGroup(String name) {
    group = name;
    return this;
  }

  /** See {@link Case#needsUnusualResources}. */
  public CaseBuilder needingUnusualResources() {
    needsUnusualResources = true;
    return this;
  }

  /** See {@link OwnProcess}. */
  public CaseBuilder ownProcess(@Nullable Integer exitStatus, String... arguments) {
    ownProcess = new OwnProcess(List.of(arguments), exitStatus);
    return this;
  }

  /** A case in which no class has to be rejected. It may still throw, or fail to resolve a name. */
  public Case valid(Program program, Outcome outcome) {
    return build(Case.Kind.VALID, program.version(), Trial.of(program, outcome), null);
  }

  /** A case in which a class must be rejected, with the twin that lacks its one defect. */
  public Case invalid(Program defective, Outcome rejection, Program twin, Outcome twinOutcome) {
    return build(
        Case.Kind.INVALID,
        Math.max(defective.version(), twin.version()),
        Trial.of(defective, rejection),
        Trial.of(twin, twinOutcome).in(ownProcess));
  }

  private Case build(Case.Kind kind, int version, Trial trial, @Nullable Trial twin) {
    since(Edition.firstDefining(version));
    if (editions.isEmpty()) {
      throw new IllegalStateException(id + " applies to no edition");
    }
    return new Case(
        id,
        kind,
        List.copyOf(clauses),
        trial.in(ownProcess),
        twin,
        Collections.unmodifiableSet(EnumSet.copyOf(editions)),
        version,
        Collections.unmodifiableSet(EnumSet.copyOf(requires)),
        group,
        needsUnusualResources);
  }
}
