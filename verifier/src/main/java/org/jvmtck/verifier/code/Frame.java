package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.RETURN_ADDRESS_NOT_LOADED;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.UNINITIALIZED_USE;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_OVERFLOW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_UNDERFLOW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.UNUSABLE_LOCAL;
import static org.jvmtck.verifier.code.VerificationType.*;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.clauses.OperandClauses;

/**
 * The type state at the current instruction, and its transitions (JVMS 4.10.1.4, 4.10.1.7). One
 * frame serves all methods of a class. Each primitive is a short exact test that inlines, in front
 * of a complete one that also formats the error.
 */
final class Frame {
  private static final int INITIAL_CAPACITY = 16;

  private final Subtyping subtyping;
  private final ClassNames names;
  private final WorkLimit limit;

  /** Every local from {@link #localCount} on is top. */
  int[] locals = new int[INITIAL_CAPACITY];

  int localCount;
  int[] stack = new int[INITIAL_CAPACITY];
  int depth;
  boolean thisUninitialized;

  /** The subroutines that are active, innermost first; only inference has any. */
  @Nullable Subroutine subroutine;

  /** Changes whenever anything but the stack does, so that a check need not be repeated. */
  int revision;

  /** No local below this one has changed since the type checker last set it. */
  int unchangedLocals;

  // Only messages read these: the current location, and which instruction pushed each stack slot.
  int pc;
  int opcode;
  int incomingDepth;
  int blockStart;
  int[] producers = new int[INITIAL_CAPACITY];

  private int maxStack;
  private boolean localsMayBeUninitialized;

  Frame(Environment environment) {
    this.subtyping = environment.subtyping;
    this.names = environment.names;
    this.limit = environment.limit;
  }

  /** Empties the frame for a method with these limits. */
  void reset(int maxLocals, int methodMaxStack) {
    truncateLocals(0);
    if (locals.length < maxLocals) {
      locals = new int[maxLocals];
    }
    if (stack.length < methodMaxStack) {
      stack = new int[methodMaxStack];
      producers = new int[methodMaxStack];
    }
    maxStack = methodMaxStack;
    thisUninitialized = false;
    localsMayBeUninitialized = false;
    subroutine = null;
    startBlock(0, 0);
    pc = VerificationException.NONE;
  }

  /** Records that the whole state was just replaced by the one that holds at an offset. */
  void startBlock(int offset, int stackDepth) {
    blockStart = offset;
    depth = stackDepth;
    Arrays.fill(producers, 0, stackDepth, VerificationException.NONE);
    moveTo(offset);
    revision++;
  }

  void moveTo(int offset) {
    pc = offset;
    incomingDepth = depth;
  }

  void push(int type) {
    if (isTwoWord(type)) {
      requireStackCapacity(2);
      pushSlot(type);
      pushSlot(TOP);
    } else {
      requireStackCapacity(1);
      pushSlot(type);
    }
  }

  private void pushSlot(int type) {
    producers[depth] = pc;
    stack[depth++] = type;
  }

  void requireStackCapacity(int slots) {
    if (depth + slots > maxStack) {
      throw createOverflowError(slots);
    }
  }

  private VerificationException createOverflowError(int slots) {
    return new VerificationException(
        OPERAND_STACK_OVERFLOW,
        "the stack would have " + (depth + slots) + " slots, but max_stack is " + maxStack);
  }

  /** Pops an operand under the instruction's own operand clause. */
  int pop(int expected) {
    return pop(expected, null);
  }

  /** Pops a value that is assignable to a type, and returns the type that it has. */
  int pop(int expected, @Nullable Clause clause) {
    int slot = depth - getSize(expected);
    if (slot >= 0 && stack[slot] == expected) {
      depth = slot;
      return expected;
    }
    return popAssignable(expected, clause);
  }

  private int popAssignable(int expected, @Nullable Clause clause) {
    int found = peek();
    if (isTwoWord(expected) || !subtyping.isAssignable(found, expected)) {
      throw createOperandError(
          isUninitialized(found) && isReference(expected) ? UNINITIALIZED_USE : clause,
          names.describeType(expected));
    }
    subtyping.recordInterfaceUse(found, expected, pc);
    depth--;
    return found;
  }

