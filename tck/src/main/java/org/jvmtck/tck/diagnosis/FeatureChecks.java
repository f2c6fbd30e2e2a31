package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC2_W_DOUBLE;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC_CLASS;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC_FLOAT;
import static org.jvmtck.spec.clauses.DataTypeClauses.ROUNDS_EACH_RESULT;
import static org.jvmtck.spec.clauses.ExceptionClauses.EXCEPTION_PROPAGATES;
import static org.jvmtck.spec.clauses.ExceptionClauses.HANDLER_CATCHES_ANY;
import static org.jvmtck.spec.clauses.ExceptionClauses.HANDLER_COVERS_RANGE;
import static org.jvmtck.spec.clauses.ExceptionClauses.HANDLER_MATCHES_CLASS;
import static org.jvmtck.spec.clauses.ExceptionClauses.HANDLER_TABLE_ORDER;
import static org.jvmtck.spec.clauses.InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.LOCALS_STATIC_PARAMETERS;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.OPERAND_STACK_ORDER;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.jvmtck.tck.diagnosis.VmFeature.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.diagnosis.Check.Variant;
import org.objectweb.asm.Type;

/** The plainest cases of the {@link VmFeature}s about values, constants and exception handlers. */
final class FeatureChecks {
  static final Check SMALLEST_PROGRAM_CHECK =
      createCheck(
          SMALLEST_PROGRAM,
          INSTRUCTIONS_RUN_IN_ORDER,
          "the smallest program fails",
          expectLines(_ -> {}));

  private FeatureChecks() {}

  /** The checks that come before those of the instructions, which use these features. */
  static List<Check> listBasic() {
    return List.of(
        createCheck(
            LONG_VALUES,
            OPERAND_STACK_ORDER,
            "`long` values fail",
            expectNumber(LCONST_1, L2I, LCMP)),
        createCheck(
            FLOAT_VALUES,
            ROUNDS_EACH_RESULT,
            "`float` values fail",
            expectNumber(FCONST_1, F2I, FCMPL)),
        createCheck(
            DOUBLE_VALUES,
            ROUNDS_EACH_RESULT,
            "`double` values fail",
            expectNumber(DCONST_1, D2I, DCMPL)));
  }

  static List<Check> listCommon() {
    return List.of(
        createCheck(
            SEVERAL_ARGUMENTS,
            LOCALS_STATIC_PARAMETERS,
            "passing several arguments fails",
            expectArgument(applyOpcode(ALOAD_0), "first", "first", "second"),
            expectArgument(applyOpcode(ILOAD_0), 1, 1, 2)),
        createCheck(
            FLOAT_CONSTANTS, LDC_FLOAT, "`ldc` of a float fails", expectValue(pushValues(7f), 7f)),
        createCheck(
            DOUBLE_CONSTANTS,
            LDC2_W_DOUBLE,
            "`ldc2_w` of a double fails",
            expectValue(pushValues(7d), 7d)),
        createCheck(
            CLASS_CONSTANTS,
            LDC_CLASS,
            "`ldc` of a class fails",
            expectConstant(Type::getObjectType)),
        createCheck(
            EXCEPTION_HANDLERS,
            HANDLER_COVERS_RANGE,
            "exception handlers fail: no exception is caught",
            expectCaught(RUNTIME_EXCEPTION),
            expectLines(
                printIfCaught("java/lang/ArithmeticException", true, applyOpcode(IDIV, 1, 0)),
                CAUGHT),
            expectLines(
                printIfCaught(null, true, code -> code.op(ACONST_NULL, ARRAYLENGTH)), CAUGHT)),
        createCheck(
            HANDLERS_OF_SUPERCLASSES,
            HANDLER_MATCHES_CLASS,
            "an exception handler does not catch a subclass",
            expectCaught("java/lang/Throwable")),
        createCheck(
            HANDLERS_OF_ANY_CLASS,
            HANDLER_CATCHES_ANY,
            "an exception handler without a catch type fails",
            expectLines(printIfCaught(null, false, CheckSnippets::throwRuntimeException), CAUGHT)),
        createCheck(
            SEVERAL_HANDLERS,
            HANDLER_TABLE_ORDER,
            "the second exception handler of a method fails",
            expectLines(
                code -> {
                  code.label("first")
                      .print("first")
                      .label("second")
                      .then(CheckSnippets::throwRuntimeException);
                  code.label("unused").op(RETURN).label("catch").print(CAUGHT);
                  code.handler("first", "second", "unused", RUNTIME_EXCEPTION)
                      .handler("second", "unused", "catch", RUNTIME_EXCEPTION);
                },
                "first",
                CAUGHT)),
        createCheck(
            EXCEPTION_PROPAGATION,
            EXCEPTION_PROPAGATES,
            "an exception does not reach the caller's handler",
            name ->
                CheckProgram.of(
                    classFile(name)
                        .method(ACC_STATIC, "print", "()V", CheckSnippets::throwRuntimeException),
                    printIfCaught(RUNTIME_EXCEPTION, true, callPrint(INVOKESTATIC, name)),
                    prints(CAUGHT))));
  }

  static Check createCheck(VmFeature feature, Clause clause, String summary, Variant... variants) {
    return Check.ofClause(feature.toString(), feature.toString(), clause, summary, variants);
  }

  /** No opcode is in both variants, so they fail only if the whole type does. */
  private static Variant[] expectNumber(int one, int toInt, int compare) {
    return new Variant[] {
      expectValue(code -> code.op(one, toInt), 1),
      expectValue(code -> code.op(one - 1, one - 1, compare), 0)
    };
  }

  static Variant expectConstant(Function<String, Object> constant) {
    return name ->
        CheckProgram.of(
            classFile(name),
            code -> code.ldc(constant.apply(name)).jump(IFNULL, "end").print("loaded").label("end"),
            prints("loaded"));
  }

  private static Variant expectCaught(String catchType) {
    return expectLines(
        printIfCaught(catchType, false, CheckSnippets::throwRuntimeException), CAUGHT);
  }
}
