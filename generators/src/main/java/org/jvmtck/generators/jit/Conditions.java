package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.List;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Types;
import org.jvmtck.spec.Edition;
import org.objectweb.asm.Type;

/** The conditions of branches. A relation is one of the opcodes {@code ifeq} to {@code ifle}. */
final class Conditions {
  static final List<Integer> RELATIONS = List.of(IFLT, IFGE, IFGT, IFLE, IFEQ, IFNE);

  private enum Kind {
    WITH_CONSTANT,
    WITH_EXPRESSION,
    AFTER_TRAINING,
    BIT_TEST,
    IN_RANGE,
    UNSIGNED,
    REFERENCE,
    BOTH,
    SAME_OPERANDS,
    AFFINE
  }

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final int[] KIND_WEIGHTS = {8, 6, 3, 2, 3, 2, 1, 2, 3, 0};
  private static final int[] KIND_WEIGHTS_IN_LOOP = {8, 6, 3, 2, 3, 2, 1, 2, 2, 8};

  private Conditions() {}

  @FunctionalInterface
  interface Condition {
    /** Jumps to {@code target} if the condition has the value {@code expected}. */
    void emitJump(Code code, boolean expected, String target);

    default Condition negate() {
      return (code, expected, target) -> emitJump(code, !expected, target);
    }

    default Condition and(Condition second) {
      return (code, expected, target) -> {
        String skip = code.freshLabel();
        emitJump(code, false, expected ? skip : target);
        second.emitJump(code, expected, target);
        code.label(skip);
      };
    }
  }

  /** Holds if the branch instruction {@code opcode} would jump on {@code operands}. */
  static Condition test(Snippet operands, int opcode) {
    int opposite = opcode >= IFNULL ? opcode ^ 1 : ((opcode - IFEQ) ^ 1) + IFEQ;
    return (code, expected, target) ->
        code.then(operands).jump(expected ? opcode : opposite, target);
  }

  static Condition generateCondition(Scope outer) {
    Scope scope = outer.copy();
    scope.expressionDepth = Math.max(outer.expressionDepth, outer.choices.nextUnrecordedInt(2));
    return scope.buildPart(() -> {
      Condition condition =
          generateKind(
              scope,
              KINDS.get(
                  scope.choices.nextWeightedIndex(
                      scope.executionCount > 1 ? KIND_WEIGHTS_IN_LOOP : KIND_WEIGHTS)));
      return scope.choices.nextBoolean(30) ? condition.negate() : condition;
    });
  }

  private static Condition generateKind(Scope scope, Kind kind) {
    Type type = scope.chooseNumericType();
    Type integral = Numbers.toIntegral(type);
    int relation = scope.choices.nextElement(RELATIONS);
    return switch (kind) {
      case WITH_CONSTANT ->
          compare(
              scope,
              type,
              scope.generateExpression(type),
              Arithmetic.generateConstant(scope, type),
              relation);
      case WITH_EXPRESSION ->
          compare(
              scope,
              type,
              scope.generateExpression(type),
              scope.generateExpression(type),
              relation);
      // A speculating compiler leaves this path out, and must deoptimize when it is taken.
      case AFTER_TRAINING ->
          test(
              scope
                  .loadParameter(Parameter.OFFSET)
                  .then(Numbers.pushInt(Parameter.TRAINING_OFFSET_LIMIT)),
              IF_ICMPGE);
      case BIT_TEST -> {
        Snippet mask = Arithmetic.generateConstant(scope, integral);
        Snippet masked = scope.generateExpression(integral).then(mask).op(integral.getOpcode(IAND));
        yield compare(
            scope,
            integral,
            masked,
            scope.choices.nextBoolean(30) ? mask : Numbers.pushConstant(integral, 0),
            relation);
      }
      case IN_RANGE -> {
        Snippet value = scope.generateExpression(integral);
        Snippet low =
            scope.choices.nextBoolean(50)
                ? Arithmetic.generateConstant(scope, integral)
                : Numbers.pushConstant(integral, 0);
        Snippet high =
            scope.choices.nextBoolean(25)
                ? ArrayAccess.chooseArray(scope)
                    .load()
                    .op(ARRAYLENGTH)
                    .then(Numbers.convert(INT_TYPE, integral))
                : scope.choices.nextBoolean(30)
                    ? scope.generateExpression(integral)
                    : Arithmetic.generateConstant(scope, integral);
        yield compare(scope, integral, value, low, scope.choices.nextElement(IFGE, IFGT))
            .and(compare(scope, integral, value, high, scope.choices.nextElement(IFLT, IFLE)));
      }
      case UNSIGNED ->
          compareUnsigned(
              scope,
              integral,
              scope.generateExpression(integral),
              scope.generateExpression(integral),
              relation);
      case REFERENCE -> {
        Snippet object = References.generateObject(scope);
        yield switch (scope.choices.nextInt(3)) {
          case 0 -> test(object, IFNONNULL);
          case 1 -> test(object.then(References.generateObject(scope)), IF_ACMPEQ);
          default -> test(object.then(TypeTests.generateInstanceOf(scope)), IFNE);
        };
      }
      case BOTH -> generateCondition(scope).and(generateCondition(scope));
      case SAME_OPERANDS -> {
        Snippet left = scope.generateExpression(type);
        Snippet right = scope.generateExpression(type);
        Condition first = compareInAnyWay(scope, type, left, right);
        yield (scope.choices.nextBoolean(50) ? first.negate() : first)
            .and(compareInAnyWay(scope, type, left, right));
      }
      case AFFINE -> generateAffineComparison(scope, relation);
    };
  }

