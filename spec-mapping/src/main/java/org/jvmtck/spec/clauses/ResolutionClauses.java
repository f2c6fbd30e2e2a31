package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Linking, and the resolution of classes, fields and methods (5.4 to 5.4.3.4). */
public final class ResolutionClauses {
  public static final Clause LINKING_BEFORE_INITIALIZATION =
      clause(
          "5.4#before-initialization",
          "A class is completely verified and prepared before its initializer starts.");
  public static final Clause LINKING_SUPERTYPES =
      clause("5.4#supertypes", "Linking a class links its superclass and superinterfaces.");
  public static final Clause LINKING_ERROR_AT_USE =
      clause(
          "5.4#error-at-use",
          "A reference that cannot be resolved causes no error until the program uses it.");
  public static final Clause LINKING_CONSTANT_LAZY =
      clause(
              "5.4#dynamic-constant-lazy",
              "A dynamic constant is resolved only when an ldc or a bootstrap invocation needs it.")
          .fromVersion(55);
  public static final Clause LINKING_CALL_SITE_LAZY =
      clause("5.4#call-site-lazy", "A call site is resolved only when its instruction is executed.")
          .fromVersion(51);
  public static final Clause LINKING_OUT_OF_MEMORY =
      clause("5.4#out-of-memory", "Linking may throw OutOfMemoryError.")
          .untestable("No program can exhaust memory at exactly that point.");

  public static final Clause VERIFICATION_ERROR_AT_TRIGGER =
      clause(
          "5.4.1#error-at-trigger",
          "A VerifyError is thrown where the program triggered verification of the class, and can"
              + " be caught there.");
  public static final Clause VERIFICATION_FAILURE_REMEMBERED =
      clause(
          "5.4.1#failure-remembered",
          "A class whose verification failed with a LinkageError fails with that error at every later"
              + " attempt.");
  public static final Clause VERIFICATION_MAY_LOAD =
      clause(
          "5.4.1#loads-without-initializing",
          "Classes that verification loads are not initialized by it.");

  public static final Clause PREPARATION_DEFAULTS =
      clause(
          "5.4.2#default-values",
          "Static fields hold zero, false or null until a value is stored in them.");
  public static final Clause PREPARATION_OVERRIDE_CONSTRAINT =
      clause(
          "5.4.2#override-constraint",
          "A method and one that it can override must agree on the classes in their"
              + " descriptor, or LinkageError is thrown.");
  public static final Clause PREPARATION_SELECTED_CONSTRAINT =
      clause(
          "5.4.2#selected-constraint",
          "An interface method and the inherited method selected for it must agree on"
              + " the classes in their descriptor, or LinkageError is thrown.");

  public static final Clause RESOLUTION_SAME_RESULT =
      clause(
          "5.4.3#same-result", "A resolved reference yields the same entity on every later use.");
  public static final Clause RESOLUTION_FAILURE_REMEMBERED =
      clause(
          "5.4.3#failure-remembered",
          "A reference whose resolution failed fails with the same error on every later attempt,"
              + " even if the cause no longer exists.");
  public static final Clause RESOLUTION_PER_CLASS =
      clause(
          "5.4.3#failure-per-class",
          "A failure is specific to one class's constant pool, and another class may"
              + " resolve the same name.");
  public static final Clause RESOLUTION_CONSTANT_ONCE =
      clause(
              "5.4.3#dynamic-constant-once",
              "A resolved dynamic constant does not run its bootstrap method again, for any"
                  + " instruction.")
          .fromVersion(55);
  public static final Clause RESOLUTION_CONSTANT_FAILURE =
      clause(
              "5.4.3#dynamic-constant-failure",
              "A failed dynamic constant fails again without running its bootstrap method.")
          .fromVersion(55);
  public static final Clause RESOLUTION_CALL_SITE_ONCE =
      clause(
              "5.4.3#call-site-once",
              "An invokedynamic that is linked does not run its bootstrap method again.")
          .fromVersion(51);
  public static final Clause RESOLUTION_CALL_SITE_PER_INSTRUCTION =
      clause(
              "5.4.3#call-site-per-instruction",
              "Each invokedynamic is linked separately, even where several share one entry.")
          .fromVersion(51);
  public static final Clause RESOLUTION_CALL_SITE_FAILURE =
      clause(
              "5.4.3#call-site-failure",
              "An invokedynamic that failed to link fails again without running its"
                  + " bootstrap method.")
          .fromVersion(51);
  public static final Clause RESOLUTION_INSTRUCTION_CHECKS =
      clause(
          "5.4.3#checks-per-instruction",
          "An instruction performs its own linking checks even on an entry that another"
              + " instruction has resolved.");

  public static final Clause CLASS_RESOLUTION_LOADS =
      clause(
          "5.4.3.1#loads",
          "A class reference is resolved by loading its name through the referring"
              + " class's defining loader.");
  public static final Clause CLASS_RESOLUTION_ELEMENT =
      clause("5.4.3.1#array-element", "Resolving an array class resolves its element type too.");
  public static final Clause CLASS_RESOLUTION_STILL_USABLE =
      clause(
          "5.4.3.1#inaccessible-still-usable",
          "A class that one class may not access stays usable by others.");

