package org.jvmtck.tck.jit;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jvmtck.tck.result.Status;

/**
 * The features of a shrunk finding that identify its duplicates.
 *
 * @param crashLocation see {@link CrashLog#findLocation}
 * @param disablingOptions those under which it passes; empty if none are known
 * @param constructs the kinds of statement, expression and operator that shrinking left
 * @param instructionCount of the shrunk method
 */
record BugSignature(
    Status status,
    Optional<String> crashLocation,
    List<String> disablingOptions,
    Set<String> constructs,
    int instructionCount) {
  /** One more operator with its operands can be what makes another rewrite apply. */
  private static final int MAX_INSTRUCTIONS_PER_OPERATOR = 4;

  private static final Pattern OPERATOR =
      Pattern.compile("(i|l|floating-point-)(sub|mul|div|rem|neg|shl|u?shr|and|x?or)");
  private static final Pattern CONVERSION = Pattern.compile(".2.");

  static BugSignature of(MethodRun shrunk, List<String> disablingOptions) {
    return new BugSignature(
        shrunk.status(),
        CrashLog.findLocation(shrunk),
        disablingOptions,
        removeOperandConversions(shrunk.method().getMethod().constructs()),
        shrunk.method().getMethod().countInstructions());
  }

  /** Beside an operator, a conversion mostly just supplies an operand, and any other would do. */
  static Set<String> removeOperandConversions(Set<String> constructs) {
    return constructs.stream().anyMatch(OPERATOR.asMatchPredicate())
        ? constructs.stream().filter(CONVERSION.asMatchPredicate().negate()).collect(toSet())
        : constructs;
  }

  /** Whether one fix would probably remove both findings. */
  boolean matches(BugSignature other) {
    return status == other.status
        && crashLocation.equals(other.crashLocation)
        && (crashLocation.isPresent()
            || (disablingOptions.equals(other.disablingOptions)
                && (constructs.equals(other.constructs)
                    || isLessShrunkThan(other)
                    || other.isLessShrunkThan(this))));
  }

  private boolean isLessShrunkThan(BugSignature other) {
    return constructs.containsAll(other.constructs)
        && instructionCount > other.instructionCount + MAX_INSTRUCTIONS_PER_OPERATOR;
  }

  /** Whether an unshrunk method fails in the same way, and has all that this bug needs. */
  boolean couldExplain(MethodRun unshrunk) {
    return status == unshrunk.status()
        && crashLocation.equals(CrashLog.findLocation(unshrunk))
        && (crashLocation.isPresent()
            || unshrunk.method().getMethod().constructs().containsAll(constructs));
  }
}
