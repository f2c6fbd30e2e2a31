package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.tck.cases.format.Utf8Location.Text;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Class names and unqualified names, wherever they stand (4.2.1, 4.2.2). */
final class NameCases extends CaseProvider {
  private static final List<Text> INVALID_NAMES =
      List.of(
          new Text(NAME_NOT_EMPTY, "empty name", ""),
          new Text(NAME_NO_PERIOD, "period", "a.b"),
          new Text(NAME_NO_SEMICOLON, "semicolon", "a;b"),
          new Text(NAME_NO_BRACKET, "bracket", "a[b"),
          new Text(NAME_NO_SLASH, "slash", "a/b"));

  private static final List<Text> INVALID_ENDS =
      List.of(
          new Text(NAME_NO_PERIOD, "first period", ".a"),
          new Text(NAME_NO_PERIOD, "period after a wide character", "\u20ac."),
          new Text(NAME_NO_SEMICOLON, "last semicolon", "a;"),
          new Text(NAME_NO_SEMICOLON, "semicolon after a null character", "a\0;"),
          new Text(NAME_NO_BRACKET, "first bracket", "[I"),
          new Text(NAME_NO_SLASH, "lone slash", "/"),
          new Text(NAME_NO_SLASH, "slash far into the name", "a".repeat(300) + "/"));

