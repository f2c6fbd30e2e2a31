package org.jvmtck.verifier.classfile;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Decodes and encodes the strings of a class file (JVMS 4.4.7). */
public final class ModifiedUtf8 {
  private static final char REPLACEMENT = 0xfffd;

  private ModifiedUtf8() {}

  /** A byte that starts no well-formed character becomes U+FFFD, so a broken file can be listed. */
  public static String decode(byte[] bytes, int start, int length) {
    int end = start + length;
    int position = start;
    while (position < end && bytes[position] >= 0) {
      position++;
    }
    if (position == end) {
      return new String(bytes, start, length, StandardCharsets.ISO_8859_1);
    }
    StringBuilder text = new StringBuilder(length);
    for (position = start; position < end; ) {
      int size = getCharSize(bytes, position, end);
      text.append(size == 0 ? REPLACEMENT : decodeChar(bytes, position, size));
      position += Math.max(size, 1);
    }
    return text.toString();
  }

  /** The bytes of a text that fits a Utf8 constant, each character in its shortest form. */
  public static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new DataOutputStream(bytes).writeUTF(text);
    } catch (IOException tooLong) {
      throw new UncheckedIOException(tooLong);
    }
    return Arrays.copyOfRange(bytes.toByteArray(), Short.BYTES, bytes.size());
  }

  /** How many bytes the character here takes, 1 to 3; or 0 if the bits fit none of the forms. */
  public static int getCharSize(byte[] bytes, int position, int end) {
    int first = bytes[position];
    if (first >= 0) {
      return 1;
    }
    if ((first & 0xe0) == 0xc0) {
      return isContinuationByte(bytes, position + 1, end) ? 2 : 0;
    }
    return (first & 0xf0) == 0xe0
            && isContinuationByte(bytes, position + 1, end)
            && isContinuationByte(bytes, position + 2, end)
        ? 3
        : 0;
  }

  /** The character here, whose size {@link #getCharSize} gave. */
  public static char decodeChar(byte[] bytes, int position, int size) {
    return switch (size) {
      case 1 -> (char) bytes[position];
      case 2 -> (char) ((bytes[position] & 0x1f) << 6 | (bytes[position + 1] & 0x3f));
      default ->
          (char)
              ((bytes[position] & 0xf) << 12
                  | (bytes[position + 1] & 0x3f) << 6
                  | (bytes[position + 2] & 0x3f));
    };
  }

  private static boolean isContinuationByte(byte[] bytes, int position, int end) {
    return position < end && (bytes[position] & 0xc0) == 0x80;
  }
}
