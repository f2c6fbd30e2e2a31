package org.jvmtck.tck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.assertj.core.api.AbstractStringAssert;

/**
 * Runs command lines in a process with a 512 MB heap. All tests share the process, since start-up
 * takes longer than most commands. It exits when its standard input is closed.
 */
public final class SmallHeapProcess {
  private static final String STATUS_MARKER = "@@status ";
  private static Process process;

  private SmallHeapProcess() {}

  public static void main(String[] unused) throws IOException {
    DataInputStream in = new DataInputStream(System.in);
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    for (int argumentCount = in.read(); argumentCount >= 0; argumentCount = in.read()) {
      String[] args = new String[argumentCount];
      for (int i = 0; i < argumentCount; i++) {
        args[i] = in.readUTF();
      }
      out.println("\n" + STATUS_MARKER + Jvmtck.execute(out, out, args));
    }
  }

  /** Asserts {@code expectedStatus} and no stack trace, and returns an assertion on the output. */
  static AbstractStringAssert<?> assertExit(int expectedStatus, Object... args) {
    CliResult result = run(args);
    assertThat(result.status()).as(result.out()).isEqualTo(expectedStatus);
    return assertThat(result.out()).doesNotContain("\tat ", "bug in the kit", "out of memory");
  }

  /** Standard error is part of the output. */
  static synchronized CliResult run(Object... args) {
    try {
      if (process == null || !process.isAlive()) {
        process = CliResult.process(SmallHeapProcess.class).redirectErrorStream(true).start();
      }
      DataOutputStream command = new DataOutputStream(process.getOutputStream());
      command.write(args.length);
      for (Object arg : args) {
        command.writeUTF(arg.toString());
      }
      command.flush();
      BufferedReader in = process.inputReader(UTF_8);
      StringBuilder text = new StringBuilder();
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith(STATUS_MARKER)) {
          return new CliResult(
              Integer.parseInt(line.substring(STATUS_MARKER.length())),
              text.toString().strip(),
              "");
        }
        text.append(line).append('\n');
      }
      throw new AssertionError("the jvmtck process exited unexpectedly: " + text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
