package org.jvmtck.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.Clause.clause;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClauseTest {
  private static final Clause RULE = clause("4.10.1#rule", "A rule.");

  @ParameterizedTest
  @CsvSource({
    "4, true",
    "4.10, true",
    "4.10., true",
    "4.10.1#, true",
    "4.10.1#rule, true",
    "4.1, false",
    "4.10.1#ru, false",
    "5, false"
  })
  void matchesPrefixOnlyAtIdBoundary(String prefix, boolean under) {
    assertThat(RULE.isUnder(prefix)).isEqualTo(under);
  }

  @Test
  void narrowsEditionsByVersion() {
    assertThat(
            Stream.of(Edition.values()).filter(RULE.fromVersion(56).until(Edition.SE_21)::holdsFor))
        .containsExactly(Edition.SE_17, Edition.SE_21);
  }

  @Test
  void linksToLastEditionOfClause() {
    assertThat(RULE.until(Edition.SE_11).link()).endsWith("/se11/html/jvms-4.html#jvms-4.10.1");
  }
}
