package org.jvmtck.vm.binding.invoke;

import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_CALL_SITE_MISMATCH;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_CAUSE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_CONVERSION_FAILS;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_EXCEPTION;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_NOT_CALL_SITE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_NULL_CALL_SITE;

import org.jvmtck.vm.binding.bridge.Backtrace;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.GuestThread;

/**
 * Determines which clause of JVMS 5.4.3.6 caused a {@code BootstrapMethodError}. The library makes
 * these checks, so the clause is inferred from the error's stack trace and cause.
 */
final class BootstrapFailures {
  private BootstrapFailures() {}

  static GuestException citeClause(GuestRuntime guest, GuestException failure, boolean isCallSite) {
    GuestThread thread = guest.getThread();
    GuestObject error = failure.getThrowable(thread);
    GuestObject cause = guest.getLibraryClass("java/lang/Throwable").getReference(error, "cause");
    if (cause == null || !failure.isInstanceOf(thread, "java/lang/BootstrapMethodError")) {
      return failure;
    }
    if (isThrownIn(error, 1, "makeSite")) {
      boolean isWrongType = cause.getType().getName().endsWith("WrongMethodTypeException");
      return failure.citeClause(
          thread, isWrongType ? BOOTSTRAP_CALL_SITE_MISMATCH : BOOTSTRAP_NULL_CALL_SITE);
    }
    if (isThrownIn(cause, CONVERSION_DEPTH, "widenAndCast")) {
      return failure.citeClause(
          thread, isCallSite ? BOOTSTRAP_NOT_CALL_SITE : BOOTSTRAP_CONVERSION_FAILS);
    }
    return failure.citeClause(thread, BOOTSTRAP_EXCEPTION).citeClause(thread, BOOTSTRAP_CAUSE);
  }

  /** The maximum stack depth of the conversion of a result, which runs no user code. */
  private static final int CONVERSION_DEPTH = 8;

  private static boolean isThrownIn(GuestObject throwable, int depth, String libraryMethod) {
    return throwable.getPeer() instanceof Backtrace trace
        && trace.entries().stream()
            .limit(depth)
            .map(Backtrace.Entry::method)
            .anyMatch(method ->
                method.getOwner().getLoader().isBootstrap()
                    && method.getName().equals(libraryMethod));
  }
}
