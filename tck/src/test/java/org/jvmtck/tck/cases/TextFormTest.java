package org.jvmtck.tck.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.text.CaseText;
import org.jvmtck.tck.cases.support.CaseProvider;

class TextFormTest {
  @Test
  void everyBuiltInCaseIsEqualToItsTextParsedAgain() {
    assertThat(
            BuiltInCases.listAll().parallelStream()
                .filter(tckCase -> !survivesText(tckCase.assembled()))
                .map(Case::id)
                .toList())
        .isEmpty();
  }

  @Test
  void aProviderReadsACaseFromAResourceInItsPackage() {
    CaseProvider provider =
        new CaseProvider() {
          @Override
          protected void addCases() {
            addResource("goto-to-itself.jcase");
          }
        };

    Case read = provider.listCases().getFirst();

    assertThat(toComparable(read.trial()))
        .isEqualTo(toComparable(BuiltInCases.findById(read.id()).orElseThrow().trial()));
  }

  private static boolean survivesText(Case original) {
    Case parsed = CaseText.parse(original.id(), CaseText.format(original));
    return parsed.withTrials(original.trial(), original.twin()).equals(original)
        && toComparable(parsed.trial()).equals(toComparable(original.trial()))
        && toComparable(parsed.twin()).equals(toComparable(original.twin()));
  }

  private static List<?> toComparable(Trial trial) {
    if (trial == null) {
      return List.of();
    }
    Map<String, ByteBuffer> classes = new HashMap<>();
    trial.classes().forEach((name, bytes) -> classes.put(name, ByteBuffer.wrap(bytes)));
    return Arrays.asList(trial.main(), trial.permitted(), trial.ownProcess(), classes);
  }
}
