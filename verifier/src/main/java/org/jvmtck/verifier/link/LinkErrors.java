package org.jvmtck.verifier.link;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_MODULE_READS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PROTECTED_SUBCLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNRESOLVED;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_ABSTRACT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_CONFLICT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NONE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NOT_PUBLIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_ABSTRACT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_CONFLICT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_NONE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.resolution.RuntimeMember;
import org.jvmtck.verifier.resolution.SelectionRules;
import org.jvmtck.verifier.verdict.JavaError;

/** Creates the errors whose messages depend on the violated clause. */
final class LinkErrors {
  private LinkErrors() {}

  static LinkException createClassAccessError(
      Clause violation, LinkClass type, LinkClass accessor) {
    String problem;
    if (violation.equals(ACCESS_PACKAGE_CLASS)) {
      problem = "is not public, and is in another run-time package";
    } else if (violation.equals(ACCESS_MODULE_READS)) {
      problem =
          "is in "
              + describeModule(type)
              + ", which "
              + describeModule(accessor)
              + " does not read";
    } else {
      problem =
          "is in a package that "
              + describeModule(type)
              + " does not export to "
              + describeModule(accessor);
    }
    return LinkException.of(JavaError.ILLEGAL_ACCESS, violation, type, problem);
  }

  private static String describeModule(LinkClass type) {
    return type.module == null ? "the unnamed module" : "module " + type.module.name();
  }

  static LinkException createMemberAccessError(Clause violation, LinkMember member) {
    String problem;
    if (member.isPrivate()) {
      problem = "is private, and is in another nest";
    } else if (!member.isProtected()) {
      problem = "is package-private, and is in another run-time package";
    } else if (violation.equals(ACCESS_PROTECTED_SUBCLASS)) {
      problem = "is protected, and is not in a superclass or the same run-time package";
    } else {
      problem = "is protected, and is referenced through an unrelated class";
    }
    return LinkException.of(JavaError.ILLEGAL_ACCESS, violation, member, problem);
  }

  static LinkException createNestHostError(LinkMember member, LinkException cause) {
    String problem = "is private, and the nest host cannot be loaded: " + cause.problem;
    LinkException error =
        LinkException.of(JavaError.ILLEGAL_ACCESS, NEST_HOST_UNRESOLVED, member, problem);
    error.missingClass = cause.missingClass;
    return error;
  }

  /**
   * The error of invokevirtual or invokeinterface of {@code resolved} on {@code receiver}, if any.
   */
  static @Nullable LinkException checkSelection(
      LinkClass receiver, LinkClass referenced, LinkMember resolved) {
    RuntimeMember selected = SelectionRules.selectMethod(receiver, resolved);
    if (!referenced.isInterface()) {
      return checkSelected(
          selected,
          receiver,
          resolved,
          INVOKEVIRTUAL_ABSTRACT,
          INVOKEVIRTUAL_NONE,
          INVOKEVIRTUAL_CONFLICT);
    }
    if (selected != null && !selected.isPublic() && !selected.isPrivate()) {
      return LinkException.of(
          JavaError.ILLEGAL_ACCESS,
          INVOKEINTERFACE_NOT_PUBLIC,
          resolved,
          "is implemented by " + selected + ", which is not public");
    }
    return checkSelected(
        selected,
        receiver,
        resolved,
        INVOKEINTERFACE_ABSTRACT,
        INVOKEINTERFACE_NONE,
        INVOKEINTERFACE_CONFLICT);
  }

  /**
   * Null if {@code selected}, the result of selecting {@code resolved} in {@code type}, has code.
   */
  static @Nullable LinkException checkSelected(
      @Nullable RuntimeMember selected,
      LinkClass type,
      LinkMember resolved,
      Clause abstractClause,
      Clause noneClause,
      Clause conflictClause) {
    if (selected != null && !selected.isAbstract()) {
      return null;
    }
    List<RuntimeMember> defaults = SelectionRules.findDefaults(type, resolved);
    if (selected == null && !defaults.isEmpty()) {
      return LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          conflictClause,
          resolved,
          "has the conflicting default methods " + defaults);
    }
    return LinkException.of(
        JavaError.ABSTRACT_METHOD,
        selected == null ? noneClause : abstractClause,
        resolved,
        "is not implemented");
  }
}
