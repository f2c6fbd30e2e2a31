package org.jvmtck.generators.text;

/** A structure does not have its standard layout, so the disassembler prints its bytes. */
final class MalformedStructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedStructureException() {
    super(null, null, false, false);
  }

  static void throwUnless(boolean isWellFormed) {
    if (!isWellFormed) {
      throw new MalformedStructureException();
    }
  }
}
