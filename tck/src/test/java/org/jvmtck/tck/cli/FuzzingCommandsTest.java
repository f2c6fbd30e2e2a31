package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.reduce.CodeUnderTest;
import org.jvmtck.tck.store.CaseDirectory;
import org.jvmtck.tck.store.ResultsFile;

class FuzzingCommandsTest {
  /** Unverified code may crash it, which must leave no file behind. */
  private static final String NON_VERIFYING_VM =
      "unverified="
          + CliResult.HOTSPOT
          + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash";

  @TempDir private Path directory;

  @Test
  void findingsFailOnTheirTargetAndPassOnHotSpot() throws IOException {
    CliResult fuzz =
        CliResult.run(
            "fuzz",
            "--vm",
            NON_VERIFYING_VM,
            "--seed",
            3,
            "--count",
            500,
            "--fail-fast",
            "--jobs",
            1,
            "--without",
            "format-checks,linkage-checks",
            "--no-report",
            "--out",
            directory);

    assertThat(fuzz.status()).as("%s", fuzz).isEqualTo(1);
    assertThat(fuzz.out()).contains("Seed: 3", "Found 4.", "--seed 3 --count 5");
    List<Path> findings = CaseDirectory.search(directory.resolve("findings"));
    assertThat(findings).hasSize(1);
    assertThat(Files.readString(findings.get(0).resolve("listing.txt")))
        .contains("reproduce:", "The valid twin");
    assertThat(ResultsFile.read(directory.resolve("results.json")).results())
        .singleElement()
        .satisfies(result ->
            assertThat(result.reproduceCommand())
                .endsWith(findings.get(0) + " --out " + directory.resolve("repro")));
    assertThat(
            CliResult.run(
                    "run",
                    "--vm",
                    NON_VERIFYING_VM,
                    "--no-report",
                    "--out",
                    directory.resolve("again"),
                    directory.resolve("findings"))
                .status())
        .isEqualTo(1);
    assertThat(
            CliResult.run(
                    "run",
                    "--vm",
                    CliResult.HOTSPOT,
                    "--no-report",
                    "--out",
                    directory.resolve("again"),
                    directory.resolve("findings"))
                .status())
        .isZero();
  }

  @Test
  void shardsPartitionTheCaseCount() {
    for (int shard = 1; shard <= 2; shard++) {
      CliResult fuzz =
          CliResult.run(
              "fuzz",
              "--vm",
              CliResult.HOTSPOT,
              "--seed",
              1,
              "--count",
              21,
              "--shard",
              shard + "/2",
              "--jobs",
              1,
              "--no-report",
              "--out",
              directory.resolve("" + shard));
      assertThat(fuzz.status()).as("%s", fuzz).isZero();
    }
    CliResult.run(
        "merge", directory.resolve("1"), directory.resolve("2"), "--no-report", "--out", directory);

    assertThat(ResultsFile.read(directory.resolve("results.json")).ran()).isEqualTo(21);
  }

  @Test
  void reducesGeneratedCaseWithChangedId() throws IOException {
    Path cases = directory.resolve("cases");
    assertThat(
            CliResult.run(
                    "generate",
                    "--seed",
                    3,
                    "--count",
                    4,
                    "--kind",
                    "invalid",
                    "--without",
                    "format-checks,linkage-checks",
                    "--out",
                    cases)
                .status())
        .isZero();
    assertThat(CaseDirectory.search(cases)).hasSize(4);
    Path caseJson = cases.resolve("invalid-3-0/case.json");
    Files.writeString(caseJson, Files.readString(caseJson).replace("generated/", "mine/"));

    CliResult reduce =
        CliResult.run("reduce", caseJson.getParent(), "--vm", NON_VERIFYING_VM, "--out", directory);

    assertThat(reduce.status()).as("%s", reduce).isZero();
    Case original = CaseDirectory.read(caseJson.getParent());
    Case reduced = CaseDirectory.read(CaseDirectory.search(directory.resolve("reduced")).get(0));
    assertThat(reduced.clauses()).isEqualTo(original.clauses());
    assertThat(CodeUnderTest.listOpcodes(reduced.twin())).hasSizeLessThan(20);
    assertThat(
            CliResult.run(
                    "reduce", caseJson.getParent(), "--vm", CliResult.HOTSPOT, "--out", directory)
                .err())
        .contains("nothing to reduce");

    Path secondOutput = directory.resolve("again");
    CliResult.run(
        "reduce", directory.resolve("reduced"), "--vm", NON_VERIFYING_VM, "--out", secondOutput);

    assertThat(CaseDirectory.read(CaseDirectory.search(secondOutput).get(0)).id())
        .isEqualTo(reduced.id());
  }

  @Test
  void rejectsInvalidOptionsBeforeRunning() {
    assertThat(CliResult.run("fuzz", "--without", "monitor", "--out", directory))
        .satisfies(result -> {
          assertThat(result.status()).isEqualTo(2);
          assertThat(result.err()).contains("'monitor' is neither an opcode", "monitors");
        });
    assertThat(CliResult.run("fuzz", "--count", 0, "--out", directory).err())
        .contains("--count must be at least 1");
    assertThat(
            CliResult.run("fuzz", "--corpus", directory.resolve("absent.jar"), "--out", directory)
                .err())
        .contains("absent.jar");
    assertThat(
            CliResult.run(
                    "generate",
                    "--kind",
                    "invalid",
                    "--without",
                    "format-checks,verification,linkage-checks",
                    "--out",
                    directory)
                .err())
        .contains("no defect to inject");
    assertThat(CliResult.run("reduce", directory, "--vm", "java").err()).contains("no case.json");
  }
}
