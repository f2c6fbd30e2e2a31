package org.jvmtck.tck.jit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.tck.result.Status;

class BugSignatureTest {
  private static BugSignature createSignature(String constructs, int instructionCount) {
    return new BugSignature(
        Status.FAILED,
        Optional.empty(),
        DisablingOptions.INTERPRETER,
        Set.of(constructs.split(" ")),
        instructionCount);
  }

  @ParameterizedTest
  @CsvSource({
    "isub, 7, true",
    "isub, 30, true",
    "isub imul, 10, false",
    "isub selection, 26, true",
    "imul, 7, false",
    "imul selection, 26, false"
  })
  void aSupersetOfConstructsIsADuplicateOnlyIfItIsClearlyLarger(
      String constructs, int instructionCount, boolean expected) {
    BugSignature known = createSignature("isub", 7);
    BugSignature other = createSignature(constructs, instructionCount);

    assertThat(List.of(known.matches(other), other.matches(known))).containsOnly(expected);
  }

  @ParameterizedTest
  @CsvSource({"floating-point-mul i2b i2f, floating-point-mul", "array-loop f2i, array-loop f2i"})
  void conversionsCountOnlyWithoutAnOperator(String constructs, String expected) {
    assertThat(BugSignature.removeOperandConversions(Set.of(constructs.split(" "))))
        .containsExactlyInAnyOrder(expected.split(" "));
  }
}
