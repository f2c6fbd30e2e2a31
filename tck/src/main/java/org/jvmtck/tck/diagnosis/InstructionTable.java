package org.jvmtck.tck.diagnosis;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.jvmtck.tck.diagnosis.InstructionChecks.createCause;
import static org.jvmtck.tck.diagnosis.InstructionChecks.formatSummary;
import static org.jvmtck.tck.diagnosis.InstructionChecks.getFirstClause;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.tck.diagnosis.Check.Variant;
import org.jvmtck.tck.result.Cause;

/** The plainest cases of one group of instructions, which a subclass adds in its constructor. */
abstract class InstructionTable {
  /** A value of each type, in the order of {@code iload} to {@code aload}. */
  static final List<Object> VALUES = List.of(5, 7L, 7f, 7d, "text");

  private final List<Check> checks = new ArrayList<>();

  final List<Check> listChecks() {
    return checks;
  }

  final void add(int opcode, Variant... variants) {
    add(opcode, "", "", variants);
  }

  /** {@code slug} is that of a clause of the instruction; empty for its first. */
  final void add(int opcode, String suffix, String slug, Variant... variants) {
    checks.add(
        Check.ofClause(
            mnemonic(opcode) + suffix,
            mnemonic(opcode),
            slug.isEmpty() ? getFirstClause(opcode) : getClause(section(opcode) + "#" + slug),
            formatSummary(opcode),
            variants));
  }

  /**
   * Only {@code load} shows the effect of {@code store}, so a wrong value may be either's fault.
   */
  final void addStore(int store, int load, String suffix, Variant variant) {
    Cause ambiguous =
        new Cause(
            Cause.Kind.PREREQUISITE,
            "`" + mnemonic(store) + "` or " + formatSummary(load),
            List.of(getFirstClause(store).id(), getFirstClause(load).id()));
    checks.add(
        Check.ofPrograms(
            mnemonic(store) + suffix,
            mnemonic(store),
            getFirstClause(store),
            result -> CheckProgram.isComplete(result.actual()) ? ambiguous : createCause(store),
            variant));
  }
}
