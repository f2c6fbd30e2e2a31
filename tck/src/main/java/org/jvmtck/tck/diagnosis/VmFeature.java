package org.jvmtck.tck.diagnosis;

import java.util.Locale;

/** The prerequisites that are neither one opcode, one error nor one member of the library. */
public enum VmFeature {
  /** Every program has this one: {@code return}, a static call, and printing a string constant. */
  SMALLEST_PROGRAM,
  LONG_VALUES,
  FLOAT_VALUES,
  DOUBLE_VALUES,
  SEVERAL_ARGUMENTS,
  FLOAT_CONSTANTS,
  DOUBLE_CONSTANTS,
  CLASS_CONSTANTS,
  METHOD_TYPE_CONSTANTS,
  METHOD_HANDLE_CONSTANTS,
  DYNAMIC_CONSTANTS,
  SIGNATURE_POLYMORPHIC_METHODS,
  EXCEPTION_HANDLERS,
  HANDLERS_OF_SUPERCLASSES,
  HANDLERS_OF_ANY_CLASS,
  SEVERAL_HANDLERS,
  EXCEPTION_PROPAGATION,
  CLASS_INITIALIZERS,
  INTERFACE_INITIALIZERS,
  SUPERINTERFACE_INITIALIZERS,
  CONSTANT_VALUES,
  NON_FINAL_CONSTANT_VALUES,
  INHERITED_FIELDS,
  INHERITED_METHODS,
  OVERLOADED_METHODS,
  OVERRIDING_METHODS,
  PRIVATE_VIRTUAL_CALLS,
  DEFAULT_METHODS,
  STATIC_INTERFACE_METHODS,
  PRIVATE_INTERFACE_METHODS,
  SEVERAL_INTERFACES,
  SUBINTERFACES,
  SYNCHRONIZED_METHODS,
  STATIC_SYNCHRONIZED_METHODS,
  NESTMATES,
  PACKAGES,
  OLD_VERSIONS;

  private final String prerequisite = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The prerequisite of a program that needs the JVM to throw the class {@code binaryName}. */
  static String formatThrows(String binaryName) {
    return "throws-" + binaryName.substring(binaryName.lastIndexOf('.') + 1);
  }

  @Override
  public String toString() {
    return prerequisite;
  }
}
