package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.SMALL_HEAP;
import static org.jvmtck.generators.cases.Capability.WEAK_REFERENCES;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.HEAP_EXHAUSTED;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A heap that fills up little by little (2.5.3). Each way to allocate has its own path to the
 * collector and to the error. A case tries to hold twice the limit that the target itself states.
 */
final class FullHeapCases extends CaseProvider {
  private static final String BLOCK = "Block";
  private static final String SOFT = "java/lang/ref/SoftReference";
  private static final String RUNTIME = "java/lang/Runtime";

  private static final String HELD = "held twice the limit";

  /** The values in each object that a case makes. */
  private static final int LONGS = 1024;

  private static final int SOFT_REFERENCES = 8;
  private static final Outcome ALLOCATION_FAILED = fails(OutOfMemoryError.class);

  @Override
  protected void addCases() {
    Consumer<Code> array = code -> code.push(LONGS).then(ComponentType.LONG::emitNewArray);
    add(buildRecoveryCase(beginHeapCase("arrays"), array));
    add(
        buildRecoveryCase(
            beginHeapCase("arrays of arrays"),
            code -> code.push(2).push(4).push(LONGS / 8).multianewarray("[[[J", 3)));
    add(buildRecoveryCase(beginHeapCase("instances"), code -> code.construct(BLOCK)));
    add(
        buildRecoveryCase(
            beginHeapCase("clones"),
            code ->
                code.field(GETSTATIC, BLOCK, "original", "LBlock;")
                    .invoke(INVOKEVIRTUAL, BLOCK, "copy", "()" + OBJECT_DESCRIPTOR)));
    add(buildSoftReferencesCase(array));
    add(
        tckCase(HEAP_EXHAUSTED, "one array of twice the limit")
            .requires(SMALL_HEAP, CORE_LIBRARY)
            .valid(
                buildTestProgram(code -> {
                  code.then(allocateTwiceTheLimit(Long.BYTES))
                      .then(ComponentType.LONG::emitNewArray);
                  code.invoke(INVOKEVIRTUAL, OBJECT, "hashCode", "()I").op(POP).print(HELD);
                }),
                ALLOCATION_FAILED));
  }

  private static CaseBuilder beginHeapCase(String objects) {
    return tckCase(HEAP_EXHAUSTED, "the heap fills with " + objects)
        .requires(SMALL_HEAP, CORE_LIBRARY);
  }

  /** The JVM goes on after the error. How soon it finds room again is its own affair (6.3). */
  private static Case buildRecoveryCase(CaseBuilder builder, Consumer<Code> allocation) {
    return builder.valid(
        buildHeapFillingProgram(
            allocation,
            code ->
                code.attempt(callTestMethod("fill", "()V")).then(allocation).then(printNullness())),
        ALLOCATION_FAILED.then(prints("not null").or(ALLOCATION_FAILED)));
  }

  /**
   * The API of {@code SoftReference} has them all cleared before the error. One is enough here,
   * since a conservative collector may take a stray word for a reference to another.
   */
  private static Case buildSoftReferencesCase(Consumer<Code> array) {
    Consumer<Code> store =
        code -> {
          code.op(ALOAD_0, ILOAD_1).type(NEW, SOFT).op(DUP).then(array);
          code.invoke(INVOKESPECIAL, SOFT, "<init>", "(" + OBJECT_DESCRIPTOR + ")V").op(AASTORE);
        };
    Consumer<Code> look =
        code ->
            code.op(ALOAD_0, ILOAD_1, AALOAD)
                .invoke(INVOKEVIRTUAL, SOFT, "get", "()" + OBJECT_DESCRIPTOR)
                .jump(IFNULL, "cleared");
    return tckCase(HEAP_EXHAUSTED, "soft references give way before the heap is full")
        .requires(SMALL_HEAP, CORE_LIBRARY, WEAK_REFERENCES)
        .valid(
            buildHeapFillingProgram(
                array,
                code -> {
                  code.push(SOFT_REFERENCES).type(ANEWARRAY, SOFT).op(ASTORE_0);
                  code.then(loopWithCounter(1, SOFT_REFERENCES, store))
                      .attempt(callTestMethod("fill", "()V"));
                  code.then(loopWithCounter(1, SOFT_REFERENCES, look)).print("all kept").op(RETURN);
                  code.label("cleared").print("cleared");
                }),
            ALLOCATION_FAILED.then(prints("cleared")));
  }

  /**
   * The method {@code fill} uses all the objects in the end, so that each stays reachable. If it
   * fails it drops them one by one, since one stray word could make a conservative collector keep
   * the array that holds them all.
   */
  private static Program buildHeapFillingProgram(Consumer<Code> allocation, Consumer<Code> body) {
    Consumer<Code> fill =
        code -> {
          code.then(allocateTwiceTheLimit(LONGS * Long.BYTES)).op(DUP, ISTORE_1, DUP, ISTORE_2);
          code.type(ANEWARRAY, OBJECT).op(ASTORE_0);
          code.label("make").iinc(1, -1).op(ALOAD_0, ILOAD_1).then(allocation).op(AASTORE);
          code.op(ILOAD_1).jump(IFNE, "make");
          code.label("use")
              .iinc(2, -1)
              .op(ALOAD_0, ILOAD_2, AALOAD, DUP, MONITORENTER, MONITOREXIT);
          code.op(ILOAD_2).jump(IFNE, "use").print(HELD).op(RETURN);
          code.label("drop").iinc(2, -1).op(ALOAD_0, ILOAD_2, ACONST_NULL, AASTORE);
          code.op(ILOAD_2).jump(IFNE, "drop").op(ATHROW).handler("make", "use", "drop", null);
        };
    return program(buildTestClass(body).method(ACC_STATIC, "fill", "()V", fill), buildBlockClass());
  }

  /** Pushes how many things of this size make twice the heap's limit. */
  private static Consumer<Code> allocateTwiceTheLimit(long bytes) {
    return code -> {
      code.invoke(INVOKESTATIC, RUNTIME, "getRuntime", "()L" + RUNTIME + ";");
      code.invoke(INVOKEVIRTUAL, RUNTIME, "maxMemory", "()J").push(bytes / 2).op(LDIV, L2I);
    };
  }

  private static ClassBuilder buildBlockClass() {
    return buildLargeClass(BLOCK)
        .implementing("java/lang/Cloneable")
        .field(ACC_STATIC, "original", "LBlock;")
        .initializer(
            code -> code.construct(BLOCK).field(PUTSTATIC, BLOCK, "original", "LBlock;").op(RETURN))
        .method(
            ACC_PUBLIC,
            "copy",
            "()" + OBJECT_DESCRIPTOR,
            code ->
                code.op(ALOAD_0)
                    .invoke(INVOKESPECIAL, OBJECT, "clone", "()" + OBJECT_DESCRIPTOR)
                    .op(ARETURN));
  }

  /** A class whose instances take 8 KB. */
  static ClassBuilder buildLargeClass(String name) {
    return classFile(name)
        .constructor()
        .asm(writer -> {
          for (int i = 0; i < LONGS; i++) {
            writer.visitField(ACC_PUBLIC, "f" + i, "J", null, null);
          }
        });
  }
}