  /** Pops any reference, even an uninitialized one. */
  int popReference() {
    if (!isReference(peek())) {
      throw createOperandError(null, "a reference");
    }
    return stack[--depth];
  }

  /** The type in the top slot. */
  int peek() {
    if (depth == 0) {
      throw createUnderflowError();
    }
    return stack[depth - 1];
  }

  VerificationException createUnderflowError() {
    return new VerificationException(OPERAND_STACK_UNDERFLOW, "the stack has too few values");
  }

  /** The error of an instruction that cannot use the value on top of the stack. */
  VerificationException createOperandError(@Nullable Clause clause, String expected) {
    int slot = depth >= 2 && isTwoWord(stack[depth - 2]) ? depth - 2 : depth - 1;
    return createMismatchError(clause, expected, stack[slot]).inStackSlot(slot);
  }

  private VerificationException createMismatchError(
      @Nullable Clause clause, String expected, int found) {
    return new VerificationException(
        clause == null ? OperandClauses.operandsOf(opcode) : clause,
        "expected " + expected + ", found " + names.describeType(found));
  }

  /**
   * Checks that a local has a primitive type. A subroutine need not note the access: unless it has
   * stored the value, every caller has that very type there.
   */
  void checkLocal(int index, int expected) {
    if (locals[index] != expected) {
      throw createLocalError(index, null, names.describeType(expected));
    }
  }

  void load(int index, int expected) {
    checkLocal(index, expected);
    push(expected);
  }

  void loadReference(int index) {
    int type = locals[index];
    if (!isReference(type)) {
      throw createLocalError(index, null, "a reference");
    }
    recordAccess(index, type);
    push(type);
  }

  VerificationException createLocalError(int index, @Nullable Clause clause, String expected) {
    int found = locals[index];
    Clause cited =
        found == TOP ? UNUSABLE_LOCAL : isReturnAddress(found) ? RETURN_ADDRESS_NOT_LOADED : clause;
    return createMismatchError(cited, expected + " in local " + index, found).inLocal(index);
  }

  void store(int index, int type) {
    if (locals[index] != type) {
      if (index > 0 && isTwoWord(locals[index - 1])) {
        setLocal(index - 1, TOP);
      }
      setLocal(index, type);
      if (isTwoWord(type)) {
        setLocal(index + 1, TOP);
      }
    }
    recordAccess(index, type);
  }

  /** Sets one slot, whatever its neighbours hold. */
  void setLocal(int index, int type) {
    limit.addSteps(2);
    locals[index] = type;
    localCount = Math.max(localCount, index + 1);
    unchangedLocals = Math.min(unchangedLocals, index);
    localsMayBeUninitialized |= isUninitialized(type);
    revision++;
  }

  /**
   * Sets every local from index {@code count} on to top. Each block ends here, so this counts the
   * steps of copying and searching its frame.
   */
  void truncateLocals(int count) {
    limit.addBulkSteps(localCount + depth);
    for (int index = count; index < localCount; index++) {
      locals[index] = TOP;
    }
    localCount = count;
  }

  /** Records for the active subroutines that a local was accessed (4.10.2.5). */
  private void recordAccess(int index, int type) {
    if (subroutine != null) {
      subroutine = subroutine.withAccessedLocals(index, getSize(type), limit);
      revision++;
    }
  }

  /** Replaces every copy of an uninitialized type. */
  void substitute(int uninitialized, int replacement) {
    int searchedLocals = localsMayBeUninitialized ? localCount : 0;
    limit.addSteps(searchedLocals + depth);
    for (int slot = 0; slot < depth; slot++) {
      if (stack[slot] == uninitialized) {
        stack[slot] = replacement;
      }
    }
    for (int index = 0; index < searchedLocals; index++) {
      if (locals[index] == uninitialized) {
        store(index, replacement);
      }
    }
  }
}
