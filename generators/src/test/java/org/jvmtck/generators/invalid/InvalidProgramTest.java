package org.jvmtck.generators.invalid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.cases.Case.Kind.INVALID;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvmtck.generators.CaseFixtures;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.verdict.Rejection;

class InvalidProgramTest {
  /** This many consecutive cases include every defect once. */
  private static final int DEFECT_COUNT = Defects.ALL.size();

  /** The defects of resolution are for the reference VM to find, in the tests of the tck module. */
  @ParameterizedTest
  @EnumSource(names = {"SE_8", "SE_11", "SE_25"})
  void theVerifierReportsTheDefectUnderItsClause(Edition edition) {
    List<String> disagreements = new ArrayList<>();
    for (Case invalid :
        CaseFixtures.generateCases(
            Repertoire.of(edition), INVALID, edition.release(), DEFECT_COUNT)) {
      Clause clause = invalid.clauses().get(0);
      List<Rejection> found =
          CaseFixtures.findRejections(invalid.trial(), edition).stream()
              .flatMap(verdict -> verdict.rejections().stream())
              .toList();
      boolean matchesClause =
          found.size() == 1
              && found.get(0).clause().equals(clause)
              && invalid.trial().permitted().contains(found.get(0).error().className() + "\n");
      if (clause.chapter() == 4 && !matchesClause) {
        disagreements.add(invalid.id() + " claims " + clause + ", the verifier finds " + found);
      }
      CaseFixtures.findRejections(invalid.twin(), edition)
          .forEach(verdict ->
              disagreements.add("the twin of " + invalid.id() + ": " + verdict.explanation()));
    }
    assertThat(disagreements).isEmpty();
  }

  @Test
  void defectsViolateClausesOfEveryArea() {
    List<Clause> violated =
        CaseFixtures.generateCases(Repertoire.of(Edition.SE_17), INVALID, 1, DEFECT_COUNT).stream()
            .map(invalid -> invalid.clauses().get(0))
            .toList();

    assertThat(Set.copyOf(violated)).hasSizeGreaterThanOrEqualTo(350);
    assertThat(Set.copyOf(violated.subList(100, 400))).hasSizeGreaterThanOrEqualTo(200);
    assertThat(
            List.of(
                "4.1", "4.4", "4.7", "4.9.1", "4.9.2", "4.10.1", "4.10.2", "5.3.5", "5.4.3",
                "5.4.4", "6.5"))
        .allMatch(section -> violated.stream().anyMatch(clause -> clause.isUnder(section)));
  }

  @Test
  void anAreaCanBeOmitted() {
    Repertoire linkageOnly =
        Repertoire.of(Edition.SE_17).without(Feature.FORMAT_CHECKS).without(Feature.VERIFICATION);

    assertThat(CaseFixtures.generateCases(linkageOnly, INVALID, 1, 60))
        .noneMatch(invalid -> invalid.isUnder("4"));
    assertThat(GeneratedCaseId.ofSequenceNumber(linkageOnly, 1, 4).kind()).isEqualTo(INVALID);
    assertThat(
            GeneratedCaseId.ofSequenceNumber(linkageOnly.without(Feature.LINKAGE_CHECKS), 1, 4)
                .kind())
        .isEqualTo(Case.Kind.VALID);
  }
}
