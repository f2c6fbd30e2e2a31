package org.jvmtck.generators.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text being disassembled. It is printable ASCII, whatever the class file holds. */
final class TextOutput {
  private static final int HEX_BYTES_PER_LINE = 32;

  /** The words that some operand treats specially, so that a name must be quoted to be one. */
  private static final Set<String> RESERVED_WORDS =
      Stream.of(
              AccessFlags.MASKS.keySet(),
              Constant.KEYWORDS,
              StackMapAssembler.TYPE_KEYWORDS,
              List.of("all", "(", ")", "/", "=", ":"))
          .flatMap(Collection::stream)
          .collect(Collectors.toSet());

  private final StringBuilder text = new StringBuilder();
  private int indent;

  int getLength() {
    return text.length();
  }

  int getIndent() {
    return indent;
  }

  TextOutput setIndent(int levels) {
    indent = levels;
    return this;
  }

  void rollBackTo(int length) {
    text.setLength(length);
  }

  TextOutput beginLine(String word) {
    text.append('\n').repeat("  ", indent).append(word);
    return this;
  }

  TextOutput addBlankLine() {
    text.append('\n');
    return this;
  }

  TextOutput addWord(String word) {
    text.append(' ').append(word);
    return this;
  }

  TextOutput addNumber(long number) {
    text.append(' ').append(number);
    return this;
  }

  void addLines(TextOutput other) {
    text.append(other.text);
  }

  /** Adds the remaining bytes of {@code bytes}, on lines of their own if there are many. */
  void addHex(ByteBuffer bytes) {
    boolean isShort = bytes.remaining() <= HEX_BYTES_PER_LINE;
    do {
      byte[] chunk = new byte[Math.min(bytes.remaining(), HEX_BYTES_PER_LINE)];
      bytes.get(chunk);
      if (isShort) {
        addWord(formatHex(chunk));
      } else {
        beginLine("  " + formatHex(chunk));
      }
    } while (bytes.hasRemaining());
  }

  static String formatHex(byte[] bytes) {
    return "x\"" + HexFormat.of().formatHex(bytes) + "\"";
  }

  /** Formats modified UTF-8 as a string, or in hex if it is malformed. */
  static String quoteBytes(String bytes) {
    String decoded = ModifiedUtf8.decode(bytes);
    return decoded == null ? formatHex(bytes.getBytes(ISO_8859_1)) : quoteText(decoded);
  }

  static String quoteText(String value) {
    StringBuilder quoted = new StringBuilder(value.length() + 2).append('"');
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      switch (c) {
        case '"', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        default -> {
          if (c >= ' ' && c <= '~') {
            quoted.append(c);
          } else {
            quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
          }
        }
      }
    }
    return quoted.append('"').toString();
  }

  static String quoteIfNeeded(String name) {
    return isPlainName(name) ? name : quoteText(name);
  }

  /** Whether the assembler reads {@code name} without quotes as that name, in any position. */
  static boolean isPlainName(String name) {
    return isWord(name)
        && "#.+-0123456789".indexOf(name.charAt(0)) < 0
        && !name.startsWith(StackMapAssembler.UNINITIALIZED_PREFIX)
        && !RESERVED_WORDS.contains(name);
  }

  /** Whether the lexer reads {@code word} as one token. */
  static boolean isWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c <= ' ' || c >= '{' || c == '"' || c == ',' || c == '\\') {
        return false;
      }
    }
    return !word.isEmpty() && word.charAt(0) != ';';
  }

  /** Returns the lines, each with its line end. */
  @Override
  public String toString() {
    return text.isEmpty() ? "" : text.substring(1) + "\n";
  }
}
