package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.AASTORE_COMPATIBLE;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.ARRAYLENGTH_NULL_ARRAY;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.IALOAD_BOUNDS;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.NEWARRAY_NEGATIVE_SIZE;
import static org.jvmtck.spec.clauses.ClassFileClauses.MAGIC;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_WRAPS;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_ABSTRACT;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.IDIV_ZERO_DIVISOR;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_ABSTRACT;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_CIRCULAR;
import static org.jvmtck.spec.clauses.MonitorClauses.MONITOREXIT_NOT_OWNER;
import static org.jvmtck.spec.clauses.OperandClauses.IRETURN_OPERANDS;
import static org.jvmtck.spec.clauses.ResolutionClauses.CLASS_RESOLUTION_LOADS;
import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.TypeTestClauses.CHECKCAST_FAILS;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.T_INT;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Reason;
import org.objectweb.asm.Type;

/**
 * The plainest cases in which a JVM throws each error. Where several instructions or rules lead to
 * it, each variant has another, so that one missing test does not count as the lack of them all.
 */
final class ErrorChecks {
  private static final String OTHER = "Other";

  private ErrorChecks() {}

  static List<Check> listRunTimeExceptions() {
    Consumer<Code> ints = code -> code.push(1).immediate(NEWARRAY, T_INT);
    Consumer<Code> strings = code -> code.push(1).type(ANEWARRAY, STRING);
    return List.of(
        createExceptionCheck(
            ArithmeticException.class,
            IDIV_ZERO_DIVISOR,
            applyOpcode(IDIV, 1, 0),
            applyOpcode(LREM, 1L, 0L)),
        createExceptionCheck(
            NullPointerException.class,
            ARRAYLENGTH_NULL_ARRAY,
            code -> code.op(ACONST_NULL, ARRAYLENGTH),
            code -> code.op(ACONST_NULL).invoke(INVOKEVIRTUAL, OBJECT, "hashCode", "()I")),
        createExceptionCheck(
            ArrayIndexOutOfBoundsException.class,
            IALOAD_BOUNDS,
            ints.andThen(applyOpcode(IALOAD, 1)),
            strings.andThen(applyOpcode(AASTORE, 1, "text"))),
        createExceptionCheck(
            NegativeArraySizeException.class,
            NEWARRAY_NEGATIVE_SIZE,
            code -> code.push(-1).immediate(NEWARRAY, T_INT),
            code -> code.push(-1).type(ANEWARRAY, STRING)),
        createExceptionCheck(
            IllegalMonitorStateException.class,
            MONITOREXIT_NOT_OWNER,
            code -> code.construct(OBJECT).op(MONITOREXIT)),
        createExceptionCheck(
            ClassCastException.class,
            CHECKCAST_FAILS,
            code -> code.construct(OBJECT).type(CHECKCAST, STRING)),
        createExceptionCheck(
            ArrayStoreException.class,
            AASTORE_COMPATIBLE,
            strings.andThen(code -> code.push(0).construct(OBJECT).op(AASTORE))));
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  private static Check createExceptionCheck(
      Class<?> exception, Clause clause, Consumer<Code>... steps) {
    String name = VmFeature.formatThrows(exception.getName());
    return Check.ofClause(
        name,
        name,
        clause,
        describeMissingError(exception),
        Stream.of(steps)
            .map(step ->
                expectLines(printIfCaught(Type.getInternalName(exception), true, step), CAUGHT))
            .toArray(Check.Variant[]::new));
  }

  private static String describeMissingError(Class<?> error) {
    return "does not throw `" + error.getSimpleName() + "`";
  }

  /**
   * These and the linkage errors have the usual harness, so a target may also exit at the error.
   */
  static List<Check> listRejections() {
    return List.of(
        createRejectionCheck(
            VerifyError.class,
            IRETURN_OPERANDS,
            "accepts invalid classes: no verifier",
            type -> type.method(ACC_STATIC, "unused", "()I", code -> code.op(FCONST_0, IRETURN)),
            type -> type.method(ACC_STATIC, "unused", "()I", code -> code.maxs(1, 0).op(IRETURN)),
            type -> type.method(ACC_STATIC, "unused", "()V", code -> code.maxs(0, 0).op(NOP))),
        createRejectionCheck(
            ClassFormatError.class,
            MAGIC,
            "accepts malformed classes: no format checks",
            type -> type.edit(raw -> raw.magic = 0),
            type -> type.field(ACC_STATIC, "x", "I").field(ACC_STATIC, "x", "I"),
            type -> type.field(ACC_STATIC, "x", "?")));
  }

  static List<Check> listLinkageErrors() {
    Consumer<Code> call = code -> code.invoke(INVOKESTATIC, OTHER, "print", "()V");
    Consumer<Code> read = code -> code.field(GETSTATIC, OTHER, "x", "I");
    Consumer<Code> create = code -> code.type(NEW, OTHER);
    return List.of(
        createLinkageCheck(
            NoClassDefFoundError.class,
            CLASS_RESOLUTION_LOADS,
            () -> List.of(buildProgram(call), buildProgram(create))),
        createLinkageCheck(
            NoSuchFieldError.class,
            FIELD_NOT_FOUND,
            () -> List.of(buildProgram(read, classFile(OTHER)))),
        createLinkageCheck(
            NoSuchMethodError.class,
            METHOD_NOT_FOUND,
            () -> List.of(buildProgram(call, classFile(OTHER)))),
        createLinkageCheck(
            IllegalAccessError.class,
            ACCESS_PACKAGE_CLASS,
            () ->
                List.of(
                    buildProgram(
                        code -> code.type(NEW, "p/Hidden"), classFile("p/Hidden").access(0)),
                    buildProgram(call, buildOtherClass(ACC_PRIVATE | ACC_STATIC)),
                    buildProgram(
                        read, classFile(OTHER).field(ACC_PRIVATE | ACC_STATIC, "x", "I")))),
        createLinkageCheck(
            IncompatibleClassChangeError.class,
            INVOKESTATIC_INSTANCE,
            () ->
                List.of(
                    buildProgram(call, buildOtherClass(ACC_PUBLIC)),
                    buildProgram(read, classFile(OTHER).field(ACC_PUBLIC, "x", "I")),
                    buildProgram(create, classFile(OTHER).implementing(OBJECT)))),
        createLinkageCheck(
            InstantiationError.class,
            NEW_ABSTRACT,
            () ->
                List.of(
                    buildProgram(create, classFile(OTHER).access(ACC_PUBLIC | ACC_ABSTRACT)),
                    buildProgram(create, interfaceFile(OTHER)))),
        createLinkageCheck(
            AbstractMethodError.class,
            INVOKEVIRTUAL_ABSTRACT,
            () ->
                Stream.of(INVOKEVIRTUAL, INVOKEINTERFACE)
                    .map(opcode ->
                        buildProgram(
                            code -> code.construct(OTHER).invoke(opcode, "Base", "print", "()V"),
                            (opcode == INVOKEVIRTUAL
                                    ? classFile(OTHER).extending("Base")
                                    : classFile(OTHER).implementing("Base"))
                                .constructor(),
                            (opcode == INVOKEVIRTUAL
                                    ? classFile("Base").access(ACC_ABSTRACT).constructor()
                                    : interfaceFile("Base"))
                                .method(ACC_PUBLIC | ACC_ABSTRACT, "print", "()V")))
                    .toList()),
        // A JVM without this check usually hangs, so it has one variant, which runs on demand.
        createLinkageCheck(
                ClassCircularityError.class,
                DERIVATION_CIRCULAR,
                () ->
                    List.of(
                        buildProgram(
                            create,
                            classFile(OTHER).extending("Base"),
                            classFile("Base").extending(OTHER))))
            .withCondition(_ -> false),
        createLinkageCheck(
            ExceptionInInitializerError.class,
            INITIALIZE_WRAPS,
            () ->
                List.of(
                    buildProgram(
                        call,
                        buildOtherClass(ACC_STATIC)
                            .initializer(CheckSnippets::throwRuntimeException)))));
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  private static Check createRejectionCheck(
      Class<?> error, Clause clause, String summary, UnaryOperator<ClassBuilder>... defects) {
    // As in most cases, the entry class has the defect. A target that exits at the probe's invalid
    // class, which is another, may have no recognizable message for this one.
    Supplier<ClassBuilder> entry =
        () -> classFile("Test").entryPoint(code -> code.print("called").op(RETURN));
    return createCheck(
        error,
        clause,
        summary,
        () ->
            Stream.of(defects)
                .map(defect ->
                    tckCase(clause, "plainest")
                        .invalid(
                            program(defect.apply(entry.get())),
                            fails(error),
                            program(entry.get()),
                            prints("called")))
                .toList());
  }

  private static Check createLinkageCheck(
      Class<?> error, Clause clause, Supplier<List<Program>> programs) {
    return createCheck(
        error,
        clause,
        describeMissingError(error),
        () ->
            programs.get().stream()
                .map(program -> tckCase(clause, "plainest").valid(program, fails(error)))
                .toList());
  }

  private static Check createCheck(
      Class<?> error, Clause clause, String summaryIfAccepted, Supplier<List<Case>> variants) {
    String name = VmFeature.formatThrows(error.getName());
    return new Check(
        name,
        name,
        variants,
        null,
        result ->
            new Cause(
                Cause.Kind.PREREQUISITE,
                result.reason() instanceof Reason.InvalidClassAccepted
                    ? summaryIfAccepted
                    : describeMissingError(error),
                List.of(clause.id())));
  }

  private static Program buildProgram(Consumer<Code> steps, ClassBuilder... others) {
    return program(
        Stream.concat(
                Stream.of(classFile("Test").entryPoint(code -> code.then(steps).op(RETURN))),
                Stream.of(others))
            .toList());
  }

  private static ClassBuilder buildOtherClass(int methodAccess) {
    return classFile(OTHER)
        .method(methodAccess, "print", "()V", code -> code.print("called").op(RETURN));
  }
}
