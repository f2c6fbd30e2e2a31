package org.jvmtck.verifier.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ClassPathTest {
  @TempDir Path dir;

  /** The superclass's name tells copies of a class apart. */
  private static byte[] createClass(String name, String marker) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, 0, name, null, marker, null);
    return writer.toByteArray();
  }

  private static String findMarker(ClassSource source, String name) {
    byte[] bytes = source.find(name);
    return bytes == null ? "missing" : ClassFile.read(bytes).getSuperclassName();
  }

  private Path writeFile(String path, byte[] bytes) throws IOException {
    Path file = dir.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  private static byte[] createZip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static ClassPath openInputs(Path... paths) throws IOException {
    return ClassPath.open(null, List.of(), List.of(paths));
  }

  @Test
  void looksInTheJdkThenTheLibrariesThenTheInputs() throws IOException {
    writeFile("lib/java/lang/String.class", createClass("java/lang/String", "lib"));
    writeFile("lib/p/A.class", createClass("p/A", "lib"));
    writeFile("in/p/A.class", createClass("p/A", "input"));
    writeFile("in/p/B.class", createClass("p/B", "input"));
    Path patch = writeFile("patch.bin", createClass("p/B", "patch"));
    try (ClassPath path =
        ClassPath.open(null, List.of(dir.resolve("lib")), List.of(patch, dir.resolve("in")))) {
      assertThat(
              Stream.of("java/lang/String", "p/A", "p/B", "p/C")
                  .map(name -> findMarker(path, name)))
          .containsExactly("java/lang/Object", "lib", "patch", "missing");
      assertThat(path.entries())
          .extracting(entry -> Path.of(entry.source()))
          .containsExactly(patch, dir.resolve("in/p/A.class"), dir.resolve("in/p/B.class"));
    }
  }

  @Test
  void findsClassesThatAreNotAtTheRootOfAnInput() throws IOException {
    writeFile("p/A.class", createClass("p/A", "directory"));
    Path war =
        writeFile(
            "app.war", createZip(Map.of("WEB-INF/classes/q/A.class", createClass("q/A", "war"))));
    try (ClassPath path = openInputs(dir.resolve("p"), war)) {
      assertThat(Stream.of("p/A", "q/A", "r/A").map(name -> findMarker(path, name)))
          .containsExactly("directory", "war", "missing");
    }
  }

  @Test
  void findsNoClassOutsideADirectory() throws IOException {
    writeFile("Outside.class", createClass("Outside", "outside"));
    Path root = Files.createDirectory(dir.resolve("root"));
    try (ClassPath path = openInputs(root)) {
      for (String name :
          List.of("../Outside", dir.resolve("Outside").toString(), "a\0/b", "", "/", "java\\a/b")) {
        assertThat(path.find(name)).as(name).isNull();
      }
    }
  }

  @Test
  void eachEntryOfAMultiReleaseJarSeesItsOwnRelease() throws IOException {
    Map<String, byte[]> entries = new HashMap<>();
    entries.put("A.class", createClass("A", "base"));
    entries.put("META-INF/versions/11/A.class", createClass("A", "eleven"));
    entries.put("META-INF/versions/999/A.class", createClass("A", "future"));
    try (ClassPath plain = openInputs(writeFile("plain.jar", createZip(entries)))) {
      assertThat(findMarker(plain, "A")).isEqualTo("base");
    }
    entries.put(JarFile.MANIFEST_NAME, "Multi-Release: true\n".getBytes(UTF_8));
    try (ClassPath path = openInputs(writeFile("multi.jar", createZip(entries)))) {
      assertThat(findMarker(path, "A")).isEqualTo("eleven");
      assertThat(path.entries())
          .extracting(entry -> findMarker(path.getView(entry, path.getJdkRelease()), "A"))
          .containsExactly("base", "eleven", "future");
    }
  }

  @Test
  void readsTheJmodsInADirectory() throws IOException {
    ByteArrayOutputStream jmod = new ByteArrayOutputStream();
    jmod.write(new byte[] {'J', 'M', 1, 0});
    jmod.write(createZip(Map.of("classes/p/A.class", createClass("p/A", "jmod"))));
    Path file = writeFile("jmods/m.jmod", jmod.toByteArray());
    try (ClassPath path = openInputs(file.getParent())) {
      assertThat(path.entries())
          .extracting(ClassEntry::source)
          .containsExactly(file + "!/classes/p/A.class");
    }
    try (ClassPath path = ClassPath.open(null, List.of(file), List.of())) {
      assertThat(findMarker(path, "p/A")).isEqualTo("jmod");
    }
  }

  @Test
  void readsAJdkThatKeepsItsLibraryInJars() throws IOException {
    byte[] object = createClass("java/lang/Object", "old");
    writeFile("jdk/jre/lib/rt.jar", createZip(Map.of("java/lang/Object.class", object)));
    try (ClassPath path = ClassPath.open(dir.resolve("jdk"), List.of(), List.of())) {
      assertThat(findMarker(path, "java/lang/Object")).isEqualTo("old");
    }
  }

  @Test
  void rejectsAnEntryThatInflatesBeyondTheLimitOrItsStatedSize() throws IOException {
    byte[] jar = createZip(Map.of("A.class", new byte[ClassEntry.SIZE_LIMIT + 1]));
    try (ClassPath path = openInputs(writeFile("huge.jar", jar))) {
      assertThatThrownBy(path.entries().get(0)::read)
          .hasMessageEndingWith("huge.jar!/A.class: 33554433 bytes is over the limit of 32 MiB");
    }
    ByteBuffer items = ByteBuffer.wrap(jar).order(ByteOrder.LITTLE_ENDIAN);
    int centralDirectory = items.getInt(jar.length - 6);
    items.putInt(centralDirectory + 24, 100);
    try (ClassPath path = openInputs(writeFile("false-size.jar", jar))) {
      assertThatThrownBy(path.entries().get(0)::read)
          .hasMessageEndingWith(
              "false-size.jar!/A.class: the entry does not inflate to its stated 100 bytes");
    }
  }

  @Test
  void namesAPathThatItCannotUse() throws IOException {
    Path text = writeFile("notes.jar", "hello".getBytes(UTF_8));
    assertThatThrownBy(() -> openInputs(text))
        .hasMessageStartingWith(text + ": not a class file, a jar or a jmod");
    assertThatThrownBy(() -> openInputs(dir.resolve("absent")))
        .isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> ClassPath.open(dir, List.of(), List.of()))
        .hasMessageStartingWith(dir + ": not a JDK's home");
  }
}
