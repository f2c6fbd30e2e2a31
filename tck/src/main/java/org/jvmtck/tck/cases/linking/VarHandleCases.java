package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.lang.invoke.WrongMethodTypeException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/** Calls of the signature polymorphic methods of a var handle (2.9.3). */
final class VarHandleCases extends CaseProvider {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";

  VarHandleCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    addVarHandleCases();
  }

  /**
   * A program that takes these steps with a var handle for an array in local 0, and the array in 1.
   */
  private static ClassBuilder buildArrayElementClass(Sample sample, Consumer<Code> steps) {
    String array = "[" + sample.descriptor();
    return buildTestClass(
            code -> {
              code.then(pushClass(array))
                  .invoke(
                      INVOKESTATIC,
                      HANDLES,
                      "arrayElementVarHandle",
                      "(" + CLASS_DESCRIPTOR + ")L" + VAR_HANDLE + ";")
                  .op(ASTORE_0);
              code.push(2).multianewarray(array, 1).op(ASTORE_1).then(steps);
            })
        .version(53);
  }

  private static Consumer<Code> invokeAccessMode(String mode, String descriptor, Object... values) {
    return code -> {
      code.op(ALOAD_0, ALOAD_1).push(1);
      Stream.of(values).forEach(code::ldc);
      code.invoke(INVOKEVIRTUAL, VAR_HANDLE, mode, descriptor);
      Type result = Type.getReturnType(descriptor);
      code.then(
          result.getSize() == 0 ? doNothing() : inner -> inner.printValue(result.getDescriptor()));
    };
  }

  private void addVarHandleCases() {
    Sample ints = Sample.ofType(Type.INT_TYPE);
    for (Sample sample :
        List.of(
            ints,
            Sample.ofType(Type.DOUBLE_TYPE),
            Sample.ofType(Type.getType(STRING_DESCRIPTOR)))) {
      String element = "([" + sample.descriptor() + "I";
      add(
          tckCase(INVOKEVIRTUAL_VAR_HANDLE, "set and get a " + sample)
              .citing(POLYMORPHIC_VAR_HANDLE, METHOD_LOOKUP_POLYMORPHIC),
          prints(sample.value()),
          buildArrayElementClass(
              sample,
              invokeAccessMode("set", element + sample.descriptor() + ")V", sample.value())
                  .andThen(invokeAccessMode("getVolatile", element + ")" + sample.descriptor()))));
    }
    add(
        INVOKEVIRTUAL_VAR_HANDLE,
        "the name picks the access mode",
        prints(0, 5, false, true, 9),
        buildArrayElementClass(
            ints,
            concatSteps(
                invokeAccessMode("getAndAdd", "([III)I", 5),
                invokeAccessMode("getAndSet", "([III)I", 6),
                invokeAccessMode("compareAndSet", "([IIII)Z", 5, 8),
                invokeAccessMode("compareAndSet", "([IIII)Z", 6, 9),
                invokeAccessMode("get", "([II)I"))));
    add(
        INVOKEVIRTUAL_VAR_HANDLE_ADAPTS,
        "a widened result and a cast array",
        prints(-5L),
        buildArrayElementClass(
            ints,
            invokeAccessMode("set", "([IIB)V", -5)
                .andThen(invokeAccessMode("get", "(" + OBJECT_DESCRIPTOR + "I)J"))));
    add(
        INVOKEVIRTUAL_VAR_HANDLE_ADAPTS,
        "a value that would need narrowing",
        prints(formatCaught(WrongMethodTypeException.class)),
        buildArrayElementClass(
            ints,
            printIfCaught(WrongMethodTypeException.class, invokeAccessMode("set", "([IIJ)V", 1L))));
    add(
        tckCase(INVOKEVIRTUAL_NULL, "a null var handle"),
        fails(NullPointerException.class),
        buildTestClass(code -> code.op(ACONST_NULL).invoke(INVOKEVIRTUAL, VAR_HANDLE, "get", "()V"))
            .version(53));
  }
}
