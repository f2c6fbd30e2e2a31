package org.jvmtck.tck.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.IDIV;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.tck.cli.CaseFixtures.createEndlessOutputTrial;
import static org.jvmtck.tck.cli.CaseFixtures.createExitingTrial;
import static org.jvmtck.tck.cli.CaseFixtures.createTrial;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.target.Observation.Ending;
import org.jvmtck.tck.text.KitException;

class ReferenceTargetTest {
  private final ReferenceTarget target =
      new ReferenceTarget("reference", null, Duration.ofMinutes(2));

  @Test
  void appliesEachSessionsEdition() {
    Trial version55Trial =
        CaseFixtures.toTrial(
            classFile("Test").version(55).entryPoint(code -> code.print("ran").op(RETURN)));
    try (Target.Session se8Session = target.open(Edition.SE_8);
        Target.Session se11Session = target.open(Edition.SE_11)) {
      assertThat(se8Session.run(version55Trial).output())
          .isEqualTo("java.lang.UnsupportedClassVersionError\n");
      assertThat(se11Session.run(version55Trial)).isEqualTo(Observation.completed("ran\n"));
    }
  }

  @Test
  void continuesAfterAnExitAndAfterTheOutputLimit() {
    try (Target.Session session = target.open(Edition.LATEST)) {
      assertThat(session.run(createExitingTrial()))
          .isEqualTo(new Observation(Ending.STOPPED, "before\n", "", 5));
      assertThat(session.run(createExitingTrial().in(new OwnProcess(List.of(), 5))))
          .isEqualTo(new Observation(Ending.COMPLETED, "before\n", "", 5));
      assertThat(session.run(createEndlessOutputTrial()).ending())
          .isEqualTo(Ending.OUTPUT_LIMIT_EXCEEDED);
      assertThat(session.run(createTrial(code -> code.print("fine").op(RETURN))))
          .isEqualTo(Observation.completed("fine\n"));
    }
  }

  @Test
  void stopsInfiniteLoop() {
    try (Target.Session session =
        new ReferenceTarget("short-timeout", null, Duration.ofMillis(50)).open(Edition.LATEST)) {
      assertThat(session.run(createTrial(code -> code.label("again").jump(GOTO, "again"))).ending())
          .isEqualTo(Ending.TIMED_OUT);
    }
  }

  @Test
  void reportsCoverageToWitness() {
    CoverageRecorder coverage = new CoverageRecorder();
    try (ReferenceTarget.ReferenceSession session = target.open(Edition.LATEST)) {
      session.run(createTrial(code -> code.push(1).push(0).op(IDIV, POP, RETURN)), coverage);
    }
    assertThat(coverage.getSections()).contains("6.5.idiv", "5.5").doesNotContain("6.5.iadd");
    assertThat(coverage.getErrors().keySet())
        .extracting(Clause::id)
        .containsExactly("6.5.idiv#zero-divisor");
  }

  @Test
  void suggestsJdkOptionForUnsupportedJdk(@TempDir Path directory) {
    assertThatThrownBy(new ReferenceTarget("reference", directory, Duration.ofSeconds(1))::probe)
        .isInstanceOf(KitException.class)
        .hasMessageContaining("--jdk");
  }
}
