package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/**
 * Code that an optimizing compiler is tempted to get wrong. Each case calls one method often, with
 * the number of the call, and prints what the calls added up to; {@code --hot} repeats all of it.
 */
final class ExecutionOrderCases extends CaseProvider {
  /** Enough for a first compiler, and cheap for an interpreter. */
  private static final int CALLS = 2_000;

  /** Fewer, since each call makes an exception. */
  private static final int FAILING_CALLS = 300;

  @Override
  protected void addCases() {
    addLoopCases();
    addMemoryCases();
    addRarePathCases();
    addAll(
        ThrowingInstruction.listOnePerException().stream()
            .flatMap(ExecutionOrderCases::buildExceptionCases));
  }

  /** The body has the number of the call in local 0, and falls into a return. */
  private static Case buildSumCase(String name, int calls, int total, Consumer<Code> body) {
    return tckCase(INSTRUCTIONS_RUN_IN_ORDER, name)
        .valid(
            program(
                ThrowingInstruction.buildHostClass(code ->
                        code.then(
                                loopWithCounter(
                                    0,
                                    calls,
                                    each -> each.op(ILOAD_0).then(callTestMethod("step", "(I)V"))))
                            .field(GETSTATIC, TEST, "total", "I")
                            .printValue("I"))
                    .constructor()
                    .field(ACC_STATIC, "total", "I")
                    .method(ACC_STATIC, "step", "(I)V", code -> code.then(body).op(RETURN))),
            prints(total));
  }

  /** Pops an int and adds it to the total. */
  private static void emitAddToTotal(Code code) {
    code.field(GETSTATIC, TEST, "total", "I").op(IADD).field(PUTSTATIC, TEST, "total", "I");
  }

  private static Consumer<Code> addToTotal(int amount) {
    return code -> code.push(amount).then(ExecutionOrderCases::emitAddToTotal);
  }

  /** Runs code that ends with an empty stack, and adds 1 if it throws just this exception. */
  private static Consumer<Code> countThrows(Class<?> exception, Consumer<Code> body) {
    return code ->
        code.label("try")
            .then(body)
            .op(RETURN)
            .label("catch")
            .op(POP)
            .then(addToTotal(1))
            .handler("try", "catch", "catch", Type.getInternalName(exception));
  }

  /** A loop on local 1, which goes on until the branch on it and the limit is taken. */
  private static Consumer<Code> emitLoop(
      int first, int exitBranch, int limit, int stride, Consumer<Code> body) {
    return code ->
        code.ldc(first)
            .op(ISTORE_1)
            .label("test")
            .op(ILOAD_1)
            .ldc(limit)
            .jump(exitBranch, "done")
            .then(body)
            .iinc(1, stride)
            .jump(GOTO, "test")
            .label("done");
  }

