package org.jvmtck.generators.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.CaseFixtures;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.spec.Edition;

class CaseTextTest {
  static final String INVALID_CASE =
      """
      .case mine/ineg-of-a-float ; a comment with {braces}
      .clause 4.10.1.9#ineg-operands
      .expect {java.lang.VerifyError|"{ok}"}

      .class public Test
      .method public static run()V
        {fconst_0|iconst_0}
        ineg
        getstatic java/lang/System.out:Ljava/io/PrintStream;
        ldc "{ok}"
        invokevirtual java/io/PrintStream.println(Ljava/lang/String;)V
        return
      .end method
      """;

  @Test
  void alternativesGiveAnInvalidCaseAndItsTwin() {
    Case tckCase = CaseText.parse("a.jcase", INVALID_CASE);

    assertThat(tckCase.id()).isEqualTo("mine/ineg-of-a-float");
    assertThat(tckCase.kind()).isEqualTo(Case.Kind.INVALID);
    assertThat(tckCase.editions()).containsExactly(Edition.values());
    assertThat(tckCase.trial().permitted()).containsExactly("java.lang.VerifyError\n");
    assertThat(tckCase.twin().permitted()).containsExactly("{ok}\n");
    assertThat(tckCase.trial().classes()).containsOnlyKeys("Main", "Test");
    assertThat(CaseFixtures.findRejections(tckCase.trial(), Edition.LATEST))
        .singleElement()
        .satisfies(verdict ->
            assertThat(verdict.rejections().getFirst().clause())
                .isEqualTo(tckCase.clauses().getFirst()));
    assertThat(CaseFixtures.findRejections(tckCase.twin(), Edition.LATEST)).isEmpty();
  }

  @Test
  void formattingShowsOnlyTheDifferencesAsAlternatives() {
    String text = CaseText.format(CaseText.parse("a.jcase", INVALID_CASE));

    assertThat(text)
        .contains(
            ".expect {java.lang.VerifyError|\"{ok}\"}\n", "\n    {fconst_0|iconst_0}\n    ineg\n")
        .doesNotContain("Main");
  }

  @Test
  void everyDirectiveSurvivesFormatting() {
    Case parsed =
        CaseText.parse(
            "a.jcase",
            """
            .case "odd, id", .kind invalid, .editions 17 21, .requires threads version-55, .group g
            .main p.Start, .arguments a "b c", .exitstatus 3
            .expect one "", .expect, .output "no line end"
            .class p/Start
            """);

    assertThat(CaseText.parse("b.jcase", CaseText.format(parsed)))
        .satisfies(tckCase -> {
          assertThat(tckCase.withTrials(parsed.trial(), null))
              .isEqualTo(
                  new Case(
                      "odd, id",
                      Case.Kind.INVALID,
                      List.of(),
                      parsed.trial(),
                      null,
                      Set.of(Edition.SE_17, Edition.SE_21),
                      55,
                      Set.of(Capability.THREADS),
                      "g"));
          assertThat(tckCase.trial().main()).isEqualTo("p.Start");
          assertThat(tckCase.trial().ownProcess())
              .isEqualTo(new OwnProcess(List.of("a", "b c"), 3));
          assertThat(tckCase.trial().permitted()).containsExactly("one\n\n", "", "no line end");
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          |iconst_0}      ~ |iconts_0}      ~ 7:13: unknown instruction 'iconts_0'; did you mean 'iconst_0'?
          |iconst_0}      ~ }               ~ 7:12: expected '|' before '}'
          |iconst_0}      ~ |iconst_0       ~ 7:3: the alternative has no closing '}'
          #ineg-operands  ~ #ineg-operand   ~ 2:9: unknown clause '4.10.1.9#ineg-operand'; did you mean '4.10.1.9#ineg-operands'?
          .case           ~ ; .case         ~ 1:1: a case must have an id
          .expect         ~ ; .expect       ~ 5:1: expected '.expect'
          run()V          ~ test()V         ~ 5:1: class Test has no method run()V
          .clause         ~ .main -Xint ;   ~ 2:7: expected a class name such as p.Main
          .clause         ~ .editions 12 ;  ~ 2:11: unknown edition '12'; expected one of 8, 11
          """)
  void anErrorHasItsPositionInTheFile(String original, String replacement, String message) {
    assertThatThrownBy(() -> CaseText.parse("a.jcase", INVALID_CASE.replace(original, replacement)))
        .isInstanceOf(SyntaxException.class)
        .hasMessageStartingWith("a.jcase:" + message);
  }
}
