package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.Opcode.INEG;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.operandsOf;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The rules that go through a whole frame, where it has no slot to spare (4.10.1.9, 4.10.2.4). */
final class FullFrameCases extends CaseProvider {
  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    method.addRejected(
        OPERAND_STACK_OVERFLOW,
        "new on a full stack of 40",
        ".limit stack {40|41} locals 0, " + "iconst_0, ".repeat(40) + "new Base, return");
    String deep = ".limit stack 40 locals 2, " + "iconst_0, ".repeat(38);
    method.addRejected(
        operandsOf(INEG),
        "a float on a full stack of 40",
        deep + "iconst_0, {fconst_0|iconst_0}, ineg, return");
    method.addRejected(
        operandsOf(INEG),
        "a long on a full stack of 40",
        deep + "{lconst_0|iconst_0}, ineg, return");
    method
        .asConstructor()
        .addRejected(
            PUTFIELD_BEFORE_INIT,
            "an early putfield on a full stack of 40",
            deep + "aload_0, iconst_0, {putfield Base.f:I|pop2}, aconst_null, athrow");
    method.addAccepted(
        EVERY_METHOD_VERIFIED,
        "an object is initialized in the last of 40 locals",
        ".limit stack 2 locals 40, new Base, dup, astore 39, invokespecial Base.<init>()V"
            + ", aload 39, invokestatic Base.take(LBase;)V, return");
    for (String call : List.of("invokestatic", "invokevirtual")) {
      int count = call.equals("invokestatic") ? 255 : 254;
      method.addAccepted(
          EVERY_METHOD_VERIFIED,
          call + " takes 255 values from the stack",
          (".limit stack 256 locals 0, aconst_null, " + "iconst_0, ".repeat(count))
              + (call + " Base.m(" + "I".repeat(count) + ")V, return"));
    }
    MethodCaseBuilder inferred = method.withTypeInference();
    inferred.addAccepted(
        SUBROUTINE_UNTOUCHED_LOCALS,
        "a caller keeps the last of 40 locals",
        ".limit stack 1 locals 40, iconst_0, istore 39, jsr sub, iload 39, return"
            + SubroutineCases.EMPTY);
    inferred
        .withoutGuard()
        .addRejected(
            RET_NEEDS_RETURN_ADDRESS,
            "ret through the object from a new at offset 0",
            "new Base, astore 5, invokestatic Test.guard()V, {ret 5|return}");
  }
}
