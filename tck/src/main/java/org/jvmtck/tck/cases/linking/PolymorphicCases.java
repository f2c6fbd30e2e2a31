package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;

import java.io.IOException;
import java.lang.invoke.WrongMethodTypeException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/** Calls of the signature polymorphic methods of a method handle (2.9.3). */
final class PolymorphicCases extends CaseProvider {
  private static final Outcome TYPE_MISMATCH = fails(WrongMethodTypeException.class);
  private static final Outcome NO_METHOD = fails(NoSuchMethodError.class);

  PolymorphicCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    addExactCases();
    addAdaptedCases();
    addErrorCases();
    addOrdinaryMethodCases();
  }

  /** A program that pushes a handle to the identity function on a type, and takes these steps. */
  private static ClassBuilder buildIdentityHandleClass(String type, Consumer<Code> steps) {
    String descriptor = "(" + type + ")" + type;
    Type parameter = Type.getType(type);
    return buildTestClass(
            pushConstant(createStaticHandle(TEST, "identity", descriptor)).andThen(steps))
        .method(
            ACC_STATIC,
            "identity",
            descriptor,
            code -> code.local(parameter.getOpcode(ILOAD), 0).op(parameter.getOpcode(IRETURN)));
  }

  private void addExactCases() {
    for (Sample sample : Sample.ALL) {
      String type = sample.descriptor();
      add(
          tckCase(INVOKEVIRTUAL_EXACT, "invokeExact on a " + sample)
              .citing(POLYMORPHIC_METHOD_HANDLE, METHOD_LOOKUP_POLYMORPHIC),
          prints(sample.value(), 77),
          buildIdentityHandleClass(
              type,
              code ->
                  code.push(77)
                      .op(SWAP)
                      .then(sample.pushValue())
                      .then(invokeExact("(" + type + ")" + type))
                      .then(sample.printValue())
                      .printValue("I")));
    }
    for (String descriptor :
        List.of(
            "(I)V",
            "(I)J",
            "(S)I",
            "(I)Z",
            "()I",
            "(II)I",
            "(I)" + OBJECT_DESCRIPTOR,
            "([" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR)) {
      add(
          INVOKEVIRTUAL_INEXACT,
          "invokeExact of int to int as " + descriptor,
          TYPE_MISMATCH,
          buildIdentityHandleClass(
              "I", pushDefaultArguments(descriptor).andThen(invokeExact(descriptor))));
    }
    for (String descriptor :
        List.of(
            "(" + OBJECT_DESCRIPTOR + ")" + STRING_DESCRIPTOR,
            "(" + STRING_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR)) {
      add(
          INVOKEVIRTUAL_INEXACT,
          "invokeExact of String to String as " + descriptor,
          TYPE_MISMATCH,
          buildIdentityHandleClass(
              STRING_DESCRIPTOR,
              pushDefaultArguments(descriptor).andThen(invokeExact(descriptor))));
    }
    Consumer<Code> site =
        code -> code.invoke(INVOKESTATIC, TEST, "site", "(" + HANDLE_DESCRIPTOR + ")V");
    add(
        INVOKEVIRTUAL_INEXACT,
        "invokeExact checks each handle that one instruction meets",
        prints(5).then(TYPE_MISMATCH),
        buildIdentityHandleClass(
                "I",
                concatSteps(
                    site, pushConstant(createStaticHandle("java/lang/Math", "abs", "(F)F")), site))
            .method(
                ACC_STATIC,
                "site",
                "(" + HANDLE_DESCRIPTOR + ")V",
                appendReturn(
                    code -> code.op(ALOAD_0).push(5).then(invokeExact("(I)I")).printValue("I"))));
  }

  private void addAdaptedCases() {
    record Row(
        String name, String type, Consumer<Code> argument, String descriptor, Object result) {}
    for (Row row :
        List.of(
            new Row("the same type", "I", pushConstant(-5), "(I)I", -5),
            new Row("a widened argument", "J", pushConstant(-5), "(I)J", -5L),
            new Row("a widened result", "I", pushConstant(-5), "(I)D", -5d),
            new Row("an unboxed argument", "I", pushBoxed(-5), "(" + OBJECT_DESCRIPTOR + ")I", -5),
            new Row(
                "a boxed argument and an unboxed result",
                OBJECT_DESCRIPTOR,
                pushConstant(-5L),
                "(J)J",
                -5L),
            new Row(
                "a cast argument",
                STRING_DESCRIPTOR,
                pushConstant("text"),
                "(" + OBJECT_DESCRIPTOR + ")" + STRING_DESCRIPTOR,
                "text"))) {
      add(
          INVOKEVIRTUAL_ADAPTS,
          "invoke with " + row.name,
          prints(row.result),
          buildIdentityHandleClass(
              row.type,
              concatSteps(
                  row.argument,
                  invokeAdapted(row.descriptor),
                  code -> code.printValue(Type.getReturnType(row.descriptor).getDescriptor()))));
    }
    add(
        INVOKEVIRTUAL_ADAPTS,
        "invoke with a dropped result",
        prints(77),
        buildIdentityHandleClass(
            "J",
            code -> code.push(77).op(SWAP).push(1L).then(invokeAdapted("(J)V")).printValue("I")));
    add(
        INVOKEVIRTUAL_ADAPTS,
        "invoke with a cast that fails",
        prints(formatCaught(ClassCastException.class)),
        buildIdentityHandleClass(
            STRING_DESCRIPTOR,
            code ->
                code.op(ASTORE_0)
                    .then(
                        printIfCaught(
                            ClassCastException.class,
                            inner ->
                                inner
                                    .op(ALOAD_0)
                                    .construct(OBJECT)
                                    .then(invokeAdapted("(" + OBJECT_DESCRIPTOR + ")V"))))));
    for (String descriptor :
        List.of("(J)I", "(I)S", "(Z)I", "()I", "(II)I", "(" + STRING_DESCRIPTOR + ")I")) {
      add(
          INVOKEVIRTUAL_UNADAPTABLE,
          "invoke of int to int as " + descriptor,
          TYPE_MISMATCH,
          buildIdentityHandleClass(
              "I", pushDefaultArguments(descriptor).andThen(invokeAdapted(descriptor))));
    }
  }

  private void addErrorCases() {
    for (String method : List.of("invokeExact", "invoke")) {
      Function<String, Consumer<Code>> call =
          descriptor ->
              pushDefaultArguments(descriptor)
                  .andThen(code -> code.invoke(INVOKEVIRTUAL, HANDLE, method, descriptor));
      add(
          INVOKEVIRTUAL_NULL,
          method + " on null",
          fails(NullPointerException.class),
          buildTestClass(pushNull().andThen(call.apply("(J)V"))));
      add(
          INVOKEVIRTUAL_HANDLE_THROWS,
          method + " passes on a checked exception",
          prints("java.io.IOException"),
          buildTestClass(
                  tryCatch(
                      Throwable.class,
                      pushConstant(createStaticHandle(TEST, "fail", "()V"))
                          .andThen(call.apply("()V")),
                      printClassOf()))
              .method(ACC_STATIC, "fail", "()V", throwNew(IOException.class)));
      add(
          INVOKEVIRTUAL_HANDLE_TYPE,
          method + " on null with a missing class",
          prints(formatCaught(NoClassDefFoundError.class)),
          buildTestClass(
              printIfCaught(
                  NoClassDefFoundError.class, pushNull().andThen(call.apply("(LMissing;)V")))));
      add(
          INVOKEVIRTUAL_HANDLE_TYPE,
          method + " with an inaccessible class",
          prints(formatCaught(IllegalAccessError.class)),
          classFile("p/Hidden").access(ACC_SUPER),
          buildIdentityHandleClass(
              OBJECT_DESCRIPTOR,
              code ->
                  code.op(ASTORE_0)
                      .then(
                          printIfCaught(
                              IllegalAccessError.class,
                              inner -> inner.op(ALOAD_0).then(call.apply("(Lp/Hidden;)V"))))));
    }
  }

  private void addOrdinaryMethodCases() {
    String varargs = "([" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR;
    for (String name : List.of("Lookalike", "p/MethodHandle")) {
      add(
          POLYMORPHIC_NOWHERE_ELSE,
          "a native varargs invoke in " + name,
          prints(formatCaught(NoSuchMethodError.class)),
          classFile(name)
              .constructor()
              .method(ACC_PUBLIC | ACC_FINAL | ACC_NATIVE | ACC_VARARGS, "invoke", varargs),
          buildTestClass(
              printIfCaught(
                  NoSuchMethodError.class,
                  code ->
                      code.construct(name).push(1).invoke(INVOKEVIRTUAL, name, "invoke", "(I)V"))));
    }
    for (String method : List.of("invokeWithArguments", "type", "invokeOther")) {
      add(
          METHOD_NOT_FOUND,
          method + " of MethodHandle with another descriptor",
          NO_METHOD,
          buildIdentityHandleClass(
              "I", code -> code.push(1).invoke(INVOKEVIRTUAL, HANDLE, method, "(I)I")));
    }
    add(
        INVOKESTATIC_INSTANCE,
        "the instance method invokeExact",
        fails(IncompatibleClassChangeError.class),
        buildTestClass(code -> code.invoke(INVOKESTATIC, HANDLE, "invokeExact", "()V")));
  }
}
