package org.jvmtck.generators.valid;

/**
 * The constraints on the code being generated.
 *
 * @param remainingDepth how many more levels may nest inside it
 * @param executionCount at most how often it runs
 * @param throwPercent the probability, in percent, that an operation is given operands on which it
 *     may throw
 * @param mayReturn false where a return would leave a monitor held or skip the checksum
 */
record GenerationContext(
    int remainingDepth, int executionCount, int throwPercent, boolean mayReturn) {
  static final GenerationContext OUTERMOST = new GenerationContext(4, 1, 1, false);

  /** For helper methods, which neither nest statements nor throw. */
  static final GenerationContext LEAF = new GenerationContext(0, 1, 0, false);

  private static final int MAX_EXECUTION_COUNT = 64;

  GenerationContext withNesting() {
    return new GenerationContext(remainingDepth - 1, executionCount, throwPercent, mayReturn);
  }

  GenerationContext withRepetition(int times) {
    ProductionUnavailableException.throwUnless(executionCount * times <= MAX_EXECUTION_COUNT);
    return new GenerationContext(remainingDepth, executionCount * times, throwPercent, mayReturn);
  }

  GenerationContext withThrowPercent(int percent) {
    return new GenerationContext(remainingDepth, executionCount, percent, mayReturn);
  }

  GenerationContext withMonitorHeld() {
    return new GenerationContext(remainingDepth, executionCount, throwPercent, false);
  }

  GenerationContext forCallee() {
    return new GenerationContext(remainingDepth, executionCount, throwPercent, true);
  }
}