  public static final Clause FIELD_CLASS_FIRST =
      clause(
          "5.4.3.2#class-first",
          "The class of a field reference is resolved before the field is looked up.");
  public static final Clause FIELD_LOOKUP_DECLARED =
      clause(
          "5.4.3.2#declared",
          "A field that the named class declares is found first, regardless of its flags.");
  public static final Clause FIELD_LOOKUP_DESCRIPTOR =
      clause(
          "5.4.3.2#name-and-descriptor",
          "A field matches only if both its name and its descriptor do.");
  public static final Clause FIELD_LOOKUP_SUPERINTERFACES =
      clause(
          "5.4.3.2#superinterfaces",
          "Superinterfaces are searched next, recursively, before the superclass.");
  public static final Clause FIELD_LOOKUP_SUPERCLASS =
      clause("5.4.3.2#superclass", "The superclass is searched last, recursively.");
  public static final Clause FIELD_NOT_FOUND =
      clause("5.4.3.2#no-such-field", "A field that is not found throws NoSuchFieldError.");
  public static final Clause FIELD_CONSTRAINT =
      clause(
          "5.4.3.2#constraint",
          "The referring class and the field's declaring class or interface must agree on"
              + " the class in its descriptor, or LinkageError is thrown.");

  public static final Clause METHOD_CLASS_FIRST =
      clause(
          "5.4.3.3#class-first",
          "The class of a method reference is resolved before the method is looked up.");
  public static final Clause METHOD_OF_INTERFACE =
      clause(
          "5.4.3.3#class-is-interface",
          "A Methodref that names an interface throws IncompatibleClassChangeError.");
  public static final Clause METHOD_LOOKUP_POLYMORPHIC =
      clause(
          "5.4.3.3#signature-polymorphic",
          "A signature polymorphic method is found by its name alone.");
  public static final Clause METHOD_LOOKUP_DECLARED =
      clause(
          "5.4.3.3#declared",
          "A method that the named class declares is found first, regardless of its flags.");
  public static final Clause METHOD_LOOKUP_DESCRIPTOR =
      clause(
          "5.4.3.3#name-and-descriptor",
          "A method matches only if its name and its whole descriptor do, return type included.");
  public static final Clause METHOD_LOOKUP_SUPERCLASS =
      clause(
          "5.4.3.3#superclass",
          "Superclasses are searched next, nearest first, before any interface.");
  public static final Clause METHOD_LOOKUP_ARRAY =
      clause(
          "5.4.3.3#array-class", "A reference through an array class finds the methods of Object.");
  public static final Clause METHOD_LOOKUP_MAXIMALLY_SPECIFIC =
      clause(
          "5.4.3.3#maximally-specific",
          "If the interface and Object have no match, the only non-abstract maximally"
              + " specific superinterface method is found.");
  public static final Clause METHOD_LOOKUP_ANY_INTERFACE =
      clause(
          "5.4.3.3#any-superinterface",
          "If there is still no match, any matching superinterface method is found, even"
              + " an abstract one.");
  public static final Clause METHOD_LOOKUP_SKIPS =
      clause(
              "5.4.3.3#private-and-static-skipped",
              "Private and static methods of superinterfaces are never found, and hide nothing.")
          .fromVersion(52);
  public static final Clause METHOD_NOT_FOUND =
      clause("5.4.3.3#no-such-method", "A method that is not found throws NoSuchMethodError.");
  public static final Clause METHOD_CONSTRAINT =
      clause(
          "5.4.3.3#constraint",
          "The referring class and the method's declaring class or interface must agree on"
              + " the classes in its descriptor, or LinkageError is thrown.");

  public static final Clause INTERFACE_METHOD_INTERFACE_FIRST =
      clause(
          "5.4.3.4#interface-first",
          "The interface of a reference is resolved before the method is looked up.");
  public static final Clause INTERFACE_METHOD_OF_CLASS =
      clause(
          "5.4.3.4#interface-is-class",
          "An InterfaceMethodref that names a class throws IncompatibleClassChangeError.");
  public static final Clause INTERFACE_METHOD_LOOKUP_DECLARED =
      clause(
          "5.4.3.4#declared",
          "A method that the named interface declares is found first, regardless of its flags.");
  public static final Clause INTERFACE_METHOD_LOOKUP_OBJECT =
      clause(
          "5.4.3.4#object",
          "Public instance methods of Object are found next, and its other methods never.");
  public static final Clause INTERFACE_METHOD_LOOKUP_MAXIMALLY_SPECIFIC =
      clause(
          "5.4.3.4#maximally-specific",
          "If the interface and Object have no match, the only non-abstract maximally"
              + " specific superinterface method is found.");
  public static final Clause INTERFACE_METHOD_LOOKUP_ANY =
      clause(
          "5.4.3.4#any-superinterface",
          "If there is still no match, any matching superinterface method that is neither"
              + " private nor static is found.");
  public static final Clause INTERFACE_METHOD_NOT_FOUND =
      clause(
          "5.4.3.4#no-such-method",
          "An interface method that is not found throws NoSuchMethodError.");
  public static final Clause INTERFACE_METHOD_CONSTRAINT =
      clause(
          "5.4.3.4#constraint",
          "The referring class and the interface method's declaring class or interface"
              + " must agree on the classes in its descriptor, or LinkageError is thrown.");

  private ResolutionClauses() {}
}
