package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.*;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.HEAP_IS_RECLAIMED;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.WeakReferenceProbe.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.jvmtck.tck.cases.support.ThreadSnippets;
import org.objectweb.asm.Type;

/**
 * A collector finds an object whose only path is through a frame or a constant pool (2.5.3). Each
 * case uses the {@linkplain WeakReferenceProbe watched} object afterwards, and none demands that
 * anything is reclaimed.
 */
final class ReachabilityCases extends CaseProvider {
  private static final String QUEUE = "java/lang/ref/ReferenceQueue";

  ReachabilityCases() {
    super(WEAK_REFERENCES, CORE_LIBRARY);
  }

  @Override
  protected void addCases() {
    addFrameCases();
    addConstantCases();
    addErrorCases();
    addQueueCases();
  }

  private void addFrameCases() {
    Consumer<Code> made = createReference(OBJECT);
    addReachabilityCases("the operand stack", concatSteps(made, collectGarbage()));
    addReachabilityCases(
        "a local that only a handler reads",
        code -> {
          code.then(made).op(ASTORE_0).label("try").then(collectGarbage()).op(ACONST_NULL, ATHROW);
          code.label("any")
              .op(POP)
              .then(collectGarbage())
              .op(ALOAD_0)
              .handler("try", "any", "any", null);
        });
    addReachabilityCases(
        "the stack of a handler",
        code -> {
          code.label("try").then(createReference(THROWABLE)).op(ATHROW);
          code.label("any").then(collectGarbage()).handler("try", "any", "any", null);
        });
    addReachabilityCases(
        "a local on each way from a branch and a switch",
        code -> {
          code.then(made).op(ASTORE_0, ICONST_0).jump(IFEQ, "taken").op(RETURN);
          code.label("taken").push(1).tableswitch(1, "default", "one").label("default").op(RETURN);
          code.label("one").then(collectGarbage()).op(ALOAD_0);
        });
    addReachabilityCases(
        "a local on the default way from a switch",
        code -> {
          code.then(made).op(ASTORE_0, ICONST_0).lookupswitch(new int[] {1}, "default", "one");
          code.label("one").op(RETURN).label("default").then(collectGarbage()).op(ALOAD_0);
        });
    addReachabilityCases(
        "a local that takes a copy in the second round of a loop",
        code -> {
          code.then(made).op(ASTORE_0, ACONST_NULL, ASTORE_1).label("again").then(collectGarbage());
          code.op(ALOAD_0).jump(IFNULL, "done").op(ALOAD_0, ASTORE_1, ACONST_NULL, ASTORE_0);
          code.jump(GOTO, "again").label("done").op(ALOAD_1);
        });
    addReachabilityCases(
        "the operand stack after a swap with an int",
        concatSteps(made, code -> code.op(ICONST_1, SWAP), collectGarbage()));
    add(
        beginCase("a local in and after a subroutine"),
        prints(SAME),
        buildTestClass(
                code -> {
                  code.then(made).op(ASTORE_0).jump(JSR, "sub").jump(GOTO, "done");
                  code.label("sub").op(ASTORE_1).then(collectGarbage()).local(RET, 1);
                  code.label("done").then(collectGarbage()).op(ALOAD_0).then(compareReferent());
                })
            .version(49),
        StaticHolder.buildHolderClass());
    addReachabilityCases(
        "a variable of the thread",
        code -> {
          code.construct(THREAD_LOCAL).op(DUP).then(made);
          code.invoke(INVOKEVIRTUAL, THREAD_LOCAL, "set", "(" + OBJECT_DESCRIPTOR + ")V");
          code.then(collectGarbage()).then(queryReference(THREAD_LOCAL, "get", OBJECT_DESCRIPTOR));
        });
    add(
        beginCase("the frame of another thread").requires(THREADS),
        prints(SAME),
        buildTestClass(
            concatSteps(
                made,
                ThreadSnippets.startNamedThread("Other"),
                ThreadSnippets.joinNamedThread("Other"),
                compareReferent())),
        ThreadSnippets.buildThreadClass("Other", collectGarbage()),
        StaticHolder.buildHolderClass());
    add(
        beginCase("a frame that waits for an initializer"),
        prints(SAME),
        buildTestClass(concatSteps(made, createAndDiscard("Late"), compareReferent())),
        classFile("Late").constructor().initializer(appendReturn(collectGarbage())),
        StaticHolder.buildHolderClass());
    addMonitorCases();
    String passing = "(J" + OBJECT_DESCRIPTOR + ")V";
    add(
        beginCase("a parameter"),
        prints(SAME),
        buildTestClass(code -> code.push(1L).then(made).invoke(INVOKESTATIC, TEST, "take", passing))
            .method(
                PUBLIC_STATIC,
                "take",
                passing,
                appendReturn(
                    code -> code.then(collectGarbage()).op(ALOAD_2).then(compareReferent()))),
        StaticHolder.buildHolderClass());
    addReachabilityCases(
        "an array in a static field",
        code -> {
          code.push(1).type(ANEWARRAY, OBJECT).op(DUP, ICONST_0).then(made).op(AASTORE);
          code.field(PUTSTATIC, TEST, "array", "[" + OBJECT_DESCRIPTOR).then(collectGarbage());
          code.field(GETSTATIC, TEST, "array", "[" + OBJECT_DESCRIPTOR).op(ICONST_0, AALOAD);
        });
  }

