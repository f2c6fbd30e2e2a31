package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.AttributeClauses.HANDLERS_UNCONSTRAINED;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Exception handlers: what they catch, and the state that reaches them (4.10.1.5, 4.10.1.6). */
final class HandlerCases extends CaseProvider {
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String FLOAT_IN_0 = "fconst_0, fstore_0";

  /** A handler that needs an int in local 0. */
  private static final String NEEDS_INT =
      ", handler: .stack full int / " + THROWABLE + ", iload_0, return";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addCatchTypeCases(method);
    addStackCases(method);
    addLocalCases(method);
    addBoundaryCases(method.orFormatError());
    addUnusualHandlerCases(method);
  }

  private static String formatHandlerCode(String type, String handler) {
    return ".catch "
        + type
        + " from try to handler using handler, try: return, handler: "
        + handler;
  }

  private static void addCatchTypeCases(MethodCaseBuilder method) {
    String handler = ".stack full / java/lang/Object, return";
    for (String type :
        List.of("Ljava/lang/Object;", "LBase;", "LFace;", "Ljava/io/Serializable;", "[LFault;")) {
      // 4.7.3 wants a class there, and that an array is none shows without loading anything.
      (type.startsWith("[") ? method.orFormatError() : method)
          .addRejected(
              HANDLER_CATCHES_THROWABLE,
              "a handler catches " + Value.formatTitle(type),
              formatHandlerCode("{" + Value.of(type).frameType() + "|Fault}", handler));
    }
    for (String type : List.of(THROWABLE, "java/lang/Error")) {
      method.addAccepted(
          HANDLER_CATCHES_THROWABLE, "a handler catches " + type, formatHandlerCode(type, handler));
    }
    method.addRejected(
        HANDLER_CATCHES_THROWABLE,
        "the second of two handlers catches Base",
        ".catch all from try to handler using handler, "
            + formatHandlerCode("{Base|Fault}", handler));
    method
        .withTypeChecking()
        .addRejected(
            HANDLER_CATCHES_THROWABLE,
            "a handler of dead code catches Base",
            "return, .stack full /, " + formatHandlerCode("{Base|Fault}", handler));
  }

  private static void addStackCases(MethodCaseBuilder method) {
    for (String stack :
        List.of("", "Fault Fault", "int", "null", "Base", "java/lang/Error", "[LFault;")) {
      method.addRejected(
          HANDLER_STACK_MATCH,
          "a handler of Fault has the stack " + (stack.isEmpty() ? "empty" : stack),
          formatHandlerCode("Fault", ".stack full / {" + stack + "|Fault}, return"));
    }
    for (String stack : List.of("java/lang/Exception", "java/lang/Object", "Face", "top")) {
      method.addAccepted(
          HANDLER_STACK_MATCH,
          "a handler of Fault has the stack " + stack,
          formatHandlerCode("Fault", ".stack full / " + stack + ", return"));
    }
    method.addRejected(
        HANDLER_STACK_MATCH,
        "a handler of anything has the stack Exception",
        formatHandlerCode("all", ".stack full / {java/lang/Exception|" + THROWABLE + "}, return"));
    method.addRejected(
        HANDLER_STACK_MATCH,
        "two catch types share a frame that fits only the first",
        ".catch Fault from try to handler using handler, "
            + formatHandlerCode(
                "java/lang/Error", ".stack full / {Fault|" + THROWABLE + "}, return"));
    method.addRejected(
        HANDLER_HAS_FRAME,
        "a handler without a frame that control also falls into",
        ".catch all from try to handler using handler, try: aconst_null, handler: {|.stack full / "
            + THROWABLE
            + "}, athrow");
    MethodCaseBuilder inferred = method.withTypeInference();
    String take = "invokestatic Base.take(LFault;)V, return";
    inferred.addAccepted(
        INFERENCE_HANDLER_STATE, "a handler gets its catch type", formatHandlerCode("Fault", take));
    inferred.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a handler of anything gets a Throwable",
        formatHandlerCode("{all|Fault}", take));
    inferred.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "two catch types merge in one handler",
        ".catch Fault from try to handler using handler, "
            + formatHandlerCode("{java/lang/Error|Fault}", take));
    inferred.addRejected(
        OPERAND_STACK_UNDERFLOW,
        "a handler keeps nothing of the stack",
        "iconst_0, " + formatHandlerCode("all", "pop, {pop|nop}, return"));
    inferred.addRejected(
        MERGE_STACK_DEPTH,
        "control falls into a handler with an empty stack",
        ".catch all from try to handler using handler, try: {nop|aconst_null}, handler: return");
    inferred.addRejected(
        INFERENCE_HANDLER_ROOM,
        "a handler where max_stack is 0",
        ".limit stack {0|1} locals 0, " + formatHandlerCode("all", "return"));
    // Only an instruction that is analysed passes an exception to its handlers.
    inferred.addAccepted(
        INFERENCE_HANDLER_ROOM,
        "a handler of dead code where max_stack is 0",
        ".limit stack 0 locals 0, return, " + formatHandlerCode("all", "return"));
    inferred
        .withoutGuard()
        .addAccepted(
            INFERENCE_HANDLER_STATE,
            "a handler of dead code starts at offset 0",
            ".catch all from try to end using handler, handler: return, try: nop, end: return");
  }

  private static void addLocalCases(MethodCaseBuilder method) {
    String set = ".catch all from try to end using handler, iconst_0, istore_0, ";
    // In SE 8, inference gives a handler the locals from after each instruction, not from before.
    MethodCaseBuilder beforeEach = method.inferredSince(Edition.SE_11);
    addInvalidatedLocalCases(
        beforeEach,
        "at the first instruction of the range",
        ".catch all from try to end using handler, iconst_0, {try: istore_0|istore_0, try: nop}, nop, end: return");
    addInvalidatedLocalCases(
        beforeEach,
        "at the last instruction of the range",
        set + "try: nop, " + FLOAT_IN_0 + ", {nop|}, end: return");
    addInvalidatedLocalCases(
        method,
        "in the middle of the range",
        set + "try: nop, {" + FLOAT_IN_0 + "|nop}, iconst_0, istore_0, nop, end: return");
    addInvalidatedLocalCases(
        method,
        "at a return that ends the code",
        ".catch all from try to end using handler, iconst_0, istore_0, goto try"
            + (NEEDS_INT + ", try: .stack full int /, {" + FLOAT_IN_0 + "|nop}, return, end:"));
    addInvalidatedLocalCases(
        method,
        "after a branch into the range",
        """
        .catch all from try to end using handler, iconst_0, {|istore_0, iconst_0}, ifeq in, iconst_0, istore_0
        try: nop, in: .stack full {|int} /, nop, end: return\
        """);
    addInvalidatedLocalCases(
        method,
        "in the second of its ranges",
        set
            + ".catch all from again to last using handler, try: nop, end: {"
            + FLOAT_IN_0
            + "|nop}, again: nop, last: return");
    addInvalidatedLocalCases(
        beforeEach,
        "in a range that the table lists out of order",
        ".catch all from again to last using handler, .catch all from try to end using handler, iconst_0, {fconst_0, fstore_0|dup, istore_0}"
            + ", try: istore_0, end: nop, again: nop, last: return");
    addInvalidatedLocalCases(
        method,
        "under an earlier handler that catches everything",
        ".catch all from try to end using other, .catch all from try to end using handler, {|iconst_0, istore_0}, try: nop, end: return"
            + (", other: .stack full / " + THROWABLE + ", athrow"));
    addInvalidatedLocalCases(
        method,
        "after an inner range has ended",
        (".catch all from try to inner using other, "
                + set
                + "try: nop, inner: {"
                + FLOAT_IN_0
                + "|nop}, nop, end: return")
            + (", other: .stack full / " + THROWABLE + ", athrow"));
    addInvalidatedLocalCases(
        method,
        "in a range that starts inside another",
        ".catch all from outer to end using other, .catch all from try to end using handler, {|iconst_0, istore_0}, outer: nop, try: nop"
            + (", end: return, other: .stack full / " + THROWABLE + ", athrow"));
    addInvalidatedLocalCases(
        method,
        "in a range that a backward branch reaches",
        ".catch all from try to end using handler, goto on, try: .stack full {|int} /, nop, end: return"
            + ", on: .stack full /, {|iconst_0, istore_0}, goto try");
    addInvalidatedLocalCases(
        method,
        "in a range beyond offset 32767",
        set + ".nops 33000, try: {" + FLOAT_IN_0 + "|nop}, nop, end: return");
    addPreservedLocalCases(
        beforeEach, "a store that ends the range", set + "fconst_0, try: fstore_0, end: return");
    addPreservedLocalCases(
        method,
        "the state before the range",
        ".catch all from try to end using handler, "
            + FLOAT_IN_0
            + ", iconst_0, istore_0, try: nop, end: return");
    addPreservedLocalCases(
        method,
        "the gap between two ranges",
        (set + ".catch all from again to last using handler, try: nop, end: " + FLOAT_IN_0)
            + ", iconst_0, istore_0, again: nop, last: return");
    addPreservedLocalCases(
        method,
        "a branch to the end of the range",
        ".catch all from try to end using handler, iconst_0, ifeq end, iconst_0, istore_0, try: nop, end: .stack full /, return");
    for (int index : List.of(1, 5, 300)) {
      String types = "int " + "top ".repeat(index - 1) + "int";
      addInvalidatedLocalCases(
          method,
          "of index " + index,
          """
          .limit stack 2 locals 301, .catch all from try to end using handler, iconst_0, istore_0, iconst_0, wide istore %d
          try: nop, {fconst_0, wide fstore|iconst_0, wide istore} %<d, nop, end: return
          handler: .stack full %s / java/lang/Throwable, wide iload %1$d, return
          """
              .formatted(index, types));
    }
  }

  static void addInvalidatedLocalCases(MethodCaseBuilder method, String where, String code) {
    String title = "a handler lacks its local " + where;
    String whole = code.contains("handler:") ? code : code + NEEDS_INT;
    method.withTypeChecking().addRejected(HANDLER_LOCALS_MATCH, title, whole);
    method.withTypeInference().addRejected(UNUSABLE_LOCAL, title, whole);
  }

  static void addPreservedLocalCases(MethodCaseBuilder method, String what, String code) {
    method
        .withTypeChecking()
        .addAccepted(HANDLER_FRAME_RANGE, "a handler does not see " + what, code + NEEDS_INT);
    method
        .withTypeInference()
        .addAccepted(INFERENCE_HANDLER_STATE, "a handler does not see " + what, code + NEEDS_INT);
  }

  private static void addBoundaryCases(MethodCaseBuilder method) {
    String code =
        """
        , try: .u1 sipush, operand: .u1 return return, .u1 wide, widened: .u1 istore 0 0, end: return
        handler: .stack full / java/lang/Throwable, athrow
        """;
    for (String location : List.of("operand", "widened")) {
      method.addRejected(
          HANDLER_START_AT_INSTRUCTION,
          "a range starts at the " + location + " byte",
          ".catch all from {" + location + "|try} to end using handler" + code);
      method.addRejected(
          HANDLER_END_AT_INSTRUCTION,
          "a range ends at the " + location + " byte",
          ".catch all from try to {" + location + "|end} using handler" + code);
      method.addRejected(
          HANDLER_PC_AT_INSTRUCTION,
          "a handler starts at the " + location + " byte",
          ".catch all from try to end using {" + location + "|handler}" + code);
    }
  }

  private static void addUnusualHandlerCases(MethodCaseBuilder method) {
    method.addAccepted(
        HANDLERS_UNCONSTRAINED,
        "65535 handlers",
        ".catch all from try to handler using handler, ".repeat(65534)
            + formatHandlerCode("all", ".stack full / " + THROWABLE + ", athrow"));
    String frame = ".stack full / " + THROWABLE;
    Clause clause = EVERY_METHOD_VERIFIED;
    method.addAccepted(
        clause,
        "a handler covers itself",
        ".catch all from try to end using handler, try: return, handler: "
            + frame
            + ", return, end:");
    method.addExecuted(
        clause,
        "control falls into a handler",
        7,
        ".catch all from try to handler using handler, try: aconst_null, handler: "
            + frame
            + ", bipush 7, ireturn");
    method.addExecuted(
        clause,
        "a handler that a load falls into gets the exception",
        1,
        ".catch all from try to load using handler, aconst_null, astore_0, try: iconst_1, iconst_0, idiv, pop"
            + (", load: aload_0, handler: " + frame + ", instanceof java/lang/Throwable, ireturn"));
    method.addExecuted(
        clause,
        "a handler stands before its range",
        7,
        (".catch all from try to end using handler, goto try, handler: "
                + frame
                + ", bipush 7, ireturn")
            + ", try: .stack full /, aconst_null, athrow, end:");
    method.addExecuted(
        clause,
        "two ranges overlap in part",
        2,
        ".catch all from a to c using one, .catch all from b to one using two, a: nop, b: aconst_null, c: athrow"
            + (", one: " + frame + ", iconst_1, ireturn, two: " + frame + ", iconst_2, ireturn"));
  }
}
