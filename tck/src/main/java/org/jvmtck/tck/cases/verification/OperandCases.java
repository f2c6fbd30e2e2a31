package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.OperandClauses.AASTORE_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.ARRAYLENGTH_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.IALOAD_OPERANDS;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_UNDERFLOW;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Each instruction with a wrong type in each place, and with an operand too few (4.10.1.9). */
final class OperandCases extends CaseProvider {
  private static final List<Value> ARRAYS =
      Stream.of("[I", "[J", "[F", "[D", "[B", "[Z", "[C", "[S", "[Ljava/lang/Object;")
          .map(Value::of)
          .toList();

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (Transition instruction : Transition.listAll()) {
      List<Value> operands = instruction.operands();
      for (int location = 0; location < operands.size(); location++) {
        for (Value invalid : listInvalidValues(instruction, operands.get(location))) {
          addInvalidOperandCases(method, instruction, location, invalid);
        }
      }
      method.addRejected(
          OPERAND_STACK_UNDERFLOW,
          instruction.getMnemonic() + " without its first operand",
          "{|"
              + operands.get(0).push()
              + "}, "
              + Value.formatPushes(operands.subList(1, operands.size()))
              + instruction.formatWithReturn());
      if (operands.get(0).isReference()) {
        addReplacedOperandCases(method, instruction, Value.NULL);
      }
      if (instruction.getMnemonic().startsWith("ba")) {
        addReplacedOperandCases(method, instruction, Value.of("[Z"));
      } else if (instruction.getMnemonic().startsWith("aa")) {
        addReplacedOperandCases(method, instruction, Value.of("[[I"));
        addReplacedOperandCases(method, instruction, Value.of("[Ljava/lang/Runnable;"));
      } else if (instruction.getMnemonic().equals("arraylength")) {
        ARRAYS.forEach(array -> addReplacedOperandCases(method, instruction, array));
      } else if (operands.get(0).equals(Value.OBJECT)) {
        addReplacedOperandCases(method, instruction, Value.of("[I"));
      }
    }
    method.addAccepted(
        AASTORE_OPERANDS,
        "aastore leaves the type of its value to run time",
        "aconst_null, checkcast [LBase;, iconst_0, ldc #String, aastore, return");
    method.addRejected(
        ARRAYLENGTH_OPERANDS,
        "arraylength of a Cloneable",
        "aconst_null, checkcast {java/lang/Cloneable|[I}, arraylength, return");
    method.addRejected(
        IALOAD_OPERANDS,
        "iaload from an array of int arrays",
        "aconst_null, checkcast {[[I|[I}, iconst_0, iaload, return");
  }

  private static List<Value> listInvalidValues(Transition instruction, Value right) {
    if (!right.descriptor().startsWith("[")) {
      return right.listOtherKinds();
    }
    List<Value> invalid = new ArrayList<>(List.of(Value.INT, Value.OBJECT));
    if (!instruction.getMnemonic().equals("arraylength")) {
      boolean takesBooleans = right.descriptor().equals("[B");
      ARRAYS.stream()
          .filter(array -> !array.equals(right))
          .filter(array -> !(takesBooleans && array.descriptor().equals("[Z")))
          .forEach(invalid::add);
    }
    return invalid;
  }

  private static void addInvalidOperandCases(
      MethodCaseBuilder method, Transition instruction, int location, Value invalid) {
    List<Value> operands = instruction.operands();
    Value right = operands.get(location);
    // With an int below it, too short an operand is still a fault of type and not of depth.
    String code =
        (invalid.getSize() < right.getSize() ? "iconst_0, " : "")
            + Value.formatPushes(operands.subList(0, location))
            + ("{" + invalid.push() + "|" + right.push() + "}, ")
            + Value.formatPushes(operands.subList(location + 1, operands.size()))
            + instruction.formatWithReturn();
    (invalid.hasSameKind(right) ? method : method.withTypeChecking())
        .addRejected(
            instruction.getClause(),
            instruction.getMnemonic()
                + " with "
                + invalid.title()
                + " as operand "
                + (location + 1),
            code);
  }

  /** Another type is as good for the first operand. */
  private static void addReplacedOperandCases(
      MethodCaseBuilder method, Transition instruction, Value first) {
    List<Value> operands = new ArrayList<>(instruction.operands());
    operands.set(0, first);
    method.addAccepted(
        instruction.getClause(),
        instruction.getMnemonic() + " takes " + first.title(),
        Value.formatPushes(operands) + instruction.formatWithReturn());
  }
}
