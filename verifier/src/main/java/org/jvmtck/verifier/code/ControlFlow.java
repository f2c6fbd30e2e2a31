package org.jvmtck.verifier.code;

import org.jvmtck.verifier.code.ExceptionTable.Handler;

/** What a verification strategy does with the frame at a branch, handler or subroutine. */
interface ControlFlow {
  /** Control may go to an instruction with the frame as it is. */
  void branch(int target);

  /** Control may go to a handler with the locals as they are. */
  void enterHandler(Handler handler);

  /** Whether a handler that has been reached needs nothing done for a local's new type. */
  boolean acceptsLocal(Handler handler, int local);

  void jsr(int target);

  void ret(int local);
}
