package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jvmtck.generators.valid.Types;
import org.jvmtck.spec.Edition;
import org.objectweb.asm.Type;

/** Loads and stores of array elements. */
final class ArrayAccess {
  private ArrayAccess() {}

  /**
   * An array of the method's element type or the third array, and mostly of the destination's type.
   */
  static Variable chooseArray(Scope scope) {
    int otherPercent = scope.generator.otherTypePercent / (scope.destination == null ? 1 : 2);
    boolean isThird =
        scope.choices.nextBoolean(
            scope.generator.isThirdArray(scope.destination) ? 100 - otherPercent : otherPercent);
    return isThird && scope.isTestMethod ? scope.generator.useThirdArray() : chooseMainArray(scope);
  }

  static Variable chooseMainArray(Scope scope) {
    scope.generator.usesArrays = true;
    return scope.chooseVariable(variable -> variable.type().getSort() == ARRAY).orElseThrow();
  }

  static Type getElementType(Variable array) {
    return Types.getComponentType(array.type());
  }

  static Snippet generateIndex(Scope scope, Variable array) {
    return scope.buildPart(() -> {
      ArrayLoops.Induction induction = scope.induction;
      if (!scope.chooseVariation(10) && induction != null) {
        return induction.generateIndex(scope, array);
      }
      return switch (scope.choices.nextInt(8)) {
        case 0, 1, 2 -> Numbers.pushInt(scope.choices.nextInt(4));
        case 3, 4 -> Numbers.add(scope.loadParameter(Parameter.OFFSET), scope.choices.nextInt(4));
        case 5 -> Numbers.add(scope.loadParameter(Parameter.COUNT), -1 - scope.choices.nextInt(4));
        case 6 ->
            Arithmetic.generateVariable(scope, INT_TYPE)
                .then(Numbers.pushInt(scope.choices.nextElement(3, 7, 63)))
                .op(IAND);
        default -> {
          Snippet value = Arithmetic.generateVariable(scope, INT_TYPE);
          Snippet length = array.load().op(ARRAYLENGTH);
          yield switch (scope.choices.nextInt(3)) {
            case 0 -> value;
            case 1 -> value.op(ICONST_1, IUSHR).then(length).op(IREM);
            default -> value.then(length).op(ICONST_1, ISUB, IAND);
          };
        }
      };
    });
  }

  static Snippet loadNumber(Variable array, Snippet index, Type type) {
    Type element = getElementType(array);
    Snippet load = array.load().then(index).op(element.getOpcode(IALOAD));
    return Types.isReference(element)
        ? load.then(Fixtures.VALUE.access(GETFIELD)).then(Numbers.convert(INT_TYPE, type))
        : load.then(Numbers.convert(element, type));
  }

  static Snippet generateLoad(Scope scope, Type type) {
    Variable array = chooseArray(scope);
    return loadNumber(array, generateIndex(scope, array), type);
  }

  /** Adjacent elements that are packed into one value, or multiplied in pairs and added. */
  static Snippet generateCombinedLoad(Scope scope, Type result) {
    Type type = Numbers.toIntegral(result);
    // In a loop with a constant limit, the third array has a pair of elements for each iteration.
    Variable counter =
        scope.choices.nextBoolean(scope.generator.weights.hasPairedLoads ? 80 : 0)
                && scope.induction != null
                && scope.isTestMethod
            ? scope.counter
            : null;
    Variable array = counter == null ? chooseArray(scope) : scope.generator.useThirdArray();
    Variable other = counter == null || scope.chooseVariation(30) ? chooseArray(scope) : array;
    Snippet index =
        counter == null
            ? generateIndex(scope, array)
            : counter.load().then(Numbers.convert(counter.type(), INT_TYPE)).op(ICONST_2, IMUL);
    boolean isDotProduct = scope.choices.nextBoolean(50);
    boolean isReversed = scope.choices.nextBoolean(40);
    int bitCount = getBitCount(getElementType(array));
    Snippet mask =
        scope.choices.nextBoolean(80)
            ? Numbers.pushConstant(type, (1L << bitCount) - 1).op(type.getOpcode(IAND))
            : Snippet.EMPTY;
    List<Snippet> parts = new ArrayList<>();
    for (int i = 0, count = scope.choices.nextElement(2, 2, 4); i < count; i++) {
      Snippet load = loadNumber(array, Numbers.add(index, i), type);
      int position = isReversed ? count - 1 - i : i;
      Snippet term =
          isDotProduct
              ? load.then(loadNumber(other, Numbers.add(index, position), type))
                  .op(type.getOpcode(IMUL))
              : load.then(mask).then(Numbers.pushInt(position * bitCount)).op(type.getOpcode(ISHL));
      parts.add(i == 0 ? term : term.op(type.getOpcode(isDotProduct ? IADD : IOR)));
    }
    return Snippet.concat(parts).then(Numbers.convert(type, result));
  }

