package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/**
 * Section 4.10.1.9: the rules for members, object creation and returns, and the types that
 * instructions yield. {@link OperandClauses} has the plain operand rules.
 */
public final class InstructionTypeClauses {

  // Fields

  public static final Clause GETFIELD_RECEIVER_TYPE =
      clause(
          "4.10.1.9#getfield-receiver",
          "The object of getfield is assignable to the class that it names.");
  public static final Clause PUTFIELD_RECEIVER_TYPE =
      clause(
          "4.10.1.9#putfield-receiver",
          "The object of putfield is assignable to the class that it names.");
  public static final Clause PUTFIELD_VALUE_TYPE =
      clause("4.10.1.9#putfield-value", "The value of putfield is assignable to the field's type.");
  public static final Clause PUTSTATIC_VALUE_TYPE =
      clause(
          "4.10.1.9#putstatic-value", "The value of putstatic is assignable to the field's type.");
  public static final Clause PUTFIELD_BEFORE_INIT =
      clause(
          "4.10.1.9#putfield-before-init",
          "putfield is allowed on uninitializedThis only in an <init>, for a field that"
              + " the current class names and declares.");

  // Invocations

  public static final Clause INVOKEVIRTUAL_ARGUMENT_TYPES =
      clause(
          "4.10.1.9#invokevirtual-arguments",
          "Each argument of invokevirtual is assignable to its parameter's type.");
  public static final Clause INVOKESPECIAL_ARGUMENT_TYPES =
      clause(
          "4.10.1.9#invokespecial-arguments",
          "Each argument of invokespecial is assignable to its parameter's type.");
  public static final Clause INVOKESTATIC_ARGUMENT_TYPES =
      clause(
          "4.10.1.9#invokestatic-arguments",
          "Each argument of invokestatic is assignable to its parameter's type.");
  public static final Clause INVOKEINTERFACE_ARGUMENT_TYPES =
      clause(
          "4.10.1.9#invokeinterface-arguments",
          "Each argument of invokeinterface is assignable to its parameter's type.");
  public static final Clause INVOKEDYNAMIC_ARGUMENT_TYPES =
      clause(
              "4.10.1.9#invokedynamic-arguments",
              "Each argument of invokedynamic is assignable to its parameter's type.")
          .fromVersion(51);
  public static final Clause INVOKEVIRTUAL_RECEIVER_TYPE =
      clause(
          "4.10.1.9#invokevirtual-receiver",
          "The receiver of invokevirtual is assignable to the class that it names.");
  public static final Clause INVOKEINTERFACE_RECEIVER_TYPE =
      clause(
          "4.10.1.9#invokeinterface-receiver",
          "The receiver of invokeinterface is assignable to the interface that it names.");
  public static final Clause INVOKESPECIAL_RECEIVER_TYPE =
      clause(
          "4.10.1.9#invokespecial-receiver",
          "Unless it calls <init>, the receiver of invokespecial is assignable to the current "
              + "class.");
  public static final Clause INVOKESPECIAL_NAMED_CLASS =
      clause(
          "4.10.1.9#invokespecial-class",
          "Unless it calls <init>, invokespecial names the current class, a superclass or a "
              + "direct superinterface.");

  // Initializing objects

  public static final Clause INIT_RECEIVER_UNINITIALIZED =
      clause(
          "4.10.1.9#init-receiver",
          "<init> is called only on an uninitialized object, and so never twice.");
  public static final Clause INIT_CALL_RETURNS_VOID =
      clause("4.10.1.9#init-void", "An <init> that invokespecial names returns void.");
  public static final Clause INIT_OF_THIS_CLASS =
      clause(
          "4.10.1.9#init-this-class",
          "On uninitializedThis, invokespecial names an <init> of the current class or its "
              + "direct superclass.");
  public static final Clause INIT_OF_NEW_CLASS =
      clause(
          "4.10.1.9#init-new-class",
          "On an object created by new, invokespecial names an <init> of the class that"
              + " the new named.");
  public static final Clause INIT_UPDATES_COPIES =
      clause(
          "4.10.1.9#init-copies",
          "After <init>, every copy of the object on the stack and in the locals has its "
              + "class's type.");
  public static final Clause NEW_NOT_ON_STACK =
      clause(
              "4.10.1.9#new-not-on-stack",
              "new does not run while an uninitialized object from the same instruction is on the "
                  + "stack.")
          .fromVersion(50);

