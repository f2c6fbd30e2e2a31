package org.jvmtck.generators.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The {@code {invalid|valid}} notation, which gives a case and its twin in one text. */
final class Alternatives {
  /** The most pairs of lines that {@link #mergeTexts} compares. */
  private static final long MAX_COMPARISONS = 4 << 20;

  private Alternatives() {}

  /**
   * Returns {@code source} with one side of each alternative; {@code source} itself if it has none.
   */
  static Source selectSide(Source source, boolean isTwin) {
    String text = source.text();
    StringBuilder selected = new StringBuilder(text.length());
    // From each key of the selected text on, the original text is this many characters ahead.
    TreeMap<Integer, Integer> shifts = new TreeMap<>(Map.of(0, 0));
    String delimiters = "{|}";
    int expected = 0;
    int opening = 0;
    for (int i = 0; i < text.length(); ) {
      int delimiter = delimiters.indexOf(text.charAt(i));
      if (delimiter < 0) {
        int end = skipCharacter(text, i);
        if (expected != (isTwin ? 1 : 2)) {
          selected.append(text, i, end);
        }
        i = end;
        continue;
      }
      if (delimiter != expected) {
        throw source.createError(
            i,
            "expected '"
                + delimiters.charAt(expected)
                + "' before '"
                + text.charAt(i)
                + "'; an alternative is {invalid|valid}, and does not nest");
      }
      opening = expected == 0 ? i : opening;
      expected = (expected + 1) % delimiters.length();
      i++;
      shifts.put(selected.length(), i - selected.length());
    }
    if (expected != 0) {
      throw source.createError(opening, "the alternative has no closing '}'");
    }
    return selected.length() == text.length()
        ? source
        : new Source(
            source.name(),
            text,
            selected.toString(),
            offset -> offset + shifts.floorEntry(offset).getValue());
  }

  /**
   * Returns the index after the character at {@code start}, or after the string or comment that it
   * starts.
   */
  private static int skipCharacter(String text, int start) {
    boolean isString = text.charAt(start) == '"';
    int i = start + 1;
    if (isString
        || (text.charAt(start) == ';'
            && (start == 0 || Lexer.isSeparator(text.charAt(start - 1))))) {
      while (i < text.length() && !Lexer.isLineEnd(text.charAt(i))) {
        char c = text.charAt(i++);
        if (isString && c == '"') {
          break;
        }
        i += isString && c == '\\' && i < text.length() ? 1 : 0;
      }
    }
    return i;
  }

  /**
   * Returns one text whose sides are {@code invalidText} and {@code validText}, but for blank
   * lines.
   */
  static String mergeTexts(String invalidText, String validText) {
    List<String> invalid = invalidText.lines().toList();
    List<String> valid = validText.lines().toList();
    StringBuilder out = new StringBuilder();
    int i = 0;
    int j = 0;
    for (int[] match : findCommonLines(invalid, valid)) {
      appendAlternative(invalid.subList(i, match[0]), valid.subList(j, match[1]), out);
      out.append(invalid.get(match[0])).append('\n');
      i = match[0] + 1;
      j = match[1] + 1;
    }
    appendAlternative(invalid.subList(i, invalid.size()), valid.subList(j, valid.size()), out);
    return out.toString();
  }

  /** Returns the index pairs of a common subsequence: a longest one, unless the texts are huge. */
  private static List<int[]> findCommonLines(List<String> left, List<String> right) {
    List<int[]> matches = new ArrayList<>();
    int start = 0;
    for (;
        start < Math.min(left.size(), right.size()) && left.get(start).equals(right.get(start));
        start++) {
      matches.add(new int[] {start, start});
    }
    int rows = left.size() - start;
    int columns = right.size() - start;
    for (;
        rows > 0
            && columns > 0
            && left.get(start + rows - 1).equals(right.get(start + columns - 1));
        columns--) {
      rows--;
    }
    if ((long) rows * columns <= MAX_COMPARISONS) {
      int[][] lengths = new int[rows + 1][columns + 1];
      for (int i = rows - 1; i >= 0; i--) {
        for (int j = columns - 1; j >= 0; j--) {
          lengths[i][j] =
              left.get(start + i).equals(right.get(start + j))
                  ? lengths[i + 1][j + 1] + 1
                  : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
        }
      }
      for (int i = 0, j = 0; i < rows && j < columns; ) {
        if (left.get(start + i).equals(right.get(start + j))) {
          matches.add(new int[] {start + i++, start + j++});
        } else if (lengths[i + 1][j] >= lengths[i][j + 1]) {
          i++;
        } else {
          j++;
        }
      }
    }
    for (int k = 0; start + rows + k < left.size(); k++) {
      matches.add(new int[] {start + rows + k, start + columns + k});
    }
    return matches;
  }

  private static void appendAlternative(
      List<String> invalid, List<String> valid, StringBuilder out) {
    if (invalid.size() > 1 || valid.size() > 1) {
      Stream.of(List.of("{"), invalid, List.of("|"), valid, List.of("}"))
          .flatMap(List::stream)
          .forEach(line -> out.append(line).append('\n'));
    } else if (!invalid.isEmpty() || !valid.isEmpty()) {
      String left = String.join("", invalid);
      String right = String.join("", valid);
      // The words that both lines start with stay outside the braces.
      int prefixLength = 0;
      for (int i = 0;
          i < Math.min(left.length(), right.length())
              && left.charAt(i) == right.charAt(i)
              && left.charAt(i) != '"';
          i++) {
        prefixLength = left.charAt(i) == ' ' ? i + 1 : prefixLength;
      }
      out.append(left, 0, prefixLength)
          .append('{')
          .append(left.substring(prefixLength))
          .append('|')
          .append(right.substring(prefixLength))
          .append("}\n");
    }
  }
}
