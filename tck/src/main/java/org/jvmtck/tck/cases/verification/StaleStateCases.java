package org.jvmtck.tck.cases.verification;

import static java.util.stream.Collectors.joining;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.ILOAD_OPERANDS;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A check that has passed once must be made again when the types differ (4.10.1.6, 4.10.2.2). A
 * fast verifier skips what it believes it has seen, and these cases are next to what it has.
 */
final class StaleStateCases extends CaseProvider {
  private static final String CAUGHT = " / java/lang/Throwable";
  private static final String INIT = "aload_0, invokespecial java/lang/Object.<init>()V";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addHandlerCases(method);
    addSubroutineCases(method.withTypeInference());
    addConstructorCases(method.asConstructor());
    addMergePointCases(method.withTypeInference());
    addClassCases(method);
  }

  private static void addHandlerCases(MethodCaseBuilder method) {
    String corrupt = "nop, {fconst_0, fstore_0|nop}, nop, ";
    HandlerCases.addInvalidatedLocalCases(
        method,
        "after another local has changed under two handlers",
        ".catch all from try to end using other, .catch all from try to end using handler, iconst_0, istore_0, try: iconst_0, istore_1, "
            + (corrupt + "end: return, other: .stack full" + CAUGHT + ", athrow"));
    HandlerCases.addInvalidatedLocalCases(
        method,
        "after another local has changed between its ranges",
        ".catch all from try to end using handler, .catch all from again to last using handler, iconst_0, istore_0, try: nop"
            + (", end: iconst_0, istore_1, again: " + corrupt + "last: return"));
    HandlerCases.addPreservedLocalCases(
        method,
        "a jump over the whole range",
        ".catch all from try to end using handler, goto end, try: .stack full int /, return"
            + ", end: .stack full /, iconst_0, istore_0, goto try");
    int count = 16;
    String start =
        ".limit stack 2 locals 16, .catch all from try to end using handler, "
            + formatForEach(count, "iconst_0, istore %d, ");
    for (int index : List.of(2, 3, 6, 7, 11, 14, 15)) {
      HandlerCases.addInvalidatedLocalCases(
          method,
          "of index " + index + " among 16",
          (start + "try: nop, {fconst_0, fstore|iconst_0, istore} " + index + ", nop, end: return")
              + (", handler: .stack full " + "int ".repeat(count) + CAUGHT)
              + (", iload " + index + ", return"));
    }
    method
        .withTypeChecking()
        .addAccepted(
            HANDLER_FRAME_RANGE,
            "a frame in a range drops every local",
            start
                + "try: nop, .stack full /, nop, end: return, handler: .stack full"
                + CAUGHT
                + ", athrow");
  }

  private static void addSubroutineCases(MethodCaseBuilder method) {
    method.addRejected(
        UNUSABLE_LOCAL,
        "a handler lacks its local in a subroutine",
        """
        .catch all from try to end using handler, iconst_0, istore_0, jsr sub, return
        sub: astore 5, try: nop, {fconst_0, fstore_0|nop}, nop, end: ret 5, handler: iload_0, return
        """);
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a subroutine stores the type that a local has and returns from a handler",
        """
        .catch all from try to handler using handler, aconst_null, checkcast Base, astore_0, jsr sub
        aconst_null, checkcast Derived, astore_0, jsr sub
        aload_0, invokestatic Base.take(LDerived;)V, return
        sub: astore 5, try: aconst_null, checkcast Base, {astore_0|pop}, aconst_null, athrow
        handler: pop, ret 5
        """);
    for (int set : List.of(1, 2)) {
      int kept = 3 - set;
      method.addRejected(
          set == 1 ? UNUSABLE_LOCAL : ILOAD_OPERANDS,
          "a subroutine sets local " + set + " and then covers local " + kept + " with a long",
          ("iconst_0, istore %d, jsr sub, iload %<d, return"
                  + ", sub: astore 4, iconst_0, istore %d, {lconst_0, lstore_1|nop}, ret 4")
              .formatted(kept, set));
    }
  }

  private static void addConstructorCases(MethodCaseBuilder constructor) {
    constructor
        .withTypeChecking()
        .addRejected(
            FRAME_LOCALS_MATCH,
            "a frame fits before this is initialized and is reached again after",
            ("iload_1, ifeq raw, " + INIT + ", {goto raw|return}")
                + (", raw: .stack full uninitializedThis int /, " + INIT + ", return"));
    constructor
        .withTypeInference()
        .addRejected(
            RETURN_AFTER_INIT,
            "a handler is reached with like locals after and before this is initialized",
            """
            .catch all from one to handler using handler, iload_1, ifeq raw, %s, aconst_null, astore_0, goto one
            raw: {nop|%<s}, aconst_null, astore_0, goto two
            one: aconst_null, athrow, two: aconst_null, athrow, handler: return
            """
                .formatted(INIT));
  }

  /** Each way is sound alone, so only a verifier that merges them sees the fault. */
  private static void addMergePointCases(MethodCaseBuilder method) {
    for (String branch : List.of("ifnull", "ifnonnull")) {
      method.addRejected(
          MERGE_STACK_DEPTH,
          "control falls into the target of " + branch + " with a deeper stack",
          "aconst_null, " + branch + " on, {iconst_0|nop}, on: return");
    }
    method.addRejected(
        MERGE_STACK_DEPTH,
        "control falls into a subroutine with an empty stack",
        "iconst_0, ifeq on, jsr sub, on: {nop|return}, sub: return");
  }

  private static void addClassCases(MethodCaseBuilder method) {
    int count = 40;
    ClassBuilder[] subclasses =
        IntStream.range(0, count)
            .mapToObj(number -> classFile("Sub" + number).extending("Base"))
            .toArray(ClassBuilder[]::new);
    String take = "invokestatic Base.take(LBase;)V, ";
    method
        .withClasses(subclasses)
        .addRejected(
            INVOKESTATIC_ARGUMENT_TYPES,
            "an unrelated class after 40 subclasses",
            formatForEach(count, "aconst_null, checkcast Sub%d, " + take)
                + ("aconst_null, checkcast {Other|Sub0}, " + take + "return"));
    // Aa and BB have one hash code as strings.
    for (List<String> names :
        List.of(
            List.of("Aa", "BB"),
            List.of("OneOfTwoLongNames", "TwoOfTwoLongNames"),
            List.of("NamesThatAreNearlyAlike", "NamesThatAreMostlyAlike"))) {
      method
          .withClasses(classFile(names.get(0)), classFile(names.get(1)))
          .addRejected(
              INVOKESTATIC_ARGUMENT_TYPES,
              names.get(0) + " for " + names.get(1),
              "aconst_null, checkcast {%s|%s}, invokestatic Base.take(L%<s;)V, return"
                  .formatted(names.get(0), names.get(1)));
    }
  }

  private static String formatForEach(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining());
  }
}
