package org.jvmtck.verifier.code;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;

/** Ends the checking of a method at a violated rule. {@link RejectionFormatter} explains it. */
final class VerificationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** For a slot or an offset that does not apply to the error. */
  static final int NONE = Rejection.NO_OFFSET;

  final transient Clause clause;
  final String problem;
  JavaError error = JavaError.VERIFY;
  boolean allowsFallback = true;

  /** Set only for an error that is found before the types are checked. */
  int offset = NONE;

  /** The location of the invalid value, if there is one. */
  int stackSlot = NONE;

  int local = NONE;

  /** The frame that the types did not match, if there is one. */
  transient @Nullable DeclaredFrame declaredFrame;

  VerificationException(Clause clause, String problem) {
    super(problem, null, false, false);
    this.clause = clause;
    this.problem = problem;
  }

  VerificationException atOffset(int errorOffset) {
    offset = errorOffset;
    return this;
  }

  VerificationException inStackSlot(int slot) {
    stackSlot = slot;
    return this;
  }

  VerificationException inLocal(int index) {
    local = index;
    return this;
  }

  VerificationException withDeclaredFrame(DeclaredFrame frame) {
    declaredFrame = frame;
    return this;
  }

  VerificationException withError(JavaError other) {
    error = other;
    return this;
  }

  VerificationException formatErrorIf(boolean condition) {
    return condition ? withError(JavaError.CLASS_FORMAT) : this;
  }

  VerificationException withoutFallbackIf(boolean condition) {
    allowsFallback = !condition;
    return this;
  }
}
