package org.jvmtck.verifier.classfile;

/** Ends the reading of a structure at its {@link ParseError}. */
public final class ClassParseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ParseError parseError;

  ClassParseException(ParseError.Kind kind, String message) {
    super(message, null, false, false);
    this.parseError = new ParseError(kind, message);
  }

  public ParseError getParseError() {
    return parseError;
  }
}
