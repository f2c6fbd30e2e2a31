package org.jvmtck.verifier.resolution;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_MODULE_EXPORTS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_MODULE_READS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_MEMBER;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PROTECTED_REFERENCE;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PROTECTED_SUBCLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.PRIVATE_NESTMATE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_CONSTRUCTOR_DECLARED;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_NEEDS_INSTANCE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_NEEDS_STATIC;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_PROTECTED_CONSTRUCTOR;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_PROTECTED_MEMBER;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_SPECIAL_CLASS;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_GET_FIELD;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_GET_STATIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_INVOKE_SPECIAL;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_INVOKE_STATIC;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_INVOKE_VIRTUAL;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_NEW_INVOKE_SPECIAL;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_PUT_FIELD;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_PUT_STATIC;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rules;

/** Which classes and members a class may use (5.4.4). Each check returns the violated clause. */
public final class AccessRules {
  private AccessRules() {}

  /** Null if {@code accessor} has access to {@code type}, which is not an array class. */
  public static @Nullable Clause checkClassAccess(RuntimeClass type, RuntimeClass accessor) {
    if ((type.getAccessFlags() & ACC_PUBLIC) == 0) {
      return type.isInRunTimePackageOf(accessor) ? null : ACCESS_PACKAGE_CLASS;
    }
    if (!accessor.readsModuleOf(type)) {
      return ACCESS_MODULE_READS;
    }
    return type.isExportedTo(accessor) ? null : ACCESS_MODULE_EXPORTS;
  }

  /**
   * Null if {@code accessor} has access to {@code member} through a reference that names the class
   * {@code referenced}.
   *
   * @param areNestmates whether the accessor and the member's owner have the same nest host. It is
   *     called only if needed, since it may load classes
   */
  public static @Nullable Clause checkMemberAccess(
      RuntimeMember member,
      RuntimeClass referenced,
      RuntimeClass accessor,
      BooleanSupplier areNestmates) {
    RuntimeClass owner = member.getOwner();
    // An array's clone method is public (JLS 10.7), though lookup finds that of Object.
    boolean isArrayClone = referenced.isArray() && member.getName().equals("clone");
    if (member.isPublic() || isArrayClone || owner.equals(accessor)) {
      return null;
    }
    if (member.isPrivate()) {
      return areNestmates.getAsBoolean() ? null : PRIVATE_NESTMATE;
    }
    if (owner.isInRunTimePackageOf(accessor)) {
      return null;
    }
    if (!member.isProtected()) {
      return ACCESS_PACKAGE_MEMBER;
    }
    if (!accessor.isSubtypeOf(owner)) {
      return ACCESS_PROTECTED_SUBCLASS;
    }
    // A class that implements an interface is not a subclass of it.
    boolean isRelated =
        accessor.isSubtypeOf(referenced)
            || (!accessor.isInterface() && referenced.isSubtypeOf(accessor));
    return member.isStatic() || isRelated ? null : ACCESS_PROTECTED_REFERENCE;
  }

  /**
   * Null if {@code accessor} may have a method handle of reference kind {@code kind} to {@code
   * member} (5.4.3.5, step 2).
   */
  public static @Nullable Clause checkHandleAccess(
      int kind, RuntimeMember member, RuntimeClass referenced, RuntimeClass accessor, Rules rules) {
    if (kind == REF_INVOKE_SPECIAL
        && HANDLE_SPECIAL_CLASS.holdsFor(rules.edition())
        && !isSpecialTarget(referenced, accessor)) {
      return HANDLE_SPECIAL_CLASS;
    }
    if (kind == REF_NEW_INVOKE_SPECIAL && !member.getOwner().equals(referenced)) {
      return HANDLE_CONSTRUCTOR_DECLARED;
    }
    if (member.isProtected() && !referenced.isInRunTimePackageOf(accessor)) {
      if (kind == REF_NEW_INVOKE_SPECIAL) {
        return HANDLE_PROTECTED_CONSTRUCTOR;
      }
      boolean hasReceiver =
          kind == REF_GET_FIELD || kind == REF_PUT_FIELD || kind == REF_INVOKE_VIRTUAL;
      // Compilers have made handles to inherited protected members, and to clone on arrays.
      if (hasReceiver
          && !referenced.isSubtypeOf(accessor)
          && rules.dialect() == Dialect.SPEC
          && !referenced.isArray()) {
        return HANDLE_PROTECTED_MEMBER;
      }
    }
    boolean needsStatic =
        kind == REF_GET_STATIC || kind == REF_PUT_STATIC || kind == REF_INVOKE_STATIC;
    if (member.isStatic() != needsStatic) {
      return needsStatic ? HANDLE_NEEDS_STATIC : HANDLE_NEEDS_INSTANCE;
    }
    return null;
  }

  private static boolean isSpecialTarget(RuntimeClass referenced, RuntimeClass accessor) {
    return referenced.isInterface()
        ? referenced.equals(accessor) || accessor.getInterfaces().contains(referenced)
        : accessor.isSubtypeOf(referenced);
  }
}
