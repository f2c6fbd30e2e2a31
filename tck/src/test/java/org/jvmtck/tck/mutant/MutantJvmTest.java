package org.jvmtck.tck.mutant;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Target;
import org.objectweb.asm.Type;

/** The built-in cases detect each mutant JVM under the clause that it violates. */
class MutantJvmTest {
  @AutoClose private static final RealJvm REAL_JVM = new RealJvm();

  @Test
  void mutantsCoverChapters4To6() {
    Map<Integer, Long> counts =
        MutantJvm.listAll().stream()
            .collect(
                Collectors.groupingBy(
                    jvm -> jvm.violatedClause().chapter(), Collectors.counting()));
    assertThat(MutantJvm.listAll()).hasSizeGreaterThanOrEqualTo(60);
    assertThat(Stream.of(4, 5, 6).map(counts::get))
        .allSatisfy(count -> assertThat(count).isGreaterThanOrEqualTo(15));
  }

  @TestFactory
  Stream<DynamicTest> detectsEachMutantUnderItsClause() {
    return DynamicTest.stream(
        MutantJvm.listAll().stream(),
        MutantJvm::toString,
        jvm -> {
          try (CaseExecutor mutantExecutor = createExecutor(jvm.createTarget(REAL_JVM));
              CaseExecutor realExecutor = createExecutor(REAL_JVM)) {
            Optional<Case> detectingCase =
                BuiltInCases.listAll().stream()
                    .filter(tckCase -> tckCase.clauses().contains(jvm.violatedClause()))
                    .filter(tckCase ->
                        mutantExecutor
                            .executeWithoutRetry(tckCase)
                            .getResult()
                            .status()
                            .isFailure())
                    .filter(tckCase ->
                        realExecutor.executeWithoutRetry(tckCase).getResult().status()
                            == Status.PASSED)
                    .findFirst();
            assertThat(detectingCase)
                .as("a case that the real JVM passes and %s fails", jvm)
                .isPresent();
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> eachMutantRunsOrdinaryProgramCorrectly() {
    Map<String, byte[]> classes =
        Map.of(
            Type.getInternalName(OrdinaryProgram.class),
            ClassTrees.readClassFile(OrdinaryProgram.class));
    Trial trial =
        new Trial(
            () -> classes, OrdinaryProgram.class.getName(), List.of(OrdinaryProgram.OUTPUT), null);
    return DynamicTest.stream(
        MutantJvm.listAll().stream(),
        MutantJvm::toString,
        jvm -> {
          try (Target.Session session = jvm.createTarget(REAL_JVM).open(Edition.LATEST)) {
            assertThat(session.run(trial).output()).as("%s", jvm).isEqualTo(OrdinaryProgram.OUTPUT);
          }
        });
  }

  private static CaseExecutor createExecutor(Target target) {
    return new CaseExecutor(ProbedTarget.probe(target, null, Expectations.NONE));
  }
}
