package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_8;

import org.jvmtck.spec.Clause;

/** The instructions that invoke methods (6.5). */
public final class InvocationClauses {
  public static final Clause INVOKEVIRTUAL_SELECTS =
      clause(
          "6.5.invokevirtual#selects",
          "The method is selected on each invocation, by the class of the receiver.");
  public static final Clause INVOKEVIRTUAL_ARGUMENTS =
      clause(
          "6.5.invokevirtual#arguments",
          "The receiver and the arguments become the first locals, in order, long and"
              + " double taking two.");
  public static final Clause INVOKEVIRTUAL_SYNCHRONIZED =
      clause(
          "6.5.invokevirtual#synchronized",
          "The receiver's monitor is entered if the selected method is synchronized.");
  public static final Clause INVOKEVIRTUAL_NATIVE =
      clause(
          "6.5.invokevirtual#native", "A native method is bound and run, and its result pushed.");
  public static final Clause INVOKEVIRTUAL_STATIC =
      clause(
          "6.5.invokevirtual#static-method",
          "A static method throws IncompatibleClassChangeError.");
  public static final Clause INVOKEVIRTUAL_NULL =
      clause(
          "6.5.invokevirtual#null",
          "Once the method is linked, a null receiver throws NullPointerException.");
  public static final Clause INVOKEVIRTUAL_ABSTRACT =
      clause(
          "6.5.invokevirtual#abstract", "Selecting an abstract method throws AbstractMethodError.");
  public static final Clause INVOKEVIRTUAL_UNBOUND =
      clause(
          "6.5.invokevirtual#unbound-native",
          "Selecting a native method that has no code throws UnsatisfiedLinkError.");
  public static final Clause INVOKEVIRTUAL_CONFLICT =
      clause(
              "6.5.invokevirtual#conflicting-defaults",
              "Several non-abstract maximally specific methods throw IncompatibleClassChangeError.")
          .fromVersion(52);
  public static final Clause INVOKEVIRTUAL_NONE =
      clause(
          "6.5.invokevirtual#nothing-selected",
          "If no method is selected, AbstractMethodError is thrown.");
  public static final Clause INVOKEVIRTUAL_EXACT =
      clause(
          "6.5.invokevirtual#invoke-exact",
          "invokeExact invokes a handle whose type is the descriptor's.");
  public static final Clause INVOKEVIRTUAL_ADAPTS =
      clause(
          "6.5.invokevirtual#invoke-adapts",
          "invoke first adapts the handle to the descriptor, as asType does.");
  public static final Clause INVOKEVIRTUAL_HANDLE_THROWS =
      clause(
          "6.5.invokevirtual#handle-throws",
          "An exception thrown by a handle's method propagates unchanged to the instruction.");
  public static final Clause INVOKEVIRTUAL_HANDLE_TYPE =
      clause(
          "6.5.invokevirtual#handle-type-resolved",
          "The descriptor of a call on a handle is resolved as a method type, and any"
              + " error of that resolution is thrown.");
  public static final Clause INVOKEVIRTUAL_INEXACT =
      clause(
          "6.5.invokevirtual#exact-type-differs",
          "invokeExact on a handle of any other type throws WrongMethodTypeException.");
  public static final Clause INVOKEVIRTUAL_UNADAPTABLE =
      clause(
          "6.5.invokevirtual#type-unadaptable",
          "invoke on a handle that asType cannot adapt throws WrongMethodTypeException.");
  public static final Clause INVOKEVIRTUAL_VAR_HANDLE =
      clause(
              "6.5.invokevirtual#var-handle",
              "A call on a VarHandle performs the access mode that the method's name denotes.")
          .since(SE_11);
  public static final Clause INVOKEVIRTUAL_VAR_HANDLE_ADAPTS =
      clause(
              "6.5.invokevirtual#var-handle-adapts",
              "The arguments and result of a VarHandle call are adapted as for invoke, with"
                  + " the same exceptions.")
          .since(SE_11);

