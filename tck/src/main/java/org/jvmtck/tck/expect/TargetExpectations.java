package org.jvmtck.tck.expect;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.cases.DuplicateCases;
import org.jvmtck.tck.jni.CaseLibrary;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Profile;

/** What expectations files record about one target, indexed for matching its results. */
public final class TargetExpectations {
  private final String source;
  private final String target;
  private final Profile profile;
  private final List<ExpectationSection> userSections;
  private final EntryIndex userEntries;
  private final EntryIndex shippedEntries;
  private final ProfileGain gain;
  private final boolean expectsGainedFailures;

  private static final class EntryIndex {
    private final Map<String, List<ExpectedFailure>> byCaseId = new HashMap<>();
    private final List<ExpectedFailure> patterns = new ArrayList<>();

    EntryIndex(List<ExpectationSection> sections) {
      for (ExpectationSection section : sections) {
        for (ExpectedFailure entry : section.entries) {
          (entry.namesOneCase()
                  ? byCaseId.computeIfAbsent(entry.id(), _ -> new ArrayList<>())
                  : patterns)
              .add(entry);
        }
      }
    }

    Stream<ExpectedFailure> streamCandidates(Result result) {
      return Stream.concat(
          DuplicateCases.listEquivalentIds(result.caseId()).stream()
              .flatMap(id -> byCaseId.getOrDefault(id, List.of()).stream()),
          patterns.stream());
    }

    Optional<Result> apply(Case tckCase, Result result, boolean shipped) {
      return streamCandidates(result)
          .filter(entry -> entry.matches(tckCase, result))
          .findFirst()
          .map(entry ->
              result.withStatus(
                  Status.KNOWN,
                  new Reason.Known(entry.comment(), shipped, result.status(), result.reason())));
    }
  }

  /** {@code source} is the name of the user's file, or empty if there is none. */
  TargetExpectations(
      String source,
      String target,
      Profile profile,
      List<ExpectationSection> userSections,
      List<ExpectationSection> shippedSections,
      boolean expectsGainedFailures) {
    this.gain = ProfileGain.of(profile, userSections);
    this.expectsGainedFailures = expectsGainedFailures;
    this.source = source;
    this.target = target;
    this.profile = profile;
    this.userSections = userSections;
    this.userEntries = new EntryIndex(userSections);
    this.shippedEntries = new EntryIndex(shippedSections);
  }

  /**
   * Returns the result as {@code known} if an entry lists this outcome. With a file of the user's,
   * an inconclusive result that it does not list is a regression.
   */
  public Result apply(Case tckCase, Result result) {
    if (!result.status().isUnexpected()) {
      return result;
    }
    return userEntries
        .apply(tckCase, result, false)
        // A deviation of HotSpot does not explain a failure of the tool before it.
        .or(() ->
            shippedEntries
                .apply(tckCase, result, true)
                .filter(_ -> result.reason().findCompilerCause().isEmpty()))
        .or(() -> applyGain(tckCase, result))
        .orElseGet(() ->
            result.status() == Status.INCONCLUSIVE && !source.isEmpty()
                ? result.withStatus(Status.FAILED, new Reason.UnlistedInconclusive())
                : result);
  }

  /** Generated cases are exempt, because {@code run} generates them for the recorded profile. */
  private Optional<Result> applyGain(Case tckCase, Result result) {
    return gain.enables(tckCase, result) && GeneratedCaseId.parse(tckCase.id()).isEmpty()
        ? expectNewFailure(result, gain.describe())
        : Optional.empty();
  }

  /**
   * Returns a failure as {@code known}, because its case could not run before the target gained
   * {@code gained}. Empty while the file is being updated.
   */
  public Optional<Result> expectNewFailure(Result result, String gained) {
    String comment =
        "the case is new since %s was written: the target has gained %s".formatted(source, gained);
    return Optional.of(
            result.withStatus(
                Status.KNOWN, new Reason.Known(comment, false, result.status(), result.reason())))
        .filter(_ -> expectsGainedFailures);
  }

  public ProfileGain getGain() {
    return gain;
  }

  /** A message if the target can do more than the user's file records. */
  public Optional<String> describeGain() {
    return gain.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s has gained %s, which %s does not record; the cases that this enables fail no run until --update-expectations"
                .formatted(target, gain.describe(), source));
  }

  /** Whether the user's file has a section for this target. */
  public boolean hasUserSection() {
    return userSections.stream().anyMatch(ExpectationSection::hasLines);
  }

  /** Whether an entry of the user's names {@code tckCase}, with any status but flaky. */
  public boolean listsCase(Case tckCase) {
    Result result = Result.ofSkipped(tckCase, target, new Reason.None());
    return userEntries
        .streamCandidates(result)
        .anyMatch(entry -> entry.status() != Status.FLAKY && entry.namesCaseOf(result));
  }

  /** The ids of the single cases that the user's file lists. */
  public Set<String> getListedCaseIds() {
    return userEntries.byCaseId.keySet();
  }

  /**
   * Whether the user's file lists the target's capabilities, and so records those that it lacks.
   */
  public boolean recordsCapabilities() {
    return userSections.stream().anyMatch(section -> section.capabilities != null);
  }

  public boolean recordsEdition() {
    return userSections.stream().anyMatch(section -> section.edition != null);
  }

  /** A message for each edition or capability that the file records and the target has lost. */
  public List<String> findRegressions() {
    List<String> regressions = new ArrayList<>();
    for (ExpectationSection section : userSections) {
      if (section.edition != null && !profile.edition().isAtLeast(section.edition)) {
        regressions.add(
            "%s now supports only %s, but %s records %s"
                .formatted(target, profile.edition(), source, section.edition));
      }
      requireNonNullElse(section.capabilities, List.<String>of()).stream()
          .filter(name -> !profile.listCapabilityNames().contains(name))
          .filter(name -> !profile.listInapplicableNames().contains(name))
          .filter(name -> !CaseLibrary.preventsProbeOf(name))
          .forEach(name ->
              regressions.add(
                  "%s has lost '%s', which %s records".formatted(target, name, source)));
    }
    return regressions;
  }

  /** A message for each entry of the user's whose cases all passed, and which can be removed. */
  public List<String> findUnexpectedPasses(List<Result> results) {
    Map<ExpectedFailure, Boolean> allPassed = new HashMap<>();
    for (Result result : results) {
      userEntries
          .streamCandidates(result)
          .filter(entry -> entry.status() != Status.FLAKY && entry.namesCaseOf(result))
          .forEach(entry ->
              allPassed.merge(entry, result.status() == Status.PASSED, Boolean::logicalAnd));
    }
    return allPassed.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .sorted(Comparator.comparingInt(ExpectedFailure::line))
        .map(entry ->
            "%s:%d: %s now passes on %s".formatted(source, entry.line(), entry.id(), target))
        .toList();
  }

  /** The ids of the passed cases that a shipped entry names, and so would hide a new failure of. */
  public List<String> findPassesUnderShippedEntries(List<Result> results) {
    return results.stream()
        .filter(result ->
            result.status() == Status.PASSED
                && shippedEntries
                    .streamCandidates(result)
                    .anyMatch(entry -> entry.namesCaseOf(result)))
        .map(Result::caseId)
        .toList();
  }
}
