package org.jvmtck.vm.binding.stack;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ExceptionHandler;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.Instruction;
import org.jvmtck.vm.core.StackEffect;

/** For each instruction of a verified method, computes which instructions pushed its operands. */
final class OperandSources {
  /** The source of a slot that several instructions may have pushed. */
  private static final int UNKNOWN = -1;

  /** What {@code dup} to {@code swap} push, as indices into the slots that they pop. */
  private static final List<String> PERMUTATIONS =
      List.of("00", "101", "2012", "0101", "12012", "230123", "10");

  /**
   * The state before an instruction.
   *
   * @param stack the offset of the instruction that pushed each slot, with the top slot last
   * @param writtenLocals the local variables that may have been stored to
   */
  private record State(List<Integer> stack, BitSet writtenLocals) {}

  private final GuestMethod method;
  private final ConstantPool pool;
  private final Map<Instruction, State> states = new HashMap<>();
  private final Deque<Instruction> worklist = new ArrayDeque<>();

  OperandSources(GuestMethod method, Code code) {
    this.method = method;
    this.pool = code.getConstantPool();
    mergeState(Instruction.of(method, 0), new State(List.of(), new BitSet()));
    for (ExceptionHandler handler : code.getHandlers()) {
      mergeState(
          Instruction.of(method, handler.handlerPc()), new State(List.of(UNKNOWN), new BitSet()));
    }
    while (!worklist.isEmpty()) {
      propagateState(worklist.remove());
    }
  }

  /** The instruction that pushed the slot at {@code depth}, where the top slot has depth 0. */
  @Nullable Instruction findSource(Instruction consumer, int depth) {
    State state = states.get(consumer);
    int offset = state == null ? UNKNOWN : state.stack().get(state.stack().size() - 1 - depth);
    return offset == UNKNOWN ? null : Instruction.of(method, offset);
  }

  boolean isWrittenBefore(Instruction instruction, int localIndex) {
    return requireNonNull(states.get(instruction)).writtenLocals().get(localIndex);
  }

  private void propagateState(Instruction instruction) {
    State before = requireNonNull(states.get(instruction));
    int opcode = instruction.getOpcode();
    StackEffect effect = StackEffect.of(instruction, pool);
    int keptCount = before.stack().size() - effect.getPoppedSlotCount();
    List<Integer> stack = new ArrayList<>(before.stack().subList(0, keptCount));
    if (opcode >= Opcode.DUP && opcode <= Opcode.SWAP) {
      for (char index : PERMUTATIONS.get(opcode - Opcode.DUP).toCharArray()) {
        stack.add(before.stack().get(keptCount + index - '0'));
      }
    } else if (opcode == Opcode.CHECKCAST) {
      stack.add(before.stack().getLast());
    } else {
      stack.addAll(Collections.nCopies(effect.getPushedSlotCount(), instruction.getOffset()));
    }
    BitSet writtenLocals = (BitSet) before.writtenLocals().clone();
    if (instruction.isStore()) {
      int index = instruction.getOperand();
      writtenLocals.set(index, index + effect.getPoppedSlotCount());
    }
    for (Instruction successor : instruction.getSuccessors()) {
      mergeState(successor, new State(stack, writtenLocals));
    }
  }

  private void mergeState(Instruction instruction, State incoming) {
    State existing = states.get(instruction);
    State merged = existing == null ? incoming : joinStates(existing, incoming);
    if (!merged.equals(existing)) {
      states.put(instruction, merged);
      worklist.add(instruction);
    }
  }

  private static State joinStates(State existing, State incoming) {
    List<Integer> stack = new ArrayList<>(existing.stack());
    for (int slot = 0; slot < stack.size(); slot++) {
      if (!stack.get(slot).equals(incoming.stack().get(slot))) {
        stack.set(slot, UNKNOWN);
      }
    }
    BitSet writtenLocals = (BitSet) existing.writtenLocals().clone();
    writtenLocals.or(incoming.writtenLocals());
    return new State(stack, writtenLocals);
  }
}
