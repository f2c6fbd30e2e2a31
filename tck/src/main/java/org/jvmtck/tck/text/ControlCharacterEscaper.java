package org.jvmtck.tck.text;

/** Escapes control characters in untrusted text, so that a terminal or document displays them. */
public final class ControlCharacterEscaper {
  private ControlCharacterEscaper() {}

  /** Escapes every control character in {@code text}, including line feed and tab. */
  public static String escapeLine(String text) {
    return isPrintableAscii(text)
        ? text
        : escapeText(text).replace("\n", "\\n").replace("\t", "\\t");
  }

  /** Escapes every control character in {@code text} except line feed and tab. */
  public static String escapeText(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    text.codePoints()
        .forEach(c -> {
          if (c == '\n' || c == '\t' || isVisible(c)) {
            escaped.appendCodePoint(c);
          } else {
            escaped.append(String.format("\\u%04x", c));
          }
        });
    return escaped.toString();
  }

  /** The fast path: a listing can have millions of lines, nearly all printable ASCII. */
  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static boolean isVisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
