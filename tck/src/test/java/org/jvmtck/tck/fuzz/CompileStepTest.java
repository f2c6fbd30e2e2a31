package org.jvmtck.tck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.tck.cli.CaseFixtures.QUOTIENT;
import static org.jvmtck.tck.cli.CaseFixtures.TRAP;
import static org.jvmtck.tck.cli.CaseFixtures.UNVERIFIABLE;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.engine.CaseExecutor;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.process.CompileStep;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.reduce.CodeUnderTest;
import org.jvmtck.tck.reduce.Finding;
import org.jvmtck.tck.reduce.Reducer;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.target.ProgramCompiler;
import org.jvmtck.tck.target.ReferenceTarget;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Bytecode tools that run in this process, before the reference VM. */
class CompileStepTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final ReferenceTarget REFERENCE = new ReferenceTarget("reference", null, TIMEOUT);

  /** A tool that passes each opcode without operands through {@code rewrite}. */
  private static ProgramCompiler createTool(IntUnaryOperator rewrite) {
    return ProgramCompiler.ofClassTransformer(bytes -> {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction instanceof InsnNode) {
            method.instructions.set(
                instruction, new InsnNode(rewrite.applyAsInt(instruction.getOpcode())));
          }
        }
      }
      type.sourceFile = "Rewritten";
      ClassWriter writer = new ClassWriter(0);
      type.accept(writer);
      return writer.toByteArray();
    });
  }

  private static ProgramCompiler createCrashingTool(int opcode) {
    return createTool(actual -> {
      if (actual == opcode) {
        throw new IllegalStateException("cannot compile " + actual);
      }
      return actual;
    });
  }

  private static ProbedTarget probe(ProgramCompiler tool, boolean isolate) {
    return ProbedTarget.probe(
        new CompiledTarget(REFERENCE, CompileStep.of(tool, TIMEOUT), isolate),
        null,
        Expectations.NONE);
  }

  private static Result execute(ProgramCompiler tool, Case tckCase) {
    try (CaseExecutor executor = new CaseExecutor(probe(tool, true))) {
      return executor.executeCase(tckCase);
    }
  }

  @Test
  void rejectingAnInvalidClassPasses() {
    assertThat(execute(createCrashingTool(Opcodes.FCONST_0), UNVERIFIABLE))
        .extracting(Result::status, Result::reason)
        .containsExactly(Status.PASSED, new Reason.RejectedByCompiler());
  }

  @Test
  void rejectingTheValidTwinTooFails() {
    Result result = execute(createCrashingTool(Opcodes.IRETURN), UNVERIFIABLE);

    assertThat(result.twin()).isTrue();
    assertThat(result.reason()).isInstanceOf(Reason.CompilerFailed.class);
  }

  @Test
  void crashingOnAValidClassFailsWithTheStackTrace() {
    Result result = execute(createCrashingTool(Opcodes.IDIV), QUOTIENT);

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.getNote())
        .startsWith(
            "the compiler failed: java.lang.IllegalStateException at " + getClass().getName());
    assertThat(result.stderr()).contains("cannot compile 108");
  }

  @Test
  void writingAnInvalidClassFailsWithItsClause() {
    Result result =
        execute(createTool(opcode -> opcode == Opcodes.IDIV ? Opcodes.FDIV : opcode), QUOTIENT);

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.reason())
        .isInstanceOfSatisfying(
            Reason.InvalidCompilerOutput.class,
            invalid -> assertThat(invalid.clause()).startsWith("4.10.1"));
  }

  @Test
  void aToolThatRepairsADefectIsNotBlamed() {
    assertThat(
            execute(
                createTool(opcode -> opcode == Opcodes.FCONST_0 ? Opcodes.ICONST_0 : opcode),
                UNVERIFIABLE))
        .extracting(Result::status, Result::reason)
        .containsExactly(Status.UNSUPPORTED, new Reason.DefectRewritten());
  }

  @Test
  void aToolThatHangsIsInterrupted() throws InterruptedException {
    CountDownLatch interrupted = new CountDownLatch(1);
    ProgramCompiler tool =
        (_, _, _) -> {
          try {
            new CountDownLatch(1).await();
          } finally {
            interrupted.countDown();
          }
        };

    assertThatThrownBy(() -> CompiledTarget.of(REFERENCE, tool, Duration.ofSeconds(1)).probe())
        .hasMessageContaining("cannot compile the smallest program")
        .hasMessageContaining("timed out");
    interrupted.await();
  }

  /** The first tool's message names no class, so only bisection finds the case. */
  @Test
  void manyCasesShareAnInvocationAndKeepTheirVerdicts() {
    List<Case> cases =
        IntStream.range(0, 60)
            .mapToObj(index ->
                (index == 41 ? QUOTIENT : index % 20 == 0 ? UNVERIFIABLE : TRAP)
                    .withId("case/" + index))
            .toList();
    for (ProgramCompiler tool :
        List.of(
            createCrashingTool(Opcodes.IDIV),
            createTool(opcode -> opcode == Opcodes.IDIV ? Opcodes.FDIV : opcode),
            createTool(opcode -> opcode == Opcodes.IDIV ? Opcodes.IREM : opcode))) {
      AtomicInteger invocationCount = new AtomicInteger();
      ProbedTarget target =
          probe(
              (input, main, output) -> {
                invocationCount.incrementAndGet();
                tool.compile(input, main, output);
              },
              false);
      invocationCount.set(0);
      List<Result> results = new ArrayList<>();
      try (SuiteRunner runner = new SuiteRunner(List.of(target), REFERENCE)) {
        runner.run(
            RunPlan.ofList(cases.stream().map(PlannedCase::of).toList()),
            execution -> results.add(execution.getResult()),
            1);
      }

      assertThat(results)
          .hasSize(60)
          .filteredOn(result -> result.status() != Status.PASSED)
          .singleElement()
          .extracting(Result::caseId, Result::reason)
          .containsExactly("case/41", execute(tool, QUOTIENT).reason());
      assertThat(invocationCount).hasValueLessThan(25);
    }
  }

  @Test
  void rejectedCasesDoNotMakeTheToolCompileValidOnesAgain() {
    ProgramCompiler rejecting = createCrashingTool(Opcodes.FCONST_0);
    AtomicInteger divisionCount = new AtomicInteger();
    ProgramCompiler counting =
        createTool(opcode -> {
          divisionCount.addAndGet(opcode == Opcodes.IDIV ? 1 : 0);
          return opcode;
        });
    ProbedTarget target =
        probe(
            (input, main, output) -> {
              counting.compile(input, main, output);
              rejecting.compile(input, main, output);
            },
            false);
    divisionCount.set(0);
    List<PlannedCase> cases =
        IntStream.range(0, 12)
            .mapToObj(index ->
                PlannedCase.of((index % 4 == 1 ? UNVERIFIABLE : QUOTIENT).withId("case/" + index)))
            .toList();
    List<Status> statuses = new ArrayList<>();

    try (SuiteRunner runner = new SuiteRunner(List.of(target), REFERENCE)) {
      runner.run(
          RunPlan.ofList(cases), execution -> statuses.add(execution.getResult().status()), 1);
    }

    assertThat(statuses).hasSize(12).containsOnly(Status.PASSED);
    assertThat(divisionCount).hasValue(9);
  }

  @Test
  void eachCauseIsOneShrunkFinding() {
    ProgramCompiler tool =
        createTool(opcode ->
            switch (opcode) {
              case Opcodes.LNEG -> throw new IllegalStateException();
              case Opcodes.IXOR -> throw new IllegalStateException();
              case Opcodes.DMUL -> Opcodes.LMUL;
              case Opcodes.ISHL -> Opcodes.ISHR;
              default -> opcode;
            });

    List<Finding> findings =
        new FuzzRun(probe(tool, false), new Fuzzer.Limits(25, null, Shard.WHOLE, false), 1)
            .findings;

    assertThat(findings)
        .extracting(finding ->
            CodeUnderTest.listOpcodes(finding.tckCase().trial()).stream()
                    .filter(
                        List.of(Opcodes.LNEG, Opcodes.IXOR, Opcodes.DMUL, Opcodes.ISHL)::contains)
                    .map(Opcode::mnemonic)
                    .distinct()
                    .toList()
                + " "
                + finding.result().reason().getClass().getSimpleName())
        .containsExactlyInAnyOrder(
            "[lneg] CompilerFailed",
            "[ixor] CompilerFailed",
            "[dmul] InvalidCompilerOutput",
            "[ishl] None");
    assertThat(findings)
        .allSatisfy(finding -> {
          assertThat(CodeUnderTest.listOpcodes(finding.tckCase().trial())).hasSizeLessThan(30);
          assertThat(finding.compilation()).isNotNull();
        });
  }

  /** The tool breaks one instruction of a program that has several. */
  @ParameterizedTest
  @CsvSource({"fmul, '[6.5.fmul#sign]', ", "ishl, [], ishl", "dup_x1, [], "})
  void findingCitesOnlyWhatAReplayConfirms(
      String mnemonic, String clauses, String wrongInstruction) {
    ProbedTarget target =
        probe(
            createTool(opcode ->
                !Opcode.mnemonic(opcode).equals(mnemonic)
                    ? opcode
                    : opcode == Opcodes.FMUL
                        ? Opcodes.FADD
                        : opcode == Opcodes.ISHL ? Opcodes.ISHR : Opcodes.DUP),
            false);
    Case tckCase =
        tckCase(CaseFixtures.OVERFLOW, "finding")
            .valid(
                program(
                    classFile("Test")
                        .entryPoint(
                            "()I",
                            code -> {
                              code.ldc(-7f)
                                  .ldc(0f)
                                  .op(Opcode.FMUL, Opcode.FNEG, Opcode.F2I)
                                  .push(1);
                              code.op(Opcode.IADD)
                                  .push(3)
                                  .op(Opcode.DUP_X1, Opcode.POP, Opcode.ISHL, Opcode.IRETURN);
                            })),
                returns(6))
            .withClauses(List.of());
    try (CaseExecutor executor = new CaseExecutor(target);
        Oracle oracle = new Oracle(REFERENCE)) {
      Result failure = executor.executeCase(tckCase);

      Result attributed =
          new Reducer(REFERENCE, oracle, executor, () -> false)
              .attributeClauses(new Finding(tckCase, failure))
              .result();

      assertThat(attributed.status()).isEqualTo(Status.FAILED);
      assertThat(attributed.clauses()).hasToString(clauses);
      assertThat(attributed.evidence().wrongInstruction()).isEqualTo(wrongInstruction);
    }
  }

  @Test
  void aCorrectToolHasNoFinding() {
    FuzzRun run =
        new FuzzRun(
            probe(createTool(opcode -> opcode), false),
            new Fuzzer.Limits(150, null, Shard.WHOLE, false),
            1);

    assertThat(run.findings).isEmpty();
    assertThat(run.statistics.statusCounts().get(Status.PASSED)).isGreaterThan(130);
  }
}
