package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** The values of dynamically-computed constants, and constants made of others (5.4.3.6). */
final class DynamicConstantCases extends CaseProvider {
  private static final DynamicKind KIND = DynamicKind.CONSTANT;
  private static final Outcome FAILED = fails(BootstrapMethodError.class);

  DynamicConstantCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    addConversionCases();
    addNullCases();
    addNestingCases();
    addCycleCases();
    addFirstParameterCases();
    add(
        LDC_W_CONSTANT,
        "4000 dynamic constants in one method",
        prints(DONE),
        KIND.buildReturningBootstrapClass(pushNull()),
        KIND.buildUserClass(
            runAndPrintDone(code -> {
              for (int number = 0; number < 4000; number++) {
                code.then(
                        KIND.pushValue(
                            "n" + number, OBJECT_DESCRIPTOR, KIND.getBootstrapHandle("")))
                    .op(POP);
              }
            })));
  }

  private static ConstantDynamic createTypedConstant(String type) {
    return new ConstantDynamic("name", type, KIND.getBootstrapHandle(""));
  }

  private static void printTypeArgument(Code code) {
    code.op(ALOAD_2).then(printClassName());
  }

  private void addConversionCases() {
    record Row(Object result, String type, Object value) {}
    for (Row row :
        List.of(
            new Row(true, "Z", 1),
            new Row((byte) -3, "B", -3),
            new Row('\ufffe', "C", 0xfffe),
            new Row((short) -3, "S", -3),
            new Row(Integer.MIN_VALUE, "I", Integer.MIN_VALUE),
            new Row(Long.MIN_VALUE + 1, "J", Long.MIN_VALUE + 1),
            new Row(-0f, "F", -0f),
            new Row(0.1, "D", 0.1),
            new Row("text", STRING_DESCRIPTOR, "text"),
            new Row((byte) -3, "S", -3),
            new Row('\ufffe', "I", 0xfffe),
            new Row(-3, "J", -3L),
            new Row(-3L, "F", -3f),
            new Row(0.5f, "D", 0.5))) {
      Type type = Type.getType(row.type);
      add(
          tckCase(
                  BOOTSTRAP_CONVERSION,
                  row.result.getClass().getSimpleName() + " to " + type.getClassName())
              .citing(BOOTSTRAP_CONSTANT_TYPE, type.getSize() == 2 ? LDC2_W_DYNAMIC : LDC_DYNAMIC),
          prints(type.getClassName(), row.value, row.value),
          KIND.buildReturningBootstrapClass(
              concatSteps(DynamicConstantCases::printTypeArgument, pushBoxed(row.result))),
          KIND.buildUserClass(
              loopTwice(code -> code.ldc(createTypedConstant(row.type)).printValue(row.type))));
    }
    record Mismatch(Object result, String type) {}
    for (Mismatch mismatch :
        List.of(
            new Mismatch(1L, "I"),
            new Mismatch(1, "B"),
            new Mismatch(1, "Z"),
            new Mismatch(true, "I"),
            new Mismatch((byte) 1, "C"),
            new Mismatch(1d, "F"),
            new Mismatch("text", "I"),
            new Mismatch(1, "Ljava/lang/Long;"),
            new Mismatch("text", "Ljava/lang/Runnable;"),
            new Mismatch("text", "[C"))) {
      add(
          BOOTSTRAP_CONVERSION_FAILS,
          mismatch.result.getClass().getSimpleName()
              + " is no "
              + Type.getType(mismatch.type).getClassName(),
          FAILED,
          KIND.buildReturningBootstrapClass(pushBoxed(mismatch.result)),
          KIND.buildUserClass(runAndPrintDone(pushConstant(createTypedConstant(mismatch.type)))));
    }
    add(
        LDC_W_CONSTANT,
        "a dynamic constant",
        prints(-3),
        KIND.buildReturningBootstrapClass(pushBoxed(-3)),
        KIND.buildUserClass(code ->
            code.indexed(LDC_W, pool -> pool.newConst(createTypedConstant("I")))
                .printValue("I")
                .maxs(2, 0)));
    String constructor = "(" + LOOKUP_DESCRIPTOR + STRING_DESCRIPTOR + CLASS_DESCRIPTOR + ")V";
    ConstantDynamic made =
        new ConstantDynamic(
            "name",
            OBJECT_DESCRIPTOR,
            new Handle(H_NEWINVOKESPECIAL, "Made", "<init>", constructor, false));
    add(
        tckCase(BOOTSTRAP_ANY_KIND, "a constructor makes a constant")
            .citing(RESOLUTION_SAME_RESULT),
        prints("Made", "same"),
        CONSTRUCT.withDescriptor(constructor).declareMember(classFile("Made"), ACC_PUBLIC),
        KIND.buildUserClass(
            concatSteps(
                pushConstant(made),
                printClassOf(),
                pushConstant(made),
                pushConstant(made),
                printSameOrDifferent())));
    add(
        BOOTSTRAP_CONSTANT_TYPE,
        "the class of the type is not initialized",
        prints("C", "null"),
        withPrintingInitializer(classFile("C")),
        KIND.buildReturningBootstrapClass(
            concatSteps(DynamicConstantCases::printTypeArgument, pushNull())),
        KIND.buildUserClass(pushConstant(createTypedConstant("LC;")).andThen(printNullness())));
  }

  /** Null and zero are results like any other, and not signs of an unresolved entry. */
  private void addNullCases() {
    ClassBuilder givesNull =
        KIND.buildReturningBootstrapClass(printText("boot").andThen(pushNull()));
    add(
        RESOLUTION_CONSTANT_ONCE,
        "a constant whose value is null",
        prints("boot", "null", "null"),
        givesNull,
        KIND.buildUserClass(
            loopTwice(
                pushConstant(createTypedConstant(OBJECT_DESCRIPTOR)).andThen(printNullness()))));
    add(
        RESOLUTION_CONSTANT_ONCE,
        "a constant whose value is zero",
        prints("boot", 0L, 0L),
        KIND.buildReturningBootstrapClass(printText("boot").andThen(pushBoxed(0L))),
        KIND.buildUserClass(loopTwice(code -> code.ldc(createTypedConstant("J")).printValue("J"))));
    add(
        BOOTSTRAP_CONVERSION_FAILS,
        "null is no int",
        prints("boot").then(FAILED).then(FAILED),
        givesNull,
        KIND.buildUserClass(
            loopTwice(
                tryAndPrintError(code -> code.ldc(createTypedConstant("I")).printValue("I")))));
  }

  /** A constant's type is resolved only after the first parameter has been found to be a Lookup. */
  private void addFirstParameterCases() {
    record Row(String name, MemberAccess use, boolean takesLookup) {}
    for (Row row :
        List.of(
            new Row("a static field", GET_STATIC.withDescriptor(LOOKUP_DESCRIPTOR), false),
            new Row("a store of an int", PUT_STATIC, false),
            new Row("a store of a Lookup", PUT_STATIC.withDescriptor(LOOKUP_DESCRIPTOR), true),
            new Row(
                "an instance method",
                CALL_VIRTUAL.withDescriptor(KIND.getBootstrapDescriptor("")),
                false),
            new Row("a method without parameters", CALL_STATIC, false))) {
      add(
          row.takesLookup ? USER_LOADER_NOT_FOUND : BOOTSTRAP_NEEDS_LOOKUP,
          "a constant of a missing type bootstrapped by " + row.name,
          row.takesLookup ? fails(NoClassDefFoundError.class) : FAILED,
          row.use.declareMember(classFile(DynamicKind.BOOT), ACC_PUBLIC),
          KIND.buildUserClass(
              runAndPrintDone(
                  pushConstant(
                      new ConstantDynamic(
                          "name", "LMissing;", row.use.createHandle(DynamicKind.BOOT))))));
    }
    // The receiver is the handle's first parameter.
    Handle ofLookup =
        new Handle(
            H_INVOKEVIRTUAL,
            Type.getType(LOOKUP_DESCRIPTOR).getInternalName(),
            "lookupModes",
            "()I",
            false);
    add(
        USER_LOADER_NOT_FOUND,
        "a constant of a missing type bootstrapped by a method of Lookup",
        fails(NoClassDefFoundError.class),
        KIND.buildUserClass(
            runAndPrintDone(pushConstant(new ConstantDynamic("name", "LMissing;", ofLookup)))));
  }

  /** A constant that prints its name when it is resolved, and has that name as its value. */
  private static ConstantDynamic createNamedConstant(String name, Object... arguments) {
    return new ConstantDynamic(
        name, STRING_DESCRIPTOR, KIND.getBootstrapHandle("[" + OBJECT_DESCRIPTOR), arguments);
  }

  private static ClassBuilder buildNamePrintingClass() {
    return DynamicKind.buildCustomBootstrapClass(
        ACC_VARARGS,
        KIND.getBootstrapDescriptor("[" + OBJECT_DESCRIPTOR),
        code -> code.op(ALOAD_1, DUP).printValue(STRING_DESCRIPTOR).op(ARETURN));
  }

  private void addNestingCases() {
    ConstantDynamic shared = createNamedConstant("shared");
    add(
        tckCase(BOOTSTRAP_ARGUMENT_ORDER, "nested constants depth first and a shared one once")
            .citing(BOOTSTRAP_CONSTANT_ARGUMENT, RESOLUTION_CONSTANT_ONCE, LINKING_CONSTANT_LAZY),
        prints("shared", "left", "leaf", "right", "root", DONE),
        buildNamePrintingClass(),
        KIND.buildUserClass(
            runAndPrintDone(
                concatSteps(
                    pushConstant(
                        createNamedConstant(
                            "root",
                            createNamedConstant("left", shared),
                            createNamedConstant("right", createNamedConstant("leaf"), shared))),
                    pushConstant(shared)))));
    for (DynamicKind outer : DynamicKind.values()) {
      String descriptor = outer.getBootstrapDescriptor(OBJECT_DESCRIPTOR);
      Function<String, ClassBuilder> passing =
          type ->
              KIND.buildUserClass(
                  outer.printValue(
                      createStaticHandle("Outer", "boot", descriptor), createTypedConstant(type)));
      Function<Consumer<Code>, ClassBuilder> receiving =
          show ->
              classFile("Outer")
                  .method(
                      PUBLIC_STATIC,
                      "boot",
                      descriptor,
                      concatSteps(
                          code -> code.op(ALOAD_3),
                          show,
                          pushConstant(DynamicKind.LINKED),
                          outer.produceValue()));
      add(
          BOOTSTRAP_CONSTANT_ARGUMENT,
          "a Byte declared long reaches " + outer + " as a Long",
          prints("java.lang.Long", DynamicKind.LINKED),
          KIND.buildReturningBootstrapClass(pushBoxed((byte) 1)),
          receiving.apply(printClassOf()),
          passing.apply("J"));
      for (Object value : List.of(true, false, (byte) -3, (short) -300, 'a', 0.5f)) {
        Class<?> wrapper = value.getClass();
        add(
            BOOTSTRAP_CONSTANT_ARGUMENT,
            value + " reaches " + outer + " as a " + wrapper.getSimpleName(),
            prints(wrapper, value.toString(), DynamicKind.LINKED),
            KIND.buildReturningBootstrapClass(pushBoxed(value)),
            receiving.apply(concatSteps(code -> code.op(DUP), printClassOf(), printObject())),
            passing.apply(getPrimitiveType(wrapper).getDescriptor()));
      }
      add(
          BOOTSTRAP_CONSTANT_ARGUMENT,
          "null reaches " + outer,
          prints("null", DynamicKind.LINKED),
          KIND.buildReturningBootstrapClass(pushNull()),
          receiving.apply(printNullness()),
          passing.apply(OBJECT_DESCRIPTOR));
      add(
          BOOTSTRAP_CONVERSION_FAILS,
          "in an argument of " + outer,
          FAILED,
          KIND.buildReturningBootstrapClass(pushBoxed(1L)),
          receiving.apply(printClassOf()),
          passing.apply("I"));
    }
  }

  /**
   * ASM cannot write a cycle, so the innermost constant's argument is made to name the outermost.
   */
  private void addCycleCases() {
    for (int length : List.of(1, 3)) {
      ConstantDynamic chain = createNamedConstant("link 0", 12_345);
      for (int i = 1; i < length; i++) {
        chain = createNamedConstant("link " + i, chain);
      }
      ConstantDynamic outermost = chain;
      ClassBuilder user =
          KIND.buildUserClass(runAndPrintDone(pushConstant(outermost)))
              .edit(DynamicConstantCases::closeCycle);
      add(
          BOOTSTRAP_CYCLE,
          "a cycle of length " + length,
          fails(StackOverflowError.class),
          buildNamePrintingClass(),
          user);
    }
  }

  /** ASM adds an argument to the pool before the constant that takes it. */
  private static void closeCycle(RawClass raw) {
    int outermost = 0;
    for (int index = 1; index < raw.constantPool.size(); index++) {
      byte[] entry = raw.constantPool.get(index);
      outermost = entry.length > 0 && entry[0] == RawClass.DYNAMIC ? index : outermost;
    }
    // The count of methods, and the first one's handle and count of arguments, take six bytes.
    raw.find(raw.attributes, "BootstrapMethods").info[7] = (byte) outermost;
  }
}
