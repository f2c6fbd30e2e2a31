package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.valid.CodeInsertion;
import org.jvmtck.generators.valid.ValidProgram;

/**
 * What a defect adds to a valid program. Each injector runs twice: for the defective program and
 * for its twin.
 */
final class InjectionContext {
  /** A class that a defect adds, and that the program initializes before all else. */
  static final String SUBJECT_CLASS = "Subject";

  /** The method that a defect adds to the test class. Nothing calls it. */
  static final String INJECTED_METHOD = "planted";

  static final int VARIANT_COUNT = 1 << 12;

  /** Two numbers below {@link #VARIANT_COUNT} that choose among the ways to write a defect. */
  record Variant(int first, int second) {}

  final boolean isDefective;
  final Set<Capability> requires = EnumSet.noneOf(Capability.class);

  private final int version;
  private final Variant variant;
  private final List<Consumer<ClassBuilder>> testEdits = new ArrayList<>();
  private final List<ClassBuilder> addedClasses = new ArrayList<>();
  private CodeInsertion insertion = (code, local) -> {};
  private boolean isInline;

  InjectionContext(Defect defect, boolean isDefective, int version, Variant variant) {
    this.isDefective = isDefective;
    this.version = version;
    this.variant = variant;
    defect.injector().accept(this);
  }

  /** The one difference between the twin and the defective program. */
  <T> T selectVariant(T valid, T invalid) {
    return isDefective ? invalid : valid;
  }

  /** One of several ways to write the defect: the same one for both programs. */
  <T> T chooseOption(List<T> options) {
    return options.get(variant.first % options.size());
  }

  @SafeVarargs
  final <T> T chooseOption(T... options) {
    return options[variant.first % options.length];
  }

  /** A second such choice, independent of the first. */
  <T> T chooseSecondOption(List<T> options) {
    return options.get(variant.second % options.size());
  }

  /** Inserts code between two statements of any method of the test class. */
  void insertCode(CodeInsertion code) {
    insertion = code;
    isInline = true;
  }

  /** Runs code before all else. */
  void insertPrologue(Consumer<Code> instructions) {
    insertion = (code, local) -> instructions.accept(code);
  }

  /** Adds a static method, written as it stands, with four slots of stack and four of locals. */
  void addMethod(String descriptor, Consumer<Code> instructions) {
    editTestClass(type ->
        type.method(
            ACC_STATIC, INJECTED_METHOD, descriptor, code -> code.maxs(4, 4).then(instructions)));
  }

  void editTestClass(Consumer<ClassBuilder> edit) {
    testEdits.add(edit);
  }

  void editRawTestClass(Consumer<RawClass> edit) {
    editTestClass(type -> type.edit(edit));
  }

  /**
   * For the defective program, changes one item in the first row of the method's exception table.
   */
  void corruptHandler(int item, ToIntFunction<RawClass> invalid) {
    editRawTestClass(raw ->
        raw.editCode(
            INJECTED_METHOD,
            code -> {
              int[] row = code.exceptionTable.get(0);
              row[item] = selectVariant(row[item], invalid.applyAsInt(raw));
            }));
  }

  ClassBuilder addClass(String name) {
    return registerClass(classFile(name));
  }

  ClassBuilder addInterface(String name) {
    return registerClass(interfaceFile(name));
  }

  private ClassBuilder registerClass(ClassBuilder type) {
    addedClasses.add(type.version(version));
    return type;
  }

  ClassBuilder addSubjectClass() {
    return initializeAtStart(addClass(SUBJECT_CLASS));
  }

  ClassBuilder addSubjectInterface() {
    return initializeAtStart(addInterface(SUBJECT_CLASS));
  }

  /** Makes the program start by initializing a class. */
  ClassBuilder initializeAtStart(ClassBuilder type) {
    insertPrologue(code -> code.field(GETSTATIC, type.name(), "touched", "I").op(POP));
    return type.field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "touched", "I");
  }

  /** The classes of {@code program} with this context's insertions and edits applied. */
  List<ClassBuilder> injectInto(ValidProgram program, int pointIndex) {
    return applyEdits(
        isInline
            ? program.buildClassesWithInsertion(insertion, pointIndex)
            : program.buildClassesWithPrologue(insertion));
  }

  /** The classes with only this context's insertions and edits. */
  List<ClassBuilder> buildStandalone() {
    ClassBuilder test = classFile(ValidProgram.TEST_CLASS).version(version);
    return applyEdits(
        List.of(
            test.entryPoint(code ->
                code.maxs(CodeInsertion.MAX_STACK, CodeInsertion.MAX_LOCALS)
                    .then(nested -> insertion.write(nested, 0))
                    .op(RETURN))));
  }

  private List<ClassBuilder> applyEdits(List<ClassBuilder> classes) {
    testEdits.forEach(edit -> edit.accept(classes.get(0)));
    return Stream.concat(classes.stream(), addedClasses.stream()).toList();
  }
}
