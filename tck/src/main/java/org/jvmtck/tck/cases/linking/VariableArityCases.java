package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.T_LONG;

import java.lang.invoke.WrongMethodTypeException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** A handle of a variable arity method collects its trailing arguments (5.4.3.5). */
final class VariableArityCases extends CaseProvider {
  private static final String OWNER = "Owner";

  VariableArityCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    addArgumentCollectionCases();
  }

  private void addArgumentCollectionCases() {
    Consumer<Code> handle = pushConstant(createStaticHandle(OWNER, "count", "(I[J)I"));
    Function<Integer, ClassBuilder> owner =
        flag ->
            classFile(OWNER)
                .method(
                    PUBLIC_STATIC | flag,
                    "count",
                    "(I[J)I",
                    code -> code.op(ALOAD_1, ARRAYLENGTH, IRETURN));
    Consumer<Code> print = code -> code.printValue("I");
    Consumer<Code> three = code -> code.push(0).push(1L).push(2L);
    Consumer<Code> array = code -> code.push(0).push(5).immediate(NEWARRAY, T_LONG);
    String rejected = formatCaught(WrongMethodTypeException.class);
    add(
        HANDLE_COLLECTS,
        "two trailing arguments",
        prints(2),
        owner.apply(ACC_VARARGS),
        buildTestClass(concatSteps(handle, three, invokeAdapted("(IJJ)I"), print)));
    add(
        HANDLE_COLLECTS,
        "no trailing argument",
        prints(0),
        owner.apply(ACC_VARARGS),
        buildTestClass(concatSteps(handle, pushConstant(0), invokeAdapted("(I)I"), print)));
    add(
        HANDLE_COLLECTS,
        "an array is passed as it is",
        prints(5, 5),
        owner.apply(ACC_VARARGS),
        buildTestClass(
            concatSteps(
                handle,
                array,
                invokeAdapted("(I[J)I"),
                print,
                handle,
                array,
                invokeExact("(I[J)I"),
                print)));
    add(
        HANDLE_COLLECTS,
        "not under invokeExact",
        prints(rejected),
        owner.apply(ACC_VARARGS),
        buildTestClass(
            printIfCaught(
                WrongMethodTypeException.class,
                concatSteps(handle, three, invokeExact("(IJJ)I"), print))));
    add(
        HANDLE_COLLECTS,
        "not without the flag",
        prints(rejected),
        owner.apply(0),
        buildTestClass(
            printIfCaught(
                WrongMethodTypeException.class,
                concatSteps(handle, three, invokeAdapted("(IJJ)I"), print))));
  }
}
