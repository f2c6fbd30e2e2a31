package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.diagnosis.InstructionReplay;
import org.jvmtck.tck.diagnosis.Trace;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.reduce.ReductionLoop.Step;
import org.jvmtck.tck.result.Evidence;
import org.jvmtck.tck.run.Oracle;

/**
 * Attributes a finding behind a compile step, where each similar case would cost a compilation. It
 * cites a clause only if an instruction is wrong by itself, with the operands of the finding.
 */
final class ReplayAttribution {
  private final Oracle oracle;
  private final CaseExecutor executor;

  ReplayAttribution(Oracle oracle, CaseExecutor executor) {
    this.oracle = oracle;
    this.executor = executor;
  }

  /** The instructions of {@code tckCase} as programs of their own, each of which is minimal. */
  Stream<Supplier<Optional<Step>>> streamSingleInstructions(Case tckCase) {
    return recordTrace(tckCase).stream()
        .flatMap(InstructionReplay::streamSingleInstructions)
        .map(single ->
            () -> Optional.of(new Step(single.withId(tckCase.id()), null, oracle::answer)));
  }

  /** Takes up to three compilations. The finding is unchanged if no instruction is wrong alone. */
  Finding attributeFinding(Finding finding) {
    return recordTrace(finding.tckCase())
        .flatMap(trace ->
            new InstructionReplay()
                .findWrongInstruction(
                    trace,
                    "",
                    oracle,
                    replay -> executor.executeWithoutRetry(replay).getResult().withoutExpectation())
                .map(mnemonic ->
                    citeInstruction(finding, mnemonic, trace.classifyOperands(mnemonic))))
        .orElse(finding);
  }

  private Finding citeInstruction(Finding finding, String mnemonic, Set<String> operandKinds) {
    List<Clause> clauses = listClauses(mnemonic, operandKinds);
    return clauses.size() == 1
        ? finding.withClauses(clauses)
        : finding.withResult(
            finding.result().withEvidence(new Evidence(null, mnemonic, null, List.of())));
  }

  /** The clauses whose built-in cases give the instruction one of these kinds of operands. */
  private List<Clause> listClauses(String mnemonic, Set<String> operandKinds) {
    String section = Opcode.section(requireNonNull(Opcode.getOpcodesByMnemonic().get(mnemonic)));
    return BuiltInCases.listInstructionCases().stream()
        .filter(builtIn -> builtIn.clauses().getFirst().section().equals(section))
        .filter(builtIn ->
            recordTrace(builtIn).stream()
                .flatMap(trace -> trace.classifyOperands(mnemonic).stream())
                .anyMatch(operandKinds::contains))
        .map(builtIn -> builtIn.clauses().getFirst())
        .distinct()
        .toList();
  }

  private Optional<Trace> recordTrace(Case tckCase) {
    return Trace.record(oracle.sessionFor(tckCase), tckCase.trial(), true);
  }
}
