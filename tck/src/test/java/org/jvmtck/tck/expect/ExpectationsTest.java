package org.jvmtck.tck.expect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.tck.cli.CaseFixtures.UNVERIFIABLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.text.KitException;

class ExpectationsTest {
  private static final Profile PROFILE = Profile.ofEveryEdition("Mine");
  private static final Result ACCEPTED =
      new Result(
          UNVERIFIABLE.id(),
          List.of("6.5.idiv#overflow"),
          "mine",
          Status.FAILED,
          new Reason.None(),
          UNVERIFIABLE.trial().permitted(),
          "ran\n",
          false,
          "",
          null,
          "",
          0);

  @TempDir Path directory;

  private Expectations parseExpectations(String text) throws IOException {
    return Expectations.read(Files.writeString(directory.resolve("known.txt"), text));
  }

  private Result applyToAccepted(String text) throws IOException {
    return parseExpectations(text).select("mine", PROFILE).apply(UNVERIFIABLE, ACCEPTED);
  }

  @ParameterizedTest
  @CsvSource({"ran, FAILED", "java.lang.NoSuchFieldError, KNOWN"})
  void catchingLinkageErrorsDoesNotExcuseAnAcceptedClass(String output, Status expected)
      throws IOException {
    Result failure =
        new Result(
            ACCEPTED.caseId(),
            ACCEPTED.clauses(),
            "mine",
            Status.FAILED,
            new Reason.None(),
            ACCEPTED.expected(),
            output + "\n",
            false,
            "",
            null,
            "",
            0);
    TargetExpectations expectations =
        parseExpectations("capabilities threads\n").select("mine", PROFILE);

    assertThat(expectations.apply(UNVERIFIABLE, failure).status()).isEqualTo(expected);
  }

  /** A listed case is never blocked in advance, and a pattern for flaky results matches all. */
  @ParameterizedTest
  @CsvSource({"case * flaky, false", "case * failed, true"})
  void flakyEntryListsNoCase(String line, boolean isListed) throws IOException {
    assertThat(parseExpectations(line).select("mine", PROFILE).listsCase(UNVERIFIABLE))
        .isEqualTo(isListed);
  }

  @Test
  void capabilityThatTheEditionRemovesIsNotLost() throws IOException {
    Expectations expectations = parseExpectations("edition 17\ncapabilities thread-stop\n");
    Profile profile = PROFILE.without(Capability.THREAD_STOP);

    assertThat(expectations.select("mine", profile.withEdition(Edition.SE_21)).findRegressions())
        .isEmpty();
    assertThat(expectations.select("mine", profile.withEdition(Edition.SE_17)).findRegressions())
        .singleElement()
        .asString()
        .contains("has lost 'thread-stop'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          case 6.5.idiv/unverifiable failed                     | KNOWN
          case 6.5.idiv/unverifiable failed "ran\\n"            | KNOWN
          case 6.5.idiv/unverifiable failed accepted            | KNOWN
          case 6.5.*/unver* failed                              | KNOWN
          clause 6.5.idiv#overflow failed accepted              | KNOWN
          target mine;case 6.5.idiv/unverifiable failed         | KNOWN
          case 6.5.idiv/unverifiable crashed                    | FAILED
          case 6.5.idiv/unverifiable failed exit 1              | FAILED
          case 6.5.idiv/unverifiable failed "ran"               | FAILED
          case 6.5.idiv/unverif failed                          | FAILED
          clause 6.5.idiv#zero-divisor failed                   | FAILED
          target other;case 6.5.idiv/unverifiable failed        | FAILED
          hotspot;case 6.5.idiv/unverifiable failed             | FAILED
          """)
  void entryMatchesOnlyItsOutcome(String lines, Status status) throws IOException {
    assertThat(applyToAccepted(lines.replace(';', '\n')).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# No verifier.\ncase 6.5.idiv/unverifiable failed\n",
        "\ufeff# No verifier.\r\ncase 6.5.idiv/unverifiable failed\r\n\r\n",
        "# Not this.\n\n \t case\t6.5.idiv/unverifiable \u00a0failed   #  No verifier. ",
        "# No\r# verifier.\rcase 6.5.idiv/unverifiable failed\r",
      })
  void ignoresBomLineEndingsAndWhitespace(String text) throws IOException {
    assertThat(applyToAccepted(text).getNote()).isEqualTo("No verifier.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cse a failed                      | is not one of
          case a faild                      | is not failed
          case a failed ran                 | neither 'accepted' nor text
          clause 6.5.idiv#overflo failed    | 6.5.idiv#overflow
          capabilities thread               | threads
          edition 12                        | is not 8
          format 2                          | needs a newer jvmtck
          """)
  void reportsLineNumberOfSyntaxError(String line, String expectedMessage) {
    assertThatThrownBy(() -> parseExpectations("format 1\n\n" + line))
        .isInstanceOf(KitException.class)
        .hasMessageContaining("known.txt:3: ")
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void rejectsUnknownCaseId() throws IOException {
    Expectations file = parseExpectations("case 6.5.idiv/unverifiabel failed");

    assertThatThrownBy(() -> file.requireExistingCases(Set.of(UNVERIFIABLE.id())))
        .hasMessageContaining("known.txt:1: there is no case")
        .hasMessageContaining(UNVERIFIABLE.id());
  }

  @Test
  void rejectsNonUtf8File() throws IOException {
    Path file = Files.writeString(directory.resolve("wide.txt"), "format 1\n", UTF_16);

    assertThatThrownBy(() -> Expectations.read(file)).hasMessageContaining("save it as UTF-8");
  }

  @Test
  void reportsLowerEditionAsRegression() throws IOException {
    Expectations file = parseExpectations("target mine\nedition 17\n");

    assertThat(file.select("mine", PROFILE.withEdition(Edition.SE_11)).findRegressions())
        .singleElement()
        .asString()
        .contains("SE 11", "SE 17");
    assertThat(file.select("mine", PROFILE.withEdition(Edition.SE_21)).findRegressions()).isEmpty();
  }

  @Test
  void updateAddsMissingOutcome() throws IOException {
    String text = "target mine\r\ncase 6.5.idiv/unverifiable failed  # No verifier.\r\n";
    ExpectationUpdate update = new ExpectationUpdate(parseExpectations(text));

    update.recordTarget("mine", PROFILE, List.of(applyToAccepted(text)));

    assertThat(update.toText())
        .endsWith("\r\ncase 6.5.idiv/unverifiable failed \"ran\\n\"  # No verifier.\r\n")
        .containsOnlyOnce("case ");
  }

  @Test
  void updatePreservesUnexecutedEntriesAndIsIdempotent() throws IOException {
    ExpectationUpdate update =
        new ExpectationUpdate(
            parseExpectations("target mine\n# Mine.\ncase 6.5.idiv/other crashed\n"));
    update.recordTarget("mine", PROFILE, List.of(ACCEPTED));
    String firstText = update.toText();
    ExpectationUpdate secondUpdate = new ExpectationUpdate(parseExpectations(firstText));
    secondUpdate.recordTarget("mine", PROFILE, List.of(applyToAccepted(firstText)));

    assertThat(firstText)
        .contains(
            "# Mine.\ncase 6.5.idiv/other crashed\n\ncase 6.5.idiv/unverifiable failed \"ran\\n\"\n");
    assertThat(secondUpdate.toText()).isEqualTo(firstText);
  }
}
