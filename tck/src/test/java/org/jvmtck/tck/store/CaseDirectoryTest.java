package org.jvmtck.tck.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.text.KitException;

class CaseDirectoryTest {
  @TempDir Path directory;

  private Path storeCaseJson() {
    return CaseFixtures.storeCases(directory, List.of(CaseFixtures.QUOTIENT))
        .resolve("6.5.idiv/quotient/case.json");
  }

  @Test
  void storedCaseRoundTrips() {
    CaseFixtures.storeCases(directory, CaseFixtures.ALL);

    for (Case expected : CaseFixtures.ALL) {
      Case actual = CaseDirectory.read(directory.resolve(expected.id()));
      assertThat(actual)
          .usingRecursiveComparison()
          .ignoringFields("trial.source", "twin.source")
          .isEqualTo(expected);
      assertThat(actual.trial().classes())
          .usingRecursiveComparison()
          .isEqualTo(expected.trial().classes());
      if (expected.twin() != null) {
        assertThat(actual.twin().classes())
            .usingRecursiveComparison()
            .isEqualTo(expected.twin().classes());
      }
    }
    assertThat(CaseDirectory.search(directory)).hasSameSizeAs(CaseFixtures.ALL);
  }

  @Test
  void readsMinimalJsonWithBomAndCrlf() throws IOException {
    Path file =
        Files.writeString(
            storeCaseJson(),
            "\ufeff{\"format\": 1, \"id\": \"mine\",\r\n \"main\": \"Main\", \"permitted\": [\"1\\r\\n\"], \"later\": 0}\r\n\r\n");

    assertThat(CaseDirectory.read(file.getParent()).trial().permitted()).containsExactly("1\n");
  }

  @Test
  void infersEditionsFromClassFileVersion() throws IOException {
    Path file =
        Files.writeString(
            storeCaseJson(),
            "{\"format\": 1, \"id\": \"mine\", \"main\": \"Main\", \"permitted\": [\"\"]}");
    Files.write(
        file.resolveSibling("classes/Test.class"),
        ClassBuilder.classFile("Test").version(61).bytes());

    assertThat(CaseDirectory.read(file.getParent()).editions())
        .containsOnly(Edition.SE_17, Edition.SE_21, Edition.SE_25, Edition.SE_26);
  }

  @Test
  void replacesEarlierCaseAndPreservesUserFiles() throws IOException {
    OutputDirectory out = new OutputDirectory(directory);
    CaseDirectory.write(out, "case", CaseFixtures.UNVERIFIABLE);
    Files.writeString(directory.resolve("case/notes.txt"), "mine");

    CaseDirectory.write(out, "case", CaseFixtures.QUOTIENT);

    assertThat(directory.resolve("case").toFile().list())
        .containsOnly("case.json", "classes", "notes.txt");
    assertThat(directory.resolve("case/classes").toFile().list())
        .containsOnly("Main.class", "Test.class");
  }

  @Test
  void rejectsTruncatedJsonWithFileName() throws IOException {
    Path file = storeCaseJson();
    String json = Files.readString(file).strip();

    for (int length = 0; length < json.length(); length++) {
      Files.writeString(file, json.substring(0, length));
      assertThatThrownBy(() -> CaseDirectory.read(file.getParent()))
          .isInstanceOf(KitException.class)
          .hasMessageStartingWith(file.toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1       | "format": 2              | has format 2
          "Main"            | "-jar"                   | must be a class name
          "Main"            | "../../Main"             | must be a class name
          "Main"            | "Absent"                 | main class Absent is not in
          "Main"            | 7                        | "main" must be a string
          "valid"           | "vlid"                   | "kind" must be
          idiv#overflow     | idiv#overflo             | 6.5.idiv#overflow
          "permitted"       | "permited"               | "permitted" must list
          "kind"            | "main"                   | Duplicate
          """)
  void reportsCauseOfInvalidJson(String original, String replacement, String expectedMessage)
      throws IOException {
    Path file = storeCaseJson();
    Files.writeString(file, Files.readString(file).replace(original, replacement));

    assertThatThrownBy(() -> CaseDirectory.read(file.getParent()))
        .isInstanceOf(KitException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void rejectsDeepNesting() throws IOException {
    Path file = Files.writeString(storeCaseJson(), "{\"a\": ".repeat(1_000_000));

    assertThatThrownBy(() -> CaseDirectory.read(file.getParent()))
        .isInstanceOf(KitException.class)
        .hasMessageContaining("nesting");
  }
}
