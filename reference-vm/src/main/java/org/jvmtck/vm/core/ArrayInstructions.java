package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AASTORE_COMPATIBLE;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.ARRAYLENGTH_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.BALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.BALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.BASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.BASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.CALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.CALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.CASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.CASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.DALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.DALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.DASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.DASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.FALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.FALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.FASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.FASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.IALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.IALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.IASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.IASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.LALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.LALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.LASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.LASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.SALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.SALOAD_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.SASTORE_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.SASTORE_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.ANEWARRAY_NEGATIVE_SIZE;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.MULTIANEWARRAY_ELEMENT_ACCESS;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.MULTIANEWARRAY_NEGATIVE_SIZE;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.NEWARRAY_NEGATIVE_SIZE;

import org.jvmtck.spec.Clause;

/** The instructions that create arrays and access their components (2.11.5). */
final class ArrayInstructions {
  /** The component kind for each atype operand of newarray, from T_BOOLEAN to T_LONG. */
  private static final String ARRAY_TYPE_KINDS = "ZCFDBSIJ";

  private static final int FIRST_ARRAY_TYPE_CODE = 4;

  private ArrayInstructions() {}

  static void newarray(Frame frame, int atype) {
    char kind = ARRAY_TYPE_KINDS.charAt(atype - FIRST_ARRAY_TYPE_CODE);
    int count = checkCount(frame.popInt(), NEWARRAY_NEGATIVE_SIZE);
    Machine machine = frame.thread.machine;
    frame.pushReference(
        machine.heap.newArray(machine.getPrimitiveType(kind).getArrayType(), count));
  }

  static void anewarray(Frame frame, Instruction instruction) {
    GuestClass componentType = instruction.resolveClass(frame);
    int count = checkCount(frame.popInt(), ANEWARRAY_NEGATIVE_SIZE);
    frame.pushReference(frame.thread.machine.heap.newArray(componentType.getArrayType(), count));
  }

  static void multianewarray(Frame frame, Instruction instruction) {
    GuestThread thread = frame.thread;
    GuestClass arrayType;
    try {
      arrayType = instruction.resolveClass(frame);
    } catch (GuestException e) {
      boolean isAccessError = e.isInstanceOf(thread, Errors.ILLEGAL_ACCESS);
      throw isAccessError ? e.citeClause(thread, MULTIANEWARRAY_ELEMENT_ACCESS) : e;
    }
    int[] counts = new int[instruction.secondOperand];
    for (int dimension = counts.length - 1; dimension >= 0; dimension--) {
      counts[dimension] = frame.popInt();
    }
    for (int count : counts) {
      checkCount(count, MULTIANEWARRAY_NEGATIVE_SIZE);
    }
    frame.pushReference(thread.machine.heap.newArrays(arrayType, counts));
  }

  static void arraylength(Frame frame) {
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), ARRAYLENGTH_NULL_ARRAY);
    frame.pushInt(arrayref.length);
  }

  static void iaload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), IALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, IALOAD_BOUNDS);
    frame.pushInt(((int[]) arrayref.getElements())[index]);
  }

  static void laload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), LALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, LALOAD_BOUNDS);
    frame.pushLong(((long[]) arrayref.getElements())[index]);
  }

  static void faload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), FALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, FALOAD_BOUNDS);
    frame.pushFloat(((float[]) arrayref.getElements())[index]);
  }

  static void daload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), DALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, DALOAD_BOUNDS);
    frame.pushDouble(((double[]) arrayref.getElements())[index]);
  }

  static void baload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), BALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, BALOAD_BOUNDS);
    frame.pushInt(((byte[]) arrayref.getElements())[index]);
  }

  static void caload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), CALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, CALOAD_BOUNDS);
    frame.pushInt(((char[]) arrayref.getElements())[index]);
  }

  static void saload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), SALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, SALOAD_BOUNDS);
    frame.pushInt(((short[]) arrayref.getElements())[index]);
  }

  static void aaload(Frame frame) {
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), AALOAD_NULL_ARRAY);
    checkIndex(arrayref, index, AALOAD_BOUNDS);
    frame.pushReference(arrayref.references[index]);
  }

  static void iastore(Frame frame) {
    int value = frame.popInt();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), IASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, IASTORE_BOUNDS);
    ((int[]) arrayref.getElements())[index] = value;
  }

  static void lastore(Frame frame) {
    long value = frame.popLong();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), LASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, LASTORE_BOUNDS);
    ((long[]) arrayref.getElements())[index] = value;
  }

  static void fastore(Frame frame) {
    float value = frame.popFloat();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), FASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, FASTORE_BOUNDS);
    ((float[]) arrayref.getElements())[index] = value;
  }

  static void dastore(Frame frame) {
    double value = frame.popDouble();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), DASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, DASTORE_BOUNDS);
    ((double[]) arrayref.getElements())[index] = value;
  }

  static void bastore(Frame frame) {
    int value = frame.popInt();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), BASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, BASTORE_BOUNDS);
    boolean isBooleanArray = requireNonNull(arrayref.type.componentType).kind == 'Z';
    ((byte[]) arrayref.getElements())[index] = (byte) (isBooleanArray ? value & 1 : value);
  }

  static void castore(Frame frame) {
    int value = frame.popInt();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), CASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, CASTORE_BOUNDS);
    ((char[]) arrayref.getElements())[index] = (char) value;
  }

  static void sastore(Frame frame) {
    int value = frame.popInt();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), SASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, SASTORE_BOUNDS);
    ((short[]) arrayref.getElements())[index] = (short) value;
  }

  static void aastore(Frame frame) {
    GuestObject value = frame.popReference();
    int index = frame.popInt();
    GuestObject arrayref = Errors.checkNotNull(frame.popReference(), AASTORE_NULL_ARRAY);
    checkIndex(arrayref, index, AASTORE_BOUNDS);
    if (value != null && !value.type.isAssignableTo(requireNonNull(arrayref.type.componentType))) {
      throw GuestException.of(
          AASTORE_COMPATIBLE, "java/lang/ArrayStoreException", value.type.getBinaryName());
    }
    arrayref.references[index] = value;
  }

  private static int checkCount(int count, Clause clause) {
    if (count < 0) {
      throw GuestException.of(
          clause, "java/lang/NegativeArraySizeException", Integer.toString(count));
    }
    return count;
  }

  private static void checkIndex(GuestObject arrayref, int index, Clause clause) {
    if (index < 0 || index >= arrayref.length) {
      throw Errors.newIndexOutOfBoundsException(clause, index, arrayref.length);
    }
  }
}
