package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ReturnClauses.ARETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.ARETURN_UNBALANCED;
import static org.jvmtck.spec.clauses.ReturnClauses.DRETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.DRETURN_UNBALANCED;
import static org.jvmtck.spec.clauses.ReturnClauses.FRETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.FRETURN_UNBALANCED;
import static org.jvmtck.spec.clauses.ReturnClauses.IRETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.IRETURN_UNBALANCED;
import static org.jvmtck.spec.clauses.ReturnClauses.LRETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.LRETURN_UNBALANCED;
import static org.jvmtck.spec.clauses.ReturnClauses.RETURN_NOT_OWNER;
import static org.jvmtck.spec.clauses.ReturnClauses.RETURN_UNBALANCED;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;

/**
 * The instructions that return from a method (2.11.8). Each returns the instruction at which the
 * invoker continues, or null if the invoker is host code.
 */
final class ReturnInstructions {
  private ReturnInstructions() {}

  /** A boolean, byte, char or short result is narrowed to its type. */
  static @Nullable Instruction ireturn(Frame frame) {
    int value = (int) Slots.narrowBits(frame.getBody().returnKind, frame.popInt());
    completeNormally(frame, IRETURN_NOT_OWNER, IRETURN_UNBALANCED);
    frame.invoker.pushInt(value);
    return frame.returnAddress;
  }

  static @Nullable Instruction lreturn(Frame frame) {
    long value = frame.popLong();
    completeNormally(frame, LRETURN_NOT_OWNER, LRETURN_UNBALANCED);
    frame.invoker.pushLong(value);
    return frame.returnAddress;
  }

  static @Nullable Instruction freturn(Frame frame) {
    float value = frame.popFloat();
    completeNormally(frame, FRETURN_NOT_OWNER, FRETURN_UNBALANCED);
    frame.invoker.pushFloat(value);
    return frame.returnAddress;
  }

  static @Nullable Instruction dreturn(Frame frame) {
    double value = frame.popDouble();
    completeNormally(frame, DRETURN_NOT_OWNER, DRETURN_UNBALANCED);
    frame.invoker.pushDouble(value);
    return frame.returnAddress;
  }

  static @Nullable Instruction areturn(Frame frame) {
    GuestObject value = frame.popReference();
    completeNormally(frame, ARETURN_NOT_OWNER, ARETURN_UNBALANCED);
    frame.invoker.pushReference(value);
    return frame.returnAddress;
  }

  static @Nullable Instruction return_(Frame frame) {
    completeNormally(frame, RETURN_NOT_OWNER, RETURN_UNBALANCED);
    return frame.returnAddress;
  }

  /** Exits the monitor of a synchronized method, and discards the frame (2.6.4). */
  static void completeNormally(Frame frame, Clause notOwnerClause, Clause unbalancedClause) {
    if (frame.usesMonitors) {
      MonitorInstructions.exitOnReturn(frame, notOwnerClause, unbalancedClause);
    }
    frame.thread.popFrame();
  }
}
