package org.jvmtck.tck.diagnosis.library;

/** The file of a version 52 class {@code Empty}, for the programs that define a class. */
final class EmptyClassFile {
  private EmptyClassFile() {}

  static byte[] createBytes() {
    String text =
        "\u00ca\u00fe\u00ba\u00be\0\0\0\64" // The magic number and the version.
            + "\0\5\7\0\2\1\0\5Empty\7\0\4\1\0\20java/lang/Object" // The constant pool.
            + "\0\41\0\1\0\3\0\0\0\0\0\0\0\0"; // Flags, names and four empty tables.
    byte[] bytes = new byte[text.length()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) text.charAt(i);
    }
    return bytes;
  }
}
