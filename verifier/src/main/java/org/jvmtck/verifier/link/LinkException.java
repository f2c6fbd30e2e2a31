package org.jvmtck.verifier.link;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.JavaError;

/**
 * The error of one symbolic reference. It is independent of the referring instruction, so that it
 * can be cached, and has no stack trace.
 */
final class LinkException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final JavaError error;
  final transient Clause clause;
  final String problem;
  final String target;
  final @Nullable String targetSource;

  /** The class whose absence causes the error, if that is the cause. */
  @Nullable String missingClass;

  boolean isJdkTarget;

  /** The referenced class, if the error is that of one of its supertypes. */
  final @Nullable String subtypeName;

  private LinkException(
      JavaError error,
      Clause clause,
      String problem,
      String target,
      @Nullable String targetSource,
      @Nullable String subtypeName) {
    super(problem, null, false, false);
    this.error = error;
    this.clause = clause;
    this.problem = problem;
    this.target = target;
    this.targetSource = targetSource;
    this.subtypeName = subtypeName;
  }

  /** {@code problem} continues a sentence that starts with {@code target}. */
  static LinkException of(
      JavaError error,
      Clause clause,
      String target,
      @Nullable String targetSource,
      String problem) {
    return new LinkException(error, clause, target + " " + problem, target, targetSource, null);
  }

  static LinkException of(JavaError error, Clause clause, LinkClass type, String problem) {
    return of(error, clause, type.name, type, problem);
  }

  static LinkException of(JavaError error, Clause clause, LinkMember member, String problem) {
    return of(error, clause, member.toString(), member.getOwner(), problem);
  }

  /** For a {@code target} that is, or should be, in the class {@code owner}. */
  static LinkException of(
      JavaError error, Clause clause, String target, LinkClass owner, String problem) {
    LinkException exception = of(error, clause, target, owner.getSource(), problem);
    exception.isJdkTarget = owner.isJdk();
    return exception;
  }

  /** The same error, as that of loading the subtype {@code name}. */
  LinkException withSubtype(String name) {
    LinkException copy = new LinkException(error, clause, problem, target, targetSource, name);
    copy.missingClass = missingClass;
    copy.isJdkTarget = isJdkTarget;
    return copy;
  }

  Finding toFinding(Finding.Kind kind, CodeLocation location) {
    boolean isIndirect = subtypeName != null && !subtypeName.equals(location.className());
    String detail = isIndirect ? "as a supertype of " + subtypeName : "";
    return new Finding(kind, error, clause, problem, location, target, targetSource, detail);
  }
}
