package org.jvmtck.tck.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.NamedErrors;

/**
 * Groups the results of one target by cause. Each rule takes the failures that it explains, the
 * rule with the strongest evidence first, and the rest are charged to their own clauses.
 */
final class FailureGrouper {
  /** Failures under more clauses than this are probably not that many bugs. */
  private static final int MAX_CLAUSES = 3;

  private static final double MIN_RATE_OF_MISSING_ERROR = 0.25;

  private final List<Result> results;
  private final Map<Cause, List<Result>> groups = new LinkedHashMap<>();
  private final ClauseStatistics statistics;
  private List<Result> remaining;

  private FailureGrouper(List<Result> results) {
    this.results = results;
    this.remaining =
        results.stream()
            .filter(result -> result.status().failsRun() || result.evidence().cause() != null)
            .filter(result -> result.status() != Status.KNOWN)
            .toList();
    takeGroups(FailureGrouper::findDirectCause, (cause, _) -> Optional.of(cause));
    this.statistics =
        new ClauseStatistics(
            results, remaining.stream().filter(FailureGrouper::isCharged).toList());
  }

  static List<RootCause> groupFailures(List<Result> results) {
    FailureGrouper grouper = new FailureGrouper(results);
    grouper.takeSharedComponent();
    grouper.takeMissingErrors();
    grouper.takeSharedSymptoms();
    return grouper.takeRest();
  }

  static List<RootCause> groupFindings(List<Result> findings) {
    return new FailureGrouper(findings).takeRest();
  }

  private List<RootCause> takeRest() {
    takeClauses();
    return groups.entrySet().stream()
        .map(group ->
            new RootCause(
                results.getFirst().target(),
                group.getKey(),
                group.getValue().stream().sorted(compareExamples(group.getKey())).toList()))
        .toList();
  }

  private static Comparator<Result> compareExamples(Cause cause) {
    return Comparator.comparing((Result result) -> !result.isPrerequisite())
        .thenComparing(result -> !result.status().hasRun())
        .thenComparing(result -> result.status() == Status.UNSUPPORTED)
        .thenComparing(result -> result.clauses().stream().noneMatch(cause.clauses()::contains));
  }

  /** Groups the remaining results that have a key, and takes each group that gets a cause. */
  private <K> void takeGroups(
      Function<Result, Optional<K>> classifier,
      BiFunction<K, List<Result>, Optional<Cause>> causeFinder) {
    Map<Optional<K>, List<Result>> byKey =
        remaining.stream().collect(groupingBy(classifier, LinkedHashMap::new, toList()));
    List<Result> rest = new ArrayList<>();
    byKey.forEach((key, members) ->
        key.flatMap(value -> causeFinder.apply(value, members))
            .map(cause -> groups.computeIfAbsent(cause, _ -> new ArrayList<>()))
            .orElse(rest)
            .addAll(members));
    remaining = rest;
  }

  private static Optional<Cause> findDirectCause(Result result) {
    if (result.status() == Status.FLAKY) {
      return Optional.of(
          new Cause(Cause.Kind.FLAKY, "cases fail after others, and pass alone", List.of()));
    }
    return Optional.ofNullable(result.evidence().cause())
        .filter(_ -> result.evidence().wrongInstruction() == null)
        .or(() ->
            switch (result.reason()) {
              case Reason.Blocked blocked -> Optional.of(blocked.cause());
              case Reason.CompilerFailed failed -> createSymptom(failed.describe());
              case Reason.InvalidCompilerOutput output ->
                  createSymptom("the compiler writes classes that violate " + output.clause());
              default -> Optional.empty();
            });
  }

  private static Optional<Cause> createSymptom(String summary) {
    return Optional.of(new Cause(Cause.Kind.SYMPTOM, summary, List.of()));
  }

  /** Whether a failure is evidence against the case's own clauses. */
  static boolean isCharged(Result failure) {
    return !failure.clauses().isEmpty()
        && !isTwinFailure(failure)
        && failure.evidence().wrongInstruction() == null;
  }

  private static boolean isTwinFailure(Result failure) {
    return failure.twin() || Boolean.TRUE.equals(failure.evidence().twinFails());
  }

