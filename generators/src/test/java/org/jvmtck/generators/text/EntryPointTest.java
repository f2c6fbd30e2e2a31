package org.jvmtck.generators.text;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mistake in the entry point is an error of the case, which must not count against a JVM. */
class EntryPointTest {
  @ParameterizedTest
  @CsvSource({
    "public Test, public run()V",
    "public Test, private static run()V",
    "public Test, public static run(I)V",
    "p/Test, public static run()V",
    "public p.Test, public static run()V"
  })
  void rejectsAnEntryPointThatMainCannotCall(String classHeader, String methodHeader) {
    String text =
        ".case a\n.expect\n.class %s\n.method %s\nreturn\n.end method\n"
            .formatted(classHeader, methodHeader);

    assertThatThrownBy(() -> CaseText.parse("a.jcase", text))
        .hasMessageContaining("Main cannot call");
  }
}
