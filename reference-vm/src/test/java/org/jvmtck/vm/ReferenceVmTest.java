package org.jvmtck.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.vm.guest.Programs;

class ReferenceVmTest {
  private final GuestRunner runner = new GuestRunner();

  @Test
  void passesArgumentsAndProperties() {
    runner.vm.property("colour", "red");
    assertThat(runner.run(Programs.Echo.class, "a b", "\u00e9"))
        .isEqualTo(new Exit(Exit.Kind.RETURNED, 0, ""));
    assertThat(runner.takeOutput()).isEqualTo("[a b, \u00e9] red 1\n");
  }

  @Test
  void reflectsBeforeAnyMethodHandleIsUsed() {
    runner.run(Programs.ReadsField.class);
    assertThat(runner.takeOutput()).isEqualTo("32\n");
  }

  @Test
  void reportsAnUncaughtException() {
    assertThat(runner.run(Programs.Throws.class)).isEqualTo(new Exit(Exit.Kind.THREW, 1, ""));
    assertThat(runner.getErrorOutput())
        .startsWith("Exception in thread \"main\" java.lang.NullPointerException: on purpose\n")
        .contains("\tat java.base/java.util.Objects.requireNonNull(Objects.java:")
        .containsPattern(
            "\tat org.jvmtck.vm.guest.Programs.Throws.main\\(Programs.java:\\d+\\)\n$");
  }

  @Test
  void runsShutdownHooksOnExit() {
    assertThat(runner.run(Programs.Exits.class)).isEqualTo(new Exit(Exit.Kind.HALTED, 3, ""));
    assertThat(runner.takeOutput()).isEqualTo("hook\n");
  }

  @Test
  void waitsForAllButDaemonThreads() {
    assertThat(runner.run(Programs.LeavesThreads.class).kind()).isEqualTo(Exit.Kind.RETURNED);
    assertThat(runner.takeOutput()).isEqualTo("after main\n");
  }

  @Test
  void reportsTheWaitingThreadsOfADeadlock() {
    runner.vm.realTime(true);
    Exit exit = runner.run(Programs.Deadlocks.class);
    assertThat(exit.kind()).isEqualTo(Exit.Kind.DEADLOCKED);
    assertThat(exit.report()).contains("main", "other");
  }

  @Test
  void limitsTheHeap() {
    runner.vm.maxHeap(16 << 20);
    runner.run(Programs.CatchesOutOfMemory.class);
    assertThat(runner.takeOutput()).isEqualTo("true\n");
  }

  @Test
  void endsAProgramThatLeavesTheHeapFull() {
    runner.vm.maxHeap(6 << 20);
    assertThat(runner.run(Programs.FillsHeap.class).status()).isEqualTo(1);
    assertThat(runner.getErrorOutput()).contains("java.lang.OutOfMemoryError");
  }

  @Test
  void reportsWhyTheLibraryDidNotStart() {
    runner.vm.property("java.system.class.loader", "Absent");
    assertThat(runner.run(Programs.Echo.class).status()).isEqualTo(1);
    assertThat(runner.getErrorOutput()).contains("initialization of VM", "Absent");
  }

  @Test
  void repeatsARunFromItsSeed() {
    List<String> outputs = new ArrayList<>();
    for (long seed : new long[] {1, 1, 2}) {
      runner.vm.seed(seed);
      runner.run(Programs.Races.class);
      outputs.add(runner.takeOutput());
    }
    assertThat(outputs.get(0)).isEqualTo(outputs.get(1)).isNotEqualTo(outputs.get(2));
  }

  @Test
  void runsAJar(@TempDir Path directory) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", Programs.Echo.class.getName());
    Path jar = directory.resolve("with space.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : GuestRunner.CLASSES.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey() + ".class"));
        out.write(entry.getValue());
      }
    }
    assertThat(runner.vm.onHost().runJar(jar.toString(), List.of("x")).status()).isZero();
    assertThat(runner.takeOutput()).isEqualTo("[x] null 1\n");
  }

  @Test
  void rejectsADirectoryThatIsNoSupportedJdk(@TempDir Path directory) throws IOException {
    assertThatThrownBy(() -> new ReferenceVm(directory))
        .isInstanceOf(UnsupportedJdkException.class)
        .hasMessageContaining("not the home directory of a JDK");
  }

  @Test
  void acceptsAJdkWithoutAReleaseFile(@TempDir Path directory) throws IOException {
    Path lib =
        Files.createSymbolicLink(
            directory.resolve("lib"), Path.of(System.getProperty("java.home"), "lib"));
    try {
      assertThatNoException().isThrownBy(() -> new ReferenceVm(directory));
    } finally {
      Files.delete(lib);
    }
  }
}
