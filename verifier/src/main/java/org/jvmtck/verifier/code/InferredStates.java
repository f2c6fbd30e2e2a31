package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.TypeInferenceClauses.MERGE_STACK_DEPTH;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.MERGE_STACK_TYPES;
import static org.jvmtck.verifier.code.VerificationType.TOP;

import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The type states that inference has found where paths meet, and how they merge (JVMS 4.10.2.2).
 */
final class InferredStates {
  /** The state before an instruction. A merge that changes it makes a new one. */
  record State(
      Slots locals, Slots stack, boolean thisUninitialized, @Nullable Subroutine subroutine) {}

  private final Environment environment;
  private final @Nullable State[] states;
  private final BitSet changed = new BitSet();
  private final Slots.Pages pages;
  private final IntBinaryOperator localMerger;
  private final IntBinaryOperator stackMerger = this::mergeStackSlot;
  private Slots lastLocals = Slots.empty();
  private Slots lastStack = Slots.empty();
  private int mergePoint;

  InferredStates(Environment environment, int codeLength) {
    this.environment = environment;
    this.states = new State[codeLength];
    this.pages = new Slots.Pages(environment.limit);
    this.localMerger = environment.subtyping::merge;
  }

  /** Null until a path reaches the instruction. */
  @Nullable State getState(int offset) {
    return states[offset];
  }

  void markChanged(int offset) {
    changed.set(offset);
  }

  /**
   * Removes the first changed instruction after {@code offset}, wrapping around; -1 if there is
   * none.
   */
  int pollChangedAfter(int offset) {
    int next = changed.nextSetBit(offset + 1);
    next = next >= 0 ? next : changed.nextSetBit(0);
    if (next >= 0) {
      changed.clear(next);
    }
    return next;
  }

  /** Merges a frame into the state at an offset, but with this stack in place of the frame's. */
  @SuppressWarnings("ReferenceEquality") // A merge that changes nothing returns its first operand.
  void merge(int offset, Frame frame, int[] stack, int depth) {
    State existing = states[offset];
    if (existing == null) {
      lastLocals = lastLocals.copyFrom(frame.locals, frame.localCount, pages);
      lastStack = lastStack.copyFrom(stack, depth, pages);
      update(offset, new State(lastLocals, lastStack, frame.thisUninitialized, frame.subroutine));
      return;
    }
    if (depth != existing.stack().size) {
      throw new VerificationException(
          MERGE_STACK_DEPTH,
          "the stack has %d slots on this path to %d, and %d on another"
              .formatted(depth, offset, existing.stack().size));
    }
    environment.limit.addBulkSteps(existing.locals().size + depth);
    mergePoint = offset;
    Slots mergedStack = existing.stack().mergedWith(stack, stackMerger, pages);
    Slots locals = existing.locals().mergedWith(frame.locals, localMerger, pages);
    boolean thisUninitialized = existing.thisUninitialized() || frame.thisUninitialized;
    Subroutine subroutine =
        Subroutine.merge(existing.subroutine(), frame.subroutine, environment.limit);
    if (mergedStack != existing.stack()
        || locals != existing.locals()
        || thisUninitialized != existing.thisUninitialized()
        || subroutine != existing.subroutine()) {
      update(offset, new State(locals, mergedStack, thisUninitialized, subroutine));
    }
  }

  private void update(int offset, State state) {
    states[offset] = state;
    markChanged(offset);
  }

  private int mergeStackSlot(int existing, int incoming) {
    int merged = environment.subtyping.merge(existing, incoming);
    if (merged == TOP && existing != incoming) {
      ClassNames names = environment.names;
      throw new VerificationException(
          MERGE_STACK_TYPES,
          "the stack holds %s on this path to %d, and %s on another"
              .formatted(names.describeType(incoming), mergePoint, names.describeType(existing)));
    }
    return merged;
  }

  /** Replaces everything in a frame by the state at an offset. */
  static void restore(State state, int offset, Frame frame) {
    frame.truncateLocals(state.locals().size);
    state.locals().copyTo(frame.locals);
    state.stack().copyTo(frame.stack);
    frame.thisUninitialized = state.thisUninitialized();
    frame.subroutine = state.subroutine();
    frame.startBlock(offset, state.stack().size);
  }
}
