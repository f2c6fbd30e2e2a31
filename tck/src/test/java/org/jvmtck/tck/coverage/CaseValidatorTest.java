package org.jvmtck.tck.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.tck.cli.CaseFixtures.QUOTIENT;
import static org.jvmtck.tck.cli.CaseFixtures.TRAP;
import static org.jvmtck.tck.cli.CaseFixtures.UNVERIFIABLE;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.target.ReferenceTarget;

class CaseValidatorTest {
  @Test
  void reportsCasesThatTheReferenceVmDoesNotConfirm() {
    Case wrongOutput =
        QUOTIENT.withId("wrong").withTrials(QUOTIENT.trial().permitting(List.of("0\n")), null);
    Case withoutTwin = UNVERIFIABLE.withTrials(UNVERIFIABLE.trial(), null);

    assertThat(
            CaseValidator.validateCases(
                List.of(QUOTIENT, TRAP, TRAP, withoutTwin, wrongOutput),
                new ReferenceTarget("reference", null, Duration.ofMinutes(1)),
                1))
        .satisfiesExactly(
            error ->
                assertThat(error)
                    .endsWith(
                        "trap: cites 6.5.idiv#overflow, but the reference VM did not apply that section"),
            error -> assertThat(error).endsWith("trap: duplicate case id"),
            error ->
                assertThat(error)
                    .contains(
                        "unverifiable: cites 6.5.idiv#overflow, but the reference VM raised errors only under [4."),
            error ->
                assertThat(error).endsWith("unverifiable: no twin, which an invalid case requires"),
            error -> assertThat(error).startsWith("wrong: under " + Edition.LATEST),
            error -> assertThat(error).startsWith("wrong: under SE 8"));
  }
}
