package org.jvmtck.generators.text;

import java.util.function.IntUnaryOperator;

/**
 * The text being assembled.
 *
 * @param original the file's contents, which error messages refer to
 * @param text the contents after one side of each alternative has been selected
 * @param toOriginalOffset maps an offset in {@code text} to one in {@code original}
 */
record Source(String name, String original, String text, IntUnaryOperator toOriginalOffset) {
  static final int MAX_LENGTH = 64 << 20;

  private static final int EXCERPT_RADIUS = 60;

  static Source of(String name, String contents) {
    String text = contents.startsWith("\ufeff") ? contents.substring(1) : contents;
    Source source = new Source(name, text, text, offset -> offset);
    if (text.length() > MAX_LENGTH) {
      throw source.createError(0, "the text exceeds the limit of 64 MiB");
    }
    return source;
  }

  SyntaxException createError(int textOffset, String message) {
    int offset = toOriginalOffset.applyAsInt(textOffset);
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < offset; i++) {
      char c = original.charAt(i);
      if (c == '\n' || (c == '\r' && !original.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    int from = Math.max(lineStart, offset - EXCERPT_RADIUS);
    int to = offset;
    while (to < Math.min(original.length(), offset + EXCERPT_RADIUS)
        && !Lexer.isLineEnd(original.charAt(to))) {
      to++;
    }
    String before = makePrintable(original.substring(from, offset));
    return new SyntaxException(
        name,
        line,
        offset - lineStart + 1,
        "%s\n  %s%s\n  %s^"
            .formatted(
                makePrintable(message),
                before,
                makePrintable(original.substring(offset, to)),
                " ".repeat(before.length())));
  }

  /** Keeps control characters of the input out of the terminal. */
  private static String makePrintable(String text) {
    return text.replace('\t', ' ').replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
  }
}
