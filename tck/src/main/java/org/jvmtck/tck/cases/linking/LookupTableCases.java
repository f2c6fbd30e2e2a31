package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Names, sizes and versions at which the tables that JVMs build for lookup tend to go wrong. */
final class LookupTableCases extends CaseProvider {
  private static final String OWNER = "Owner";

  @Override
  protected void addCases() {
    addSimilarNameCases();
    addManyOverloadCases();
    addManyInterfaceCases();
    addDeepHierarchyCases();
    addArrayMethodCases();
    for (int version : List.of(45, 48, 50)) {
      addOldVersionCases(version);
    }
  }

  private void addSimilarNameCases() {
    record Row(String name, String one, String other) {}
    for (Row row :
        List.of(
            new Row("one hash code", "Aa", "BB"),
            new Row("different case", "name", "Name"),
            new Row(
                "a common prefix of 300 characters", "n".repeat(300) + "a", "n".repeat(300) + "b"),
            new Row("a difference after a null character", "a\0b", "a\0c"),
            new Row("one low byte", "\u0141", "\u0241"),
            new Row("different lone surrogates", "\ud800", "\ud801"),
            new Row("two spellings of one letter", "\u00e9", "e\u0301"))) {
      add(
          FIELD_LOOKUP_DESCRIPTOR,
          "two fields with " + row.name,
          prints(1, 2),
          classFile(OWNER)
              .field(PUBLIC_STATIC, row.one, "I", 1)
              .field(PUBLIC_STATIC, row.other, "I", 2),
          buildTestClass(
              printStatic(OWNER, row.one, "I").andThen(printStatic(OWNER, row.other, "I"))));
      add(
          tckCase(OVERRIDE_DESCRIPTOR, "two methods with " + row.name)
              .citing(METHOD_LOOKUP_DESCRIPTOR),
          prints("one", "other"),
          classFile(OWNER)
              .constructor()
              .method(ACC_PUBLIC, row.one, "()V", appendReturn(printText("one"))),
          CALL_VIRTUAL
              .buildSubtypeClass("Sub", OWNER)
              .method(ACC_PUBLIC, row.other, "()V", appendReturn(printText("other"))),
          buildTestClass(code ->
              code.construct("Sub")
                  .op(DUP)
                  .invoke(INVOKEVIRTUAL, OWNER, row.one, "()V")
                  .invoke(INVOKEVIRTUAL, "Sub", row.other, "()V")));
    }
    add(
        FIELD_NOT_FOUND,
        "a name and descriptor that run together alike",
        fails(NoSuchFieldError.class),
        classFile(OWNER).field(PUBLIC_STATIC, "xL", "LA;"),
        buildTestClass(
            runAndPrintDone(GET_STATIC.withDescriptor("LLA;").accessMember(OWNER, doNothing()))));
    add(
        CLASS_RESOLUTION_LOADS,
        "classes with one hash code or one simple name",
        prints("Aa", "BB", "p/Aa"),
        withPrintingInitializer(classFile("Aa").constructor()),
        withPrintingInitializer(classFile("BB").constructor()),
        withPrintingInitializer(classFile("p/Aa").constructor()),
        buildTestClass(
            concatSteps(createAndDiscard("Aa"), createAndDiscard("BB"), createAndDiscard("p/Aa"))));
  }

  /** Each takes an array of its own number of dimensions, and returns that number. */
  private void addManyOverloadCases() {
    List<Integer> numbers = IntStream.rangeClosed(1, 70).boxed().toList();
    ClassBuilder owner = classFile(OWNER);
    Consumer<Code> calls = doNothing();
    for (int number : numbers) {
      String descriptor = "(" + "[".repeat(number) + "I)I";
      owner.method(PUBLIC_STATIC, "m", descriptor, code -> code.push(number).op(IRETURN));
      calls =
          calls.andThen(code ->
              code.op(ACONST_NULL).invoke(INVOKESTATIC, OWNER, "m", descriptor).printValue("I"));
    }
    add(
        METHOD_LOOKUP_DESCRIPTOR,
        "70 overloads",
        prints(numbers.toArray()),
        owner,
        buildTestClass(calls));
  }

  /** More than fit a word of bits, or an interface method table without a collision. */
  private void addManyInterfaceCases() {
    int count = 70;
    List<ClassBuilder> files = new ArrayList<>();
    ClassBuilder all = classFile("All").constructor();
    for (int i = 0; i < count; i++) {
      int number = i;
      files.add(interfaceFile("I" + i).method(ACC_PUBLIC | ACC_ABSTRACT, "m" + i, "()I"));
      all.implementing("I" + i)
          .method(ACC_PUBLIC, "m" + i, "()I", code -> code.push(number).op(IRETURN));
    }
    files.add(all);
    files.add(
        buildTestClass(code ->
            IntStream.range(0, count)
                .forEach(i ->
                    code.construct("All")
                        .invoke(INVOKEINTERFACE, "I" + i, "m" + i, "()I")
                        .printValue("I"))));
    add(
        tckCase(INVOKEINTERFACE_SELECTS, "a class of 70 interfaces"),
        prints(IntStream.range(0, count).boxed().toArray()),
        program(files));
    Function<String, ClassBuilder> declaring =
        name -> interfaceFile(name).method(ACC_PUBLIC | ACC_ABSTRACT, name, "()V");
    Function<ClassBuilder, ClassBuilder> implementing =
        type ->
            type.constructor()
                .method(ACC_PUBLIC, "I", "()V", appendReturn(printText(type.name() + " I")))
                .method(ACC_PUBLIC, "J", "()V", appendReturn(printText(type.name() + " J")));
    add(
        INVOKEINTERFACE_SELECTS,
        "classes that list their interfaces in opposite orders",
        prints("A J", "B J"),
        declaring.apply("I"),
        declaring.apply("J"),
        implementing.apply(classFile("A").implementing("I", "J")),
        implementing.apply(classFile("B").implementing("J", "I")),
        buildTestClass(code ->
            code.construct("A")
                .op(ASTORE_0)
                .then(
                    loopTwice(inner ->
                        inner
                            .op(ALOAD_0)
                            .invoke(INVOKEINTERFACE, "J", "J", "()V")
                            .construct("B")
                            .op(ASTORE_0)))));
  }