  private static final List<Text> ANGLE_BRACKET_NAMES =
      List.of(
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "less than", "a<b"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "greater than", "a>b"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "unknown special name", "<main>"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "init unclosed", "<init"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "init with a suffix", "<init>2"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "init in capitals", "<INIT>"),
          new Text(METHOD_NAME_NO_ANGLE_BRACKET, "clinit with a suffix", "<clinit>2"));

  private static final List<Text> UNUSUAL_NAMES =
      List.of(
          new Text(NAME_CHARACTERS, "hyphen", "a-b"),
          new Text(NAME_CHARACTERS, "first digit", "1a"),
          new Text(NAME_CHARACTERS, "space", " "),
          new Text(NAME_CHARACTERS, "keyword", "int"),
          new Text(NAME_CHARACTERS, "parentheses", "(a)"),
          new Text(NAME_CHARACTERS, "right bracket", "a]"),
          new Text(NAME_CHARACTERS, "punctuation", "!\"#%&'*+,:=?@\\^`{|}~"),
          new Text(NAME_CHARACTERS, "control characters", "\1\n\177"),
          new Text(NAME_CHARACTERS, "null character", "\0"),
          // The low byte of each is a period, a slash, a semicolon, a bracket or an angle bracket.
          new Text(NAME_CHARACTERS, "wide lookalikes", "\u012e\u012f\u013b\u015b\u013c\u013e"),
          new Text(NAME_CHARACTERS, "supplementary character", "\ud83d\ude00"));

  /** Each differs from a Java identifier, which old JVMs demanded, in one way. */
  private static final List<Text> NO_IDENTIFIERS =
      List.of(
          new Text(NAME_CHARACTERS, "first digit", "1a"),
          new Text(NAME_CHARACTERS, "brace", "a{"),
          new Text(NAME_CHARACTERS, "control character", "a\1"));

  private static final List<Text> INVALID_CLASS_NAMES =
      List.of(
          new Text(CLASS_NAME_NOT_EMPTY, "empty name", ""),
          new Text(CLASS_NAME_NO_PERIOD, "periods", "java.lang.Object"),
          new Text(CLASS_NAME_NO_PERIOD, "period in the last part", "a/b.class"),
          new Text(CLASS_NAME_NO_PERIOD, "parent folder", "../a"),
          new Text(CLASS_NAME_NO_BRACKET, "bracket", "a[]"),
          new Text(CLASS_NAME_NO_BRACKET, "bracket after a slash", "a/[I"),
          new Text(CLASS_NAME_PARTS_NOT_EMPTY, "first slash", "/a"),
          new Text(CLASS_NAME_PARTS_NOT_EMPTY, "last slash", "a/"),
          new Text(CLASS_NAME_PARTS_NOT_EMPTY, "two slashes", "a//b"),
          new Text(CLASS_NAME_PARTS_NOT_EMPTY, "lone slash", "/"));

  private static final List<Text> UNUSUAL_CLASS_NAMES =
      List.of(
          new Text(CLASS_NAME_CHARACTERS, "hyphen", "a-b/package-info"),
          new Text(CLASS_NAME_CHARACTERS, "digits and spaces", "1/2 3"),
          new Text(CLASS_NAME_CHARACTERS, "angle brackets", "<a>/b<c>"),
          new Text(CLASS_NAME_CHARACTERS, "parentheses", "a)V(b"),
          new Text(CLASS_NAME_CHARACTERS, "letter of a primitive", "I"),
          new Text(CLASS_NAME_CHARACTERS, "letter l", "L"),
          new Text(DESCRIPTOR_CHARACTERS, "wide characters", "\u013b/\u20ac\0\ud83d\ude00"));

  private static final List<Utf8Location> CLASS_NAME_SITES =
      List.of(
          Utf8Location.CLASS,
          Utf8Location.CLASS.wrapText("array class constant", "[L", "a/b", ";"),
          Utf8Location.FIELD_TYPE.wrapText("field type", "L", "a/b", ";"),
          Utf8Location.METHOD_TYPE.wrapText("parameter type", "(IL", "a/b", ";I)V"),
          Utf8Location.METHOD_TYPE.wrapText("return type", "()[L", "a/b", ";"),
          Utf8Location.METHODREF_TYPE.wrapText("methodref parameter", "(L", "a/b", ";)V"));

  @Override
  protected void addCases() {
    for (Utf8Location site : Utf8Location.FIELD_NAMES) {
      INVALID_NAMES.forEach(text -> add(site.buildRejectedCase(text)));
      add(site.buildAcceptedCase(new Text(FIELD_NAME_ANGLE_BRACKETS, "angle brackets", "a<b>")));
      add(site.buildAcceptedCase(new Text(FIELD_NAME_ANGLE_BRACKETS, "init", "<init>")));
      add(site.buildAcceptedCase(new Text(FIELD_NAME_ANGLE_BRACKETS, "clinit", "<clinit>")));
      add(site.buildAcceptedCase(new Text(NAME_CHARACTERS, "no identifier", "1 a-b")));
    }
    for (Utf8Location site : Utf8Location.METHOD_NAMES) {
      INVALID_NAMES.forEach(text -> add(site.buildRejectedCase(text)));
      // 4.4.6 takes a field's name too, and only SE 8 says that a call site has a method's.
      boolean isOpen = site.equals(Utf8Location.CALL_SITE);
      ANGLE_BRACKET_NAMES.forEach(
          text -> add(isOpen ? site.buildUnspecifiedCase(text) : site.buildRejectedCase(text)));
      add(site.buildAcceptedCase(new Text(NAME_CHARACTERS, "no identifier", "1 a-b")));
    }
    for (Utf8Location site : List.of(Utf8Location.FIELD, Utf8Location.METHOD)) {
      INVALID_ENDS.forEach(text -> add(site.buildRejectedCase(text)));
      INVALID_NAMES.forEach(text -> add(site.buildRejectedCase(text, 48)));
      add(site.buildAcceptedCase(UNUSUAL_NAMES.get(0), 48));
      add(site.buildAcceptedCase(UNUSUAL_NAMES.get(0), 49));
    }
    NO_IDENTIFIERS.forEach(text -> add(Utf8Location.FIELD.buildAcceptedCase(text, 48)));
    UNUSUAL_NAMES.forEach(text -> add(buildMemberAccessCase(text)));
    addClassNameCases();
  }

  private void addClassNameCases() {
    for (Utf8Location site : CLASS_NAME_SITES) {
      INVALID_CLASS_NAMES.forEach(text -> add(site.buildRejectedCase(text)));
      UNUSUAL_CLASS_NAMES.forEach(text -> add(site.buildAcceptedCase(text)));
    }
    Utf8Location constant = Utf8Location.CLASS;
    for (int version : new int[] {48, 49}) {
      INVALID_CLASS_NAMES.forEach(text -> add(constant.buildRejectedCase(text, version)));
      add(constant.buildAcceptedCase(UNUSUAL_CLASS_NAMES.get(0), version));
    }
    for (int version : new int[] {45, 48, 49, 52}) {
      add(
          constant.buildRejectedCase(
              new Text(CLASS_NAME_NO_SEMICOLON, "descriptor form", "Ljava/lang/Object;"), version));
    }
    add(
        constant.buildRejectedCase(
            new Text(CLASS_NAME_PARTS_NOT_EMPTY, "two first slashes", "//a"), 48));
    add(constant.buildRejectedCase(new Text(CLASS_NAME_NO_SEMICOLON, "semicolon", "a;b")));
    add(constant.buildRejectedCase(new Text(CLASS_NAME_NO_SEMICOLON, "last semicolon", "a/b;")));
    add(
        constant.buildRejectedCase(
            new Text(CLASS_NAME_NO_SEMICOLON, "generic signature", "a<Lb;>")));
  }

  /** A JVM must also tell such a name from one that merely starts with it. */
  private static Case buildMemberAccessCase(Text odd) {
    String name = odd.text();
    ClassBuilder test =
        classFile("Test")
            .field(ACC_STATIC, name + "x", "I", 100)
            .field(ACC_STATIC, name, "I", 40)
            .method(ACC_STATIC, name + "x", "()I", code -> code.push(100).op(IRETURN))
            .method(ACC_STATIC, name, "()I", code -> code.push(2).op(IRETURN))
            .entryPoint(
                "()I",
                code ->
                    code.field(GETSTATIC, "Test", name, "I")
                        .invoke(INVOKESTATIC, "Test", name, "()I")
                        .op(IADD, IRETURN));
    return tckCase(odd.clause(), "members used by a name with " + odd.label())
        .valid(program(test), returns(42));
  }
}
