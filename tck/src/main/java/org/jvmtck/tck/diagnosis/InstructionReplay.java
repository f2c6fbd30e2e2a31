package org.jvmtck.tck.diagnosis;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.RETURN;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Opcode;
import org.jvmtck.spec.clauses.InstructionSetClauses;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.run.Oracle;

/**
 * Repeats a failed program's arithmetic on the target, one instruction at a time with the operands
 * that it had on the reference VM. This finds an instruction that is wrong only for some values. An
 * instance is for one target, and is thread-safe.
 */
public final class InstructionReplay {
  private final Map<InstructionSample, Boolean> isWrongBySample = new ConcurrentHashMap<>();

  /**
   * Returns the mnemonic of the first instruction in {@code trace} whose result is wrong.
   *
   * @param ownSection that of the failed case's clause, whose instructions need no replay
   */
  public Optional<String> findWrongInstruction(
      Trace trace, String ownSection, Oracle oracle, Function<Case, Result> executor) {
    List<InstructionSample> samples = listSamples(trace, ownSection);
    replayAll(List.of(samples), oracle, cases -> cases.stream().map(executor).toList());
    return samples.stream()
        .filter(sample -> isWrongBySample.getOrDefault(sample, false))
        .findFirst()
        .map(sample -> Opcode.mnemonic(sample.opcode()));
  }

  /**
   * Replays several programs at once, so that {@link #findWrongInstruction} later needs no process
   * for each. The values of {@code ownSections} are its second argument.
   */
  public void prefetch(Map<Trace, String> ownSections, Oracle oracle, CheckRunner runner) {
    replayAll(
        ownSections.entrySet().stream()
            .map(entry -> listSamples(entry.getKey(), entry.getValue()))
            .toList(),
        oracle,
        runner::executeAll);
  }

  private static List<InstructionSample> listSamples(Trace trace, String ownSection) {
    return trace.listSamples().stream()
        .filter(sample -> !Opcode.section(sample.opcode()).equals(ownSection))
        .toList();
  }

  private void replayAll(
      List<List<InstructionSample>> programs,
      Oracle oracle,
      Function<List<Case>, List<Result>> executor) {
    Function<Stream<Consumer<Code>>, List<Result>> runner =
        codes ->
            executor.apply(
                codes
                    .map(code -> oracle.answer(createCase(code).assembled()).orElseThrow())
                    .toList());
    List<List<InstructionSample>> pending =
        programs.stream().map(this::listUnknown).filter(samples -> !samples.isEmpty()).toList();
    List<Result> results =
        runner.apply(
            pending.stream()
                .map(samples -> code -> samples.forEach(sample -> sample.emitExecution(code))));
    Map<InstructionSample, String> expectedLines = new LinkedHashMap<>();
    for (int i = 0; i < pending.size(); i++) {
      List<InstructionSample> samples = pending.get(i);
      Result result = results.get(i);
      String[] expected = result.expected().getFirst().lines().toArray(String[]::new);
      int index = Arrays.mismatch(expected, result.actual().lines().toArray(String[]::new));
      int passedCount = index < 0 ? samples.size() : index;
      samples.subList(0, passedCount).forEach(sample -> isWrongBySample.put(sample, false));
      if (passedCount < samples.size()) {
        expectedLines.put(samples.get(index), expected[index]);
      }
    }

    List<InstructionSample> failed =
        selectFailed(List.copyOf(expectedLines.keySet()), sample -> sample::emitExecution, runner);
    // The control shows that the target can load and print these values.
    List<InstructionSample> unprintable =
        selectFailed(
            failed,
            sample -> code -> sample.emitControl(code, requireNonNull(expectedLines.get(sample))),
            runner);
    for (InstructionSample sample : expectedLines.keySet()) {
      isWrongBySample.put(sample, failed.contains(sample) && !unprintable.contains(sample));
    }
  }

  /** The samples that have not been replayed, up to the first that is known to be wrong. */
  private List<InstructionSample> listUnknown(List<InstructionSample> samples) {
    return samples.stream()
        .takeWhile(sample -> !isWrongBySample.getOrDefault(sample, false))
        .filter(sample -> !isWrongBySample.containsKey(sample))
        .toList();
  }

  private static List<InstructionSample> selectFailed(
      List<InstructionSample> samples,
      Function<InstructionSample, Consumer<Code>> emitter,
      Function<Stream<Consumer<Code>>, List<Result>> runner) {
    List<Result> results = runner.apply(samples.stream().map(emitter));
    return IntStream.range(0, samples.size())
        .filter(index -> results.get(index).status().isFailure())
        .mapToObj(samples::get)
        .toList();
  }

  private static Case createCase(Consumer<Code> code) {
    return tckCase(InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER, "replay")
        .valid(
            program(classFile("Test").entryPoint(code.andThen(end -> end.op(RETURN)))),
            new Outcome(List.of()));
  }

  /**
   * A program for each instruction of {@code trace} and each kind of its operands, which executes
   * only that. It has no expected output yet.
   */
  public static Stream<Case> streamSingleInstructions(Trace trace) {
    Set<String> kinds = new HashSet<>();
    return trace.listSamples().stream()
        .filter(sample -> kinds.add(sample.opcode() + sample.classifyOperands()))
        .map(sample -> createCase(sample::emitExecution).withClauses(List.of()));
  }
}