  /** An object is reachable while it is locked, if its finalizer could lock it (JLS 12.6.1). */
  private void addMonitorCases() {
    add(
        beginCase("the monitor of a synchronized method"),
        prints("not null"),
        buildTestClass(code ->
            code.then(createReference("Locked")).invoke(INVOKEVIRTUAL, "Locked", "hold", "()V")),
        classFile("Locked")
            .constructor()
            .field(PUBLIC_STATIC, "x", "I")
            .method(
                ACC_PROTECTED | ACC_SYNCHRONIZED,
                "finalize",
                "()V",
                appendReturn(setStaticInt("Locked", 1)))
            .method(
                ACC_PUBLIC | ACC_SYNCHRONIZED,
                "hold",
                "()V",
                appendReturn(
                    concatSteps(
                        code -> code.op(ACONST_NULL, ASTORE_0),
                        collectGarbage(),
                        pushReferent(),
                        printNullness()))),
        StaticHolder.buildHolderClass());
  }

  /** The steps leave the watched object on the stack. */
  private void addReachabilityCases(String path, Consumer<Code> steps) {
    add(
        beginCase(path),
        prints(SAME),
        buildTestClass(steps.andThen(compareReferent()))
            .field(PUBLIC_STATIC, "array", "[" + OBJECT_DESCRIPTOR),
        StaticHolder.buildHolderClass());
  }

  private void addConstantCases() {
    addResolvedEntryCases(beginCase("a string constant"), "found nowhere else");
    addResolvedEntryCases(
        beginCase("a method type constant").requires(METHOD_HANDLES),
        Type.getMethodType("(LTest;J)LTest;"));
    addResolvedEntryCases(
        beginCase("a method handle constant").requires(METHOD_HANDLES),
        createStaticHandle(TEST, "run", "()V"));
    for (DynamicKind kind : DynamicKind.values()) {
      Consumer<Code> use = code -> code.invoke(INVOKESTATIC, TEST, "use", "()" + STRING_DESCRIPTOR);
      add(
          beginCase(kind.toString()).requires(METHOD_HANDLES),
          prints(SAME),
          kind.buildUserClass(
                  concatSteps(use, popValue(), collectGarbage(), use, compareReferent()))
              .method(
                  PUBLIC_STATIC,
                  "use",
                  "()" + STRING_DESCRIPTOR,
                  kind.pushValue("name", STRING_DESCRIPTOR, kind.getBootstrapHandle(""))
                      .andThen(code -> code.op(ARETURN))),
          DynamicKind.buildCustomBootstrapClass(
              0,
              kind.getBootstrapDescriptor(""),
              createReference("java/lang/String").andThen(kind.produceValue())),
          StaticHolder.buildHolderClass());
    }
  }

  private void addResolvedEntryCases(CaseBuilder builder, Object value) {
    add(
        builder,
        prints(SAME),
        buildTestClass(
            concatSteps(
                pushConstant(value),
                storeReference(),
                popValue(),
                collectGarbage(),
                pushConstant(value),
                compareReferent())),
        StaticHolder.buildHolderClass());
  }

