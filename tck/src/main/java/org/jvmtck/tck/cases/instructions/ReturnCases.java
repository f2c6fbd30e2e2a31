package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ReturnClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * What a return instruction hands to its invoker. {@link SynchronizedMethodCases} has what it
 * releases.
 */
final class ReturnCases extends CaseProvider {
  /** Each row is the int returned, then what arrives as a boolean, byte, char and short. */
  private static final int[][] NARROWED = {
    {1, 1, 1, 1, 1},
    {2, 0, 2, 2, 2},
    {-1, 1, -1, 65_535, -1},
    {-2, 0, -2, 65_534, -2},
    {128, 0, -128, 128, 128},
    {257, 1, 1, 257, 257},
    {-129, 1, 127, 65_407, -129},
    {32_768, 0, 0, 32_768, -32_768},
    {65_536, 0, 0, 0, 0},
    {-32_769, 1, -1, 32_767, 32_767},
    {0x12345678, 0, 0x78, 0x5678, 0x5678},
    {Integer.MIN_VALUE, 0, 0, 0, 0}
  };

  @Override
  protected void addCases() {
    for (ReturnKind kind : ReturnKind.values()) {
      for (CallForm form : CallForm.values()) {
        add(buildDiscardedOperandsCase(kind, form));
      }
      ValueType type = kind.type;
      if (type != null) {
        for (String edge : type.listBoundaryValues()) {
          Object value = type.parseLiteral(edge);
          add(
              tckCase(kind.rules.value(), formatLiteral(edge))
                  .valid(
                      program(
                          classFile(TEST)
                              .entryPoint(
                                  "()" + type.descriptor,
                                  code -> code.ldc(value).op(type.getReturnOpcode()))),
                      prints(value)));
        }
      }
    }
    addNarrowing(ComponentType.BOOLEAN, IRETURN_NARROWS_BOOLEAN, 1);
    addNarrowing(ComponentType.BYTE, IRETURN_NARROWS, 2);
    addNarrowing(ComponentType.CHAR, IRETURN_NARROWS, 3);
    addNarrowing(ComponentType.SHORT, IRETURN_NARROWS, 4);
    addReferenceCases();
  }

  private static Case buildDiscardedOperandsCase(ReturnKind kind, CallForm form) {
    String descriptor = kind.getDescriptor("");
    return tckCase(kind.rules.value(), "leaves nothing else behind after " + form)
        .valid(
            form.buildCallProgram(
                0,
                descriptor,
                callee -> callee.push(1).push(2L).push("three").then(kind::emitReturn),
                caller ->
                    caller
                        .ldc(SENTINEL)
                        .then(form::pushReceiver)
                        .then(form.invokeCallee(descriptor))
                        .then(kind::printResult)
                        .printValue("I")),
            prints(kind.getResult(), SENTINEL));
  }

  private void addNarrowing(ComponentType type, Clause clause, int column) {
    for (int[] row : NARROWED) {
      add(
          tckCase(clause, formatLiteral(row[0]) + " as " + type)
              .valid(
                  program(
                      classFile(TEST)
                          .entryPoint(
                              "()" + type.descriptor, code -> code.ldc(row[0]).op(IRETURN))),
                  prints(row[column])));
    }
    for (CallForm form : CallForm.values()) {
      add(
          buildNarrowingCase(
              tckCase(clause, "arguments as " + type + " through " + form), form, 0, type, column));
    }
    add(
        buildNarrowingCase(
            tckCase(clause, type + " from a synchronized method"),
            CallForm.VIRTUAL,
            ACC_SYNCHRONIZED,
            type,
            column));
  }

  private static Case buildNarrowingCase(
      CaseBuilder builder, CallForm form, int flags, ComponentType type, int column) {
    String descriptor = "(I)" + type.descriptor;
    return builder.valid(
        form.buildCallProgram(
            flags,
            descriptor,
            callee -> callee.local(ILOAD, form.getFirstParameterSlot()).op(IRETURN),
            caller -> {
              for (int[] row : NARROWED) {
                caller
                    .then(form::pushReceiver)
                    .ldc(row[0])
                    .then(form.invokeCallee(descriptor))
                    .printValue("I");
              }
            }),
        prints(Stream.of(NARROWED).map(row -> row[column]).toArray()));
  }

  private void addReferenceCases() {
    String identity = "(" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR;
    CallForm form = CallForm.STATIC;
    Consumer<Code> callee = code -> code.op(ALOAD_0, ARETURN);
    add(
        tckCase(ARETURN_VALUE, "null")
            .valid(
                form.buildCallProgram(
                    0,
                    identity,
                    callee,
                    code ->
                        code.op(ACONST_NULL)
                            .then(form.invokeCallee(identity))
                            .then(printNullness())),
                prints("null")));
    add(
        tckCase(ARETURN_VALUE, "the very same object")
            .valid(
                form.buildCallProgram(
                    0,
                    identity,
                    callee,
                    code ->
                        code.construct(OBJECT)
                            .op(DUP)
                            .then(form.invokeCallee(identity))
                            .then(printSameOrDistinct())),
                prints("same")));
    add(
        tckCase(ARETURN_VALUE, "the very same array")
            .valid(
                form.buildCallProgram(
                    0,
                    identity,
                    callee,
                    code ->
                        code.push(1)
                            .then(ComponentType.INT::emitNewArray)
                            .op(DUP)
                            .then(form.invokeCallee(identity))
                            .then(printSameOrDistinct())),
                prints("same")));
  }
}
