package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.T_INT;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** One instruction that meets several receivers, some of which do not suit it. */
final class ReceiverCases extends CaseProvider {
  private static final String OWNER = "Owner";

  @Override
  protected void addCases() {
    addChangingReceiverCases(CALL_VIRTUAL);
    addChangingReceiverCases(CALL_INTERFACE);
    addUnrelatedReceiverCases();
    add(
        INVOKEVIRTUAL_NULL,
        "an empty final method after an object",
        fails(NullPointerException.class),
        classFile(OWNER)
            .constructor()
            .method(ACC_PUBLIC | ACC_FINAL, "x", "()V", appendReturn(doNothing())),
        buildCallSiteClass(CALL_VIRTUAL, OWNER, "null"));
  }

  /** A method through which every receiver meets the same instruction. */
  private static ClassBuilder buildCallSiteClass(MemberAccess call, String... receivers) {
    Consumer<Code> each =
        code ->
            Stream.of(receivers)
                .forEach(name ->
                    code.attempt(
                        (name.equals("null") ? pushNull() : createInstance(name))
                            .andThen(
                                inner -> inner.invoke(INVOKESTATIC, TEST, "site", "(LOwner;)V"))));
    return buildTestClass(each)
        .method(
            ACC_STATIC,
            "site",
            "(LOwner;)V",
            appendReturn(call.accessMember(OWNER, code -> code.op(ALOAD_0))));
  }

  private void addChangingReceiverCases(MemberAccess call) {
    boolean virtual = call.equals(CALL_VIRTUAL);
    Function<String[], Program> on =
        receivers ->
            program(
                withPrintingMethod(call.buildOwnerClass(OWNER), ACC_PUBLIC),
                withPrintingMethod(call.buildSubtypeClass("A", OWNER), ACC_PUBLIC),
                withPrintingMethod(call.buildSubtypeClass("B", OWNER), ACC_PUBLIC),
                call.buildSubtypeClass("Heir", OWNER),
                withPrintingMethod(classFile("Below").extending("A").constructor(), ACC_PUBLIC),
                call.buildSubtypeClass("Unfinished", OWNER)
                    .method(ACC_PUBLIC | ACC_ABSTRACT, "x", "()V"),
                buildCallSiteClass(call, receivers));
    Clause selects = virtual ? INVOKEVIRTUAL_SELECTS : INVOKEINTERFACE_SELECTS;
    add(
        tckCase(selects, "one instruction meets four classes"),
        prints("A", "A", "Below", "B", OWNER, "A"),
        on.apply(new String[] {"A", "A", "Below", "B", "Heir", "A"}));
    Outcome nullPointer = fails(NullPointerException.class);
    add(
        tckCase(virtual ? INVOKEVIRTUAL_NULL : INVOKEINTERFACE_NULL, "before and after an object"),
        nullPointer.then(prints("A")).then(nullPointer),
        on.apply(new String[] {"null", "A", "null"}));
    Outcome isAbstract = fails(AbstractMethodError.class);
    add(
        tckCase(
            virtual ? INVOKEVIRTUAL_ABSTRACT : INVOKEINTERFACE_ABSTRACT,
            "before and after a sound receiver"),
        isAbstract.then(prints("A")).then(isAbstract),
        on.apply(new String[] {"Unfinished", "A", "Unfinished"}));
    ClassBuilder wide = call.buildOwnerClass(OWNER);
    IntStream.range(0, 300)
        .forEach(i -> wide.method(ACC_PUBLIC, "m" + i, "()V", appendReturn(doNothing())));
    add(
        selects,
        "the method after 300 others",
        prints("A"),
        withPrintingMethod(wide, ACC_PUBLIC),
        withPrintingMethod(call.buildSubtypeClass("A", OWNER), ACC_PUBLIC),
        buildCallSiteClass(call, "A"));
  }

  /** The verifier lets any class pass for an interface, so only the instruction can tell. */
  private void addUnrelatedReceiverCases() {
    Outcome incompatible = fails(IncompatibleClassChangeError.class);
    Supplier<ClassBuilder> owner = () -> withPrintingMethod(interfaceFile(OWNER), ACC_PUBLIC);
    Clause clause = INVOKEINTERFACE_NOT_IMPLEMENTED;
    ClassBuilder a = withPrintingMethod(CALL_INTERFACE.buildSubtypeClass("A", OWNER), ACC_PUBLIC);
    add(
        clause,
        "a class with a matching method before and after a sound one",
        incompatible.then(prints("A")).then(incompatible),
        owner.get(),
        a,
        withPrintingMethod(classFile("S").constructor(), ACC_PUBLIC),
        buildCallSiteClass(CALL_INTERFACE, "S", "A", "S"));
    add(
        clause,
        "a class with no such method",
        incompatible,
        owner.get(),
        classFile("S").constructor(),
        buildCallSiteClass(CALL_INTERFACE, "S"));
    add(
        clause,
        "a class with a protected method",
        incompatible,
        owner.get(),
        CALL_VIRTUAL.declareMember(classFile("S").constructor(), ACC_PROTECTED),
        buildCallSiteClass(CALL_INTERFACE, "S"));
    add(
        clause,
        "a class that implements only the declarer",
        incompatible,
        withPrintingMethod(interfaceFile("Top"), ACC_PUBLIC),
        interfaceFile(OWNER).implementing("Top"),
        CALL_INTERFACE.buildSubtypeClass("S", "Top"),
        buildCallSiteClass(CALL_INTERFACE, "S"));
    add(
        clause,
        "the superclass of an implementation",
        prints("S").then(incompatible),
        owner.get(),
        withPrintingMethod(classFile("S").constructor(), ACC_PUBLIC),
        classFile("A").extending("S").implementing(OWNER).constructor(),
        buildCallSiteClass(CALL_INTERFACE, "A", "S"));
    add(
        tckCase(clause, "a stranger and a private method").since(SE_11),
        incompatible,
        withEntryPoint(
            CALL_INTERFACE.declareMember(interfaceFile(OWNER).version(55), ACC_PRIVATE),
            runAndPrintDone(CALL_INTERFACE.accessMember(OWNER, createInstance(OBJECT)))));
    add(
        tckCase(clause, "a stranger after a sound receiver of a private method").since(SE_11),
        prints(OWNER).then(incompatible),
        withPrintingMethod(interfaceFile(OWNER).version(55), ACC_PRIVATE).nestMembers(TEST),
        CALL_INTERFACE.buildSubtypeClass("A", OWNER),
        classFile("S").constructor(),
        buildCallSiteClass(CALL_INTERFACE, "A", "S").version(55).nestHost(OWNER));
    for (String method : List.of("hashCode()I", "getClass()" + CLASS_DESCRIPTOR)) {
      String name = method.substring(0, method.indexOf('('));
      add(
          tckCase(clause, "a stranger and " + name + " of Object").requires(CORE_LIBRARY),
          incompatible,
          owner.get(),
          buildTestClass(
              runAndPrintDone(code ->
                  code.construct(OBJECT)
                      .invoke(INVOKEINTERFACE, OWNER, name, method.substring(name.length()))
                      .op(POP))));
    }
    add(
        tckCase(INVOKEINTERFACE_SELECTS, "a method of Object on an array through Cloneable")
            .requires(CORE_LIBRARY),
        prints(true),
        buildTestClass(code ->
            code.push(0)
                .immediate(NEWARRAY, T_INT)
                .op(DUP)
                .invoke(
                    INVOKEINTERFACE,
                    "java/lang/Cloneable",
                    "equals",
                    "(" + OBJECT_DESCRIPTOR + ")Z")
                .printValue("Z")));
  }
}
