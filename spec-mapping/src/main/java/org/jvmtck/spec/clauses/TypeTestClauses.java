package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** The instructions that test the type of an object (JVMS 6.5). */
public final class TypeTestClauses {
  public static final Clause CHECKCAST_NULL =
      clause("6.5.checkcast#null", "null passes the check, and the named type is not resolved.");
  public static final Clause CHECKCAST_CLASS =
      clause(
          "6.5.checkcast#class",
          "An instance can be cast to its own class and each superclass, and stays on the stack.");
  public static final Clause CHECKCAST_INTERFACE =
      clause(
          "6.5.checkcast#interface",
          "An instance can be cast to each interface that its class implements, directly or not.");
  public static final Clause CHECKCAST_ARRAY_AS_OBJECT =
      clause(
          "6.5.checkcast#array-as-object",
          "An array can be cast to Object, Cloneable and Serializable.");
  public static final Clause CHECKCAST_PRIMITIVE_ARRAY =
      clause(
          "6.5.checkcast#primitive-array",
          "An array of a primitive type can be cast to that same array type.");
  public static final Clause CHECKCAST_REFERENCE_ARRAY =
      clause(
          "6.5.checkcast#reference-array",
          "An array of references can be cast to an array type if its component type can"
              + " be cast to that type's component type, at any depth.");
  public static final Clause CHECKCAST_RESOLUTION =
      clause(
          "6.5.checkcast#resolution",
          "For a reference that is not null, an error in resolving the named type is thrown.");
  public static final Clause CHECKCAST_FAILS =
      clause("6.5.checkcast#fails", "Any other object causes ClassCastException.");

  public static final Clause INSTANCEOF_NULL =
      clause("6.5.instanceof#null", "null gives 0, and the named type is not resolved.");
  public static final Clause INSTANCEOF_CLASS =
      clause(
          "6.5.instanceof#class",
          "For a class, an instance gives 1 if it is of that class or a subclass, and otherwise 0.");
  public static final Clause INSTANCEOF_INTERFACE =
      clause(
          "6.5.instanceof#interface",
          "For an interface, an instance gives 1 if its class implements it, directly or not, and otherwise 0.");
  public static final Clause INSTANCEOF_ARRAY_AS_OBJECT =
      clause(
          "6.5.instanceof#array-as-object",
          "For a class or interface, an array gives 1 only with Object, Cloneable and Serializable.");
  public static final Clause INSTANCEOF_ARRAY =
      clause(
          "6.5.instanceof#array",
          "For an array type, only an array gives 1: one of the same primitive type, or one whose reference components would give 1, at any depth.");
  public static final Clause INSTANCEOF_RESOLUTION =
      clause(
          "6.5.instanceof#resolution",
          "For a reference that is not null, an error in resolving the named type is thrown.");

  private TypeTestClauses() {}
}
