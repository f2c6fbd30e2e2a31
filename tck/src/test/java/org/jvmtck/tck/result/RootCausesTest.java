package org.jvmtck.tck.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules that group failures, each on the smallest set of results that shows it. */
class RootCausesTest {
  private static final String OVERFLOW = "6.5.idiv#overflow";
  private static final String ZERO_DIVISOR = "6.5.idiv#zero-divisor";
  private static final List<String> LINKING_CLAUSES =
      List.of("5.5#once", "5.5#on-new", "5.4.6#declared", "5.4.5#public");

  private final List<Result> results = new ArrayList<>();

  private Result addResult(Status status, String stderr, Evidence evidence, String... clauses) {
    Result result =
        new Result(
            "case-" + results.size(),
            List.of(clauses),
            "vm",
            status,
            stderr.isEmpty() ? new Reason.None() : new Reason.ExitedEarly(),
            List.of("1\n"),
            "",
            false,
            stderr,
            status == Status.CRASHED ? Integer.valueOf(139) : null,
            "",
            0,
            evidence);
    results.add(result);
    return result;
  }

  private Result addFailure(String clause, String... uses) {
    return addResult(Status.FAILED, "", new Evidence(null, null, null, List.of(uses)), clause);
  }

  private List<String> listCauses() {
    return RootCauses.of(results).listAll().stream()
        .map(root ->
            root.cause().summary() + " " + root.cause().clauses() + " " + root.results().size())
        .toList();
  }

  @Test
  void chargesAFailureToItsClauseThatFailsMostOften() {
    addFailure("5.5#once");
    addResult(Status.PASSED, "", Evidence.NONE, "5.5#once");
    addResult(Status.FAILED, "", Evidence.NONE, "5.5#once", "5.5#on-new");
    addFailure("5.5#on-new");

    assertThat(listCauses())
        .containsExactly("5.5#on-new is broken [5.5#on-new] 2", "5.5#once is broken [5.5#once] 1");
  }

  @Test
  void groupsByMessageWithoutNumbersAndPaths() {
    for (String clause : LINKING_CLAUSES) {
      addResult(
          Status.FAILED,
          "/opt/vm/java: error at pc " + results.size() + " (0x1f)\n",
          Evidence.NONE,
          clause);
    }

    assertThat(listCauses()).containsExactly("exits early: error at pc N (N) [] 4");
  }

  @Test
  void groupsBySignal() {
    LINKING_CLAUSES.forEach(clause -> addResult(Status.CRASHED, "", Evidence.NONE, clause));

    assertThat(listCauses()).containsExactly("crashes with SIGSEGV [] 4");
  }

  @Test
  void groupsByAnInstructionThatFailsItsOwnCases() {
    addFailure(OVERFLOW, "idiv", "new");
    LINKING_CLAUSES.forEach(clause -> addFailure(clause, "idiv", "new"));

    assertThat(listCauses())
        .containsExactly("`idiv` is wrong in some cases (" + OVERFLOW + ") [" + OVERFLOW + "] 5");
  }

  @Test
  void namesAStoreAndItsLoadIfEveryFailureHasBoth() {
    addFailure("6.5.iaload#value", "iaload", "iastore");
    addFailure("6.5.iastore#value", "iaload", "iastore");

    assertThat(listCauses())
        .singleElement()
        .asString()
        .startsWith("`iaload` or `iastore` is wrong");
  }

  @Test
  void keepsIndependentBugsApart() {
    addFailure(OVERFLOW, "idiv", "new");
    LINKING_CLAUSES.forEach(clause -> addFailure(clause, "new"));

    assertThat(listCauses()).hasSize(5);
  }

  @Test
  void groupsByAMechanismWhoseOwnCasesFail() {
    LINKING_CLAUSES.forEach(clause -> addFailure(clause, "class-initializers", "getstatic"));
    addFailure("6.5.getstatic#initializes", "class-initializers", "getstatic");
    addResult(Status.PASSED, "", Evidence.NONE, "6.5.getstatic#value");

    assertThat(listCauses())
        .containsExactly(
            "initialization (`<clinit>`) is wrong in some cases [5.5#on-new, 5.5#once] 5");
  }

  @Test
  void blamesNoMechanismThatMostFailuresOfItsSectionDoNotUse() {
    addFailure("5.4.4#private-nestmate", "nestmates");
    addFailure("5.4.4#package-member");

    assertThat(listCauses()).hasSize(2);
  }

