package org.jvmtck.verifier.verdict;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one class file.
 *
 * @param className the class's name in internal form; null if the file is too broken to give one
 * @param rejections the first error of the file's format, or else those of its supertypes and the
 *     first of each invalid method
 * @param missingClasses the classes that a check needed and the hierarchy lacks
 */
public record Verdict(
    @Nullable String className, List<Rejection> rejections, List<String> missingClasses) {

  public enum Status {
    ACCEPTED,
    REJECTED,
    /** No error was found, but some check needs a class that is missing. */
    UNRESOLVED
  }

  public Verdict {
    rejections = List.copyOf(rejections);
    missingClasses = List.copyOf(missingClasses);
  }

  public Status status() {
    if (!rejections.isEmpty()) {
      return Status.REJECTED;
    }
    return missingClasses.isEmpty() ? Status.ACCEPTED : Status.UNRESOLVED;
  }

  /** Every rejection in full, and then the classes that are missing; empty if it is accepted. */
  public String explanation() {
    StringJoiner text = new StringJoiner("\n");
    for (Rejection rejection : rejections) {
      text.add(rejection.explanation());
    }
    if (!missingClasses.isEmpty()) {
      text.add(
          className
              + " cannot be verified in full until the class source has "
              + String.join(", ", missingClasses));
    }
    return text.toString();
  }
}
