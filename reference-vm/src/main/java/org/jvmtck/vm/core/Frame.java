package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One method invocation (2.6): its local variables, its operand stack and its pc.
 *
 * <p>The local variables and the operand stack are a range of the thread's slots. The range starts
 * at the arguments on the invoker's operand stack, so they become the first local variables without
 * a copy. A thread reuses its frame objects. Host code that invokes a method has a frame too, which
 * the guest never sees.
 */
public final class Frame implements Arguments {
  /** What a frame counts against the stack size, in addition to its own slots. */
  private static final int OVERHEAD_SLOTS = 16;

  final GuestThread thread;

  /** The invoker's frame. The bottom frame of a thread is a host frame and its own invoker. */
  final Frame invoker;

  /** The frame object for the next invocation from this frame; null before the first. */
  @Nullable Frame nextFrame;

  /** The overhead of this frame and of all frames below it. */
  final int totalOverheadSlots;

  /** The thread's slots. Verified code reads only the half of a slot that it last wrote. */
  long[] primitives;

  @Nullable GuestObject[] references;

  /** The slot of local variable 0. */
  int firstSlot;

  /** The first unused slot of the operand stack. */
  int stackPointer;

  /** The value of the thread's pc register while this is not the current frame. */
  int savedPc;

  /** Where the invoker continues after a normal return; null if the invoker is host code. */
  @Nullable Instruction returnAddress;

  /** The object whose monitor was entered because the method is synchronized. */
  @Nullable GuestObject synchronizedObject;

  /** One element for each monitor entry that this invocation has not yet matched with an exit. */
  final List<GuestObject> lockedObjects = new ArrayList<>();

  /** False only if the two fields above are empty, which most returns need to know quickly. */
  boolean usesMonitors;

  /** Null in a host frame. */
  private @Nullable MethodBody body;

  /** The bottom frame of a thread. */
  Frame(GuestThread thread, int slotCapacity) {
    this.thread = thread;
    this.invoker = this;
    this.totalOverheadSlots = 0;
    this.primitives = new long[slotCapacity];
    this.references = new GuestObject[slotCapacity];
  }

  Frame(Frame invoker) {
    this.thread = invoker.thread;
    this.invoker = invoker;
    this.totalOverheadSlots = invoker.totalOverheadSlots + OVERHEAD_SLOTS;
    this.primitives = invoker.primitives;
    this.references = invoker.references;
  }

  /** Makes this the frame of a new invocation, whose arguments start at {@code argumentSlot}. */
  void resetForMethod(MethodBody invoked, int argumentSlot, @Nullable Instruction invokerNext) {
    body = invoked;

    firstSlot = argumentSlot;
    stackPointer = argumentSlot + invoked.maxLocals;
    returnAddress = invokerNext;
  }

  /** Makes this a host frame, whose empty operand stack starts at {@code slot}. */
  void resetForHostCode(int slot) {
    body = null;
    firstSlot = slot;
    stackPointer = slot;
  }

  boolean isHostFrame() {
    return body == null;
  }

  MethodBody getBody() {
    return requireNonNull(body);
  }

  /** The offset of this frame's current instruction. */
  int getPc() {
    return this == thread.currentFrame ? thread.pc : savedPc;
  }

  /** The run-time constant pool of the current class (2.6.3). */
  RunTimePool getPool() {
    return getBody().pool;
  }

  // The local variables (2.6.1). A long or double is held in the first of its two variables.

  long getPrimitiveLocal(int index) {
    return primitives[firstSlot + index];
  }

  void setPrimitiveLocal(int index, long bits) {
    primitives[firstSlot + index] = bits;
  }

  @Nullable GuestObject getReferenceLocal(int index) {
    return references[firstSlot + index];
  }

  void setReferenceLocal(int index, @Nullable GuestObject objectref) {
    references[firstSlot + index] = objectref;
  }

  // The operand stack (2.6.2). A long or double is held in the first of its two slots.

  void pushInt(int value) {
    int slot = stackPointer++;
    primitives[slot] = value;
  }

  int popInt() {
    int slot = --stackPointer;
    return (int) primitives[slot];
  }

  void pushLong(long value) {
    pushPrimitive(value, 2);
  }

  long popLong() {
    return popPrimitive(2);
  }

  void pushFloat(float value) {
    pushInt(Float.floatToRawIntBits(value));
  }

  float popFloat() {
    return Float.intBitsToFloat(popInt());
  }

  void pushDouble(double value) {
    pushLong(Double.doubleToRawLongBits(value));
  }

  double popDouble() {
    return Double.longBitsToDouble(popLong());
  }

  void pushPrimitive(long bits, int slotCount) {
    primitives[stackPointer] = bits;
    stackPointer += slotCount;
  }

  long popPrimitive(int slotCount) {
    stackPointer -= slotCount;
    return primitives[stackPointer];
  }

  void pushReference(@Nullable GuestObject objectref) {
    int slot = stackPointer++;
    references[slot] = objectref;
  }

  @Nullable GuestObject popReference() {
    int slot = --stackPointer;
    return references[slot];
  }

  /** The reference in the slot at {@code depth}, where the top slot has depth 1. */
  @Nullable GuestObject peekReference(int depth) {
    return references[stackPointer - depth];
  }

  /** Copies a slot of any type between two depths. Depth 0 is the first unused slot. */
  void copySlot(int sourceDepth, int targetDepth) {
    primitives[stackPointer - targetDepth] = primitives[stackPointer - sourceDepth];
    references[stackPointer - targetDepth] = references[stackPointer - sourceDepth];
  }

  /** Pushes a host value (see {@link ThreadStack}) of this kind, or nothing for void. */
  void pushHostValue(char kind, @Nullable Object value) {
    if (kind == 'L') {
      pushReference((GuestObject) value);
    } else if (kind != 'V') {
      pushPrimitive(Slots.fromHost(kind, requireNonNull(value)), Slots.countSlots(kind));
    }
  }

  /** The host value of this kind in the slot at {@code depth}; null for void. */
  @Nullable Object peekHostValue(char kind, int depth) {
    return switch (kind) {
      case 'V' -> null;
      case 'L' -> peekReference(depth);
      default -> Slots.toHost(kind, primitives[stackPointer - depth]);
    };
  }

  /** The first of the thread's slots above this frame. */
  int getEndSlot() {
    return body == null ? stackPointer : firstSlot + body.frameSlotCount;
  }

  // What native methods see.

  @Override
  public GuestThread thread() {
    return thread;
  }

  @Override
  public GuestMethod method() {
    return getBody().method;
  }

  @Override
  public long getLong(int position) {
    return getPrimitiveLocal(getBody().argumentSlots[position]);
  }

  @Override
  public @Nullable GuestObject getReference(int position) {
    return getReferenceLocal(getBody().argumentSlots[position]);
  }

  /** The offset of the current instruction in the code array; -1 for a native method. */
  public int getOffset() {
    return getBody().isNative ? -1 : getPc();
  }

  /** The frame of the method that invoked this one; null for a thread's first method. */
  public @Nullable Frame getCaller() {
    return invoker.findMethodFrame();
  }

  /** This frame, or the nearest one below it, that is not a host frame. */
  @Nullable Frame findMethodFrame() {
    Frame frame = this;
    while (frame.isHostFrame()) {
      if (frame.invoker == frame) {
        return null;
      }
      frame = frame.invoker;
    }
    return frame;
  }

  @Override
  public String toString() {
    return getOffset() < 0 ? method().toString() : method() + " at " + getOffset();
  }
}