  private void addLoopCases() {
    int max = Integer.MAX_VALUE;
    int min = Integer.MIN_VALUE;
    Function<Integer, Consumer<Code>> leavingAt =
        iteration ->
            loopWithCounter(
                1,
                100,
                code ->
                    code.then(addToTotal(2))
                        .op(ILOAD_1)
                        .push(iteration)
                        .jump(IF_ICMPNE, "on")
                        .op(RETURN)
                        .label("on"));
    Consumer<Code> newArray =
        code -> code.push(4).then(ComponentType.INT::emitNewArray).op(ASTORE_2);
    Consumer<Code> storeThenCount =
        code -> code.op(ALOAD_2, ILOAD_1, ICONST_1, IASTORE).then(addToTotal(10));
    Class<?> outOfBounds = ArrayIndexOutOfBoundsException.class;
    add(
        buildSumCase(
            "a loop that returns in its first iteration", 20_000, 40_000, leavingAt.apply(0)));
    add(
        buildSumCase(
            "a loop that returns in its second iteration", CALLS, 4 * CALLS, leavingAt.apply(1)));
    add(
        buildSumCase(
            "a loop that returns in its fifth iteration", CALLS, 10 * CALLS, leavingAt.apply(4)));
    add(
        buildSumCase(
            "a loop that never runs stores nothing",
            CALLS,
            0,
            emitLoop(
                5, IF_ICMPGE, 5, 1, code -> code.push(9).field(PUTSTATIC, TEST, "total", "I"))));
    add(
        buildSumCase(
            "a loop up to the greatest int",
            CALLS,
            3 * CALLS,
            emitLoop(max - 3, IF_ICMPGE, max, 1, addToTotal(1))));
    add(
        buildSumCase(
            "a loop down to the least int",
            CALLS,
            3 * CALLS,
            emitLoop(min + 3, IF_ICMPLE, min, -1, addToTotal(1))));
    add(
        buildSumCase(
            "a loop whose counter wraps around",
            CALLS,
            4 * CALLS,
            emitLoop(max - 1, IF_ICMPEQ, min + 2, 1, addToTotal(1))));
    add(
        buildSumCase(
            "a loop that ends by overflow",
            CALLS,
            2 * CALLS,
            emitLoop(max - 4, IF_ICMPLT, 0, 3, addToTotal(1))));
    add(
        buildSumCase(
            "the counter after a loop that overshoots",
            CALLS,
            12 * CALLS,
            emitLoop(0, IF_ICMPGE, 10, 3, code -> {})
                .andThen(code -> code.op(ILOAD_1).then(ExecutionOrderCases::emitAddToTotal))));
    add(
        buildSumCase(
            "a loop runs until it passes the end of an array",
            FAILING_CALLS,
            41 * FAILING_CALLS,
            newArray.andThen(
                countThrows(outOfBounds, emitLoop(0, IF_ICMPGT, 4, 1, storeThenCount)))));
    add(
        buildSumCase(
            "a loop runs until it passes the start of an array",
            FAILING_CALLS,
            41 * FAILING_CALLS,
            newArray.andThen(
                countThrows(outOfBounds, emitLoop(3, IF_ICMPLT, -1, -1, storeThenCount)))));
  }

  private void addMemoryCases() {
    Consumer<Code> twoNames = code -> code.op(DUP, ASTORE_1, ASTORE_2);
    add(
        buildSumCase(
            "a store through another reference to an array",
            CALLS,
            3 * CALLS,
            code ->
                code.push(1)
                    .then(ComponentType.INT::emitNewArray)
                    .then(twoNames)
                    .op(ALOAD_1, ICONST_0, ICONST_1, IASTORE, ALOAD_1, ICONST_0, IALOAD)
                    .op(ALOAD_2, ICONST_0, ICONST_2, IASTORE, ALOAD_1, ICONST_0, IALOAD, IADD)
                    .then(ExecutionOrderCases::emitAddToTotal)));
    add(
        buildSumCase(
            "a store through another reference to an object",
            CALLS,
            CALLS,
            code ->
                code.construct(TEST)
                    .then(twoNames)
                    .op(ALOAD_1)
                    .field(GETFIELD, TEST, "field", "J")
                    .op(ALOAD_2, LCONST_1)
                    .field(PUTFIELD, TEST, "field", "J")
                    .op(ALOAD_1)
                    .field(GETFIELD, TEST, "field", "J")
                    .op(LADD, L2I)
                    .then(ExecutionOrderCases::emitAddToTotal)));
    add(
        buildSumCase(
            "a value on the stack outlives a store to its local",
            CALLS,
            5 * CALLS,
            code ->
                code.op(ILOAD_0)
                    .iinc(0, 5)
                    .op(ILOAD_0, SWAP, ISUB)
                    .then(ExecutionOrderCases::emitAddToTotal)));
    add(
        buildSumCase(
            "a value on the stack outlives a store to its field",
            CALLS,
            CALLS,
            code ->
                code.field(GETSTATIC, TEST, "total", "I")
                    .then(addToTotal(100))
                    .op(ICONST_1, IADD)
                    .field(PUTSTATIC, TEST, "total", "I")));
    add(
        buildSumCase(
            "two locals swap in each iteration",
            CALLS,
            21 * CALLS,
            code ->
                code.op(ICONST_1, ISTORE_2, ICONST_2, ISTORE_3)
                    .then(
                        loopWithCounter(
                            1, 3, each -> each.op(ILOAD_2, ILOAD_3, ISTORE_2, ISTORE_3)))
                    .op(ILOAD_2)
                    .push(10)
                    .op(IMUL, ILOAD_3, IADD)
                    .then(ExecutionOrderCases::emitAddToTotal)));
    add(
        buildSumCase(
            "a byte array that never escapes still narrows",
            CALLS,
            -CALLS,
            code ->
                code.push(1)
                    .then(ComponentType.BYTE::emitNewArray)
                    .op(DUP, ICONST_0)
                    .push(511)
                    .op(BASTORE, ICONST_0, BALOAD)
                    .then(ExecutionOrderCases::emitAddToTotal)));
    add(
        buildSumCase(
            "objects that never escape are still distinct",
            CALLS,
            0,
            code ->
                code.construct(OBJECT)
                    .construct(OBJECT)
                    .jump(IF_ACMPNE, "distinct")
                    .then(addToTotal(1))
                    .label("distinct")));
    add(
        buildSumCase(
            "an array that never escapes still checks what is stored",
            5_000,
            5_000,
            countThrows(
                ArrayStoreException.class,
                code ->
                    code.push(1)
                        .then(ComponentType.REFERENCE::emitNewArray)
                        .type(CHECKCAST, "[" + OBJECT_DESCRIPTOR)
                        .push(0)
                        .construct(TEST)
                        .op(AASTORE))));
  }

