package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_CYCLE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_ERROR;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_NEEDS_LOOKUP;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEDYNAMIC_WRAPS_ERRORS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DYNAMIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_GET_STATIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_INVOKE_STATIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_NEW_INVOKE_SPECIAL;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_PUT_STATIC;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Resolves dynamically-computed constants and call sites (5.4.3.6). The first task is done here;
 * the library, whose method handles they are, invokes the bootstrap method and checks its result.
 */
final class DynamicResolution {
  private DynamicResolution() {}

  static @Nullable Object resolveConstant(GuestThread thread, RunTimePool pool, int index) {
    String name = pool.constants.getReferenceName(index);
    thread.machine.observer.reportStep(pool.owner.loader, "5.4.3.6", "compute constant", name);
    GuestObject bootstrap = resolveBootstrapHandle(thread, pool, index); // Step 1.
    if (!takesLookupFirst(pool, index)) {
      throw GuestException.of(
          BOOTSTRAP_NEEDS_LOOKUP,
          Errors.BOOTSTRAP_METHOD,
          "the bootstrap method of constant " + name + " does not take a Lookup first");
    }
    String descriptor = pool.constants.getReferenceDescriptor(index);
    GuestClass type = Resolution.resolveType(thread, pool.owner, descriptor); // Step 2.
    List<@Nullable GuestObject> arguments = resolveStaticArguments(thread, pool, index);
    try {
      return thread.machine.library.computeConstant(
          thread, pool.owner, bootstrap, name, type, arguments);
    } catch (GuestException e) {
      throw citeBootstrapError(thread, e);
    }
  }

  static Invoker resolveCallSite(GuestThread thread, RunTimePool pool, int index) {
    try {
      return linkCallSite(thread, pool, index);
    } catch (GuestException e) {
      if (pool.isApplicable(INVOKEDYNAMIC_WRAPS_ERRORS)
          && !e.isInstanceOf(thread, Errors.BOOTSTRAP_METHOD)) {
        throw GuestException.ofCause(
            INVOKEDYNAMIC_WRAPS_ERRORS, Errors.BOOTSTRAP_METHOD, e.getThrowable(thread));
      }
      throw e;
    }
  }

  private static Invoker linkCallSite(GuestThread thread, RunTimePool pool, int index) {
    String name = pool.constants.getReferenceName(index);
    thread.machine.observer.reportStep(pool.owner.loader, "5.4.3.6", "link call site", name);
    GuestObject bootstrap = resolveBootstrapHandle(thread, pool, index); // Step 1.
    String descriptor = pool.constants.getReferenceDescriptor(index);
    GuestObject type =
        HandleResolution.resolveMethodType(thread, pool.owner, descriptor); // Step 3.
    pool.entries[index] = type; // The collector must see it while further guest code runs.
    List<@Nullable GuestObject> arguments = resolveStaticArguments(thread, pool, index);
    try {
      return thread.machine.library.linkCallSite(
          thread, pool.owner, bootstrap, name, type, arguments);
    } catch (GuestException e) {
      throw citeBootstrapError(thread, e);
    }
  }

  private static GuestObject resolveBootstrapHandle(
      GuestThread thread, RunTimePool pool, int index) {
    int handle = pool.getBootstrapMethod(index).methodHandleIndex();
    return (GuestObject) requireNonNull(pool.resolveConstant(thread, handle));
  }

  /** Reads the handle's first parameter type from table 5.4.3.5-B. */
  private static boolean takesLookupFirst(RunTimePool pool, int index) {
    String lookup = "java/lang/invoke/MethodHandles$Lookup";
    int handle = pool.getBootstrapMethod(index).methodHandleIndex();
    int reference = pool.constants.getReferenceIndex(handle);
    String descriptor = pool.constants.getReferenceDescriptor(reference);
    return switch (pool.constants.getReferenceKind(handle)) {
      case REF_GET_STATIC -> false;
      case REF_PUT_STATIC -> descriptor.equals("L" + lookup + ";");
      case REF_INVOKE_STATIC, REF_NEW_INVOKE_SPECIAL -> descriptor.startsWith("(L" + lookup + ";");
      default -> pool.constants.getReferenceClassName(reference).equals(lookup);
    };
  }

  /** Step 4. A constant that is among its own arguments recurs until the stack overflows. */
  private static List<@Nullable GuestObject> resolveStaticArguments(
      GuestThread thread, RunTimePool pool, int index) {
    thread.enterHostCode(BOOTSTRAP_CYCLE);
    try {
      List<@Nullable GuestObject> arguments = new ArrayList<>();
      for (int argument : pool.getBootstrapMethod(index).argumentIndices()) {
        Object value = pool.resolveConstant(thread, argument);
        arguments.add(
            value == null || value instanceof GuestObject
                ? (GuestObject) value
                : boxArgument(thread, pool, argument, value));
      }
      return arguments;
    } finally {
      thread.leaveHostCode();
    }
  }

  /** A dynamic constant of a small type is held as an int, but boxed as its own type. */
  private static GuestObject boxArgument(
      GuestThread thread, RunTimePool pool, int index, Object value) {
    boolean isDynamic = pool.constants.getTag(index) == CONSTANT_DYNAMIC;
    char kind = isDynamic ? pool.constants.getReferenceDescriptor(index).charAt(0) : 'I';
    long bits = Slots.fromHost('I', value);
    Object typed =
        switch (kind) {
          case 'Z' -> (Object) (bits != 0);
          case 'B' -> (Object) (byte) bits;
          case 'C' -> (Object) (char) bits;
          case 'S' -> (Object) (short) bits;
          default -> value;
        };
    return thread.machine.library.boxValue(thread, typed);
  }

  /** The library cites the clause of a {@code BootstrapMethodError}; other errors pass through. */
  private static GuestException citeBootstrapError(GuestThread thread, GuestException e) {
    return e.isInstanceOf(thread, Errors.BOOTSTRAP_METHOD)
        ? e
        : e.citeClause(thread, BOOTSTRAP_ERROR);
  }
}
