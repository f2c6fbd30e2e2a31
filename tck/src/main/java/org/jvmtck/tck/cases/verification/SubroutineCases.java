package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Subroutines under type inference (4.9.2, 4.10.2.5). */
final class SubroutineCases extends CaseProvider {
  static final String EMPTY = ", sub: astore 5, ret 5";

  @Override
  protected void addCases() {
    MethodCaseBuilder any = new MethodCaseBuilder(this);
    MethodCaseBuilder method = any.withTypeInference();
    addReturnAddressCases(method);
    addReturnCases(method);
    addNestingCases(method);
    addCallOrderCases(method);
    addUninitializedCases(method);
  }

  private static void addReturnAddressCases(MethodCaseBuilder method) {
    for (Value invalid : List.of(Value.INT, Value.NULL, Value.OBJECT)) {
      for (String ret : List.of("ret", "wide ret")) {
        method.addRejected(
            RET_NEEDS_RETURN_ADDRESS,
            ret + " to " + invalid.title(),
            "jsr sub, return, sub: astore_1, " + invalid.formatStore(0) + ", " + ret + " {0|1}");
      }
    }
    method.addRejected(
        UNUSABLE_LOCAL, "ret to an unset local", "jsr sub, return, sub: astore_1, ret {0|1}");
    method.addRejected(
        LOCAL_INDEX, "ret beyond max_locals", "jsr sub, return, sub: astore 5, ret {6|5}");
    method.addRejected(
        WIDE_LOCAL_INDEX,
        "wide ret beyond max_locals",
        "jsr sub, return, sub: astore 5, wide ret {261|5}");
    for (String load : List.of("aload_0", "aload 0", "wide aload 0", "iload_0")) {
      method.addRejected(
          RETURN_ADDRESS_NOT_LOADED,
          load + " of a return address",
          "jsr sub, return, sub: astore_0, {" + load + ", pop|nop}, ret 0");
    }
    addMisuseCases(method, ISTORE_OPERANDS, "istore_0", "iconst_0");
    addMisuseCases(method, IFNULL_OPERANDS, "ifnull next", "aconst_null");
    addMisuseCases(method, MONITORENTER_OPERANDS, "monitorenter", "aconst_null");
    addMisuseCases(method, CHECKCAST_OPERANDS, "checkcast Base", "aconst_null");
    addMisuseCases(method, ATHROW_OPERANDS, "athrow", "aconst_null");
    addMisuseCases(
        method, PUTSTATIC_VALUE_TYPE, "putstatic Base.s:Ljava/lang/Object;", "aconst_null");
    method.addRejected(
        MERGE_STACK_TYPES,
        "a return address and null meet",
        "iconst_0, ifeq call, {aconst_null, goto sub|return}, call: jsr sub, return, sub: return");
    for (String jsr : List.of("jsr", "jsr_w")) {
      method.addRejected(
          OPERAND_STACK_OVERFLOW,
          jsr + " lacks one slot",
          ".limit stack {0|1} locals 6, " + jsr + " sub, return" + EMPTY);
    }
    method.addExecuted(
        SUBROUTINE_RETURNS,
        "a subroutine returns with the stack full",
        7,
        ".limit stack 40 locals 1, jsr sub, ireturn, sub: astore_0, "
            + "bipush 7, ".repeat(40)
            + "ret 0");
    method.addExecuted(
        RET_NEEDS_RETURN_ADDRESS,
        "a return address is shuffled and stored twice",
        7,
        "bipush 7, jsr sub, ireturn, sub: dup_x1, astore_0, swap, astore_1, ret 1");
    method.addRejected(
        MERGE_STACK_TYPES,
        "control falls into a subroutine with null",
        "iconst_0, ifeq call, {aconst_null|return}, sub: return, call: jsr sub, return");
  }

  private static void addMisuseCases(
      MethodCaseBuilder method, Clause clause, String use, String right) {
    method.addRejected(
        clause,
        use + " of a return address",
        "jsr sub, sub: {|" + right + "}, " + use + ", next: return");
  }

