package org.jvmtck.generators.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The parsers' property, for the seeded test and for Jazzer: any text gives classes or a clear
 * error.
 */
public final class ParserFuzzTarget {
  private ParserFuzzTarget() {}

  /** Writes Jazzer's first inputs to the directory {@code arguments[0]}. */
  public static void main(String[] arguments) throws IOException {
    Path directory = Files.createDirectories(Path.of(arguments[0]));
    for (String text : RoundTripTest.listSeedTexts()) {
      Files.writeString(directory.resolve(Integer.toHexString(text.hashCode())), text);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    checkText(new String(input, UTF_8));
  }

  /** Returns whether the text is accepted. Any exception but {@link SyntaxException} escapes. */
  static boolean checkText(String text) {
    try {
      Map<String, byte[]> classes =
          text.startsWith(".case")
              ? CaseText.parse("T", text).trial().classes()
              : Assembler.assemble("T", text);
      classes.values().forEach(RoundTrips::checkExactForm);
      return true;
    } catch (SyntaxException e) {
      if (!e.getMessage().matches("T:\\d+:\\d+: \\P{C}+\n\\P{C}+\n +\\^")) {
        throw new AssertionError("malformed message: " + e.getMessage(), e);
      }
      return false;
    }
  }
}
