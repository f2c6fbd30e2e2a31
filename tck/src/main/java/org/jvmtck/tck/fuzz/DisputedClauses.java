package org.jvmtck.tck.fuzz;

import static java.util.Map.entry;
import static org.jvmtck.spec.Edition.LATEST;
import static org.jvmtck.spec.Edition.SE_21;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_LENGTH;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_NAMED_CLASS;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.PUTFIELD_BEFORE_INIT;
import static org.jvmtck.spec.clauses.OperandClauses.POP2_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.SWAP_OPERANDS;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_LOCALS_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_GETFIELD;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_INVOKEVIRTUAL;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_PUTFIELD;

import java.util.Map;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/**
 * The clauses under which the verifier rejects some classes that an edition of the specification
 * accepts, mostly where its type rules are more lenient than 4.9.2. A JVM that accepts such a class
 * does not fail.
 */
final class DisputedClauses {
  /** For each clause, the last edition that is inconsistent about it. */
  private static final Map<Clause, Edition> LAST_DISPUTED_EDITIONS =
      Map.ofEntries(
          // The type rules do not look for a member that the named class only inherits.
          entry(PROTECTED_GETFIELD, LATEST),
          entry(PROTECTED_PUTFIELD, LATEST),
          entry(PROTECTED_INVOKEVIRTUAL, LATEST),
          // No rule requires the table to end with its last frame.
          entry(STACK_MAP_LENGTH, LATEST),
          entry(PUTFIELD_BEFORE_INIT, SE_21),
          entry(INVOKESPECIAL_NAMED_CLASS, SE_21),
          // A handler that covers the call of an <init> could still name the uninitialized object.
          entry(HANDLER_LOCALS_MATCH, SE_21),
          entry(POP2_OPERANDS, SE_8),
          entry(SWAP_OPERANDS, SE_8));

  /** The attributes that a JVM of SE 8 may ignore, or leave to its class library. */
  private static final Set<String> OPTIONAL_IN_SE_8 =
      Set.of("4.7.6", "4.7.7", "4.7.10", "4.7.12", "4.7.13");

  private DisputedClauses() {}

  static boolean isDisputed(Clause clause, Edition edition) {
    Edition lastEdition = LAST_DISPUTED_EDITIONS.get(clause);
    return (lastEdition != null && lastEdition.isAtLeast(edition))
        || !clause.holdsFor(edition)
        || (edition == SE_8 && OPTIONAL_IN_SE_8.contains(clause.section()));
  }
}
