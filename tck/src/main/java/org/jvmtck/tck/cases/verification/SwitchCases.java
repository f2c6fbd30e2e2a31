package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import java.util.stream.IntStream;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The tables and targets of tableswitch and lookupswitch (4.9.1). */
final class SwitchCases extends CaseProvider {
  private static final int MIN = Integer.MIN_VALUE;
  private static final int MAX = Integer.MAX_VALUE;

  /** The opcode stands at offset 5, and so has two bytes of padding. */
  private static final String TABLESWITCH = "iconst_0, .u1 tableswitch 0 0, .u4 ";

  private static final String LOOKUPSWITCH = "iconst_0, .u1 lookupswitch 0 0, .u4 ";
  private static final String END = ", .stack full /, return";
  private static final List<String> LOCATIONS = List.of("default", "first", "middle", "last");

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addTargetCases(method, "tableswitch", TABLESWITCH_TARGET);
    addTargetCases(method, "lookupswitch", LOOKUPSWITCH_TARGET);
    addPaddingCases(method, "tableswitch", 0);
    addPaddingCases(method, "lookupswitch", 1);
    addBoundCases(method);
    addPairCases(method);
  }

  private static void addTargetCases(MethodCaseBuilder method, String opcode, Clause clause) {
    for (String location : LOCATIONS) {
      String name = opcode + " " + location;
      for (String invalid : List.of("end", "operand", "widened")) {
        method.addRejected(
            clause,
            name + " target at " + invalid,
            formatSwitch(opcode, location, "{" + invalid + "|good}", "good")
                + ", "
                + BranchCases.TARGETS);
      }
      BranchCases.addTargetFrameCases(
          method, name, formatSwitch(opcode, location, "there", "next"));
    }
    String raw = opcode.equals("tableswitch") ? TABLESWITCH + "19 0 0 " : LOOKUPSWITCH + "19 1 0 ";
    for (int offset : List.of(-6, 1, 4, 0x1_0000 + 19, MIN, MAX)) {
      method.addRejected(
          clause,
          opcode + " by " + BranchCases.formatSigned(offset),
          raw + "{" + offset + "|19}" + END);
    }
    method
        .withTypeChecking()
        .addRejected(
            BRANCH_HAS_FRAME,
            opcode + " to itself without a frame",
            "goto push, push: .stack full /, iconst_0, iconst_0, self: "
                + formatTargets(opcode, List.of("next", "{self|next}"))
                + ", next: .stack full / int, return");
  }

  private static String formatSwitch(String opcode, String location, String target, String others) {
    return "iconst_0, "
        + formatTargets(
            opcode,
            LOCATIONS.stream().map(each -> each.equals(location) ? target : others).toList());
  }

  /** The first of {@code targets} is the default, and the others have the keys from 0. */
  private static String formatTargets(String opcode, List<String> targets) {
    boolean isTable = opcode.equals("tableswitch");
    StringBuilder code = new StringBuilder(isTable ? "tableswitch 0" : opcode);
    for (int i = 1; i < targets.size(); i++) {
      code.append(", ").append(isTable ? "" : (i - 1) + ": ").append(targets.get(i));
    }
    return code + ", default: " + targets.getFirst();
  }

  /** The four items are the default, the one given, a zero and a target. */
  private static void addPaddingCases(MethodCaseBuilder method, String opcode, int second) {
    for (int pad = 0; pad < 4; pad++) {
      int next = 1 + pad + 16;
      String head = ".nops " + (6 - pad) + ", iconst_0, .u1 " + opcode;
      String rest = ", .u4 " + next + " " + second + " 0 " + next + END;
      String title = opcode + " with " + pad + " bytes of padding";
      method.addAccepted(INSTRUCTIONS_CONTIGUOUS, title, head + " 0".repeat(pad) + rest);
      if (pad == 3) {
        method
            .atVersions(MethodCaseBuilder.INFERRED, 51)
            .addAccepted(INSTRUCTIONS_CONTIGUOUS, title + " not zero", head + " 255 1 168" + rest);
      }
    }
  }

  private static void addBoundCases(MethodCaseBuilder method) {
    method.addRejected(
        TABLESWITCH_LOW_HIGH,
        "tableswitch with no entries",
        TABLESWITCH + "{15 1 0|19 0 0 19}" + END);
    method.addRejected(
        TABLESWITCH_LOW_HIGH,
        "tableswitch with its bounds swapped",
        TABLESWITCH + "23 {0 -1|-1 0} 23 23" + END);
    method.addRejected(
        TABLESWITCH_LOW_HIGH,
        "tableswitch from the greatest int round to the least",
        TABLESWITCH + "23 {" + MAX + " " + MIN + "|0 1} 23 23" + END);
    method.addRejected(
        TABLESWITCH_LENGTH,
        "tableswitch over every int",
        TABLESWITCH + "{15 " + MIN + " " + MAX + "|19 0 0 19}" + END);
    for (int high : List.of(1, 1 << 16, 1 << 30, MAX)) {
      method.addRejected(
          TABLESWITCH_LENGTH,
          "tableswitch up to " + high + " with one entry",
          TABLESWITCH + "19 0 {" + high + "|0} 19" + END);
    }
    for (int low : List.of(MIN, -2, MAX - 1)) {
      method.addAccepted(
          TABLESWITCH_LOW_HIGH,
          "tableswitch from " + BranchCases.formatSigned(low),
          TABLESWITCH + "23 " + low + " " + (low + 1) + " 23 23" + END);
    }
    for (int low : List.of(-2, 5)) {
      method.addRejected(
          TABLESWITCH_TARGET,
          "the last target of a tableswitch from " + BranchCases.formatSigned(low),
          TABLESWITCH + "23 " + low + " " + (low + 1) + " 23 {24|23}" + END);
    }
  }

  private static void addPairCases(MethodCaseBuilder method) {
    for (int npairs : List.of(-1, MIN, 1, 1 << 16, 1 << 29, MAX)) {
      method.addRejected(
          LOOKUPSWITCH_LENGTH,
          "lookupswitch claims " + BranchCases.formatSigned(npairs) + " pairs and has none",
          LOOKUPSWITCH + "11 {" + npairs + "|0}" + END);
    }
    addUnsortedCases(method, "descending", 1, 0);
    addUnsortedCases(method, "equal", 7, 7);
    addUnsortedCases(method, "sorted as unsigned", 0, -1);
    addUnsortedCases(method, "whose difference overflows", MAX, MIN);
    addUnsortedCases(method, "unsorted at the start", 2, 1, 3, 4);
    addUnsortedCases(method, "unsorted in the middle", 1, 3, 2, 4);
    addUnsortedCases(method, "equal at the end", 1, 2, 3, 3);
    method.addAccepted(
        LOOKUPSWITCH_SORTED,
        "lookupswitch keys of both signs",
        LOOKUPSWITCH + formatTableswitch(-1, 0) + END);
    method.addAccepted(
        LOOKUPSWITCH_SORTED,
        "lookupswitch keys far apart",
        LOOKUPSWITCH + formatTableswitch(MIN, MAX) + END);
  }

  private static void addUnsortedCases(MethodCaseBuilder method, String how, int... keys) {
    int[] sorted = IntStream.range(0, keys.length).toArray();
    method.addRejected(
        LOOKUPSWITCH_SORTED,
        "lookupswitch keys " + how,
        LOOKUPSWITCH + "{" + formatTableswitch(keys) + "|" + formatTableswitch(sorted) + "}" + END);
  }

  /** Every target is the next instruction. */
  private static String formatTableswitch(int... keys) {
    int next = 11 + 8 * keys.length;
    StringBuilder items = new StringBuilder(next + " " + keys.length);
    for (int key : keys) {
      items.append(' ').append(key).append(' ').append(next);
    }
    return items.toString();
  }
}
