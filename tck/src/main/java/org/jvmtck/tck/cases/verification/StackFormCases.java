package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.STACK_FORM_RESULT_TYPES;
import static org.jvmtck.spec.clauses.OperandClauses.operandsOf;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_OVERFLOW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_UNDERFLOW;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The untyped stack instructions on every mix of one-slot and two-slot values (4.10.1.9). */
final class StackFormCases extends CaseProvider {
  /** An instruction moves its {@code top} slots, and reaches {@code under} more below them. */
  private record Form(int opcode, int top, int under) {
    /** The type rule of SE 8 asks only for slots of size 1, and so takes half of a long too. */
    boolean acceptsTopInSe8() {
      return opcode == POP2 || opcode == SWAP;
    }
  }

  private static final List<Form> FORMS =
      List.of(
          new Form(POP, 1, 0),
          new Form(POP2, 2, 0),
          new Form(DUP, 1, 0),
          new Form(DUP_X1, 1, 1),
          new Form(DUP_X2, 1, 2),
          new Form(DUP2, 2, 0),
          new Form(DUP2_X1, 2, 1),
          new Form(DUP2_X2, 2, 2),
          new Form(SWAP, 1, 1));

  /** Neighbours get different types, so that any wrong order shows. */
  private static final List<Value> ONE_SLOT =
      List.of(Value.INT, Value.FLOAT, Value.STRING, Value.of("[I"));

  private static final List<Value> TWO_SLOTS =
      List.of(Value.LONG, Value.DOUBLE, Value.LONG, Value.DOUBLE);

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (Form form : FORMS) {
      streamStacks(form, List.of()).forEach(stack -> addStackCases(method, form, stack));
    }
    MethodCaseBuilder checked = method.withTypeChecking();
    for (Form form : FORMS) {
      int slots = form.top() + form.under();

      for (int location = 0; location < slots; location++) {
        (form.acceptsTopInSe8() ? checked.since(Edition.SE_11) : checked)
            .addRejected(
                operandsOf(form.opcode()),
                mnemonic(form.opcode()) + " with top as operand " + (location + 1),
                "iconst_0, ".repeat(slots + 1)
                    + (".stack full / " + "int ".repeat(location + 1) + "{top|int}")
                    + (" int".repeat(slots - location - 1)
                        + ", "
                        + mnemonic(form.opcode())
                        + ", return"));
      }
    }
    checked.addRejected(
        operandsOf(POP), "pop of top alone", "iconst_0, .stack full / {top|int}, pop, return");
    method.addRejected(
        OPERAND_STACK_OVERFLOW,
        "dup on a stack of 256 slots",
        ".limit stack {256|257} locals 0, " + "iconst_0, ".repeat(256) + "dup, return");
    method.addAccepted(
        OPERAND_STACK_OVERFLOW,
        "max_stack is unsigned",
        ".limit stack 65535 locals 0, iconst_0, dup, return");
  }

  /** Every way to fill the slots that the instruction reaches, deepest value first. */
  private static Stream<List<Value>> streamStacks(Form form, List<Value> above) {
    if (Value.countSlots(above) >= form.top() + form.under()) {
      return Stream.of(above);
    }
    return Stream.of(ONE_SLOT, TWO_SLOTS)
        .flatMap(
            types -> streamStacks(form, concatValues(List.of(types.get(above.size())), above)));
  }

  private static void addStackCases(MethodCaseBuilder method, Form form, List<Value> stack) {
    String name = mnemonic(form.opcode());
    String title = name + stack.stream().map(v -> " " + v.title()).collect(Collectors.joining());
    int split = stack.size();
    while (Value.countSlots(stack.subList(split, stack.size())) < form.top()) {
      split--;
    }
    List<Value> under = stack.subList(0, split);
    List<Value> top = stack.subList(split, stack.size());
    if (Value.countSlots(top) != form.top() || Value.countSlots(under) != form.under()) {
      // The ints below are for a verifier that counts values, and would else find too few.
      String ints = "iconst_0, ".repeat(Value.countSlots(stack));
      (form.acceptsTopInSe8() ? method.since(Edition.SE_11) : method)
          .addRejected(
              operandsOf(form.opcode()),
              title + " splits a value",
              "iconst_0, iconst_0, {"
                  + Value.formatPushes(stack)
                  + "|"
                  + ints
                  + "}"
                  + name
                  + ", return");
      return;
    }
    List<Value> after =
        switch (form.opcode()) {
          case POP, POP2 -> List.of();
          case SWAP -> concatValues(top, under);
          default -> concatValues(top, stack);
        };
    List<Value> marker = List.of(Value.of("[D"));
    int capacity = Math.max(Value.countSlots(stack), Value.countSlots(after));
    String code = Value.formatPushes(stack) + name + ", ";
    method.addAccepted(
        STACK_FORM_RESULT_TYPES,
        title + " moves the types",
        (".limit stack " + (capacity + 1) + " locals 0, " + Value.formatPushes(marker) + code)
            + (Value.formatConsumer(concatValues(marker, after)) + ", return"));
    if (capacity > Value.countSlots(stack)) {
      method.addRejected(
          OPERAND_STACK_OVERFLOW,
          title + " lacks one slot",
          ".limit stack {" + (capacity - 1) + "|" + capacity + "} locals 0, " + code + "return");
    }
    method.addRejected(
        OPERAND_STACK_UNDERFLOW,
        title + " without the deepest",
        ("{|" + stack.get(0).push() + "}, " + Value.formatPushes(stack.subList(1, stack.size())))
            + (name + ", return"));
  }

  private static List<Value> concatValues(List<Value> below, List<Value> above) {
    return Stream.concat(below.stream(), above.stream()).toList();
  }
}
