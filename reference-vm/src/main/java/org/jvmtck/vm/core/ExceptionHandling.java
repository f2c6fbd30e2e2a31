package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ExceptionClauses.ATHROW_NULL;

import org.jvmtck.verifier.classfile.ExceptionHandler;

/** athrow, and the search for the handler of an exception (2.10). */
final class ExceptionHandling {
  private ExceptionHandling() {}

  static Instruction athrow(Frame frame) {
    GuestObject objectref = Errors.checkNotNull(frame.popReference(), ATHROW_NULL);
    return throwException(frame.thread, objectref);
  }

  /**
   * Discards frames until one has a handler for the exception, and returns the first instruction of
   * that handler.
   *
   * @throws GuestException if the search reaches a host frame first
   */
  static Instruction throwException(GuestThread thread, GuestObject thrown) {
    GuestObject exception = thrown;
    for (Frame frame = thread.currentFrame; !frame.isHostFrame(); frame = thread.currentFrame) {
      MethodBody body = frame.getBody();
      if (body.isObserved) {
        thread.machine.observer.reportThrow(frame, exception);
      }
      for (ExceptionHandler handler : body.handlers) {
        try {
          if (matchesHandler(frame, handler, exception)) {
            return enterHandler(frame, handler, exception);
          }
        } catch (GuestException resolutionError) {
          exception = resolutionError.getThrowable(thread);
        }
      }
      exception = MonitorInstructions.exitOnException(frame, exception);
      if (body.isObserved) {
        thread.machine.observer.reportAbruptCompletion(frame, exception);
      }
      thread.popFrame();
    }
    throw GuestException.of(exception);
  }

  private static boolean matchesHandler(
      Frame frame, ExceptionHandler handler, GuestObject exception) {
    return handler.covers(frame.thread.pc)
        && (handler.catchType() == 0
            || exception.type.isAssignableTo(
                frame.getPool().resolveClass(frame.thread, handler.catchType())));
  }

  /** Clears the operand stack, pushes the exception and jumps to the handler. */
  private static Instruction enterHandler(
      Frame frame, ExceptionHandler handler, GuestObject exception) {
    frame.stackPointer = frame.firstSlot + frame.getBody().maxLocals;
    frame.pushReference(exception);
    frame.thread.pc = handler.handlerPc();
    frame.thread.countStep();
    return frame.getBody().getInstruction(handler.handlerPc());
  }
}
