package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The search for a handler (2.10). */
final class HandlerSearchCases extends CaseProvider {
  /** What {@link #throwInAdjacentRanges} prints when the right handler is chosen. */
  static final String AROUND = "around";

  private static final String THROWABLE = "java/lang/Throwable";
  private static final String EXCEPTION = "java/lang/Exception";
  private static final String ERROR = "java/lang/Error";
  private static final String RUNTIME = "java/lang/RuntimeException";
  private static final String ANY = "any";

  /** Each exception class of these cases, followed by all of its superclasses. */
  private static final List<List<String>> SUPERCLASS_CHAINS =
      List.of(
          List.of("Base", EXCEPTION, THROWABLE),
          List.of("Middle", "Base", EXCEPTION, THROWABLE),
          List.of("Leaf", "Middle", "Base", EXCEPTION, THROWABLE),
          List.of("Sibling", "Base", EXCEPTION, THROWABLE),
          List.of("other/Base", RUNTIME, EXCEPTION, THROWABLE),
          List.of("Fatal", ERROR, THROWABLE),
          List.of("Neither", THROWABLE));

  @Override
  protected void addCases() {
    for (List<String> superclassChain : SUPERCLASS_CHAINS) {
      for (String catchType :
          List.of("Base", "Middle", "Leaf", EXCEPTION, RUNTIME, ERROR, THROWABLE)) {
        boolean matches = superclassChain.contains(catchType);
        add(
            buildHandlerSelectionCase(
                tckCase(
                    HANDLER_MATCHES_CLASS,
                    superclassChain.get(0) + (matches ? " is a " : " is no ") + catchType),
                superclassChain.get(0),
                matches ? catchType : ANY,
                catchType,
                ANY));
      }
      add(
          buildHandlerSelectionCase(
              tckCase(HANDLER_CATCHES_ANY, "no class catches " + superclassChain.get(0)),
              superclassChain.get(0),
              ANY,
              ANY));
    }
    for (String order :
        List.of(
            "any Base Leaf",
            "any Leaf Base",
            "Base any Leaf",
            "Base Leaf any",
            "Leaf any Base",
            "Leaf Base any")) {
      String[] table = ("Sibling " + order).split(" ", -1);
      add(
          buildHandlerSelectionCase(
              tckCase(HANDLER_TABLE_ORDER, "first match of " + order), "Leaf", table[1], table));
    }
    for (CallForm form : CallForm.values()) {
      add(
          tckCase(EXCEPTION_PROPAGATES, "is thrown again exactly at " + form)
              .citing(HANDLER_COVERS_RANGE)
              .valid(
                  form.buildCallProgram(
                      0,
                      "()V",
                      HandlerSearchCases::emitThrow,
                      throwInAdjacentRanges(
                          form::pushReceiver, form.invokeCallee("()V"), code -> {})),
                  prints(AROUND)));
    }
    IntStream.of(0, 127, 255, 32_767, 65_000).forEach(offset -> add(buildRangeOffsetCase(offset)));
    IntStream.of(1, 7, 8, 9, 20).forEach(depth -> add(buildDeepHierarchyCase(depth)));
    addTableCases();
  }

  /** One range ends at the instruction, one starts after it, and the last holds it alone. */
  static Consumer<Code> throwInAdjacentRanges(
      Consumer<Code> operands, Consumer<Code> instruction, Consumer<Code> dropResult) {
    return code -> {
      code.label("start").op(NOP).then(operands).label("at").then(instruction);
      code.label("next").then(dropResult).print(COMPLETED).op(RETURN).label("end");
      printMarker(code, "start", "at", "before", null);
      printMarker(code, "next", "end", "after", null);
      code.label(AROUND).op(POP).print(AROUND).handler("at", "next", AROUND, null);
    };
  }

  /** Adds a row to the table, and a handler that prints its name and returns. */
  private static void printMarker(
      Code code, String start, String end, String name, @Nullable String catchType) {
    code.label(name).op(POP).print(name).op(RETURN).handler(start, end, name, catchType);
  }

  private static void emitThrow(Code code) {
    code.construct(RUNTIME).op(ATHROW);
  }

  /** A program whose code includes its own returns, with the exception classes that it names. */
  private static Program buildHandlerProgram(Consumer<Code> body, String... named) {
    List<ClassBuilder> classes = new ArrayList<>(List.of(classFile(TEST).entryPoint(body)));
    for (List<String> superclassChain : SUPERCLASS_CHAINS) {
      if (SUPERCLASS_CHAINS.stream()
          .anyMatch(below ->
              List.of(named).contains(below.get(0)) && below.contains(superclassChain.get(0)))) {
        classes.add(
            classFile(superclassChain.get(0)).extending(superclassChain.get(1)).constructor());
      }
    }
    return program(classes);
  }

  private static Case buildHandlerSelectionCase(
      CaseBuilder builder, String thrown, String chosen, String... table) {
    Consumer<Code> body =
        code -> {
          code.label("start").construct(thrown).op(ATHROW).label("end");
          Stream.of(table)
              .forEach(row ->
                  printMarker(
                      code, "start", "end", "caught as " + row, row.equals(ANY) ? null : row));
        };
    return builder.valid(
        buildHandlerProgram(
            body, Stream.concat(Stream.of(thrown), Stream.of(table)).toArray(String[]::new)),
        prints("caught as " + chosen));
  }

