package org.jvmtck.generators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.cases.Case.Kind.VALID;
import static org.jvmtck.spec.Opcode.JSR_W;
import static org.jvmtck.spec.Opcode.NOP;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;

class ValidProgramsTest {
  private static final Repertoire SE_17 = Repertoire.of(Edition.SE_17);

  @ParameterizedTest
  @EnumSource
  void theVerifierAcceptsEveryClass(Edition edition) {
    for (Case valid :
        CaseFixtures.generateCases(Repertoire.of(edition), VALID, edition.release(), 150)) {
      assertThat(CaseFixtures.findRejections(valid.trial(), edition)).as(valid.id()).isEmpty();
      assertThat(valid.version()).isLessThanOrEqualTo(edition.highestVersion());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, -77, Long.MAX_VALUE})
  void any300ProgramsUseNearlyEveryOpcode(long seed) {
    assertThat(
            CaseFixtures.collectMnemonics(
                CaseFixtures.generateCases(SE_17, VALID, seed, 300).stream().map(Case::trial)))
        .hasSizeGreaterThanOrEqualTo(195);
  }

  @Test
  void omittedFeaturesAndOpcodesAreNotGenerated() {
    Repertoire narrow =
        SE_17
            .without(Feature.FLOATING_POINT)
            .without(Feature.MONITORS)
            .without(Feature.PACKAGES)
            .without("lmul")
            .without("wide")
            .without("ldc_w");
    List<Trial> trials =
        Stream.concat(
                CaseFixtures.generateCases(narrow, VALID, 3, 150).stream().map(Case::trial),
                CaseFixtures.generateCases(narrow, Case.Kind.INVALID, 3, 150).stream()
                    .map(Case::twin))
            .toList();

    assertThat(CaseFixtures.collectMnemonics(trials.stream()))
        .contains("ladd", "iaload")
        .doesNotContain(
            "fadd", "dconst_0", "i2f", "daload", "monitorenter", "lmul", "wide", "ldc_w");
    assertThat(trials)
        .allSatisfy(trial -> {
          assertThat(trial.classes().keySet()).noneMatch(name -> name.contains("/"));
          assertThat(CaseFixtures.findRejections(trial, Edition.SE_17)).isEmpty();
        });
  }

  static Stream<Repertoire> listRepertoires() {
    return Stream.of(SE_17, Repertoire.of(Edition.SE_25).withCompilerConstructs());
  }

  @ParameterizedTest
  @MethodSource("listRepertoires")
  void programsStayValidWithoutAnyOneFeatureOrOpcode(Repertoire repertoire) {
    Stream<String> opcodes =
        IntStream.rangeClosed(NOP, JSR_W)
            .filter(Repertoire::canDoWithout)
            .mapToObj(Opcode::mnemonic);
    for (String name :
        Stream.concat(Arrays.stream(Feature.values()).map(Feature::toString), opcodes).toList()) {
      for (Case valid :
          CaseFixtures.generateCases(repertoire.without(name), VALID, name.hashCode(), 3)) {
        assertThat(CaseFixtures.findRejections(valid.trial(), repertoire.edition()))
            .as(valid.id())
            .isEmpty();
        assertThat(CaseFixtures.collectMnemonics(Stream.of(valid.trial())))
            .as(valid.id())
            .doesNotContain(name);
      }
    }
  }

  @Test
  void rejectsUnknownAndRequiredNames() {
    assertThatThrownBy(() -> SE_17.without("threads"))
        .hasMessageContaining("neither an opcode")
        .hasMessageContaining("monitors");
    assertThatThrownBy(() -> SE_17.without("return"))
        .hasMessage("cannot omit return: every program requires this opcode");
  }

  @Test
  void anIdRegeneratesItsCase() {
    GeneratedCaseId caseId =
        GeneratedCaseId.ofSequenceNumber(
            Repertoire.of(Edition.SE_11).without("monitors").without("jsr_w"), -5, 12);

    assertThat(caseId.id()).isEqualTo("generated/se11.no-jsr_w.no-monitors/-5/valid-10");
    assertThat(GeneratedCaseId.parse(caseId.id()).orElseThrow().generateCase().trial().classes())
        .containsExactlyEntriesOf(caseId.generateCase().trial().classes());
    assertThat(
            Stream.of(
                    "generated/se12/1/valid-1",
                    "generated/se17.no-x/1/valid-1",
                    "generated/se17/01/valid-1",
                    "6.5.idiv/x")
                .flatMap(id -> GeneratedCaseId.parse(id).stream()))
        .isEmpty();
  }

  @Provide
  Arbitrary<Case> invalid() {
    return Programs.invalid(SE_17);
  }

  @Property(tries = 50, seed = "1")
  void theTwinOfAnyInvalidProgramIsValid(@ForAll("invalid") Case invalid) {
    assertThat(CaseFixtures.findRejections(invalid.twin(), Edition.SE_17)).isEmpty();
  }

  @Test
  void aMappedValueIsRecomputedOnEachRequest() {
    Shrinkable<StringBuilder> mapped =
        Programs.valid(SE_17)
            .map(valid -> new StringBuilder("whole"))
            .generator(1)
            .next(new Random(1));
    mapped.value().setLength(0);

    assertThat(mapped.value()).hasToString("whole");
  }

  @Test
  void everyShrunkProgramIsValid() {
    for (int index = 0; index < 4; index++) {
      new GeneratedCaseId(SE_17, VALID, 9, index)
          .drawSample()
          .shrink()
          .limit(150)
          .forEach(smaller ->
              assertThat(CaseFixtures.findRejections(smaller.value().trial(), Edition.SE_17))
                  .isEmpty());
    }
  }
}
