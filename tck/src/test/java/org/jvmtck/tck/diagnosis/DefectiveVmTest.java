package org.jvmtck.tck.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.mutant.DefectiveVm.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.tck.cli.CaseFixtures;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.mutant.DefectiveVm;
import org.jvmtck.tck.mutant.DiagnosedRun;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RootCauses;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;
import org.objectweb.asm.Type;

/** A JVM that lacks or breaks one thing has that thing as its first root cause. */
class DefectiveVmTest {
  private static final int MAX_BROKEN_CLAUSES = 3;

  @AutoClose private static final DiagnosedRun RUN = new DiagnosedRun();

  /** Each double, and a section whose cases meet its defect. */
  static Stream<Arguments> listDoubles() {
    return Stream.of(
        arguments(createLackingOpcode(NEW), "5.5"),
        arguments(createLackingOpcode(DUP), "5.4.6"),
        arguments(createLackingOpcode(SWAP), "6.5.iadd"),
        arguments(createLackingOpcode(GOTO), "6.5.iadd"),
        arguments(createLackingOpcode(IFEQ), "6.5.idiv#zero-divisor"),
        arguments(createLackingOpcode(GETSTATIC), "6.5.iadd"),
        arguments(createLackingOpcode(RETURN), "6.5.iadd"),
        arguments(createLackingOpcode(INVOKEVIRTUAL), "6.5.iadd"),
        arguments(createLackingOpcode(ILOAD_1), "2.6.1"),
        arguments(createLackingOpcode(LDC2_W), "6.5.ladd"),
        arguments(createLackingOpcode(ATHROW), "2.10"),
        arguments(createLackingOpcode(RET), "6.5.jsr"),
        arguments(createLackingOpcode(MONITOREXIT), "2.11.10"),
        arguments(createLackingOpcode(INVOKEDYNAMIC), "5.4.3.6"),
        arguments(createRejectingOpcode(ASTORE_1), "6.5.iadd"),
        arguments(createRejectingOpcode(LOOKUPSWITCH), "4.10.1.9#lookupswitch-operands"),
        arguments(createReplacingOpcode(IAND, IOR), "6.5.fadd"),
        arguments(createReplacingOpcode(MONITORENTER, POP), "6.5.monitorexit"),
        arguments(createWrongResult(BIPUSH, Type.INT_TYPE), "6.5.bipush"),
        arguments(createWrongResult(LMUL, Type.LONG_TYPE), "6.5.lmul"),
        arguments(createWrongResult(F2D, Type.DOUBLE_TYPE), "6.5.f2d"),
        arguments(createWrongOperand(IF_ICMPLT, Type.INT_TYPE), "6.5.if_icmp_cond#lt"),
        arguments(createReplacingOpcode(IALOAD, POP, ICONST_0, IALOAD), "6.5.iaload"),
        arguments(createStubMethod(ClassLoader.class, "findLoadedClass"), "5.3.5#already-loaded"),
        arguments(createLackingMethod(ClassLoader.class, "defineClass"), "5.3.2"),
        arguments(
            createLackingFeature(
                "subinterfaces",
                "superinterfaces of its interfaces",
                type -> type.interfaces.removeIf(_ -> (type.access & ACC_INTERFACE) != 0)),
            "5.4.6#maximally-specific"),
        arguments(createLackingMethod(Float.class, "floatToRawIntBits"), "6.5.fadd"),
        arguments(createLackingMethod(String.class, "charAt"), "4.4.7"),
        arguments(createLackingMethod(Thread.class, "join"), "2.11.10"),
        arguments(createLackingMethod(Class.class, "getDeclaredMethods"), "4.7.8"),
        arguments(createWrongMethod(Object.class, "notify", POP), "6.5.monitorexit"),
        arguments(createWrongMethod(Double.class, "doubleToRawLongBits", D2L), "6.5.dadd"),
        arguments(createWrongMethod(String.class, "length", POP, ICONST_0), "4.4.7"),
        arguments(
            createWrongMethod(Throwable.class, "getCause", POP, ACONST_NULL), "5.5#wrapped-cause"),
        arguments(
            createLackingFeature(
                "exception handlers",
                "exception handlers",
                type -> type.methods.forEach(method -> method.tryCatchBlocks.clear())),
            "2.10"),
        arguments(
            createLackingFeature(
                "class initializers",
                "<clinit>",
                type -> type.methods.removeIf(method -> method.name.equals("<clinit>"))),
            "5.5"),
        arguments(
            createLackingFeature(
                "ConstantValue on a field that is not final",
                "`ConstantValue` is ignored on a static field that is not final",
                type ->
                    type.fields.forEach(field ->
                        field.value = (field.access & ACC_FINAL) == 0 ? null : field.value)),
            "4.7.2#assigned"),
        arguments(
            createLackingFeature(
                "default methods",
                "default methods",
                type ->
                    type.methods.removeIf(method ->
                        (type.access & ACC_INTERFACE) != 0
                            && (method.access & (ACC_STATIC | ACC_ABSTRACT)) == 0)),
            "5.4.6"),
        arguments(
            createLackingFeature(
                "synchronized methods",
                "synchronized methods",
                type -> type.methods.forEach(method -> method.access &= ~ACC_SYNCHRONIZED)),
            "2.11.10"),
        arguments(
            createLackingFeature("nestmates", "nestmates", type -> type.nestMembers = null),
            "5.4.4#nest-shared-host"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listDoubles")
  void namesTheDefectFirstAndMarksFewClauses(DefectiveVm vm, String relatedSection) {
    List<PlannedCase> cases =
        Stream.of(
                DiagnosedRun.sampleCases(tckCase -> tckCase.isUnder(relatedSection), 16).stream(),
                DiagnosedRun.sampleCases(tckCase -> !tckCase.isUnder(relatedSection), 12).stream(),
                DiagnosedRun.generateCases(1))
            .flatMap(part -> part)
            .toList();

    RootCauses causes = RootCauses.of(RUN.run(vm, cases, Expectations.NONE));

    assertThat(causes.listAll()).isNotEmpty();
    assertThat(causes.listAll().getFirst().cause().summary()).contains(vm.subject());
    assertThat(causes.listBrokenClauses("double")).hasSizeLessThanOrEqualTo(MAX_BROKEN_CLAUSES);
  }

  /** The harness has {@code astore_1} on a path that only an unexpected error takes. */
  @Test
  void blocksOnlyTheCasesThatExecuteTheInstruction() {
    List<PlannedCase> cases =
        DiagnosedRun.sampleCases(tckCase -> tckCase.isUnder("6.5.idiv#zero-divisor"), 5);

    assertThat(RUN.run(createLackingOpcode(ASTORE_1), cases, Expectations.NONE))
        .hasSameSizeAs(cases)
        .extracting(Result::status)
        .containsOnly(Status.PASSED);
  }

  /** With {@code ior} for {@code iand}, this case would pass. */
  @Test
  void dependentCaseDoesNotRunWithoutAnExpectationsFile() {
    PlannedCase dependent =
        PlannedCase.of(
            tckCase(CaseFixtures.OVERFLOW, "dependent")
                .valid(
                    program(
                        classFile("Test")
                            .entryPoint("()I", code -> code.push(1).push(1).op(IAND, IRETURN))),
                    returns(1)));

    assertThat(RUN.run(createReplacingOpcode(IAND, IOR), List.of(dependent), Expectations.NONE))
        .extracting(Result::caseId, Result::status)
        .containsExactly(
            tuple("prerequisite/iand", Status.FAILED), tuple(dependent.id(), Status.BLOCKED));
  }

  /** Seven of the cases would pass in spite of the wrong method. */
  @Test
  void libraryMethodIsCheckedBeforeTheCasesThatUseIt() {
    assertThat(
            RUN.run(
                createWrongMethod(String.class, "length", POP, ICONST_0),
                listLengthCases(),
                Expectations.NONE))
        .filteredOn(result -> !result.isPrerequisite())
        .extracting(Result::status)
        .hasSize(8)
        .containsOnly(Status.BLOCKED);
  }

  /** Without that capability, the check of {@code length} runs once the first case has failed. */
  @Test
  void caseThatPassesInSpiteOfALateCheckDoesSoInAnyOrder() {
    Target target = RUN.createTarget(createWrongMethod(String.class, "length", POP, ICONST_0));
    ProbedTarget probed = ProbedTarget.probe(target, null, Expectations.NONE);
    Profile profile = probed.profile().without(Capability.CORE_LIBRARY);

    assertThat(
            RUN.run(
                new ProbedTarget(target, profile, false, probed.expectations(), null),
                listLengthCases()))
        .filteredOn(result -> !result.isPrerequisite() && result.status() != Status.PASSED)
        .extracting(Result::caseId, Result::status)
        .containsExactly(tuple("6.5.idiv/length-0", Status.BLOCKED));
  }

  private static List<PlannedCase> listLengthCases() {
    return IntStream.range(0, 8)
        .mapToObj(index -> createLengthCase("length-" + index, index == 0 ? "abc" : ""))
        .toList();
  }

  private static PlannedCase createLengthCase(String name, String text) {
    return PlannedCase.of(
        tckCase(CaseFixtures.OVERFLOW, name)
            .valid(
                program(
                    classFile("Test")
                        .entryPoint(
                            "()I",
                            code ->
                                code.push(text)
                                    .invoke(INVOKEVIRTUAL, "java/lang/String", "length", "()I")
                                    .op(IRETURN))),
                returns(text.length())));
  }

  @Test
  void aLibraryGapBlocksCasesAndBreaksNoClause() {
    List<PlannedCase> cases =
        DiagnosedRun.sampleCases(
            tckCase ->
                tckCase.isUnder("6.5.monitorexit")
                    && PrerequisiteChecker.listContained(tckCase)
                        .contains("java.lang.Object.notify"),
            10);

    List<Result> results =
        RUN.run(createWrongMethod(Object.class, "notify", POP), cases, Expectations.NONE);

    assertThat(results)
        .filteredOn(result -> !result.isPrerequisite())
        .extracting(Result::status)
        .contains(Status.BLOCKED)
        .isSubsetOf(Status.BLOCKED, Status.PASSED);
    assertThat(RootCauses.of(results).listBrokenClauses("double")).isEmpty();
  }
}
