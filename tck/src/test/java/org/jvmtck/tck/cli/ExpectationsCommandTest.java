package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.tck.cli.CaseFixtures.createStubCommand;
import static org.jvmtck.tck.cli.CaseFixtures.readStatuses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.tck.result.Status;

/** The workflow of an incomplete JVM in CI. */
class ExpectationsCommandTest {
  @TempDir Path directory;
  private Path expectationsFile;
  private Path out;

  @BeforeEach
  void storeCases() {
    CaseFixtures.storeCases(
        directory.resolve("cases"), List.of(CaseFixtures.QUOTIENT, CaseFixtures.TRAP));
    expectationsFile = directory.resolve("known failures.txt");
    out = directory.resolve("out");
  }

  private CliResult runStub(String defects, Object... extraArguments) {
    List<Object> args =
        new ArrayList<>(
            List.of(
                "run",
                "--vm",
                createStubCommand(defects),
                "--no-report",
                "--out",
                out,
                directory.resolve("cases")));
    args.addAll(List.of(extraArguments));
    return CliResult.run(args.toArray());
  }

  @Test
  void failsOnlyOnRegression() throws IOException {
    assertThat(runStub("wrong", "--expect", expectationsFile, "--update-expectations").status())
        .isZero();
    Files.writeString(
        expectationsFile,
        Files.readString(expectationsFile).stripTrailing() + "  # The console is unfinished.\n");

    assertThat(runStub("wrong", "--expect", expectationsFile).status()).isZero();
    assertThat(readStatuses(out))
        .isEqualTo(Map.of("quotient", Status.PASSED, "trap", Status.KNOWN));

    assertThat(runStub("crash", "--expect", expectationsFile).status())
        .as("another outcome")
        .isEqualTo(1);

    CliResult regressed = runStub("wrong+no-threads", "--expect", expectationsFile);
    assertThat(regressed.out()).contains("stub has lost 'threads'");
    assertThat(regressed.status()).isEqualTo(1);

    runStub("crash", "--expect", expectationsFile, "--update-expectations");
    assertThat(expectationsFile)
        .content()
        .contains("case 6.5.idiv/trap crashed  # The console is unfinished.")
        .doesNotContain("failed");

    CliResult fixed = runStub("none", "--expect", expectationsFile);
    assertThat(fixed.out()).contains("6.5.idiv/trap now passes on stub");
    assertThat(fixed.status()).isZero();
  }

  @Test
  void failedOptionRerunsOnlyPreviousFailures() {
    runStub("wrong");

    assertThat(runStub("none", "--failed", out).status()).isZero();
    assertThat(readStatuses(out)).isEqualTo(Map.of("trap", Status.PASSED));
    assertThat(runStub("none", "--failed", out).out()).contains("no failed case to run again");
  }
}