  /**
   * A compiler may leave out the path that only the last call takes, and must rebuild the frame.
   */
  private void addRarePathCases() {
    addAll(
        Stream.of(ValueType.LONG, ValueType.FLOAT, ValueType.DOUBLE)
            .map(type -> {
              int fromInt = I2L + type.getLoadOpcode() - LLOAD;
              int toInt = type == ValueType.LONG ? L2I : type == ValueType.FLOAT ? F2I : D2I;
              return buildSumCase(
                  "a " + type + " survives a branch that only the last call takes",
                  CALLS,
                  2 * (CALLS - 1),
                  code ->
                      code.op(ILOAD_0, fromInt)
                          .local(type.getStoreOpcode(), 1)
                          .op(ILOAD_0, fromInt, ILOAD_0)
                          .push(CALLS - 1)
                          .jump(IF_ICMPNE, "usual")
                          .op(toInt)
                          .local(type.getLoadOpcode(), 1)
                          .op(toInt, IADD)
                          .then(ExecutionOrderCases::emitAddToTotal)
                          .op(RETURN)
                          .label("usual"));
            }));
  }

  private static Stream<Case> buildExceptionCases(ThrowingInstruction throwing) {
    Consumer<Code> between =
        code -> code.then(addToTotal(10)).then(throwing::emitThrowingCode).then(addToTotal(100));
    return Stream.of(
        buildSumCase(
            throwing.name() + " fails alike on every call",
            FAILING_CALLS,
            11 * FAILING_CALLS,
            countThrows(throwing.exception(), between)),
        buildSumCase(
            throwing.name() + " fails on the last call only",
            CALLS,
            11,
            countThrows(
                throwing.exception(),
                code ->
                    code.op(ILOAD_0)
                        .push(CALLS - 1)
                        .jump(IF_ICMPNE, "usual")
                        .then(between)
                        .label("usual"))),
        buildSumCase(
            throwing.name() + " is not moved out of a loop that never runs",
            CALLS,
            0,
            countThrows(
                throwing.exception(),
                code ->
                    code.label("test")
                        .op(ILOAD_0)
                        .jump(IFGE, "done")
                        .then(throwing::emitThrowingCode)
                        .iinc(0, 1)
                        .jump(GOTO, "test")
                        .label("done"))));
  }
}
