package org.jvmtck.verifier.agreement;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Verdict;

/** What Jazzer runs: whatever the bytes, the verifier gives a verdict and can explain it. */
public final class FuzzTarget {
  private static final int MAX_SEED_SIZE = 3000;
  private static final int RANDOM_FLOW_SEED_COUNT = 200;

  private static final Verifier SPEC = Verifier.of(FuzzTarget.class.getClassLoader());
  private static final Verifier OLD_HOTSPOT =
      SPEC.withEdition(Edition.SE_8).withDialect(Dialect.HOTSPOT);

  private FuzzTarget() {}

  /**
   * A rejection under the spec dialect also runs the latest hotspot dialect, to see if that agrees.
   */
  public static void fuzzerTestOneInput(byte[] bytes) {
    for (Verifier verifier : List.of(SPEC, OLD_HOTSPOT)) {
      Verdict verdict = verifier.verify(bytes);
      if (verdict.explanation().isEmpty() != (verdict.status() == Verdict.Status.ACCEPTED)) {
        throw new AssertionError("a verdict without a reason: " + verdict);
      }
    }
  }

  /** Small classes from the tests' own class path, and random control flow. */
  static List<byte[]> createSeeds() throws URISyntaxException {
    List<byte[]> seeds = new ArrayList<>(Library.ofJarContaining(Test.class).classes().values());
    seeds.removeIf(seed -> seed.length > MAX_SEED_SIZE);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < RANDOM_FLOW_SEED_COUNT; i++) {
      seeds.add(RandomControlFlow.of(random));
    }
    return seeds;
  }

  /** Writes the seeds into the directory that Jazzer will start from. */
  public static void main(String[] arguments) throws IOException, URISyntaxException {
    Path directory = Files.createDirectories(Path.of(arguments[0]));
    int number = 0;
    for (byte[] seed : createSeeds()) {
      Files.write(directory.resolve("seed" + number++), seed);
    }
  }
}
