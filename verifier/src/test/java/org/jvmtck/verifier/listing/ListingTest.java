package org.jvmtck.verifier.listing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

class ListingTest {
  private static byte[] createClass(Consumer<ClassWriter> contents) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "p/Demo", null, "java/lang/Object", null);
    contents.accept(writer);
    return writer.toByteArray();
  }

  private static byte[] createMethod(Consumer<MethodVisitor> code) {
    return createClass(writer -> {
      MethodVisitor method = writer.visitMethod(Opcodes.ACC_STATIC, "m", "()V", null, null);
      code.accept(method);
      method.visitMaxs(3, 400);
    });
  }

  private static byte[] createRawCode(int... bytes) {
    return createMethod(method -> Arrays.stream(bytes).forEach(method::visitInsn));
  }

  private static List<String> lines(byte[] classFile) {
    return listing(classFile).lines().map(String::strip).toList();
  }

  private static byte[] readJdkClass(String name) throws IOException {
    return Files.readAllBytes(Path.of(URI.create("jrt:/java.base/" + name + ".class")));
  }

  @Test
  void listsInstructionsHandlersAndFrames() {
    Label start = new Label();
    Label end = new Label();
    byte[] file =
        createMethod(method -> {
          method.visitTryCatchBlock(start, end, end, null);
          method.visitLabel(start);
          method.visitIntInsn(Opcodes.BIPUSH, -7);
          method.visitIincInsn(300, -2);
          method.visitTableSwitchInsn(-1, 0, end, start, end);
          method.visitLabel(end);
          method.visitFrame(
              Opcodes.F_FULL, 1, new Object[] {Opcodes.LONG}, 2, new Object[] {"[I", start});
          method.visitLookupSwitchInsn(start, new int[] {9}, new Label[] {end});
          method.visitIntInsn(Opcodes.NEWARRAY, Opcodes.T_LONG);
          method.visitJumpInsn(Opcodes.IFNULL, end);
        });
    assertThat(lines(file))
        .startsWith("class p/Demo", "version: 61.0", "flags: 0x0001 ACC_PUBLIC")
        .endsWith(
            "max_stack: 3, max_locals: 400",
            "0: bipush -7",
            "2: wide iinc 300, -2",
            "8: tableswitch -1 to 0, default 32",
            "-1 -> 0",
            "0 -> 32",
            "32: lookupswitch 1 keys, default 0",
            "9 -> 32",
            "52: newarray long",
            "54: ifnull 32",
            "Exception table:",
            "0 up to 32 -> 32 catches any",
            "StackMapTable:",
            "32: full, locals [long], stack [[I, uninitialized(0)]");
  }

  @Test
  void showsInvalidOperandsAndStopsAtAnUnknownOpcode() {
    assertThat(lines(createRawCode(Opcodes.NEW, 255, 255, Opcodes.NEWARRAY, 3, 250, 0)))
        .endsWith(
            "0: new #65535  // <#65535 is no constant>",
            "3: newarray <atype 3>",
            "5: <opcode 250>",
            "!! the code from offset 5 on cannot be decoded into instructions");
  }

  @Test
  void escapesControlCharacters() {
    byte[] file = createClass(writer -> writer.visitField(0, "a\n\033[2J", "I", null, null));
    assertThat(lines(file)).contains("field a\\n\\u001b[2J:I");
  }

  @Test
  void listsAnnotations() {
    int field = TypeReference.newTypeReference(TypeReference.FIELD).getValue();
    byte[] file =
        createClass(writer -> {
          AnnotationVisitor annotation =
              writer
                  .visitField(0, "f", "[I", null, null)
                  .visitTypeAnnotation(field, TypePath.fromString("["), "LA;", true);
          annotation.visit("sizes", new long[] {5});
          annotation.visitEnum("kind", "LKind;", "ONE");
          annotation.visitEnd();
        });
    assertThat(lines(file))
        .endsWith("field > array component: @LA;", "sizes = array of 1", "5L", "kind = LKind;.ONE");
  }

  @Test
  void stopsAtDeeplyNestedAnnotations() {
    byte[] file =
        createClass(writer -> {
          AnnotationVisitor level = writer.visitAnnotation("LA;", true);
          for (int i = 0; i < 100_000; i++) {
            AnnotationVisitor inner = level.visitAnnotation("value", "LA;");
            level.visitEnd();
            level = inner;
          }
        });
    assertThat(lines(file)).endsWith("!! values nested more than 100 deep are not listed");
  }

  @Test
  void readsEveryAttributeOfRealClassesToItsEnd() throws IOException {
    for (String name : List.of("module-info", "java/lang/String", "java/lang/Deprecated")) {
      assertThat(Listing.write(readJdkClass(name), true, line -> {})).as(name).isTrue();
    }
    assertThat(listing(readJdkClass("module-info"))).containsPattern("exports #\\d+ java/lang,");
  }

  @Test
  void reportsWhereATruncatedFileEnds() throws IOException {
    byte[] file = readJdkClass("java/lang/Number");
    for (int length = 0; length < file.length; length++) {
      assertThat(listing(Arrays.copyOf(file, length)))
          .contains("!! the file ends at byte " + length);
    }
  }

  @Test
  void listsRandomlyCorruptedFiles() throws IOException {
    byte[] file = readJdkClass("java/util/OptionalInt");
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      byte[] damaged = file.clone();
      damaged[8 + random.nextInt(file.length - 8)] = (byte) random.nextInt();
      assertThat(listing(damaged)).contains("version: ");
    }
  }

  private static String listing(byte[] classFile) {
    StringBuilder text = new StringBuilder();
    Listing.write(classFile, true, line -> text.append(line).append('\n'));
    return text.toString();
  }
}
