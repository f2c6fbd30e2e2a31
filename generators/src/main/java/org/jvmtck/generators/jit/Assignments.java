package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.BOOLEAN_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.List;
import java.util.Optional;
import org.jvmtck.generators.jit.Fixtures.Field;
import org.jvmtck.generators.valid.Types;
import org.jvmtck.spec.Edition;
import org.objectweb.asm.Type;

/** Statements that give a value to a variable or to a static field. */
final class Assignments {
  private static final List<Integer> INTEGER_REDUCTIONS =
      List.of(IADD, IADD, IADD, IXOR, IXOR, ISUB, IMUL, IAND, IOR);
  private static final List<Integer> FLOATING_POINT_REDUCTIONS = List.of(IADD, IADD, ISUB, IMUL);

  private Assignments() {}

  /** Mostly the first field of {@code type}, so that loads and stores meet. */
  static Field chooseField(Scope scope, Type type) {
    if (scope.choices.nextBoolean(25)) {
      return scope.generator.weights.chooseFavored(scope.choices, Fixtures.NUMERIC_FIELDS, 1);
    }
    return Fixtures.findField(type);
  }

  /** A value that may be stored in a field. From SE 11 on, the JVM itself narrows a boolean. */
  static Snippet generateFieldValue(Scope scope, Type type) {
    Snippet value = scope.generateExpression(type);
    return type.equals(BOOLEAN_TYPE)
            && scope.choices.nextBoolean(50)
            && scope.generator.requireEdition(Edition.SE_11)
        ? value
        : value.then(Numbers.narrow(type));
  }

  static Snippet generateStaticLoad(Scope scope, Type type) {
    Field field = chooseField(scope, type);
    return field.access(GETSTATIC).then(Numbers.convert(field.type(), type));
  }

  static Snippet generateStaticStore(Scope scope) {
    Field field = chooseField(scope, scope.chooseNumericType());
    return generateFieldValue(scope, field.type()).then(field.access(PUTSTATIC));
  }

  /** Unlike a sum, this keeps the sign of a zero, and no NaN hides the values that follow it. */
  static Snippet generateObservation(Scope scope) {
    Type type = scope.chooseNumericType();
    return scope.generateExpression(type).then(DriverChecksum.observe(type));
  }

  /** A side effect that shows how often it ran. */
  static Snippet generateFieldIncrement(Scope scope) {
    return incrementField(scope.choices.nextElement(Fixtures.NUMERIC_FIELDS.subList(0, 3)));
  }

  static Snippet incrementField(Field field) {
    return field
        .access(GETSTATIC)
        .then(Numbers.pushConstant(field.type(), 1))
        .op(field.type().getOpcode(IADD))
        .then(field.access(PUTSTATIC));
  }

  private static Optional<Variable> chooseDestination(Scope scope, Type type) {
    return scope.chooseVariable(
        variable -> variable.isAssignable() && variable.type().equals(type));
  }

  static Snippet generateAssignment(Scope scope) {
    Type type = scope.chooseNumericType();
    return chooseDestination(scope, type)
        .map(variable ->
            scope.generateExpression(type).then(scope.generator.assignVariable(variable)))
        .orElseGet(() -> generateStaticStore(scope));
  }

  /** In a loop, this is a reduction or a second induction variable. */
  static Snippet generateAccumulation(Scope scope) {
    Type type = scope.chooseNumericType();
    Optional<Variable> destination = chooseDestination(scope, type);
    if (destination.isEmpty()) {
      return generateStaticStore(scope);
    }
    Variable variable = destination.get();
    Snippet operator = chooseReduction(scope, type);
    return variable
        .load()
        .then(scope.generateExpression(type))
        .then(operator)
        .then(scope.generator.assignVariable(variable));
  }

  /** A binary operator that does not throw. */
  static Snippet chooseReduction(Scope scope, Type type) {
    if (scope.choices.nextBoolean(scope.executionCount > 1 ? 15 : 0)
        && scope.generator.requireLibrary(Edition.SE_8)) {
      return Intrinsics.invokeMinOrMax(type, scope.choices.nextBoolean(50));
    }
    List<Integer> opcodes =
        Types.isFloatingPoint(type) ? FLOATING_POINT_REDUCTIONS : INTEGER_REDUCTIONS;
    // Outside a loop, an operator that loses bits would only hide the operand.
    int opcode =
        type.getOpcode(
            opcodes.get(scope.choices.nextInt(scope.executionCount > 1 ? opcodes.size() : 3)));

    return Snippet.of(opcode);
  }

  /** Consumes a value of {@code type}, so that the result of the method depends on it. */
  static Snippet generateUse(Scope scope, Type type) {
    Optional<Variable> destination = chooseDestination(scope, type);
    if (destination.isPresent()) {
      return destination
          .get()
          .load()
          .op(type.getOpcode(IADD))
          .then(scope.generator.assignVariable(destination.get()));
    }
    Field field = Fixtures.VALUE;
    return Numbers.convert(type, INT_TYPE)
        .then(field.access(GETSTATIC))
        .op(IADD)
        .then(field.access(PUTSTATIC));
  }

  /** Only an exception shows whether the expression was evaluated. */
  static Snippet generateUnusedResult(Scope scope) {
    Type type = scope.chooseNumericType();
    return scope.generateExpression(type).op(type.getSize() == 1 ? POP : POP2);
  }

  static Snippet generateDeclaration(Scope scope) {
    Variable variable = scope.generator.allocateVariable(scope.chooseNumericType(), true);
    return scope
        .generateExpression(variable.type())
        .then(variable.store())
        .then(scope.withVariable(variable).generateBlock(1, 3))
        .then(variable.load())
        .then(generateUse(scope, variable.type()));
  }
}
