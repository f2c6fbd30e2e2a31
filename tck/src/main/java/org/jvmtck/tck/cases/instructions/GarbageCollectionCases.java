package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.runWorker;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * An object stays intact in each kind of root while garbage is made (2.5.3). A VM that runs out of
 * heap because it reclaims nothing is inconclusive, not wrong.
 */
final class GarbageCollectionCases extends CaseProvider {
  private static final String NODE = "Node";
  private static final String NODE_TYPE = "LNode;";
  private static final String NODE_TO_NODE = "(LNode;)LNode;";
  private static final String LATE = "Late";

  /** 72 MB in arrays of 64 KB: more than most collectors let pass. */
  private static final int DROPPED_ARRAYS = 72 * 16;

  /** As much in instances of 8 KB. */
  private static final int DROPPED_INSTANCES = 72 * 128;

  private static final int LIST_LENGTH = 20_000;

  @Override
  protected void addCases() {
    Consumer<Code> allocateGarbage = callNodeMethod("churn", "()V");
    Consumer<Code> make =
        code -> code.construct(NODE).op(DUP).ldc(SENTINEL).field(PUTFIELD, NODE, "value", "I");
    Consumer<Code> next = code -> code.field(GETFIELD, NODE, "next", NODE_TYPE);
    Consumer<Code> link = code -> code.field(PUTFIELD, NODE, "next", NODE_TYPE);
    add(
        buildReachabilityCase(
            "a local",
            code ->
                code.push(1L)
                    .op(LSTORE_0)
                    .then(make)
                    .op(ASTORE_1)
                    .then(allocateGarbage)
                    .op(ALOAD_1)));
    add(
        buildReachabilityCase(
            "the operand stack",
            code -> code.push(1L).then(make).op(DUP_X2, POP).then(allocateGarbage).op(POP2)));
    // The collection strikes at a new instruction, in a frame that has only just been entered.
    add(
        buildReachabilityCase(
            "a local of a short method that is called often",
            code ->
                code.then(make)
                    .then(
                        loopWithCounter(
                            0,
                            DROPPED_INSTANCES,
                            each -> each.invoke(INVOKESTATIC, "Large", "copy", NODE_TO_NODE))),
            FullHeapCases.buildLargeClass("Large")
                .method(
                    ACC_STATIC,
                    "copy",
                    NODE_TO_NODE,
                    code -> {
                      code.construct(NODE);
                      code.op(ASTORE_1).type(NEW, "Large").op(POP, ALOAD_1, ALOAD_0);
                      code.field(GETFIELD, NODE, "value", "I").field(PUTFIELD, NODE, "value", "I");
                      code.op(ALOAD_1, ARETURN);
                    })));
    add(
        buildReachabilityCase(
            "a static field",
            code ->
                code.then(make)
                    .field(PUTSTATIC, NODE, "root", NODE_TYPE)
                    .then(allocateGarbage)
                    .field(GETSTATIC, NODE, "root", NODE_TYPE)));
    add(
        buildReachabilityCase(
            "an array of arrays",
            code ->
                code.push(2)
                    .push(2)
                    .multianewarray("[[" + NODE_TYPE, 2)
                    .op(DUP, ICONST_1, AALOAD, ICONST_1)
                    .then(make)
                    .op(AASTORE)
                    .then(allocateGarbage)
                    .op(ICONST_1, AALOAD, ICONST_1, AALOAD)));
    add(
        buildReachabilityCase(
            "an older object",
            code ->
                code.construct(NODE)
                    .then(allocateGarbage)
                    .op(DUP)
                    .then(make)
                    .then(link)
                    .then(allocateGarbage)
                    .then(next)));
    add(
        buildReachabilityCase(
            "a cycle",
            code ->
                code.then(make)
                    .op(DUP, DUP)
                    .then(link)
                    .then(allocateGarbage)
                    .then(next)
                    .then(next)));
    add(
        buildReachabilityCase(
            "a local while its monitor is held",
            code ->
                code.then(make)
                    .op(DUP, ASTORE_0, MONITORENTER)
                    .then(allocateGarbage)
                    .op(ALOAD_0, MONITOREXIT, ALOAD_0)));
    add(
        buildReachabilityCase(
            "a parameter",
            code ->
                code.push(1L)
                    .then(make)
                    .then(callNodeMethod("holding", "(J" + NODE_TYPE + ")" + NODE_TYPE))));
    add(
        buildReachabilityCase(
            "a local of a handler that a switch leads on from",
            code -> {
              code.then(make)
                  .op(ASTORE_0)
                  .label("try")
                  .op(ACONST_NULL, ATHROW)
                  .label("catch")
                  .push(1)
                  .tableswitch(1, "default", "one");
              code.label("default")
                  .op(RETURN)
                  .label("one")
                  .then(allocateGarbage)
                  .type(INSTANCEOF, "java/lang/Throwable")
                  .op(POP)
                  .op(ALOAD_0)
                  .handler("try", "catch", "catch", null);
            }));
    // While an initializer runs, a VM may hold the instruction's operands where no collector
    // looks.
    add(
        buildReachabilityCase(
            "the operand of a putstatic that initializes a class",
            code ->
                code.then(make)
                    .field(PUTSTATIC, LATE, "root", NODE_TYPE)
                    .field(GETSTATIC, LATE, "root", NODE_TYPE),
            buildLateLoadedClass()));
    add(
        buildReachabilityCase(
            "the argument of an invokestatic that initializes a class",
            code -> code.then(make).invoke(INVOKESTATIC, LATE, "same", NODE_TO_NODE),
            buildLateLoadedClass()));
    add(
        buildReachabilityCase(
            "an inherited field",
            code ->
                code.construct("Heir")
                    .op(DUP)
                    .then(make)
                    .then(link)
                    .then(allocateGarbage)
                    .then(next),
            classFile("Heir").extending(NODE).constructor().field(0, "own", "J")));
    add(
        buildReachabilityCase(
            "the operand stack before its constructor",
            code ->
                code.type(NEW, NODE)
                    .op(DUP)
                    .then(allocateGarbage)
                    .invoke(INVOKESPECIAL, NODE, "<init>", "()V")
                    .op(DUP)
                    .ldc(SENTINEL)
                    .field(PUTFIELD, NODE, "value", "I")));
    // A collector that marks by recursion overflows its own stack on a long list.
    add(
        buildReachabilityCase(
            "the end of a long list",
            code ->
                code.then(make)
                    .op(ASTORE_0)
                    .then(
                        loopWithCounter(
                            1,
                            LIST_LENGTH,
                            each -> each.construct(NODE).op(DUP, ALOAD_0).then(link).op(ASTORE_0)))
                    .then(allocateGarbage)
                    .then(
                        loopWithCounter(
                            1, LIST_LENGTH, each -> each.op(ALOAD_0).then(next).op(ASTORE_0)))
                    .op(ALOAD_0)));
    // A collector must tell a return address from a reference, and a local has either by turns.
    add(
        tckCase(HEAP_IS_RECLAIMED, "an object outlives garbage made in a subroutine")
            .valid(
                program(
                    buildTestClass(code ->
                            code.then(make)
                                .op(ASTORE_0)
                                .jump(JSR, "sub")
                                .jump(GOTO, "done")
                                .label("sub")
                                .op(ASTORE_1)
                                .then(allocateGarbage)
                                .local(RET, 1)
                                .label("done")
                                .op(ALOAD_0)
                                .then(GarbageCollectionCases::printValue))
                        .version(49),
                    buildNodeClass()),
                prints(SENTINEL)));
    add(
        beginThreadCase(HEAP_IS_RECLAIMED, "an object outlives the garbage of another thread")
            .valid(
                program(
                    buildTestClass(code ->
                        code.then(make).then(runWorker()).then(GarbageCollectionCases::printValue)),
                    buildNodeClass(),
                    buildWorkerClass(allocateGarbage)),
                prints(SENTINEL)));
  }

