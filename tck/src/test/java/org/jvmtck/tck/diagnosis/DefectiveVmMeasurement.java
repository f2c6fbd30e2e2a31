package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.mutant.DiagnosedRun;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RootCauses;
import org.jvmtck.tck.result.Status;

/**
 * Counts the test doubles whose defect is the first root cause, with at most three clauses marked
 * as broken. It takes minutes, so it runs only when it is named: {@code
 * -Dtest=DefectiveVmMeasurement}.
 */
class DefectiveVmMeasurement {
  private static final int MAX_BROKEN_CLAUSES = 3;
  private static final int MAX_OWN_CASES = 150;
  private static final int GENERATED_CASES = 12;

  /** The prerequisites and the first clause of each case. */
  private final Map<Case, Set<String>> usesByCase = new LinkedHashMap<>();

  private final Set<String> allUses = new TreeSet<>();

  DefectiveVmMeasurement() {
    Stream.concat(
            DiagnosedRun.generateCases(GENERATED_CASES),
            DiagnosedRun.sampleCases(_ -> true, Integer.MAX_VALUE).stream())
        .map(planned -> planned.source().get())
        .forEach(tckCase -> {
          Set<String> uses =
              new HashSet<>(PrerequisiteChecker.listContainedWithoutHarness(tckCase.trial()));
          uses.add(tckCase.clauses().isEmpty() ? "generated" : tckCase.clauses().getFirst().id());
          usesByCase.put(tckCase, uses);
          allUses.addAll(uses);
        });
  }

  @Test
  void namesTheDefectOf95PercentOfDoubles() {
    List<String> verdicts = new ArrayList<>();
    try (DiagnosedRun run = new DiagnosedRun()) {
      for (DefectiveVms.Entry entry : listDoubles(System.getProperty("double.only", ".*"))) {
        RootCauses causes = RootCauses.of(runDouble(run, entry));
        String verdict = evaluateCauses(entry.vm().subject(), causes);
        verdicts.add(entry.group() + " " + verdict);
        System.out.printf(
            "%s %s: %s%n",
            verdict,
            entry.vm(),
            causes.listAll().stream().limit(3).map(root -> root.cause().summary()).toList());
      }
    }
    System.out.println(
        new TreeMap<>(verdicts.stream().collect(groupingBy(verdict -> verdict, counting()))));
    assertThat(verdicts)
        .filteredOn(verdict -> verdict.endsWith("MISSED"))
        .hasSizeLessThanOrEqualTo(verdicts.size() / 20);
  }

  /** Those whose group and name, with a space between them, match {@code pattern}. */
  List<DefectiveVms.Entry> listDoubles(String pattern) {
    return DefectiveVms.listAll(allUses).stream()
        .filter(entry -> (entry.group() + " " + entry.vm()).matches(pattern))
        .toList();
  }

  /**
   * Runs a sample of the cases that the defect can affect. Those that it cannot count as passed.
   */
  List<Result> runDouble(DiagnosedRun run, DefectiveVms.Entry entry) {
    Set<String> affectedUses =
        allUses.stream()
            .filter(Pattern.compile(entry.usePattern()).asMatchPredicate())
            .collect(toSet());
    String ownSection = findSection(entry.vm().subject());
    List<Result> results = new ArrayList<>();
    List<PlannedCase> ownCases = new ArrayList<>();
    List<PlannedCase> otherCases = new ArrayList<>();
    usesByCase.forEach((tckCase, uses) -> {
      boolean isOwn = tckCase.isUnder(ownSection);
      if (!isOwn && uses.stream().noneMatch(affectedUses::contains)) {
        results.add(
            Result.ofSkipped(tckCase, "double", new Reason.None())
                .withStatus(Status.PASSED, new Reason.None()));
      } else if (isOwn && ownCases.size() < MAX_OWN_CASES) {
        ownCases.add(PlannedCase.of(tckCase));
      } else if (otherCases.size() < entry.group().caseCount) {
        otherCases.add(PlannedCase.of(tckCase));
      }
    });
    results.addAll(
        run.run(
            entry.vm(),
            Stream.concat(ownCases.stream(), otherCases.stream()).toList(),
            Expectations.NONE));
    return results;
  }

  /** The section of the instruction that {@code subject} quotes, or else {@code subject}. */
  private static String findSection(String subject) {
    Integer opcode = Opcode.getOpcodesByMnemonic().get(subject.replace("`", ""));
    return opcode == null ? subject : Opcode.section(opcode);
  }

  /** A defect has "no-cause" if no case fails, as with a stub of {@code Thread.yield}. */
  static String evaluateCauses(String subject, RootCauses causes) {
    if (causes.listAll().isEmpty()) {
      return "no-cause";
    }
    Cause first = causes.listAll().getFirst().cause();
    boolean isNamed =
        first.summary().contains(subject)
            || first.clauses().stream().anyMatch(id -> id.startsWith(subject + "#"));
    return isNamed && causes.listBrokenClauses("double").size() <= MAX_BROKEN_CLAUSES
        ? "named"
        : "MISSED";
  }
}
