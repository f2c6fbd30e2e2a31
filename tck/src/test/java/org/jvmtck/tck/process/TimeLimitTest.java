package org.jvmtck.tck.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.tck.cli.CaseFixtures.createTrial;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.target.Observation.Ending;

class TimeLimitTest {
  private static final Command JAVA = Command.parse(CliResult.HOTSPOT);
  private static final TimeLimit LIMIT = new TimeLimit(Duration.ofSeconds(2));
  private static final Trial SLOW_TRIAL =
      createTrial(code ->
          code.push(3000L).invoke(INVOKESTATIC, "java/lang/Thread", "sleep", "(J)V").op(RETURN));

  private static Trial createPaddedTrial(int size) {
    Map<String, byte[]> classes = new HashMap<>(SLOW_TRIAL.classes());
    classes.put("NeverLoaded", new byte[size - (int) SLOW_TRIAL.size()]);
    return SLOW_TRIAL.withClasses(classes);
  }

  @ParameterizedTest
  @CsvSource({"65535, 2", "65536, 4", "589824, 20", "5000000, 20"})
  void timeoutGrowsWithClassSizeUpToTenTimes(int size, int expectedSeconds) {
    assertThat(LIMIT.getTimeout(createPaddedTrial(size))).hasSeconds(expectedSeconds);
  }

  @Test
  void batchSessionExtendsTimeoutOnlyForLargeProgram() {
    try (BatchSession session = new BatchSession(JAVA, LIMIT)) {
      assertThat(session.run(createPaddedTrial(1 << 20)).ending()).isEqualTo(Ending.COMPLETED);
      assertThat(session.run(SLOW_TRIAL).ending()).isEqualTo(Ending.TIMED_OUT);
    }
  }

  @Test
  void isolatedSessionExtendsTimeoutForLargeProgram() {
    assertThat(new IsolatedSession(JAVA, LIMIT).run(createPaddedTrial(1 << 20)).ending())
        .isEqualTo(Ending.COMPLETED);
  }
}
