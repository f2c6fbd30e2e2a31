package org.jvmtck.generators.text;

/** An error in assembly text. The message has the file, line and column, and shows the line. */
public final class SyntaxException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final int column;

  SyntaxException(String fileName, int line, int column, String details) {
    super(fileName + ":" + line + ":" + column + ": " + details);
    this.line = line;
    this.column = column;
  }

  /** The line number, from 1. */
  public int getLine() {
    return line;
  }

  /** The column number, from 1. A tab is one column. */
  public int getColumn() {
    return column;
  }
}
