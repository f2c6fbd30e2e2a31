package org.jvmtck.verifier.code;

import static org.jvmtck.verifier.code.VerificationType.TOP;
import static org.jvmtck.verifier.code.VerificationType.isTwoWord;

import org.jvmtck.spec.clauses.OperandClauses;

/**
 * The type rules of pop, dup and swap (JVMS 4.10.1.9). All their forms come to one rule: each group
 * of one or two slots that moves holds whole values.
 */
final class StackRules {
  private StackRules() {}

  static void pop(Frame frame, int slots) {
    requireWholeValues(frame, frame.depth, slots);
    frame.depth -= slots;
  }

  /** Copies the top slots to beneath the {@code skipped} slots that lie under them. */
  static void dup(Frame frame, int copied, int skipped) {
    requireWholeValues(frame, frame.depth, copied);
    requireWholeValues(frame, frame.depth - copied, skipped);
    frame.requireStackCapacity(copied);
    int top = frame.depth;
    int bottom = top - copied - skipped;
    for (int slot = top - 1; slot >= bottom; slot--) {
      copy(frame, slot, slot + copied);
    }
    for (int i = 0; i < copied; i++) {
      copy(frame, top + i, bottom + i);
    }
    frame.depth += copied;
  }

  static void swap(Frame frame) {
    requireWholeValues(frame, frame.depth, 1);
    requireWholeValues(frame, frame.depth - 1, 1);
    int upper = frame.depth - 1;
    int type = frame.stack[upper];
    int producer = frame.producers[upper];
    copy(frame, upper - 1, upper);
    frame.stack[upper - 1] = type;
    frame.producers[upper - 1] = producer;
  }

  private static void copy(Frame frame, int from, int to) {
    frame.stack[to] = frame.stack[from];
    frame.producers[to] = frame.producers[from];
  }

  /** Checks the group of slots that ends just below {@code end}. */
  private static void requireWholeValues(Frame frame, int end, int slots) {
    for (int slot = end - 1; slot >= end - slots; slot--) {
      if (slot < 0) {
        throw frame.createUnderflowError();
      }
      if (frame.stack[slot] == TOP) {
        boolean secondHalf = slot > 0 && isTwoWord(frame.stack[slot - 1]);
        if (!secondHalf || slot == end - slots) {
          throw new VerificationException(
                  OperandClauses.operandsOf(frame.opcode),
                  secondHalf
                      ? "the instruction would split a long or double"
                      : "expected a value, found top")
              .inStackSlot(slot);
        }
      }
    }
  }
}
