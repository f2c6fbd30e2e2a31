package org.jvmtck.tck.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.tck.cli.CaseFixtures.OVERFLOW;
import static org.jvmtck.tck.cli.CaseFixtures.createPrinter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

class SuiteRunnerTest {

  private static List<Result> run(Target.Session session, List<Case> cases) {
    return run(session, cases, Expectations.NONE);
  }

  private static List<Result> run(
      Target.Session session, List<Case> cases, Expectations expectations) {
    Target target = new ScriptedTarget(session);
    List<Result> results = new ArrayList<>();
    try (SuiteRunner runner =
        new SuiteRunner(List.of(ProbedTarget.probe(target, null, expectations)), target)) {
      runner.run(
          RunPlan.ofList(cases.stream().map(PlannedCase::of).toList()),
          execution -> results.add(execution.getResult()),
          1);
    }
    return results;
  }

  /** A session that gives these outputs, one for each run. */
  private static Target.Session createPrintingSession(String... outputs) {
    Iterator<String> next = List.of(outputs).iterator();
    return _ -> Observation.completed(next.next() + "\n");
  }

  private static List<Case> createGroup(int count, Outcome permitted) {
    return IntStream.range(0, count)
        .mapToObj(i ->
            tckCase(OVERFLOW, "case " + i).inGroup("choice").valid(createPrinter("1"), permitted))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "false, java.lang.InternalError, java.lang.InternalError, FAILED",
    "false, java.lang.OutOfMemoryError, java.lang.OutOfMemoryError, FAILED",
    "false, java.lang.StackOverflowError, 1, FLAKY",
    "true, java.lang.StackOverflowError, 1, PASSED",
    "false, java.lang.InternalError, 1, FLAKY",
    "true, java.lang.StackOverflowError, java.lang.StackOverflowError, INCONCLUSIVE",
    "true, java.lang.VerifyError, 1, FAILED",
  })
  void aVirtualMachineErrorThatRepeatsFailsUnlessTheCaseNeedsUnusualResources(
      boolean isDeclared, String first, String second, Status status) {
    CaseBuilder builder = tckCase(OVERFLOW, "one");
    Case tckCase =
        (isDeclared ? builder.needingUnusualResources() : builder)
            .valid(createPrinter("1"), prints(1));

    assertThat(run(createPrintingSession(first, second), List.of(tckCase)))
        .extracting(Result::status)
        .containsExactly(status);
  }

  @ParameterizedTest
  @CsvSource({"format 1, FAILED", "case 6.5.idiv/large inconclusive, KNOWN"})
  void underExpectationsAnInconclusiveCaseMustBeListed(
      String line, Status status, @TempDir Path directory) throws IOException {
    Expectations expectations =
        Expectations.read(Files.writeString(directory.resolve("known.txt"), line));
    Case large =
        tckCase(OVERFLOW, "large").needingUnusualResources().valid(createPrinter("1"), prints(1));

    assertThat(
            run(
                _ -> Observation.completed("java.lang.OutOfMemoryError\n"),
                List.of(large),
                expectations))
        .extracting(Result::status)
        .containsExactly(status);
  }

  @Test
  void aTargetIsNotFailedForALaterEditionsRule() {
    Case later =
        tckCase(OVERFLOW, "later").since(Edition.SE_17).valid(createPrinter("1"), prints(1));

    assertThat(run(trial -> Observation.completed("2\n"), List.of(later)))
        .extracting(Result::status)
        .containsExactly(Status.UNSUPPORTED);
  }

  @Test
  void aGroupMustMakeOneChoice() {
    List<Case> group = createGroup(3, prints(1).or(prints(2)));
    Iterator<String> mixed = List.of("2\n", "1\n", "2\n").iterator();

    assertThat(run(trial -> Observation.completed("2\n"), group))
        .extracting(Result::status)
        .containsOnly(Status.PASSED);
    assertThat(run(trial -> Observation.completed(mixed.next()), group))
        .filteredOn(result -> result.status() == Status.FAILED)
        .extracting(Result::actual)
        .containsExactly("1\n");
  }

  /**
   * A session with one process, which crashes on each program after one that {@code corrupts} it.
   */
  private static final class CorruptibleSession implements Target.Session {
    private final Predicate<Trial> corrupts;
    private int programCount;
    private boolean corrupt;

    CorruptibleSession(Predicate<Trial> corrupts) {
      this.corrupts = corrupts;
    }

    @Override
    public Observation run(Trial trial) {
      if (corrupt) {
        close();
        return new Observation(Observation.Ending.CRASHED, "partial", "heap corrupted", 139);
      }
      programCount++;
      corrupt = corrupts.test(trial);
      return Observation.completed(isInvalid(trial) ? "ran\n" : trial.permitted().getFirst());
    }

    @Override
    public boolean hasRunPrograms() {
      return programCount > 0;
    }

    @Override
    public Observation rerunIsolated(Trial trial) {
      close();
      return run(trial);
    }

    @Override
    public void close() {
      programCount = 0;
      corrupt = false;
    }
  }

  private static boolean isInvalid(Trial trial) {
    return trial.permitted().contains("java.lang.VerifyError\n");
  }

  @Test
  void aFailureAfterOtherCasesIsFlakyAndKeepsItsEvidence() {
    Result result =
        run(new CorruptibleSession(_ -> true), List.of(CaseFixtures.TRAP, CaseFixtures.QUOTIENT))
            .getLast();

    assertThat(result.status()).isEqualTo(Status.FLAKY);
    assertThat(result.reason()).isEqualTo(new Reason.Flaky(Status.CRASHED, new Reason.None()));
    assertThat(List.of(result.actual(), result.stderr(), result.exitStatus()))
        .containsExactly("partial", "heap corrupted", 139);
  }

  @Test
  void anAcceptedInvalidClassDoesNotExplainAFailureThatDoesNotRecur() {
    AtomicBoolean isFirst = new AtomicBoolean(true);

    assertThat(
            run(
                new CorruptibleSession(_ -> isFirst.getAndSet(false)),
                List.of(CaseFixtures.UNVERIFIABLE, CaseFixtures.QUOTIENT)))
        .extracting(Result::status)
        .containsExactly(Status.FAILED, Status.FLAKY);
  }

  @ParameterizedTest
  @CsvSource({"10, FLAKY", "150, PASSED"})
  void onlyALongLivedProcessMayRunOutOfMemory(int programCount, Status status) {
    AtomicInteger runCount = new AtomicInteger();
    Target.Session leaking =
        new Target.Session() {
          @Override
          public Observation run(Trial trial) {
            return Observation.completed(
                runCount.incrementAndGet() == programCount
                    ? "java.lang.OutOfMemoryError\n"
                    : "1\n");
          }

          @Override
          public boolean hasRunPrograms() {
            return runCount.get() > 0;
          }
        };

    assertThat(run(leaking, createGroup(programCount, prints(1))).getLast().status())
        .isEqualTo(status);
  }

  @Test
  void anAcceptedInvalidClassExplainsALaterFailureOnlyIfItsTwinDoesNotCauseIt() {
    List<Case> cases = List.of(CaseFixtures.UNVERIFIABLE, CaseFixtures.QUOTIENT);

    assertThat(run(new CorruptibleSession(SuiteRunnerTest::isInvalid), cases))
        .extracting(Result::status)
        .containsExactly(Status.FAILED, Status.PASSED);
    assertThat(run(new CorruptibleSession(_ -> true), cases))
        .extracting(Result::status)
        .containsExactly(Status.FAILED, Status.FLAKY);
  }

  /** It gives one answer to programs that run together, and another to each by itself. */
  private record BatchSensitiveSession(Observation together, Observation single)
      implements Target.Session {
    @Override
    public Observation run(Trial trial) {
      return single;
    }

    @Override
    public List<Observation> runBatch(List<Trial> trials) {
      return Collections.nCopies(trials.size(), together);
    }

    @Override
    public boolean hasRunPrograms() {
      return true;
    }
  }

  @Test
  void aCaseThatPassesAmongOthersIsNotRunAgain() {
    Target.Session session =
        new BatchSensitiveSession(Observation.completed("1\n"), Observation.completed("2\n"));

    assertThat(run(session, createGroup(5, prints(1))))
        .extracting(Result::status)
        .containsOnly(Status.PASSED);
  }

  @Test
  void aFailureAmongOthersShowsItsOwnStandardError() {
    Observation.Ending completed = Observation.Ending.COMPLETED;
    Target.Session session =
        new BatchSensitiveSession(
            new Observation(completed, "2\n", "a neighbour's", null),
            new Observation(completed, "2\n", "its own", null));

    assertThat(run(session, createGroup(20, prints(1))))
        .extracting(Result::stderr)
        .containsOnly("its own");
  }

  /**
   * It answerCount so createGroup programs, and hangs on all later ones, but for the smallest if it
   * staysResponsive.
   */
  private static Target.Session createHangingSession(
      int answerCount, boolean staysResponsive, AtomicInteger runCount) {
    return trial ->
        runCount.incrementAndGet() <= answerCount
                || (staysResponsive && trial.classes().containsKey("Probe"))
            ? Observation.completed(trial.permitted().get(0))
            : new Observation(Observation.Ending.TIMED_OUT, "", "", null);
  }

  @Test
  void theBreakerOpensUnlessTheTargetStillRunsTheSmallestProgram() {
    assertThat(
            run(createHangingSession(10, false, new AtomicInteger()), createGroup(100, prints(1))))
        .filteredOn(result -> result.reason() instanceof Reason.TargetUnresponsive)
        .hasSize(87);
    assertThat(
            run(createHangingSession(10, true, new AtomicInteger()), createGroup(100, prints(1))))
        .filteredOn(result -> result.status() == Status.TIMED_OUT)
        .hasSize(90);
  }

  @Test
  void aTargetThatStartsToHangInTheProbeIsAnError() {
    AtomicInteger runCount = new AtomicInteger();
    Target target =
        new Target() {
          @Override
          public String name() {
            return "createHangingSession";
          }

          @Override
          public Session open(Edition edition) {
            return createHangingSession(1, false, runCount);
          }
        };

    assertThatThrownBy(target::probe).hasMessageContaining("timed out");
    assertThat(runCount).hasValue(5);
  }

  @Test
  void theBreakerOpensIfEveryCaseExceedsALimit() {
    for (Observation.Ending ending :
        List.of(Observation.Ending.TIMED_OUT, Observation.Ending.OUTPUT_LIMIT_EXCEEDED)) {
      AtomicInteger runCount = new AtomicInteger();
      List<Result> results =
          run(
              trial -> {
                runCount.incrementAndGet();
                return new Observation(ending, "", "", null);
              },
              createGroup(100, prints(1)));

      assertThat(runCount).hasValue(3);
      assertThat(results)
          .filteredOn(result -> result.reason() instanceof Reason.TargetUnresponsive)
          .hasSize(97);
    }
  }
}
