package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ExceptionClauses.ATHROW_NOT_OWNER;
import static org.jvmtck.spec.clauses.ExceptionClauses.ATHROW_UNBALANCED;
import static org.jvmtck.spec.clauses.MonitorClauses.MONITORENTER_NULL;
import static org.jvmtck.spec.clauses.MonitorClauses.MONITOREXIT_NOT_OWNER;
import static org.jvmtck.spec.clauses.MonitorClauses.MONITOREXIT_NULL;
import static org.jvmtck.spec.clauses.MonitorClauses.MONITOREXIT_UNBALANCED;

import org.jvmtck.spec.Clause;

/**
 * The monitor instructions and synchronized methods. Both rules of structured locking (2.11.10) are
 * enforced, but a synchronized method may exit its own monitor, as the return instructions allow.
 */
final class MonitorInstructions {
  private MonitorInstructions() {}

  static void monitorenter(Frame frame) {
    GuestObject objectref = Errors.checkNotNull(frame.popReference(), MONITORENTER_NULL);
    enterMonitor(frame, objectref);
  }

  static void monitorexit(Frame frame) {
    GuestObject objectref = Errors.checkNotNull(frame.popReference(), MONITOREXIT_NULL);
    if (!frame.thread.holdsLock(objectref)) {
      throw Errors.newIllegalMonitorStateException(MONITOREXIT_NOT_OWNER);
    }
    int entryIndex = frame.lockedObjects.lastIndexOf(objectref);
    if (entryIndex < 0) { // Another frame entered this monitor.
      throw Errors.newIllegalMonitorStateException(MONITOREXIT_UNBALANCED);
    }
    frame.lockedObjects.remove(entryIndex);
    frame.thread.exitMonitor(objectref);
  }

  /** Enters the monitor of a synchronized method, in its new frame. */
  static void enterOnInvocation(Frame frame) {
    GuestMethod method = frame.method();
    GuestObject objectref = method.isStatic() ? method.owner.getMirror() : frame.receiver();
    enterMonitor(frame, objectref);
    frame.synchronizedObject = objectref;
  }

  /** The monitor exit of a return instruction. */
  static void exitOnReturn(Frame frame, Clause notOwnerClause, Clause unbalancedClause) {
    if (!isBalanced(frame)) {
      throw newUnbalancedError(frame, notOwnerClause, unbalancedClause);
    }
    exitAllMonitors(frame);
  }

  /**
   * Exits the monitors of a frame that completes abruptly, and returns the exception to rethrow.
   */
  static GuestObject exitOnException(Frame frame, GuestObject exception) {
    GuestException error =
        isBalanced(frame) ? null : newUnbalancedError(frame, ATHROW_NOT_OWNER, ATHROW_UNBALANCED);
    exitAllMonitors(frame);
    return error == null ? exception : error.getThrowable(frame.thread);
  }

  private static void enterMonitor(Frame frame, GuestObject objectref) {
    frame.thread.enterMonitor(objectref);
    frame.lockedObjects.add(objectref);
    frame.usesMonitors = true;
  }

  private static boolean isBalanced(Frame frame) {
    return frame.synchronizedObject == null
        ? frame.lockedObjects.isEmpty()
        : frame.lockedObjects.size() == 1
            && frame.lockedObjects.getFirst() == frame.synchronizedObject;
  }

  private static void exitAllMonitors(Frame frame) {
    while (!frame.lockedObjects.isEmpty()) {
      frame.thread.exitMonitor(frame.lockedObjects.removeLast());
    }
    frame.synchronizedObject = null;
    frame.usesMonitors = false;
  }

  private static GuestException newUnbalancedError(
      Frame frame, Clause notOwnerClause, Clause unbalancedClause) {
    GuestObject objectref = frame.synchronizedObject;
    boolean isOwner = objectref == null || frame.thread.holdsLock(objectref);
    return Errors.newIllegalMonitorStateException(isOwner ? unbalancedClause : notOwnerClause);
  }
}
