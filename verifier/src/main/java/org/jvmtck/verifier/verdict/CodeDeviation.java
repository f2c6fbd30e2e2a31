package org.jvmtck.verifier.verdict;

import org.jvmtck.spec.Edition;

/**
 * Every way in which HotSpot's verdict on code (JVMS 4.9, 4.10) or on supertypes (5.3.5) differs
 * from the specification. Each holds in the {@link Dialect#HOTSPOT} dialect alone.
 */
public enum CodeDeviation {
  /** A handler that starts or ends inside an instruction is a ClassFormatError. */
  HANDLER_BOUNDARY_IS_FORMAT_ERROR,
  /** Most errors of a StackMapTable are a ClassFormatError. */
  STACK_MAP_ERROR_IS_FORMAT_ERROR,
  /** A StackMapTable of length 0 counts as one without frames. */
  EMPTY_STACK_MAP_ACCEPTED,
  /** Version 50 does not fall back to inference if a StackMapTable cannot be decoded. */
  NO_FALLBACK_FROM_UNDECODABLE_STACK_MAP,
  /** Version 50 falls back to inference whatever its minor version. */
  FALLBACK_AT_ANY_MINOR_VERSION,
  /** Up to version 50, the padding of a switch must be zero. */
  SWITCH_PADDING_MUST_BE_ZERO,
  /** The ranges of a LocalVariableTypeTable are not compared with the instructions. */
  LOCAL_VARIABLE_TYPE_RANGES_IGNORED,
  /** The protected check finds an {@code <init>} in a superclass of the class that is named. */
  PROTECTED_CHECK_INHERITS_INIT,

  /** Type checking lets any array stand for any interface. */
  CHECKING_WIDENS_ARRAYS_TO_INTERFACES(Edition.SE_8),
  /** Type checking rejects a getfield or putfield that names an array type. */
  CHECKING_REJECTS_FIELDS_OF_ARRAYS,
  /** Type checking requires a byte after a lookupswitch of no pairs. */
  CHECKING_REJECTS_EMPTY_LOOKUPSWITCH_AT_END,
  /** Type checking lets {@code new} run while an earlier object from it is still uninitialized. */
  CHECKING_KEEPS_EARLIER_NEW_OBJECTS,
  /**
   * Outside a constructor, type checking lets code return with, or assign to, uninitializedThis.
   */
  CHECKING_IGNORES_UNINITIALIZED_THIS_OUTSIDE_CONSTRUCTORS,
  /**
   * Beyond the direct supertypes, type checking lets invokespecial name any interface in a
   * Methodref, and nothing in an InterfaceMethodref.
   */
  CHECKING_VALIDATES_INVOKESPECIAL_BY_TAG(Edition.SE_21),

  /** Inference lets an array of primitives stand for any interface. */
  INFERENCE_WIDENS_PRIMITIVE_ARRAYS_TO_INTERFACES,
  /** Inference does not let invokespecial name a direct superinterface. */
  INFERENCE_REJECTS_INVOKESPECIAL_OF_INTERFACES,
  /**
   * Inference does not count Object as the superclass of an interface, which therefore escapes the
   * protected check and cannot name Object in invokespecial.
   */
  INFERENCE_GIVES_INTERFACES_NO_SUPERCLASS,
  /**
   * At a jsr or ret, inference makes an object from {@code new} unusable instead of rejecting it.
   */
  INFERENCE_DROPS_NEW_OBJECTS_AT_SUBROUTINES,
  /** Inference lets putfield store an uninitialized this in a field that its class declares. */
  INFERENCE_STORES_UNINITIALIZED_THIS,
  /** Inference rejects a handler at offset 0, with a ClassFormatError. */
  INFERENCE_REJECTS_HANDLER_AT_ZERO,
  /** Inference requires room on the stack for a handler that nothing reaches. */
  INFERENCE_REQUIRES_STACK_FOR_DEAD_HANDLERS,
  /** Inference rejects a call with more than 255 arguments, counting the receiver. */
  INFERENCE_LIMITS_ARGUMENTS,
  /** Inference does not look at the ranges of a LocalVariableTable. */
  INFERENCE_IGNORES_LOCAL_VARIABLE_RANGES,

  /** An instance method overrides a final method even if that is static. */
  STATIC_FINAL_METHOD_IS_OVERRIDDEN,
  /** An interface cannot declare a final method of Object. */
  INTERFACE_OVERRIDES_FINAL_METHODS;

  private final Edition lastEdition;

  CodeDeviation() {
    this(Edition.LATEST);
  }

  CodeDeviation(Edition lastEdition) {
    this.lastEdition = lastEdition;
  }

  public boolean appliesUnder(Rules rules) {
    return rules.dialect() == Dialect.HOTSPOT && lastEdition.isAtLeast(rules.edition());
  }
}
