package org.jvmtck.generators.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jvmtck.generators.text.Token.Kind;

/** A cursor over the tokens of some statements. */
final class TokenStream {
  /** The limit on nested annotation values, constants and attributes. */
  static final int MAX_DEPTH = 100;

  private final Source source;
  private final List<Token> tokens;
  private final Token end;
  private int index;
  private int depth;

  TokenStream(Source source, List<Token> tokens) {
    this.source = source;
    this.tokens = tokens;
    this.end = new Token(Kind.INPUT_END, "", tokens.isEmpty() ? 0 : tokens.getLast().offset());
  }

  int getIndex() {
    return index;
  }

  void setIndex(int tokenIndex) {
    index = tokenIndex;
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int distance) {
    return index + distance < tokens.size() ? tokens.get(index + distance) : end;
  }

  Token next() {
    Token token = peek();
    index++;
    return token;
  }

  boolean hasStatement() {
    return index < tokens.size();
  }

  boolean hasOperand() {
    return !peek().isEnd();
  }

  /** Consumes the next token if it is {@code word}. */
  boolean accept(String word) {
    boolean matches = peek().is(word);
    index += matches ? 1 : 0;
    return matches;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw createExpectedError(peek(), "'" + word + "'");
    }
  }

  /** Whether the next statement is {@code .end BLOCK}. */
  boolean isAtEndOf(String block) {
    return peek().toKeyword().equals(".end") && peek(1).toKeyword().equals(block);
  }

  /** Consumes {@code .end BLOCK}, but not the end of that statement. */
  void expectEndOf(String block) {
    if (!isAtEndOf(block)) {
      throw createExpectedError(peek(), "'.end " + block + "'");
    }
    index += 2;
  }

  void endStatement() {
    Token token = next();
    if (!token.isEnd()) {
      throw createExpectedError(token, "the end of the statement");
    }
  }

  void skipOperands() {
    while (hasOperand()) {
      index++;
    }
  }

  void skipStatement() {
    skipOperands();
    index++;
  }

  /** Consumes a word or a string. */
  Token nextText(String description) {
    Token token = next();
    if (token.kind() != Kind.WORD && token.kind() != Kind.STRING) {
      throw createExpectedError(token, description);
    }
    return token;
  }

  int nextUnsigned(int byteCount) {
    return (int) parseInteger(next(), 0, (1L << (Byte.SIZE * byteCount)) - 1);
  }

  int nextInt(int min, int max) {
    return (int) parseInteger(next(), min, max);
  }

  /** Parses a decimal or {@code 0x} integer. */
  long parseInteger(Token token, long min, long max) {
    if (token.isNumber()) {
      String digits = token.text().toLowerCase(Locale.ROOT);
      try {
        long value = digits.contains("0x") ? Long.decode(digits) : Long.parseLong(digits);
        if (value >= min && value <= max) {
          return value;
        }
      } catch (NumberFormatException _) {
        // The message below covers a malformed number too.
      }
    }
    throw createExpectedError(token, "an integer from " + min + " to " + max);
  }

  void enterNesting() {
    if (++depth > MAX_DEPTH) {
      throw createError(peek(), "the nesting exceeds the limit of " + MAX_DEPTH + " levels");
    }
  }

  void exitNesting() {
    depth--;
  }

  SyntaxException createError(Token token, String message) {
    return source.createError(token.offset(), message);
  }

  SyntaxException createExpectedError(Token actual, String expected) {
    return createError(actual, "expected " + expected + ", found " + actual.describe());
  }

  /** The error for a word that is none of {@code names}. It suggests the nearest. */
  SyntaxException createUnknownError(Token actual, String category, Collection<String> names) {
    if (!actual.isWord()) {
      return createExpectedError(
          actual, ("aeiou".indexOf(category.charAt(0)) < 0 ? "a " : "an ") + category);
    }
    return createError(
        actual,
        "unknown "
            + category
            + " "
            + actual.describe()
            + Suggestion.suggestName(actual.text(), names));
  }
}