  private void addDeepHierarchyCases() {
    int depth = 20;
    List<ClassBuilder> files = new ArrayList<>();
    files.add(
        interfaceFile("I0")
            .field(PUBLIC_STATIC | ACC_FINAL, "constant", "I", 7)
            .method(ACC_PUBLIC, "byDefault", "()V", appendReturn(printText("I0"))));
    files.add(
        classFile("C0")
            .implementing("I" + depth)
            .constructor()
            .field(ACC_PUBLIC, "f", "I")
            .method(ACC_PUBLIC, "inherited", "()V", appendReturn(printText("C0"))));
    for (int i = 1; i <= depth; i++) {
      files.add(interfaceFile("I" + i).implementing("I" + (i - 1)));
      files.add(classFile("C" + i).extending("C" + (i - 1)).constructor());
    }
    String leaf = "C" + depth;
    files.add(
        buildTestClass(code -> {
          code.construct(leaf)
              .op(DUP, DUP)
              .field(GETFIELD, leaf, "f", "I")
              .printValue("I")
              .then(printStatic(leaf, "constant", "I"));
          code.invoke(INVOKEVIRTUAL, leaf, "inherited", "()V")
              .invoke(INVOKEVIRTUAL, leaf, "byDefault", "()V");
        }));
    add(
        tckCase(METHOD_LOOKUP_SUPERCLASS, "members twenty types up")
            .citing(FIELD_LOOKUP_SUPERCLASS, FIELD_LOOKUP_SUPERINTERFACES, SELECT_DEFAULT),
        prints(0, 7, "C0", "I0"),
        program(files));
  }

  private void addArrayMethodCases() {
    for (String array : List.of("[J", "[[LTest;")) {
      Consumer<Code> make = code -> code.push(1).multianewarray(array, 1);
      String name = array.equals("[J") ? " an array of longs" : " an array of arrays";
      add(
          tckCase(METHOD_LOOKUP_ARRAY, "clone is public in" + name).requires(CORE_LIBRARY),
          prints(array, "different"),
          buildTestClass(
              concatSteps(
                  make,
                  code ->
                      code.op(DUP)
                          .invoke(INVOKEVIRTUAL, array, "clone", "()" + OBJECT_DESCRIPTOR)
                          .op(DUP),
                  printClassOf(),
                  printSameOrDifferent())));
      add(
          tckCase(METHOD_NOT_FOUND, "clone with the type of" + name).requires(CORE_LIBRARY),
          fails(NoSuchMethodError.class),
          buildTestClass(
              runAndPrintDone(
                  make.andThen(code -> code.invoke(INVOKEVIRTUAL, array, "clone", "()" + array)))));
    }
  }

  /** JVMs have been lenient with old class files, and the text is not. */
  private void addOldVersionCases(int version) {
    String name = " in version " + version;
    for (MemberAccess use : List.of(GET_FIELD, PUT_STATIC, CALL_VIRTUAL, CALL_STATIC, CONSTRUCT)) {
      add(
          PRIVATE_NESTMATE,
          use + " of a private member" + name,
          fails(IllegalAccessError.class),
          use.declareMember(use.buildOwnerClass(OWNER).version(version), ACC_PRIVATE),
          buildTestClass(runAndPrintDone(use.accessMember(OWNER, createInstance(OWNER))))
              .version(version));
    }
    add(
        ACCESS_PACKAGE_CLASS,
        "a class of another package" + name,
        fails(IllegalAccessError.class),
        classFile("p/Hidden").version(version).access(0).constructor(),
        buildTestClass(runAndPrintDone(createAndDiscard("p/Hidden"))).version(version));
    for (MemberAccess call : List.of(CALL_VIRTUAL, CALL_INTERFACE)) {
      add(
          SELECT_DEFAULT,
          call + " on a class" + name,
          prints("I"),
          interfaceFile("I").method(ACC_PUBLIC, "x", "()V", appendReturn(printText("I"))),
          withEntryPoint(
              CALL_INTERFACE.buildSubtypeClass(TEST, "I").version(version),
              call.accessMember(call.viaInterface() ? "I" : TEST, createInstance(TEST))));
    }
  }
}
