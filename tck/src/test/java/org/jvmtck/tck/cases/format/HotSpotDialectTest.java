package org.jvmtck.tck.cases.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.format.FormatChecker;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.RejectedException;
import org.jvmtck.verifier.verdict.Rules;

/**
 * The format checker's hotspot dialect against the JVM that runs this test. The classes of the
 * format cases have every attribute and unusual construct, which those of real libraries lack.
 */
class HotSpotDialectTest {
  private static final int MUTANTS_PER_CASE = Integer.getInteger("jvmtck.formatMutants", 10);
  private static final int MAX_MUTATED_SIZE = 1000;
  private static final int HEADER_SIZE = 8;

  private static final class DefiningLoader extends ClassLoader {
    void define(byte[] bytes) {
      defineClass(null, bytes, 0, bytes.length);
    }
  }

  private final List<String> disagreements = new ArrayList<>();
  private int acceptedCount;
  private int rejectedCount;

  @Test
  void rejectsExactlyWhatHotSpotRejects() {
    int release = Runtime.version().feature();
    assumeTrue(
        Set.of(17, 21, 25).contains(release)
            && System.getProperty("java.vm.name").endsWith("Server VM"));
    Rules rules = Rules.of(Edition.ofRelease(release), Dialect.HOTSPOT);
    Random random = new Random(1);
    for (Case tckCase : new FormatCases().listCases()) {
      Map<String, byte[]> classes = tckCase.trial().classes();
      byte[] bytes = classes.getOrDefault("Face", classes.get("Test"));
      compareWithHotSpot(tckCase.id(), bytes, rules);
      for (int i = 0;
          i < MUTANTS_PER_CASE && bytes.length > HEADER_SIZE && bytes.length < MAX_MUTATED_SIZE;
          i++) {
        compareWithHotSpot(
            "mutant " + i + " of " + tckCase.id(), mutateBytes(bytes, random), rules);
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(List.of(acceptedCount, rejectedCount)).allMatch(count -> count > 1000);
  }

  private static byte[] mutateBytes(byte[] original, Random random) {
    byte[] bytes = original.clone();
    if (random.nextBoolean()) {
      bytes[HEADER_SIZE - 1] = (byte) random.nextInt(45, 62);
    }
    for (int remaining = random.nextInt(3); remaining > 0; remaining--) {
      int offset = random.nextInt(HEADER_SIZE, bytes.length);
      bytes[offset] =
          (byte)
              switch (random.nextInt(3)) {
                case 0 -> bytes[offset] ^ (1 << random.nextInt(Byte.SIZE));
                case 1 -> random.nextInt(32);
                default -> "./;[<>()LVJ1".charAt(random.nextInt(12));
              };
    }
    return bytes;
  }

  private void compareWithHotSpot(String name, byte[] bytes, Rules rules) {
    String actual = "accepted";
    try {
      FormatChecker.check(ClassFile.read(bytes), rules);
    } catch (RejectedException e) {
      actual = e.getRejection().error().className();
    }
    String expected = "accepted";
    try {
      new DefiningLoader().define(bytes);
      acceptedCount++;
    } catch (ClassFormatError e) {
      expected = e.getClass().getName();
      rejectedCount++;
    } catch (LinkageError | SecurityException e) {
      return; // HotSpot stopped at a supertype, before it had read the whole file.
    }
    if (!actual.equals(expected)) {
      disagreements.add(name + ": " + actual + ", but HotSpot says " + expected);
    }
  }
}
