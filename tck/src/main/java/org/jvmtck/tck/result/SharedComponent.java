package org.jvmtck.tck.result;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the one component that nearly all failures use, and that fails its own cases. */
final class SharedComponent {
  private static final double MIN_SHARE = 0.95;

  private final List<Result> failures;
  private final Map<VmComponent, Long> useCounts;

  /** A failure that is evidence against {@code component}. */
  private record Accusation(VmComponent component, Result failure) {}

  SharedComponent(List<Result> failures) {
    this.failures = failures;
    this.useCounts =
        failures.stream()
            .flatMap(failure -> listUsed(failure).stream())
            .collect(groupingBy(Function.identity(), counting()));
  }

  /** The components that the program of {@code failure} executes or tests. */
  static Set<VmComponent> listUsed(Result failure) {
    return Stream.concat(
            Stream.concat(
                failure.evidence().uses().stream()
                    .flatMap(name -> InstructionFamily.findByMnemonic(name).stream()),
                Mechanism.streamUsedBy(failure)),
            // The section of a mechanism also has cases that do not use it.
            streamAccused(failure).filter(InstructionFamily.class::isInstance))
        .collect(toCollection(LinkedHashSet::new));
  }

  /** The instruction that a replay showed to be wrong, or else what the case tests. */
  private static Stream<VmComponent> streamAccused(Result failure) {
    if (!FailureGrouper.isCharged(failure)) {
      return InstructionFamily.findReplayed(failure).stream().map(VmComponent.class::cast);
    }
    return Stream.concat(
        InstructionFamily.findByClause(failure.getFirstClause()).stream(),
        Stream.of(Mechanism.values())
            .filter(mechanism -> mechanism.hasClause(failure.getFirstClause())));
  }

  boolean isShared(VmComponent component) {
    return useCounts.getOrDefault(component, 0L) >= MIN_SHARE * failures.size();
  }

  /**
   * The shared component that most failures use; among equals, the one whose cases fail most often.
   *
   * @param ignoresErrorCases whether a case that raises an error is too weak as evidence, since a
   *     missing check says little about the programs that pass it
   */
  Optional<VmComponent> findAccused(ClauseStatistics statistics, boolean ignoresErrorCases) {
    return failures.stream()
        .flatMap(
            failure -> streamAccused(failure).map(component -> new Accusation(component, failure)))
        .filter(accusation -> isShared(accusation.component()))
        .filter(accusation -> isConclusive(accusation, statistics, ignoresErrorCases))
        .max(
            Comparator.comparing(
                    (Accusation accusation) -> useCounts.getOrDefault(accusation.component(), 0L))
                .thenComparing(
                    accusation -> accusation.failure().evidence().wrongInstruction() != null)
                .thenComparingDouble(accusation ->
                    statistics.getFailureRate(
                        ClauseStatistics.getSection(accusation.failure().getFirstClause()))))
        .map(Accusation::component);
  }

  private static boolean isConclusive(
      Accusation accusation, ClauseStatistics statistics, boolean ignoresErrorCases) {
    List<String> raised = accusation.failure().evidence().listRaisedClauses();
    // A missing check explains a failure better than the handlers or initializers around it.
    return accusation.component() instanceof Mechanism mechanism
        ? Mechanism.streamUsedBy(accusation.failure()).anyMatch(mechanism::equals)
            && raised.stream().noneMatch(statistics::failsOften)
        : !ignoresErrorCases || raised.isEmpty();
  }
}