  /**
   * A JVM that keeps an error, to throw it again or to give it as a cause, keeps what that holds.
   */
  private void addErrorCases() {
    Outcome kept = prints(SAME).or(prints("a new error"));
    add(
        beginCase("the error of a reference"),
        kept,
        buildRepeatedFailureProgram(pushClass("Missing").andThen(popValue())));
    add(
        beginCase("the error of a call site").requires(METHOD_HANDLES),
        kept,
        buildRepeatedFailureProgram(
            DynamicKind.CALL_SITE.useWithoutArguments(),
            DynamicKind.buildCustomBootstrapClass(
                0,
                DynamicKind.CALL_SITE.getBootstrapDescriptor(""),
                throwNew(LinkageError.class))));
    add(
        beginCase("the error of an initializer"),
        kept,
        buildRepeatedFailureProgram(
            createAndDiscard("Bad"),
            classFile("Bad").constructor().initializer(throwNew(LinkageError.class))));
    addInvalid(
        beginCase("the error of a verification"),
        kept,
        buildRepeatedFailureProgram(
            callStatic("Bad", "go"),
            withStaticMethod(
                classFile("Bad"), "go", code -> code.print("ran").op(FCONST_0, ISTORE_0))),
        buildRepeatedFailureProgram(
            callStatic("Bad", "go"),
            withStaticMethod(classFile("Bad"), "go", code -> code.op(ICONST_0, ISTORE_0))));
  }

  /**
   * Takes the step twice. Its first error gets the watched object as a suppressed exception, which
   * the case then looks for in the second error and in the causes of that.
   */
  private static Program buildRepeatedFailureProgram(Consumer<Code> step, ClassBuilder... others) {
    Consumer<Code> marking =
        code ->
            code.then(createReference(THROWABLE))
                .invoke(INVOKEVIRTUAL, THROWABLE, "addSuppressed", "(L" + THROWABLE + ";)V");
    Consumer<Code> searching =
        code -> {
          code.type(CHECKCAST, THROWABLE).op(ASTORE_0);
          code.label("next")
              .op(ALOAD_0)
              .then(queryReference(THROWABLE, "getSuppressed", "[L" + THROWABLE + ";"));
          code.op(DUP, ARRAYLENGTH)
              .jump(IFEQ, "none")
              .op(ICONST_0, AALOAD)
              .then(compareReferent())
              .op(RETURN);
          code.label("none")
              .op(POP, ALOAD_0)
              .then(getCause())
              .op(DUP, ASTORE_0)
              .jump(IFNONNULL, "next");
          code.print("a new error");
        };
    ClassBuilder test =
        buildTestClass(
            concatSteps(
                tryCatch(LinkageError.class, callStatic(TEST, "step"), marking),
                collectGarbage(),
                tryCatch(
                    LinkageError.class, runAndPrintDone(callStatic(TEST, "step")), searching)));
    return program(
        Stream.concat(
                Stream.of(withStaticMethod(test, "step", step), StaticHolder.buildHolderClass()),
                Stream.of(others))
            .toList());
  }

  /** If a collector gives up an object, it both clears the reference and queues it. */
  private void addQueueCases() {
    Consumer<Code> polling =
        code -> {
          code.invoke(INVOKESTATIC, "java/lang/System", "gc", "()V");
          code.push(20L).invoke(INVOKESTATIC, ThreadSnippets.THREAD, "sleep", "(J)V");
          code.op(ALOAD_0).then(queryReference(QUEUE, "poll", "Ljava/lang/ref/Reference;"));
        };
    Consumer<Code> referent =
        code -> code.op(ALOAD_1).then(queryReference(WEAK, "get", OBJECT_DESCRIPTOR));
    add(
        tckCase(HEAP_IS_RECLAIMED, "a weak reference is both cleared and queued or neither")
            .requires(THREADS, THREAD_CONTROL),
        prints(SAME, "null").or(prints("kept")),
        buildTestClass(code -> {
          code.construct(QUEUE).op(ASTORE_0).type(NEW, WEAK).op(DUP).construct(OBJECT).op(ALOAD_0);
          code.invoke(INVOKESPECIAL, WEAK, "<init>", "(" + OBJECT_DESCRIPTOR + "L" + QUEUE + ";)V")
              .op(ASTORE_1);
          code.label("again").then(polling).op(DUP).jump(IFNONNULL, "queued").op(POP);
          code.then(referent).jump(IFNULL, "again").print("kept").op(RETURN);
          code.label("queued")
              .op(ALOAD_1)
              .then(printSameOrDifferent())
              .then(referent)
              .then(printNullness());
        }));
  }
}
