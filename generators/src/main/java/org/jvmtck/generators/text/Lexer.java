package org.jvmtck.generators.text;

import java.util.HexFormat;
import java.util.List;
import org.jvmtck.generators.text.Token.Kind;

/** Splits text into statements, which end at a line end or a comma, and those into tokens. */
final class Lexer {
  private final Source source;
  private final String text;
  private int position;

  Lexer(Source source) {
    this.source = source;
    this.text = source.text();
  }

  static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  static boolean isSeparator(char c) {
    return c == ' ' || c == '\t' || c == ',' || isLineEnd(c);
  }

  int getPosition() {
    return position;
  }

  void setPosition(int offset) {
    position = offset;
  }

  /** Appends the next statement and its end token. Returns false at the end of the text. */
  boolean readStatement(List<Token> tokens) {
    int first = tokens.size();
    int end = position;
    while (position < text.length()) {
      char c = text.charAt(position);
      if (isSeparator(c)) {
        position++;
        if (c != ' ' && c != '\t' && tokens.size() > first) {
          break;
        }
      } else if (c == ';') {
        while (position < text.length() && !isLineEnd(text.charAt(position))) {
          position++;
        }
      } else {
        tokens.add(
            c == '"'
                ? readString()
                : c == 'x' && text.startsWith("\"", position + 1) ? readHex() : readWord());
        end = position;
      }
    }
    return tokens.size() > first && tokens.add(new Token(Kind.STATEMENT_END, "", end));
  }

  private Token readWord() {
    int start = position;
    for (; position < text.length() && !isSeparator(text.charAt(position)); position++) {
      char c = text.charAt(position);
      if (c == '{' || c == '|' || c == '}') {
        throw source.createError(
            position, "'" + c + "' is allowed only in a string, or in a case's {invalid|valid}");
      }
      if (c < ' ' || c == '"' || (c > '~' && !Character.isLetterOrDigit(c))) {
        throw source.createError(
            position, "character U+%04X is allowed only in a quoted string".formatted((int) c));
      }
    }
    return new Token(Kind.WORD, text.substring(start, position), start);
  }

  private Token readString() {
    int start = position++;
    StringBuilder value = new StringBuilder();
    for (char c = readQuoted(start); c != '"'; c = readQuoted(start)) {
      value.append(c == '\\' ? readEscape(start) : c);
    }
    return new Token(Kind.STRING, value.toString(), start);
  }

  private char readQuoted(int start) {
    if (position == text.length() || isLineEnd(text.charAt(position))) {
      throw source.createError(start, "the string has no closing quote on this line");
    }
    return text.charAt(position++);
  }

  private char readEscape(int start) {
    char c = readQuoted(start);
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case '"', '\\' -> c;
      case 'u' -> (char) readHexDigits(4, start);
      default ->
          throw source.createError(
              position - 2, "unknown escape; expected \\n, \\r, \\t, \\\", \\\\ or \\uXXXX");
    };
  }

  private Token readHex() {
    int start = position;
    position += "x\"".length();
    StringBuilder bytes = new StringBuilder();
    for (char c = readQuoted(start); c != '"'; c = readQuoted(start)) {
      if (c != ' ') {
        position--;
        bytes.append((char) readHexDigits(2, start));
      }
    }
    return new Token(Kind.HEX, bytes.toString(), start);
  }

  private int readHexDigits(int count, int start) {
    int value = 0;
    for (int i = 0; i < count; i++) {
      char digit = readQuoted(start);
      if (!HexFormat.isHexDigit(digit)) {
        throw source.createError(position - 1, "expected " + count + " hexadecimal digits");
      }
      value = value << 4 | HexFormat.fromHexDigit(digit);
    }
    return value;
  }
}
