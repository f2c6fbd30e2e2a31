package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** {@code athrow}: what it throws, and the frame that the handler finds. */
final class ThrowCases extends CaseProvider {
  private static final String RUNTIME = "java/lang/RuntimeException";

  @Override
  protected void addCases() {
    addAll(Stream.of(ValueType.values()).map(ThrowCases::buildPreservedLocalsCase));
    add(
        tckCase(ATHROW_THROWS, "the handler gets the very object")
            .valid(buildTestProgram(catchAndCompare(code -> code.op(ATHROW))), prints("same")));
    add(
        tckCase(ATHROW_THROWS, "the top of several objects")
            .valid(
                buildTestProgram(catchAndCompare(code -> code.construct(RUNTIME).op(SWAP, ATHROW))),
                prints("same")));
    add(buildUnwindingCase(1));
    add(buildUnwindingCase(100));
    add(
        tckCase(ATHROW_THROWS, "matches by the run-time class")
            .valid(
                program(
                    buildTestClass(
                            printCompletedOrCaught(
                                ArithmeticException.class,
                                code ->
                                    code.construct("java/lang/ArithmeticException")
                                        .then(
                                            callTestMethod("throwIt", "(Ljava/lang/Throwable;)V"))))
                        .method(
                            ACC_STATIC,
                            "throwIt",
                            "(Ljava/lang/Throwable;)V",
                            code -> code.op(ALOAD_0, ATHROW))),
                prints(formatCaught(ArithmeticException.class))));
    add(
        tckCase(ATHROW_THROWS, "a checked exception that no method declares")
            .valid(
                program(
                    buildTestClass(
                            printCompletedOrCaught(
                                Exception.class, callTestMethod("callee", "()V")))
                        .method(
                            ACC_STATIC,
                            "callee",
                            "()V",
                            code -> code.construct("java/lang/Exception").op(ATHROW))),
                prints(formatCaught(Exception.class))));
    // A VM that leaves anything beneath the exception soon overruns the frame.
    add(
        tckCase(ATHROW_CLEARS_STACK, "the stack does not grow over 500 throws")
            .valid(
                buildRepeatedThrowsProgram(code -> code.op(ALOAD_1, ATHROW)),
                prints(500, SENTINEL)));
    add(
        tckCase(ATHROW_CLEARS_STACK, "the stack of an invoker is cleared too")
            .valid(
                buildRepeatedThrowsProgram(code ->
                    code.op(ALOAD_1)
                        .then(callTestMethod("throwIt", "(Ljava/lang/Throwable;)V"))
                        .op(RETURN)),
                prints(500, SENTINEL)));
    add(
        tckCase(ATHROW_NULL, "null")
            .valid(
                program(classFile(TEST).entryPoint(code -> code.op(ACONST_NULL, ATHROW))),
                fails(NullPointerException.class)));
    add(
        tckCase(ATHROW_NULL, "null is replaced before the handlers are searched")
            .valid(
                buildTestProgram(code -> {
                  code.label("start")
                      .op(ACONST_NULL)
                      .type(CHECKCAST, "java/lang/Error")
                      .label("at")
                      .op(ATHROW);
                  code.label("wrong")
                      .op(POP)
                      .print("caught as its static type")
                      .op(RETURN)
                      .label("right")
                      .printError();
                  code.handler("start", "wrong", "wrong", "java/lang/Error")
                      .handler("at", "wrong", "right", "java/lang/NullPointerException");
                }),
                fails(NullPointerException.class)));
    add(
        tckCase(ATHROW_NULL, "a handler of anything never gets null")
            .valid(
                buildTestProgram(code ->
                    code.label("start")
                        .op(ACONST_NULL, ATHROW)
                        .label("any")
                        .then(printNullness())
                        .handler("start", "any", "any", null)),
                prints("not null")));
  }

  /** Gives the code a new exception to throw, and prints whether the handler gets the same one. */
  private static Consumer<Code> catchAndCompare(Consumer<Code> throwIt) {
    return code -> {
      code.construct(RUNTIME).op(DUP, ASTORE_0).label("start").then(throwIt);
      code.label("handler")
          .op(ALOAD_0)
          .then(printSameOrDistinct())
          .handler("start", "handler", "handler", null);
    };
  }

  private static Case buildUnwindingCase(int frames) {
    String descriptor = "(Ljava/lang/Throwable;I)V";
    return tckCase(ATHROW_THROWS, "the very object leaves " + frames + " frames")
        .citing(EXCEPTION_PROPAGATES)
        .valid(
            CallForm.STATIC.buildCallProgram(
                0,
                descriptor,
                code ->
                    code.iinc(1, -1)
                        .op(ALOAD_0, ILOAD_1)
                        .jump(IFEQ, "throw")
                        .op(ILOAD_1)
                        .then(CallForm.STATIC.invokeCallee(descriptor))
                        .print("returned")
                        .op(RETURN)
                        .label("throw")
                        .op(ATHROW),
                catchAndCompare(code ->
                    code.push(frames).then(CallForm.STATIC.invokeCallee(descriptor)).op(RETURN))),
            prints("same"));
  }

  private static Case buildPreservedLocalsCase(ValueType type) {
    return tckCase(ATHROW_CLEARS_STACK, "the handler sees the latest " + type + " in a local")
        .valid(
            buildTestProgram(code -> {
              code.ldc(type.getSample(0))
                  .local(type.getStoreOpcode(), 1)
                  .label("start")
                  .ldc(type.getSample(1))
                  .local(type.getStoreOpcode(), 1);
              code.ldc(type.getSample(2)).construct(RUNTIME).op(ATHROW);
              code.label("handler")
                  .op(POP)
                  .local(type.getLoadOpcode(), 1)
                  .then(type::printValue)
                  .handler("start", "handler", "handler", null);
            }),
            prints(type.getSample(1)));
  }

  private static Program buildRepeatedThrowsProgram(Consumer<Code> throwIt) {
    Consumer<Code> each =
        code ->
            code.label("start")
                .push(1L)
                .push(2)
                .then(throwIt)
                .label("handler")
                .op(POP)
                .handler("start", "handler", "handler", null);
    return program(
        buildTestClass(
                code -> code.ldc(SENTINEL).then(callTestMethod("callee", "()V")).printValue("I"))
            .method(
                ACC_STATIC,
                "callee",
                "()V",
                code ->
                    code.construct(RUNTIME)
                        .op(ASTORE_1)
                        .then(loopWithCounter(0, 500, each))
                        .op(ILOAD_0)
                        .printValue("I")
                        .op(RETURN))
            .method(
                ACC_STATIC,
                "throwIt",
                "(Ljava/lang/Throwable;)V",
                code -> code.op(ALOAD_0, ATHROW)));
  }
}
