package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.runWorker;
import static org.jvmtck.tck.cases.support.ThreadSnippets.startAndJoinThread;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** What threads share, and what they do not (2.5). */
final class ThreadCases extends CaseProvider {

  @Override
  protected void addCases() {
    for (ValueType type : ValueType.values()) {
      add(buildSharedStaticCase(type));
      add(buildSharedFieldCase(type));
      add(buildPrivateFramesCase(type));
    }
  }

  private static Case buildSharedStaticCase(ValueType type) {
    Consumer<Code> print =
        code -> code.field(GETSTATIC, TEST, "value", type.descriptor).then(type::printValue);
    Function<Integer, Consumer<Code>> set =
        number ->
            code ->
                code.ldc(type.getSample(number)).field(PUTSTATIC, TEST, "value", type.descriptor);
    return beginThreadCase(
            METHOD_AREA_IS_SHARED, "a static " + type + " passes to a thread and back")
        .valid(
            program(
                buildTestClass(code -> code.then(set.apply(0)).then(runWorker()).then(print))
                    .field(ACC_STATIC, "value", type.descriptor),
                buildWorkerClass(print.andThen(set.apply(1)))),
            prints(type.getSample(0), type.getSample(1)));
  }

  /** The worker is in local 0 of both methods. */
  private static Case buildSharedFieldCase(ValueType type) {
    Consumer<Code> print =
        code ->
            code.op(ALOAD_0)
                .field(GETFIELD, WORKER, "value", type.descriptor)
                .then(type::printValue);
    Function<Integer, Consumer<Code>> set =
        number ->
            code ->
                code.op(ALOAD_0)
                    .ldc(type.getSample(number))
                    .field(PUTFIELD, WORKER, "value", type.descriptor);
    return beginThreadCase(
            HEAP_IS_SHARED, "a field of type " + type + " passes to a thread and back")
        .valid(
            program(
                buildTestClass(code ->
                    code.construct(WORKER)
                        .op(ASTORE_0)
                        .then(set.apply(0))
                        .op(ALOAD_0)
                        .then(startAndJoinThread())
                        .then(print)),
                buildWorkerClass(print.andThen(set.apply(1))).field(0, "value", type.descriptor)),
            prints(type.getSample(0), type.getSample(1)));
  }

  /** The worker runs a method from start to end while the main thread is in the middle of it. */
  private static Case buildPrivateFramesCase(ValueType type) {
    String descriptor = "(Z" + type.descriptor + ")V";
    Consumer<Code> shared =
        code -> {
          code.local(type.getLoadOpcode(), 1).op(ILOAD_0).jump(IFEQ, "print").then(runWorker());
          code.label("print")
              .then(type::printValue)
              .local(type.getLoadOpcode(), 1)
              .then(type::printValue)
              .op(RETURN);
        };
    return beginThreadCase(STACK_PER_THREAD, "two threads in one method each keep their " + type)
        .valid(
            program(
                buildTestClass(code ->
                        code.push(1)
                            .ldc(type.getSample(0))
                            .then(callTestMethod("shared", descriptor)))
                    .method(ACC_STATIC, "shared", descriptor, shared),
                buildWorkerClass(code ->
                    code.push(0)
                        .ldc(type.getSample(1))
                        .then(callTestMethod("shared", descriptor)))),
            prints(type.getSample(1), type.getSample(1), type.getSample(0), type.getSample(0)));
  }
}
