package org.jvmtck.tck.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.tck.cli.CaseFixtures.createExitingTrial;
import static org.jvmtck.tck.cli.CaseFixtures.createTrial;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.process.RelocatableProgram.Obstacle;
import org.jvmtck.verifier.classfile.ClassFile;

class RelocatableProgramTest {
  private static final String TAG = PackedProgram.formatTag(7);

  private static Trial createTrialWith(Outcome outcome, ClassBuilder... others) {
    List<ClassBuilder> classes = new ArrayList<>(List.of(others));
    classes.add(classFile("Test").entryPoint(code -> code.op(RETURN)));
    return Trial.of(program(classes), outcome);
  }

  private static Map<String, byte[]> relocate(Trial trial) {
    Map<String, byte[]> classes = new HashMap<>();
    RelocatableProgram.of(trial).orElseThrow().relocateInto(classes, TAG, Set.of());
    return classes;
  }

  @Test
  void keepsPackageAndEveryByteAfterTheConstantPool() {
    // The field's name index is out of range, and the file has bytes after its end.
    ClassBuilder invalid =
        classFile("p/Outer$Inner")
            .field(ACC_STATIC, "next", "[Lp/Outer$Inner;")
            .edit(raw -> raw.fields.getFirst().nameIndex = 999)
            .editBytes(bytes -> Arrays.copyOf(bytes, bytes.length + 3));
    byte[] original = invalid.bytes();

    Map<String, byte[]> classes =
        relocate(createTrialWith(Outcome.fails(ClassFormatError.class), invalid));

    assertThat(classes).containsOnlyKeys("M_pk0007_ain", "T_pk0007_est", "p/O_pk0007_uter$Inner");
    byte[] relocated = classes.get("p/O_pk0007_uter$Inner");
    assertThat(ClassFile.read(relocated).getFields().getFirst().getDescriptor())
        .isEqualTo("[Lp/O_pk0007_uter$Inner;");
    int tailLength = 8 + 2 + 8 + 2 + 2 + 3;
    assertThat(relocated)
        .hasSize(original.length + 2 * TAG.length())
        .endsWith(Arrays.copyOfRange(original, original.length - tailLength, original.length));
  }

  @Test
  void separatesClassNameFromEqualDescriptorUnlessAnIndexMayBeOutOfRange() {
    ClassBuilder shared = classFile("I").field(ACC_STATIC, "count", "I");

    ClassFile file =
        ClassFile.read(relocate(createTrialWith(Outcome.prints(), shared)).get("I" + TAG));

    assertThat(file.getName()).isEqualTo("I" + TAG);
    assertThat(file.getFields().getFirst().getDescriptor()).isEqualTo("I");
    assertThat(
            RelocatableProgram.findObstacle(
                createTrialWith(Outcome.fails(ClassFormatError.class), shared)))
        .contains(Obstacle.FIXED_CONSTANT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int",
        "Code",
        "p//A",
        "Test;",
        "\u00c4",
        "java/lang/Mine",
        "NameOfMoreThanTwentyFourCharacters"
      })
  void isolatesUnusualClassName(String name) {
    assertThat(RelocatableProgram.findObstacle(createTrialWith(Outcome.prints(), classFile(name))))
        .contains(Obstacle.UNUSUAL_NAME);
  }

  @Test
  void isolatesProgramsWhoseNamesBytesOrProcessMatter() {
    Trial plain = createTrialWith(Outcome.prints());
    Map<Trial, Obstacle> expected =
        Map.of(
            plain.in(new OwnProcess(List.of(), 0)),
            Obstacle.OWN_PROCESS,
            createTrialWith(Outcome.fails(StackOverflowError.class)),
            Obstacle.RESOURCES,
            createTrialWith(
                Outcome.prints(), classFile("A").editBytes(bytes -> Arrays.copyOf(bytes, 12))),
            Obstacle.UNREADABLE_POOL,
            createTrialWith(Outcome.prints(), classFile("Aa"), classFile("BB")),
            Obstacle.UNUSUAL_NAME,
            createTrial(code -> code.print(TAG).op(RETURN)),
            Obstacle.FIXED_CONSTANT,
            createExitingTrial(),
            Obstacle.LIBRARY,
            createTrial(code ->
                code.push("text")
                    .invoke(INVOKEVIRTUAL, "java/lang/String", "intern", "()Ljava/lang/String;")
                    .op(POP, RETURN)),
            Obstacle.LIBRARY,
            createTrial(code ->
                code.push("Missing")
                    .invoke(
                        INVOKESTATIC,
                        "java/lang/Class",
                        "forName",
                        "(Ljava/lang/String;)Ljava/lang/Class;")
                    .op(POP, RETURN)),
            Obstacle.LIBRARY);

    assertThat(RelocatableProgram.findObstacle(plain)).isEmpty();
    expected.forEach(
        (trial, obstacle) -> assertThat(RelocatableProgram.findObstacle(trial)).contains(obstacle));
  }

  @Test
  void findsShapeOfClassWhoseAttributeClaimsTwoGigabytes() {
    ClassBuilder invalid =
        classFile("A")
            .asm(writer -> writer.visitSource("A.java", null))
            .editBytes(bytes ->
                ByteBuffer.wrap(bytes).putInt(bytes.length - 6, Integer.MAX_VALUE).array());

    assertThat(
            ProgramShape.of(createTrialWith(Outcome.fails(ClassFormatError.class), invalid))
                .expectedErrors())
        .containsExactly(ClassFormatError.class);
  }

  @Test
  void packsNearlyAllProgramsThatNeedNoCapability() {
    List<Case> cases = BuiltInCases.listAll();
    List<Optional<RelocatableProgram>> programs =
        IntStream.range(0, cases.size() / 10)
            .mapToObj(index -> cases.get(10 * index))
            .filter(tckCase -> tckCase.requires().isEmpty())
            .flatMap(tckCase ->
                Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin())))
            .map(RelocatableProgram::of)
            .toList();

    assertThat(programs).filteredOn(Optional::isEmpty).hasSizeLessThan(programs.size() / 40);
  }
}
