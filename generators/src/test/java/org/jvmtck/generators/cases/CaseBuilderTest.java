package org.jvmtck.generators.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;

import org.junit.jupiter.api.Test;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;

class CaseBuilderTest {
  private static final Clause RULE = Clause.clause("5.4#rule", "A rule.").until(Edition.SE_17);

  private static Program ofVersion(int version) {
    return program(classFile("T").version(version).entryPoint(code -> code.op(Opcode.RETURN)));
  }

  @Test
  void aCaseHoldsForTheEditionsThatHaveItsClausesAndItsVersion() {
    Case tckCase = tckCase(RULE, "A name, with <marks>").valid(ofVersion(55), prints());

    assertThat(tckCase.id()).isEqualTo("5.4/a-name-with-marks");
    assertThat(tckCase.editions()).containsExactly(Edition.SE_11, Edition.SE_17);
    assertThatThrownBy(() -> tckCase(RULE, "late").valid(ofVersion(65), prints()))
        .hasMessageContaining("applies to no edition");
  }

  @Test
  void floatingPointValuesShowAsBitsAndEveryNanAlike() {
    assertThat(prints(-0.0f, 1.0, Float.intBitsToFloat(0xffc00001), 'A', true).permitted())
        .containsExactly("-2147483648\n4607182418800017408\nNaN\n65\n1\n");
  }

  @Test
  void thenCombinesEveryPairOfOutputs() {
    assertThat(
            prints(1)
                .or(prints(2))
                .then(fails(VerifyError.class, ClassFormatError.class))
                .permitted())
        .hasSize(4)
        .contains("2\njava.lang.VerifyError\n");
  }
}
