package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.RunTimeAreaClauses.HEAP_EXHAUSTED;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.verdict.Rejection;

/** Factories for the errors and exceptions that the machine throws. */
final class Errors {
  static final String ERROR = "java/lang/Error";
  static final String LINKAGE = "java/lang/LinkageError";
  static final String ILLEGAL_ACCESS = "java/lang/IllegalAccessError";
  static final String BOOTSTRAP_METHOD = "java/lang/BootstrapMethodError";
  static final String CLASS_NOT_FOUND = "java/lang/ClassNotFoundException";

  private Errors() {}

  /** The error with which the verifier rejected a class. */
  static GuestException of(Rejection rejection) {
    String className = rejection.error().className().replace('.', '/');
    return GuestException.of(rejection.clause(), className, rejection.toString());
  }

  static GuestException newLinkageError(Clause clause, String message) {
    return GuestException.of(clause, LINKAGE, message);
  }

  static GuestException newNoClassDefFoundError(Clause clause, String message) {
    return GuestException.of(clause, "java/lang/NoClassDefFoundError", message);
  }

  static GuestException newIncompatibleClassChangeError(Clause clause, String message) {
    return GuestException.of(clause, "java/lang/IncompatibleClassChangeError", message);
  }

  static GuestException newIllegalAccessError(Clause clause, String message) {
    return GuestException.of(clause, ILLEGAL_ACCESS, message);
  }

  static GuestException newNoSuchMethodError(Clause clause, String message) {
    return GuestException.of(clause, "java/lang/NoSuchMethodError", message);
  }

  static GuestException newAbstractMethodError(Clause clause, String message) {
    return GuestException.of(clause, "java/lang/AbstractMethodError", message);
  }

  static GuestException newNullPointerException(Clause clause) {
    return GuestException.of(clause, "java/lang/NullPointerException", null);
  }

  static GuestObject checkNotNull(@Nullable GuestObject reference, Clause clause) {
    if (reference == null) {
      throw newNullPointerException(clause);
    }
    return reference;
  }

  static GuestException newIndexOutOfBoundsException(Clause clause, int index, int length) {
    return GuestException.of(
        clause,
        "java/lang/ArrayIndexOutOfBoundsException",
        "Index " + index + " out of bounds for length " + length);
  }

  /** An internal error: an opcode reached code that does not handle it. */
  static IllegalStateException newUnexpectedOpcodeException(int opcode) {
    return new IllegalStateException("unexpected opcode " + opcode);
  }

  static GuestException newIllegalMonitorStateException(Clause clause) {
    return GuestException.of(
        clause, "java/lang/IllegalMonitorStateException", "current thread is not owner");
  }

  static GuestException newStackOverflowError(Clause clause) {
    return GuestException.of(clause, "java/lang/StackOverflowError", null);
  }

  static GuestException newOutOfMemoryError() {
    return GuestException.of(HEAP_EXHAUSTED, "java/lang/OutOfMemoryError", "Java heap space");
  }
}
