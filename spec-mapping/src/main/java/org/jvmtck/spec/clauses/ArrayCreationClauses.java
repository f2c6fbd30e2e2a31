package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Instructions that create arrays (JVMS 6.5). */
public final class ArrayCreationClauses {
  public static final Clause NEWARRAY_CREATES =
      clause(
          "6.5.newarray#creates",
          "A new array is created, of the given length and of the primitive type that the operand encodes.");
  public static final Clause NEWARRAY_DEFAULTS =
      clause(
          "6.5.newarray#defaults",
          "Every component is initialized to zero, positive zero or false.");
  public static final Clause NEWARRAY_NEGATIVE_SIZE =
      clause("6.5.newarray#negative-size", "A negative count throws NegativeArraySizeException.");

  public static final Clause ANEWARRAY_CREATES =
      clause(
          "6.5.anewarray#creates",
          "A new array is created, of the given length and with components of the named class, interface or array type.");
  public static final Clause ANEWARRAY_DEFAULTS =
      clause("6.5.anewarray#defaults", "Every component is initialized to null.");
  public static final Clause ANEWARRAY_RESOLUTION =
      clause(
          "6.5.anewarray#resolution",
          "An error in resolving the named type is thrown before any count is checked.");
  public static final Clause ANEWARRAY_NEGATIVE_SIZE =
      clause("6.5.anewarray#negative-size", "A negative count throws NegativeArraySizeException.");

  public static final Clause MULTIANEWARRAY_CREATES =
      clause(
          "6.5.multianewarray#creates",
          "An array of the named type is created, with the deepest count on the stack as its length and distinct subarrays for each later count.");
  public static final Clause MULTIANEWARRAY_DEFAULTS =
      clause(
          "6.5.multianewarray#defaults",
          "The components of the last allocated dimension are initialized to their default value.");
  public static final Clause MULTIANEWARRAY_FEWER_DIMENSIONS =
      clause(
          "6.5.multianewarray#fewer-dimensions",
          "Dimensions of the type beyond the given counts are not allocated, and remain null.");
  public static final Clause MULTIANEWARRAY_ZERO_COUNT =
      clause(
          "6.5.multianewarray#zero-count",
          "No dimension is allocated after one whose count is zero.");
  public static final Clause MULTIANEWARRAY_RESOLUTION =
      clause(
          "6.5.multianewarray#resolution",
          "An error in resolving the named type is thrown before any count is checked.");
  public static final Clause MULTIANEWARRAY_ELEMENT_ACCESS =
      clause(
          "6.5.multianewarray#element-access",
          "An element type that the current class may not access causes IllegalAccessError.");
  public static final Clause MULTIANEWARRAY_NEGATIVE_SIZE =
      clause(
          "6.5.multianewarray#negative-size",
          "Any negative count throws NegativeArraySizeException, even after a count of zero.");

  private ArrayCreationClauses() {}
}
