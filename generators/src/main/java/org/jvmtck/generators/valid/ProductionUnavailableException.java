package org.jvmtck.generators.valid;

/**
 * A production cannot be used here, or needs what the repertoire leaves out. The nearest enclosing
 * {@link MethodGenerator#tryProduction} rolls back its instructions, so no production has to list
 * its opcodes.
 */
final class ProductionUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private ProductionUnavailableException() {
    super(null, null, false, false);
  }

  static void throwUnless(boolean precondition) {
    if (!precondition) {
      throw new ProductionUnavailableException();
    }
  }
}
