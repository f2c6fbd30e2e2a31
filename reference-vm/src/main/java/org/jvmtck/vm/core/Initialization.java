package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_CAUSE;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_ERRONEOUS;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_ERROR;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_SUPERTYPE_FAILS;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_WAITERS_FAIL;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_WRAPS;
import static org.jvmtck.spec.clauses.ResolutionClauses.LINKING_BEFORE_INITIALIZATION;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.CLINIT_OLD_ARGUMENTS;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rules;

/**
 * The initialization procedure of 5.5, step by step. A thread is descheduled only while it waits or
 * runs guest code, so the running thread implicitly holds the initialization lock.
 */
final class Initialization {
  private Initialization() {}

  static void initializeClass(GuestThread thread, GuestClass type) {
    try {
      type.link(thread);
    } catch (GuestException e) {
      throw e.citeClause(thread, LINKING_BEFORE_INITIALIZATION);
    }
    Observer observer = thread.machine.observer;
    boolean mustWait = type.initializingThread != null && type.initializingThread != thread;
    if (mustWait) { // Step 2.
      thread.awaitCondition(
          WaitCondition.withoutTimeout(
              () -> type.initializingThread == null,
              () -> "the initialization of " + type + " by " + type.initializingThread));
    }
    if (type.initializingThread == thread || type.isInitialized) { // Steps 3 and 4.
      return;
    }
    if (type.initializationError != null) { // Step 5.
      GuestException failure =
          Errors.newNoClassDefFoundError(INITIALIZE_ERRONEOUS, "Could not initialize class " + type)
              .withCause(type.initializationError);
      throw mustWait ? failure.citeClause(thread, INITIALIZE_WAITERS_FAIL) : failure;
    }
    observer.reportStep(type.loader, "5.5", "initialize", type);
    type.initializingThread = thread; // Step 6.
    try {
      assignConstantValues(thread, type);
      initializeSupertypes(thread, type);
      runInitializer(thread, type);
      type.isInitialized = true; // Step 10.
    } catch (GuestException e) {
      type.initializationError = e.getThrowable(thread); // Steps 7 and 12.

      throw e;
    } finally {
      type.initializingThread = null;
    }
  }

  /** Step 6. */
  private static void assignConstantValues(GuestThread thread, GuestClass type) {
    for (GuestField field : type.getFields()) {
      int index = field.declaration.getConstantValueIndex();
      if (index != 0) {
        Object value = requireNonNull(type.resolveConstant(thread, index));
        if (value instanceof GuestObject string) {
          type.getStatics().setReference(field, string);
        } else {
          type.getStatics().setLong(field, Slots.fromHost(field.kind, value));
        }
      }
    }
  }

  /** Step 7. */
  private static void initializeSupertypes(GuestThread thread, GuestClass type) {
    if (type.isInterface() || type.superclass == null) {
      return;
    }
    try {
      type.superclass.initialize(thread);
      initializeSuperinterfaces(thread, type, new HashSet<>());
    } catch (GuestException e) {
      throw e.citeClause(thread, INITIALIZE_SUPERTYPE_FAILS);
    }
  }

  /**
   * Initializes each interface after its own superinterfaces. Returns false if this thread is still
   * initializing one of them, so that the next implementing class checks it again.
   */
  private static boolean initializeSuperinterfaces(
      GuestThread thread, GuestClass type, Set<GuestClass> visited) {
    boolean areAllInitialized = true;
    for (GuestClass direct : type.getInterfaces()) {
      if (!direct.isInitializedAsSuperinterface && visited.add(direct)) {
        boolean isInitialized = initializeSuperinterfaces(thread, direct, visited);
        if (declaresConcreteInstanceMethod(direct)) {
          direct.initialize(thread);
          isInitialized &= direct.isInitialized;
        }
        direct.isInitializedAsSuperinterface = isInitialized;
      }
      areAllInitialized &= direct.isInitializedAsSuperinterface;
    }
    return areAllInitialized;
  }

  private static boolean declaresConcreteInstanceMethod(GuestClass type) {
    for (GuestMethod method : type.getMethods()) {
      if (!method.isAbstract() && !method.isStatic()) {
        return true;
      }
    }
    return false;
  }

  /** Steps 9 and 11. Step 8, about assertions, is left to the code that compilers emit. */
  private static void runInitializer(GuestThread thread, GuestClass type) {
    GuestMethod initializer = findInitializer(type);
    if (initializer == null) {
      return;
    }
    thread.machine.observer.recordSection(type.loader, "2.9.2");
    try {
      thread.invokeWithDefaults(initializer);
    } catch (GuestException e) {
      if (e.isInstanceOf(thread, Errors.ERROR)) {
        throw e.citeClause(thread, INITIALIZE_ERROR);
      }
      throw GuestException.ofCause(
              INITIALIZE_WRAPS, "java/lang/ExceptionInInitializerError", e.getThrowable(thread))
          .citeClause(thread, INITIALIZE_CAUSE);
    }
  }

  /** Before version 51 an initializer may have parameters (2.9.2); one with none is preferred. */
  private static @Nullable GuestMethod findInitializer(GuestClass type) {
    GuestMethod parameterless = type.findDeclaredMethod("<clinit>", "()V");
    if (parameterless != null) {
      // SE 8 lets a later file have one that is not static, and so no initializer (2.9).
      return parameterless.getDeclaration().hasAnyFlag(ACC_STATIC)
              || type.getPool().file.getMajorVersion() < 51
          ? parameterless
          : null;
    }
    Rules rules = type.getPool().rules;
    if (rules.dialect() == Dialect.HOTSPOT || !CLINIT_OLD_ARGUMENTS.holdsFor(rules.edition())) {
      return null;
    }
    // Format checking has rejected those that return a value or are in a later version.
    List<GuestMethod> others = type.methods.findByName("<clinit>");
    return others.isEmpty() ? null : others.getFirst();
  }
}
