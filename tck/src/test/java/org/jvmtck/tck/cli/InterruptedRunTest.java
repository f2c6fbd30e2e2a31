package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.store.ResultsFile;
import org.jvmtck.tck.text.ShellWords;

/**
 * A run that is interrupted or killed loses no result, and leaves none that passes for a whole run.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class InterruptedRunTest {
  @TempDir Path directory;
  private Path out;
  private Path gate;
  private Path reached;
  private String vm;
  private Process kit;

  /** The target blocks on the case named Blocked for as long as the gate file exists. */
  @BeforeEach
  void createTarget() throws IOException {
    out = directory.resolve("out");
    gate = Files.createFile(directory.resolve("gate"));
    reached = directory.resolve("reached");
    Path script =
        Files.writeString(
            directory.resolve("vm.sh"),
            """
            if [ -f "$2/Blocked.class" ] && [ -f '%s' ]; then touch '%s'; sleep 600; fi
            if [ -f "$2/Wrong.class" ]; then echo ran >> '%s'; fi
            exec %s -XX:TieredStopAtLevel=1 "$@"
            """
                .formatted(gate, reached, directory.resolve("log"), CliResult.HOTSPOT));
    vm = "sh " + ShellWords.quote(script.toString());
    CaseFixtures.storeCases(
        directory.resolve("cases"),
        List.of(createCase("a", "Blocked", "right"), createCase("b", "Wrong", "wrong")));
  }

  @AfterEach
  void killKit() {
    Optional.ofNullable(kit).ifPresent(Process::destroyForcibly);
  }

  private static Case createCase(String name, String className, String output) {
    return tckCase(CaseFixtures.OVERFLOW, name)
        .valid(
            Program.program(
                classFile(className).entryPoint(code -> code.print(output).op(Opcode.RETURN))),
            Outcome.prints("right"));
  }

  private Object[] buildArguments(Object... more) {
    return Stream.concat(
            Stream.of(
                "run",
                "--vm",
                vm,
                "--isolate",
                "--timeout",
                "5m",
                "--out",
                out,
                directory.resolve("cases")),
            Stream.of(more))
        .toArray();
  }

  private void startKit(Object[] arguments, Path awaitedFile) throws Exception {
    kit =
        CliResult.process(arguments)
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("output").toFile())
            .start();
    while (Files.notExists(awaitedFile) && kit.isAlive()) {
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void resumeContinuesWithoutRunningACaseAgain(boolean usesSigkill) throws Exception {
    startKit(buildArguments(), reached);
    assertThat(directory.resolve("output"))
        .as("printed as it is found")
        .content()
        .contains("failed on sh: 6.5.idiv/b: expected right; actual wrong");
    assertThat(CliResult.run(buildArguments()).err())
        .contains("another jvmtck is writing to " + out);
    if (usesSigkill) {
      kit.destroyForcibly().waitFor();
    } else {
      kit.toHandle().destroy();
      assertThat(kit.waitFor()).isEqualTo(128 + 15);
      assertThat(out.resolve("summary.md")).content().contains("Incomplete run", "6.5.idiv");
      assertThat(out.resolve("report/index.html")).exists();
    }
    assertThat(CliResult.run("merge", out, "--out", directory.resolve("merged")).err())
        .contains("run --resume");
    Files.writeString(out.resolve("journal.jsonl"), "{\"case\": \"cut", StandardOpenOption.APPEND);
    Files.delete(gate);

    CliResult changed = CliResult.run(buildArguments("--resume", "--edition", 11));
    CliResult resumed = CliResult.run(buildArguments("--resume", "--no-report"));

    assertThat(changed.err()).contains("cannot resume", "--edition 11");
    assertThat(resumed.out()).contains("Resuming after 1 of 2 cases", "2 cases run, 1 failure");
    assertThat(resumed.status()).isEqualTo(1);
    assertThat(ResultsFile.read(out).complete()).isTrue();
    assertThat(directory.resolve("log")).hasContent("ran");
    assertThat(out.resolve("journal.jsonl")).doesNotExist();
  }

  @Test
  void aKilledFuzzRunIsNotMerged() throws Exception {
    startKit(
        new Object[] {"fuzz", "--vm", "reference", "--time", "5m", "--out", out},
        out.resolve("results.json"));
    kit.destroyForcibly().waitFor();

    CliResult merge = CliResult.run("merge", out, "--out", directory.resolve("merged"));

    assertThat(merge.err()).contains("an interrupted run");
    assertThat(merge.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--vm=no-such-jvm", "--timeout=10x"})
  void aRunThatExitsWith2LeavesNoStaleResultAndLosesNone(String option) {
    CliResult.run("run", "--vm", "reference", "--clause", "6.5.idiv#overflow", "--out", out);

    assertThat(CliResult.run("run", option, "--out", out).status()).isEqualTo(2);

    assertThat(CliResult.run("merge", out, "--out", directory.resolve("merged")).err())
        .contains("the last run there did not finish");
    assertThat(out.resolve("junit.xml")).doesNotExist();
    assertThat(ResultsFile.read(out.resolve(ResultsFile.PREVIOUS_NAME)).results()).isNotEmpty();
  }
}
