package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecCommandTest {
  private static final String CLASSES =
      Path.of(
              java.net.URI.create(
                  Guest.class.getProtectionDomain().getCodeSource().getLocation().toString()))
          .toString();

  /** Exits with a status that its arguments, properties and limits decide. */
  public static final class Guest {
    public static void main(String[] args) {
      while (args.length == 0) {
        Thread.onSpinWait();
      }
      boolean isAsExpected =
          String.join(" ", args).equals("-d --help -Xmx1 -- @file")
              && System.getProperty("key", "").equals("a=b,c")
              && Runtime.getRuntime().maxMemory() == 32 << 20;
      System.exit(isAsExpected ? 7 : 1);
    }
  }

  @Test
  void passesTheRemainingArgumentsToTheProgramAndReturnsItsStatus() {
    CliResult kit =
        CliResult.run(
            "exec",
            "-Xmx32m",
            "-Xss512k",
            "-Dkey=a=b,c",
            "--trace",
            "-cp",
            CLASSES,
            Guest.class.getName(),
            "-d",
            "--help",
            "-Xmx1",
            "--",
            "@file");
    assertThat(kit.status()).isEqualTo(7);
    assertThat(kit.err())
        .contains("verify " + Guest.class.getName() + " [5.4.1]", "[6.5.arraylength]")
        .doesNotContain("enter java.lang");
  }

  @Test
  void stopsAProgramAtTheStepLimit() {
    CliResult kit =
        CliResult.run("exec", "--max-steps", 2_000_000, "-cp", CLASSES, Guest.class.getName());
    assertThat(kit.status()).isEqualTo(2);
    assertThat(kit.err()).isEqualTo("jvmtck: the program exceeded its step limit\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xmx1z",
        "-Xmx1k",
        "-Xss9g",
        "-Xmx99999999999999g",
        "--max-steps=0",
        "--jdk=no such directory"
      })
  void rejectsAnInvalidOptionWithoutAStackTrace(String option) {
    CliResult kit = CliResult.run("exec", option, "Main");
    assertThat(kit.status()).isEqualTo(2);
    assertThat(kit.err()).startsWith("jvmtck: ").doesNotContain("\tat ", "bug");
  }
}
