package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Modified UTF-8 (4.4.7), and the strings made from it (4.4.3). */
final class Utf8Cases extends CaseProvider {
  private static final String PLACEHOLDER = "placeholder";

  private record MalformedUtf8(Clause clause, String hex) {}

  private static final List<MalformedUtf8> INVALID =
      List.of(
          new MalformedUtf8(UTF8_NO_ZERO_BYTE, "00"),
          new MalformedUtf8(UTF8_NO_HIGH_BYTE, "f09f9880"),
          new MalformedUtf8(UTF8_NO_HIGH_BYTE, "f0a080"),
          new MalformedUtf8(UTF8_NO_HIGH_BYTE, "f888808080"),
          new MalformedUtf8(UTF8_NO_HIGH_BYTE, "fe"),
          new MalformedUtf8(UTF8_NO_HIGH_BYTE, "ff"),
          new MalformedUtf8(UTF8_STRAY_CONTINUATION, "80"),
          new MalformedUtf8(UTF8_STRAY_CONTINUATION, "bf"),
          new MalformedUtf8(UTF8_STRAY_CONTINUATION, "a9a9"),
          new MalformedUtf8(UTF8_STRAY_CONTINUATION, "c3a9a9"),
          new MalformedUtf8(UTF8_STRAY_CONTINUATION, "e282acac"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "c3"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "c329"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "c3e9"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "c000"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "e2"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "e282"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "e242ac"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "e2822c"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "e282ec"),
          new MalformedUtf8(UTF8_CHARACTER_COMPLETE, "eda0bdedb8"),
          new MalformedUtf8(UTF8_SHORTEST_FORM, "c081"),
          new MalformedUtf8(UTF8_SHORTEST_FORM, "c1bf"),
          new MalformedUtf8(UTF8_SHORTEST_FORM, "e08080"),
          new MalformedUtf8(UTF8_SHORTEST_FORM, "e08181"),
          new MalformedUtf8(UTF8_SHORTEST_FORM, "e09fbf"));

  @Override
  protected void addCases() {
    for (MalformedUtf8 invalidText : INVALID) {
      add(
          buildMalformedCase(
              invalidText.clause(), "bytes " + invalidText.hex(), 52, invalidText.hex()));
      add(
          buildMalformedCase(
              invalidText.clause(),
              "bytes " + invalidText.hex() + " amid ascii",
              52,
              "41".repeat(9) + invalidText.hex() + "41".repeat(9)));
    }
    // JVMs scan ASCII a word at a time, and each position in the word is a separate test.
    for (int before = 1; before <= 8; before++) {
      String ascii = "41".repeat(before);
      add(buildMalformedCase(UTF8_NO_ZERO_BYTE, "zero byte after " + before, 52, ascii + "00"));
      add(
          buildMalformedCase(
              UTF8_STRAY_CONTINUATION, "high bit after " + before, 52, ascii + "80"));
    }
    add(buildMalformedCase(UTF8_NO_ZERO_BYTE, "zero byte v45", 45, "00"));
    add(buildMalformedCase(UTF8_NO_HIGH_BYTE, "four byte form v45", 45, "f09f9880"));
    add(buildMalformedCase(UTF8_CHARACTER_COMPLETE, "incomplete v45", 45, "e282"));
    for (String overlong : List.of("c181", "e09fbf")) {
      // Compilers of the day wrote these, and their libraries are still in use.
      add(
          buildOptionallyRejectedCase(
              UTF8_SHORTEST_FORM,
              "overlong " + overlong + " v47",
              buildClassWithUtf8(47, overlong)));
      add(buildMalformedCase(UTF8_SHORTEST_FORM, "overlong " + overlong + " v48", 48, overlong));
    }
    addStringCases();
  }

