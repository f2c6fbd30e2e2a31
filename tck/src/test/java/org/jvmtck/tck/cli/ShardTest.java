package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.tck.store.ResultsFile;

class ShardTest {
  @TempDir static Path directory;

  @BeforeAll
  static void runUnshardedAndThreeShards() {
    for (String shard : new String[] {"1/1", "1/3", "2/3", "3/3"}) {
      CliResult.run(
          "run",
          "--vm",
          CliResult.HOTSPOT,
          "--clause",
          "6.5.idiv",
          "--generated",
          "0",
          "--shard",
          shard,
          "--no-report",
          "--out",
          getOutputDirectory(shard));
    }
  }

  private static Path getOutputDirectory(String shard) {
    return directory.resolve(shard.replace("/", " of "));
  }

  private static CliResult mergeShards(Path first, Path second, Path third) {
    return CliResult.run(
        "merge", first, second, third, "--no-report", "--out", directory.resolve("merged"));
  }

  @Test
  void mergedShardsEqualUnshardedRun() {
    assertThat(
            mergeShards(
                    getOutputDirectory("3/3"), getOutputDirectory("1/3"), getOutputDirectory("2/3"))
                .status())
        .isZero();

    assertThat(ResultsFile.read(directory.resolve("merged")))
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*millis")
        .isEqualTo(ResultsFile.read(getOutputDirectory("1/1")));
    assertThat(ResultsFile.read(getOutputDirectory("2/3")).ran())
        .isBetween(1L, ResultsFile.read(getOutputDirectory("1/1")).ran() / 2);
  }

  @Test
  void reportsMissingOrDuplicateShard() {
    CliResult missing =
        CliResult.run(
            "merge",
            getOutputDirectory("1/3"),
            getOutputDirectory("3/3"),
            "--out",
            directory.resolve("merged"));
    CliResult duplicate =
        mergeShards(
            getOutputDirectory("1/3"), getOutputDirectory("2/3"), getOutputDirectory("2/3"));

    assertThat(missing.err()).contains("missing shard 2/3");
    assertThat(duplicate.err()).contains("shard 2/3", "duplicated");
    assertThat(new int[] {missing.status(), duplicate.status()}).containsOnly(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              "complete": true  | "complete": false       | an interrupted run
              "vmVersion": "    | "vmVersion": "other-    | different JVMs: the VM version
              "commandChecksum": " | "commandChecksum": "0 | different JVMs: the checksum of the command
          "buildChecksum": " | "buildChecksum": "0 | different JVMs: the checksum of the files
              "threads",        | ''                      | different JVMs: the capability list
          """)
  void rejectsIncompatibleShard(String original, String replacement, String expectedMessage)
      throws IOException {
    Path edited =
        Files.writeString(
            directory.resolve("edited.json"),
            Files.readString(getOutputDirectory("1/3").resolve("results.json"))
                .replace(original, replacement));

    CliResult result = mergeShards(edited, getOutputDirectory("2/3"), getOutputDirectory("3/3"));

    assertThat(result.err()).contains(expectedMessage);
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void rejectsDuplicateResultsAndInvalidatesEarlierMerge() throws IOException {
    mergeShards(getOutputDirectory("1/3"), getOutputDirectory("2/3"), getOutputDirectory("3/3"));
    Path copy =
        Files.writeString(
            directory.resolve("copy.json"),
            Files.readString(getOutputDirectory("2/3").resolve("results.json"))
                .replace("2/3", "1/3"));

    assertThat(mergeShards(copy, getOutputDirectory("2/3"), getOutputDirectory("3/3")).err())
        .contains("the result of 6.", "is duplicated");
    assertThat(directory.resolve("merged/results.json")).doesNotExist();
  }

  @Test
  void reportsMalformedResultsFile() throws IOException {
    String json = Files.readString(getOutputDirectory("1/3").resolve("results.json"));
    Path truncated =
        Files.writeString(directory.resolve("cut.json"), json.substring(0, json.length() / 2));
    CliResult result = mergeShards(truncated, getOutputDirectory("2/3"), getOutputDirectory("3/3"));

    assertThat(result.err()).contains("cut.json:", "not valid JSON").hasLineCount(1);
    assertThat(result.status()).isEqualTo(2);
  }
}