  /** Takes the failures that use a component, if nearly all do and it is known to be wrong. */
  private void takeSharedComponent() {
    SharedComponent shared = new SharedComponent(remaining);
    List.copyOf(groups.keySet()).forEach(cause -> takeUsersOfFailedInstruction(cause, shared));
    long clauseCount = countClauses(remaining);
    boolean areAllCharged = remaining.stream().allMatch(FailureGrouper::isCharged);
    if (clauseCount > 1 || !areAllCharged) {
      shared
          .findAccused(statistics, areAllCharged && clauseCount <= MAX_CLAUSES)
          .ifPresent(component -> takeUsers(component, this::createComponentCause));
    }
  }

  /**
   * A failed plainest case blocks only the users of one store or one error. If its instruction is
   * also behind the remaining failures, they need the same fix.
   */
  private void takeUsersOfFailedInstruction(Cause cause, SharedComponent shared) {
    List<InstructionFamily> families =
        cause.clauses().stream()
            .flatMap(id -> InstructionFamily.findByClause(id).stream())
            .toList();
    if (families.isEmpty() || !shared.isShared(families.getFirst())) {
      return;
    }
    InstructionFamily family = families.getFirst();
    boolean namesStoreAndLoad = families.size() > 1;
    if (namesStoreAndLoad) {
      takeUsers(family, (_, _) -> Optional.of(cause));
    } else if (shared.findAccused(statistics, false).filter(family::equals).isPresent()) {
      takeUsers(
          family,
          (_, failures) ->
              Optional.of(
                  widenCause(
                      cause,
                      family.describe(failures) + " is wrong in other cases",
                      rankClauses(failures, family::hasClause))));
    }
  }

  /** Replaces the cause of a group with one that also says {@code addition}. */
  private Cause widenCause(Cause cause, String addition, List<String> furtherClauses) {
    Cause widened =
        new Cause(
            cause.kind(),
            cause.summary() + ", and " + addition,
            Stream.concat(cause.clauses().stream(), furtherClauses.stream())
                .distinct()
                .limit(MAX_CLAUSES)
                .toList());
    groups.put(widened, requireNonNull(groups.remove(cause)));
    return widened;
  }

  private void takeUsers(
      VmComponent component, BiFunction<VmComponent, List<Result>, Optional<Cause>> causeFinder) {
    takeGroups(
        failure -> Optional.of(component).filter(SharedComponent.listUsed(failure)::contains),
        causeFinder);
  }

  private Optional<Cause> createComponentCause(VmComponent component, List<Result> failures) {
    List<String> clauses = rankClauses(failures, component::hasClause);
    return Optional.of(
        new Cause(
            Cause.Kind.CLAUSE,
            component.describe(failures)
                + " is wrong in some cases"
                + (clauses.size() == 1 ? " (" + clauses.getFirst() + ")" : ""),
            clauses));
  }

