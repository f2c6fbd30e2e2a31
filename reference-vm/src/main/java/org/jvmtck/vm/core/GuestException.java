package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;

/**
 * A guest exception that propagates through host code (2.10). Any other host exception is an
 * internal error. Constructing the guest's object runs guest code, so it is deferred until {@link
 * #getThrowable}.
 */
public final class GuestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String className;
  private final @Nullable String message;
  private final transient @Nullable Clause clause;
  private transient @Nullable GuestObject throwable;
  private transient @Nullable GuestObject cause;
  private boolean wrapsCause;

  private GuestException(@Nullable Clause clause, String className, @Nullable String message) {
    super(null, null, false, false);
    this.message = message;
    this.clause = clause;
    this.className = className;
  }

  /** A new instance of a bootstrap class, named in internal form. */
  public static GuestException of(String className, @Nullable String message) {
    return new GuestException(null, className, message);
  }

  /**
   * A new instance of a bootstrap class, for an exception that a clause of the specification
   * requires.
   */
  public static GuestException of(Clause clause, String className, @Nullable String message) {
    return new GuestException(clause, className, message);
  }

  public static GuestException of(GuestObject throwable) {
    GuestException exception = new GuestException(null, throwable.type.name, null);
    exception.throwable = throwable;
    return exception;
  }

  /** An error whose constructor takes its cause. */
  static GuestException ofCause(Clause clause, String className, GuestObject cause) {
    GuestException exception = of(clause, className, null).withCause(cause);
    exception.wrapsCause = true;
    return exception;
  }

  GuestException withCause(GuestObject guestCause) {
    cause = guestCause;
    return this;
  }

  /** Reports that an additional clause requires this exception. */
  public GuestException citeClause(GuestThread thread, Clause additionalClause) {
    thread.machine.observer.reportError(additionalClause, getThrowable(thread));
    return this;
  }

  public boolean isInstanceOf(GuestThread thread, String bootstrapClassName) {
    GuestClass type = getThrowable(thread).type;
    // A class that is not loaded has no instances, and loading it could fail on a full heap.
    GuestClass expected = thread.machine.bootstrapLoader.findLoadedClass(bootstrapClassName);
    return expected != null && type.isAssignableTo(expected);
  }

  /** The guest's object. If constructing it fails, the exception of that failure replaces it. */
  public GuestObject getThrowable(GuestThread thread) {
    if (throwable == null) {
      thread.acquireReserve(this);
      try {
        throwable = constructThrowable(thread);
      } catch (GuestException failure) {
        throwable = failure.getThrowable(thread);
      } finally {
        thread.releaseReserve();
      }
      if (clause != null) {
        thread.machine.observer.reportError(clause, throwable);
      }
    }
    return throwable;
  }

  private GuestObject constructThrowable(GuestThread thread) {
    GuestClass type = thread.machine.bootstrapLoader.loadClass(thread, className);
    if (wrapsCause) {
      return thread.constructInstance(type, "(Ljava/lang/Throwable;)V", cause);
    }

    GuestObject instance =
        message == null
            ? thread.constructInstance(type, "()V")
            : thread.constructInstance(
                type, "(Ljava/lang/String;)V", thread.machine.library.newString(message));
    if (cause != null) {
      String descriptor = "(Ljava/lang/Throwable;)Ljava/lang/Throwable;";
      thread.invokeVirtual(
          requireNonNull(type.lookupMethod("initCause", descriptor)), instance, cause);
    }
    return instance;
  }

  @Override
  public String getMessage() {
    return "guest " + className + (message == null ? "" : ": " + message);
  }
}
