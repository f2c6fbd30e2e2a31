package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import org.jvmtck.tck.text.ControlCharacterEscaper;
import org.jvmtck.tck.text.KitException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints the error that stopped a command. Only an internal error has a stack trace. */
record ErrorReporter(PrintWriter err) {
  /** A message may quote a value from a file, which can be of any length. */
  private static final int MAX_MESSAGE_LENGTH = 4000;

  int reportUsageError(ParameterException e) {

    printError(String.valueOf(e.getMessage()));
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return Jvmtck.EXIT_ERROR;
  }

  int reportFailure(Throwable e) {
    if (e instanceof UncheckedIOException) {
      return reportFailure(requireNonNull(e.getCause()));
    }
    switch (e) {
      case KitException _ -> printError(String.valueOf(e.getMessage()));
      case IOException io -> printError(KitException.describe(io));
      case InvalidPathException path -> printError(formatInvalidPath(path));
      case OutOfMemoryError _ ->
          printError("out of memory; increase the heap size, for example with JVMTCK_OPTS=-Xmx4g");
      default -> {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        printError(
            "internal error: this is a bug in the kit, not in the target or input. Please report it:");
        err.print(ControlCharacterEscaper.escapeText(trace.toString().replace("\r\n", "\n")));
      }
    }
    return Jvmtck.EXIT_ERROR;
  }

  static String formatInvalidPath(InvalidPathException e) {
    Charset nativeCharset = Charset.forName(System.getProperty("native.encoding"));
    return "invalid path '"
        + ControlCharacterEscaper.escapeLine(e.getInput())
        + (nativeCharset.newEncoder().canEncode(e.getInput())
            ? "': " + e.getReason()
            : "' in this locale, whose encoding is " + nativeCharset + "; set LC_ALL=C.UTF-8");
  }

  void printError(String message) {
    int halfLength = MAX_MESSAGE_LENGTH / 2;
    err.println(
        "jvmtck: "
            + ControlCharacterEscaper.escapeText(
                message.length() <= MAX_MESSAGE_LENGTH
                    ? message
                    : message.substring(0, halfLength)
                        + " ... "
                        + message.substring(message.length() - halfLength)));
  }
}