  /**
   * The few clauses that satisfy {@code filter} and have the most of {@code failures}. A failure
   * counts for one clause in each section that it cites.
   */
  private List<String> rankClauses(List<Result> failures, Predicate<String> filter) {
    return failures.stream()
        .filter(FailureGrouper::isCharged)
        .flatMap(failure ->
            failure.clauses().stream()
                .filter(filter)
                .collect(
                    toMap(
                        ClauseStatistics::getSection,
                        id -> id,
                        BinaryOperator.maxBy(
                            Comparator.comparingDouble(statistics::getFailureRate))))
                .values()
                .stream())
        .collect(groupingBy(Function.identity(), TreeMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparingDouble(entry -> -statistics.getFailureRate(entry.getKey())))
        .limit(MAX_CLAUSES)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Takes the failures to throw an error that the target omits under many of its clauses. */
  private void takeMissingErrors() {
    takeGroups(
        failure ->
            findExpectedError(failure)
                .filter(error -> isCharged(failure) && !failure.actual().contains(error.getName())),
        this::createMissingErrorCause);
  }

  private Optional<Cause> createMissingErrorCause(
      Class<? extends Throwable> error, List<Result> failures) {
    long failedCount = countClauses(failures);
    if (failedCount <= MAX_CLAUSES) {
      return Optional.empty();
    }
    long clauseCount =
        results.stream()
            .filter(result -> result.status().hasRun())
            .filter(result -> findExpectedError(result).equals(Optional.of(error)))
            .map(Result::getFirstClause)
            .distinct()
            .count();
    String summary = "does not throw `%s` under %d".formatted(error.getSimpleName(), failedCount);
    if (failedCount >= MIN_RATE_OF_MISSING_ERROR * clauseCount) {
      return (error == ClassFormatError.class ? widenMissingVerifier() : Optional.<Cause>empty())
          .or(() -> createSymptom(summary + " of " + clauseCount + " clauses"));
    }
    return findSharedTopic(failures)
        .map(topic ->
            new Cause(
                Cause.Kind.CLAUSE,
                summary + " clauses about `" + topic + "`",
                rankClauses(failures, id -> getTopic(id).equals(topic))));
  }

  /** A JVM often leaves most format checks to its verifier, and then lacks them with it. */
  private Optional<Cause> widenMissingVerifier() {
    return results.stream()
        .filter(result ->
            result.isPrerequisite() && result.reason() instanceof Reason.InvalidClassAccepted)
        .filter(result -> findExpectedError(result).equals(Optional.of(VerifyError.class)))
        .flatMap(result -> Stream.ofNullable(result.evidence().cause()))
        .filter(groups::containsKey)
        .findFirst()
        .map(cause -> widenCause(cause, "incomplete format checks", List.of()));
  }

  private Optional<String> findSharedTopic(List<Result> failures) {
    List<String> topics =
        failures.stream()
            .map(statistics::selectClause)
            .map(FailureGrouper::getTopic)
            .distinct()
            .toList();
    return topics.size() == 1 ? Optional.of(topics.getFirst()) : Optional.empty();
  }

  /** The first word of the slug, such as "sealed" in {@code 5.3.5#sealed-class-module}. */
  private static String getTopic(String clauseId) {
    return clauseId.replaceFirst(".*#([^-]*).*", "$1");
  }

  private static Optional<Class<? extends Throwable>> findExpectedError(Result result) {
    return NamedErrors.shownIn(result.expected().stream().limit(1).toList()).stream().findFirst();
  }

  private void takeSharedSymptoms() {
    takeGroups(
        failure ->
            failure.evidence().wrongInstruction() == null
                ? Symptoms.describe(failure).or(() -> describeUnexpectedError(failure))
                : Optional.empty(),
        (symptom, failures) ->
            countClauses(failures) > MAX_CLAUSES
                    || failures.stream().noneMatch(FailureGrouper::isCharged)
                ? createSymptom(symptom)
                : Optional.empty());
  }

  private static Optional<String> describeUnexpectedError(Result failure) {
    return NamedErrors.shownIn(failure.expected()).isEmpty()
        ? NamedErrors.shownIn(List.of(failure.actual())).stream()
            .findFirst()
            .map(error -> "valid programs throw `" + error.getSimpleName() + "`")
        : Optional.empty();
  }

  private long countClauses(List<Result> failures) {
    return failures.stream()
        .filter(FailureGrouper::isCharged)
        .map(statistics::selectClause)
        .distinct()
        .count();
  }

  private void takeClauses() {
    takeGroups(
        failure ->
            InstructionFamily.findReplayed(failure)
                .or(() -> selectClause(failure).flatMap(InstructionFamily::findByClause)),
        this::createComponentCause);
    takeGroups(
        this::selectClause,
        (clause, _) ->
            Optional.of(new Cause(Cause.Kind.CLAUSE, clause + " is broken", List.of(clause))));
    takeGroups(
        failure -> Optional.of(isTwinFailure(failure)),
        (isTwin, _) ->
            createSymptom(
                isTwin
                    ? "the valid twins of invalid cases fail"
                    : "programs without a clause fail"));
  }

  /**
   * A clause that the case raises, if at least half of its cases fail, and more of them or as large
   * a share as of the case's own clause; else that one.
   */
  private Optional<String> selectClause(Result failure) {
    Optional<String> own =
        Optional.of(statistics.selectClause(failure)).filter(_ -> isCharged(failure));
    return failure.evidence().listRaisedClauses().stream()
        .filter(statistics::failsOften)
        .filter(id ->
            own.isEmpty()
                || statistics.getFailureCount(id) > statistics.getFailureCount(own.get())
                || (!failure.clauses().contains(id)
                    && statistics.getFailureRate(id) >= statistics.getFailureRate(own.get())))
        .max(Comparator.comparingDouble(statistics::getFailureRate))
        .or(() -> own);
  }
}
