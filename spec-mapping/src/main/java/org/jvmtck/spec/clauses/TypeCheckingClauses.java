package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;

import org.jvmtck.spec.Clause;

/**
 * Sections 4.10 to 4.10.1.8: the verification types, frames, handlers and the protected check. Type
 * inference shares the clauses that are not narrowed to version 50 and later.
 */
public final class TypeCheckingClauses {

  // 4.10

  public static final Clause EVERY_METHOD_VERIFIED =
      clause(
          "4.10#well-formed-accepted",
          "A class whose methods all meet the constraints passes verification, even if"
              + " they do not resemble compiler output.");
  public static final Clause INFERENCE_BELOW_50 =
      clause(
              "4.10#inference-below-50",
              "Below version 50, code is verified by type inference: it needs no frames, and any "
                  + "that it has are ignored.")
          .versions(45, 49);
  public static final Clause VERIFY_FINAL_SUPERCLASS =
      clause("4.10#final-superclass", "Verification rejects a subclass of a final class.")
          .until(SE_11);
  public static final Clause VERIFY_FINAL_METHOD =
      clause("4.10#final-method", "Verification rejects a method that overrides a final method.")
          .until(SE_11);

  // 4.10.1

  public static final Clause VERSION_50_FALLBACK =
      clause(
              "4.10.1#fallback",
              "When a file of version 50.0 fails type checking, a JVM either always or never tries "
                  + "type inference instead.")
          .versions(50, 50);
  public static final Clause NO_SUBROUTINE_TYPE_RULE =
      clause(
              "4.10.1#no-subroutines",
              "Type checking has no rule for jsr, jsr_w or ret, so only the fallback can accept "
                  + "them.")
          .versions(50, 50);
  public static final Clause VERIFIER_ACCESSORS =
      clause(
              "4.10.1.1#accessors",
              "The type rules access classes, methods and loaders through predicates that are"
                  + " assumed to exist.")
          .untestable("It defines notation for the rules that follow.");

  // 4.10.1.2. These grant assignments; a rejected one is cited under the rule that asked for it.

  public static final Clause SMALL_TYPES_ARE_INT =
      clause(
          "4.10.1.2#small-types",
          "boolean, byte, char and short all verify as int, except as array components.");
  public static final Clause ASSIGNABLE_TO_TOP =
      clause("4.10.1.2#top", "Every type is assignable to top.").fromVersion(50);
  public static final Clause ASSIGNABLE_TO_ITSELF =
      clause(
          "4.10.1.2#reflexive", "A type is assignable to itself without its class being loaded.");
  public static final Clause NULL_ASSIGNABLE =
      clause("4.10.1.2#null", "null is assignable to every class, interface and array type.");
  public static final Clause ASSIGNABLE_TO_SUPERCLASS =
      clause("4.10.1.2#superclass", "A class type is assignable to each of its superclasses.")
          .practice(
              "Programs pass a value of a missing class as Object, so no class is loaded for that.");
  public static final Clause ASSIGNABLE_TO_INTERFACE =
      clause(
          "4.10.1.2#interface",
          "Any class or interface type is assignable to any interface type, implemented or not.");
  public static final Clause ARRAY_SUPERTYPES =
      clause(
          "4.10.1.2#array-supertypes",
          "An array type is assignable to Object, Cloneable and Serializable.");
  public static final Clause ARRAY_COVARIANCE =
      clause(
          "4.10.1.2#array-covariance",
          "An array of references is assignable to an array of any type that its component"
              + " type widens to.");
  public static final Clause UNINITIALIZED_IS_REFERENCE =
      clause(
              "4.10.1.2#uninitialized-reference",
              "An uninitialized object is treated as a reference, so it can be loaded, stored,"
                  + " compared and locked.")
          .fromVersion(50);
  public static final Clause INSTRUCTION_TERMS =
      clause("4.10.1.3#representation", "The type rules write instructions and constants as terms.")
          .untestable("It defines notation for the rules that follow.");

  // 4.10.1.4

  public static final Clause OPERAND_STACK_OVERFLOW =
      clause(
          "4.10.1.4#stack-overflow",
          "No push grows the operand stack beyond max_stack, with longs and doubles"
              + " counting twice.");
  public static final Clause OPERAND_STACK_UNDERFLOW =
      clause("4.10.1.4#stack-underflow", "No instruction pops from an empty operand stack.");
  public static final Clause FRAME_LOCALS_MATCH =
      clause(
              "4.10.1.4#frame-locals",
              "When control branches or falls through to a frame, each local is assignable to"
                  + " the type that the frame declares for it.")
          .fromVersion(50);
  public static final Clause FRAME_STACK_DEPTH_MATCH =
      clause(
              "4.10.1.4#frame-stack-depth",
              "When control branches or falls through to a frame, the stack depth equals the frame's.")
          .fromVersion(50);
  public static final Clause FRAME_STACK_TYPES_MATCH =
      clause(
              "4.10.1.4#frame-stack-types",
              "When control branches or falls through to a frame, each stack entry is"
                  + " assignable to the frame's.")
          .fromVersion(50);
  public static final Clause FRAME_THIS_FLAG_MATCH =
      clause(
              "4.10.1.4#frame-this-flag",
              "While this is uninitialized, control reaches only frames, including handler"
                  + " frames, that have uninitializedThis in a local.")
          .fromVersion(50);
  public static final Clause FRAME_TWO_SLOT_TYPES =
      clause(
              "4.10.1.4#two-slot-types",
              "A long or double in a frame represents two slots, of which the second is top.")
          .fromVersion(50);
  public static final Clause FRAME_FITS_MAX_LOCALS =
      clause("4.10.1.4#frame-max-locals", "A frame describes no more local slots than max_locals.")
          .fromVersion(50);
  public static final Clause FRAME_FITS_MAX_STACK =
      clause("4.10.1.4#frame-max-stack", "A frame describes no more stack slots than max_stack.")
          .fromVersion(50);

