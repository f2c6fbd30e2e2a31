package org.jvmtck.tck.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.tck.cli.CaseFixtures.createEndlessOutputTrial;
import static org.jvmtck.tck.cli.CaseFixtures.createExitingTrial;
import static org.jvmtck.tck.cli.CaseFixtures.createTrial;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Observation.Ending;

class BatchSessionTest {
  @AutoClose
  private final BatchSession session =
      new BatchSession(Command.parse(CliResult.HOTSPOT), new TimeLimit(Duration.ofMinutes(1)));

  private static Trial createPrinter(String text) {
    return createTrial(code -> code.print(text).op(RETURN));
  }

  @Test
  void separatesOutputOfBatchedPrograms() {
    List<String> texts = IntStream.range(0, 300).mapToObj(i -> i + "x".repeat(3 * i)).toList();

    assertThat(session.runBatch(texts.stream().map(BatchSessionTest::createPrinter).toList()))
        .isEqualTo(texts.stream().map(text -> Observation.completed(text + "\n")).toList());
  }

  @Test
  void endsBatchAtProgramThatTerminatesTheProcess() {
    assertThat(
            session.runBatch(
                List.of(createPrinter("first"), createExitingTrial(), createPrinter("never"))))
        .containsExactly(
            Observation.completed("first\n"), new Observation(Ending.STOPPED, "before\n", "", 5));
    assertThat(
            session.runBatch(
                List.of(
                    createPrinter("first"), createEndlessOutputTrial(), createPrinter("never"))))
        .extracting(Observation::ending)
        .containsExactly(Ending.COMPLETED, Ending.OUTPUT_LIMIT_EXCEEDED);
    assertThat(session.run(createPrinter("fine"))).isEqualTo(Observation.completed("fine\n"));
  }

  @Test
  void endsBatchBeforeProgramThatRequiresIsolation() {
    Trial isolated = createPrinter("alone").in(new OwnProcess(List.of(), 0));

    assertThat(session.runBatch(List.of(createPrinter("first"), isolated, createPrinter("third"))))
        .containsExactly(Observation.completed("first\n"));
  }
}
