package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.tck.cases.linking.InvocationCases.CALLS;
import static org.jvmtck.tck.cases.linking.InvocationCases.OWNER;
import static org.jvmtck.tck.cases.linking.InvocationCases.buildCallerClass;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.T_INT;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Native methods, bound and unbound, under each kind of invocation (5.6). */
final class NativeMethodCases extends CaseProvider {

  @Override
  protected void addCases() {
    CALLS.forEach(this::addUnboundCases);
    addBoundCases();
  }

  private void addUnboundCases(MemberAccess call) {
    Clause clause =
        call.selectByOpcode(
            INVOKEVIRTUAL_UNBOUND,
            INVOKEINTERFACE_UNBOUND,
            INVOKESPECIAL_UNBOUND,
            INVOKESTATIC_UNBOUND);
    Outcome unbound = fails(UnsatisfiedLinkError.class);
    Function<Consumer<Code>, Program> below =
        steps ->
            program(
                call.declareMember(call.buildOwnerClass(OWNER), ACC_PUBLIC),
                withPrintingInitializer(
                    call.declareMember(
                        call.buildSubtypeClass("Middle", OWNER), ACC_PUBLIC | ACC_NATIVE)),
                withEntryPoint(classFile(TEST).extending("Middle").constructor(), steps));
    Consumer<Code> calling =
        call.accessMember(call.isStatic() ? "Middle" : OWNER, createInstance(TEST));
    add(
        tckCase(clause, "a native method over one with code"),
        prints("Middle").then(unbound).then(unbound),
        below.apply(loopTwice(tryAndPrintError(runAndPrintDone(calling)))));
    add(
        tckCase(
            BINDING_ON_INVOCATION, call + " of an unbound method is harmless until it is reached"),
        prints("Middle", DONE).then(unbound),
        below.apply(runAndPrintDone(skipSteps(calling)).andThen(calling)));
    if (call.equals(CALL_VIRTUAL)) {
      add(
          INVOKEVIRTUAL_SELECTS,
          "a method with code over an unbound one",
          prints(DONE),
          call.declareMember(call.buildOwnerClass(OWNER), ACC_PUBLIC | ACC_NATIVE),
          call.declareMember(buildCallerClass(call, runAndPrintDone(calling)), ACC_PUBLIC));
      add(
          tckCase(clause, "a namesake of a native method of Object").requires(CORE_LIBRARY),
          unbound,
          call.buildOwnerClass(OWNER).method(ACC_PUBLIC | ACC_NATIVE, "hashCode", "()I"),
          buildCallerClass(
              call,
              code ->
                  code.construct(TEST).invoke(INVOKEVIRTUAL, OBJECT, "hashCode", "()I").op(POP)));
    } else if (call.equals(CALL_STATIC)) {
      add(
          clause,
          "its class is initialized first",
          prints(OWNER).then(unbound),
          withPrintingInitializer(call.declareMember(classFile(OWNER), ACC_PUBLIC | ACC_NATIVE)),
          buildTestClass(runAndPrintDone(callStatic(OWNER, "x"))));
    }
  }

  /** A case cannot bring native code, so these call what nearly every library leaves native. */
  private void addBoundCases() {
    for (MemberAccess call : List.of(CALL_VIRTUAL, CALL_INTERFACE, CALL_SPECIAL)) {
      ClassBuilder owner =
          call.viaInterface()
              ? interfaceFile(OWNER).method(ACC_PUBLIC | ACC_ABSTRACT, "hashCode", "()I")
              : call.buildOwnerClass(OWNER);
      add(
          tckCase(
                  call.selectByOpcode(
                      INVOKEVIRTUAL_NATIVE,
                      INVOKEINTERFACE_NATIVE,
                      INVOKESPECIAL_NATIVE,
                      INVOKESTATIC_NATIVE),
                  "hashCode of Object")
              .requires(CORE_LIBRARY),
          prints(0, 77),
          owner,
          buildCallerClass(
              call,
              code -> {
                code.push(77)
                    .construct(TEST)
                    .op(DUP)
                    .invoke(call.opcode(), OWNER, "hashCode", "()I");
                code.op(SWAP)
                    .invoke(
                        INVOKESTATIC,
                        "java/lang/System",
                        "identityHashCode",
                        "(" + OBJECT_DESCRIPTOR + ")I")
                    .op(ISUB)
                    .printValue("I")
                    .printValue("I");
              }));
    }
    add(
        tckCase(INVOKESTATIC_NATIVE, "the five arguments of arraycopy").requires(CORE_LIBRARY),
        prints(9, 77),
        buildTestClass(code -> {
          code.push(77).push(4).immediate(NEWARRAY, T_INT).op(DUP).push(2).push(9).op(IASTORE);
          code.push(2).push(4).immediate(NEWARRAY, T_INT).op(DUP, ASTORE_0).push(3).push(1);
          code.invoke(
              INVOKESTATIC,
              "java/lang/System",
              "arraycopy",
              "(" + OBJECT_DESCRIPTOR + "I" + OBJECT_DESCRIPTOR + "II)V");
          code.op(ALOAD_0).push(3).op(IALOAD).printValue("I").printValue("I");
        }));
  }
}
