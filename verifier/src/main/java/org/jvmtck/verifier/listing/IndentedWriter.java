package org.jvmtck.verifier.listing;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.ClassParseException;
import org.jvmtck.verifier.classfile.ParseError;

/** Indented output. */
final class IndentedWriter {
  private final Consumer<String> sink;
  private String indent = "";
  private boolean complete = true;

  IndentedWriter(Consumer<String> sink) {
    this.sink = sink;
  }

  static String alignRight(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }

  /** The text, and at least one space, up to a width. */
  static String padColumn(String text, int width) {
    return text + " ".repeat(Math.max(1, width - text.length()));
  }

  void writeLine(String text) {
    sink.accept(indent + text);
  }

  /** A heading with its indented contents. A parse error in them ends this block only. */
  void writeBlock(String heading, Runnable contents) {
    writeLine(heading);
    String outer = indent;
    indent += "  ";
    try {
      contents.run();
    } catch (ClassParseException e) {
      writeParseError(e.getParseError());
    } catch (UnknownLayoutException e) {
      writeError(String.valueOf(e.getMessage()));
    }
    indent = outer;
  }

  /** A heading with indented contents, in which a parse error also ends the enclosing block. */
  void writeNested(String heading, Runnable contents) {
    writeLine(heading);
    indent += "  ";
    contents.run();
    indent = indent.substring(2);
  }

  void writeParseError(@Nullable ParseError parseError) {
    if (parseError != null) {
      writeError(parseError.message());
    }
  }

  void writeError(String reason) {
    complete = false;
    writeLine("!! " + reason);
  }

  boolean isComplete() {
    return complete;
  }
}
