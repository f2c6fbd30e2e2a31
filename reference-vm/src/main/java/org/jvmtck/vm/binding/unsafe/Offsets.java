package org.jvmtck.vm.binding.unsafe;

import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Primitive;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestObject;

/**
 * What an offset means. In an array it counts bytes, as in any JVM. Objects have no layout in bytes
 * here, so a field's offset packs its slot, its type and whether it is static. The low three bits
 * stay clear, because the library rounds the offset of a small field down to a whole word.
 */
public final class Offsets {
  static final int ARRAY_BASE = 16;
  static final int REFERENCE_SIZE = 4;

  private static final String TYPES = "LZBCSIJFD";
  private static final int TYPE_SHIFT = 3;
  private static final int TYPE_MASK = 0xf;
  private static final int STATIC = 0x80;
  private static final int SLOT_SHIFT = 8;

  private Offsets() {}

  /** A static field's offset is used with its class's {@code Class} object as the base. */
  public static long of(GuestField field) {
    return (field.getSlot() + 1L) << SLOT_SHIFT
        | (field.isStatic() ? STATIC : 0)
        | (long) TYPES.indexOf(field.getKind()) << TYPE_SHIFT;
  }

  static int getSlot(long offset) {
    return (int) (offset >> SLOT_SHIFT) - 1;
  }

  /** The type of the field at an offset; null for a reference. */
  static @Nullable Primitive getFieldType(long offset) {
    int index = (int) (offset >> TYPE_SHIFT) & TYPE_MASK;
    return index < TYPES.length() ? Primitive.of(TYPES.charAt(index)) : null;
  }

  /** The object that holds the field at an offset. */
  static GuestObject getHolder(GuestObject base, long offset) {
    return (offset & STATIC) != 0 && base.getPeer() instanceof GuestClass type
        ? type.getStatics()
        : base;
  }
}
