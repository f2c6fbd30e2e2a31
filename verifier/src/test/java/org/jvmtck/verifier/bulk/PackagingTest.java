package org.jvmtck.verifier.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.bulk.Workspace.*;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Verdict;
import org.objectweb.asm.ClassWriter;

/** Everything that an artifact ships is verified, as the JVM that loads it would see it. */
class PackagingTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";
  private static final String OBJECT = "java/lang/Object";

  private final Workspace workspace;

  PackagingTest(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private static byte[] createInvalidJar() throws IOException {
    return createZip("p/Bad.class", createInvalidClass("p/Bad"));
  }

  @ParameterizedTest
  @CsvSource({
    "boot.jar, BOOT-INF/lib/a.jar",
    "app.war, WEB-INF/lib/a.JAR",
    "library.aar, classes.jar",
    "library.aar, libs/a.jar",
    "app.ear, a.war",
    "distribution.zip, app/lib/a.jar",
    "plain.jar, resources/agent.jar"
  })
  void rejectsAnInvalidClassInANestedArchive(String outer, String inner) throws IOException {
    Path file = workspace.writeZip(outer, inner, createInvalidJar());
    assertThat(verify(file).findings())
        .extracting(finding -> finding.location().source())
        .containsExactly(file + "!/" + inner + "!/p/Bad.class");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.war", "a.zip", "a.JAR", "a.aar", "a.ear"})
  void opensEveryKindOfArchiveInADirectory(String name) throws IOException {
    workspace.writeFile(name, createInvalidJar());
    assertThat(verify(workspace.root()).summary().hasFailures()).isTrue();
  }

  @Test
  void reportsEveryFileThatItSkips() throws IOException {
    workspace.writeZip(
        "a.jar", "data.zip", "text", "A.CLASS", createClass("A"), "WEB-INF/lib/b.jar", "text");
    workspace.writeFile("B.class", createClass("B"));
    workspace.writeFile("truncated.war", new byte[] {'P', 'K'});
    Result result = verify(workspace.root());
    assertThat(result.summary().getNotes())
        .satisfiesExactlyInAnyOrder(
            note -> assertThat(note).contains("a.jar!/data.zip: skipped"),
            note -> assertThat(note).contains("a.jar!/A.CLASS: skipped"));
    assertThat(result.errors())
        .satisfiesExactly(
            error -> assertThat(error).contains("a.jar!/WEB-INF/lib/b.jar: not a class file"),
            error -> assertThat(error).contains("truncated.war: not a class file"));
    assertThat(result.summary().isComplete()).isFalse();
    assertThat(result.summary().getVerdictCount(Verdict.Status.ACCEPTED)).isOne();
  }

  @Test
  void limitsTheNestingDepth() throws IOException {
    byte[] archive = createInvalidJar();
    for (int depth = 0; depth < 4; depth++) {
      archive = createZip("a.jar", archive);
    }
    assertThat(verify(workspace.writeFile("four.jar", archive)).findings()).hasSize(1);
    assertThat(verify(workspace.writeZip("five.jar", "a.jar", archive)).errors())
        .singleElement()
        .asString()
        .endsWith("over the limit of 4 levels of nesting");
  }

  @Test
  void limitsTheNumberOfNestedArchives() throws IOException {
    byte[] archive = createZip("empty.txt", "");
    for (int depth = 0; depth < 4; depth++) {
      Object[] entries = new Object[2 * 20];
      for (int i = 0; i < entries.length; i += 2) {
        entries[i] = i + ".jar";
        entries[i + 1] = archive;
      }
      archive = createZip(entries);
    }
    assertThat(verify(workspace.writeFile("many.jar", archive)).errors())
        .singleElement()
        .asString()
        .endsWith("over the limit of 4096 nested archives");
  }

  @ParameterizedTest
  @CsvSource({"3000000000, over the limit of 2 GiB", "10, does not inflate to its stated 10"})
  void limitsTheSizeOfANestedArchive(long statedSize, String reason) throws IOException {
    byte[] archive = createZip("WEB-INF/lib/a.jar", createInvalidJar());
    ByteBuffer fields = ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN);
    fields.putInt(fields.getInt(archive.length - 6) + 24, (int) statedSize);
    assertThat(verify(workspace.writeFile("a.war", archive)).errors())
        .singleElement()
        .asString()
        .contains(reason);
  }

  @Test
  void resolvesEachApplicationAgainstItsOwnLibraries() throws IOException {
    byte[] subclass = createClass(V1_8, "Sub", "Base");
    Path first =
        workspace.writeZip(
            "a.war",
            "WEB-INF/lib/base.jar",
            createZip("Base.class", createClass(ACC_FINAL, "Base", _ -> {})));
    Path second =
        workspace.writeZip(
            "b.war",
            "WEB-INF/classes/Sub.class",
            subclass,
            "WEB-INF/lib/base.jar",
            createZip("Base.class", createClass("Base")));
    assertThat(verify(first, second).findings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "com/acme/Other.class, Good, false",
    "com/acme/Other.class, com/acme/Good, false",
    "com/acme/Good.class, Good, false",
    "classes/com/acme/Good.class, com/acme/Good, false",
    "BOOT-INF/classes/Good.class, com/acme/Good, false",
    "BOOT-INF/classes/com/acme/Good.class, com/acme/Good, true",
    "WEB-INF/classes/com/acme/Good.class, com/acme/Good, true",
    "META-INF/versions/9/com/acme/Good.class, com/acme/Good, true",
    "META-INF/agent/com/acme/Good.class, com/acme/Good, true",
    "bundled/com/acme/Good.class, com/acme/Good, true"
  })
  void requiresAnEntryToDeclareTheClassOfItsPath(String path, String name, boolean isValid)
      throws IOException {
    Path jar =
        workspace.writeZip(
            "a.jar", MANIFEST, "Bundle-ClassPath: ., bundled\n", path, createClass(name));
    assertThat(verify(jar).getCauses())
        .isEqualTo(isValid ? List.of() : List.of("5.3.5#wrong-name"));
  }

  @Test
  void acceptsALoneClassFileUnderAnyName() throws IOException {
    Path file = workspace.writeFile("classes/p/Other.class", createClass("p/Good"));
    assertThat(verify(file).findings()).isEmpty();
    assertThat(verify(file.getParent()).getCauses()).containsExactly("5.3.5#wrong-name");
    Files.move(file, file.resolveSibling("Good.class"));
    assertThat(verify(file.getParent()).findings()).isEmpty();
    assertThat(verify(workspace.root()).findings()).isEmpty();
  }

  @Test
  void skipsTheVersionsThatAnEditionDoesNotLoad() throws IOException {
    Path jar =
        workspace.writeZip(
            "a.jar",
            MANIFEST,
            "Multi-Release: true\n",
            "Base.class",
            createClass("Base"),
            "Sub.class",
            createClass(V1_8, "Sub", "Base"),
            "META-INF/versions/17/Base.class",
            createClass(V17, "Base", OBJECT),
            "META-INF/versions/25/Base.class",
            createClass(ACC_FINAL, "Base", _ -> {}),
            "META-INF/versions/25/New.class",
            createClass(V25, "New", OBJECT));
    Result result =
        check(
            ClassPath.open(null, List.of(), List.of(jar)),
            options -> options.edition(Edition.SE_17));
    assertThat(result.findings()).isEmpty();
    assertThat(result.summary().getNotes())
        .containsExactly(
            jar + ": skipped 2 classes under META-INF/versions that Java 17 does not load");
    assertThat(verify(jar).getCauses()).containsExactly("5.3.5#superclass-is-final");
  }

  @Test
  void rejectsAClassThatIsTooNewForItsVersionDirectory() throws IOException {
    Path jar =
        workspace.writeZip(
            "a.jar",
            MANIFEST,
            "Multi-Release: true\n",
            "META-INF/versions/11/A.class",
            createClass(V25, "A", OBJECT));
    assertThat(verify(jar).findings())
        .singleElement()
        .satisfies(
            finding -> assertThat(finding.error()).isEqualTo(JavaError.UNSUPPORTED_CLASS_VERSION))
        .extracting(Finding::message)
        .isEqualTo(
            "A: version 69 requires Java 25, but Java 11 loads the file from META-INF/versions/11");
  }

  @Test
  void followsTheClassPathOfAManifest() throws IOException {
    workspace.writeZip(
        "lib/b c.jar",
        MANIFEST,
        "Class-Path: ../a.jar classes/\n",
        "B.class",
        createClass(V1_8, "B", "C"));
    workspace.writeFile("lib/classes/C.class", createClass("C"));
    Path jar =
        workspace.writeZip(
            "a.jar",
            MANIFEST,
            "Class-Path: absent.jar lib/b%20c.jar\n",
            "A.class",
            createClass(V1_8, "A", "B"));
    Result result = verify(jar);
    assertThat(result.summary().formatCounts())
        .isEqualTo("1 class: 1 accepted, 0 rejected, 0 unresolved.");
    assertThat(result.summary().getNotes()).singleElement().asString().contains("absent.jar");
  }

  @Test
  void checksALaterVersionByTheLatestRules() throws IOException {
    byte[] invalid = createInvalidClass("Bad");
    invalid[7] = 71;
    workspace.writeFile("Bad.class", invalid);
    workspace.writeFile("Good.class", createClass(71, "Good", OBJECT));
    Result result = verify(workspace.root());
    assertThat(result.findings()).extracting(Finding::error).containsExactly(JavaError.VERIFY);
    assertThat(result.summary().getNotes())
        .singleElement()
        .asString()
        .startsWith("checked 2 classes newer than version 70");
    assertThat(
            check(
                    ClassPath.open(null, List.of(), List.of(workspace.root())),
                    options -> options.edition(Edition.LATEST))
                .findings())
        .extracting(Finding::error)
        .containsExactly(JavaError.UNSUPPORTED_CLASS_VERSION, JavaError.UNSUPPORTED_CLASS_VERSION);
  }

  @Test
  void acceptsThePreviewFeaturesOfAnyReleaseWithoutAnEdition() {
    byte[] preview = createClass(V25 | V_PREVIEW, "A", OBJECT);
    Verifier verifier = Verifier.of(getClass().getClassLoader());
    assertThat(verifier.verify(preview).status()).isEqualTo(Verdict.Status.REJECTED);
    verifier.withPreview(true).assertAccepts(preview);
    assertThat(verifier.withPreview(true).withEdition(Edition.SE_26).verify(preview).status())
        .isEqualTo(Verdict.Status.REJECTED);
  }

  @Test
  void followsThePracticeOfCompilersByDefault() {
    ClassWriter namelessMember = new ClassWriter(0);
    namelessMember.visit(V17, 0, "A", null, OBJECT, null);
    namelessMember.visitInnerClass("A$1", "A", null, ACC_STATIC | ACC_SYNTHETIC);
    ClassWriter packageInfo = new ClassWriter(0);
    packageInfo.visit(V1_5, ACC_INTERFACE, "p/package-info", null, OBJECT, null);
    Verifier verifier = Verifier.of(getClass().getClassLoader());
    for (ClassWriter writer : List.of(namelessMember, packageInfo)) {
      verifier.assertAccepts(writer.toByteArray());
      assertThat(verifier.withDialect(Dialect.SPEC).verify(writer.toByteArray()).status())
          .isEqualTo(Verdict.Status.REJECTED);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "META-INF/MANIFEST.MF, classes/, 1",
    "meta-inf/manifest.mf, classes/, 1",
    "META-INF/MANIFEST.MF, classes, 0",
    "META-INF/MANIFEST.MF, lib[1].jar, 1",
    "META-INF/MANIFEST.MF, lib[1].jar/, 0"
  })
  void readsAManifestAsJavaDoes(String manifestName, String element, int acceptedCount)
      throws IOException {
    workspace.writeFile("classes/B.class", createClass("B"));
    workspace.writeZip("lib[1].jar", "B.class", createClass("B"));
    Path jar =
        workspace.writeZip(
            "a.jar",
            manifestName,
            "Class-Path: " + element + "\n",
            "A.class",
            createClass(V1_8, "A", "B"));
    assertThat(verify(jar).summary().getVerdictCount(Verdict.Status.ACCEPTED))
        .isEqualTo(acceptedCount);
  }

  @Test
  void reportsADanglingSymbolicLinkToAnArchive() throws IOException {
    Files.createSymbolicLink(workspace.root().resolve("x.jar"), Path.of("absent.jar"));
    assertThat(verify(workspace.root()).errors())
        .singleElement()
        .asString()
        .endsWith("x.jar: no such file or directory");
  }
}
