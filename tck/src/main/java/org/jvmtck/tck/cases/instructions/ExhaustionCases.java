package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.runWorker;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Running out of stack and of heap. No case depends on the size of either. */
final class ExhaustionCases extends CaseProvider {
  /** A stack that grows may use up the memory before it reaches a limit of its own (2.5.2). */
  private static final Outcome OVERFLOWS = fails(StackOverflowError.class, OutOfMemoryError.class);

  private static final Outcome NO_MEMORY = fails(OutOfMemoryError.class);

  @Override
  protected void addCases() {
    addStackCases();
    addHeapCases();
  }

  /** The addition after the call keeps it from being a tail call. */
  private static Consumer<Code> callRecursively(CallForm form) {
    return code ->
        code.then(form == CallForm.STATIC ? none -> {} : self -> self.op(ALOAD_0))
            .then(form.invokeCallee("()I"))
            .op(ICONST_1, IADD, IRETURN);
  }

  private static Consumer<Code> overflowStack(CallForm form) {
    return code ->
        code.attempt(
            body -> body.then(form::pushReceiver).then(form.invokeCallee("()I")).printValue("I"));
  }

  private void addStackCases() {
    CallForm form = CallForm.STATIC;
    Consumer<Code> overflow = overflowStack(form);
    Consumer<Code> count =
        code ->
            code.field(GETSTATIC, TEST, "depth", "I").op(IADD).field(PUTSTATIC, TEST, "depth", "I");
    // Here and below, wide frames keep the stack shallow and the unwinding quick.
    Consumer<Code> unwinding =
        code -> {
          code.push(1).then(count).label("start").then(callRecursively(form));
          code.label("any").push(-1).then(count).op(ATHROW).handler("start", "any", "any", null);
        };
    Lock lock = Lock.RECEIVER;
    addAll(
        Stream.of(CallForm.values())
            .map(each ->
                tckCase(STACK_OVERFLOW, "endless " + each)
                    .valid(
                        each.buildCallProgram(0, "()I", callRecursively(each), overflowStack(each)),
                        OVERFLOWS)));
    add(
        tckCase(STACK_OVERFLOW, "twice in one thread")
            .valid(
                form.buildCallProgram(
                    0,
                    "()I",
                    callRecursively(form),
                    code -> code.then(overflow).then(overflow).print(COMPLETED)),
                OVERFLOWS.then(OVERFLOWS).then(prints(COMPLETED))));
    add(
        tckCase(STACK_OVERFLOW, "frames larger than a guard page")
            .valid(
                form.buildCallProgram(
                    0,
                    "()I",
                    code -> code.push(1).local(ISTORE, 10_000).then(callRecursively(form)),
                    overflow),
                OVERFLOWS));
    add(
        tckCase(STACK_OVERFLOW, "endless construction")
            .valid(
                program(
                    buildTestClass(code -> code.construct(TEST).op(POP))
                        .method(
                            ACC_PUBLIC,
                            "<init>",
                            "()V",
                            code ->
                                code.op(ALOAD_0)
                                    .invoke(INVOKESPECIAL, OBJECT, "<init>", "()V")
                                    .construct(TEST)
                                    .op(POP, RETURN))),
                OVERFLOWS));
    add(
        tckCase(STACK_OVERFLOW, "the handler of every frame runs")
            .valid(
                program(
                    buildTestClass(code ->
                            code.then(overflow)
                                .field(GETSTATIC, TEST, "depth", "I")
                                .printValue("I"))
                        .field(ACC_STATIC, "depth", "I")
                        .method(
                            ACC_STATIC,
                            "callee",
                            "()I",
                            code -> code.push(1).local(ISTORE, 100).then(unwinding))),
                OVERFLOWS.then(prints(0))));
    add(
        beginThreadCase(STACK_OVERFLOW, "synchronized frames give up their monitor")
            .valid(
                program(
                    lock.withSynchronizedMethod(
                        "()I",
                        code ->
                            code.push(1)
                                .local(ISTORE, 100)
                                .then(lock.callLockedMethod("()I"))
                                .op(ICONST_1, IADD, IRETURN),
                        code ->
                            code.attempt(
                                    body -> body.then(lock.callLockedMethod("()I")).printValue("I"))
                                .then(lock::printState))),
                OVERFLOWS.then(prints(NOT_OWNED))));
    add(
        beginThreadCase(STACK_OVERFLOW, "in another thread")
            .valid(
                program(
                    buildTestClass(code -> code.then(runWorker()).print(COMPLETED))
                        .method(ACC_STATIC, "callee", "()I", callRecursively(form)),
                    buildWorkerClass(overflow)),
                OVERFLOWS.then(prints(COMPLETED))));
  }

  /**
   * Only the greatest length is asked for. Most JVMs refuse it at once, whereas a gradual filling
   * would take whatever memory the machine has.
   */
  private void addHeapCases() {
    int most = Integer.MAX_VALUE;
    Stream<Case> single =
        Stream.of(ComponentType.LONG, ComponentType.DOUBLE, ComponentType.REFERENCE)
            .map(type ->
                tckCase(HEAP_EXHAUSTED, "the longest array of " + type + " is whole or refused")
                    .valid(
                        buildTestProgram(code ->
                            code.ldc(most)
                                .then(type::emitNewArray)
                                .op(DUP)
                                .ldc(most - 1)
                                .ldc(type.getSample(0))
                                .op(type.getStoreOpcode())
                                .ldc(most - 1)
                                .then(type::printComponent)),
                        NO_MEMORY.or(prints(type.getSample(0)))));
    Consumer<Code> tooMuch =
        code ->
            code.attempt(body ->
                body.ldc(most)
                    .ldc(most)
                    .ldc(most)
                    .multianewarray("[[[J", 3)
                    .push(1)
                    .op(AALOAD, ARRAYLENGTH)
                    .printValue("I"));
    addAll(single);
    add(
        tckCase(HEAP_EXHAUSTED, "more than any heap holds")
            .valid(buildTestProgram(tooMuch), NO_MEMORY));
    add(
        tckCase(HEAP_EXHAUSTED, "a small array can be made afterwards")
            .valid(
                buildTestProgram(code ->
                    code.then(tooMuch)
                        .push(3)
                        .then(ComponentType.LONG::emitNewArray)
                        .op(ARRAYLENGTH)
                        .printValue("I")
                        .then(tooMuch)),
                NO_MEMORY.then(prints(3)).then(NO_MEMORY)));
  }
}
