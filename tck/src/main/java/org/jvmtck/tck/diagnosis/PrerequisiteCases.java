package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.target.Profile;

/** The index of the plainest cases. */
public final class PrerequisiteCases {
  /** The checks that run before any case, the most basic first. */
  static final List<Check> INITIAL_CHECKS =
      Stream.of(
              List.of(FeatureChecks.SMALLEST_PROGRAM_CHECK),
              LibraryChecks.listIntPrinting(),
              FeatureChecks.listBasic(),
              LibraryChecks.listCommon(),
              InstructionChecks.listAll(),
              FeatureChecks.listCommon(),
              MemberChecks.listAll(),
              List.of(LibraryChecks.createNotifyCheck()),
              ErrorChecks.listRunTimeExceptions(),
              ErrorChecks.listRejections(),
              ErrorChecks.listLinkageErrors().stream()
                  .map(check -> check.withCondition(Profile::catchesLinkageErrors))
                  .toList(),
              DynamicLinkingChecks.listAll(),
              LibraryChecks.listBehaviourChecks())
          .flatMap(List::stream)
          .toList();

  private static final Map<String, List<Check>> BY_PREREQUISITE =
      Stream.of(INITIAL_CHECKS, LibraryChecks.listExitChecks())
          .flatMap(List::stream)
          .collect(groupingBy(Check::prerequisite, LinkedHashMap::new, toList()));

  private PrerequisiteCases() {}

  /**
   * Whether a target with {@code profile} runs the checks of {@code prerequisite} before any case.
   */
  public static boolean isCheckedFirst(String prerequisite, Profile profile) {
    return listChecks(prerequisite).stream().allMatch(check -> check.condition().test(profile));
  }

  /** Those of {@code prerequisites} that can be checked, the most basic first. */
  static List<String> sortPrerequisites(Collection<String> prerequisites) {
    return Stream.concat(
            BY_PREREQUISITE.keySet().stream().filter(prerequisites::contains),
            prerequisites.stream()
                .filter(
                    name -> LibraryNames.isLibraryName(name) && !BY_PREREQUISITE.containsKey(name))
                .sorted())
        .toList();
  }

  static List<Check> listChecks(String prerequisite) {
    List<Check> checks = BY_PREREQUISITE.get(prerequisite);
    return checks != null ? checks : LibraryChecks.listPresenceChecks(prerequisite);
  }

  static Stream<Check> streamFixedChecks() {
    return BY_PREREQUISITE.values().stream().flatMap(List::stream);
  }

  static Optional<Check> findCheck(String caseId) {
    if (!Result.isPrerequisiteId(caseId)) {
      return Optional.empty();
    }
    String name = caseId.substring(Result.PREREQUISITE_ID_PREFIX.length());
    return Stream.concat(streamFixedChecks(), LibraryChecks.listPresenceChecks(name).stream())
        .filter(check -> check.name().equals(name))
        .findFirst();
  }

  /** The prerequisite that the case with {@code id} checks. */
  public static Optional<String> findPrerequisite(String id) {
    return findCheck(id).map(Check::prerequisite);
  }

  /** The case with an id such as {@code prerequisite/new}. */
  public static Optional<Case> findById(String id) {
    return findCheck(id).map(check -> check.listCases().getFirst());
  }
}