  private void addStringCases() {
    add(buildDecodingCase(STRING_INFO_VALUE, "empty string", ""));
    add(
        buildDecodingCase(
            STRING_INFO_VALUE,
            "characters that names forbid",
            "2e3b5b2f3c",
            '.',
            ';',
            '[',
            '/',
            '<'));
    add(buildDecodingCase(UTF8_ONE_BYTE, "ends of the one byte range", "017f", 1, 0x7f));
    add(
        buildDecodingCase(
            UTF8_ONE_BYTE, "line ends and a backslash", "0d0a5c6e", 13, 10, '\\', 'n'));
    add(buildDecodingCase(UTF8_TWO_BYTES, "null character", "c080", 0));
    add(buildDecodingCase(UTF8_TWO_BYTES, "text after a null character", "41c08042", 'A', 0, 'B'));
    add(buildDecodingCase(UTF8_TWO_BYTES, "latin 1", "c280c3bf", 0x80, 0xff));
    add(buildDecodingCase(UTF8_TWO_BYTES, "just beyond latin 1", "c3bfc480", 0xff, 0x100));
    add(buildDecodingCase(UTF8_TWO_BYTES, "end of the two byte range", "dfbf", 0x7ff));
    add(buildDecodingCase(UTF8_THREE_BYTES, "start of the three byte range", "e0a080", 0x800));
    add(
        buildDecodingCase(
            UTF8_THREE_BYTES, "beside the surrogates", "ed9fbfee8080", 0xd7ff, 0xe000));
    add(buildDecodingCase(UTF8_THREE_BYTES, "byte order mark kept", "efbbbf41", 0xfeff, 'A'));
    add(buildDecodingCase(UTF8_THREE_BYTES, "noncharacters", "efbfbeefbfbf", 0xfffe, 0xffff));
    add(buildDecodingCase(UTF8_THREE_BYTES, "lone high surrogate", "eda080", 0xd800));
    add(buildDecodingCase(UTF8_THREE_BYTES, "lone low surrogate", "edbfbf", 0xdfff));
    add(
        buildDecodingCase(
            UTF8_THREE_BYTES,
            "high surrogate before ascii",
            "eda080414243",
            0xd800,
            'A',
            'B',
            'C'));
    add(buildDecodingCase(UTF8_THREE_BYTES, "surrogates reversed", "edb080eda080", 0xdc00, 0xd800));
    add(
        buildDecodingCase(
            UTF8_SUPPLEMENTARY, "first supplementary character", "eda080edb080", 0xd800, 0xdc00));
    add(
        buildDecodingCase(
            UTF8_SUPPLEMENTARY, "last supplementary character", "edafbfedbfbf", 0xdbff, 0xdfff));
    add(
        buildDecodingCase(
            UTF8_LENGTH,
            "every size in one string",
            "41c3a9e282aceda0bdedb88042",
            'A',
            0xe9,
            0x20ac,
            0xd83d,
            0xde00,
            'B'));
    add(buildDecodingCase(UTF8_LENGTH, "combining accent kept apart", "65cc81", 'e', 0x301));
  }

  private static Case buildMalformedCase(Clause clause, String name, int version, String hex) {
    return buildRejectedCase(
        clause,
        name,
        buildClassWithUtf8(version, hex),
        buildClassWithUtf8(version, "41".repeat(hex.length() / 2)));
  }

  /** No other constant uses this one. */
  private static ClassUnderTest buildClassWithUtf8(int version, String hex) {
    return ofClass(version, raw -> raw.constantPool.add(encodeUtf8(hex)));
  }

  private static byte[] encodeUtf8(String hex) {
    return new Bytes()
        .u1(RawClass.UTF8)
        .u2(hex.length() / 2)
        .raw(HexFormat.of().parseHex(hex))
        .toArray();
  }

  private static Case buildDecodingCase(Clause clause, String name, String hex, int... chars) {
    ClassBuilder test =
        classFile("Test")
            .entryPoint(code -> {
              code.push(PLACEHOLDER)
                  .invoke(INVOKEVIRTUAL, "java/lang/String", "length", "()I")
                  .printValue("I");
              for (int i = 0; i < chars.length; i++) {
                code.push(PLACEHOLDER)
                    .push(i)
                    .invoke(INVOKEVIRTUAL, "java/lang/String", "charAt", "(I)C")
                    .printValue("C");
              }
              code.op(RETURN);
            })
            .edit(raw -> raw.constantPool.set(raw.utf8(PLACEHOLDER), encodeUtf8(hex)));
    return tckCase(clause, name)
        .valid(
            program(test),
            prints(chars.length).then(prints(IntStream.of(chars).boxed().toArray())));
  }
}