  private static void addReturnCases(MethodCaseBuilder method) {
    Clause clause = SUBROUTINE_RETURNS;
    for (String jsr : List.of("jsr", "jsr_w")) {
      method.addExecuted(
          clause,
          "a subroutine returns to each " + jsr,
          3,
          "iconst_0, istore_0, "
              + (jsr + " sub, ").repeat(3)
              + "iload_0, ireturn, sub: astore_1, iinc 0 1, ret 1");
      method.addRejected(
          UNUSABLE_LOCAL,
          "the code after " + jsr + " is checked",
          jsr + " sub, {iload_0|nop}, return" + EMPTY);
    }
    method.addRejected(
        UNUSABLE_LOCAL,
        "the code after a second jsr is checked",
        "jsr sub, jsr sub, {iload_0|nop}, return" + EMPTY);
    method.addExecuted(
        clause,
        "a subroutine replaces the stack",
        1,
        "fconst_1, jsr sub, l2i, ireturn, sub: astore_0, f2l, ret 0");
    method.addRejected(
        OPERAND_STACK_UNDERFLOW,
        "what a subroutine pops is gone",
        "iconst_0, jsr sub, pop, return, sub: astore_0, {pop|nop}, ret 0");
    method.addRejected(
        MERGE_STACK_DEPTH,
        "two callers have different depths",
        "jsr sub, {iconst_0|nop}, jsr sub, return" + EMPTY);
    method.addExecuted(
        clause,
        "a subroutine stands before its caller and the code ends with a return",
        7,
        ".limit stack 1 locals 301, goto call, sub: wide astore 300, wide ret 300, call: jsr sub, bipush 7, ireturn");
    method.addAccepted(
        clause,
        "a jsr that nothing reaches does not count as a caller",
        "iconst_0, istore_0, jsr sub, join: iload_0, return, jsr sub, goto join" + EMPTY);
    method.addRejected(
        FALLS_OFF_END,
        "a subroutine returns past the end",
        "goto call" + EMPTY + ", call: jsr sub{|, return}");
    method.addExecuted(
        clause,
        "a subroutine is called in a loop",
        3,
        "iconst_0, istore_0, loop: jsr sub, iinc 0 1, iload_0, iconst_3, if_icmplt loop, iload_0, ireturn"
            + EMPTY);
  }

  private static void addNestingCases(MethodCaseBuilder method) {
    Clause clause = SUBROUTINE_NESTING;
    String outer = "iconst_0, istore_0, jsr outer, iload_0, ireturn, outer: astore_1, ";
    method.addExecuted(
        clause,
        "three subroutines nest",
        7,
        outer
            + "jsr inner, iinc 0 1, ret 1, inner: astore_2, jsr last, iinc 0 2, ret 2, last: astore_3, iinc 0 4, ret 3");
    method.addExecuted(
        clause,
        "an inner subroutine returns from the outer",
        1,
        outer + "jsr inner, iconst_5, ireturn, inner: pop, iinc 0 1, ret 1");
    method.addExecuted(
        clause,
        "a subroutine returns from the method",
        7,
        "jsr sub, iconst_0, ireturn, sub: pop, bipush 7, ireturn");
    method.addExecuted(
        clause,
        "a subroutine is left by a branch and called again",
        2,
        """
        iconst_0, istore_0, again: jsr sub, iload_0, ireturn
        sub: astore_1, iinc 0 1, iload_0, iconst_2, if_icmplt again, ret 1
        """);
    method.addExecuted(
        clause,
        "a subroutine is left by an exception and called from the handler",
        7,
        """
        .catch all from try to end using handler, iconst_0, istore_0, try: jsr sub, iconst_0, ireturn
        sub: astore_1, iload_0, ifne out, aconst_null, athrow, out: ret 1
        end: handler: pop, bipush 7, istore_0, jsr sub, iload_0, ireturn
        """);
    // 4.9.2 allows this, but 4.10.2.5 gives an instruction only one list of active subroutines.
    method.addOptionallyRejected(
        RETURN_ADDRESS_USED_ONCE,
        "one subroutine is called from two depths",
        "jsr sub, jsr outer, return, outer: astore_1, jsr sub, ret 1" + EMPTY);
  }

