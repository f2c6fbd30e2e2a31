package org.jvmtck.tck.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds credentials in JVM options, so that they reach no result and no report. */
public final class Secrets {
  public static final String PLACEHOLDER = "REDACTED";

  private static final String NAME =
      "(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|auth)";

  /**
   * Matches a value: the rest of a plain option, up to white space in a script, or a URL's
   * password.
   */
  private static final Pattern VALUE =
      Pattern.compile(
          "(?is)(?<=^\\S{0,200}"
              + NAME
              + "=).+|(?<="
              + NAME
              + "=)[^\\s]+|(?<=://[^/:@\\s]{1,200}:)[^/@\\s]+(?=@)");

  /** An option whose value is the next word. */
  private static final Pattern OPTION_BEFORE_VALUE = Pattern.compile("(?i)--?[\\w.-]*" + NAME);

  private Secrets() {}

  /** The secret values in {@code words}, such as that of {@code -Dhttps.proxyPassword=x}. */
  public static List<String> findValues(List<String> words) {
    return IntStream.range(0, words.size())
        .boxed()
        .flatMap(i ->
            isSeparateValue(words, i)
                ? Stream.of(words.get(i))
                : VALUE.matcher(words.get(i)).results().map(MatchResult::group))
        .toList();
  }

  /** Returns {@code words} with the placeholder for each secret value. */
  public static List<String> redactWords(List<String> words) {
    return IntStream.range(0, words.size())
        .mapToObj(i ->
            isSeparateValue(words, i)
                ? PLACEHOLDER
                : VALUE.matcher(words.get(i)).replaceAll(PLACEHOLDER))
        .toList();
  }

  /** Returns {@code command} as typed if it has no secret, and otherwise with the placeholders. */
  public static String redactCommand(String command) {
    List<String> words = ShellWords.split(command);
    return findValues(words).isEmpty()
        ? command
        : redactWords(words).stream().map(ShellWords::quote).collect(joining(" "));
  }

  private static boolean isSeparateValue(List<String> words, int index) {
    return index > 0
        && OPTION_BEFORE_VALUE.matcher(words.get(index - 1)).matches()
        && words.get(index).matches("[^-{].*");
  }
}
