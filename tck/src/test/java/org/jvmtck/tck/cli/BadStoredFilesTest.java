package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.tck.cli.SmallHeapProcess.assertExit;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Malformed and oversized cases, results and expectations, through each command, in a small heap.
 */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadStoredFilesTest {
  private static final String RESULT =
      """
      {"case": "one", "clauses": ["6.5.idiv#overflow"], "target": "mine", "status": "failed", "expected": ["1\\n"], "actual": "2\\n"}\
      """;
  private static final String RESULTS =
      "{\"format\": 1, \"ran\": 1, \"results\": [\n" + RESULT + "]}";

  @TempDir Path temp;

  private Path storeCaseJson() {
    return CaseFixtures.storeCases(temp.resolve("cases"), List.of(CaseFixtures.QUOTIENT))
        .resolve(CaseFixtures.QUOTIENT.id() + "/case.json");
  }

  private static void assertRejected(Path file, String expectedMessage, Object... args) {
    assertExit(2, args)
        .startsWith("jvmtck: ")
        .contains(file.toString(), expectedMessage)
        .hasLineCount(1)
        .hasSizeLessThan(5000);
  }

  private void assertCaseRejected(Path file, String expectedMessage) {
    assertRejected(file, expectedMessage, "run", file.getParent(), "--out", temp);
    assertRejected(
        file, expectedMessage, "reduce", file.getParent(), "--vm", "reference", "--out", temp);
    assertRejected(file, expectedMessage, "explain", file.getParent());
  }

  private void assertResultsRejected(Path file, String expectedMessage) {
    assertRejected(file, expectedMessage, "merge", file, "--no-report", "--out", temp);
    assertRejected(file, expectedMessage, "coverage", file);
    assertRejected(file, expectedMessage, "run", "--failed", file, "--out", temp);
  }

  static Stream<Arguments> provideMalformedJson() {
    return Stream.of(
        createArguments("empty", "", "the file is empty"),
        createArguments("truncated", "{\"format\": 1, \"id\": \"a", "not valid JSON"),
        createArguments("a list", "[]", "one JSON object"),
        createArguments(
            "two objects",
            RESULTS.replace("\"ran\"", "\"id\": \"a\", \"ran\"") + " {}",
            "more text follows"),
        createArguments("a later format", "{\"format\": 2, \"results\": [0]}", "has format 2"),
        createArguments("binary", "\u001b[2J\u0007\u001b]0", "not valid JSON"),
        createArguments("zeros", "\0\0\0{\u00ff\u00ff\u00ff\u00ff", ""),
        createArguments("deep", "{\"a\": " + "[".repeat(100_000), "nesting depth"),
        createArguments(
            "wide",
            "{\"permitted\": ["
                + "\"\",".repeat(2_000_000)
                + "\"\"], \"problems\": ["
                + "\"\",".repeat(2_000_000),
            "more than 1,000,000 values"),
        createArguments(
            "a long number", "{\"format\": " + "1".repeat(100_000) + "}", "limit exceeded"));
  }

  private static Arguments createArguments(String name, String text, String expectedMessage) {
    return Arguments.of(Named.of(name, text), expectedMessage);
  }

  @ParameterizedTest
  @MethodSource("provideMalformedJson")
  void rejectsMalformedJson(String text, String expectedMessage) throws IOException {
    Path file = Files.writeString(storeCaseJson(), text);

    assertCaseRejected(file, expectedMessage);
    assertResultsRejected(file, expectedMessage);
  }

  @Test
  void rejectsOversizedFiles() throws IOException {
    Path file = storeCaseJson();
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }

    assertCaseRejected(file, "limit of 64 MB");
    assertResultsRejected(file, "limit of 1024 MB");
    assertRejected(file, "limit of 64 MB", "run", "--expect", file, "--out", temp);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rejectsInfiniteFile() {
    Path zeros = Path.of("/dev/zero");

    assertResultsRejected(zeros, "not valid JSON");
    assertRejected(zeros, "limit of 64 MB", "fuzz", "--expect", zeros, "--out", temp);
  }

  @Test
  void truncatesLongValueInMessage() throws IOException {
    Path file = storeCaseJson();
    Files.writeString(
        file, Files.readString(file).replace("idiv#overflow", "x\\n".repeat(100_000)));

    assertCaseRejected(file, "there is no clause");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "ran": 1  | "ran": -1                              | "ran" must not be negative
          "ran": 1  | "ran": "1"                             | "ran" must be an integer
          "results" | "result"                               | not a results file
          "ran": 1  | "ran": 1, "shard": "4/3"               | there is no shard 4/3
          "ran": 1  | "ran": 1, "targets": [{"name": "x"}]   | :1: "edition" is missing
          "failed"  | "faild"                                | :2: there is no status 'faild'
          "2\\n"    | null}, 7, {"a": 0                      | :2: each element of "results" must be an object
          "mine"    | null                                   | :2: "target" is missing
          """)
  void rejectsResultsWithInvalidValue(String original, String replacement, String expectedMessage)
      throws IOException {
    assertResultsRejected(
        Files.writeString(temp.resolve("invalid.json"), RESULTS.replace(original, replacement)),
        expectedMessage);
  }

  @Test
  void mergesTenTimesTheResultsOfAFullRun() throws IOException {
    Path file = temp.resolve("large.json");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(RESULTS.substring(0, RESULTS.length() - 2));
      String passed = RESULT.replace("failed", "passed");
      for (int i = 1; i < 400_000; i++) {
        out.write("," + passed.replace("one", "case " + i));
      }
      out.write("]}");
    }

    assertExit(1, "merge", file, "--no-report", "--out", temp)
        .contains("400,000 cases run, 1 failure");
  }

  @Test
  void escapesCaseMarkupInEveryOutput() throws IOException {
    Path file = storeCaseJson();
    String markup = "../../<img src=x>]]>[a](b)\\u001b[2J";
    Files.writeString(
        file,
        Files.readString(file).replace("6.5.idiv/quotient", markup).replace("-2147483648", markup));
    Path out = temp.resolve("deep/er/out");

    assertExit(1, "run", file, "--vm", "reference", "--out", out)
        .contains("<img src=x>")
        .doesNotContain("\u001b");
    assertExit(0, "explain", file.getParent()).contains("<img src=x>").doesNotContain("\u001b");
    for (String report : List.of("junit.xml", "summary.md", "coverage.html", "report/index.html")) {
      assertThat(Files.readString(out.resolve(report)))
          .matches(
              text -> !text.contains("<img src=x") && !text.contains("\u001b[2J"),
              report + " has no markup");
    }
    assertThat(temp.resolve("deep").toFile().list()).containsOnly("er");
  }
}
