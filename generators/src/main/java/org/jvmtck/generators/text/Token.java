package org.jvmtck.generators.text;

import java.util.Locale;

/**
 * One token of assembly text.
 *
 * @param text a word, a string's value, or one character for each byte of a hex string
 */
record Token(Kind kind, String text, int offset) {
  private static final int MAX_QUOTED_LENGTH = 60;

  enum Kind {
    WORD,
    STRING,
    HEX,
    STATEMENT_END,
    INPUT_END
  }

  boolean isWord() {
    return kind == Kind.WORD;
  }

  /** Whether this is exactly the unquoted {@code word}. */
  boolean is(String word) {
    return kind == Kind.WORD && text.equals(word);
  }

  boolean startsWith(char first) {
    return kind == Kind.WORD && text.charAt(0) == first;
  }

  boolean isEnd() {
    return kind == Kind.STATEMENT_END || kind == Kind.INPUT_END;
  }

  boolean isNumber() {
    if (kind != Kind.WORD) {
      return false;
    }
    char digit = text.charAt(text.length() > 1 && (startsWith('-') || startsWith('+')) ? 1 : 0);
    return digit >= '0' && digit <= '9';
  }

  boolean isLabelDefinition() {
    return kind == Kind.WORD && text.length() > 1 && text.endsWith(":");
  }

  /** The word as a mnemonic or directive, whose letter case is ignored; empty if it is no word. */
  String toKeyword() {
    return kind == Kind.WORD ? text.toLowerCase(Locale.ROOT) : "";
  }

  /** The token for the part of this word from index {@code from} to {@code to}. */
  Token slice(int from, int to) {
    return new Token(from == to ? Kind.STRING : kind, text.substring(from, to), offset + from);
  }

  /** The token as an error message names it. */
  String describe() {
    return switch (kind) {
      case WORD ->
          "'"
              + (text.length() > MAX_QUOTED_LENGTH
                  ? text.substring(0, MAX_QUOTED_LENGTH) + "..."
                  : text)
              + "'";
      case STRING -> "a string";
      case HEX -> "a hex string";
      case STATEMENT_END -> "the end of the statement";
      case INPUT_END -> "the end of the class";
    };
  }
}
