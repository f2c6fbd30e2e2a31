package org.jvmtck.generators;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.cases.Case.Kind.VALID;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;

class CompilerConstructsTest {
  private static final Repertoire SE_25 = Repertoire.of(Edition.SE_25).withCompilerConstructs();

  /** The checksums are those of release 0.1.0, whose ids stand in users' expectations. */
  @ParameterizedTest
  @CsvSource({
    "generated/se25/1/valid-, 448677703",
    "generated/se25/1/invalid-, 2697582022",
    "generated/se8/1/valid-, 3879234076",
    "generated/se8/1/invalid-, 837125653",
    "generated/se17.no-initializers.no-method-handles.no-notify/1/valid-, 2819606570",
    "generated/se17.no-initializers.no-method-handles.no-notify/1/invalid-, 142251831",
  })
  void aReleasedIdKeepsItsProgram(String idPrefix, long checksum) {
    CRC32 actual = new CRC32();
    for (int index = 0; index < 200; index++) {
      Case generated = GeneratedCaseId.parse(idPrefix + index).orElseThrow().generateCase();
      new TreeMap<>(generated.trial().classes()).values().forEach(actual::update);
    }
    assertThat(actual.getValue()).isEqualTo(checksum);
  }

  @ParameterizedTest
  @EnumSource
  void theVerifierAcceptsEveryClass(Edition edition) {
    for (Case valid :
        CaseFixtures.generateCases(Repertoire.of(edition).withCompilerConstructs(), VALID, 5, 60)) {
      assertThat(CaseFixtures.findRejections(valid.trial(), edition)).as(valid.id()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "line-numbers, LineNumberTable SourceFile",
    "local-variable-tables, LocalVariableTable LocalVariableTypeTable",
    "signatures, Signature",
    "inner-classes, InnerClasses EnclosingMethod",
    "annotations, RuntimeVisibleAnnotations RuntimeInvisibleParameterAnnotations RuntimeVisibleTypeAnnotations AnnotationDefault",
    "records, java/lang/Record java/lang/runtime/ObjectMethods",
    "enums, java/lang/Enum $SwitchMap",
    "lambdas, LambdaMetafactory",
    "compiler-constructs, LineNumberTable Signature java/lang/Enum LambdaMetafactory",
    "unresolvable-references, Missing",
    "unusual-constructs, Missing",
  })
  void aConstructIsGeneratedUnlessItIsOmitted(String name, String constants) {
    assertThat(concatenateClasses(SE_25)).contains(constants.split(" "));
    assertThat(concatenateClasses(SE_25.without(name))).doesNotContain(constants.split(" "));
  }

  @Test
  void withoutUnusualConstructsNoOpcodeIsOneThatJavacNeverEmits() {
    List<Case> cases =
        CaseFixtures.generateCases(SE_25.without(Feature.UNUSUAL_CONSTRUCTS), VALID, 1, 100);

    assertThat(CaseFixtures.collectMnemonics(cases.stream().map(Case::trial)))
        .contains("tableswitch", "monitorenter", "invokedynamic")
        .doesNotContain("nop", "goto_w", "jsr", "ret", "dup2_x2");
  }

  @Test
  void anIdRegeneratesItsCaseAndEveryShrunkProgramIsValid() {
    GeneratedCaseId id = new GeneratedCaseId(SE_25.without("enums"), VALID, 9, 2);

    assertThat(id.id()).isEqualTo("generated/se25.with-compiler-constructs.no-enums/9/valid-2");
    assertThat(GeneratedCaseId.parse(id.id()).orElseThrow().generateCase().trial().classes())
        .containsExactlyEntriesOf(id.generateCase().trial().classes());
    assertThat(id.drawSample().shrink().limit(150))
        .isNotEmpty()
        .allSatisfy(smaller ->
            assertThat(CaseFixtures.findRejections(smaller.value().trial(), Edition.SE_25))
                .isEmpty());
  }

  @Test
  void anIsolatedStatementIsAValidProgramOfAFractionOfTheSize() {
    Sample<Case> whole = new GeneratedCaseId(SE_25, VALID, 9, 2).drawSample();

    List<Trial> isolated =
        whole
            .streamIsolationCandidates()
            .flatMap(candidate -> candidate.get().stream())
            .map(sample -> sample.value().trial())
            .toList();

    assertThat(isolated)
        .allSatisfy(
            trial -> assertThat(CaseFixtures.findRejections(trial, Edition.SE_25)).isEmpty());
    assertThat(isolated)
        .filteredOn(trial -> trial.size() < whole.value().trial().size() / 2)
        .hasSizeGreaterThan(5);
  }

  @Test
  void aMergeHasTheChangesOfBothSamples() {
    Sample<List<Integer>> base =
        Sample.draw(
            choices -> {
              List<Integer> numbers = new ArrayList<>();
              choices.buildList(
                  ChoiceNodeKind.STATEMENT,
                  4,
                  4,
                  () ->
                      numbers.add(
                          choices.buildNode(
                              ChoiceNodeKind.STATEMENT, () -> choices.nextInt(1000))));
              return numbers;
            },
            1,
            0);
    List<Integer> numbers = base.value();
    Function<List<Integer>, Sample<List<Integer>>> shrinkTo =
        expected ->
            base.streamShrinkCandidates()
                .flatMap(candidate -> candidate.get().stream())
                .filter(sample -> sample.value().equals(expected))
                .findFirst()
                .orElseThrow();

    assertThat(
            shrinkTo
                .apply(numbers.subList(1, 4))
                .merge(shrinkTo.apply(numbers.subList(0, 3)), base)
                .value())
        .isEqualTo(numbers.subList(1, 3));
    assertThat(
            shrinkTo
                .apply(List.of(0, numbers.get(1), numbers.get(2), numbers.get(3)))
                .merge(
                    shrinkTo.apply(List.of(numbers.get(0), numbers.get(1), 0, numbers.get(3))),
                    base)
                .value())
        .containsExactly(0, numbers.get(1), 0, numbers.get(3));
  }

  private static String concatenateClasses(Repertoire repertoire) {
    return CaseFixtures.generateCases(repertoire, VALID, 1, 100).stream()
        .flatMap(valid -> valid.trial().classes().values().stream())
        .map(bytes -> new String(bytes, ISO_8859_1))
        .collect(Collectors.joining());
  }
}
