package org.jvmtck.verifier.format;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_METHOD_TYPE_VERSION;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASS_ONE_ENTRY;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_UNIQUE;
import static org.jvmtck.verifier.format.FormatFixtures.*;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Rules;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;

/** Checks that a built-in case cannot make on a JVM. The cases test each single rule. */
class FormatCheckerTest {
  @Test
  void reportsTruncationAtAnyLength() throws IOException {
    byte[] whole =
        Files.readAllBytes(Path.of(URI.create("jrt:/java.base/java/util/Comparator.class")));

    assertThat(findViolatedClause(whole, SPEC)).isNull();
    for (int length = 0; length < whole.length; length++) {
      assertThat(findViolatedClause(Arrays.copyOf(whole, length), SPEC)).isEqualTo(NOT_TRUNCATED);
    }
  }

  @Test
  void previewFeaturesLoadOnlyWhenEnabledAndOnlyInTheirOwnRelease() {
    assertThat(findViolatedClause(createClassOfVersion(70, 65535), SPEC))
        .isEqualTo(PREVIEW_NOT_ENABLED);
    assertThat(findViolatedClause(createClassOfVersion(70, 65535), SPEC.withPreview(true)))
        .isNull();
    assertThat(findViolatedClause(createClassOfVersion(68, 65535), SPEC.withPreview(true)))
        .isEqualTo(PREVIEW_OF_OLDER_RELEASE);
  }

  @Test
  void aLaterVersionIsUnsupportedEvenIfItsLayoutIsUnknown() {
    byte[] future = createClassOfVersion(71, 0);
    future[10] = 21;

    Rejection rejection = requireNonNull(findRejection(future, SPEC));
    assertThat(rejection.error()).isEqualTo(JavaError.UNSUPPORTED_CLASS_VERSION);
    assertThat(rejection.message()).isEqualTo("version 71.0 is newer than 70.0, the last of SE 26");
  }

  @Test
  void acceptsAMethodTypeInAnOldFileOnlyInSe8() {
    byte[] old = createClass(writer -> writer.newMethodType("()V"));
    old[7] = 50;

    assertThat(findViolatedClause(old, Rules.of(Edition.SE_8, Dialect.SPEC))).isNull();
    assertThat(findViolatedClause(old, Rules.of(Edition.SE_8, Dialect.HOTSPOT)))
        .isEqualTo(TAG_METHOD_TYPE_VERSION);
    assertThat(findViolatedClause(old, Rules.of(Edition.SE_11, Dialect.SPEC)))
        .isEqualTo(TAG_METHOD_TYPE_VERSION);
  }

  private static byte[] createClassOfVersion(int major, int minor) {
    return createClass(writer -> writer.visit(minor << 16 | major, 0, "Demo", null, "Base", null));
  }

  @Test
  void reportsLocationAndCause() {
    assertThat(getMessage(createClass(writer -> writer.newClass("a.b"))))
        .isEqualTo("constant #6 (Class): \"a.b\" has a period in a class name");
    assertThat(
            getMessage(
                createClass(
                    writer -> writer.visitField(ACC_FINAL | ACC_VOLATILE, "f", "I", null, null))))
        .isEqualTo("field f:I: the flags are 0x0050, but a final field cannot be volatile");
    assertThat(
            getMessage(
                createClass(writer ->
                    writer.visitAttribute(
                        createAttribute("SourceFile", new ByteVector().putShort(2))))))
        .isEqualTo(
            "SourceFile attribute: sourcefile_index must be a constant of kind Utf8, but #2 is of kind Class");
    assertThat(getMessage(createClass(writer -> writer.newClass("a".repeat(60_000) + ";"))))
        .hasSizeLessThan(200);
  }

  private static String getMessage(byte[] file) {
    return requireNonNull(findRejection(file, SPEC)).message();
  }

  @Test
  void namesTheInvalidMethod() {
    byte[] file = createClass(writer -> writer.visitMethod(0, "m", "(I)V", null, null));
    assertThat(requireNonNull(findRejection(file, SPEC)).method()).isEqualTo("m(I)V");
  }

