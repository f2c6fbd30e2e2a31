package org.jvmtck.tck.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.jvmtck.spec.Opcode.*;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.tck.result.Cause;

/**
 * The plainest case of each instruction, with operands that are far from any edge. One that can be
 * observed only through another instruction has a variant for each of two.
 */
final class InstructionChecks {
  private static final Map<String, Clause> FIRST_CLAUSES =
      Catalogue.clauses().stream()
          .filter(Clause::testable)
          .collect(toMap(Clause::section, clause -> clause, (first, _) -> first));

  private InstructionChecks() {}

  /** A check follows those of the instructions that its first variant uses, where it can. */
  static List<Check> listAll() {
    return Stream.of(
            new DataMovementChecks(),
            new ArithmeticChecks(),
            new BranchChecks(),
            new ObjectChecks())
        .flatMap(table -> table.listChecks().stream())
        .toList();
  }

  /** The cause if the most basic use of {@code opcode} fails. */
  static Cause createCause(int opcode) {
    return new Cause(
        Cause.Kind.PREREQUISITE, formatSummary(opcode), List.of(getFirstClause(opcode).id()));
  }

  static Clause getFirstClause(int opcode) {
    return requireNonNull(FIRST_CLAUSES.get(section(opcode)));
  }

  static String formatSummary(int opcode) {
    return "`" + mnemonic(opcode) + "` fails";
  }
}
