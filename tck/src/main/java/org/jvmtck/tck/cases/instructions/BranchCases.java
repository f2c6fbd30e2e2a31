package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ControlTransferClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.T_INT;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Each condition on each side of its boundary, and each branch at the limits of its offset. */
final class BranchCases extends CaseProvider {
  private static final String TAKEN = "taken";
  private static final String NOT_TAKEN = "not taken";

  /** {@code holdsWhen} lists the relations for which the branch is taken. */
  private record Condition(
      int withZero, Clause zeroClause, int withInt, Clause intClause, String holdsWhen) {}

  private static final List<Condition> CONDITIONS =
      List.of(
          new Condition(IFEQ, IF_COND_EQ, IF_ICMPEQ, IF_ICMP_EQ, "="),
          new Condition(IFNE, IF_COND_NE, IF_ICMPNE, IF_ICMP_NE, "<>"),
          new Condition(IFLT, IF_COND_LT, IF_ICMPLT, IF_ICMP_LT, "<"),
          new Condition(IFGE, IF_COND_GE, IF_ICMPGE, IF_ICMP_GE, ">="),
          new Condition(IFGT, IF_COND_GT, IF_ICMPGT, IF_ICMP_GT, ">"),
          new Condition(IFLE, IF_COND_LE, IF_ICMPLE, IF_ICMP_LE, "<="));

  private static final List<String> WITH_ZERO =
      List.of(
          "min < 0", "-65536 < 0", "-1 < 0", "0 = 0", "1 > 0", "128 > 0", "65536 > 0", "max > 0");

  /** Among them are pairs whose difference overflows, and pairs that a float cannot tell apart. */
  private static final List<String> WITH_INT =
      List.of(
          "0 = 0",
          "min = min",
          "max = max",
          "1 < 2",
          "2 > 1",
          "-1 < 1",
          "1 > -1",
          "-2 < -1",
          "min < max",
          "max > min",
          "min < 1",
          "max > -1",
          "0 > min",
          "65536 > 0",
          "0x7ffffffe < max");

  @Override
  protected void addCases() {
    for (Condition condition : CONDITIONS) {
      WITH_ZERO.forEach(relation -> add(buildComparisonCase(condition, relation, 1)));
      WITH_INT.forEach(relation -> add(buildComparisonCase(condition, relation, 2)));
      int taken =
          condition.holdsWhen().contains("=") ? 0 : condition.holdsWhen().contains("<") ? -1 : 1;
      addOffsets(IF_COND_OFFSET, condition.withZero(), code -> code.push(taken));
      addOffsets(IF_ICMP_OFFSET, condition.withInt(), code -> code.push(taken).push(0));
    }
    addIdentity("null and null", true, code -> code.op(ACONST_NULL, ACONST_NULL));
    addIdentity("an object and itself", true, code -> code.construct(OBJECT).op(DUP));
    addIdentity("an array and itself", true, code -> emitEmptyArray(code).op(DUP));
    addIdentity("an object and null", false, code -> code.construct(OBJECT).op(ACONST_NULL));
    addIdentity("null and an object", false, code -> code.op(ACONST_NULL).construct(OBJECT));
    addIdentity("two objects", false, code -> code.construct(OBJECT).construct(OBJECT));
    addIdentity("two empty arrays", false, code -> emitEmptyArray(emitEmptyArray(code)));
    addIdentity("two equal strings", false, code -> code.construct(STRING).construct(STRING));
    addNullness("null", true, code -> code.op(ACONST_NULL));
    addNullness("an object", false, code -> code.construct(OBJECT));
    addNullness("an empty string", false, code -> code.push(""));
    addNullness("an empty array", false, BranchCases::emitEmptyArray);
    addOffsets(IF_ACMP_OFFSET, IF_ACMPEQ, code -> code.op(ACONST_NULL, ACONST_NULL));
    addOffsets(IF_ACMP_OFFSET, IF_ACMPNE, code -> code.op(ACONST_NULL).push(""));
    addOffsets(IFNULL_OFFSET, IFNULL, code -> code.op(ACONST_NULL));
    addOffsets(IFNONNULL_OFFSET, IFNONNULL, code -> code.push(""));
    addOffsets(GOTO_OFFSET, GOTO, code -> {});
    addOffsets(GOTO_W_OFFSET, GOTO_W, code -> {});
    for (int offset : new int[] {32_768, 65_000, -32_769, -65_000}) {
      add(buildBranchOffsetCase(GOTO_W_OFFSET, GOTO_W, code -> {}, offset));
    }
    add(buildSelfJumpCase());
  }

