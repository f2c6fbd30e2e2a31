package org.jvmtck.verifier.verdict;

/**
 * Ends a check at an error in its input. It has no stack trace, which would only show the
 * verifier's code.
 */
public final class RejectedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Rejection rejection;

  public RejectedException(Rejection rejection) {
    super(rejection.toString(), null, false, false);
    this.rejection = rejection;
  }

  public Rejection getRejection() {
    return rejection;
  }
}