  @Test
  void ranksAnInstructionAboveTheCasesThatItFailsUnderAnotherClause() {
    addFailure("6.5.laload#value", "laload");
    addFailure("5.4.3.6#variable-arity", "laload");
    addFailure("5.4.3.6#variable-arity", "laload");

    assertThat(listCauses())
        .containsExactly("`laload` is wrong in some cases (6.5.laload#value) [6.5.laload#value] 3");
  }

  @Test
  void aMissingCheckDoesNotExplainACaseThatRaisesNoError() {
    addFailure(ZERO_DIVISOR, "idiv", ZERO_DIVISOR);
    addFailure("5.5#once", "idiv");

    assertThat(listCauses()).hasSize(2);
  }

  @Test
  void namesTheTopicOfAnErrorThatIsMissingUnderFewOfItsClauses() {
    for (int i = 0; i < 20; i++) {
      addErrorResult(
          i < 4 ? Status.FAILED : Status.PASSED,
          LinkageError.class,
          "5.3.5#" + (i < 4 ? "sealed-" : "other-") + i);
    }

    assertThat(listCauses())
        .containsExactly(
            "does not throw `LinkageError` under 4 clauses about `sealed`"
                + " [5.3.5#sealed-0, 5.3.5#sealed-1, 5.3.5#sealed-2] 4");
  }

  @Test
  void countsMissingFormatChecksUnderAMissingVerifier() {
    LINKING_CLAUSES.forEach(
        clause -> addErrorResult(Status.FAILED, ClassFormatError.class, clause));
    assertThat(listCauses())
        .containsExactly("does not throw `ClassFormatError` under 4 of 4 clauses [] 4");

    results.add(
        createErrorResult(
                "prerequisite/throws-VerifyError",
                Status.FAILED,
                VerifyError.class,
                "4.10#required")
            .withEvidence(
                Evidence.ofCause(new Cause(Cause.Kind.PREREQUISITE, "no verifier", List.of()))));

    assertThat(listCauses()).containsExactly("no verifier, and incomplete format checks [] 5");
  }

  @Test
  void joinsAMissingExceptionAndTheOtherFailuresOfItsInstruction() {
    Cause cause = new Cause(Cause.Kind.PREREQUISITE, "does not throw", List.of(ZERO_DIVISOR));
    addResult(Status.FAILED, "", Evidence.ofCause(cause), ZERO_DIVISOR);
    addFailure("5.5#once", "idiv");
    assertThat(listCauses()).hasSize(2);

    addFailure(OVERFLOW, "idiv");

    assertThat(listCauses())
        .containsExactly(
            "does not throw, and `idiv` is wrong in other cases "
                + List.of(ZERO_DIVISOR, OVERFLOW)
                + " 3");
  }

  private void addErrorResult(Status status, Class<?> error, String clause) {
    results.add(createErrorResult("case-" + results.size(), status, error, clause));
  }

  private static Result createErrorResult(String id, Status status, Class<?> error, String clause) {
    return new Result(
        id,
        List.of(clause),
        "vm",
        status,
        new Reason.InvalidClassAccepted(),
        List.of(error.getName() + "\n"),
        "ran\n",
        false,
        "",
        null,
        "",
        0);
  }

  @Test
  void chargesABrokenClauseThatACaseRaises() {
    addFailure(ZERO_DIVISOR, "idiv", "exception-handlers", ZERO_DIVISOR);
    addFailure("2.10#precise", "idiv", "exception-handlers", ZERO_DIVISOR);
    addResult(Status.PASSED, "", Evidence.NONE, "2.10#precise");

    assertThat(RootCauses.of(results).listBrokenClauses("vm")).containsExactly(ZERO_DIVISOR);
  }

  @Test
  void chargesNoClauseForAFailedTwin() {
    addResult(Status.FAILED, "", new Evidence(null, null, true, List.of()), "4.1#magic");

    assertThat(listCauses()).containsExactly("the valid twins of invalid cases fail [] 1");
  }

  @Test
  void givesAGeneratedCaseTheInstructionThatAReplayFound() {
    addFailure(OVERFLOW, "idiv");
    addFailure("5.5#once");
    Result generated =
        addResult(Status.FAILED, "", new Evidence(null, "idiv", null, List.of("idiv", "iadd")));

    assertThat(RootCauses.of(results).findCause(generated).orElseThrow().cause().clauses())
        .containsExactly(OVERFLOW);
  }
}