  /** A VM that follows chains of jumps ahead of time must not follow this one for ever. */
  private static Case buildSelfJumpCase() {
    return tckCase(GOTO_OFFSET, "goto to itself on a path not taken")
        .valid(
            buildTestProgram(code -> {
              code.push(1).jump(IFEQ, "itself").jump(GOTO, "past");
              code.label("itself").jump(GOTO, "itself").label("past").print(COMPLETED);
            }),
            prints(COMPLETED));
  }

  private static Code emitEmptyArray(Code code) {
    return code.push(0).immediate(NEWARRAY, T_INT);
  }

  private static Case buildComparisonCase(Condition condition, String relation, int operands) {
    List<String> words = List.of(relation.split(" "));
    boolean taken = condition.holdsWhen().contains(words.get(1));
    Consumer<Code> first = code -> code.ldc(ValueType.INT.parseLiteral(words.get(0)));
    return operands == 1
        ? buildConditionCase(
            condition.zeroClause(), condition.withZero(), formatLiteral(words.get(0)), taken, first)
        : buildConditionCase(
            condition.intClause(),
            condition.withInt(),
            formatLiteral(words.get(0)) + " and " + formatLiteral(words.get(2)),
            taken,
            first.andThen(code -> code.ldc(ValueType.INT.parseLiteral(words.get(2)))));
  }

  private void addIdentity(String name, boolean same, Consumer<Code> operands) {
    add(buildConditionCase(IF_ACMP_EQ, IF_ACMPEQ, name, same, operands));
    add(buildConditionCase(IF_ACMP_NE, IF_ACMPNE, name, !same, operands));
  }

  private void addNullness(String name, boolean isNull, Consumer<Code> operand) {
    add(buildConditionCase(IFNULL_BRANCHES, IFNULL, name, isNull, operand));
    add(buildConditionCase(IFNONNULL_BRANCHES, IFNONNULL, name, !isNull, operand));
  }

  private static Case buildConditionCase(
      Clause clause, int opcode, String name, boolean taken, Consumer<Code> operands) {
    return tckCase(clause, mnemonic(opcode) + " of " + name)
        .valid(
            buildTestProgram(code ->
                code.ldc(SENTINEL)
                    .then(operands)
                    .printWhether(opcode, TAKEN, NOT_TAKEN)
                    .printValue("I")),
            prints(taken ? TAKEN : NOT_TAKEN, SENTINEL));
  }

  private void addOffsets(Clause clause, int opcode, Consumer<Code> operands) {
    for (int offset : new int[] {length(opcode), 128, 256, 32_767, -129, -32_768}) {
      add(buildBranchOffsetCase(clause, opcode, operands, offset));
    }
  }

  /** The target lies right behind a {@code return}, so a branch that falls short prints nothing. */
  private static Case buildBranchOffsetCase(
      Clause clause, int opcode, Consumer<Code> operands, int offset) {
    Consumer<Code> target =
        code -> code.label("target").frame("", "int").printValue("I").op(RETURN);
    Consumer<Code> forward =
        code -> {
          code.ldc(SENTINEL).then(operands).label("branch").jump(opcode, "target");
          if (offset > length(opcode)) {
            code.frame("", "int").then(padWithNops("branch", offset - 1)).op(RETURN);
          }
          code.then(target);
        };
    Consumer<Code> backward =
        code ->
            code.ldc(SENTINEL)
                .jump(GOTO, "start")
                .frame("", "int")
                .op(RETURN)
                .then(target)
                .label("start")
                .frame("", "int")
                .then(operands)
                .then(padWithNops("target", -offset))
                .jump(opcode, "target");
    return tckCase(clause, mnemonic(opcode) + " by " + formatLiteral(offset))
        .valid(
            buildTestProgram(
                code -> code.then(offset > 0 ? forward : backward).frame("", "int").maxs(3, 0)),
            prints(SENTINEL));
  }
}
