package org.jvmtck.verifier.listing;

/** Ends the listing of an attribute at an item after which its layout is unknown. */
final class UnknownLayoutException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnknownLayoutException(String reason) {
    super(reason, null, false, false);
  }
}
