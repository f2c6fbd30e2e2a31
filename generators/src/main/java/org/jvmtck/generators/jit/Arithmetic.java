package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.List;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.valid.BoundaryValues;
import org.jvmtck.generators.valid.Operator;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/** Constants, variables, operators, and values whose range a compiler can infer. */
final class Arithmetic {
  private static final List<List<Operator>> OPERATORS_BY_RESULT =
      Types.NUMBERS.stream()
          .map(type ->
              Operator.ALL.stream().filter(operator -> operator.result().equals(type)).toList())
          .toList();
  private static final int[] CONSTANT_WEIGHTS = {4, 3, 3};

  private Arithmetic() {}

  static Snippet generateConstant(Scope scope, Type type) {
    return Numbers.pushConstant(type, chooseConstant(scope, type));
  }

  static Number chooseConstant(Scope scope, Type type) {
    Number value = chooseNumber(scope.choices, type);
    scope.generator.constants.add(value.longValue());
    return value;
  }

  /** A small number, a boundary value, or a mask. */
  static Number chooseNumber(Choices choices, Type type) {
    return switch (choices.nextWeightedIndex(CONSTANT_WEIGHTS)) {
      case 0 -> (1 + choices.nextInt(12)) * (choices.nextBoolean(20) ? -1 : 1);
      case 1 -> chooseBoundaryValue(choices, type);
      default -> {
        if (Types.isFloatingPoint(type)) {
          yield chooseBoundaryValue(choices, type);
        }
        long mask = (1L << choices.nextInt(Integer.SIZE * type.getSize())) - choices.nextInt(2);
        yield choices.nextBoolean(25) ? ~mask : mask;
      }
    };
  }

  private static Number chooseBoundaryValue(Choices choices, Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> BoundaryValues.chooseLong(choices);
      case Type.FLOAT -> BoundaryValues.chooseFloat(choices);
      case Type.DOUBLE -> BoundaryValues.chooseDouble(choices);
      default -> BoundaryValues.chooseInt(choices);
    };
  }

  static Snippet generateVariable(Scope scope, Type type) {
    // Converting a counter is how a loop's index reaches an expression of another type.
    Type source =
        scope.chooseVariation(scope.executionCount > 1 ? 50 : 10)
            ? scope.choices.nextElement(INT_TYPE, LONG_TYPE)
            : type;
    return scope
        .chooseVariable(variable -> variable.type().equals(source))
        .map(variable -> variable.load().then(Numbers.convert(source, type)))
        .orElseGet(() -> generateConstant(scope, type));
  }

  static Snippet generateOperation(Scope scope, Type type) {
    Operator operator =
        scope.generator.weights.chooseFavored(
            scope.choices, OPERATORS_BY_RESULT.get(Types.NUMBERS.indexOf(type)), 4);

    Snippet first = scope.generateExpression(operator.operands().getFirst());
    return (operator.operands().size() == 1
            ? first
            : first.then(generateSecondOperand(scope, operator)))
        .op(operator.opcode());
  }

  private static Snippet generateSecondOperand(Scope scope, Operator operator) {
    Type type = operator.operands().get(1);
    if (scope.choices.nextBoolean(operator.isShift() ? 75 : 40)) {
      return operator.isShift()
          ? generateShiftDistance(scope, operator.result())
          : generateConstant(scope, type);
    }
    Snippet operand = scope.generateExpression(type);
    return operator.isIntegerDivision() && scope.choices.nextBoolean(50)
        ? operand.then(Numbers.pushConstant(type, 1)).op(type.getOpcode(IOR))
        : operand;
  }

  static Snippet generateShiftDistance(Scope scope, Type shifted) {
    int width = Integer.SIZE * shifted.getSize();
    return Numbers.pushInt(
        scope.choices.nextBoolean(50)
            ? scope.choices.nextElement(1, 2, 8, 16, 24, 31, 32, width - 1, width, 0, -1, 7, 15, 33)
            : scope.choices.nextInt(width));
  }

  /** A value that is masked, shifted, narrowed, divided or merged into a known range. */
  static Snippet generateBoundedValue(Scope scope, Type result) {
    Type type = scope.choices.nextBoolean(15) ? INT_TYPE : Numbers.toIntegral(result);
    Snippet value = scope.generateExpression(type);
    Snippet bounded =
        switch (scope.choices.nextInt(7)) {
          case 0 -> value.then(generateConstant(scope, type)).op(type.getOpcode(IAND));
          case 1 ->
              value
                  .then(generateShiftDistance(scope, type))
                  .op(type.getOpcode(scope.choices.nextElement(ISHR, IUSHR)));
          case 2 ->
              value
                  .then(Numbers.convert(type, INT_TYPE))
                  .op(scope.choices.nextElement(I2B, I2C, I2S))
                  .then(Numbers.convert(INT_TYPE, type));
          case 3 ->
              value
                  .then(generateConstant(scope, type))
                  .op(type.getOpcode(scope.choices.nextElement(IREM, IDIV, IOR)));
          case 4 ->
              value
                  .then(Numbers.pushConstant(type, scope.choices.nextElement(1, 3, 7, 255)))
                  .op(type.getOpcode(IAND));
          case 5 ->
              Branches.select(
                  Conditions.compare(scope, type, value, Numbers.pushConstant(type, 0), IFLT),
                  generateConstant(scope, type),
                  generateConstant(scope, type));
          default -> Intrinsics.clamp(scope, type, value);
        };
    // A range that straddles or touches a limit of the type is where inference overflows.
    if (scope.choices.nextBoolean(35)) {
      bounded = bounded.then(generateConstant(scope, type)).op(type.getOpcode(IADD));
    }
    return bounded.then(Numbers.convert(type, result));
  }
}
