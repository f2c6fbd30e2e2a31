package org.jvmtck.vm.binding.unsafe;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.Primitive;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestObject;

/**
 * Reads and writes at a base and an offset: in a field, an array or, with no base, native memory.
 */
final class UnsafeMemoryAccess {
  private final NativeMemory memory;

  UnsafeMemoryAccess(NativeMemory memory) {
    this.memory = memory;
  }

  @Nullable GuestObject getReference(GuestObject base, long offset) {
    @Nullable GuestObject[] references = getReferences(base, offset);
    return references[getReferenceIndex(base, offset, references.length)];
  }

  void putReference(GuestObject base, long offset, @Nullable GuestObject value) {
    @Nullable GuestObject[] references = getReferences(base, offset);
    references[getReferenceIndex(base, offset, references.length)] = value;
  }

  private static @Nullable GuestObject[] getReferences(GuestObject base, long offset) {
    if (!base.getType().isArray()) {
      return Offsets.getHolder(base, offset).getReferences();
    }
    if (Primitive.ofElements(base.getType()) != null) {
      throw newAccessError(base, offset);
    }
    return base.getReferences();
  }

  private static int getReferenceIndex(GuestObject base, long offset, int limit) {
    long index =
        base.getType().isArray()
            ? (offset - Offsets.ARRAY_BASE) / Offsets.REFERENCE_SIZE
            : Offsets.getSlot(offset);
    if (index < 0 || index >= limit) {
      throw newAccessError(base, offset);
    }
    return (int) index;
  }

  /** Returns at least {@code size} bytes; the caller narrows them to its type. */
  long getBits(@Nullable GuestObject base, long offset, int size) {
    if (base == null) {
      return memory.getBits(offset, size);
    }
    if (!base.getType().isArray()) {
      return getPrimitives(base, offset)[Offsets.getSlot(offset)];
    }
    int byteCount = countAccessibleBytes(base, offset, size);
    Primitive type = getElementType(base, offset, byteCount);
    long start = offset - Offsets.ARRAY_BASE;
    int shift = Integer.numberOfTrailingZeros(type.getSize());
    if (size == type.getSize() && (start & (size - 1)) == 0) {
      return type.getElement(base, (int) (start >> shift));
    }
    long bits = 0;
    for (long position = start + byteCount - 1; position >= start; position--) {
      long element = type.getElement(base, (int) (position >> shift));
      bits = bits << Byte.SIZE | (element >> getBitPosition(position, type) & 0xff);
    }
    return bits;
  }

  void putBits(@Nullable GuestObject base, long offset, int size, long bits) {
    if (base == null) {
      memory.putBits(offset, size, bits);
    } else if (base.getType().isArray()) {
      putInArray(base, offset, size, bits);
    } else {
      long[] primitives = getPrimitives(base, offset);
      primitives[Offsets.getSlot(offset)] =
          requireNonNull(Offsets.getFieldType(offset)).narrowBits(bits);
    }
  }

  private static void putInArray(GuestObject array, long offset, int size, long bits) {
    int byteCount = countAccessibleBytes(array, offset, size);
    Primitive type = getElementType(array, offset, byteCount);
    long start = offset - Offsets.ARRAY_BASE;
    int shift = Integer.numberOfTrailingZeros(type.getSize());
    if (size == type.getSize() && (start & (size - 1)) == 0) {
      type.setElement(array, (int) (start >> shift), bits);
      return;
    }
    for (int i = 0; i < byteCount; i++) {
      int index = (int) ((start + i) >> shift);
      int position = getBitPosition(start + i, type);
      long otherBits = type.getElement(array, index) & ~(0xffL << position);
      type.setElement(array, index, otherBits | (bits >> (i * Byte.SIZE) & 0xff) << position);
    }
  }

  /** Copies as if through a buffer, reversing the bytes of each group of {@code swapSize}. */
  void copyBytes(
      @Nullable GuestObject source,
      long from,
      @Nullable GuestObject destination,
      long to,
      long length,
      int swapSize) {
    ByteBuffer in = createByteView(source, from, length);
    ByteBuffer out = createByteView(destination, to, length);
    if (in != null && out != null && swapSize == 1) {
      out.put(in);
      return;
    }
    boolean backwards = Objects.equals(source, destination) && to > from;
    int step = swapSize > 1 ? swapSize : length % Long.BYTES == 0 ? Long.BYTES : 1;
    for (long copiedCount = 0; copiedCount < length; copiedCount += step) {
      long position = backwards ? length - step - copiedCount : copiedCount;
      long bits = getBits(source, from + position, step);
      long swapped = Long.reverseBytes(bits) >> (Long.SIZE - step * Byte.SIZE);
      putBits(destination, to + position, step, swapSize > 1 ? swapped : bits);
    }
  }

  void fillBytes(@Nullable GuestObject base, long offset, long length, byte value) {
    ByteBuffer view = createByteView(base, offset, length);
    if (view != null && view.hasArray()) {
      Arrays.fill(view.array(), view.arrayOffset(), view.arrayOffset() + view.limit(), value);
      return;
    }
    for (long i = 0; i < length; i++) {
      putBits(base, offset + i, 1, value);
    }
  }

  /** A range of native memory or of a byte array; null for any other array. */
  private @Nullable ByteBuffer createByteView(
      @Nullable GuestObject base, long offset, long length) {
    if (base == null) {
      return memory.getSlice(offset, length);
    }
    return base.getType().isArray() && getElementType(base, offset, length).getSize() == 1
        ? ByteBuffer.wrap(base.getBytes()).slice((int) (offset - Offsets.ARRAY_BASE), (int) length)
        : null;
  }

  /**
   * The library updates a byte or a short through the aligned word around it, and counts on padding
   * where that word passes the end of an array.
   */
  private static int countAccessibleBytes(GuestObject array, long offset, int size) {
    Primitive type = Primitive.ofElements(array.getType());
    if (type == null || size != Integer.BYTES || offset % Integer.BYTES != 0) {
      return size;
    }
    long remaining = Offsets.ARRAY_BASE + (long) array.getLength() * type.getSize() - offset;
    return remaining > 0 && remaining < size ? (int) remaining : size;
  }

  private static int getBitPosition(long byteOffset, Primitive type) {
    return (int) (byteOffset & (type.getSize() - 1)) * Byte.SIZE;
  }

  private static Primitive getElementType(GuestObject array, long offset, long length) {
    Primitive type = Primitive.ofElements(array.getType());
    long start = offset - Offsets.ARRAY_BASE;
    if (type == null || start < 0 || length > (long) array.getLength() * type.getSize() - start) {
      throw newAccessError(array, offset);
    }
    return type;
  }

  private static long[] getPrimitives(GuestObject base, long offset) {
    long[] primitives = Offsets.getHolder(base, offset).getPrimitives();
    int slot = Offsets.getSlot(offset);
    if (slot < 0 || slot >= primitives.length || Offsets.getFieldType(offset) == null) {
      throw newAccessError(base, offset);
    }
    return primitives;
  }

  private static GuestException newAccessError(GuestObject base, long offset) {
    return GuestExceptions.newInternalError(
        "invalid unsafe access at offset " + offset + " of a " + base.getType().getBinaryName());
  }
}
