package org.jvmtck.generators.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.FSTORE_0;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.IADD;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ISTORE_0;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.RETURN;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.CaseFixtures;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;

class ClassBuilderTest {
  @Test
  void codeWithItsLimitsGivenIsNeverRepaired() {
    byte[] bytes =
        classFile("T").entryPoint(code -> code.maxs(0, 7).op(RETURN, IADD).bytes(0xfe)).bytes();

    assertThat(bytes).containsSequence(0, 0, 0, 7, 0, 0, 0, 3, RETURN, IADD, 0xfe);
  }

  @Test
  void unreachableCodeIsRejectedWhereAsmWouldOverwriteIt() {
    ClassBuilder builder =
        classFile("T").entryPoint(code -> code.jump(GOTO, "end").op(NOP).label("end").op(RETURN));

    assertThatThrownBy(builder::bytes)
        .hasMessageContaining("T.run()V")
        .hasMessageContaining("unreachable code");
  }

  @Test
  void aHandlersFrameAllowsForEveryStoreInItsRange() {
    ClassBuilder builder =
        classFile("T")
            .entryPoint(code ->
                code.op(ICONST_0, ISTORE_0)
                    .attempt(tried -> tried.op(FCONST_0, FSTORE_0, ICONST_0, ISTORE_0))
                    .op(RETURN));

    assertThat(
            CaseFixtures.findRejections(
                Trial.of(Program.program(builder), Outcome.prints()), Edition.LATEST))
        .isEmpty();
  }

  @Test
  void anUndefinedLabelIsReportedByName() {
    assertThatThrownBy(classFile("T").entryPoint(code -> code.jump(GOTO, "nowhere"))::bytes)
        .hasMessageContaining("nowhere");
  }

  @ParameterizedTest
  @ValueSource(classes = {Object.class, Math.class, String.class, Thread.class})
  void aRawClassThatIsNotEditedKeepsEveryByte(Class<?> real) throws IOException {
    try (InputStream in = real.getResourceAsStream(real.getSimpleName() + ".class")) {
      byte[] bytes = in.readAllBytes();

      assertThat(new RawClass(bytes).bytes()).isEqualTo(bytes);
    }
  }
}
