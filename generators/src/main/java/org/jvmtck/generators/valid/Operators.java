package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.IOR;

import java.util.List;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.repertoire.Feature;
import org.objectweb.asm.Type;

/** Arithmetic, conversions and comparisons. */
final class Operators {
  private static final List<List<Operator>> BY_RESULT =
      Types.NUMBERS.stream()
          .map(type -> Operator.ALL.stream().filter(o -> o.result().equals(type)).toList())
          .toList();

  private static final List<Operator> DIVISIONS =
      Operator.ALL.stream().filter(Operator::isIntegerDivision).toList();

  /** Around the widths of int and long, to which a shift masks its distance. */
  private static final List<Integer> SHIFT_DISTANCES =
      List.of(0, 1, -1, 31, 32, 33, 63, 64, 65, Integer.MIN_VALUE);

  private Operators() {}

  static void emitOperation(MethodGenerator body, Type result) {
    emitOperator(body, body.choices.nextElement(BY_RESULT.get(Types.NUMBERS.indexOf(result))));
  }

  static void emitDivisionStatement(MethodGenerator body) {
    emitAndRecord(body, body.choices.nextElement(DIVISIONS));
  }

  /** Selects operators round-robin, so that a short run covers all of them. */
  static void emitRoundRobinOperation(MethodGenerator body) {
    Operator operator = Operator.ALL.get(body.choices.nextRoundRobin(Operator.ALL.size()));
    if (body.choices.nextBoolean(35)) {
      emitAndRecord(body, operator);
    } else {
      body.choices.buildList(
          ChoiceNodeKind.DECLARATION, 3, 4, () -> emitWithBoundaryOperands(body, operator));
    }
  }

  /**
   * Applies {@code operator} to the few common boundary values, so that a short run covers each
   * pair.
   */
  private static void emitWithBoundaryOperands(MethodGenerator body, Operator operator) {
    List<Number> operands =
        body.choices.buildNode(
            ChoiceNodeKind.DECLARATION,
            () ->
                operator.isShift()
                    ? List.of(
                        BoundaryValues.chooseCommon(body.choices, operator.result()),
                        body.choices.nextElement(SHIFT_DISTANCES))
                    : operator.operands().stream()
                        .map(type -> BoundaryValues.chooseCommon(body.choices, type))
                        .toList());
    if (!operator.isIntegerDivision() || operands.get(1).longValue() != 0) {
      operands.forEach(operand -> Constants.emitPush(body, operand));
      body.emitOpcode(operator.opcode(), operands.size(), operator.result());
      ChecksumEmitter.recordValue(body, operator.result());
    }
  }

  private static void emitAndRecord(MethodGenerator body, Operator operator) {
    emitOperator(body, operator);
    ChecksumEmitter.recordValue(body, operator.result());
  }

  private static void emitOperator(MethodGenerator body, Operator operator) {
    Type result = operator.result();
    List<Type> operands = operator.operands();
    Expressions.emitExpression(body, operands.get(0));
    if (operator.isIntegerDivision()) {
      emitDivisor(body, result);
    } else if (operands.size() == 2) {
      Expressions.emitExpression(body, operands.get(1));
    }
    body.emitOpcode(operator.opcode(), operands.size(), result);
  }

  private static void emitDivisor(MethodGenerator body, Type type) {
    // A JVM may special-case a constant divisor, and the guard below leaves only odd ones.
    if (body.choices.nextBoolean(45)) {
      Object constant = Constants.chooseValue(body.choices, type);
      if (((Number) constant).longValue() != 0) {
        Constants.emitPush(body, constant);
        return;
      }
    }
    Expressions.emitExpression(body, type);
    // The plain division is the simplest choice, so that shrinking can drop the guard.
    boolean guarded = body.choices.nextBoolean(100 - 2 * body.context.throwPercent());
    if (guarded || !body.program.hasFeature(Feature.EXCEPTIONS)) {
      Constants.emitPush(body, type.getSize() == 1 ? (Object) 1 : (Object) 1L);
      body.emitOpcode(type.getOpcode(IOR), 2, type);
    }
  }
}
