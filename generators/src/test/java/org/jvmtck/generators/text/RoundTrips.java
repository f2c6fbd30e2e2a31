package org.jvmtck.generators.text;

import java.util.Arrays;
import java.util.Random;

/** The round-trip checks that the tests make on samples, and the benchmark on whole corpora. */
public final class RoundTrips {
  private RoundTrips() {}

  /** Returns the exact text, having checked that it assembles to {@code bytes}. */
  public static String checkExactForm(byte[] bytes) {
    String text = Disassembler.disassemble("T", bytes, Disassembler.Form.EXACT);
    if (!Arrays.equals(Assembler.assemble("T.j", text).get("T"), bytes)) {
      throw new AssertionError("the text assembles to other bytes:\n" + text);
    }
    return text;
  }

  /**
   * Changes up to three bytes, and sometimes the length. Small values are likely tags and indices.
   */
  public static byte[] mutateBytes(byte[] original, Random random) {
    byte[] bytes = original.clone();
    for (int remaining = random.nextInt(1, 4); remaining > 0; remaining--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 256 : 22);
    }
    return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 8)) : bytes;
  }
}
