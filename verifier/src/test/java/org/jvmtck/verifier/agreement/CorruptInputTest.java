package org.jvmtck.verifier.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;

/** A quick, unguided slice of what Jazzer does with {@link FuzzTarget}. */
class CorruptInputTest {
  @Test
  void rejectsAClassTruncatedAtAnyLength() throws URISyntaxException {
    Verifier verifier = Verifier.of(getClass().getClassLoader());
    for (byte[] whole : FuzzTarget.createSeeds().subList(0, 10)) {
      for (int length = 0; length < whole.length; length++) {
        assertThat(verifier.verify(Arrays.copyOf(whole, length)).rejections())
            .extracting(Rejection::error)
            .containsExactly(JavaError.CLASS_FORMAT);
      }
    }
  }

  @Test
  void returnsAVerdictForCorruptedBytes() throws URISyntaxException {
    List<byte[]> seeds = FuzzTarget.createSeeds();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = seeds.get(i % seeds.size()).clone();
      for (int remainingCount = random.nextInt(1, 4); remainingCount > 0; remainingCount--) {
        bytes[random.nextInt(bytes.length)] =
            (byte) random.nextInt(random.nextBoolean() ? 16 : 256);
      }
      assertThatCode(() -> FuzzTarget.fuzzerTestOneInput(bytes))
          .as(() -> HexFormat.of().formatHex(bytes))
          .doesNotThrowAnyException();
    }
  }
}
