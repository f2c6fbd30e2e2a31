package org.jvmtck.tck.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.tck.text.KitException;

class OutputDirectoryTest {
  @TempDir Path directory;

  @Test
  void replacesAndClearsOnlyManifestFiles() throws IOException {
    new OutputDirectory(directory).write("report/index.html", "old");
    Path notes = Files.writeString(directory.resolve("report/notes.txt"), "mine");
    OutputDirectory reopened = new OutputDirectory(directory);
    reopened.write("report/index.html", "new");
    assertThat(directory.resolve("report/index.html")).hasContent("new");

    reopened.clear("report");

    assertThat(directory.resolve("report/index.html")).doesNotExist();
    assertThatThrownBy(() -> reopened.write("report/notes.txt", "theirs"))
        .hasMessageContaining("was not written by jvmtck");
    assertThat(notes).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../escaped",
        "a/../../escaped",
        "link/escaped",
        ".",
        "two\nlines",
        "line\n",
        "/escaped",
        ".jvmtck-files"
      })
  void rejectsNameOutsideTheDirectory(String name) throws IOException {
    OutputDirectory out = new OutputDirectory(directory.resolve("out"));
    Files.createSymbolicLink(out.resolve("link"), directory);

    assertThatThrownBy(() -> out.write(name, "text")).isInstanceOf(KitException.class);
    assertThat(directory.resolve("escaped")).doesNotExist();
  }

  @Test
  void rejectsSymbolicLinkAsManifest() throws IOException {
    Path outside = Files.writeString(directory.resolve("outside"), "mine");
    Path root = Files.createDirectory(directory.resolve("out"));
    Files.createSymbolicLink(root.resolve(".jvmtck-files"), outside);

    assertThatThrownBy(() -> new OutputDirectory(root)).hasMessageContaining("not a regular file");
    assertThat(outside).hasContent("mine");
  }

  @Test
  void ignoresClearedAndTruncatedManifestEntries() throws IOException {
    OutputDirectory out = new OutputDirectory(directory);
    out.write("cleared", "old");
    out.clear("cleared");
    Files.writeString(directory.resolve(".jvmtck-files"), "cut", StandardOpenOption.APPEND);
    new OutputDirectory(directory).write("kept", "old");
    Files.writeString(directory.resolve("cleared"), "mine");
    Files.writeString(directory.resolve("cut"), "mine");

    new OutputDirectory(directory).clear("cleared", "cut", "kept");

    assertThat(directory.toFile().list()).containsOnly("cleared", "cut", ".jvmtck-files");
  }

  @Test
  void deletesTempFilesOfKilledRun() throws IOException {
    new OutputDirectory(directory).write("report/index.html", "old");
    String activeTempFile = ".jvmtck-" + ProcessHandle.current().pid() + "-0.part";
    for (String tempFile :
        List.of(".jvmtck-999999999-1.part", "report/.jvmtck-999999999-2.part", activeTempFile)) {
      Files.createFile(directory.resolve(tempFile));
    }

    new OutputDirectory(directory).clear("report");

    assertThat(directory.toFile().list()).containsOnly(activeTempFile, ".jvmtck-files");
  }

  @Test
  void reportsDirectoryCreationFailureImmediately() throws IOException {
    Path file = Files.writeString(directory.resolve("file"), "");

    assertThatThrownBy(() -> new OutputDirectory(file.resolve("out")))
        .isInstanceOf(KitException.class)
        .hasMessageStartingWith("cannot write to " + file);
  }

  @Test
  void fullDiskPreservesOldFile() {
    OutputDirectory out = new OutputDirectory(directory);
    out.write("results.json", "old");

    assertThatThrownBy(() ->
            out.write(
                "results.json",
                stream -> {
                  stream.write(new byte[100_000]);
                  throw new IOException("No space left on device");
                }))
        .isInstanceOf(KitException.class)
        .hasMessageEndingWith("results.json: No space left on device");
    assertThat(out.resolve("results.json")).hasContent("old");
    assertThat(directory.toFile().list()).containsOnly("results.json", ".jvmtck-files");
  }
}
