package org.jvmtck.tck.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.probe.ProbePrograms;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Observation.Ending;
import org.jvmtck.tck.text.ShellWords;

class ProcessPackRunnerTest {
  private final PackRunner runner =
      new ProcessPackRunner(
          Command.parse(
              String.join(
                  " ",
                  CliResult.HOTSPOT,
                  "-cp",
                  ShellWords.quote(System.getProperty("java.class.path")),
                  ShellWords.quote(BufferingVm.class.getName()),
                  "{classpath} {main}")),
          new TimeLimit(Duration.ofMinutes(4)),
          ClassPathFactory.CLASS_FILES);

  /** Buffers its output as a C program does, and dies when a program prints {@code trap}. */
  public static final class BufferingVm {
    private BufferingVm() {}

    public static void main(String[] args) throws Exception {
      System.setOut(
          new PrintStream(
              new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 4096),
              false,
              UTF_8) {
            @Override
            public void println(String line) {
              if (line.equals("trap")) {
                Runtime.getRuntime().halt(139);
              }
              super.println(line);
            }
          });
      try (var loader = new URLClassLoader(new URL[] {Path.of(args[0]).toUri().toURL()})) {
        loader
            .loadClass(args[1])
            .getMethod("main", String[].class)
            .invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
      }
      System.out.flush();
    }
  }

  private static PackedProgram createPack(PackOptions options) {
    return new PackedProgram(
        Stream.of("first", "second", "trap", "last")
            .map(line -> RelocatableProgram.of(ProbePrograms.createPrinter(line)).orElseThrow())
            .toList(),
        options);
  }

  @Test
  void paddingSavesTheOutputBeforeACrash() {
    assertThat(runner.runPack(createPack(PackOptions.DEFAULT), 0))
        .extracting(Observation::ending)
        .containsExactly(Ending.CRASHED);

    List<Observation> padded =
        runner.runPack(
            createPack(PackOptions.DEFAULT.withFlush(PackOptions.Flush.PADDING_4096)), 0);

    assertThat(padded)
        .hasSize(3)
        .startsWith(Observation.completed("first\n"), Observation.completed("second\n"));
    assertThat(padded.getLast().ending()).isEqualTo(Ending.CRASHED);
  }

  /** A runner whose target is a shell script, with the class path in {@code $0}. */
  private static PackRunner createScriptRunner(String script) {
    String command = "echo %s; %s; echo %s".formatted(Markers.BEGIN, script, Markers.END);
    return new ProcessPackRunner(
        Command.parse("sh -c " + ShellWords.quote(command) + " {classpath}"),
        new TimeLimit(Duration.ofMinutes(4)),
        new PackDirectory());
  }

  private static String runLastProgram(PackRunner scriptRunner, PackedProgram pack) {
    return scriptRunner.runPack(pack, pack.getSize() - 1).getFirst().output().strip();
  }

  @Test
  void resumesFromTheSameDirectoryUntilItIsReleased() {
    PackRunner scriptRunner = createScriptRunner("echo $0");
    PackedProgram pack = createPack(PackOptions.DEFAULT);

    Path directory = Path.of(runLastProgram(scriptRunner, pack));

    assertThat(Path.of(runLastProgram(scriptRunner, pack))).isEqualTo(directory).isDirectory();
    scriptRunner.release();
    assertThat(directory).doesNotExist();
  }

  @Test
  void writesTheClassesAgainForACommandThatChangesThem() {
    PackRunner scriptRunner = createScriptRunner("echo run >>$0/runs; cat $0/runs");
    PackedProgram pack = createPack(PackOptions.DEFAULT);

    assertThat(List.of(runLastProgram(scriptRunner, pack), runLastProgram(scriptRunner, pack)))
        .containsExactly("run", "run");
    scriptRunner.release();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void stdbufRequestsLineBuffering() {
    PackRunner scriptRunner = createScriptRunner("echo $_STDBUF_O");

    assertThat(
            runLastProgram(
                scriptRunner, createPack(PackOptions.DEFAULT.withFlush(PackOptions.Flush.STDBUF))))
        .isEqualTo("L");
    scriptRunner.release();
  }

  @Test
  void plainPackStartsAtTheGivenProgram() {
    assertThat(runner.runPack(createPack(PackOptions.DEFAULT), 3))
        .containsExactly(Observation.completed("last\n"));
  }

  @Test
  void resumablePackStartsAtTheGivenProgram() {
    assertThat(runner.runPack(createPack(PackOptions.DEFAULT.withResumable(true)), 3))
        .containsExactly(Observation.completed("last\n"));
  }
}
