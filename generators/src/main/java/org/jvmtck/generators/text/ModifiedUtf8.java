package org.jvmtck.generators.text;

import org.jspecify.annotations.Nullable;

/** The encoding of 4.4.7. Bytes are held in a string, one character for each. */
final class ModifiedUtf8 {
  private ModifiedUtf8() {}

  /** Unlike {@code writeUTF}, this has no length limit, as SourceDebugExtension requires. */
  static String encode(String text) {
    if (isPlainAscii(text)) {
      return text;
    }
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 0 && c < 0x80) {
        bytes.append(c);
        continue;
      }
      if (c < 0x800) {
        bytes.append((char) (0xc0 | c >> 6));
      } else {
        bytes.append((char) (0xe0 | c >> 12)).append((char) (0x80 | (c >> 6 & 0x3f)));
      }
      bytes.append((char) (0x80 | (c & 0x3f)));
    }
    return bytes.toString();
  }

  /** Returns null unless {@link #encode} gives exactly these bytes for some text. */
  static @Nullable String decode(String bytes) {
    if (isPlainAscii(bytes)) {
      return bytes;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < bytes.length(); ) {
      int value = bytes.charAt(i++);
      int continuationCount = value < 0x80 ? 0 : value < 0xe0 ? 1 : 2;
      value &= 0xff >> (continuationCount + 1);
      for (; continuationCount > 0 && i < bytes.length(); continuationCount--) {
        value = value << 6 | (bytes.charAt(i++) & 0x3f);
      }
      text.append((char) value);
    }
    return encode(text.toString()).equals(bytes) ? text.toString() : null;
  }

  private static boolean isPlainAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == 0 || text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