  public static final Clause INVOKEINTERFACE_SELECTS =
      clause(
          "6.5.invokeinterface#selects",
          "The method is selected on each invocation, by the class of the receiver.");
  public static final Clause INVOKEINTERFACE_ARGUMENTS =
      clause(
          "6.5.invokeinterface#arguments",
          "The receiver and the arguments become the first locals, in order, long and"
              + " double taking two.");
  public static final Clause INVOKEINTERFACE_SYNCHRONIZED =
      clause(
          "6.5.invokeinterface#synchronized",
          "The receiver's monitor is entered if the selected method is synchronized.");
  public static final Clause INVOKEINTERFACE_NATIVE =
      clause(
          "6.5.invokeinterface#native", "A native method is bound and run, and its result pushed.");
  public static final Clause INVOKEINTERFACE_PRIVATE =
      clause(
              "6.5.invokeinterface#private-method",
              "An accessible private method of an interface can be invoked.")
          .since(SE_11);
  public static final Clause INVOKEINTERFACE_PRIVATE_REJECTED =
      clause(
              "6.5.invokeinterface#private-refused",
              "A private method throws IncompatibleClassChangeError.")
          .until(SE_8);
  public static final Clause INVOKEINTERFACE_STATIC =
      clause(
              "6.5.invokeinterface#static-method",
              "A static method throws IncompatibleClassChangeError.")
          .fromVersion(52);
  public static final Clause INVOKEINTERFACE_NULL =
      clause(
          "6.5.invokeinterface#null",
          "Once the method is linked, a null receiver throws NullPointerException.");
  public static final Clause INVOKEINTERFACE_NOT_IMPLEMENTED =
      clause(
          "6.5.invokeinterface#not-implemented",
          "A receiver that does not implement the named interface throws"
              + " IncompatibleClassChangeError.");
  public static final Clause INVOKEINTERFACE_NOT_PUBLIC =
      clause(
          "6.5.invokeinterface#not-public",
          "Selecting a protected or package-private method throws IllegalAccessError.");
  public static final Clause INVOKEINTERFACE_ABSTRACT =
      clause(
          "6.5.invokeinterface#abstract",
          "Selecting an abstract method throws AbstractMethodError.");
  public static final Clause INVOKEINTERFACE_UNBOUND =
      clause(
          "6.5.invokeinterface#unbound-native",
          "Selecting a native method that has no code throws UnsatisfiedLinkError.");
  public static final Clause INVOKEINTERFACE_CONFLICT =
      clause(
              "6.5.invokeinterface#conflicting-defaults",
              "Several non-abstract maximally specific methods throw IncompatibleClassChangeError.")
          .fromVersion(52);
  public static final Clause INVOKEINTERFACE_NONE =
      clause(
          "6.5.invokeinterface#nothing-selected",
          "If no method is selected, AbstractMethodError is thrown.");

