package org.jvmtck.tck.result;

import java.util.List;
import java.util.stream.Stream;

/** The parts of a JVM that serve several instructions, and that only some programs use. */
enum Mechanism implements VmComponent {
  EXCEPTION_HANDLING(
      "the search for an exception handler", "2.10", "exception-handlers", "exception-propagation"),
  INITIALIZATION("initialization (`<clinit>`)", "5.5", "class-initializers"),
  CONSTANT_VALUES("`ConstantValue`", "4.7.2", "constant-values"),
  SYNCHRONIZED_METHODS("the locking of synchronized methods", "2.11.10", "synchronized-methods"),
  FIELD_LOOKUP("the lookup of inherited fields", "5.4.3.2", "inherited-fields"),
  METHOD_LOOKUP("the lookup of inherited methods", "5.4.3.3", "inherited-methods"),
  OVERRIDING("the overriding of methods", "5.4.5", "overriding-methods"),
  DEFAULT_METHODS("the selection of default methods", "5.4.6", "default-methods"),
  NESTMATES("access between nestmates", "5.4.4", "nestmates"),
  METHOD_HANDLES("the resolution of method handles", "5.4.3.5", "method-handle-constants"),
  DYNAMIC_CONSTANTS("the resolution of dynamic constants", "5.4.3.6", "dynamic-constants");

  private final String description;
  private final String section;

  @SuppressWarnings("ImmutableEnumChecker") // List.of returns an immutable list.
  private final List<String> features;

  /** A program uses the mechanism if {@link Evidence#uses} has one of {@code features}. */
  Mechanism(String description, String section, String... features) {
    this.description = description;
    this.section = section;
    this.features = List.of(features);
  }

  static Stream<Mechanism> streamUsedBy(Result failure) {
    return Stream.of(values())
        .filter(
            mechanism -> mechanism.features.stream().anyMatch(failure.evidence().uses()::contains));
  }

  @Override
  public boolean hasClause(String clauseId) {
    return ClauseStatistics.getSection(clauseId).equals(section);
  }

  @Override
  public String describe(List<Result> failures) {
    return description;
  }
}
