package org.jvmtck.tck.text;

import java.util.ArrayList;
import java.util.List;

/** Splits and quotes words as a POSIX shell does. Nothing is expanded, and no shell is run. */
public final class ShellWords {
  private ShellWords() {}

  public static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int i = 0; i < command.length(); i++) {
      char c = command.charAt(i);
      if (c == '\\'
          && i + 1 < command.length()
          && (quote == 0 || (quote == '"' && "\"\\$`\n".indexOf(command.charAt(i + 1)) >= 0))) {
        if (command.charAt(++i) != '\n') {
          word.append(command.charAt(i));
          inWord = true;
        }
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
        inWord = true;
      } else if (quote != 0 || !Character.isWhitespace(c)) {
        word.append(c);
        inWord = true;
      } else if (inWord) {
        words.add(word.toString());
        word.setLength(0);
        inWord = false;
      }
    }
    if (quote != 0) {
      throw new KitException("the command has an unclosed " + quote + " quote: " + command);
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  /** Quotes {@code word} so that a shell passes it unchanged. */
  public static String quote(String word) {
    return word.matches("[\\w./:=,+@%-][\\w./:=,+@%#-]*")
        ? word
        : "'" + word.replace("'", "'\\''") + "'";
  }
}
