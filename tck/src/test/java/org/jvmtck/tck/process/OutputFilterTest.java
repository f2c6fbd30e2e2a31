package org.jvmtck.tck.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFilterTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[0.012s][info][gc] Using G1",
        "[0.012s] Pause Young 1M->0M(8M) 0.4ms",
        "[warning][os,thread] Failed to start thread",
        "[GC (System.gc())  1K->0K(5K), 0.001 secs]",
        "2027-01-10T06:00:00.123+0000: 0.255: [Full GC (System.gc())  1K->0K(5K), 0.001 secs]",
        "     41    7       3       java.lang.String::hashCode (60 bytes)",
        "Picked up JAVA_TOOL_OPTIONS: -verbose:gc"
      })
  void aLogLineIsRemovedAndTheProgramsLinesStay(String line) {
    assertThat(OutputFilter.removeVmLog("[I\n" + line + "\n[Ljava.lang.String;\n-1\n"))
        .isEqualTo("[I\n[Ljava.lang.String;\n-1\n");
  }
}
