package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;

import org.jvmtck.generators.jit.Conditions.Condition;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/**
 * Operations that are safe only because of a test or a loop bound. A compiler removes their own
 * checks, and must then keep them below that test.
 */
final class Guards {
  private Guards() {}

  static Snippet generateOperation(Scope scope, Type type) {
    return switch (scope.choices.nextInt(6)) {
      case 0, 1, 2 -> generateDivision(scope, type);
      case 3 -> generateElementLoad(scope, type);
      case 4 -> generateFieldLoad(scope, type);
      default -> generateCast(scope, type);
    };
  }

  private static Snippet guard(
      Scope scope, Condition isSafe, Snippet operation, Type source, Type result) {
    return Branches.select(isSafe, operation, Arithmetic.generateConstant(scope, source))
        .then(Numbers.convert(source, result));
  }

  private static Snippet generateDivision(Scope scope, Type result) {
    Variable counter = scope.choices.nextBoolean(70) ? scope.counter : null;
    Type type = counter == null ? Numbers.toIntegral(result) : counter.type();
    Snippet divisor = counter == null ? Arithmetic.generateVariable(scope, type) : counter.load();
    int opcode = type.getOpcode(scope.choices.nextElement(IDIV, IREM));

    Snippet division = scope.generateExpression(type).then(divisor).op(opcode);
    if (counter != null && !scope.choices.nextBoolean(25)) {
      return division.then(Numbers.convert(type, result));
    }
    int relation = scope.choices.nextElement(IFNE, IFGT, IFLT);
    Condition isSafe =
        Conditions.compare(scope, type, divisor, Numbers.pushConstant(type, 0), relation);
    return guard(scope, isSafe, division, type, result);
  }

  private static Snippet generateElementLoad(Scope scope, Type type) {
    Variable array = ArrayAccess.chooseArray(scope);
    Snippet index =
        Numbers.add(
            Arithmetic.generateVariable(scope, INT_TYPE), scope.choices.nextElement(0, 0, 1, -1));
    Snippet length = array.load().op(ARRAYLENGTH);
    Condition isSafe =
        scope.choices.nextBoolean(30)
            ? Conditions.compareUnsigned(scope, INT_TYPE, index, length, IFLT)
            : Conditions.test(index, IFGE).and(Conditions.test(index.then(length), IF_ICMPLT));
    return guard(scope, isSafe, ArrayAccess.loadNumber(array, index, type), type, type);
  }

  private static Snippet generateFieldLoad(Scope scope, Type type) {
    Snippet object = References.generateObject(scope);
    Fixtures.Field field = Assignments.chooseField(scope, type);
    return guard(
        scope,
        Conditions.test(object, IFNONNULL),
        object.then(field.access(GETFIELD)),
        Types.toStackType(field.type()),
        type);
  }

  /** The reference may be an object or an array, whose headers differ. */
  private static Snippet generateCast(Scope scope, Type type) {
    Snippet reference =
        scope.isTestMethod
            ? Parameter.REFERENCE.toVariable().load()
            : Fixtures.ESCAPED.access(GETSTATIC);
    boolean isArray = scope.choices.nextBoolean(40);
    String tested =
        isArray
            ? scope.choices.nextElement("[I", "[" + Types.OBJECT, "[" + Fixtures.BASE)
            : scope.choices.nextElement(Fixtures.CLASSES).getInternalName();
    Snippet load =
        reference
            .then(code -> code.type(CHECKCAST, tested))
            .then(isArray ? Snippet.of(ARRAYLENGTH) : Fixtures.VALUE.access(GETFIELD));
    Condition isSafe = Conditions.test(reference.then(code -> code.type(INSTANCEOF, tested)), IFNE);
    return guard(scope, isSafe, load, INT_TYPE, type);
  }
}
