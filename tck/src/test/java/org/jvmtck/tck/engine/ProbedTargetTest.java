package org.jvmtck.tck.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;

class ProbedTargetTest {
  @ParameterizedTest
  @CsvSource({
    "SE_11, OtherEdition[release=11]",
    "SE_17, MissingCapabilities[names=[hidden-classes]]"
  })
  void aCapabilityIsMissingOnlyIfTheReleaseHasIt(Edition edition, String expectedReason) {
    Case tckCase =
        tckCase(CaseFixtures.OVERFLOW, "hidden")
            .requires(Capability.HIDDEN_CLASSES)
            .valid(program(classFile("Test").entryPoint(code -> code.op(Opcode.RETURN))), prints());
    Profile profile =
        Profile.ofEveryEdition("").withEdition(edition).without(Capability.HIDDEN_CLASSES);
    ProbedTarget target =
        new ProbedTarget(
            new ScriptedTarget(_ -> Observation.completed("")),
            profile,
            true,
            Expectations.NONE.select("vm", profile),
            null);

    assertThat(target.getSkipReason(tckCase).orElseThrow()).hasToString(expectedReason);
  }
}
