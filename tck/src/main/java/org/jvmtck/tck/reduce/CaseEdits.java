package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.ReferenceTarget;

/**
 * Reduces any case by editing its class files. Each edit is also applied to the twin, and the
 * reference VM must run the result without an error that the original case did not raise.
 */
final class CaseEdits {
  private static final long INITIAL_STEP_LIMIT = 1 << 20;

  private final Baseline trialBaseline;
  private final @Nullable Baseline twinBaseline;

  /** An edit of class files. It returns empty if it does not apply. */
  interface Edit {
    Optional<Map<String, byte[]>> apply(Map<String, byte[]> classes);
  }

  /** The behaviour of the reference VM on one unedited program. */
  private static final class Baseline {
    private final ReferenceTarget.ReferenceSession session;
    private final Trial trial;
    private final CoverageRecorder coverage = new CoverageRecorder();
    private final Observation baseline;
    private final long stepLimit;

    Baseline(ReferenceTarget.ReferenceSession session, Trial trial) {
      this.session = session;
      this.trial = trial;
      this.baseline = session.run(trial, coverage);
      // An edit may create an infinite loop; the step limit stops it before the timeout.
      long limit = INITIAL_STEP_LIMIT;
      while (isPassing()
          && limit < Integer.MAX_VALUE
          && session.run(trial, null, limit).ending() != baseline.ending()) {
        limit *= 4;
      }
      this.stepLimit = 2 * limit;
    }

    boolean isPassing() {
      return baseline.ending() == Observation.Ending.COMPLETED
          && trial.permitted().contains(baseline.output());
    }

    /**
     * Returns {@code edited} with its expected outputs, or empty if it behaves unlike the baseline.
     * Several permitted outputs cannot be recomputed, so then the output must not change.
     */
    Optional<Trial> computeExpectedOutputs(Trial edited, boolean requiresSameErrors) {
      CoverageRecorder editedCoverage = new CoverageRecorder();
      Observation actual = session.run(edited, editedCoverage, stepLimit);
      Set<Clause> errors = coverage.getErrors().keySet();
      boolean isSimilar =
          actual.ending() == baseline.ending()
              && Objects.equals(actual.exitStatus(), baseline.exitStatus())
              && (requiresSameErrors
                  ? errors.equals(editedCoverage.getErrors().keySet())
                  : errors.containsAll(editedCoverage.getErrors().keySet()))
              && listExceptions(baseline).containsAll(listExceptions(actual));
      if (trial.permitted().size() > 1 || requiresSameErrors) {
        return Optional.of(edited)
            .filter(_ -> isSimilar && actual.output().equals(baseline.output()));
      }
      return Optional.of(edited.permitting(List.of(actual.output()))).filter(_ -> isSimilar);
    }

    private static List<String> listExceptions(Observation observation) {
      return observation.output().lines().filter(line -> line.startsWith("java.")).toList();
    }
  }

  CaseEdits(ReferenceTarget reference, Case tckCase) {
    // It shares the thread's VM with the oracle, which closes it.
    ReferenceTarget.ReferenceSession session = reference.open(Collections.max(tckCase.editions()));
    trialBaseline = new Baseline(session, tckCase.trial());
    twinBaseline = tckCase.twin() == null ? null : new Baseline(session, tckCase.twin());
  }

  /** Returns an empty stream if the reference VM itself fails the case. */
  Stream<Supplier<Optional<ReductionLoop.Step>>> streamSmallerCases(Finding finding) {
    if (!trialBaseline.isPassing() || (twinBaseline != null && !twinBaseline.isPassing())) {
      return Stream.empty();
    }
    Case tckCase = finding.tckCase();
    Map<String, byte[]> classes = tckCase.trial().classes();
    List<String> names = List.copyOf(CodeUnderTest.getClasses(tckCase.trial()).keySet());
    return Stream.concat(
            DeclarationEdits.of(classes, names),
            names.stream()
                .flatMap(name -> CodeEdits.of(classes, name, tckCase.kind() == Case.Kind.INVALID)))
        .map(edit ->
            () ->
                applyEdit(edit, tckCase)
                    .map(edited ->
                        new ReductionLoop.Step(edited, null, this::computeExpectedOutputs)));
  }

  private static Optional<Case> applyEdit(Edit edit, Case tckCase) {
    Trial trial = tckCase.trial();
    Trial twin = tckCase.twin();
    return edit.apply(trial.classes())
        .map(trial::withClasses)
        .filter(edited -> edited.size() < trial.size())
        .flatMap(edited ->
            twin == null
                ? Optional.of(tckCase.withTrials(edited, null))
                : edit.apply(twin.classes())
                    .map(editedTwin -> tckCase.withTrials(edited, twin.withClasses(editedTwin))));
  }

  private Optional<Case> computeExpectedOutputs(Case edited) {
    return trialBaseline
        .computeExpectedOutputs(edited.trial(), edited.kind() == Case.Kind.INVALID)
        .flatMap(trial ->
            twinBaseline == null
                ? Optional.of(edited.withTrials(trial, null))
                : twinBaseline
                    .computeExpectedOutputs(requireNonNull(edited.twin()), false)
                    .map(editedTwin -> edited.withTrials(trial, editedTwin)));
  }

  /** An edit of class {@code name}. It does not apply if the class file cannot be parsed. */
  static Edit editClass(String name, UnaryOperator<byte[]> edit) {
    return classes ->
        Optional.ofNullable(classes.get(name))
            .flatMap(bytes -> tryRead(() -> edit.apply(bytes)))
            .map(bytes -> {
              Map<String, byte[]> edited = new TreeMap<>(classes);
              edited.put(name, bytes);
              return edited;
            });
  }

  /**
   * ASM and the raw reader do not validate, so a malformed class can cause any exception. ASM also
   * recurses on nested annotations and dynamic constants.
   */
  static <T> Optional<T> tryRead(Supplier<T> reader) {
    try {
      return Optional.of(reader.get());
    } catch (RuntimeException | StackOverflowError _) {
      return Optional.empty();
    }
  }

  /** A list's halves, quarters and so on, down to its single elements. */
  static <T> Stream<List<T>> streamChunks(List<T> list) {
    return Stream.iterate(
            list.size(),
            chunkSize -> chunkSize > 0,
            chunkSize -> chunkSize == 1 ? 0 : (chunkSize + 1) / 2)
        .flatMap(chunkSize ->
            Stream.iterate(0, start -> start < list.size(), start -> start + chunkSize)
                .map(start -> list.subList(start, Math.min(list.size(), start + chunkSize))));
  }
}
