package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.OperandStackClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Each form of each stack instruction, with every choice of types: a VM that keeps references,
 * floats or wide values apart has a different path for each.
 */
final class OperandStackCases extends CaseProvider {
  private static final List<ValueType> CATEGORY_1 =
      List.of(ValueType.INT, ValueType.FLOAT, ValueType.REFERENCE);
  private static final List<ValueType> CATEGORY_2 = List.of(ValueType.LONG, ValueType.DOUBLE);

  /** Stacks have their top on the right. A capital letter is a value of category 2. */
  private record Form(int opcode, Clause clause, String before, String after) {}

  private static final List<Form> FORMS =
      List.of(
          new Form(POP, POP_DROPS, "a", ""),
          new Form(POP2, POP2_FORM_1, "ab", ""),
          new Form(POP2, POP2_FORM_2, "A", ""),
          new Form(DUP, DUP_COPIES, "a", "aa"),
          new Form(DUP_X1, DUP_X1_COPIES, "ab", "bab"),
          new Form(DUP_X2, DUP_X2_FORM_1, "abc", "cabc"),
          new Form(DUP_X2, DUP_X2_FORM_2, "Ab", "bAb"),
          new Form(DUP2, DUP2_FORM_1, "ab", "abab"),
          new Form(DUP2, DUP2_FORM_2, "A", "AA"),
          new Form(DUP2_X1, DUP2_X1_FORM_1, "abc", "bcabc"),
          new Form(DUP2_X1, DUP2_X1_FORM_2, "aB", "BaB"),
          new Form(DUP2_X2, DUP2_X2_FORM_1, "abcd", "cdabcd"),
          new Form(DUP2_X2, DUP2_X2_FORM_2, "abC", "CabC"),
          new Form(DUP2_X2, DUP2_X2_FORM_3, "Abc", "bcAbc"),
          new Form(DUP2_X2, DUP2_X2_FORM_4, "AB", "BAB"),
          new Form(SWAP, SWAP_EXCHANGES, "ab", "ba"));

  @Override
  protected void addCases() {
    addAll(
        FORMS.stream()
            .flatMap(form ->
                streamTypeCombinations(form.before())
                    .map(types -> buildStackInstructionCase(form, types))));
  }

  private static Stream<List<ValueType>> streamTypeCombinations(String stack) {
    if (stack.isEmpty()) {
      return Stream.of(List.of());
    }
    return (Character.isUpperCase(stack.charAt(0)) ? CATEGORY_2 : CATEGORY_1)
        .stream()
            .flatMap(first ->
                streamTypeCombinations(stack.substring(1))
                    .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList()));
  }

  private static Case buildStackInstructionCase(Form form, List<ValueType> types) {
    List<Integer> fromTop = new ArrayList<>();
    for (char value : form.after().toCharArray()) {
      fromTop.add(0, form.before().indexOf(value));
    }
    Object[] left = fromTop.stream().map(i -> types.get(i).getSample(i)).toArray();
    return tckCase(form.clause(), types.toString())
        .valid(
            buildTestProgram(code -> {
              code.ldc(SENTINEL);
              for (int i = 0; i < types.size(); i++) {
                code.ldc(types.get(i).getSample(i));
              }
              code.op(form.opcode());
              fromTop.forEach(i -> types.get(i).printValue(code));
              code.printValue("I");
            }),
            prints(left).then(prints(SENTINEL)));
  }
}
