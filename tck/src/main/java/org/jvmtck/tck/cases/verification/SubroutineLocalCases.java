package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;
import static org.jvmtck.tck.cases.verification.SubroutineCases.EMPTY;

import java.util.List;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which locals a subroutine passes back to its caller, and which it leaves alone (4.10.2.5). */
final class SubroutineLocalCases extends CaseProvider {
  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addLocalCases(method.withTypeInference());
    addNestedCases(method.withTypeInference());
  }

  private static void addLocalCases(MethodCaseBuilder method) {
    for (Value one : Value.KINDS) {
      Value other = one.listOtherKinds().get(0);
      String first = one.formatStore(0) + ", jsr sub, " + one.letter() + "load 0, ";
      String second = other.formatStore(0) + ", jsr sub, " + other.letter() + "load 0, return";
      method.addAccepted(
          SUBROUTINE_UNTOUCHED_LOCALS,
          "callers keep " + one.title() + " and " + other.title() + " in one local",
          first + (one.getSize() == 1 ? "pop, " : "pop2, ") + second + EMPTY);
      method.addAccepted(
          SUBROUTINE_TOUCHED_LOCALS,
          "a subroutine sets a local to " + one.title(),
          other.formatStore(0)
              + ", jsr sub, "
              + one.letter()
              + "load 0, return, sub: astore 5, "
              + one.formatStore(0)
              + ", ret 5");
    }
    for (int index : List.of(0, 31, 32, 64, 300)) {
      method.addRejected(
          ILOAD_OPERANDS,
          "a subroutine overwrites local " + index,
          (".limit stack 1 locals 400, iconst_0, wide istore %d, jsr sub, wide iload %<d, return"
                  + ", sub: astore 5, {fconst_0, wide fstore %<d|nop}, ret 5")
              .formatted(index));
    }
    String afterInt = "iconst_0, istore_1, jsr sub, iload_1, return, sub: astore 5, ";
    method.addRejected(
        UNUSABLE_LOCAL,
        "one path of a subroutine overwrites a local",
        afterInt + "iconst_0, ifeq out, {fconst_0, fstore_1|nop}, out: ret 5");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a loop in a subroutine overwrites a local",
        afterInt + "loop: iconst_0, ifeq body, ret 5, body: {fconst_0, fstore_1|nop}, goto loop");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a handler in a subroutine overwrites a local",
        ".catch all from try to out using handler, "
            + afterInt
            + "try: nop, out: ret 5, handler: {astore_1|pop}, goto out");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a subroutine covers a local with half a long",
        afterInt + "lconst_0, lstore {0|2}, ret 5");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a subroutine overwrites the second half of a long",
        "lconst_0, lstore_0, jsr sub, lload_0, return, sub: astore 5, iconst_0, istore {1|2}, ret 5");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a subroutine overwrites the second half of a long that only one caller has",
        "jsr sub, lconst_0, lstore_0, jsr sub, lload_0, return, sub: astore 5, iconst_0, istore {1|2}, ret 5");
    method.addRejected(
        RETURN_ADDRESS_NOT_LOADED,
        "a subroutine keeps its return address in a local of its caller",
        "aconst_null, astore {5|4}, jsr sub, aload {5|4}, return" + EMPTY);
    // The code is sound. 4.10.2.5 would refuse it, but gives only the outline of its method.
    method.addOptionallyRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a local that a subroutine reads has the merged type",
        """
        aconst_null, checkcast Sibling, astore_0, jsr sub
        aconst_null, checkcast Derived, astore_0, jsr sub
        aload_0, invokestatic Base.take(LDerived;)V, return
        sub: astore 5, aload_0, pop, ret 5
        """);
    method.addRejected(
        UNUSABLE_LOCAL,
        "a subroutine reads a local that one caller has not set",
        "iconst_0, ifeq other, iconst_0, istore_0, jsr sub, return, other: {nop|iconst_0, istore_0}, jsr sub, return, sub: astore 5, iinc 0 1, ret 5");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a caller is reached again with another type in an untouched local",
        "iconst_0, istore_0, loop: jsr sub, iload_0, {i2f, fstore_0|istore_0}, goto loop" + EMPTY);
  }

  private static void addNestedCases(MethodCaseBuilder method) {
    String caller = "iconst_0, istore_0, jsr outer, iload_0, return, outer: astore_1, ";
    String corrupt = "{fconst_0, fstore_0|nop}, ";
    method.addRejected(
        ILOAD_OPERANDS,
        "an inner subroutine overwrites a local",
        caller + "jsr inner, ret 1, inner: astore_2, " + corrupt + "ret 2");
    method.addRejected(
        ILOAD_OPERANDS,
        "an outer subroutine overwrites a local before a call",
        caller + corrupt + "jsr inner, ret 1, inner: astore_2, ret 2");
    method.addRejected(
        ILOAD_OPERANDS,
        "an inner subroutine overwrites a local and returns from the outer",
        caller + "jsr inner, return, inner: pop, " + corrupt + "ret 1");
    for (String order :
        List.of(
            "ifeq out, jsr inner, out: ret 1", "ifeq call, out: ret 1, call: jsr inner, return")) {
      method.addRejected(
          UNUSABLE_LOCAL,
          "an inner subroutine overwrites a local and branches "
              + (order.contains("call") ? "back" : "out"),
          caller + "iconst_0, " + order + ", inner: pop, " + corrupt + "goto out");
    }
    for (boolean first : List.of(true, false)) {
      method.addRejected(
          first ? ILOAD_OPERANDS : UNUSABLE_LOCAL,
          "an outer subroutine overwrites a local before its "
              + (first ? "first" : "second")
              + " call",
          (caller + "iconst_0, ifeq other, " + (first ? corrupt : "") + "jsr inner, out: ret 1")
              + (", other: "
                  + (first ? "" : corrupt)
                  + "jsr inner, goto out, inner: astore_2, ret 2"));
    }
    method.addAccepted(
        SUBROUTINE_UNTOUCHED_LOCALS,
        "an inner subroutine leaves alone what the outer one sets",
        caller
            + "fconst_0, fstore_0, jsr inner, fload_0, f2i, istore_0, jsr inner, ret 1, inner: astore_2, ret 2");
  }
}
