package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.*;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.HEAP_IS_RECLAIMED;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.Code;

/**
 * Watches one object through a weak reference, which shows at once that a collector has missed the
 * object, where its storage might stay intact for long. The reference lies on the {@link
 * StaticHolder}.
 */
final class WeakReferenceProbe {
  static final String WEAK = "java/lang/ref/WeakReference";
  static final String THREAD_LOCAL = "java/lang/ThreadLocal";

  /** What {@link #compareReferent} prints if the object was kept. */
  static final String SAME = "same";

  private WeakReferenceProbe() {}

  static CaseBuilder beginCase(String path) {
    return tckCase(HEAP_IS_RECLAIMED, "an object is reachable through " + path);
  }

  /** Pushes a new instance, and watches it. */
  static Consumer<Code> createReference(String className) {
    return createInstance(className).andThen(storeReference());
  }

  /**
   * Watches the object on top of the stack. The thread holds the weak reference too, for a
   * collector that finds no frame.
   */
  static Consumer<Code> storeReference() {
    return code ->
        code.op(DUP)
            .type(NEW, WEAK)
            .op(DUP_X1, SWAP)
            .invoke(INVOKESPECIAL, WEAK, "<init>", "(" + OBJECT_DESCRIPTOR + ")V")
            .then(StaticHolder::emitStore)
            .construct(THREAD_LOCAL)
            .then(StaticHolder::emitLoad)
            .invoke(INVOKEVIRTUAL, THREAD_LOCAL, "set", "(" + OBJECT_DESCRIPTOR + ")V");
  }

  /** The weak reference is on the stack too, so that a collector that misses the shelf finds it. */
  static Consumer<Code> collectGarbage() {
    return concatSteps(StaticHolder::emitLoad, callStatic("java/lang/System", "gc"), popValue());
  }

  /**
   * Pops an object, which must not be null, and prints whether the weak reference still refers to
   * it.
   */
  static Consumer<Code> compareReferent() {
    return concatSteps(
        code ->
            code.op(DUP).invoke(INVOKEVIRTUAL, OBJECT, "getClass", "()" + CLASS_DESCRIPTOR).op(POP),
        pushReferent(),
        printSameOrDifferent());
  }

  /** Pushes what the weak reference refers to. */
  static Consumer<Code> pushReferent() {
    return concatSteps(
        StaticHolder::emitLoad,
        code -> code.type(CHECKCAST, WEAK),
        queryReference(WEAK, "get", OBJECT_DESCRIPTOR));
  }

  static Consumer<Code> queryReference(String owner, String method, String result) {
    return code -> code.invoke(INVOKEVIRTUAL, owner, method, "()" + result);
  }
}
