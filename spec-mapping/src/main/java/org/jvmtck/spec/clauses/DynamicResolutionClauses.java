package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_25;

import org.jvmtck.spec.Clause;

/** Method types, method handles, dynamic constants and call sites (5.4.3.5, 5.4.3.6). */
public final class DynamicResolutionClauses {
  public static final Clause METHOD_TYPE_RESULT =
      clause("5.4.3.5#method-type", "A method type resolves to the MethodType of its descriptor.")
          .fromVersion(51);
  public static final Clause METHOD_TYPE_CLASSES =
      clause(
              "5.4.3.5#method-type-classes",
              "Every class in a method type is resolved, with the errors of class resolution.")
          .fromVersion(51);
  public static final Clause METHOD_TYPE_ORDER =
      clause(
              "5.4.3.5#method-type-order",
              "Those classes are resolved in the order in which the descriptor names them.")
          .fromVersion(51)
          .since(SE_25);
  public static final Clause HANDLE_GET_FIELD =
      clause("5.4.3.5#get-field", "A REF_getField handle behaves as getfield does.")
          .fromVersion(51);
  public static final Clause HANDLE_GET_STATIC =
      clause("5.4.3.5#get-static", "A REF_getStatic handle behaves as getstatic does.")
          .fromVersion(51);
  public static final Clause HANDLE_PUT_FIELD =
      clause("5.4.3.5#put-field", "A REF_putField handle behaves as putfield does.")
          .fromVersion(51);
  public static final Clause HANDLE_PUT_STATIC =
      clause("5.4.3.5#put-static", "A REF_putStatic handle behaves as putstatic does.")
          .fromVersion(51);
  public static final Clause HANDLE_INVOKE_VIRTUAL =
      clause("5.4.3.5#invoke-virtual", "A REF_invokeVirtual handle behaves as invokevirtual does.")
          .fromVersion(51);
  public static final Clause HANDLE_INVOKE_STATIC =
      clause("5.4.3.5#invoke-static", "A REF_invokeStatic handle behaves as invokestatic does.")
          .fromVersion(51);
  public static final Clause HANDLE_INVOKE_SPECIAL =
      clause("5.4.3.5#invoke-special", "A REF_invokeSpecial handle behaves as invokespecial does.")
          .fromVersion(51);
  public static final Clause HANDLE_NEW_INVOKE_SPECIAL =
      clause(
              "5.4.3.5#new-invoke-special",
              "A REF_newInvokeSpecial handle creates an object and runs its constructor.")
          .fromVersion(51);
  public static final Clause HANDLE_INVOKE_INTERFACE =
      clause(
              "5.4.3.5#invoke-interface",
              "A REF_invokeInterface handle behaves as invokeinterface does.")
          .fromVersion(51);
  public static final Clause HANDLE_MEMBER_RESOLVED =
      clause(
              "5.4.3.5#member-resolved",
              "A handle's field or method is resolved as an instruction's would be, with the"
                  + " same errors.")
          .fromVersion(51);
  public static final Clause HANDLE_SPECIAL_CLASS =
      clause(
              "5.4.3.5#special-class",
              "A REF_invokeSpecial handle must name the current class, a superclass or a"
                  + " direct superinterface, or IllegalAccessError is thrown.")
          .fromVersion(51)
          .since(SE_25);
  public static final Clause HANDLE_CONSTRUCTOR_DECLARED =
      clause(
              "5.4.3.5#constructor-declared",
              "A REF_newInvokeSpecial handle to a constructor that its class only inherits"
                  + " throws IllegalAccessError.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause HANDLE_PROTECTED_MEMBER =
      clause(
              "5.4.3.5#protected-member",
              "A handle to a protected instance member through a class of another package that is not a subclass of the current class throws IllegalAccessError.")
          .fromVersion(51)
          .since(SE_11)
          .practice(
              "Compilers have generated such handles for method references, which JVMs allow with the receiver narrowed to the current class.");
  public static final Clause HANDLE_PROTECTED_CONSTRUCTOR =
      clause(
              "5.4.3.5#protected-constructor",
              "A handle to a protected constructor of another package throws IllegalAccessError.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause HANDLE_NEEDS_INSTANCE =
      clause(
              "5.4.3.5#needs-instance-member",
              "A handle of an instance kind to a static member throws IllegalAccessError.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause HANDLE_NEEDS_STATIC =
      clause(
              "5.4.3.5#needs-static-member",
              "A handle of a static kind to an instance member throws IllegalAccessError.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause HANDLE_TYPE =
      clause(
              "5.4.3.5#handle-type",
              "A handle's type is derived from its kind, its class and its member's descriptor.")
          .fromVersion(51);
  public static final Clause HANDLE_TYPE_CLASSES =
      clause(
              "5.4.3.5#handle-type-classes",
              "The classes in a handle's type are resolved, with the errors of class resolution.")
          .fromVersion(51);
  public static final Clause HANDLE_VARIABLE_ARITY =
      clause(
              "5.4.3.5#variable-arity",
              "A handle has variable arity if and only if its method has ACC_VARARGS.")
          .fromVersion(51);
  public static final Clause HANDLE_COLLECTS =
      clause(
              "5.4.3.5#collects-arguments",
              "A variable-arity handle collects trailing arguments under invoke, but not"
                  + " under invokeExact.")
          .fromVersion(51);
  public static final Clause HANDLE_VARARGS_WITHOUT_ARRAY =
      clause(
              "5.4.3.5#varargs-without-array",
              "A handle to an ACC_VARARGS method whose last parameter is not an array throws IncompatibleClassChangeError.")
          .fromVersion(51);
  public static final Clause HANDLE_INTERNING =
      clause(
              "5.4.3.5#interning",
              "Equal method types or handles from different entries may or may not be the same object.")
          .fromVersion(51)
          .untestable("Both results conform.");

  public static final Clause BOOTSTRAP_HANDLE_RESOLVED =
      clause(
              "5.4.3.6#handle-resolved",
              "The bootstrap method handle is resolved first, with the errors of handle resolution.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_NEEDS_LOOKUP =
      clause(
              "5.4.3.6#constant-needs-lookup",
              "A dynamic constant whose bootstrap method does not have a Lookup as its first parameter throws BootstrapMethodError.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_CONSTANT_TYPE =
      clause(
              "5.4.3.6#constant-type",
              "A dynamic constant's type is resolved to a Class, primitive or not, and passed as the third argument.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_CALL_SITE_TYPE =
      clause(
              "5.4.3.6#call-site-type",
              "A call site's descriptor is resolved to a MethodType and passed as the third argument.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_LOOKUP =
      clause(
              "5.4.3.6#lookup",
              "The first argument is a Lookup with the full access privileges of the referring class.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_NAME =
      clause("5.4.3.6#name", "The second argument is the name in the reference.").fromVersion(51);
  public static final Clause BOOTSTRAP_STRING_ARGUMENT =
      clause(
              "5.4.3.6#string-argument",
              "A static argument that is a string is passed as that string constant.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_NUMERIC_ARGUMENT =
      clause(
              "5.4.3.6#numeric-argument",
              "A numeric static argument is boxed according to its own type.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_CONSTANT_ARGUMENT =
      clause(
              "5.4.3.6#dynamic-argument",
              "A static argument that is a dynamic constant is resolved, and boxed according to its declared type if that is primitive.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_SYMBOLIC_ARGUMENT =
      clause(
              "5.4.3.6#symbolic-argument",
              "A static argument that is a class, method type or handle is resolved before it is passed.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_ARGUMENT_ORDER =
      clause(
              "5.4.3.6#argument-order",
              "Static arguments are resolved and passed in the order listed.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_CYCLE =
      clause(
              "5.4.3.6#cycle",
              "A dynamic constant that is among its own static arguments, at any depth,"
                  + " throws StackOverflowError.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_ADAPTED =
      clause(
              "5.4.3.6#arguments-adapted",
              "Arguments are cast, unboxed and widened to match the bootstrap method's parameter types.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_VARIABLE_ARITY =
      clause(
              "5.4.3.6#variable-arity",
              "A variable-arity bootstrap method receives trailing arguments in an array.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_ANY_KIND =
      clause(
              "5.4.3.6#any-handle",
              "Any handle that accepts the arguments can be a bootstrap method, including a constructor.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_THREAD =
      clause(
              "5.4.3.6#resolving-thread",
              "The bootstrap method runs in the thread that needs the result.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_ERROR =
      clause(
              "5.4.3.6#error-unwrapped",
              "An Error from the bootstrap method is rethrown without wrapping.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause BOOTSTRAP_EXCEPTION =
      clause(
              "5.4.3.6#exception-wrapped",
              "Any other exception from invoking the bootstrap method is wrapped in BootstrapMethodError.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_CAUSE =
      clause("5.4.3.6#wrapped-cause", "That BootstrapMethodError has the exception as its cause.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_RACE =
      clause(
              "5.4.3.6#one-result",
              "When threads race to bootstrap one reference, all of them use a single result.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_CONVERSION =
      clause(
              "5.4.3.6#constant-converted",
              "A dynamic constant's value is the result cast, or unboxed and widened, to its type.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_CONVERSION_FAILS =
      clause(
              "5.4.3.6#constant-inconvertible",
              "A result that cannot be converted to the dynamic constant's type throws BootstrapMethodError.")
          .fromVersion(55);
  public static final Clause BOOTSTRAP_NULL_CALL_SITE =
      clause("5.4.3.6#call-site-null", "A null call site throws BootstrapMethodError.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_NOT_CALL_SITE =
      clause(
              "5.4.3.6#not-a-call-site",
              "A result that is not a CallSite throws BootstrapMethodError.")
          .fromVersion(51);
  public static final Clause BOOTSTRAP_CALL_SITE_MISMATCH =
      clause(
              "5.4.3.6#call-site-type-differs",
              "A CallSite whose type is not exactly the descriptor's throws BootstrapMethodError.")
          .fromVersion(51);

  private DynamicResolutionClauses() {}
}
