package org.jvmtck.tck.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.junit.TckTests;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.store.ResultsFile;
import org.jvmtck.tck.target.ReferenceTarget;

class BuiltInCasesTest {
  @TestFactory
  Stream<DynamicNode> theReferencePassesEveryCase() {
    return TckTests.against(new ReferenceTarget("reference", null, Duration.ofMinutes(1))).tests();
  }

  @Test
  void everyCaseIsFoundByItsId() {
    assertThat(BuiltInCases.listAll())
        .allMatch(tckCase -> BuiltInCases.findById(tckCase.id()).orElseThrow().equals(tckCase));
    assertThat(BuiltInCases.findById("6.5.idiv/absent")).isEmpty();
  }

  @Test
  void everyCaseTestsWhatItCitesAndEveryTestableClauseHasOne() {
    CliResult kit = CliResult.run("coverage", "--check");

    assertThat(kit.status()).as(kit.out() + kit.err()).isZero();
  }

  @Test
  void hotSpotPassesExceptForItsListedDeviations(@TempDir Path out) {
    CliResult kit =
        CliResult.run(
            "run", "--vm", CliResult.HOTSPOT, "--timeout", "1m", "--no-report", "--out", out);

    assertThat(kit.status()).as(kit.out() + kit.err()).isZero();
    assertThat(ResultsFile.read(out).results())
        .filteredOn(result -> result.status() == Status.KNOWN && result.getNote().isBlank())
        .as("deviations without a reason")
        .extracting(Result::caseId)
        .isEmpty();
    assertThat(ResultsFile.read(out).results())
        .filteredOn(result -> result.caseId().startsWith("generated/"))
        .hasSize(1000);
    ProbedTarget hotSpot =
        ProbedTarget.probe(CommandTarget.parse(CliResult.HOTSPOT), null, Expectations.NONE);
    assertThat(
            hotSpot.expectations().findPassesUnderShippedEntries(ResultsFile.read(out).results()))
        .as("cases whose failure a shipped entry would hide")
        .isEmpty();
  }
}