  // Returns

  public static final Clause IRETURN_METHOD_TYPE =
      clause(
          "4.10.1.9#ireturn-method",
          "ireturn appears only in a method that returns int, short, char, byte or boolean.");
  public static final Clause LRETURN_METHOD_TYPE =
      clause("4.10.1.9#lreturn-method", "lreturn appears only in a method that returns long.");
  public static final Clause FRETURN_METHOD_TYPE =
      clause("4.10.1.9#freturn-method", "freturn appears only in a method that returns float.");
  public static final Clause DRETURN_METHOD_TYPE =
      clause("4.10.1.9#dreturn-method", "dreturn appears only in a method that returns double.");
  public static final Clause ARETURN_METHOD_TYPE =
      clause(
          "4.10.1.9#areturn-method", "areturn appears only in a method that returns a reference.");
  public static final Clause RETURN_METHOD_TYPE =
      clause("4.10.1.9#return-method", "return appears only in a void method.");
  public static final Clause RETURN_AFTER_INIT =
      clause(
          "4.10.1.9#return-after-init",
          "An <init> returns only after it has called another <init> on this.");
  public static final Clause RETURN_LEAVES_STACK =
      clause(
          "4.10.1.9#return-leaves-stack",
          "A return or athrow may leave other values on the stack.");

  // Results. A misuse of one is cited under the instruction that consumes it.

  public static final Clause CONSTANT_RESULT_TYPE =
      clause(
          "4.10.1.9#constant-result",
          "A constant instruction pushes the type that its name specifies, and bipush and"
              + " sipush push int.");
  public static final Clause LDC_RESULT_TYPE =
      clause(
          "4.10.1.9#ldc-result",
          "ldc, ldc_w and ldc2_w push the type of the constant: for a dynamic one, that of its "
              + "descriptor.");
  public static final Clause ARITHMETIC_RESULT_TYPE =
      clause(
          "4.10.1.9#arithmetic-result",
          "An arithmetic, shift or bitwise instruction pushes the type of its first operand.");
  public static final Clause CONVERSION_RESULT_TYPE =
      clause(
          "4.10.1.9#conversion-result",
          "A conversion pushes its target type, which is int for byte, char and short.");
  public static final Clause COMPARISON_RESULT_TYPE =
      clause(
          "4.10.1.9#comparison-result",
          "lcmp, fcmp<op>, dcmp<op>, instanceof and arraylength push int.");
  public static final Clause ARRAY_LOAD_RESULT_TYPE =
      clause(
          "4.10.1.9#array-load-result",
          "A load from a primitive array pushes its component type, widened to int if smaller.");
  public static final Clause AALOAD_RESULT_TYPE =
      clause(
          "4.10.1.9#aaload-result",
          "aaload pushes the array's component type, or null if the array's type is null.");
  public static final Clause ARRAY_CREATION_RESULT_TYPE =
      clause(
          "4.10.1.9#array-creation-result",
          "newarray, anewarray and multianewarray push exactly the array type that they create.");
  public static final Clause CHECKCAST_RESULT_TYPE =
      clause(
          "4.10.1.9#checkcast-result",
          "checkcast replaces its operand's type with the type that it names, related or not.");
  public static final Clause FIELD_RESULT_TYPE =
      clause(
          "4.10.1.9#field-result",
          "getfield and getstatic push the type of the field's descriptor.");
  public static final Clause INVOCATION_RESULT_TYPE =
      clause(
          "4.10.1.9#invocation-result",
          "An invocation pushes the return type of its descriptor, and nothing for void.");
  public static final Clause STACK_FORM_RESULT_TYPES =
      clause(
          "4.10.1.9#stack-form-result",
          "Each form of pop, dup and swap moves types exactly as it moves values.");

  private InstructionTypeClauses() {}
}
