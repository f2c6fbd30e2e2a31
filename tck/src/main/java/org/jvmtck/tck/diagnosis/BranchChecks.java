package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.diagnosis.Check.Variant;

/** The plainest cases of jumps, switches and subroutines. */
final class BranchChecks extends InstructionTable {
  private static final int VERSION_WITH_SUBROUTINES = 49;

  BranchChecks() {
    addBranches();
  }

  private void addBranches() {
    // Whether eq, ne, lt, ge, gt and le hold when the first operand is less, equal and greater.
    List<String> truthTables = List.of("FTF", "TFT", "TFF", "FTT", "FFT", "TTF");
    for (int i = 0; i < truthTables.size(); i++) {
      String slug = mnemonic(IFEQ + i).substring("if".length());
      add(
          IFEQ + i,
          "",
          slug,
          expectBranches(
              IFEQ + i, truthTables.get(i), List.of(pushValues(-1), pushValues(0), pushValues(1))));
      add(
          IF_ICMPEQ + i,
          "",
          slug,
          expectBranches(
              IF_ICMPEQ + i,
              truthTables.get(i),
              List.of(pushValues(2, 5), pushValues(2, 2), pushValues(5, 2))));
    }
    List<Consumer<Code>> pairs = List.of(code -> code.push("a").op(DUP), pushValues("a", "b"));
    add(IF_ACMPEQ, "", "eq", expectBranches(IF_ACMPEQ, "TF", pairs));
    add(IF_ACMPNE, "", "ne", expectBranches(IF_ACMPNE, "FT", pairs));
    add(IFNULL, expectBranches(IFNULL, "F", List.of(pushValues("text"))));
    add(IFNONNULL, expectBranches(IFNONNULL, "T", List.of(pushValues("text"))));
    Variant isNull = expectBranches(IFNULL, "T", List.of(applyOpcode(ACONST_NULL)));
    Variant isNotNonNull = expectBranches(IFNONNULL, "F", List.of(applyOpcode(ACONST_NULL)));
    add(ACONST_NULL, isNull, isNotNonNull);
    add(IFNULL, "-null", "", isNull);
    add(IFNONNULL, "-null", "", isNotNonNull);
    add(GOTO, expectJumps(GOTO));
    add(GOTO_W, expectJumps(GOTO_W));
    add(TABLESWITCH, expectSwitch(code -> code.tableswitch(1, "default", "first", "second")));
    add(
        LOOKUPSWITCH,
        expectSwitch(code -> code.lookupswitch(new int[] {1, 2}, "default", "first", "second")));
    add(JSR, expectSubroutine(JSR, false));
    add(JSR_W, expectSubroutine(JSR_W, false));
    add(RET, expectSubroutine(JSR, true), expectSubroutine(JSR_W, true));
  }

  /** {@code truthTable} has T for each of {@code operands} with which the branch is taken. */
  static Variant expectBranches(int opcode, String truthTable, List<Consumer<Code>> operands) {
    return expectLines(
        code -> {
          for (Consumer<Code> push : operands) {
            String target = code.freshLabel();
            code.then(push).jump(opcode, target).print("not taken").label(target).print("target");
          }
        },
        truthTable
            .chars()
            .mapToObj(letter -> letter == 'T' ? "target" : "not taken\ntarget")
            .toArray());
  }

  private static Variant expectJumps(int opcode) {
    return expectLines(
        code -> {
          code.jump(opcode, "first").label("second").print("second").jump(opcode, "end");
          code.label("first").print("first").jump(opcode, "second").label("end");
        },
        "first",
        "second");
  }

  private static Variant expectSwitch(Consumer<Code> instruction) {
    return expectLines(
        code -> {
          code.push(2).then(instruction).label("first").print("first");
          code.label("second").print("second").label("default");
        },
        "second");
  }

  private static Variant expectSubroutine(int opcode, boolean returns) {
    return name ->
        CheckProgram.of(
            classFile(name).version(VERSION_WITH_SUBROUTINES),
            code -> {
              code.jump(opcode, "subroutine").print("returned").op(RETURN).label("subroutine");
              if (returns) {
                code.op(ASTORE_0).local(RET, 0);
              } else {
                code.print("entered");
              }
            },
            prints(returns ? "returned" : "entered"));
  }
}
