package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.tck.cases.format.ReflectedAttributeCases.STRING;
import static org.jvmtck.tck.cases.format.ReflectedAttributeCases.emitArrayLoad;
import static org.jvmtck.tck.cases.format.ReflectedAttributeCases.emitCall;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** SourceFile and LineNumberTable, seen in a stack trace (4.7.10, 4.7.12). */
final class StackTraceCases extends CaseProvider {
  @Override
  protected void addCases() {
    String element = "java/lang/StackTraceElement";
    Consumer<Code> top =
        code ->
            emitArrayLoad(
                emitCall(
                    code.construct("java/lang/Throwable"),
                    "java/lang/Throwable",
                    "getStackTrace",
                    "[L" + element + ";"),
                0);
    ClassBuilder named =
        classFile("Test")
            .entryPoint(code ->
                emitCall(code.then(top), element, "getFileName", STRING)
                    .printValue(STRING)
                    .op(RETURN))
            .edit(raw ->
                AttributeLocation.CLASS.addAttribute(
                    raw, "SourceFile", encodeU2(raw.utf8("Any name.txt"))));
    // A stack trace need not have either, but what it has must be right.
    add(
        tckCase(SOURCE_FILE_READ, "file in a stack trace")
            .requires(REFLECTION)
            .valid(program(named), prints("Any name.txt").or(prints("null"))));
    Map<String, Bytes> tables = new LinkedHashMap<>();
    tables.put("ascending", encodeU2(3, 0, 1, 1, 40000, 8, 3));
    tables.put("descending", encodeU2(3, 8, 3, 1, 40000, 0, 1));
    tables.put("adjacent", encodeU2(3, 4, 1, 5, 40000, 8, 3));
    tables.forEach((order, table) -> {
      ClassBuilder numbered =
          classFile("Test")
              .entryPoint(
                  "()I",
                  code ->
                      emitCall(code.op(NOP).then(top), element, "getLineNumber", "I")
                          .op(DUP)
                          .jump(IFGE, "known")
                          .op(POP, ICONST_M1)
                          .label("known")
                          .op(IRETURN))
              .edit(raw ->
                  raw.editCode(
                      "test",
                      code -> code.attributes.add(raw.attribute("LineNumberTable", table))));
      add(
          tckCase(LINE_NUMBERS_READ, "line in a stack trace from " + order + " entries")
              .requires(REFLECTION)
              .valid(program(numbered), returns(40000).or(returns(-1))));
    });
  }
}
