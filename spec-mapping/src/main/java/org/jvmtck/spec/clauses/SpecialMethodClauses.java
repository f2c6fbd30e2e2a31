package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;

import org.jvmtck.spec.Clause;

/** Constructors, class initializers and signature polymorphic methods (2.9). */
public final class SpecialMethodClauses {
  public static final Clause SPECIAL_METHODS =
      clause(
              "2.9#special-methods",
              "Some methods are treated specially because of their name or declaration.")
          .untestable("It only introduces its subsections.");

  public static final Clause INIT_IS_CONSTRUCTOR =
      clause(
          "2.9.1#constructors",
          "A class may have any number of void methods named <init>, which invokespecial"
              + " runs on a new object.");

  public static final Clause CLINIT_IS_INITIALIZER =
      clause(
          "2.9.2#initializer",
          "The void method named <clinit> is run by the JVM itself to initialize its"
              + " class or interface.");
  public static final Clause CLINIT_OLD_FLAGS =
      clause(
              "2.9.2#old-need-not-be-static",
              "Up to version 50, <clinit> is the initializer regardless of its flags.")
          .versions(45, 50);
  public static final Clause CLINIT_OLD_ARGUMENTS =
      clause(
              "2.9.2#old-may-take-arguments",
              "Up to version 50, a void <clinit> with parameters is still the initializer.")
          .versions(45, 50)
          .since(SE_11);

  public static final Clause POLYMORPHIC_METHOD_HANDLE =
      clause(
          "2.9.3#method-handle",
          "The native varargs methods of MethodHandle that take one Object[] accept any"
              + " descriptor.");
  public static final Clause POLYMORPHIC_VAR_HANDLE =
      clause(
              "2.9.3#var-handle",
              "The native varargs methods of VarHandle that take one Object[] accept any descriptor.")
          .since(SE_11);
  public static final Clause POLYMORPHIC_NOWHERE_ELSE =
      clause(
          "2.9.3#nowhere-else",
          "A method of any other class, or with any other form of declaration, is matched"
              + " by its descriptor alone.");

  private SpecialMethodClauses() {}
}