  private static void addCallOrderCases(MethodCaseBuilder method) {
    method.addRejected(
        SUBROUTINE_NOT_RECURSIVE,
        "a subroutine calls itself",
        "jsr sub, return, sub: astore_0, iconst_0, ifeq out, {jsr sub|nop}, out: ret 0");
    // 4.9.2 speaks only of a jsr that is returned to.
    method.addOptionallyRejected(
        SUBROUTINE_NOT_RECURSIVE,
        "a subroutine calls itself and never returns",
        "jsr sub, sub: pop, jsr sub, return");
    method.addRejected(
        SUBROUTINE_NOT_RECURSIVE,
        "two subroutines call each other",
        "jsr one, return, one: astore_0, jsr two, ret 0, two: astore_1, iconst_0, ifeq out, {jsr one|nop}, out: ret 1");
    method.addRejected(
        SUBROUTINE_SINGLE_RET,
        "a subroutine has two rets",
        "jsr sub, return, sub: astore_0, iconst_0, ifeq out, {ret 0|nop}, out: ret 0");
    method.addRejected(
        UNUSABLE_LOCAL,
        "two subroutines share a ret",
        "jsr one, jsr two, return, one: astore_0, {goto out|ret 0}, two: astore_0, out: ret 0");
    method.addRejected(
        SUBROUTINE_SINGLE_RET,
        "a caller uses the return address again",
        "jsr sub, {ret 5|return}" + EMPTY);
    method.addRejected(
        RETURN_ADDRESS_USED_ONCE,
        "a caller branches to the ret again",
        "jsr sub, {goto out|return}, sub: astore_0, out: ret 0");
    method.addRejected(
        RETURN_ADDRESS_USED_ONCE,
        "a ret uses an address that an outer ret passed over",
        "jsr outer, {ret 2|return}, outer: astore_1, jsr inner, return, inner: astore_2, ret 1");
    method.addRejected(
        RETURN_ADDRESS_USED_ONCE,
        "an outer subroutine branches to the ret of an inner one that has returned",
        "jsr outer, return, outer: astore_1, jsr inner, {goto out|ret 1}, inner: astore_2, out: ret 2");
  }

  private static void addUninitializedCases(MethodCaseBuilder method) {
    String init = "{|dup, " + NewObjectCases.INIT + "}, ";
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "jsr with a new object on the stack",
        "new Base, " + init + "jsr sub, return" + EMPTY);
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "jsr with a new object in a local",
        "new Base, " + init + "astore_0, jsr sub, return" + EMPTY);
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "init after a jsr",
        "new Base, {jsr sub|nop}, " + NewObjectCases.INIT + ", return" + EMPTY);
    String early = "{|" + NewObjectCases.INIT + ", aconst_null}, ";
    String late = "{" + NewObjectCases.INIT + "|pop}, ";
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "a subroutine initializes a new object from the stack of its caller",
        "new Base, " + early + "jsr sub, return, sub: astore 5, " + late + "ret 5");
    String stored = "new Base, " + early + "astore_0, ";
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "a subroutine initializes a new object from a local of its caller",
        stored + "jsr sub, return, sub: astore 5, aload_0, " + late + "ret 5");
    method.addRejected(
        UNINITIALIZED_AT_JSR,
        "a handler of a jsr initializes a new object",
        (".catch all from try to end using handler, " + stored + "try: jsr sub, end: return")
            + (", handler: aload_0, " + late + "return" + EMPTY));
    // Only a jsr is barred by name, but 4.10.2.4 leaves open what counts as a use of the object.
    method.addOptionallyRejected(
        SUBROUTINE_RETURNS,
        "a caller initializes a new object that its subroutine returns with",
        "goto call, sub: astore 5, new Base, ret 5, call: jsr sub, "
            + (NewObjectCases.INIT + ", return"));
    MethodCaseBuilder constructor = method.asConstructor().extending("Base");
    constructor.addRejected(
        UNINITIALIZED_AT_JSR,
        "jsr with uninitialized this",
        "aload_0, " + init + "pop, jsr sub, aconst_null, athrow" + EMPTY);
    constructor.addRejected(
        RETURN_AFTER_INIT,
        "a subroutine does not excuse a constructor from init",
        "aload_0, " + init + "pop, iconst_0, istore_0, jsr sub, return" + EMPTY);
  }
}
