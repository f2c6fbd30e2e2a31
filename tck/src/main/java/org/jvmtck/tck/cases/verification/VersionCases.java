package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which verifier each class-file version gets, and the fallback of version 50 (4.10, 4.10.1). */
final class VersionCases extends CaseProvider {
  private static final String FALLBACK_GROUP = "version-50-fallback";

  /** Sound code that fails type checking for one reason. */
  private record Unchecked(Clause clause, String title, String code) {}

  private static final List<Unchecked> UNCHECKED =
      List.of(
          new Unchecked(
              BRANCH_HAS_FRAME,
              "a branch without a frame",
              "iconst_0, ifeq on, on: {|.stack full /}, return"),
          new Unchecked(
              FRAME_AFTER_TRANSFER,
              "dead code without a frame",
              "return, {|.stack full /}, return"),
          new Unchecked(
              HANDLER_HAS_FRAME,
              "a handler without a frame",
              ".catch all from try to on using on, try: aconst_null, on: {|.stack full / java/lang/Throwable}, athrow"),
          new Unchecked(
              FRAME_LOCALS_MATCH,
              "a frame with a wrong local",
              "iconst_0, istore_0, .stack full {float|int} /, return"),
          new Unchecked(
              FRAME_STACK_DEPTH_MATCH,
              "a frame with a wrong depth",
              "iconst_0, .stack full / {|int}, return"),
          new Unchecked(
              UNUSABLE_LOCAL,
              "a frame that drops a live local",
              "iconst_0, istore_0, .stack full {|int} /, iload_0, return"),
          new Unchecked(
              FRAME_AT_INSTRUCTION,
              "a frame inside an instruction",
              "sipush 0, return, .attribute StackMapTable 0 1 {5|4}"));

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    MethodCaseBuilder fallback =
        method.atVersions(50).withOptions(builder -> builder.inGroup(FALLBACK_GROUP));
    for (Unchecked row : UNCHECKED) {
      MethodCaseBuilder strict = method.atVersions(51, 55, 61, 65, 69);
      (row.clause().equals(FRAME_AT_INSTRUCTION) ? method.atVersions(51).orFormatError() : strict)
          .addRejected(row.clause(), "no fallback for " + row.title(), row.code());
      String defective = MethodCaseBuilder.selectInvalid(row.code());
      method.atVersions(45, 49).addAccepted(INFERENCE_BELOW_50, row.title(), defective);
      method
          .atVersions(50)
          .addAccepted(EVERY_METHOD_VERIFIED, "the twin of " + row.title(), row.code());
      if (row.clause().equals(FRAME_AT_INSTRUCTION)) {
        method
            .atVersions(50)
            .orFormatError()
            .addOptionallyRejected(VERSION_50_FALLBACK, row.title(), defective);
      } else {
        fallback.addOptionallyRejected(VERSION_50_FALLBACK, row.title(), defective);
      }
    }
    for (String jsr : List.of("jsr", "jsr_w")) {
      fallback.addOptionallyRejected(
          NO_SUBROUTINE_TYPE_RULE,
          "a subroutine by " + jsr,
          jsr + " sub, return, sub: astore_0, ret 0");
    }
    // Outside the group, since inference too may refuse dead code.
    method
        .atVersions(50)
        .addOptionallyRejected(
            NO_SUBROUTINE_TYPE_RULE, "a dead ret", "return, .stack full /, ret 0");
    fallback
        .asConstructor()
        .addOptionallyRejected(
            VERSION_50_FALLBACK,
            "a handler of the init of this rethrows",
            """
            .catch all from try to end using handler, try: aload_0, invokespecial java/lang/Object.<init>()V
            end: return, handler: .stack full / java/lang/Throwable, athrow
            """);
    addUncheckedCodeCases(method);
    addMinorVersionCases(method);
    for (String table :
        List.of(
            "",
            "0 1 128",
            "255 255",
            "0 1 69 7 #zero",
            "0 1 250 0 4",
            "0 1 255 0 4 0 8 0 0 0 0 0 0 0 0 0 0")) {
      String code = "return, .attribute StackMapTable " + table;
      String title = "a StackMapTable of the bytes (" + table + ")";
      method.withTypeInference().addAccepted(INFERENCE_BELOW_50, title + " is ignored", code);
      method.atVersions(50).orFormatError().addOptionallyRejected(VERSION_50_FALLBACK, title, code);
    }
  }

  /** No version, and no fallback, lets these through. */
  private static void addUncheckedCodeCases(MethodCaseBuilder method) {
    MethodCaseBuilder every = method.atVersions(45, 46, 47, 48, 50, 51, 53, 55, 61, 65, 69);
    every.addRejected(
        INEG_OPERANDS, "every version is verified", "{fconst_0|iconst_0}, ineg, return");
    MethodCaseBuilder fifty = method.atVersions(50);
    fifty.addRejected(
        UNUSABLE_LOCAL,
        "a frame claims a local that is not set",
        "{nop|iconst_0, istore_0}, .stack full int /, iload_0, return");
    fifty.addRejected(
        OPERAND_STACK_OVERFLOW,
        "a push beyond max_stack",
        ".limit stack {0|1} locals 0, iconst_0, return");
    fifty.addRejected(FALLS_OFF_END, "no return", "{nop|return}");
    fifty.addRejected(
        SUBROUTINE_NOT_RECURSIVE,
        "a subroutine calls itself",
        "{jsr sub, return, sub: astore_0, iconst_0, ifeq out, jsr sub, out: ret 0|return}");
  }

  /** The fallback is for 50.0 alone. Not every earlier edition has minor versions of 50. */
  private static void addMinorVersionCases(MethodCaseBuilder method) {
    Unchecked row = UNCHECKED.get(0);
    method
        .atVersions(50)
        .since(Edition.SE_17)
        .withClassEdit(test -> test.edit(raw -> raw.minorVersion = 1))
        .addRejected(row.clause(), "no fallback at minor version 1", row.code());
  }
}