  /** A compiler merges two tests of the same values, or lets the first decide the second. */
  private static Condition compareInAnyWay(Scope scope, Type type, Snippet left, Snippet right) {
    int relation = scope.choices.nextElement(RELATIONS);
    boolean isSwapped = scope.choices.nextBoolean(30);
    Snippet first = isSwapped ? right : left;
    Snippet second = isSwapped ? left : right;
    return scope.choices.nextBoolean(25) && !Types.isFloatingPoint(type)
        ? compareUnsigned(scope, type, first, second, relation)
        : compare(scope, type, first, second, relation);
  }

  /** What a compiler treats as a range check of a loop, and may wrongly assume not to overflow. */
  private static Condition generateAffineComparison(Scope scope, int relation) {
    Variable counter = scope.counter;
    Type type = counter == null || scope.choices.nextBoolean(15) ? LONG_TYPE : counter.type();
    Snippet value =
        counter == null
            ? Arithmetic.generateVariable(scope, type)
            : counter.load().then(Numbers.convert(counter.type(), type));
    if (scope.choices.nextBoolean(50)) {
      Snippet scale =
          scope.choices.nextBoolean(40)
              ? Arithmetic.generateConstant(scope, type)
              : Numbers.pushConstant(type, scope.choices.nextElement(2, -1, -2, 3, 4));

      value = value.then(scale).op(type.getOpcode(IMUL));
    }
    if (scope.choices.nextBoolean(75)) {
      value =
          value
              .then(generateInvariant(scope, type))
              .op(type.getOpcode(scope.choices.nextElement(IADD, ISUB)));
    }
    Snippet limit = generateInvariant(scope, type);
    return scope.choices.nextBoolean(30)
        ? compareUnsigned(scope, type, value, limit, relation)
        : compare(scope, type, value, limit, relation);
  }

  private static Snippet generateInvariant(Scope scope, Type type) {
    Snippet toType = Numbers.convert(INT_TYPE, type);
    return switch (scope.choices.nextInt(5)) {
      case 0, 1 -> Arithmetic.generateConstant(scope, type);
      case 2 -> scope.loadParameter(Parameter.OFFSET).then(toType);
      case 3 ->
          scope
              .loadParameter(type.equals(INT_TYPE) ? Parameter.SECOND_INT : Parameter.COUNT)
              .then(toType);
      default -> ArrayAccess.chooseArray(scope).load().op(ARRAYLENGTH).then(toType);
    };
  }

  static Condition compare(Scope scope, Type type, Snippet left, Snippet right, int relation) {
    return compare(scope, type, left, right, relation, scope.generator.weights.sideEffectPercent);
  }

  /** {@code sideEffectPercent} is how often statements separate the comparison from its branch. */
  static Condition compare(
      Scope scope, Type type, Snippet left, Snippet right, int relation, int sideEffectPercent) {
    Snippet operands = left.then(right);
    boolean hasSideEffect = scope.choices.nextBoolean(scope.isInExpression ? 0 : sideEffectPercent);
    Snippet between =
        hasSideEffect ? BytecodeShapes.generateEffectBeforeBranch(scope) : Snippet.EMPTY;
    if (type.equals(INT_TYPE)) {
      return test(operands.then(between), relation - IFEQ + IF_ICMPEQ);
    }
    int opcode =
        Types.isFloatingPoint(type)
            ? (type.getSize() == 1 ? FCMPL : DCMPL) + scope.choices.nextInt(2)
            : LCMP;
    return test(operands.op(opcode).then(between), relation);
  }

  static Condition compareUnsigned(
      Scope scope, Type type, Snippet left, Snippet right, int relation) {
    scope.generator.recordConstruct("unsigned-comparison");
    boolean isInt = type.equals(INT_TYPE);
    if (scope.choices.nextBoolean(50) && scope.generator.requireLibrary(Edition.SE_8)) {
      // Only the sign of the result is specified.
      Snippet call =
          code ->
              code.invoke(
                  INVOKESTATIC,
                  isInt ? "java/lang/Integer" : "java/lang/Long",
                  "compareUnsigned",
                  isInt ? "(II)I" : "(JJ)I");
      return test(left.then(right).then(call), relation);
    }
    Snippet flipSign =
        Numbers.pushConstant(type, isInt ? Integer.MIN_VALUE : Long.MIN_VALUE)
            .op(type.getOpcode(IADD));
    return compare(scope, type, left.then(flipSign), right.then(flipSign), relation);
  }
}
