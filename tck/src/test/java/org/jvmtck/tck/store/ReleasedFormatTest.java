package org.jvmtck.tck.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.result.TargetInfo;

/** Files as release 0.1.0 wrote them open without loss. */
class ReleasedFormatTest {
  @TempDir Path directory;

  @Test
  void resultsKeepTheirNotesAndCountAsComplete() throws IOException {
    Files.writeString(
        directory.resolve("results.json"),
        """
        {"format": 1, "ran": 1, "findingsOnly": false, "shard": "2/3", "selection": "clauses [4.1]",
         "targets": [{"name": "mine", "vm": "Mine 25", "edition": 25, "capabilities": ["threads"]}], "problems": ["lost"],
         "results": [{"case": "4.1/a", "clauses": ["4.1#magic"], "target": "mine", "status": "inconclusive",
           "expected": ["1\\n"], "actual": "2\\n", "note": "the valid twin went wrong", "stderr": "e", "exitStatus": 3, "repeat": "again"}]}
        """);

    assertThat(ResultsFile.read(directory))
        .isEqualTo(
            new RunResults(
                1,
                false,
                true,
                new Shard(2, 3),
                "clauses [4.1]",
                List.of(
                    new TargetInfo(
                        "mine", "Mine 25", "", "", "", "", Edition.SE_25, List.of("threads"))),
                List.of("lost"),
                List.of(
                    new Result(
                        "4.1/a",
                        List.of("4.1#magic"),
                        "mine",
                        Status.INCONCLUSIVE,
                        new Reason.Note("the valid twin went wrong"),
                        List.of("1\n"),
                        "2\n",
                        false,
                        "e",
                        3,
                        "again",
                        0))));
  }

  @ParameterizedTest
  @CsvSource({"version-69, true", "no-later-version, false"})
  void aCaseForSe25HoldsForSe26UnlessItTestsTheVersionRange(
      String requirement, boolean holdsForSe26) throws IOException {
    Files.write(
        Files.createDirectory(directory.resolve("classes")).resolve("Main.class"),
        classFile("Main").bytes());
    Files.writeString(
        directory.resolve("case.json"),
        """
        {"format": 1, "id": "a", "kind": "valid", "clauses": [], "main": "Main", "permitted": [""], "editions": [25], "requires": ["%s"]}
        """
            .formatted(requirement));

    assertThat(CaseDirectory.read(directory).editions().contains(Edition.SE_26))
        .isEqualTo(holdsForSe26);
  }
}
