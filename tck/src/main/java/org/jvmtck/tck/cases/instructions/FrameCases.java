package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.getSamples;
import static org.jvmtck.tck.cases.instructions.ValueType.parseTypes;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Frames (2.6): what locals and the operand stack hold, and what an invocation leaves alone. */
final class FrameCases extends CaseProvider {

  @Override
  protected void addCases() {
    for (ValueType type : ValueType.values()) {
      add(buildRecursionCase(type));

      for (ValueType next : ValueType.values()) {
        add(buildSlotReuseCase(type, next, 0));
        if (type.size == 2) {
          add(buildSlotReuseCase(type, next, 1));
        }
      }
      if (type.size == 2) {
        IntStream.of(1, 2, 3, 4, 254, 255, 256).forEach(index -> add(buildPairCase(type, index)));
      }
    }
    for (CallForm form : CallForm.values()) {

      add(buildInvokerRestoredCase(form));
      add(buildNoResultCase(form));
    }

    IntStream.of(1, 4, 60)
        .forEach(rounds -> add(buildLastInFirstOutCase(parseTypes("ilfda".repeat(rounds)))));
    add(buildLargeAfterSmallCase());
    add(buildLargeInitializerCase());
  }

  /**
   * The VM itself invokes an initializer, and makes room for its frame by other code than a call's.
   */
  private static Case buildLargeInitializerCase() {
    int local = 10_000;
    return tckCase(FRAME_PER_INVOCATION, "a large frame of a class initializer")
        .valid(
            program(
                buildTestClass(
                    code -> code.ldc(SENTINEL).construct("Late").op(POP).printValue("I")),
                classFile("Late")
                    .constructor()
                    .initializer(code ->
                        code.push(1)
                            .local(ISTORE, local)
                            .local(ILOAD, local)
                            .printValue("I")
                            .op(RETURN))),
            prints(1, SENTINEL));
  }

  /** A stack that grows must do so for the size of the frames, and not only for their number. */
  private static Case buildLargeAfterSmallCase() {
    int depth = 8;
    Function<Integer, Consumer<Code>> summing =
        local ->
            code -> {
              code.op(ILOAD_0).jump(IFNE, "deeper").op(ICONST_0, IRETURN);
              code.label("deeper").op(ILOAD_0).local(ISTORE, local).op(ILOAD_0, ICONST_1, ISUB);
              code.then(callTestMethod("sum" + local, "(I)I"))
                  .local(ILOAD, local)
                  .op(IADD, IRETURN);
            };
    List<Integer> locals = List.of(1, 1000);
    ClassBuilder test =
        buildTestClass(code ->
            locals.forEach(local ->
                code.push(depth).then(callTestMethod("sum" + local, "(I)I")).printValue("I")));
    locals.forEach(local -> test.method(ACC_STATIC, "sum" + local, "(I)I", summing.apply(local)));
    return tckCase(FRAME_PER_INVOCATION, "large frames where small ones were")
        .valid(program(test), prints(36, 36));
  }

  /** Each level keeps one value in a local and one on its stack while the next level runs. */
  private static Case buildRecursionCase(ValueType type) {
    String descriptor = "(I)V";
    Consumer<Code> callee =
        code -> {
          for (int level = 0; level < 2; level++) {
            String next = code.freshLabel();
            code.op(ILOAD_0).push(level).jump(IF_ICMPNE, next);
            code.ldc(type.getSample(level))
                .local(type.getStoreOpcode(), 1)
                .ldc(type.getSample(10 + level));
            code.push(level + 1).then(CallForm.STATIC.invokeCallee(descriptor));
            code.then(type::printValue)
                .local(type.getLoadOpcode(), 1)
                .then(type::printValue)
                .op(RETURN)
                .label(next);
          }
          code.op(RETURN);
        };
    return tckCase(FRAME_PER_INVOCATION, "recursion keeps each " + type + " apart")
        .valid(
            CallForm.STATIC.buildCallProgram(
                0,
                descriptor,
                callee,
                code -> code.push(0).then(CallForm.STATIC.invokeCallee(descriptor))),
            prints(type.getSample(11), type.getSample(1), type.getSample(10), type.getSample(0)));
  }