  @Test
  void reportsWhetherHotSpotToleratesARejection() {
    Verifier verifier = Verifier.of(getClass().getClassLoader());
    byte[] tolerated = createClass(writer -> writer.newMethodType("(" + "J".repeat(128) + ")V"));
    byte[] rejected = createClass(writer -> writer.newMethodType("(V)V"));

    assertThat(verifier.verify(tolerated).rejections())
        .extracting(Rejection::hotSpotTolerates)
        .containsExactly(true);
    assertThat(verifier.verify(rejected).rejections())
        .extracting(Rejection::hotSpotTolerates)
        .containsExactly(false);
  }

  @Test
  void annotationsNestedAMillionDeepPass() {
    byte[] file =
        createClass(writer -> {
          int type = writer.newUTF8("LA;");
          ByteVector contents = new ByteVector().putShort(1);
          for (int depth = 0; depth < 1_000_000; depth++) {
            contents.putShort(type).putShort(1).putShort(type).putByte('@');
          }
          writer.visitAttribute(
              createAttribute("RuntimeVisibleAnnotations", contents.putShort(type).putShort(0)));
        });
    assertThat(findViolatedClause(file, SPEC)).isNull();
  }

  @Test
  void aChainOfThirtyThousandDynamicConstantsPasses() {
    int length = 30_000;
    Handle bootstrap = new Handle(H_INVOKESTATIC, "B", "b", "()V", false);
    byte[] file =
        createClass(writer -> {
          for (int i = 0; i < length; i++) {
            writer.newConst(new ConstantDynamic("c", "I", bootstrap, i));
          }
        });
    // ASM would recurse to write the chain, so each entry's argument is redirected afterwards.
    ClassFile read = ClassFile.read(file);
    for (int i = 1; i < length; i++) {
      int previous = read.getConstantPool().getCount() - 2 - 2 * (length - i);
      int argument = file.length - 6 * (length - i) + 4;
      file[argument] = (byte) (previous >> 8);
      file[argument + 1] = (byte) previous;
    }

    int last = ClassFile.read(file).getBootstrapMethods().get(length - 1).argumentIndices().get(0);
    assertThat(read.getConstantPool().getBootstrapMethodIndex(last)).isEqualTo(length - 2);
    assertThat(findViolatedClause(file, SPEC)).isNull();
  }

  /** Scanning or comparing the texts once for each method would take 4 billion steps. */
  @Test
  void findsOneDuplicateAmongTheMaximumOfMethods() {
    String stem = "a".repeat(32_000);
    String[] names = new String[256];
    String[] descriptors = new String[256];
    Arrays.setAll(names, i -> stem + i);
    Arrays.setAll(descriptors, i -> "(L" + stem + i + ";)V");
    byte[] file =
        createClass(writer -> {
          for (int i = 0; i < 65534; i++) {
            writer.visitMethod(ACC_NATIVE, names[i % 256], descriptors[i / 256], null, null);
          }
          writer.visitMethod(ACC_NATIVE, names[3], descriptors[200], null, null);
        });
    assertThat(findViolatedClause(file, SPEC)).isEqualTo(METHOD_UNIQUE);
  }

  @Test
  void hotSpotRejectsADuplicateInnerClassUnlessACycleComesFirst() {
    assertThat(findViolatedClause(createClassWithDuplicateEntry(false), HOTSPOT))
        .isEqualTo(INNER_CLASS_ONE_ENTRY);
    assertThat(findViolatedClause(createClassWithDuplicateEntry(true), HOTSPOT)).isNull();
    assertThat(findViolatedClause(createClassWithDuplicateEntry(true), SPEC))
        .isEqualTo(INNER_CLASS_ONE_ENTRY);
  }

  private static byte[] createClassWithDuplicateEntry(boolean circular) {
    int length = 30_000;
    return createClass(writer -> {
      int name = writer.newUTF8("Simple");
      ByteVector entries = new ByteVector().putShort(length + 2);
      for (int i = 0; i < length; i++) {
        int outer = circular ? (i + 1) % length : i + 1;
        entries.putShort(writer.newClass("C" + i)).putShort(writer.newClass("C" + outer));
        entries.putShort(name).putShort(0);
      }
      for (int copy = 0; copy < 2; copy++) {
        entries.putShort(writer.newClass("Twice")).putShort(0).putShort(name).putShort(0);
      }
      writer.visitAttribute(createAttribute("InnerClasses", entries));
    });
  }
}
