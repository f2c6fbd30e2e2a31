package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.ExceptionHandler;

/**
 * Computes which slots of a frame hold references before an instruction, for the collector. A slot
 * does if it last received a reference on every path; verified code cannot read any other.
 */
final class ReferenceSlots {
  /** The slots count from local variable 0, and the operand stack follows the local variables. */
  private record State(BitSet referenceSlots, int stackPointer) {}

  private final MethodBody body;
  private final @Nullable State[] states;
  private final Deque<Instruction> worklist = new ArrayDeque<>();

  private ReferenceSlots(MethodBody body) {
    this.body = body;
    this.states = new State[body.instructions.length];
  }

  static BitSet of(Frame frame) {
    MethodBody body = frame.getBody();
    if (body.referenceSlots == null) {
      body.referenceSlots = new HashMap<>();
    }
    return body.referenceSlots.computeIfAbsent(
        frame.getPc(), pc -> new ReferenceSlots(body).computeSlots(pc));
  }

  private BitSet computeSlots(int pc) {
    BitSet arguments = new BitSet();
    for (int i = 0; i < body.argumentSlots.length; i++) {
      arguments.set(body.argumentSlots[i], body.argumentKinds.charAt(i) == 'L');
    }
    if (body.isNative) {
      return arguments;
    }
    mergeState(body.getInstruction(0), new State(arguments, body.maxLocals));
    while (!worklist.isEmpty()) {
      Instruction instruction = worklist.pop();
      if (instruction.opcode == Opcode.JSR || instruction.opcode == Opcode.JSR_W) {
        BitSet allSlots = new BitSet(); // Subroutines are rare, and retaining too much is safe.
        allSlots.set(0, body.frameSlotCount);
        return allSlots;
      }
      propagateState(instruction);
    }
    return requireNonNull(states[pc]).referenceSlots;
  }

  private void propagateState(Instruction instruction) {
    State before = requireNonNull(states[instruction.offset]);
    for (ExceptionHandler handler : body.handlers) {
      if (handler.covers(instruction.offset)) {
        BitSet slots = before.referenceSlots.get(0, body.maxLocals);
        slots.set(body.maxLocals); // The exception.
        mergeState(body.getInstruction(handler.handlerPc()), new State(slots, body.maxLocals + 1));
      }
    }
    StackEffect effect = StackEffect.of(instruction, body.pool.constants);
    int resultSlot = before.stackPointer - effect.getPoppedSlotCount();
    int stackPointer = resultSlot + effect.getPushedSlotCount();
    BitSet slots = before.referenceSlots.get(0, resultSlot);
    slots.set(resultSlot, stackPointer, effect.pushedKinds().startsWith("L"));
    if (instruction.isStore()) {
      int index = instruction.operand;
      slots.set(index, index + effect.getPoppedSlotCount(), effect.poppedKinds().equals("L"));
    }
    for (Instruction successor : instruction.getSuccessors()) {
      mergeState(successor, new State(slots, stackPointer));
    }
  }

  private void mergeState(Instruction instruction, State incoming) {
    State existing = states[instruction.offset];
    BitSet merged = (BitSet) incoming.referenceSlots.clone();
    if (existing != null) {
      merged.and(existing.referenceSlots);
    }
    if (existing == null || !merged.equals(existing.referenceSlots)) {
      states[instruction.offset] = new State(merged, incoming.stackPointer);
      worklist.push(instruction);
    }
  }
}
