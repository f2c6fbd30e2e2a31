package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;

import org.jvmtck.spec.Clause;

/** Instructions that read and write arrays (JVMS 6.5). */
public final class ArrayAccessClauses {
  public static final Clause IALOAD_VALUE =
      clause("6.5.iaload#value", "The int at the index is pushed unchanged.");
  public static final Clause IALOAD_NULL_ARRAY =
      clause(
          "6.5.iaload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause IALOAD_BOUNDS =
      clause(
          "6.5.iaload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause IASTORE_VALUE =
      clause(
          "6.5.iastore#value",
          "The int is stored unchanged at the index, and no other component changes.");
  public static final Clause IASTORE_NULL_ARRAY =
      clause(
          "6.5.iastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause IASTORE_BOUNDS =
      clause(
          "6.5.iastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause LALOAD_VALUE =
      clause("6.5.laload#value", "The long at the index is pushed unchanged.");
  public static final Clause LALOAD_NULL_ARRAY =
      clause(
          "6.5.laload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause LALOAD_BOUNDS =
      clause(
          "6.5.laload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause LASTORE_VALUE =
      clause(
          "6.5.lastore#value",
          "The long is stored unchanged at the index, and no other component changes.");
  public static final Clause LASTORE_NULL_ARRAY =
      clause(
          "6.5.lastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause LASTORE_BOUNDS =
      clause(
          "6.5.lastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause FALOAD_VALUE =
      clause("6.5.faload#value", "The float at the index is pushed unchanged.");
  public static final Clause FALOAD_NULL_ARRAY =
      clause(
          "6.5.faload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause FALOAD_BOUNDS =
      clause(
          "6.5.faload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause FASTORE_VALUE =
      clause(
          "6.5.fastore#value",
          "The float is stored unchanged at the index, and no other component changes.");
  public static final Clause FASTORE_NULL_ARRAY =
      clause(
          "6.5.fastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause FASTORE_BOUNDS =
      clause(
          "6.5.fastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause DALOAD_VALUE =
      clause("6.5.daload#value", "The double at the index is pushed unchanged.");
  public static final Clause DALOAD_NULL_ARRAY =
      clause(
          "6.5.daload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause DALOAD_BOUNDS =
      clause(
          "6.5.daload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause DASTORE_VALUE =
      clause(
          "6.5.dastore#value",
          "The double is stored unchanged at the index, and no other component changes.");
  public static final Clause DASTORE_NULL_ARRAY =
      clause(
          "6.5.dastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause DASTORE_BOUNDS =
      clause(
          "6.5.dastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause AALOAD_VALUE =
      clause("6.5.aaload#value", "The reference at the index is pushed unchanged.");
  public static final Clause AALOAD_NULL_ARRAY =
      clause(
          "6.5.aaload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause AALOAD_BOUNDS =
      clause(
          "6.5.aaload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause AASTORE_VALUE =
      clause(
          "6.5.aastore#value",
          "A reference that would pass a checkcast to the array's run-time component type is stored at the index, and no other component changes.");
  public static final Clause AASTORE_NULL_VALUE =
      clause("6.5.aastore#null-value", "null can be stored in any array of references.");
  public static final Clause AASTORE_NULL_ARRAY =
      clause(
          "6.5.aastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause AASTORE_BOUNDS =
      clause(
          "6.5.aastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");
  public static final Clause AASTORE_COMPATIBLE =
      clause(
          "6.5.aastore#compatible",
          "With a non-null array and a valid index, a value that is not of the array's run-time component type throws ArrayStoreException.");

  public static final Clause BALOAD_VALUE =
      clause("6.5.baload#value", "The byte at the index is pushed as a signed value.");
  public static final Clause BALOAD_BOOLEAN =
      clause("6.5.baload#boolean", "The same instruction reads a boolean array.");
  public static final Clause BALOAD_NULL_ARRAY =
      clause(
          "6.5.baload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause BALOAD_BOUNDS =
      clause(
          "6.5.baload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause BASTORE_VALUE =
      clause(
          "6.5.bastore#value",
          "In a byte array, the low 8 bits of the int are stored at the index, and no other component changes.");
  public static final Clause BASTORE_BOOLEAN =
      clause("6.5.bastore#boolean", "In a boolean array, only the lowest bit of the int is stored.")
          .since(SE_11);
  public static final Clause BASTORE_NULL_ARRAY =
      clause(
          "6.5.bastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause BASTORE_BOUNDS =
      clause(
          "6.5.bastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause CALOAD_VALUE =
      clause("6.5.caload#value", "The char at the index is pushed as an unsigned value.");
  public static final Clause CALOAD_NULL_ARRAY =
      clause(
          "6.5.caload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause CALOAD_BOUNDS =
      clause(
          "6.5.caload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause CASTORE_VALUE =
      clause(
          "6.5.castore#value",
          "The low 16 bits of the int are stored at the index, and no other component changes.");
  public static final Clause CASTORE_NULL_ARRAY =
      clause(
          "6.5.castore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause CASTORE_BOUNDS =
      clause(
          "6.5.castore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause SALOAD_VALUE =
      clause("6.5.saload#value", "The short at the index is pushed as a signed value.");
  public static final Clause SALOAD_NULL_ARRAY =
      clause(
          "6.5.saload#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause SALOAD_BOUNDS =
      clause(
          "6.5.saload#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause SASTORE_VALUE =
      clause(
          "6.5.sastore#value",
          "The low 16 bits of the int are stored at the index, and no other component changes.");
  public static final Clause SASTORE_NULL_ARRAY =
      clause(
          "6.5.sastore#null-array",
          "A null array throws NullPointerException, regardless of the other operands.");
  public static final Clause SASTORE_BOUNDS =
      clause(
          "6.5.sastore#bounds",
          "An index that is negative, or not less than the array length, throws ArrayIndexOutOfBoundsException.");

  public static final Clause ARRAYLENGTH_LENGTH =
      clause("6.5.arraylength#length", "The number of components of the array is pushed.");
  public static final Clause ARRAYLENGTH_NULL_ARRAY =
      clause("6.5.arraylength#null-array", "A null array throws NullPointerException.");

  private ArrayAccessClauses() {}
}
