package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_NULL;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.STACK_OVERFLOW;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;

/**
 * The stack of a thread (2.5.2), and invocation from host code. Each slot is a pair of a primitive
 * value and a reference, of which verified code reads only the one that it last wrote.
 *
 * <p>A <em>host value</em> is a {@link GuestObject} or null for a reference, an {@code Integer} for
 * an int or a smaller type, and a {@code Long}, {@code Float} or {@code Double} for the others. An
 * argument may also be a {@code Boolean}, {@code Byte}, {@code Character} or {@code Short}.
 */
public abstract sealed class ThreadStack permits GuestThread {
  /** The host's stack has 32 KB for each, so the guest's always overflows first. */
  static final int MAX_HOST_CALL_DEPTH = 4096;

  static final long HOST_STACK_BYTES = 32L * 1024 * MAX_HOST_CALL_DEPTH;

  private static final int BYTES_PER_SLOT = 4;
  private static final int INITIAL_CAPACITY = 1 << 9;
  private static final int MAX_CAPACITY = 1 << 27;

  // Reserved capacity beyond the limits, for constructing a StackOverflowError.
  private static final int RESERVE_SLOTS = 1 << 14;
  private static final int RESERVE_HOST_CALLS = 64;
  private static final int MAX_RESERVE_DEPTH = 8;

  /** The current frame (2.6), which is a host frame while the thread is in no method. */
  Frame currentFrame;

  /** The pc register (2.5.1): the offset of the current instruction in the current method. */
  int pc;

  /** The number of nested exception constructions on this stack. */
  int reserveDepth;

  private final Frame bottomFrame;
  private final int maxSlots;
  private int availableSlots = INITIAL_CAPACITY;
  private int hostCallDepth;

  ThreadStack(long stackBytes) {
    this.maxSlots =
        (int) Math.max(RESERVE_SLOTS, Math.min(stackBytes / BYTES_PER_SLOT, MAX_CAPACITY));
    this.bottomFrame = new Frame((GuestThread) this, INITIAL_CAPACITY);
    this.currentFrame = bottomFrame;
  }

  /** The frame of the current method; null if the thread is in none. */
  public final @Nullable Frame getTopFrame() {
    return currentFrame.findMethodFrame();
  }

  /**
   * Invokes this method, without selection, on host values. A static method's class is initialized
   * first.
   */
  public final @Nullable Object invoke(GuestMethod method, @Nullable Object... arguments) {
    if (method.isStatic()) {
      method.owner.initialize(currentFrame.thread);
    }
    MethodBody body = MethodBody.of(method);
    Frame interruptedFrame = currentFrame;
    int interruptedPc = pc;
    enterHostCode(STACK_OVERFLOW);
    try {
      Frame hostFrame = pushHostFrame(body.frameSlotCount + 1);
      for (int i = 0; i < body.argumentKinds.length(); i++) {
        hostFrame.pushHostValue(body.argumentKinds.charAt(i), arguments[i]);
      }
      Interpreter.invokeFromHost(hostFrame, body);
      return hostFrame.peekHostValue(body.returnKind, Slots.countSlots(body.returnKind));
    } finally {
      leaveHostCode();
      currentFrame = interruptedFrame;
      pc = interruptedPc;
    }
  }

  /** As {@link #invoke}, for the method that the receiver selects (5.4.6). */
  public final @Nullable Object invokeVirtual(GuestMethod method, @Nullable Object... arguments) {
    GuestObject receiver = Errors.checkNotNull((GuestObject) arguments[0], INVOKEVIRTUAL_NULL);
    return invoke(receiver.type.selectMethod(method), arguments);
  }