  private static int getBitCount(Type element) {
    return switch (element.getSort()) {
      case BOOLEAN, BYTE -> Byte.SIZE;
      case CHAR, SHORT -> Short.SIZE;
      default -> Integer.SIZE;
    };
  }

  /** The instruction itself truncates a byte, char or short; a boolean only from SE 11 on. */
  private static Snippet generateElementStore(Scope scope, Type element) {
    boolean omitsNarrowing =
        !scope.choices.nextBoolean(60)
            && (!element.equals(BOOLEAN_TYPE) || scope.generator.requireEdition(Edition.SE_11));
    return (omitsNarrowing ? Snippet.EMPTY : Numbers.narrow(element))
        .op(element.getOpcode(IASTORE));
  }

  private static Snippet generateElementValue(Scope scope, Variable destination) {
    Scope inner = scope.copy();
    inner.destination = destination;
    return inner.generateExpression(getElementType(destination));
  }

  static Snippet generateStore(Scope scope) {
    Variable array = chooseArray(scope);
    Type element = getElementType(array);
    Snippet index = generateIndex(scope, array);
    Snippet value =
        Types.isReference(element)
            ? References.generateObject(scope)
            : generateElementValue(scope, array);
    return array.load().then(index).then(value).then(generateElementStore(scope, element));
  }

  static Snippet generateUpdate(Scope scope) {
    Variable array = chooseArray(scope);
    Type element = getElementType(array);
    if (Types.isReference(element)) {
      return generateStore(scope);
    }
    return array
        .load()
        .then(generateIndex(scope, array))
        .op(DUP2, element.getOpcode(IALOAD))
        .then(generateElementValue(scope, array))
        .then(Assignments.chooseReduction(scope, Types.toStackType(element)))
        .then(generateElementStore(scope, element));
  }

  /** Constants or the parts of one value, which a compiler may merge into one wide store. */
  static Snippet generateAdjacentStores(Scope scope) {
    Variable array = chooseArray(scope);
    Type element = getElementType(array);
    if (Types.isReference(element)) {
      return generateStore(scope);
    }
    int count = scope.choices.nextElement(2, 2, 4, 4, 3, 8);
    int bitCount = getBitCount(element);
    Type type = count * bitCount > Integer.SIZE ? LONG_TYPE : INT_TYPE;
    Snippet index = generateIndex(scope, array);
    Snippet value = Arithmetic.generateVariable(scope, type);
    boolean storesConstants = scope.choices.nextBoolean(35);
    boolean isBigEndian = scope.choices.nextBoolean(30);
    int shift = type.getOpcode(scope.choices.nextElement(ISHR, IUSHR));
    int firstDistance = scope.choices.nextBoolean(20) ? bitCount : 0;
    Snippet store = generateElementStore(scope, element);
    List<Snippet> stores = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int distance = firstDistance + bitCount * (isBigEndian ? count - 1 - i : i);
      Snippet part =
          storesConstants
              ? Arithmetic.generateConstant(scope, Types.toStackType(element))
              : (distance == 0 ? value : value.then(Numbers.pushInt(distance)).op(shift))
                  .then(Numbers.convert(type, element));
      stores.add(array.load().then(Numbers.add(index, i)).then(part).then(store));
    }
    if (scope.choices.nextBoolean(20)) {
      Collections.reverse(stores);
    }
    if (scope.choices.nextBoolean(20)) {
      stores.add(count / 2, scope.generateSideEffects(1, 1));
    }
    return Snippet.concat(stores);
  }
}