  public static final Clause INVOKESPECIAL_NAMED =
      clause(
          "6.5.invokespecial#named-class",
          "A constructor, or a method of the current class or of an interface, is looked"
              + " up from the named type, regardless of the receiver.");
  public static final Clause INVOKESPECIAL_SUPER =
      clause(
          "6.5.invokespecial#direct-superclass",
          "Any other method is looked up from the direct superclass, whichever"
              + " superclass is named.");
  public static final Clause INVOKESPECIAL_SUPER_FLAG =
      clause(
          "6.5.invokespecial#super-flag-assumed",
          "The lookup starts at the direct superclass even without ACC_SUPER, since every"
              + " class is treated as having that flag.");
  public static final Clause INVOKESPECIAL_INHERITED =
      clause(
          "6.5.invokespecial#inherited",
          "The lookup continues through the superclasses, matching instance methods only.");
  public static final Clause INVOKESPECIAL_OBJECT =
      clause(
              "6.5.invokespecial#object-method",
              "From an interface the lookup continues with the public instance methods of Object.")
          .fromVersion(52);
  public static final Clause INVOKESPECIAL_DEFAULT =
      clause(
              "6.5.invokespecial#maximally-specific",
              "The lookup ends with the only non-abstract maximally specific superinterface method.")
          .fromVersion(52);
  public static final Clause INVOKESPECIAL_ARGUMENTS =
      clause(
          "6.5.invokespecial#arguments",
          "The receiver and the arguments become the first locals, in order, long and"
              + " double taking two.");
  public static final Clause INVOKESPECIAL_SYNCHRONIZED =
      clause(
          "6.5.invokespecial#synchronized",
          "The receiver's monitor is entered if the method is synchronized.");
  public static final Clause INVOKESPECIAL_NATIVE =
      clause(
          "6.5.invokespecial#native", "A native method is bound and run, and its result pushed.");
  public static final Clause INVOKESPECIAL_INHERITED_CONSTRUCTOR =
      clause(
          "6.5.invokespecial#inherited-constructor",
          "A constructor that the named class does not itself declare throws NoSuchMethodError.");
  public static final Clause INVOKESPECIAL_STATIC =
      clause(
          "6.5.invokespecial#static-method",
          "A static method throws IncompatibleClassChangeError.");
  public static final Clause INVOKESPECIAL_NULL =
      clause(
          "6.5.invokespecial#null",
          "Once the method is linked, a null receiver throws NullPointerException.");
  public static final Clause INVOKESPECIAL_ABSTRACT =
      clause(
          "6.5.invokespecial#abstract", "Selecting an abstract method throws AbstractMethodError.");
  public static final Clause INVOKESPECIAL_UNBOUND =
      clause(
          "6.5.invokespecial#unbound-native",
          "Selecting a native method that has no code throws UnsatisfiedLinkError.");
  public static final Clause INVOKESPECIAL_CONFLICT =
      clause(
              "6.5.invokespecial#conflicting-defaults",
              "Several non-abstract maximally specific methods throw IncompatibleClassChangeError.")
          .fromVersion(52);
  public static final Clause INVOKESPECIAL_NONE =
      clause(
          "6.5.invokespecial#nothing-selected",
          "If no method is selected, AbstractMethodError is thrown.");

  public static final Clause INVOKESTATIC_RESOLVED =
      clause(
          "6.5.invokestatic#resolved-method",
          "The resolved method itself is invoked, whether a class or an interface declares it.");
  public static final Clause INVOKESTATIC_INITIALIZES =
      clause(
          "6.5.invokestatic#initializes",
          "The method's declaring class or interface is initialized before the method runs.");
  public static final Clause INVOKESTATIC_ARGUMENTS =
      clause(
          "6.5.invokestatic#arguments",
          "The arguments become the first locals, in order, long and double taking two.");
  public static final Clause INVOKESTATIC_SYNCHRONIZED =
      clause(
          "6.5.invokestatic#synchronized",
          "A synchronized method enters the monitor of its declaring class's Class object.");
  public static final Clause INVOKESTATIC_NATIVE =
      clause("6.5.invokestatic#native", "A native method is bound and run, and its result pushed.");
  public static final Clause INVOKESTATIC_INSTANCE =
      clause(
          "6.5.invokestatic#instance-method",
          "An instance method throws IncompatibleClassChangeError.");
  public static final Clause INVOKESTATIC_UNBOUND =
      clause(
          "6.5.invokestatic#unbound-native",
          "Once its class is initialized, a native method that has no code throws"
              + " UnsatisfiedLinkError.");

  public static final Clause INVOKEDYNAMIC_TARGET =
      clause(
              "6.5.invokedynamic#target",
              "The call site's target is invoked on the arguments, and its result pushed.")
          .fromVersion(51);
  public static final Clause INVOKEDYNAMIC_CURRENT_TARGET =
      clause(
              "6.5.invokedynamic#current-target",
              "Each execution uses the target that the call site has at that time.")
          .fromVersion(51);
  public static final Clause INVOKEDYNAMIC_TARGET_THROWS =
      clause(
              "6.5.invokedynamic#target-throws",
              "An exception thrown by the target propagates unchanged, and the call site stays"
                  + " linked.")
          .fromVersion(51);
  public static final Clause INVOKEDYNAMIC_WRAPS_ERRORS =
      clause(
              "6.5.invokedynamic#errors-wrapped",
              "Any exception during linking, an Error included, is wrapped in BootstrapMethodError.")
          .fromVersion(51)
          .until(SE_8);

  private InvocationClauses() {}
}
