package org.jvmtck.tck.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.generators.jit.JitMethod;
import org.jvmtck.generators.jit.JitProgram;
import org.jvmtck.generators.jit.MethodGenerator;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.tck.target.ReferenceTarget;

/**
 * Generates methods, and has the reference VM call each once for each input. One thread uses it.
 */
final class MethodOracle implements AutoCloseable {
  /** A target repeats a method thousands of times, so one that needs more steps is left out. */
  private static final long MAX_STEPS = 1_000_000;

  /**
   * Loading the driver and creating its data takes longer than most methods, so they share a run.
   */
  private static final int GROUP_SIZE = 16;

  private static final long MAX_GROUP_STEPS = 2 * MAX_STEPS;

  private final Repertoire repertoire;
  private final boolean hasLibrary;
  private final ReferenceTarget.ReferenceSession session;

  MethodOracle(ReferenceTarget reference, Repertoire repertoire, boolean hasLibrary) {
    this.repertoire = repertoire;
    this.hasLibrary = hasLibrary;
    this.session = reference.open(repertoire.edition());
  }

  /** The generator of a method whose classes have {@code number} in their names. */
  Function<Choices, JitMethod> createGenerator(long number) {
    return choices -> MethodGenerator.generate(choices, repertoire, hasLibrary, number);
  }

  /**
   * The methods with these indexes in the sequence of {@code seed}, less those that have no answer.
   */
  List<AnsweredMethod> generateMethods(long seed, List<Long> indexes) {
    List<AnsweredMethod> methods = new ArrayList<>();
    List<Sample<JitMethod>> samples =
        indexes.stream().map(index -> Sample.draw(createGenerator(index), seed, index)).toList();
    for (int next = 0; next < samples.size(); ) {
      int end = Math.min(next + GROUP_SIZE, samples.size());
      for (String line : runMethods(samples.subList(next, end), MAX_GROUP_STEPS)) {
        methods.add(new AnsweredMethod(indexes.get(next), samples.get(next), line));
        next++;
      }
      // The method that ended the group may only have lacked the steps that the others took.
      if (next < end) {
        answer(indexes.get(next), samples.get(next)).ifPresent(methods::add);
        next++;
      }
    }
    return methods;
  }

  /** Empty if the method has an omitted opcode, runs too long, or throws an Error. */
  Optional<AnsweredMethod> answer(long index, Sample<JitMethod> sample) {
    return runMethods(List.of(sample), MAX_STEPS).stream()
        .findFirst()
        .map(line -> new AnsweredMethod(index, sample, line));
  }

  /** The checksums of the longest prefix of {@code samples} in which every method has one. */
  private List<String> runMethods(List<Sample<JitMethod>> samples, long maxSteps) {
    List<JitMethod> methods =
        samples.stream()
            .map(Sample::value)
            .takeWhile(method ->
                repertoire.omitted().isEmpty()
                    || method.streamOpcodes().allMatch(repertoire::hasOpcode))
            .toList();
    if (methods.isEmpty()) {
      return List.of();
    }
    Trial trial = JitProgram.createCase("oracle", methods, JitProgram.Schedule.ONCE).trial();
    // A last line without its line feed may be incomplete.
    return Stream.of(session.run(trial, null, maxSteps).output().split("(?<=\n)"))
        .takeWhile(line -> line.matches("-?\\d+\n"))
        .map(String::strip)
        .toList();
  }

  @Override
  public void close() {
    session.close();
  }
}