  private static Case buildSlotReuseCase(ValueType first, ValueType second, int offset) {
    return tckCase(
            LOCALS_ARE_UNTYPED,
            second + " over " + (offset == 0 ? "" : "the second half of ") + first)
        .valid(
            buildTestProgram(code ->
                code.ldc(first.getSample(0))
                    .local(first.getStoreOpcode(), 1)
                    .local(first.getLoadOpcode(), 1)
                    .ldc(second.getSample(1))
                    .local(second.getStoreOpcode(), 1 + offset)
                    .local(second.getLoadOpcode(), 1 + offset)
                    .then(second::printValue)
                    .then(first::printValue)),
            prints(second.getSample(1), first.getSample(0)));
  }

  private static Case buildPairCase(ValueType type, int index) {
    return tckCase(LOCALS_PAIR_AT_ANY_INDEX, type + " at " + index + " between two ints")
        .valid(
            buildTestProgram(code ->
                code.push(11)
                    .local(ISTORE, index - 1)
                    .push(22)
                    .local(ISTORE, index + 2)
                    .ldc(type.getSample(0))
                    .local(type.getStoreOpcode(), index)
                    .local(ILOAD, index - 1)
                    .printValue("I")
                    .local(ILOAD, index + 2)
                    .printValue("I")
                    .push(33)
                    .local(ISTORE, index - 1)
                    .push(44)
                    .local(ISTORE, index + 2)
                    .local(type.getLoadOpcode(), index)
                    .then(type::printValue)),
            prints(11, 22, type.getSample(0)));
  }

  /** Puts a sample of each type in locals, from 0, and leaves one of each on the stack. */
  private static void fillFrame(Code code, int number) {
    int local = 0;
    for (ValueType type : ValueType.values()) {
      code.ldc(type.getSample(number))
          .local(type.getStoreOpcode(), local)
          .ldc(type.getSample(number + 1));
      local += type.size;
    }
  }

  private static void printLocals(Code code) {
    int local = 0;
    for (ValueType type : ValueType.values()) {
      code.local(type.getLoadOpcode(), local).then(type::printValue);
      local += type.size;
    }
  }

  private static Outcome getExpectedLocals(String letters, int number) {
    return prints(parseTypes(letters).stream().map(type -> type.getSample(number)).toArray());
  }

  private static Case buildInvokerRestoredCase(CallForm form) {
    return tckCase(INVOKER_IS_RESTORED, "locals and stack survive " + form)
        .valid(
            form.buildCallProgram(
                0,
                "()I",
                callee -> callee.then(code -> fillFrame(code, 20)).push(42).op(IRETURN),
                caller -> {
                  fillFrame(caller, 0);
                  caller.then(form::pushReceiver).then(form.invokeCallee("()I")).printValue("I");
                  parseTypes("adfli").forEach(type -> type.printValue(caller));
                  printLocals(caller);
                }),
            prints(42).then(getExpectedLocals("adfli", 1)).then(getExpectedLocals("ilfda", 0)));
  }

  private static Case buildNoResultCase(CallForm form) {
    return tckCase(ABRUPT_COMPLETION, form + " yields no value when it throws")
        .valid(
            form.buildCallProgram(
                0,
                "()I",
                callee ->
                    callee
                        .then(code -> fillFrame(code, 20))
                        .push(42)
                        .construct("java/lang/RuntimeException")
                        .op(ATHROW),
                caller -> {
                  fillFrame(caller, 0);
                  caller.op(POP, POP2, POP, POP2, POP);
                  caller.then(
                      printCompletedOrCaught(
                          RuntimeException.class,
                          code ->
                              code.then(form::pushReceiver)
                                  .then(form.invokeCallee("()I"))
                                  .op(ISTORE_0)));
                  printLocals(caller);
                }),
            prints(formatCaught(RuntimeException.class)).then(getExpectedLocals("ilfda", 0)));
  }

  private static Case buildLastInFirstOutCase(List<ValueType> types) {
    List<Object> values = Arrays.asList(getSamples(types));
    List<Object> reversed = new ArrayList<>(values);
    Collections.reverse(reversed);
    return tckCase(OPERAND_STACK_ORDER, types.size() + " values of all types")
        .valid(
            buildTestProgram(code -> {
              values.forEach(code::ldc);
              for (int i = types.size() - 1; i >= 0; i--) {
                types.get(i).printValue(code);
              }
            }),
            prints(reversed.toArray()));
  }
}
