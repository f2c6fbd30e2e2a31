package org.jvmtck.tck.probe;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.tck.target.Observation;

/**
 * What a target that cannot catch linkage errors prints as it exits. It is the only evidence that
 * separates the rejection of a class from a crash.
 *
 * @param text the standard output after the program's own, and the standard error
 */
public record RejectionMessage(String text, @Nullable Integer exitStatus) {
  private static final Pattern ERROR_NAME = Pattern.compile("\\b[A-Z][A-Za-z]+Error\\b");

  /**
   * The message of {@code observation}, whose first {@code outputLength} characters are the
   * program's.
   */
  public static RejectionMessage of(Observation observation, int outputLength) {
    return new RejectionMessage(
        observation.output().substring(outputLength) + "\n" + observation.errors(),
        observation.exitStatus());
  }

  /**
   * The subclasses of {@code LinkageError} that the message names, with or without their package.
   */
  public List<Class<? extends Throwable>> listLinkageErrors() {
    return NamedErrors.shownIn(
            ERROR_NAME.matcher(text).results().map(name -> "java.lang." + name.group()).toList())
        .stream()
        .filter(LinkageError.class::isAssignableFrom)
        .toList();
  }

  /**
   * The exit status and the text, without numbers, the spaces that align them, and the names of
   * {@code trial}'s classes.
   */
  public String normalize(Trial trial, String... otherClassNames) {
    String classNames =
        Stream.concat(trial.classes().keySet().stream(), Stream.of(otherClassNames))
            .flatMap(name -> Stream.of(name, name.replace('/', '.')))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    return exitStatus
        + ": "
        + text.replaceAll(
                "(?<!\\S)\\S*jvmtck-\\S*|\\b(" + classNames + ")\\b| *+(?:0x\\p{XDigit}+|\\d+)", "")
            .strip();
  }
}
