package org.jvmtck.tck.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.target.Profile;

/**
 * The plainest case of a prerequisite.
 *
 * @param name the prerequisite, and a suffix if it has several checks
 * @param variants equivalent cases that differ in what else they use; one that passes is enough
 * @param firstProgram that of the first variant, if it can be combined with others
 * @param causeFinder gives the cause of a failed result
 * @param condition selects the targets on which it runs before any case
 */
record Check(
    String name,
    String prerequisite,
    Supplier<List<Case>> variants,
    @Nullable Supplier<CheckProgram> firstProgram,
    Function<Result, Cause> causeFinder,
    Predicate<Profile> condition) {

  Check(
      String name,
      String prerequisite,
      Supplier<List<Case>> variants,
      @Nullable Supplier<CheckProgram> firstProgram,
      Function<Result, Cause> causeFinder) {
    this(name, prerequisite, variants, firstProgram, causeFinder, _ -> true);
  }

  /** Builds a program whose entry class has the given name, and whose others start with it. */
  @FunctionalInterface
  interface Variant {
    CheckProgram buildProgram(String className);
  }

  /** A check whose failure shows that {@code clause} is broken. */
  static Check ofClause(
      String name, String prerequisite, Clause clause, String summary, Variant... variants) {
    Cause cause = new Cause(Cause.Kind.PREREQUISITE, summary, List.of(clause.id()));
    return ofPrograms(name, prerequisite, clause, _ -> cause, variants);
  }

  static Check ofPrograms(
      String name,
      String prerequisite,
      Clause clause,
      Function<Result, Cause> causeFinder,
      Variant... variants) {
    String className = formatClassName(name);
    return new Check(
        name,
        prerequisite,
        () ->
            Stream.of(variants)
                .map(variant -> variant.buildProgram(className).toCase(clause))
                .toList(),
        () -> variants[0].buildProgram(className),
        causeFinder);
  }

  /** On a target that does not satisfy {@code further}, it runs only once a case needs a cause. */
  Check withCondition(Predicate<Profile> further) {
    return new Check(
        name, prerequisite, variants, firstProgram, causeFinder, condition.and(further));
  }

  /** Whether {@code log}, such as a compiler's, has the name of one of its classes. */
  boolean isNamedIn(String log) {
    return Pattern.compile(formatClassName(name) + "(_[A-Z]\\w*)?\\b").matcher(log).find();
  }

  boolean isCombinable() {
    return firstProgram != null;
  }

  CheckProgram buildFirstProgram() {
    return requireNonNull(firstProgram).get();
  }

  private static String formatClassName(String name) {
    return "Check_" + name.replaceAll("\\W", "_");
  }

  /** The variants as cases with this check's id. The library's cite no clause. */
  List<Case> listCases() {
    return variants.get().stream()
        .map(variant -> variant.withId(Result.PREREQUISITE_ID_PREFIX + name))
        .map(variant ->
            LibraryNames.isLibraryName(prerequisite) ? variant.withClauses(List.of()) : variant)
        .toList();
  }
}
