package org.jvmtck.vm.binding.stack;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Backtrace;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.MethodAnnotations;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.lang.Threads;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.Frame;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.GuestThread;
import org.jvmtck.vm.core.NativeMethod;

/** The stack traces of exceptions and threads, and caller lookup. */
public final class StackTraceNatives extends Natives {
  private final LibraryClass throwableClass;
  private final StackTraceElements elements;
  private boolean mayHaveCorruptedLibrary;

  public StackTraceNatives(GuestRuntime guest) {
    super(
        guest,
        "java/lang/Throwable",
        "java/lang/NullPointerException",
        "java/lang/StackTraceElement",
        "java/lang/Thread",
        "java/lang/SecurityManager",
        "java/security/AccessController",
        "jdk/internal/misc/VM",
        "jdk/internal/reflect/Reflection");
    this.throwableClass = guest.getLibraryClass("java/lang/Throwable");
    this.elements = new StackTraceElements(guest);
  }

  /** Whether a stack overflow or heap exhaustion in library code may have corrupted its state. */
  public boolean mayHaveCorruptedLibrary() {
    return mayHaveCorruptedLibrary;
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Throwable.fillInStackTrace" -> this::fillInStackTrace;
      case "NullPointerException.getExtendedNPEMessage" ->
          call ->
              call.receiver().getPeer() instanceof Backtrace trace
                  ? guest.newStringOrNull(NullPointerMessage.of(guest, trace))
                  : null;
      case "StackTraceElement.initStackTraceElements" -> bindVoid(this::initElements);
      case "Thread.getStackTrace0" -> call -> getThreadTrace(call.receiver());
      case "Thread.dumpThreads" -> call -> getThreadTraces(call.getNonNull(0));
      case "Reflection.getCallerClass" -> call -> findCallerClass(call.thread());
      case "SecurityManager.getClassContext" ->
          call -> guest.newClassArray(getCallerClasses(call.thread()));
      case "VM.latestUserDefinedLoader0" -> call -> findLatestUserLoader(call.thread());
      // No protection domain is on the stack, so a security manager permits everything.
      case "AccessController.getStackAccessControlContext",
          "AccessController.getInheritedAccessControlContext",
          "AccessController.getProtectionDomain",
          "AccessController.ensureMaterializedForStackWalk" ->
          NO_OP;
      default -> null;
    };
  }

  private GuestObject fillInStackTrace(Arguments call) {
    GuestObject exception = call.receiver();
    Frame top =
        skipFrames(
            skipFrames(call.thread().getTopFrame(), "fillInStackTrace", exception),
            "<init>",
            exception);
    if (top != null
        && MethodAnnotations.isInLibrary(top.method().getOwner())
        && (exception.getType().getName().equals("java/lang/StackOverflowError")
            || exception.getType().getName().equals("java/lang/OutOfMemoryError"))) {
      mayHaveCorruptedLibrary = true;
    }
    Backtrace backtrace = Backtrace.captureFrom(top);
    // The library takes any object for the backtrace, and only passes it back.
    exception.setPeer(backtrace);
    throwableClass.setReference(exception, "backtrace", exception);
    throwableClass.setLong(exception, "depth", backtrace.entries().size());
    return exception;
  }

  /** Skips the top frames of the methods of this name that construct the exception. */
  private static @Nullable Frame skipFrames(
      @Nullable Frame top, String name, GuestObject exception) {
    Frame frame = top;
    while (frame != null
        && frame.method().getName().equals(name)
        && exception.getType().isAssignableTo(frame.method().getOwner())) {
      frame = frame.getCaller();
    }
    return frame;
  }

  private void initElements(Arguments call) {
    GuestObject array = call.getNonNull(0);
    for (int i = 0; i < array.getLength(); i++) {
      Backtrace backtrace = (Backtrace) requireNonNull(call.getNonNull(1).getPeer());
      elements.fillElement(requireNonNull(array.getReferences()[i]), backtrace.entries().get(i));
    }
  }

  private @Nullable GuestObject getThreadTrace(GuestObject threadObject) {
    GuestThread thread = Threads.findThread(threadObject);
    return thread == null
        ? null
        : elements.createElements(Backtrace.captureFrom(thread.getTopFrame()));
  }

  private GuestObject getThreadTraces(GuestObject threads) {
    List<@Nullable GuestObject> traces = new ArrayList<>();
    for (GuestObject thread : threads.getReferences()) {
      traces.add(getThreadTrace(requireNonNull(thread)));
    }
    return guest.newArray("[Ljava/lang/StackTraceElement;", traces);
  }

  /** The top frame is this native's, and the next is that of the caller-sensitive method. */
  private @Nullable GuestObject findCallerClass(GuestThread thread) {
    Frame callerSensitiveFrame = requireNonNull(requireNonNull(thread.getTopFrame()).getCaller());
    for (Frame frame = callerSensitiveFrame.getCaller(); frame != null; frame = frame.getCaller()) {
      if (!isReflectionFrame(frame.method())) {
        return frame.method().getOwner().getMirror();
      }
    }
    return null;
  }

  private List<GuestClass> getCallerClasses(GuestThread thread) {
    List<GuestClass> classes = new ArrayList<>();
    for (Frame frame = thread.getTopFrame(); frame != null; frame = frame.getCaller()) {
      if (!frame.method().isNative() && !isReflectionFrame(frame.method())) {
        classes.add(frame.method().getOwner());
      }
    }
    return classes;
  }

  private @Nullable GuestObject findLatestUserLoader(GuestThread thread) {
    for (GuestClass type : getCallerClasses(thread)) {
      if (!MethodAnnotations.isInLibrary(type)
          && !extendsLibraryClass(type, "ConstructorAccessorImpl")) {
        return type.getLoader().getObject();
      }
    }
    return null;
  }

  /** Whether the method only forwards a call, for reflection or a method handle. */
  private boolean isReflectionFrame(GuestMethod method) {
    return MethodAnnotations.of(method).isLambdaForm()
        || (method.getName().equals("invoke")
            && method.getOwner().getName().equals("java/lang/reflect/Method"))
        || extendsLibraryClass(method.getOwner(), "MethodAccessorImpl");
  }

  private boolean extendsLibraryClass(GuestClass type, String accessorName) {
    GuestClass accessor =
        guest
            .getMachine()
            .getBootstrapLoader()
            .findLoadedClass("jdk/internal/reflect/".concat(accessorName));
    return accessor != null && type.isAssignableTo(accessor);
  }
}