  // 4.10.1.5

  public static final Clause FRAME_AT_INSTRUCTION =
      clause("4.10.1.5#frame-offset", "Each frame is located at the start of an instruction.")
          .fromVersion(50);
  public static final Clause INITIAL_FRAME =
      clause(
          "4.10.1.5#initial-frame",
          "A method starts with an empty stack and, in its locals, this if it has one, then the"
              + " parameters, then top.");
  public static final Clause INITIAL_THIS_UNINITIALIZED =
      clause(
          "4.10.1.5#initial-this",
          "In an <init> of any class other than Object, this starts as uninitializedThis.");
  public static final Clause HANDLER_HAS_FRAME =
      clause("4.10.1.5#handler-has-frame", "Each exception handler starts at a frame.")
          .fromVersion(50);
  public static final Clause HANDLER_CATCHES_THROWABLE =
      clause("4.10.1.5#catch-type", "A handler's catch type is Throwable or a subclass of it.");

  // 4.10.1.6

  public static final Clause BRANCH_HAS_FRAME =
      clause("4.10.1.6#branch-has-frame", "Each target of a branch or switch has a frame.")
          .fromVersion(50);
  public static final Clause FRAME_AFTER_TRANSFER =
      clause(
              "4.10.1.6#frame-after-transfer",
              "The instruction after a goto, switch, return or athrow has a frame, even if it"
                  + " is unreachable.")
          .fromVersion(50);
  public static final Clause FRAME_REPLACES_STATE =
      clause(
              "4.10.1.6#frame-replaces-state",
              "After a frame, checking continues with that frame's types, whether or not the"
                  + " frame is reachable.")
          .fromVersion(50);
  public static final Clause HANDLER_LOCALS_MATCH =
      clause(
              "4.10.1.6#handler-locals",
              "The locals before each covered instruction are assignable to those of the handler's "
                  + "frame.")
          .fromVersion(50);
  public static final Clause HANDLER_STACK_MATCH =
      clause(
              "4.10.1.6#handler-stack",
              "A handler's frame has one stack entry, to which the catch type, or Throwable if "
                  + "there is none, is assignable.")
          .fromVersion(50);
  public static final Clause HANDLER_FRAME_RANGE =
      clause(
              "4.10.1.6#handler-range",
              "Only the instructions from a handler's start_pc, inclusive, to its end_pc,"
                  + " exclusive, have to be compatible with its frame.")
          .fromVersion(50);

  // 4.10.1.7

  public static final Clause UNUSABLE_LOCAL =
      clause(
          "4.10.1.7#unusable-local",
          "No load, iinc or ret reads a local that is top: never set, half of a long or"
              + " double, invalidated by a store, or discarded by a frame or merge.");
  public static final Clause LOAD_KEEPS_TYPE =
      clause("4.10.1.7#load-keeps-type", "A load pushes exactly the type that its local holds.");
  public static final Clause STORE_RETYPES_LOCAL =
      clause(
          "4.10.1.7#store-retypes",
          "A store sets the type of its local to the stored type, regardless of the"
              + " previous type.");
  public static final Clause STORE_KEEPS_NEIGHBOURS =
      clause(
          "4.10.1.7#store-keeps-others",
          "Every value that a store does not overlap remains usable.");

  // 4.10.1.8

  public static final Clause PROTECTED_GETFIELD =
      clause(
          "4.10.1.8#getfield",
          "getfield reads a protected field of a superclass in another run-time package only "
              + "from an object of the current class or a subclass.");
  public static final Clause PROTECTED_PUTFIELD =
      clause(
          "4.10.1.8#putfield",
          "putfield writes a protected field of a superclass in another run-time package only "
              + "in an object of the current class or a subclass.");
  public static final Clause PROTECTED_INVOKEVIRTUAL =
      clause(
          "4.10.1.8#invokevirtual",
          "invokevirtual calls a protected method of a superclass in another run-time package "
              + "only on an object of the current class or a subclass.");
  public static final Clause PROTECTED_INIT =
      clause(
          "4.10.1.8#init",
          "An object created by new is not initialized by a protected <init> of a"
              + " superclass in another run-time package.");
  public static final Clause PROTECTED_CHECK_EXEMPT =
      clause(
          "4.10.1.8#exempt",
          "Any receiver is allowed if the member is not protected, is in the same run-time"
              + " package, or is named through a class that is not a superclass.");
  public static final Clause PROTECTED_ARRAY_CLONE =
      clause(
              "4.10.1.8#array-clone",
              "clone is called on an array by naming the array type; naming Object is subject"
                  + " to the protected check.")
          .practice("Kotlin and older Java compilers name Object, and HotSpot accepts that.");

  private TypeCheckingClauses() {}
}
