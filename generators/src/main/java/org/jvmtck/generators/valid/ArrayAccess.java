package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.ANEWARRAY;
import static org.jvmtck.spec.Opcode.ARRAYLENGTH;
import static org.jvmtck.spec.Opcode.IALOAD;
import static org.jvmtck.spec.Opcode.IASTORE;
import static org.jvmtck.spec.Opcode.MULTIANEWARRAY;
import static org.jvmtck.spec.Opcode.NEWARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.BASTORE_BOOLEAN;
import static org.objectweb.asm.Type.INT_TYPE;

import org.jvmtck.generators.repertoire.Feature;
import org.objectweb.asm.Type;

/**
 * Arrays (2.11.5). Unless the code is meant to throw, each has at least two components in every
 * dimension.
 */
final class ArrayAccess {
  /**
   * The {@code atype} of {@code newarray} is 4 more than the index of the descriptor in this
   * string.
   */
  private static final String ATYPES = "ZCFDBSIJ";

  private static final int SAFE_LENGTH = 2;

  private ArrayAccess() {}

  static void emitNewArray(MethodGenerator body, Type array) {
    body.program.requireFeature(Feature.ARRAYS);
    Type component = Types.getComponentType(array);
    int dimensions = array.getDimensions();
    if (dimensions > 1 && body.chooseToThrow()) {
      dimensions = body.choices.nextIntBetween(1, dimensions);
    }
    for (int i = 0; i < dimensions; i++) {
      Constants.emitPush(
          body,
          body.chooseToThrow()
              ? body.choices.nextElement(0, -1, 1, Integer.MIN_VALUE, 0)
              : SAFE_LENGTH + body.choices.nextInt(2));
    }
    if (dimensions > 1 || body.choices.nextBoolean(8)) {
      int counts = dimensions;
      body.emitInstruction(
          MULTIANEWARRAY,
          counts,
          array,
          code -> code.multianewarray(array.getDescriptor(), counts));
    } else if (Types.isReference(component)) {
      body.emitTypeInstruction(ANEWARRAY, component, array);
    } else {
      int atype = 4 + ATYPES.indexOf(component.getDescriptor());
      body.emitInstruction(NEWARRAY, 1, array, code -> code.immediate(NEWARRAY, atype));
    }
  }

  static int chooseIndex(MethodGenerator body) {
    return body.chooseToThrow()
        ? body.choices.nextElement(2, -1, 3, Integer.MIN_VALUE, Integer.MAX_VALUE, 1 << 16, 1 << 30)
        : body.choices.nextInt(SAFE_LENGTH);
  }

  /** Reads a component of some array. Only those that are arrays themselves are never null. */
  static void emitElementLoad(MethodGenerator body, Type type) {
    ProductionUnavailableException.throwUnless(type.getSort() != Type.OBJECT);
    Type component = Expressions.chooseStorageType(body, type);
    Expressions.emitExpression(body, Types.toArrayType(component));
    emitLoad(body, component, chooseIndex(body));
  }

  private static void emitLoad(MethodGenerator body, Type component, int index) {
    Constants.emitPush(body, index);
    body.emitOpcode(component.getOpcode(IALOAD), 2, component);
  }

  /** Writes a component of a new array, and reads it back. */
  static void emitStoreAndLoad(MethodGenerator body, Type type) {
    Type component = Expressions.chooseStorageType(body, type);
    emitNewArray(body, Types.toArrayType(component));
    emitLoad(body, component, emitStore(body, component));
  }

  /** Writes into the array on the stack, which stays there, and returns the index. */
  private static int emitStore(MethodGenerator body, Type component) {
    body.emitDup();
    int index = chooseIndex(body);
    Constants.emitPush(body, index);
    boolean mustBeInRange =
        component.getSort() == Type.BOOLEAN && !body.program.chooseEditionRule(BASTORE_BOOLEAN, 80);
    Expressions.emitExpression(body, mustBeInRange ? component : Types.toStackType(component));
    body.emitOpcode(component.getOpcode(IASTORE), 3);
    return index;
  }

  static void emitLoadStatement(MethodGenerator body) {
    Type type = Expressions.chooseNumericType(body);
    emitElementLoad(body, type);
    ChecksumEmitter.recordValue(body, type);
  }

  /** Stores into a numeric array, and records that component or an adjacent one. */
  static void emitStoreStatement(MethodGenerator body) {
    Type component = Expressions.chooseStorageType(body, Expressions.chooseNumericType(body));
    Expressions.emitExpression(body, Types.toArrayType(component));
    int index = emitStore(body, component);
    emitLoad(body, component, body.choices.nextBoolean(20) ? 0 : index & 1);
    ChecksumEmitter.recordValue(body, component);
  }

  static void emitLength(MethodGenerator body) {
    Expressions.emitExpression(body, References.chooseArrayType(body));
    body.emitOpcode(ARRAYLENGTH, 1, INT_TYPE);
  }

  /** The length of an array, or of one inside it. */
  static void emitLengthStatement(MethodGenerator body) {
    Type array = References.chooseArrayType(body);
    Expressions.emitExpression(body, array);
    if (array.getDimensions() > 1 && body.choices.nextBoolean(60)) {
      emitLoad(body, Types.getComponentType(array), chooseIndex(body));
    }
    body.emitOpcode(ARRAYLENGTH, 1, INT_TYPE);
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }
}
