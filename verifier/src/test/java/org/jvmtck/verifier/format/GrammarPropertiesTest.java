package org.jvmtck.verifier.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.format.FormatFixtures.SPEC;
import static org.jvmtck.verifier.format.FormatFixtures.createClass;
import static org.jvmtck.verifier.format.FormatFixtures.findViolatedClause;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ModifiedUtf8;
import org.objectweb.asm.ClassWriter;

/** The scanners against a second, slow statement of each grammar. */
class GrammarPropertiesTest {
  /** The last byte of the last one is a slash with the high bit set. */
  private static final String SAMPLES = "a./;[>\u00af";

  private static final String NAME = "[^.;\\[/]+";
  private static final String CLASS_NAME = NAME + "(/" + NAME + ")*";
  private static final String TYPE = "\\[*([BCDFIJSZ]|L" + CLASS_NAME + ";)";

  @Example
  void checksClassConstants() {
    agreeOnEveryText("LI[/;.", 5, CLASS_NAME + "|\\[" + TYPE, ClassWriter::newClass);
  }

  @Example
  void checksFieldDescriptors() {
    agreeOnEveryText(
        "LV[/;I", 5, TYPE, (writer, text) -> writer.visitField(0, "f", text, null, null));
  }

  @Example
  void checksMethodDescriptors() {
    agreeOnEveryText(
        "()LV[;", 6, "\\((" + TYPE + ")*\\)(V|" + TYPE + ")", ClassWriter::newMethodType);
  }

  @Example
  void checksMethodNames() {
    agreeOnEveryText(
        "a.;[/<>\u013c",
        3,
        "[^.;\\[/<>]+",
        (writer, text) -> writer.visitMethod(ACC_NATIVE, text, "()V", null, null));
  }

  /** Names are read a word at a time, so each pair of characters is tried at each position. */
  @Example
  void checksNamesAcrossWordBoundaries() {
    for (int before = 1; before <= 17; before++) {
      String prefix = "a".repeat(before);
      for (String suffix : List.of("", "z".repeat(9))) {
        for (String pair : extendByOneChar(extendByOneChar(List.of(""), SAMPLES), SAMPLES)) {
          String text = prefix + pair + suffix;
          assertThat(findViolatedClause(createClass(writer -> writer.newClass(text)), SPEC) == null)
              .as(text)
              .isEqualTo(text.matches(CLASS_NAME));
          assertThat(
                  findViolatedClause(createClass(writer -> writer.newNameType(text, "()V")), SPEC)
                      == null)
              .as(text)
              .isEqualTo(text.matches("[^.;\\[/<>]+"));
        }
      }
    }
  }

  private static void agreeOnEveryText(
      String alphabet, int longest, String grammar, BiConsumer<ClassWriter, String> holder) {
    Pattern valid = Pattern.compile(grammar);
    List<String> texts = List.of("");
    for (int length = 0; length <= longest; length++) {
      for (String text : texts) {
        boolean passes =
            findViolatedClause(createClass(writer -> holder.accept(writer, text)), SPEC) == null;
        assertThat(passes).as(text).isEqualTo(valid.matcher(text).matches());
      }
      texts = length == longest ? List.of() : extendByOneChar(texts, alphabet);
    }
  }

  private static List<String> extendByOneChar(List<String> texts, String alphabet) {
    return texts.stream().flatMap(text -> alphabet.chars().mapToObj(c -> text + (char) c)).toList();
  }

  /** The well-formed texts are exactly those that come back when decoded and encoded again. */
  @Property(seed = "4", tries = 3000)
  void checksModifiedUtf8(@ForAll("generateMostlyAscii") byte[] text) {
    byte[] file = createClass(writer -> writer.newUTF8("?".repeat(text.length)));
    int start = ClassFile.read(file).getConstantPool().getUtf8Start(5);
    System.arraycopy(text, 0, file, start, text.length);

    boolean wellFormed =
        Arrays.equals(ModifiedUtf8.encode(ModifiedUtf8.decode(text, 0, text.length)), text);
    assertThat(findViolatedClause(file, SPEC) == null).isEqualTo(wellFormed);
  }

  @Provide
  Arbitrary<byte[]> generateMostlyAscii() {
    Arbitrary<Integer> edges =
        Arbitraries.of(0, 0x80, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xef, 0xf0);
    return Arbitraries.oneOf(
            Arbitraries.of(1, 0x7f), Arbitraries.of(0x41), Arbitraries.of(0x2f), edges)
        .map(Integer::byteValue)
        .array(byte[].class)
        .ofMaxSize(20);
  }
}
