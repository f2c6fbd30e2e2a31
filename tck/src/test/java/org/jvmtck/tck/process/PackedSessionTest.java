package org.jvmtck.tck.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.RETURN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.mutant.RealJvm;
import org.jvmtck.tck.probe.Probe;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.probe.ProbeProgram;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Observation.Ending;
import org.jvmtck.tck.target.Target;

/** On JVMs with a defect, a pack gives what a process for each program gives, and costs less. */
class PackedSessionTest {
  private static final int PROGRAM_COUNT = 200;

  @AutoClose private static final RealJvm REAL_JVM = new RealJvm();

  private final Target.Session real = PackedTargets.escapeMarkers(REAL_JVM.open(Edition.LATEST));
  private int processCount;

  private static Trial createPrinter(String className, String line) {
    return Trial.of(
            program(classFile(className).entryPoint(code -> code.print(line).op(RETURN))),
            Outcome.prints(line))
        .assembled();
  }

  private static List<Trial> createPrinters(IntFunction<String> lineByIndex) {
    return IntStream.range(0, PROGRAM_COUNT)
        .mapToObj(index -> createPrinter("Test", lineByIndex.apply(index)))
        .toList();
  }

  private Target.Session editOutput(UnaryOperator<String> edit) {
    return trial -> Observation.completed(edit.apply(real.run(trial).output()));
  }

  /** A JVM that ends with {@code ending} when a program prints {@code trap}. */
  private Target.Session endAtTrap(Ending ending) {
    return trial -> {
      Observation whole = real.run(trial);
      int offset = whole.output().indexOf("trap");
      return offset < 0
          ? whole
          : new Observation(ending, whole.output().substring(0, offset), "fatal", 1);
    };
  }

  /** Takes the observations as the engine does, and compares them with those of isolated runs. */
  private void assertSameObservations(Target.Session jvm, List<Trial> trials) {
    List<Observation> actual = new ArrayList<>();
    Target.Session counting =
        trial -> {
          processCount++;
          return jvm.run(trial);
        };
    PackedSession session = PackedTargets.openSession(counting, new InProcessPackRunner(counting));
    while (actual.size() < trials.size()) {
      List<Observation> batch = session.runBatch(trials.subList(actual.size(), trials.size()));
      actual.addAll(batch.isEmpty() ? List.of(session.run(trials.get(actual.size()))) : batch);
    }
    assertThat(actual).isEqualTo(trials.stream().map(jvm::run).toList());
  }

  private static Optional<String> probePacks(Target.Session jvm) {
    return new PackProbe(jvm, new InProcessPackRunner(jvm), ProbeMonitor.NONE)
        .findIsolationReason(false);
  }

