package org.jvmtck.verifier.classfile;

/** Reads the multibyte items of a class file. The caller knows that the bytes are there. */
public final class BigEndian {
  private BigEndian() {}

  public static int readU1(byte[] bytes, int offset) {
    return bytes[offset] & 0xff;
  }

  public static int readU2(byte[] bytes, int offset) {
    return (bytes[offset] & 0xff) << 8 | (bytes[offset + 1] & 0xff);
  }

  public static int readS2(byte[] bytes, int offset) {
    return (short) readU2(bytes, offset);
  }

  public static int readS4(byte[] bytes, int offset) {
    return readU2(bytes, offset) << 16 | readU2(bytes, offset + 2);
  }

  static long readU4(byte[] bytes, int offset) {
    return Integer.toUnsignedLong(readS4(bytes, offset));
  }

  public static long readS8(byte[] bytes, int offset) {
    return readU4(bytes, offset) << 32 | readU4(bytes, offset + 4);
  }
}
