package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.getSamples;
import static org.jvmtck.tck.cases.instructions.ValueType.parseTypes;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Where arguments arrive in the frame of the method that is invoked (2.6.1). */
final class ParameterCases extends CaseProvider {
  /** Longer than any machine has argument registers for, and up to the limit of 255 slots. */
  private static final List<String> LONG_SIGNATURES =
      List.of(
          "i".repeat(12),
          "l".repeat(12),
          "f".repeat(12),
          "d".repeat(12),
          "a".repeat(12),
          "ilfda".repeat(5),
          "fd".repeat(10),
          "i".repeat(254),
          "l".repeat(127),
          "di".repeat(84));

  @Override
  protected void addCases() {
    for (ValueType type : ValueType.values()) {
      add(buildArgumentCopyCase(type));
      for (ValueType next : ValueType.values()) {
        add(buildParametersCase(CallForm.STATIC, type + " then " + next, List.of(type, next)));
        add(buildParametersCase(CallForm.VIRTUAL, type + " then " + next, List.of(type, next)));
      }
    }
    for (CallForm form : CallForm.values()) {
      for (String letters : LONG_SIGNATURES) {
        add(
            buildParametersCase(
                form,
                letters.length() + " starting " + letters.substring(0, 5),
                parseTypes(letters)));
      }
      add(buildNarrowParametersCase(form));
    }
    add(buildParametersCase(CallForm.STATIC, "255 ints", parseTypes("i".repeat(255))));
  }

  private static Case buildArgumentCopyCase(ValueType type) {
    String descriptor = "(" + type.descriptor + ")V";
    return tckCase(
            FRAME_PER_INVOCATION, "storing into a " + type + " parameter leaves the invoker alone")
        .valid(
            CallForm.STATIC.buildCallProgram(
                0,
                descriptor,
                callee -> callee.ldc(type.getSample(1)).local(type.getStoreOpcode(), 0).op(RETURN),
                caller ->
                    caller
                        .ldc(type.getSample(0))
                        .local(type.getStoreOpcode(), 0)
                        .local(type.getLoadOpcode(), 0)
                        .op(type.size == 1 ? DUP : DUP2)
                        .then(CallForm.STATIC.invokeCallee(descriptor))
                        .then(type::printValue)
                        .local(type.getLoadOpcode(), 0)
                        .then(type::printValue)),
            prints(type.getSample(0), type.getSample(0)));
  }

  private static Clause getParameterClause(CallForm form) {
    return form == CallForm.STATIC ? LOCALS_STATIC_PARAMETERS : LOCALS_INSTANCE_PARAMETERS;
  }

  private static Case buildParametersCase(CallForm form, String name, List<ValueType> types) {
    String descriptor =
        types.stream().map(type -> type.descriptor).collect(Collectors.joining("", "(", ")V"));
    Object[] values = getSamples(types);
    Consumer<Code> callee =
        code -> {
          int local = form.getFirstParameterSlot();
          for (ValueType type : types) {
            code.local(type.getLoadOpcode(), local).then(type::printValue);
            local += type.size;
          }
          if (form != CallForm.STATIC) {
            code.op(ALOAD_0).type(INSTANCEOF, TEST).printValue("I");
          }
          code.op(RETURN);
        };
    Consumer<Code> caller =
        code -> {
          form.pushReceiver(code);
          Stream.of(values).forEach(code::ldc);
          code.then(form.invokeCallee(descriptor));
        };
    return tckCase(getParameterClause(form), form + " with " + name)
        .valid(
            form.buildCallProgram(0, descriptor, callee, caller),
            prints(values).then(form == CallForm.STATIC ? prints() : prints(1)));
  }

  private static Case buildNarrowParametersCase(CallForm form) {
    String descriptor = "(ZBCSI)V";
    Object[] values = {1, -128, 65_535, -32_768, 65_536};
    return tckCase(getParameterClause(form), form + " gives each narrow type one local")
        .valid(
            form.buildCallProgram(
                0,
                descriptor,
                callee -> {
                  IntStream.range(0, values.length)
                      .forEach(i ->
                          callee.local(ILOAD, form.getFirstParameterSlot() + i).printValue("I"));
                  callee.op(RETURN);
                },
                caller -> {
                  form.pushReceiver(caller);
                  Stream.of(values).forEach(caller::ldc);
                  caller.then(form.invokeCallee(descriptor));
                }),
            prints(values));
  }
}
