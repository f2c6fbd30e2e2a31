package org.jvmtck.tck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_METHOD_HANDLE_VERSION;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_END;
import static org.jvmtck.spec.clauses.OperandClauses.SWAP_OPERANDS;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.result.Status;
import org.jvmtck.verifier.source.ClassPath;
import org.objectweb.asm.ClassReader;

class CorpusTest {
  @Test
  void hotSpotAgreesWithTheVerifierOnMutantsOfARealJar() throws Exception {
    Path jar =
        Path.of(ClassReader.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ProbedTarget hotSpot =
        ProbedTarget.probe(CommandTarget.parse(CliResult.HOTSPOT), null, Expectations.NONE);
    try (ClassPath classPath = ClassPath.open(null, List.of(), List.of(jar));
        CaseExecutor executor = new CaseExecutor(hotSpot)) {
      Corpus corpus = new Corpus(classPath, hotSpot.profile().edition());
      List<Case> mutants =
          LongStream.range(0, 80)
              .boxed()
              .flatMap(index -> corpus.createMutant(1, index).stream())
              .toList();

      assertThat(mutants)
          .hasSize(80)
          .extracting(Case::kind)
          .contains(Case.Kind.VALID, Case.Kind.INVALID);
      assertThat(mutants.stream().map(executor::executeCase))
          .allSatisfy(result -> {
            assertThat(result.status()).as("%s", result).isEqualTo(Status.PASSED);
            assertThat(result.actual()).as("%s", result).doesNotContain("NoClassDefFoundError");
          });
      assertThat(corpus.createMutant(1, 7).orElseThrow().trial().classes())
          .containsExactlyEntriesOf(mutants.get(7).trial().classes());
    }
  }

  @Test
  void mutantOmitsOptionallyCheckedAttributes() {
    byte[] annotated =
        classFile("Real").asm(writer -> writer.visitAnnotation("LMark;", true).visitEnd()).bytes();

    assertThat(Mutations.applyRandomMutation(annotated, new SplittableRandom(1)))
        .hasSizeLessThan(annotated.length);
  }

  @Test
  void clauseIsDisputedOnlyInEditionsThatDoNotRequireRejection() {
    assertThat(List.of(SWAP_OPERANDS, LOCAL_VARIABLE_END, TAG_METHOD_HANDLE_VERSION))
        .allMatch(clause -> DisputedClauses.isDisputed(clause, Edition.SE_8))
        .noneMatch(clause -> DisputedClauses.isDisputed(clause, Edition.SE_11));
  }

  @Test
  void removesClassInitializer() {
    byte[] edited =
        Mutations.removeInitializer(
            classFile("Real").initializer(code -> code.print("ran").op(RETURN)).bytes());

    assertThat(new RawClass(edited).methods).isEmpty();
    assertThat(new String(edited, StandardCharsets.ISO_8859_1)).doesNotContain("<clinit>");
  }
}
