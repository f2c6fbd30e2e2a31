package org.jvmtck.verifier.verdict;

import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NOT_FOUND;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;

/**
 * One problem of a class path. Names from class files appear in it unescaped.
 *
 * @param error the error that a JVM would throw; null for a duplicate class
 * @param message the cause, on one line
 * @param target the class or member that the problem concerns; empty for a rejection
 * @param targetSource the jar or directory that has the target's class; null if none has
 * @param detail further lines, or the empty string
 */
public record Finding(
    Kind kind,
    @Nullable JavaError error,
    Clause clause,
    String message,
    CodeLocation location,
    String target,
    @Nullable String targetSource,
    String detail) {

  /** The check that produced a finding. */
  public enum Kind {
    /** The class fails verification. */
    REJECTED,
    /** The verification of the class needs a missing class. */
    UNRESOLVED,
    /** A reference cannot be linked. */
    LINKAGE_ERROR,
    /** A reference in guarded library code cannot be linked, as with an optional dependency. */
    OPTIONAL,
    /** Two class path elements have different files for one class. */
    DUPLICATE;

    /** Whether such a finding fails a check that is not strict. */
    public boolean isError() {
      return this == REJECTED || this == LINKAGE_ERROR;
    }
  }

  /** The finding for a {@code rejection} of {@code file}, which was read from {@code source}. */
  public static Finding ofRejection(String source, ClassFile file, Rejection rejection) {
    return new Finding(
        Kind.REJECTED,
        rejection.error(),
        rejection.clause(),
        rejection.message(),
        CodeLocation.ofRejection(source, file, rejection),
        "",
        null,
        rejection.detail());
  }

  /** The finding for a class whose verification needs {@code missingClass}. */
  public static Finding ofUnresolved(CodeLocation location, String missingClass) {
    return new Finding(
        Kind.UNRESOLVED,
        JavaError.NO_CLASS_DEF_FOUND,
        USER_LOADER_NOT_FOUND,
        "verification needs the missing class " + missingClass,
        location,
        missingClass,
        null,
        "");
  }

  /** A copy with {@code line} added to the detail. */
  public Finding withDetailLine(String line) {
    String lines = detail.isEmpty() ? line : detail + "\n" + line;
    return new Finding(kind, error, clause, message, location, target, targetSource, lines);
  }

  /** The Java error, the message and the clause, on one line. */
  public String formatSummary() {
    return (error == null ? "" : error.className() + ": ") + message + " [" + clause.id() + "]";
  }

  /** The summary, and indented lines for the location, the target's jar and the detail. */
  public String format() {
    String targetLine =
        targetSource == null || kind == Kind.DUPLICATE ? "" : "target in " + targetSource + "\n";
    return formatSummary()
        + "\n"
        + ("at " + location + "\n" + targetLine + detail).indent(2).stripTrailing();
  }
}
