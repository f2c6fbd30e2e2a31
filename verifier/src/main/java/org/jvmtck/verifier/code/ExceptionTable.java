package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.CodeOffsetClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_CATCHES_THROWABLE;
import static org.jvmtck.verifier.code.VerificationType.THROWABLE;
import static org.jvmtck.verifier.verdict.CodeDeviation.HANDLER_BOUNDARY_IS_FORMAT_ERROR;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ExceptionHandler;

/**
 * A method's legal exception handlers (JVMS 4.10.1.5). As a strategy moves through the code, this
 * tracks which of them cover the current instruction and which locals changed since they were last
 * checked, so that the work does not grow with instructions times handlers times locals.
 */
final class ExceptionTable {
  /** An entry of the table, with its catch type as a verification type. */
  record Handler(int start, int end, int target, int exceptionType) {}

  private static final Comparator<Handler> BY_START = Comparator.comparingInt(Handler::start);

  private static final Handler[] NONE = {};
  private static final int[] NO_LOCALS = {};

  private final WorkLimit limit;
  private final Handler[] byStart;

  /** The first {@link #activeCount} are those that have started, less some that have ended. */
  private final Handler[] activeHandlers;

  private int activeCount;
  private int startedCount;
  private int lastPc;

  // The state that all active handlers were checked against, and the locals that last changed.
  private int snapshotRevision = -1;
  private int[] snapshotLocals = NO_LOCALS;
  private boolean snapshotThisUninitialized;
  private @Nullable Subroutine snapshotSubroutine;
  private int[] changedLocals = NO_LOCALS;
  private int changedCount;

  ExceptionTable(Environment environment, MethodCode code) {
    int count = code.attribute.getHandlerCount();
    limit = environment.limit;
    byStart = count == 0 ? NONE : new Handler[count];
    activeHandlers = count == 0 ? NONE : new Handler[count];
    for (int i = 0; i < byStart.length; i++) {
      byStart[i] = validateHandler(environment, code, code.attribute.getHandler(i));
    }
    Arrays.sort(byStart, BY_START);
  }

  private static Handler validateHandler(
      Environment environment, MethodCode code, ExceptionHandler entry) {
    if (!code.isInstruction(entry.startPc())) {
      throw createBoundaryError(
          environment, HANDLER_START_AT_INSTRUCTION, "start_pc", entry.startPc());
    }
    if (!code.isBoundary(entry.endPc())) {
      throw createBoundaryError(environment, HANDLER_END_AT_INSTRUCTION, "end_pc", entry.endPc());
    }
    if (!code.isInstruction(entry.handlerPc())) {
      throw createBoundaryError(
          environment, HANDLER_PC_AT_INSTRUCTION, "handler_pc", entry.handlerPc());
    }
    int type =
        entry.catchType() == 0 ? THROWABLE : environment.constants.getClassType(entry.catchType());
    if (!environment.subtyping.isAssignable(type, THROWABLE)) {
      throw new VerificationException(
              HANDLER_CATCHES_THROWABLE,
              "the handler catches "
                  + environment.names.describeType(type)
                  + ", which is not a Throwable")
          .atOffset(entry.handlerPc());
    }
    return new Handler(entry.startPc(), entry.endPc(), entry.handlerPc(), type);
  }

  private static VerificationException createBoundaryError(
      Environment environment, Clause clause, String item, int offset) {
    return new VerificationException(
            clause, "a handler's " + item + " is " + offset + ", inside an instruction")
        .formatErrorIf(environment.hasDeviation(HANDLER_BOUNDARY_IS_FORMAT_ERROR));
  }

  int size() {
    return byStart.length;
  }

  Handler get(int index) {
    return byStart[index];
  }

  /**
   * The frame's instruction may throw with the locals as they are. This enters each handler that
   * covers it, unless that handler was already checked against these locals.
   */
  void enterCoveringHandlers(Frame frame, ControlFlow flow) {
    if (byStart.length != 0) { // Most methods have none, and this much inlines.
      moveTo(frame, flow);
    }
  }

  private void moveTo(Frame frame, ControlFlow flow) {
    int pc = frame.pc;
    if (pc < lastPc) {
      startedCount = 0;
      activeCount = 0;
    }
    lastPc = pc;
    if (activeCount > 0 && frame.revision != snapshotRevision) {
      revisitActiveHandlers(frame, flow);
    }
    while (startedCount < byStart.length && byStart[startedCount].start() <= pc) {
      Handler handler = byStart[startedCount++];
      limit.addSteps(WorkLimit.VISIT_COST);
      if (pc < handler.end()) {
        if (activeCount == 0) {
          takeSnapshot(frame);
        }
        activeHandlers[activeCount++] = handler;
        flow.enterHandler(handler);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // A chain that changes is a new object.
  private void revisitActiveHandlers(Frame frame, ControlFlow flow) {
    boolean onlyLocalsChanged =
        frame.thisUninitialized == snapshotThisUninitialized
            && frame.subroutine == snapshotSubroutine;
    takeSnapshot(frame);
    if (onlyLocalsChanged && changedCount == 0) {
      return;
    }
    int retainedCount = 0;
    for (int i = 0; i < activeCount; i++) {
      Handler handler = activeHandlers[i];
      limit.addSteps(WorkLimit.VISIT_COST);
      if (frame.pc < handler.end()) {
        activeHandlers[retainedCount++] = handler;
        if (!onlyLocalsChanged || !acceptsChangedLocals(handler, flow)) {
          flow.enterHandler(handler);
        }
      }
    }
    activeCount = retainedCount;
  }

  private boolean acceptsChangedLocals(Handler handler, ControlFlow flow) {
    for (int i = 0; i < changedCount; i++) {
      limit.addSteps(WorkLimit.VISIT_COST);
      if (!flow.acceptsLocal(handler, changedLocals[i])) {
        return false;
      }
    }
    return true;
  }

  private void takeSnapshot(Frame frame) {
    snapshotRevision = frame.revision;
    snapshotThisUninitialized = frame.thisUninitialized;
    snapshotSubroutine = frame.subroutine;
    if (snapshotLocals.length < frame.localCount) {
      snapshotLocals =
          Arrays.copyOf(snapshotLocals, Math.min(2 * frame.localCount, frame.locals.length));
      changedLocals = new int[snapshotLocals.length];
    }
    int end = snapshotLocals.length;
    limit.addBulkSteps(end);
    changedCount = 0;
    for (int index = 0, same;
        (same = Arrays.mismatch(snapshotLocals, index, end, frame.locals, index, end)) >= 0;
        index++) {
      index += same;
      snapshotLocals[index] = frame.locals[index];
      changedLocals[changedCount++] = index;
    }
  }
}