  /** The offsets of the table are unsigned, and {@code athrow} is the last instruction in range. */
  private static Case buildRangeOffsetCase(int offset) {
    Consumer<Code> body =
        code -> {
          code.label("zero")
              .then(padWithNops("zero", offset))
              .label("start")
              .construct(RUNTIME)
              .label("at")
              .op(ATHROW)
              .label("end");
          printMarker(code, "start", "at", "before", null);
          printMarker(code, "at", "end", AROUND, null);
        };
    return tckCase(HANDLER_COVERS_RANGE, "athrow after " + offset + " bytes")
        .valid(buildHandlerProgram(body), prints(AROUND));
  }

  /** Some VMs test for the first few superclasses in one way and for the rest in another. */
  private static Case buildDeepHierarchyCase(int depth) {
    List<ClassBuilder> classes = new ArrayList<>();
    for (int level = 0; level <= depth + 1; level++) {
      classes.add(
          classFile("Level" + level)
              .extending(level == 0 ? THROWABLE : "Level" + (level - 1))
              .constructor());
    }
    classes.add(
        classFile(TEST)
            .entryPoint(code -> {
              code.label("start").construct("Level" + depth).op(ATHROW).label("end");
              printMarker(code, "start", "end", "subclass", "Level" + (depth + 1));
              printMarker(code, "start", "end", "superclass", "Level" + (depth - 1));
            }));
    return tckCase(HANDLER_MATCHES_CLASS, "at depth " + depth + " of a hierarchy")
        .valid(program(classes), prints("superclass"));
  }

  /** Two rows whose ranges both hold a division by zero, between the labels a, b and c, d. */
  private static Case buildOverlappingRangeCase(
      String name, String firstStart, String firstEnd, String secondStart, String secondEnd) {
    Consumer<Code> body =
        code -> {
          code.label("a")
              .op(ICONST_1, ICONST_0)
              .label("b")
              .op(IDIV)
              .label("c")
              .op(POP, RETURN)
              .label("d");
          code.handler(firstStart, firstEnd, "first", null);
          printMarker(code, secondStart, secondEnd, "second", null);
          code.label("first").op(POP).print("first").op(RETURN);
        };
    return tckCase(HANDLER_TABLE_ORDER, name).valid(buildHandlerProgram(body), prints("first"));
  }

  private void addTableCases() {
    add(buildOverlappingRangeCase("an outer range before an inner one", "a", "d", "b", "c"));
    add(buildOverlappingRangeCase("an inner range before an outer one", "b", "c", "a", "d"));
    add(buildOverlappingRangeCase("an early range before a late one", "a", "c", "b", "d"));
    add(buildOverlappingRangeCase("a late range before an early one", "b", "d", "a", "c"));
    add(buildOverlappingRangeCase("the same range twice", "a", "d", "a", "d"));
    add(
        tckCase(HANDLER_TABLE_ORDER, "the last of 300 rows")
            .valid(
                buildHandlerProgram(code -> {
                  code.label("start").then(HandlerSearchCases::emitThrow).label("end");
                  IntStream.range(0, 298)
                      .forEach(row -> code.handler("start", "end", "wrong", ERROR));
                  printMarker(code, "start", "end", "wrong", ERROR);
                  printMarker(code, "start", "end", "last", RUNTIME);
                }),
                prints("last")));
    add(
        tckCase(HANDLER_TABLE_ORDER, "each search starts at the top")
            .valid(
                buildHandlerProgram(code -> {
                  code.label("start").then(HandlerSearchCases::emitThrow);
                  code.label("again")
                      .op(POP)
                      .print("again")
                      .then(HandlerSearchCases::emitThrow)
                      .label("end");
                  printMarker(code, "again", "end", "top", null);
                  code.handler("start", "again", "again", null);
                }),
                prints("again", "top")));
    add(
        tckCase(HANDLER_COVERS_RANGE, "a range to the end of the code with its handler before it")
            .valid(
                buildHandlerProgram(code -> {
                  code.jump(GOTO, "start");
                  printMarker(code, "start", "end", "behind", null);
                  code.label("start").then(HandlerSearchCases::emitThrow).label("end");
                }),
                prints("behind")));
    add(
        tckCase(HANDLER_COVERS_RANGE, "a handler within its own range")
            .valid(
                buildHandlerProgram(code -> {
                  code.op(ICONST_0, ISTORE_0).label("start").then(HandlerSearchCases::emitThrow);
                  code.label("handler")
                      .iinc(0, 1)
                      .op(ILOAD_0, ICONST_3)
                      .jump(IF_ICMPEQ, "end")
                      .op(ATHROW);
                  code.label("end")
                      .op(POP, ILOAD_0)
                      .printValue("I")
                      .op(RETURN)
                      .handler("start", "end", "handler", null);
                }),
                prints(3)));
    add(
        tckCase(HANDLER_COVERS_RANGE, "a range that was entered by a jump")
            .valid(
                buildHandlerProgram(code -> {
                  code.op(ICONST_0)
                      .jump(IFEQ, "inside")
                      .label("start")
                      .op(NOP)
                      .label("inside")
                      .then(HandlerSearchCases::emitThrow)
                      .label("end");
                  printMarker(code, "start", "end", AROUND, null);
                }),
                prints(AROUND)));
    add(
        tckCase(HANDLER_COVERS_RANGE, "a range that was left by a jump")
            .valid(
                buildHandlerProgram(code -> {
                  code.label("start")
                      .jump(GOTO, "outside")
                      .label("outside")
                      .then(HandlerSearchCases::emitThrow)
                      .label("end");
                  printMarker(code, "start", "outside", "left", null);
                  printMarker(code, "outside", "end", AROUND, null);
                }),
                prints(AROUND)));
  }
}
