package org.jvmtck.generators.text;

import java.util.Arrays;

/** A growing array of big-endian items, in which an item can be patched later. */
final class ByteSink {
  private byte[] bytes = new byte[32];
  private int size;

  int size() {
    return size;
  }

  /** Appends the low {@code byteCount} bytes of {@code value}. */
  ByteSink put(int byteCount, long value) {
    patch(reserve(byteCount), byteCount, value);
    return this;
  }

  /** Appends one byte for each character. */
  ByteSink putBytes(String latin1) {
    int start = reserve(latin1.length());
    for (int i = 0; i < latin1.length(); i++) {
      bytes[start + i] = (byte) latin1.charAt(i);
    }
    return this;
  }

  ByteSink putBytes(ByteSink other) {
    int start = reserve(other.size);
    System.arraycopy(other.bytes, 0, bytes, start, other.size);
    return this;
  }

  /** Appends {@code byteCount} zeros, and returns the position of the first. */
  int reserve(int byteCount) {
    if (size + byteCount > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + byteCount));
    }
    size += byteCount;
    return size - byteCount;
  }

  void patch(int position, int byteCount, long value) {
    for (int i = 0; i < byteCount; i++) {
      bytes[position + i] = (byte) (value >> (Byte.SIZE * (byteCount - 1 - i)));
    }
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }
}