  @Test
  void runsPassingProgramsInOneProcessEvenIfTheyPrintTheirClassName() {
    assertSameObservations(real, createPrinters(index -> index % 2 == 0 ? "Test" : "#" + index));

    assertThat(processCount).isEqualTo(1);
    assertThat(probePacks(real)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CRASHED", "TIMED_OUT"})
  void resumesAtTheNextProgram(Ending ending) {
    assertSameObservations(
        endAtTrap(ending), createPrinters(index -> index % 70 == 30 ? "trap" : "#" + index));

    assertThat(processCount).as("a pack, and two for each of three traps").isEqualTo(7);
  }

  @Test
  void confirmsOnlySomeExitsWithOneMessage() {
    assertSameObservations(
        endAtTrap(Ending.STOPPED), createPrinters(index -> index % 10 == 5 ? "trap" : "#" + index));
    assertThat(processCount).as("one for each of 20 traps, and a few more").isBetween(21, 29);
  }

  @Test
  void keepsExitsWithDifferentCodesApart() {
    Target.Session trapping = endAtTrap(Ending.STOPPED);
    // The fifth exit, which is no spot check, happens only in a pack.
    Target.Session jvm =
        trial -> {
          Observation actual = trapping.run(trial).withErrors("fatal error 3");
          int offset = actual.output().indexOf("victim");
          return offset >= 0 && actual.output().contains(Markers.END)
              ? new Observation(
                  Ending.STOPPED, actual.output().substring(0, offset), "fatal error 7", 1)
              : actual.ending() == Ending.STOPPED ? actual : actual.withErrors("");
        };
    assertSameObservations(
        jvm,
        createPrinters(index ->
            index == 45 ? "victim" : index < 40 && index % 10 == 5 ? "trap" : "#" + index));
  }

  /** Programs that exit alone too must not vouch for one that exits only after another. */
  @ParameterizedTest
  @ValueSource(strings = {"fatal", "fatal 7", "out of metaspace"})
  void reportsNoExitThatAnEarlierProgramCaused(String message) {
    Target.Session trapping = endAtTrap(Ending.STOPPED);
    Target.Session jvm =
        trial -> {
          Observation actual = trapping.run(trial);
          int offset = actual.output().indexOf("victim");
          return offset >= 0 && actual.output().contains("poison")
              ? new Observation(Ending.STOPPED, actual.output().substring(0, offset), message, 1)
              : actual;
        };
    // With the traps' message, the first victim is a spot check, which ends the trust in exits.
    assertSameObservations(
        jvm,
        createPrinters(index ->
            switch (index % 50) {
              case 10 -> "trap";
              case 20 -> "poison";
              case 21 -> "victim";
              default -> "#" + index;
            }));
  }

  @Test
  void costsOneProcessForEachProgramWhenAllCrash() {
    assertSameObservations(endAtTrap(Ending.CRASHED), createPrinters(index -> "trap" + index));

    assertThat(processCount).isLessThan(PROGRAM_COUNT + 10);
  }

  @Test
  void confirmsOnlySomeOfManyEqualFailures() {
    assertSameObservations(
        editOutput(output -> output.replace("odd", "even")),
        createPrinters(index -> (index % 2 == 0 ? "even " : "odd ") + index));

    assertThat(processCount).isLessThan(12);
  }

  @Test
  void keepsTheStandardErrorThatExplainsAFailure() {
    Target.Session jvm =
        trial -> {
          Observation whole = real.run(trial);
          return whole.output().contains("odd")
              ? whole
                  .withOutput(whole.output().replace("odd", "even"))
                  .withErrors("not implemented")
              : whole;
        };

    assertSameObservations(jvm, createPrinters(index -> (index % 20 == 0 ? "odd " : "#") + index));
  }

  /** A real failure of the same kind comes first, and must not vouch for those of the pack. */
  @Test
  void reportsNoFailureThatAnEarlierProgramCaused() {
    assertSameObservations(
        editOutput(output -> {
          String edited = output.replace("odd", "even");
          int offset = edited.indexOf("poison");
          return offset < 0
              ? edited
              : edited.substring(0, offset) + edited.substring(offset).replace("#", "?");
        }),
        createPrinters(index -> index < 20 ? "odd" : index == 20 ? "poison" : "#" + index));
  }

  /** Like a JIT bug, this one shows in every pack, and never in a program's own process. */
  @Test
  void reportsNoFailureWhoseOutputOnlyPacksShow() {
    assertSameObservations(
        editOutput(output ->
            output.replace("odd", "even").replace(output.contains(Markers.END) ? "hot" : "?", "")),
        createPrinters(index -> index < 40 ? "odd" : index == 100 ? "hot" : "#" + index));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void findsTheProgramThatAnEagerJvmRejectsBeforeItStarts(boolean namesClass) {
    Target.Session eagerJvm =
        trial ->
            trial.classes().entrySet().stream()
                .filter(file -> new String(file.getValue(), ISO_8859_1).contains("trap"))
                .map(Map.Entry::getKey)
                .findFirst()
                .map(name -> new Observation(Ending.STOPPED, "", namesClass ? name : "fatal", 1))
                .orElseGet(() -> real.run(trial));

    assertSameObservations(eagerJvm, createPrinters(index -> index == 77 ? "trap" : "#" + index));

    assertThat(processCount).isLessThanOrEqualTo(namesClass ? 3 : 30);
  }

  @Test
  void reportsFailureThatDependsOnTheNameOfAClass() {
    Target.Session jvm =
        trial ->
            trial.classes().containsKey("Subject")
                ? new Observation(Ending.STOPPED, "", "fatal", 1)
                : real.run(trial);

    assertSameObservations(
        jvm,
        IntStream.range(0, 40)
            .mapToObj(index -> createPrinter(index % 10 == 5 ? "Subject" : "Test", "#" + index))
            .toList());
  }

  @Test
  void parallelProbeGivesTheSameAnswersInTheSameOrder() {
    // It knows only the programs that print "yes", and exits on the others.
    Target.Session jvm =
        trial ->
            trial.permitted().contains("yes\n") && trial.classes().size() == 2
                ? Observation.completed("yes\n")
                : new Observation(Ending.STOPPED, "", "fatal", 1);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Map<Integer, List<Object>> answersByJobCount = new HashMap<>();
    for (int jobCount : List.of(1, 3)) {
      List<Object> answers = new ArrayList<>();
      ProbeMonitor monitor =
          new ProbeMonitor() {
            @Override
            public Observation observe(ProbeProgram program, Supplier<Observation> execution) {
              Observation actual = execution.get();
              answers.add(List.of(program.name(), actual));
              return actual;
            }

            @Override
            public int getJobCount() {
              return jobCount;
            }
          };
      Supplier<Target.Session> sessionFactory =
          () -> {
            threads.add(Thread.currentThread());
            return jvm;
          };
      answers.add(Probe.detectProfile("vm", jvm, sessionFactory, monitor));
      answersByJobCount.put(jobCount, answers);
    }

    assertThat(answersByJobCount.get(3)).hasSizeGreaterThan(20).isEqualTo(answersByJobCount.get(1));
    assertThat(threads).hasSize(3);
  }

  @Test
  void probeRejectsJvmThatSharesStaticFieldsBetweenClasses() {
    String boundary = Markers.END + "\n" + Markers.BEGIN + "\n";

    assertThat(probePacks(editOutput(text -> text.replace(boundary + "0\n2", boundary + "1\n2"))))
        .contains("a program behaves differently after another in the same process");
  }

  @Test
  void probeRejectsCommandThatChangesOnlyClassesOfOneName() {
    Target.Session negating = editOutput(output -> output.replace("-200042", "200042"));

    assertThat(
            probePacks(trial -> (trial.classes().containsKey("Test") ? negating : real).run(trial)))
        .contains("a program behaves differently when its classes have other names");
  }

  @Test
  void probeDetectsJvmThatConfusesClassWithPrimitiveType() {
    Target.Session confused = editOutput(output -> output.replace("no primitive", "primitive"));
    Target.Session jvm = trial -> (trial.classes().containsKey("I") ? confused : real).run(trial);
    PackProbe probe = new PackProbe(jvm, new InProcessPackRunner(jvm), ProbeMonitor.NONE);

    assertThat(probe.findIsolationReason(false)).isEmpty();
    assertThat(probe.getOptions().relocatesBaseTypeNames()).isFalse();
  }
}
