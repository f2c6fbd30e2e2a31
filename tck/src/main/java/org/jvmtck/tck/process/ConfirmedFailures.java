package org.jvmtck.tck.process;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.tck.target.Compilation;
import org.jvmtck.tck.target.Observation;

/**
 * The kinds of wrong output that a program has printed both in a pack and in its own process. An
 * incomplete JVM fails thousands of cases in a few ways, and each way is worth one process.
 */
final class ConfirmedFailures {
  /** For each symptom, the opcodes of the programs that showed it in their own process. */
  private final Map<Symptom, BitSet> confirmedOpcodes = new HashMap<>();

  /** For each symptom, the unexpected lines of those programs. */
  private final Map<Symptom, Set<String>> confirmedLines = new HashMap<>();

  /** The opcodes of the programs that have passed in a pack. */
  private final BitSet passedOpcodes = new BitSet();

  /** The symptoms of programs that have failed only in one pack. */
  private final Set<Symptom> contradictedSymptoms = new HashSet<>();

  /** Whether each program with this output in a pack has printed it in its own process too. */
  private final Map<Output, Boolean> isConfirmedByOutput = new HashMap<>();

  private final SpotChecks spotChecks = new SpotChecks();

  private record Symptom(
      List<Class<? extends Throwable>> expectedErrors,
      List<Class<? extends Throwable>> actualErrors) {

    static Symptom of(RelocatableProgram program, Observation observation) {
      return new Symptom(
          program.getShape().expectedErrors(), NamedErrors.shownIn(List.of(observation.output())));
    }
  }

  private record Output(List<Class<? extends Throwable>> expectedErrors, String text) {
    static Output of(RelocatableProgram program, Observation observation) {
      return new Output(program.getShape().expectedErrors(), observation.output());
    }
  }

  /**
   * Whether programs have failed with the same errors and unexpected lines in their own process,
   * and each instruction of {@code program} was in one of them or in a program that passed in a
   * pack. After a contradiction, the whole output must be the same.
   */
  synchronized boolean isConfirmed(RelocatableProgram program, Observation packed) {
    Symptom symptom = Symptom.of(program, packed);
    BitSet confirmed = confirmedOpcodes.get(symptom);
    return confirmed != null
        && confirmedLines
            .getOrDefault(symptom, Set.of())
            .containsAll(collectUnexpectedLines(program, packed))
        && (!contradictedSymptoms.contains(symptom)
            || isConfirmedByOutput.getOrDefault(Output.of(program, packed), false))
        && (isMissedRejection(program, packed)
            || program.getShape().opcodes().stream()
                .allMatch(opcode -> confirmed.get(opcode) || passedOpcodes.get(opcode)));
  }

  /** The lines that no permitted output has, with each number replaced by 0. */
  private static Set<String> collectUnexpectedLines(
      RelocatableProgram program, Observation packed) {
    Set<String> permitted =
        program.getTrial().permitted().stream().flatMap(String::lines).collect(toSet());
    return packed
        .output()
        .lines()
        .filter(line -> !permitted.contains(line))
        .map(line -> line.replaceAll("-?\\d+", "0"))
        .collect(toSet());
  }

  /** Counts a confirmed failure, and returns whether to rerun it all the same. */
  synchronized boolean isSpotCheckDue() {
    return spotChecks.isDue();
  }

  synchronized void recordPass(RelocatableProgram program) {
    passedOpcodes.or(program.getShape().opcodes());
  }

  /** A linkage error that never came is one failure, whatever instructions ran instead. */
  private static boolean isMissedRejection(RelocatableProgram program, Observation packed) {
    return !hasLinkageError(packed.output())
        && program.getTrial().permitted().stream().allMatch(ConfirmedFailures::hasLinkageError);
  }

  private static boolean hasLinkageError(String output) {
    return NamedErrors.shownIn(List.of(output)).stream()
        .anyMatch(LinkageError.class::isAssignableFrom);
  }

  /** Records that {@code program} has behaved otherwise alone, or has passed in another pack. */
  synchronized void recordContradiction(RelocatableProgram program, Observation packed) {
    contradictedSymptoms.add(Symptom.of(program, packed));
    isConfirmedByOutput.put(Output.of(program, packed), false);
  }

  /** A pack cannot attribute standard error, so a failure that explains itself there runs alone. */
  synchronized void recordRerun(
      RelocatableProgram program, Observation packed, Observation isolated, boolean hasOwnErrors) {
    if (isolated.ending() != Observation.Ending.COMPLETED
        || !isolated.output().equals(packed.output())) {
      recordContradiction(program, packed);
    } else if (!dependsOnCompilation(isolated)
        && (isMissedRejection(program, packed) || !hasOwnErrors)) {
      confirmedOpcodes
          .computeIfAbsent(Symptom.of(program, packed), _ -> new BitSet())
          .or(program.getShape().opcodes());
      confirmedLines
          .computeIfAbsent(Symptom.of(program, packed), _ -> new HashSet<>())
          .addAll(collectUnexpectedLines(program, packed));
      isConfirmedByOutput.putIfAbsent(Output.of(program, packed), true);
    }
  }

  /** The verdict on a rewritten class depends on what the tool made of that one program. */
  static boolean dependsOnCompilation(Observation observation) {
    Compilation compilation = observation.compilation();
    return compilation != null
        && !(compilation.outcome() instanceof Compilation.Success(var outputKind)
            && (outputKind == Compilation.OutputKind.NO_CLASSES
                || outputKind == Compilation.OutputKind.SAME_CLASSES));
  }
}
