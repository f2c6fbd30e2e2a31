package org.jvmtck.tck.jit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.spec.Opcode.*;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.jit.JitProgram;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cli.CliResult;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.fuzz.FuzzSettings;
import org.jvmtck.tck.fuzz.Fuzzer;
import org.jvmtck.tck.fuzz.OptionProfile;
import org.jvmtck.tck.jit.SimulatedJit.Bug;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Observation.Ending;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.text.KitException;

class JitFuzzerTest {
  private static final ReferenceTarget REFERENCE =
      new ReferenceTarget("reference", null, Duration.ofMinutes(5));

  private final List<Finding> findings = new ArrayList<>();
  private final List<Map<String, String>> attachments = new ArrayList<>();
  private final List<Execution> flakyExecutions = new ArrayList<>();
  private Repertoire repertoire = Repertoire.of(Edition.SE_25);
  private List<OptionProfile> userProfiles = List.of();

  private JitFuzzer fuzz(
      String vmName,
      List<Bug> bugs,
      int count,
      BiFunction<Trial, Observation, Observation> ending) {
    Fuzzer.Listener listener =
        new Fuzzer.Listener() {
          @Override
          public void onFinding(Finding finding, Map<String, String> files) {
            findings.add(finding);
            attachments.add(files);
          }

          @Override
          public void onFlaky(Execution execution) {
            flakyExecutions.add(execution);
          }

          @Override
          public void onConfirmed(Finding original) {}

          @Override
          public void onShrunk(Finding original, Optional<Finding> shrunk) {}

          @Override
          public void onUnresponsive(Finding original) {}
        };
    ProbedTarget target =
        ProbedTarget.probe(
            new SimulatedJit(REFERENCE, vmName, bugs, ending), null, Expectations.NONE);
    JitFuzzer fuzzer =
        new JitFuzzer(
            new FuzzSettings(
                REFERENCE,
                List.of(target),
                repertoire,
                1,
                new Fuzzer.Limits(count, null, Shard.WHOLE, false),
                userProfiles,
                listener));
    fuzzer.run(1);
    return fuzzer;
  }

  private static BiFunction<Trial, Observation, Observation> endAt(
      int opcode, Ending ending, String message, Integer exitStatus) {
    return (trial, complete) -> {
      String output = SimulatedJit.findOutputBefore(opcode, trial, complete);
      if (output == null) {
        return complete;
      }
      SimulatedJit.writeErrorFile(trial, message + "jvm_args: -Dpassword=hunter22\n");
      return new Observation(ending, output + message, "", exitStatus);
    };
  }

  @Test
  void separatesBugsByTheOptionsThatAvoidThem() {
    List<Bug> bugs =
        List.of(
            new Bug(ISHL, ISHR, List.of("-XX:-UseSuperWord")),
            new Bug(LMUL, LADD, List.of("-XX:-DoEscapeAnalysis", "-XX:-SplitIfBlocks")));

    JitFuzzer fuzzer = fuzz(SimulatedJit.HOTSPOT, bugs, 100, (_, actual) -> actual);

    assertThat(findings)
        .extracting(finding -> finding.result().getNote())
        .containsExactlyInAnyOrder(
            "passes with -XX:-UseSuperWord",
            "passes with -XX:-DoEscapeAnalysis -XX:-SplitIfBlocks");
    assertThat(fuzzer.getStatistics().statusCounts().get(Status.FAILED)).isGreaterThan(4);
    assertThat(findings)
        .allSatisfy(finding -> {
          assertThat(finding.tckCase().clauses()).isEmpty();
          assertThat(finding.tckCase().trial().getVmOptions())
              .contains("-Xbatch")
              .doesNotContain("-XX:-TieredCompilation");
        });
    assertThat(attachments)
        .allSatisfy(files ->
            assertThat(files.get("triage.txt"))
                .containsPattern("Instructions under test: [12]?\\d\n"));
    assertThat(fuzzer.describeSetup())
        .singleElement()
        .asString()
        .endsWith("skipped, because it rejects them: c2-cms");
  }

  @Test
  void givesNoOptionsToAnotherJvm() {
    fuzz(
        "Other VM",
        List.of(new Bug(ISHL, ISHR, List.of("-Xfixed"))),
        100,
        (trial, actual) -> {
          assertThat(trial.getVmOptions()).isEmpty();
          return actual;
        });

    assertThat(findings)
        .singleElement()
        .satisfies(finding ->
            assertThat(finding.result().getNote())
                .isEqualTo("also fails when each input is used only once"));
  }

  @Test
  void usesTheProfilesOfTheUser() {
    userProfiles = List.of(OptionProfile.parse("-Xjit:seed={seed}"));

    fuzz("Other VM", List.of(new Bug(ISHL, ISHR, List.of("-Xfixed"))), 100, (_, actual) -> actual);

    assertThat(findings.getFirst().tckCase().trial().getVmOptions())
        .containsExactly("-Xjit:seed=1");
  }

