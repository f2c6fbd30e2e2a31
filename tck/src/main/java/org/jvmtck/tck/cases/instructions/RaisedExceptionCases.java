package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/**
 * Exceptions that instructions raise are found and caught as thrown ones are (2.10). A VM has a
 * separate path for each instruction, so each is tried.
 */
final class RaisedExceptionCases extends CaseProvider {
  @Override
  protected void addCases() {
    addAll(
        ThrowingInstruction.listAll().stream()
            .flatMap(throwing ->
                Stream.of(
                    buildExactRangeCase(throwing),
                    buildPreciseExceptionCase(throwing),
                    buildCaughtByInvokerCase(throwing))));
    addAll(
        ThrowingInstruction.listOnePerException().stream()
            .map(RaisedExceptionCases::buildOrdinaryExceptionCase));
  }

  private static Case buildExactRangeCase(ThrowingInstruction throwing) {
    return tckCase(HANDLER_COVERS_RANGE, "only the range around " + throwing.name() + " applies")
        .valid(
            ThrowingInstruction.buildProgramWithInterface(
                ThrowingInstruction.buildHostClass(
                    HandlerSearchCases.throwInAdjacentRanges(
                        throwing.operands(), throwing.instruction(), throwing::dropResult))),
            prints(HandlerSearchCases.AROUND));
  }

  /** A local, a static field and an array component are each set before and after the exception. */
  private static Case buildPreciseExceptionCase(ThrowingInstruction throwing) {
    Function<Integer, Consumer<Code>> setAll =
        value ->
            code ->
                code.push(value)
                    .op(ISTORE_0)
                    .push(value)
                    .field(PUTSTATIC, TEST, "state", "I")
                    .op(ALOAD_1, ICONST_0)
                    .push(value)
                    .op(IASTORE);
    Consumer<Code> body =
        code -> {
          code.push(1).then(ComponentType.INT::emitNewArray).op(ASTORE_1).then(setAll.apply(1));
          code.then(
              printCompletedOrCaught(
                  throwing.exception(),
                  tried ->
                      tried
                          .then(setAll.apply(2))
                          .then(throwing::emitThrowingCode)
                          .then(setAll.apply(3))));
          code.op(ILOAD_0).printValue("I").field(GETSTATIC, TEST, "state", "I").printValue("I");
          code.op(ALOAD_1, ICONST_0).then(ComponentType.INT::printComponent);
        };
    return tckCase(EXCEPTIONS_ARE_PRECISE, "effects stop at " + throwing.name())
        .valid(
            ThrowingInstruction.buildProgramWithInterface(
                ThrowingInstruction.buildHostClass(body).field(ACC_STATIC, "state", "I")),
            prints(formatCaught(throwing.exception()), 2, 2, 2));
  }

  private static Case buildCaughtByInvokerCase(ThrowingInstruction throwing) {
    return tckCase(
            RAISED_EXCEPTIONS_ARE_CAUGHT, "the invoker catches what " + throwing.name() + " raised")
        .citing(EXCEPTION_PROPAGATES)
        .valid(
            ThrowingInstruction.buildProgramWithInterface(
                ThrowingInstruction.buildHostClass(
                        printCompletedOrCaught(
                            throwing.exception(), callTestMethod("callee", "()V")))
                    .method(
                        ACC_STATIC,
                        "callee",
                        "()V",
                        code ->
                            code.then(
                                    printCompletedOrCaught(Error.class, throwing::emitThrowingCode))
                                .op(RETURN))),
            prints(formatCaught(throwing.exception())));
  }

  private static Case buildOrdinaryExceptionCase(ThrowingInstruction throwing) {
    Consumer<Code> body =
        code -> {
          code.label("try").then(throwing::emitThrowingCode).op(RETURN);
          code.label("first").op(DUP, ASTORE_0).label("again").op(ATHROW);
          code.label("second").op(DUP, ALOAD_0).then(printSameOrDistinct());
          code.type(INSTANCEOF, Type.getInternalName(throwing.exception())).printValue("I");
          code.handler("try", "first", "first", "java/lang/Exception");
          code.handler("again", "second", "second", "java/lang/RuntimeException");
        };
    return tckCase(
            RAISED_EXCEPTIONS_ARE_CAUGHT, "what " + throwing.name() + " raised can be thrown again")
        .valid(program(ThrowingInstruction.buildHostClass(body)), prints("same", 1));
  }
}