  /** The code leaves a node that it made before the garbage. */
  private static Case buildReachabilityCase(
      String where, Consumer<Code> body, ClassBuilder... others) {
    List<ClassBuilder> classes = new ArrayList<>(List.of(others));
    Collections.addAll(
        classes,
        buildTestClass(body.andThen(GarbageCollectionCases::printValue)),
        buildNodeClass());
    return tckCase(HEAP_IS_RECLAIMED, "an object in " + where + " outlives garbage")
        .valid(program(classes), prints(SENTINEL));
  }

  /** A class whose initializer makes the garbage. */
  private static ClassBuilder buildLateLoadedClass() {
    return classFile(LATE)
        .field(ACC_STATIC, "root", NODE_TYPE)
        .method(ACC_STATIC, "same", NODE_TO_NODE, code -> code.op(ALOAD_0, ARETURN))
        .initializer(code -> code.then(callNodeMethod("churn", "()V")).op(RETURN));
  }

  private static void printValue(Code code) {
    code.field(GETFIELD, NODE, "value", "I").printValue("I");
  }

  private static Consumer<Code> callNodeMethod(String name, String descriptor) {
    return code -> code.invoke(INVOKESTATIC, NODE, name, descriptor);
  }

  /** Each array is stored, so that no compiler can leave it unmade. */
  private static ClassBuilder buildNodeClass() {
    Consumer<Code> drop =
        code ->
            code.push(8_192)
                .then(ComponentType.LONG::emitNewArray)
                .field(PUTSTATIC, NODE, "latest", "[J")
                .construct(NODE)
                .op(POP);
    return classFile(NODE)
        .constructor()
        .field(0, "value", "I")
        .field(0, "next", NODE_TYPE)
        .field(ACC_STATIC, "root", NODE_TYPE)
        .field(ACC_STATIC, "latest", "[J")
        .method(
            ACC_STATIC,
            "churn",
            "()V",
            code -> code.then(loopWithCounter(0, DROPPED_ARRAYS, drop)).op(RETURN))
        .method(
            ACC_STATIC,
            "holding",
            "(J" + NODE_TYPE + ")" + NODE_TYPE,
            code -> code.then(callNodeMethod("churn", "()V")).op(ALOAD_2, ARETURN));
  }
}
