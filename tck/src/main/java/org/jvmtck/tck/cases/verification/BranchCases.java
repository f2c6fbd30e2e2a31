package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Where each branch may lead (4.9.1), and what it must find there (4.10.1.4, 4.10.1.6). */
final class BranchCases extends CaseProvider {
  /** At each label but {@code good}, no instruction starts. All else is valid. */
  static final String TARGETS =
      """
      good: .stack full /, .u1 sipush, operand: .u1 return return, pop, iconst_0
      .u1 wide, widened: .u1 istore 0 0, return, end:
      """;

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (Transition branch : Transition.listAll()) {
      if (branch.getMnemonic().startsWith("if")) {
        String jump = Value.formatPushes(branch.operands()) + branch.getMnemonic();
        addTargetCases(method, branch.getMnemonic(), jump);
        addTargetFrameCases(method, branch.getMnemonic(), jump + " there");
        method.addRejected(
            UNUSABLE_LOCAL,
            "the code after " + branch.getMnemonic() + " is checked",
            jump + " there, {iload_0|nop}, return, there: .stack full /, return");
      }
    }
    for (String jump : List.of("goto", "goto_w")) {
      addTargetCases(method, jump, jump);
      addTargetFrameCases(method, jump, jump + " there");
      method.addAccepted(
          BRANCH_TARGET_INSTRUCTION, jump + " itself", "self: .stack full /, " + jump + " self");
    }
    addTargetCases(method.withTypeInference(), "jsr", "jsr");
    addTargetCases(method.withTypeInference(), "jsr_w", "jsr_w");
    addOffsetCases(method);
    method.addAccepted(
        BRANCH_TARGET_INSTRUCTION,
        "goto a wide instruction",
        "iconst_0, goto there, there: .stack full / int, wide istore 0, return");
    method.addRejected(
        BRANCH_TARGET_INSTRUCTION,
        "goto the opcode after wide",
        "iconst_0, goto {widened|there}, there: .stack full / int, .u1 wide, widened: .u1 istore 0 0, return");
    method.addRejected(
        BRANCH_TARGET_INSTRUCTION,
        "a dead goto leads to an operand",
        "return, .stack full /, goto {operand|good}, " + TARGETS);
    method
        .withoutGuard()
        .addAccepted(
            BRANCH_TARGET_IN_CODE,
            "a branch to offset 0",
            "start: .stack full /, iconst_0, ifne start, return");
    method
        .withoutGuard()
        .withTypeChecking()
        .addRejected(
            BRANCH_HAS_FRAME,
            "the initial frame does not serve a branch to offset 0",
            "start: {|.stack full /}, iconst_0, ifne start, return");
  }

  private static void addTargetCases(MethodCaseBuilder method, String name, String jump) {
    method.addRejected(
        BRANCH_TARGET_IN_CODE, name + " to the end of the code", jump + " {end|good}, " + TARGETS);
    method.addRejected(
        BRANCH_TARGET_INSTRUCTION, name + " to an operand", jump + " {operand|good}, " + TARGETS);
  }

  /** The transfer can lead to the label {@code there}, and else to the label {@code next}. */
  static void addTargetFrameCases(MethodCaseBuilder method, String name, String transfer) {
    String jump = transfer + ", next: .stack full / %s, return, there: ";
    String empty = jump.formatted("");
    method.addRejected(BRANCH_HAS_FRAME, name + " to no frame", empty + "{|.stack full /}, return");
    method.addRejected(
        FRAME_LOCALS_MATCH,
        name + " with a wrong local",
        "iconst_0, istore_0, " + empty + ".stack full {float|int} /, return");
    method.addRejected(
        FRAME_STACK_TYPES_MATCH,
        name + " with a wrong stack",
        "iconst_0, " + jump.formatted("int") + ".stack full / {float|int}, return");
    method.addRejected(
        FRAME_STACK_DEPTH_MATCH,
        name + " with too short a stack",
        empty + ".stack full / {int|}, return");
    method
        .withTypeInference()
        .addRejected(
            UNUSABLE_LOCAL, "inference follows " + name, empty + "{iload_0|iconst_0}, return");
  }

  /** The branch stands at offset 4. */
  private static void addOffsetCases(MethodCaseBuilder method) {
    for (int offset : List.of(-5, -0x8000, 0x7fff)) {
      method.addRejected(
          BRANCH_TARGET_IN_CODE,
          "goto by " + formatSigned(offset),
          ".u1 goto, .u2 {" + offset + "|3}, .stack full /, return");
    }
    for (int offset : List.of(-5, 0x1_0005, 5 - 0x1_0000, Integer.MIN_VALUE, Integer.MAX_VALUE)) {
      method.addRejected(
          BRANCH_TARGET_IN_CODE,
          "goto_w by " + formatSigned(offset),
          ".u1 goto_w, .u4 {" + offset + "|5}, .stack full /, return");
    }
    method.addRejected(
        BRANCH_TARGET_INSTRUCTION,
        "goto its own operand",
        ".u1 goto, .u2 {2|3}, .stack full /, return");
    method.addAccepted(
        BRANCH_TARGET_IN_CODE,
        "goto_w across more than 32767 bytes and back",
        "goto_w far, near: .stack full /, .nops 33000, far: .stack full /, goto_w near");
    method.addAccepted(
        BRANCH_TARGET_IN_CODE,
        "goto as far as it reaches both ways",
        "near: .stack full /, goto far, .stack full /, .nops 32764, far: .stack full /, nop, goto near");
  }

  /** A number as a case's name can hold it. */
  static String formatSigned(int number) {
    return Integer.toString(number).replace("-", "minus ");
  }
}
