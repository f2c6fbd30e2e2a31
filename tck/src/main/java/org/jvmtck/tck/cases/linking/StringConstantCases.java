package org.jvmtck.tck.cases.linking;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** String constants: their characters, and the one instance for each (5.1). */
final class StringConstantCases extends CaseProvider {
  private static final String STRING = "java/lang/String";

  @Override
  protected void addCases() {
    addStringCases();
    addInterningCases();
  }

  private void addStringCases() {
    record Row(String name, String text) {}
    for (Row row :
        List.of(
            new Row("empty", ""),
            new Row("a null character inside", "a\0b"),
            new Row("the ends of one and two bytes", "\u007f\u0080\u07ff"),
            new Row("the ends of Latin-1", "\u00ff\u0100"),
            new Row("the ends of three bytes", "\u0800\uffff"),
            new Row("a surrogate pair", "\ud83d\ude00"),
            new Row("a lone high surrogate", "\ud800x"),
            new Row("surrogates in the wrong order", "\udc00\ud800"),
            new Row("a byte order mark", "\ufeffa"),
            new Row("a combining accent", "e\u0301"),
            new Row("slashes and line ends", "a/b.c\r\n"))) {
      List<Object> lines = new ArrayList<>(List.of(row.text.length()));
      row.text.chars().forEach(lines::add);
      add(
          tckCase(POOL_STRING_CONTENT, row.name).requires(CORE_LIBRARY).citing(LDC_STRING),
          prints(lines.toArray()),
          buildTestClass(code -> {
            code.push(row.text).then(StringConstantCases::printLength);
            for (int i = 0; i < row.text.length(); i++) {
              code.push(row.text)
                  .push(i)
                  .invoke(INVOKEVIRTUAL, STRING, "charAt", "(I)C")
                  .printValue("C");
            }
          }));
    }
    add(
        tckCase(POOL_STRING_CONTENT, "the longest string").requires(CORE_LIBRARY),
        prints(65_535),
        buildTestClass(
            code -> code.push("x".repeat(65_535)).then(StringConstantCases::printLength)));
  }

  private static void printLength(Code code) {
    code.invoke(INVOKEVIRTUAL, STRING, "length", "()I").printValue("I");
  }

  /** Pushes a new String of the two halves, which is no constant. */
  private static Consumer<Code> pushConcatenation(String left, String right) {
    return code ->
        code.push(left)
            .push(right)
            .invoke(
                INVOKEVIRTUAL, STRING, "concat", "(" + STRING_DESCRIPTOR + ")" + STRING_DESCRIPTOR);
  }

  private static void emitIntern(Code code) {
    code.invoke(INVOKEVIRTUAL, STRING, "intern", "()" + STRING_DESCRIPTOR);
  }

  private void addInterningCases() {
    add(
        tckCase(POOL_STRING_SHARED, "one instruction twice").citing(RESOLUTION_SAME_RESULT),
        prints("same"),
        buildStringHolderClass(TEST, "text")
            .entryPoint(
                appendReturn(concatSteps(pushText(TEST), pushText(TEST), printSameOrDifferent()))));
    for (String text : List.of("text", "", "\u0100\0")) {
      add(
          POOL_STRING_SHARED,
          "two classes with " + text.length() + " characters",
          prints("same"),
          buildStringHolderClass("p/Other", text),
          buildTestClass(
              concatSteps(code -> code.push(text), pushText("p/Other"), printSameOrDifferent())));
    }
    add(
        POOL_STRING_SHARED,
        "two entries of one pool",
        prints("same"),
        buildTestClass(code -> code.push("twin 1").push("twin 2").then(printSameOrDifferent()))
            .edit(raw ->
                raw.constantPool.replaceAll(entry ->
                    new String(entry, ISO_8859_1)
                        .replace("twin 2", "twin 1")
                        .getBytes(ISO_8859_1))));
    add(
        POOL_STRING_SHARED,
        "a ConstantValue",
        prints("same"),
        classFile("Other").field(PUBLIC_STATIC | ACC_FINAL, "f", STRING_DESCRIPTOR, "text"),
        buildTestClass(code ->
            code.field(GETSTATIC, "Other", "f", STRING_DESCRIPTOR)
                .push("text")
                .then(printSameOrDifferent())));
    add(
        POOL_STRING_SHARED,
        "equal hash codes are not enough",
        prints("different", "Aa", "BB"),
        buildTestClass(code ->
            code.push("Aa").push("BB").then(printSameOrDifferent()).print("Aa").print("BB")));
    add(
        tckCase(POOL_STRING_INTERNED, "intern returns the constant").requires(CORE_LIBRARY),
        prints("same", "different"),
        buildTestClass(code ->
            code.push("left right")
                .then(pushConcatenation("left ", "right"))
                .then(StringConstantCases::emitIntern)
                .then(printSameOrDifferent())
                .push("left right")
                .then(pushConcatenation("left ", "right"))
                .then(printSameOrDifferent())));
    add(
        tckCase(POOL_STRING_EARLIER_INTERN, "a class that is first used after intern")
            .requires(CORE_LIBRARY),
        prints("same"),
        buildStringHolderClass("Later", "interned earlier"),
        buildTestClass(
            concatSteps(
                pushConcatenation("interned ", "earlier"),
                StringConstantCases::emitIntern,
                pushText("Later"),
                printSameOrDifferent())));
  }

  private static ClassBuilder buildStringHolderClass(String className, String text) {
    return classFile(className)
        .method(PUBLIC_STATIC, "text", "()" + STRING_DESCRIPTOR, returnText(text));
  }

  private static Consumer<Code> pushText(String className) {
    return code -> code.invoke(INVOKESTATIC, className, "text", "()" + STRING_DESCRIPTOR);
  }
}
