package org.jvmtck.verifier.classfile;

/**
 * Reads a file or an attribute item by item. Going past its end throws {@link ClassParseException}.
 * Positions count from the start of the file.
 */
public final class Cursor {
  private final byte[] bytes;
  private final int end;
  private final String structure;
  private int position;

  Cursor(byte[] bytes, int start, int end, String structure) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
    this.structure = structure;
  }

  int getPosition() {
    return position;
  }

  public int getRemaining() {
    return end - position;
  }

  public int readU1() {
    return BigEndian.readU1(bytes, skip(1));
  }

  public int readU2() {
    return BigEndian.readU2(bytes, skip(2));
  }

  public long readU4() {
    return BigEndian.readU4(bytes, skip(4));
  }

  /** Reads a count and that many two-byte items. */
  int[] readU2Table() {
    int[] items = new int[readCount(2)];
    for (int i = 0; i < items.length; i++) {
      items[i] = readU2();
    }
    return items;
  }

  /** Reads the count of a table, and makes sure that entries of this size fit in what remains. */
  public int readCount(int entrySize) {
    int count = readU2();
    requireRemaining((long) count * entrySize);
    return count;
  }

  /** Steps over some bytes and returns the position of the first. */
  public int skip(long count) {
    requireRemaining(count);
    int first = position;
    position += (int) count;
    return first;
  }

  /** Throws unless every byte has been read. */
  public void requireEnd() {
    if (position != end) {
      throw new ClassParseException(
          ParseError.Kind.EXTRA_BYTES,
          structure + " has " + getRemaining() + " extra bytes at byte " + position);
    }
  }

  private void requireRemaining(long count) {
    if (count > end - position) {
      throw createTruncationError(count);
    }
  }

  private ClassParseException createTruncationError(long count) {
    return new ClassParseException(
        ParseError.Kind.TRUNCATED,
        structure
            + " ends at byte "
            + end
            + ", inside an item of "
            + count
            + " bytes at byte "
            + position);
  }
}
