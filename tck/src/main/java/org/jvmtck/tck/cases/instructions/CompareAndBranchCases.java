package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ControlTransferClauses.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A comparison whose result goes straight into a branch. Interpreters and compilers fuse the two,
 * and the fused form has its own code for each pair, above all where an operand is NaN.
 */
final class CompareAndBranchCases extends CaseProvider {
  private static final String NAN = "nan";

  /** In ascending order. The two zeros are next to each other, and equal. */
  private static final List<String> FLOATING_POINT =
      List.of("-inf", "-1.5", "-0", "0", "tiny", "inf");

  private static final List<String> LONGS =
      List.of("min", "-0x100000000", "-1", "0", "0x80000000", "max");

  /** {@code takenOn} has a character for each result that the branch is taken on. */
  private record Branch(int opcode, String takenOn) {}

  private static final List<Branch> BRANCHES =
      List.of(
          new Branch(IFEQ, "="),
          new Branch(IFNE, "<>"),
          new Branch(IFLT, "<"),
          new Branch(IFGE, "=>"),
          new Branch(IFGT, ">"),
          new Branch(IFLE, "<="));

  private record Pair(String first, String second, char result) {}

  @Override
  protected void addCases() {
    List<Pair> ordered = listOrderedPairs(FLOATING_POINT);
    addComparisonCases(LCMP_ORDER, LCMP, "ordered", listOrderedPairs(LONGS));
    addComparisonCases(FCMP_ORDER, FCMPL, "ordered", ordered);
    addComparisonCases(FCMP_ORDER, FCMPG, "ordered", ordered);
    addComparisonCases(DCMP_ORDER, DCMPL, "ordered", ordered);
    addComparisonCases(DCMP_ORDER, DCMPG, "ordered", ordered);
    addComparisonCases(FCMP_NAN_LESS, FCMPL, "unordered", listUnorderedPairs('<'));
    addComparisonCases(FCMP_NAN_GREATER, FCMPG, "unordered", listUnorderedPairs('>'));
    addComparisonCases(DCMP_NAN_LESS, DCMPL, "unordered", listUnorderedPairs('<'));
    addComparisonCases(DCMP_NAN_GREATER, DCMPG, "unordered", listUnorderedPairs('>'));
  }

  private static List<Pair> listOrderedPairs(List<String> ascending) {
    List<Pair> pairs = new ArrayList<>();
    for (String first : ascending) {
      for (String second : ascending) {
        int distance = getRank(ascending, first) - getRank(ascending, second);
        pairs.add(new Pair(first, second, distance < 0 ? '<' : distance == 0 ? '=' : '>'));
      }
    }
    return pairs;
  }

  private static int getRank(List<String> ascending, String value) {
    return ascending.indexOf(value.equals("-0") ? "0" : value);
  }

  private static List<Pair> listUnorderedPairs(char result) {
    List<Pair> pairs = new ArrayList<>(List.of(new Pair(NAN, NAN, result)));
    FLOATING_POINT.forEach(value ->
        Collections.addAll(pairs, new Pair(NAN, value, result), new Pair(value, NAN, result)));
    return pairs;
  }

  private void addComparisonCases(Clause clause, int compare, String name, List<Pair> pairs) {
    ValueType type = ValueType.ofLetter(mnemonic(compare).charAt(0));
    String descriptor = "(" + type.descriptor.repeat(2) + ")V";
    Consumer<Code> caller =
        code ->
            pairs.forEach(pair ->
                code.ldc(type.parseLiteral(pair.first()))
                    .ldc(type.parseLiteral(pair.second()))
                    .then(CallForm.STATIC.invokeCallee(descriptor)));
    for (Branch branch : BRANCHES) {
      Consumer<Code> callee =
          code ->
              code.local(type.getLoadOpcode(), 0)
                  .local(type.getLoadOpcode(), type.size)
                  .op(compare)
                  .printWhether(branch.opcode(), "taken", "not taken")
                  .op(RETURN);
      Object[] lines =
          pairs.stream()
              .map(pair -> branch.takenOn().indexOf(pair.result()) < 0 ? "not taken" : "taken")
              .toArray();
      add(
          tckCase(
                  clause,
                  mnemonic(compare) + " of " + name + " values then " + mnemonic(branch.opcode()))
              .valid(
                  CallForm.STATIC.buildCallProgram(0, descriptor, callee, caller), prints(lines)));
    }
  }
}