  /** Initializes a class, allocates an instance, and runs the constructor with this descriptor. */
  public final GuestObject constructInstance(
      GuestClass type, String descriptor, @Nullable Object... arguments) {
    type.initialize(currentFrame.thread);
    GuestObject instance = type.loader.machine.heap.newInstance(type);
    @Nullable Object[] withReceiver = new Object[arguments.length + 1];
    withReceiver[0] = instance;
    System.arraycopy(arguments, 0, withReceiver, 1, arguments.length);
    invoke(requireNonNull(type.findDeclaredMethod("<init>", descriptor), descriptor), withReceiver);
    return instance;
  }

  /** Invokes a static method with the default value for each parameter. */
  final void invokeWithDefaults(GuestMethod method) {
    String kinds = MethodBody.of(method).argumentKinds;
    @Nullable Object[] arguments = new Object[kinds.length()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = kinds.charAt(i) == 'L' ? null : (Object) 0;
    }
    invoke(method, arguments);
  }

  /** Creates the frame of a method whose arguments start at {@code argumentSlot}. */
  final Frame pushFrame(MethodBody body, int argumentSlot, @Nullable Instruction returnAddress) {
    Frame frame = allocateFrame(argumentSlot + body.frameSlotCount);
    frame.resetForMethod(body, argumentSlot, returnAddress);
    activateFrame(frame);
    return frame;
  }

  final void popFrame() {
    currentFrame = currentFrame.invoker;
    pc = currentFrame.savedPc;
  }

  private void activateFrame(Frame frame) {
    currentFrame.savedPc = pc;
    currentFrame = frame;
    pc = 0;
  }

  private Frame pushHostFrame(int slotCount) {
    int firstSlot = currentFrame.getEndSlot();
    activateFrame(allocateFrame(firstSlot + slotCount));
    currentFrame.resetForHostCode(firstSlot);
    return currentFrame;
  }

  /** Returns the object for one more frame, whose slots end before {@code endSlot}. */
  private Frame allocateFrame(int endSlot) {
    Frame frame = currentFrame.nextFrame;
    if (frame == null) {
      frame = new Frame(currentFrame);
      currentFrame.nextFrame = frame;
    }
    if (endSlot + frame.totalOverheadSlots > availableSlots) {
      growStack(endSlot + frame.totalOverheadSlots);
    }
    return frame;
  }

  private void growStack(int requiredSlots) {
    int allowedSlots = maxSlots + reserveDepth * RESERVE_SLOTS;
    if (requiredSlots > allowedSlots) {
      throw Errors.newStackOverflowError(STACK_OVERFLOW);
    }
    if (requiredSlots > currentFrame.primitives.length) {
      int capacity = Math.min(2 * requiredSlots, allowedSlots);
      long[] primitives = Arrays.copyOf(currentFrame.primitives, capacity);
      @Nullable GuestObject[] references = Arrays.copyOf(currentFrame.references, capacity);
      for (Frame frame = bottomFrame; frame != null; frame = frame.nextFrame) {
        frame.primitives = primitives;
        frame.references = references;
      }
    }
    availableSlots = Math.min(currentFrame.primitives.length, allowedSlots);
  }

  /** Counts one level of recursion in the machine's own code against this stack. */
  final void enterHostCode(Clause overflowClause) {
    if (hostCallDepth
        >= MAX_HOST_CALL_DEPTH - (MAX_RESERVE_DEPTH - reserveDepth) * RESERVE_HOST_CALLS) {
      throw Errors.newStackOverflowError(overflowClause);
    }
    hostCallDepth++;
  }

  final void leaveHostCode() {
    hostCallDepth--;
  }

  /** Raises the limits of the stack and the heap while the machine constructs an exception. */
  final void acquireReserve(GuestException exception) {
    if (reserveDepth == MAX_RESERVE_DEPTH) {
      throw new IllegalStateException(
          "the class library failed to construct a " + exception.getMessage());
    }
    reserveDepth++;
  }

  final void releaseReserve() {
    reserveDepth--;
    availableSlots =
        Math.min(
            availableSlots, maxSlots); // If a reserve is still in use, growStack raises this again.
  }
}
