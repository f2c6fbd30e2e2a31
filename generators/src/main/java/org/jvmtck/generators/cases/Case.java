package org.jvmtck.generators.cases;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/**
 * A program and what the specification permits it to print. Built-in, generated, shrunk and
 * exported cases are all of this one type. {@link CaseBuilder} writes one.
 *
 * @param id such as {@code 6.5.idiv/min-by-minus-one}
 * @param clauses what it tests, the most specific first
 * @param twin for an invalid case, the same program without the defect
 * @param version the highest class-file version that a target must accept to run it
 * @param group names cases in which a VM must make one choice throughout: it gives the first
 *     permitted output in all of them, or in none
 * @param needsUnusualResources whether a conforming JVM may run out of memory or stack on it, so
 *     that a {@code VirtualMachineError} is inconclusive and no failure
 */
public record Case(
    String id,
    Kind kind,
    List<Clause> clauses,
    Trial trial,
    @Nullable Trial twin,
    Set<Edition> editions,
    int version,
    Set<Capability> requires,
    @Nullable String group,
    boolean needsUnusualResources) {

  /** A case that needs no unusual resources. */
  public Case(
      String id,
      Kind kind,
      List<Clause> clauses,
      Trial trial,
      @Nullable Trial twin,
      Set<Edition> editions,
      int version,
      Set<Capability> requires,
      @Nullable String group) {
    this(id, kind, clauses, trial, twin, editions, version, requires, group, false);
  }

  /** Whether all of a case's classes are to be accepted, or one must be rejected. */
  public enum Kind {
    VALID,
    INVALID
  }

  /** Whether it cites a clause under a chapter, section or clause id. */
  public boolean isUnder(String prefix) {
    return clauses.stream().anyMatch(clause -> clause.isUnder(prefix));
  }

  public Case withId(String other) {
    return new Case(
        other,
        kind,
        clauses,
        trial,
        twin,
        editions,
        version,
        requires,
        group,
        needsUnusualResources);
  }

  public Case withUnusualResources() {
    return new Case(id, kind, clauses, trial, twin, editions, version, requires, group, true);
  }

  public Case withClauses(List<Clause> others) {
    return new Case(
        id, kind, others, trial, twin, editions, version, requires, group, needsUnusualResources);
  }

  /** This case with its class files and its twin's made now, and kept. */
  public Case assembled() {
    return withTrials(trial.assembled(), twin == null ? null : twin.assembled());
  }

  public Case withTrials(Trial otherTrial, @Nullable Trial otherTwin) {
    return new Case(
        id,
        kind,
        clauses,
        otherTrial,
        otherTwin,
        editions,
        version,
        requires,
        group,
        needsUnusualResources);
  }
}