  @Test
  void keepsOneFindingAndTheLogOfARepeatedCrash() {
    String report = "# Problematic frame:\n# V  [libjvm.so+0x1234]  Node::hash()\n";

    JitFuzzer fuzzer =
        fuzz(SimulatedJit.HOTSPOT, List.of(), 40, endAt(ISHL, Ending.CRASHED, report, 134));

    assertThat(findings)
        .singleElement()
        .satisfies(finding -> assertThat(finding.result().status()).isEqualTo(Status.CRASHED));
    assertThat(attachments.getFirst().get("hs_err.log"))
        .startsWith(report)
        .doesNotContain("hunter22");
    assertThat(fuzzer.getStatistics().statusCounts().get(Status.CRASHED)).isGreaterThan(1);
    assertThat(fuzzer.getStatistics().caseCount() + fuzzer.getStatistics().oracleFailureCount())
        .isEqualTo(40);
  }

  @Test
  void reportsACrashAfterTheLastResultLine() {
    JitFuzzer fuzzer =
        fuzz(
            "Other VM",
            List.of(),
            1,
            (trial, actual) ->
                JitProgram.hasDriver(trial)
                    ? new Observation(Ending.CRASHED, actual.output(), "", 134)
                    : actual);

    assertThat(fuzzer.getStatistics().statusCounts()).containsOnlyKeys(Status.CRASHED);
    assertThat(findings).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.lang.NoClassDefFoundError", "java.lang.NoSuchMethodError"})
  void reportsALinkageErrorOnHotSpot(String errorName) {
    JitFuzzer fuzzer =
        fuzz(
            SimulatedJit.HOTSPOT,
            List.of(),
            1,
            (trial, actual) ->
                JitProgram.hasDriver(trial) && !trial.getVmOptions().contains("-Xint")
                    ? actual.withOutput(errorName + "\n")
                    : actual);

    assertThat(fuzzer.getStatistics().statusCounts()).containsOnlyKeys(Status.FAILED);
    assertThat(findings).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"-Xint, true", "-Xint -Xmixed, false"})
  void detectsInterpretedMode(String vmOptions, boolean expected) {
    ProbedTarget target =
        ProbedTarget.probe(
            CommandTarget.parse(CliResult.HOTSPOT + " " + vmOptions), null, Expectations.NONE);

    assertThat(InterpreterProbe.isInterpreterOnly(target)).isEqualTo(expected);
  }

  @Test
  void reportsAMethodThatHangsOnItsFirstCall() {
    fuzz(SimulatedJit.HOTSPOT, List.of(), 20, endAt(ISHL, Ending.TIMED_OUT, "", null));

    assertThat(findings)
        .extracting(finding -> finding.result().status())
        .isNotEmpty()
        .containsOnly(Status.TIMED_OUT);
  }

  @Test
  void aTargetThatIsTooSlowForAnyMethodHasNoFinding() {
    JitFuzzer fuzzer =
        fuzz(
            "Other VM",
            List.of(),
            2,
            (trial, actual) ->
                JitProgram.hasDriver(trial)
                    ? new Observation(Ending.TIMED_OUT, "", "", null)
                    : actual);

    assertThat(findings).isEmpty();
    assertThat(fuzzer.getStatistics().statusCounts()).containsOnlyKeys(Status.INCONCLUSIVE);
  }

  @ParameterizedTest
  @CsvSource({
    "COMPLETED, java.lang.StackOverflowError, 0",
    "COMPLETED, java.lang.OutOfMemoryError, 0",
    "COMPLETED, java.lang.NoSuchMethodError, 0",
    "COMPLETED, # There is insufficient memory for the Java Runtime Environment to continue., 1",
    "CRASHED, Killed, 137"
  })
  void aLackOfResourcesIsNoFinding(Ending ending, String line, int exitStatus) {
    JitFuzzer fuzzer =
        fuzz(
            "Other VM",
            List.of(),
            3,
            (trial, actual) ->
                JitProgram.hasDriver(trial)
                    ? new Observation(ending, (line + "\n").repeat(3), "", exitStatus)
                    : actual);

    assertThat(findings).isEmpty();
    assertThat(flakyExecutions).isEmpty();
    assertThat(fuzzer.getStatistics().caseCount()).isZero();
  }

  @Test
  void aTimeoutThatDoesNotRepeatIsNoFinding() {
    AtomicBoolean isFirstRun = new AtomicBoolean(true);

    JitFuzzer fuzzer =
        fuzz(
            "Other VM",
            List.of(),
            5,
            (_, actual) ->
                isFirstRun.getAndSet(false)
                    ? new Observation(Ending.TIMED_OUT, "", "", null)
                    : actual);

    assertThat(findings).isEmpty();
    assertThat(fuzzer.getStatistics().statusCounts())
        .containsOnlyKeys(Status.PASSED, Status.INCONCLUSIVE);
  }

  @Test
  void aWrongResultThatDoesNotRepeatIsFlaky() {
    AtomicBoolean isFirstRun = new AtomicBoolean(true);

    fuzz(
        "Other VM",
        List.of(),
        5,
        (_, actual) ->
            isFirstRun.getAndSet(false)
                ? actual.withOutput(actual.output().replaceFirst(".*", "0"))
                : actual);

    assertThat(findings).isEmpty();
    assertThat(flakyExecutions).hasSize(1);
  }

  @Test
  void rejectsARepertoireThatTheDriverCannotUse() {
    repertoire = repertoire.without("arrays");

    assertThatThrownBy(() -> fuzz("Other VM", List.of(), 1, (_, actual) -> actual))
        .isInstanceOf(KitException.class)
        .hasMessageContaining("iaload");
  }
}
