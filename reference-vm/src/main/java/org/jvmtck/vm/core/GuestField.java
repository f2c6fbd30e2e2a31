package org.jvmtck.vm.core;

import org.jvmtck.verifier.classfile.Member;

/** A field of a loaded class. */
public final class GuestField extends GuestMember {
  final char kind;
  final int slot;

  /** The operand stack slots that a value of this field occupies. */
  final int slotCount;

  GuestField(GuestClass owner, Member declaration, int index, Layout layout) {
    super(owner, declaration, index);
    this.kind = Slots.getKind(descriptor);
    this.slot = layout.addField(kind);
    this.slotCount = Slots.countSlots(kind);
  }

  /** Its index among the primitive or the reference fields of an instance, or of the statics. */
  public int getSlot() {
    return slot;
  }

  /** The first character of the descriptor, but {@code L} for an array type too. */
  public char getKind() {
    return kind;
  }

  boolean isReference() {
    return kind == 'L';
  }

  @Override
  public String toString() {
    return owner + "." + name;
  }
}
