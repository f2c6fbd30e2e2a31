package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_INVALID;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_PACKAGE;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNLISTED;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNRESOLVED;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.resolution.AccessRules;

/** Applies the {@link AccessRules} (5.4.4), and determines nest hosts, which loads classes. */
final class AccessControl {
  private AccessControl() {}

  static void checkClassAccess(GuestClass type, GuestClass accessor) {
    Clause violatedClause = findClassAccessViolation(type, accessor);
    if (violatedClause != null) {
      throw Errors.newIllegalAccessError(
          violatedClause,
          "class %s (in %s) cannot access class %s (in %s)"
              .formatted(accessor, accessor.getModule(), type, type.getModule()));
    }
  }

  /** The clause that denies {@code accessor} access to a class; null if it has access. */
  static @Nullable Clause findClassAccessViolation(GuestClass referenced, GuestClass accessor) {
    Observer observer = accessor.loader.machine.observer;
    observer.recordSection(accessor.loader, "5.4.4");
    GuestClass type = referenced.getElementType();
    if (type.isPrimitive() || accessor.loader.isTrusted) {
      return null;
    }
    if (type.hasAnyFlag(ACC_PUBLIC)) {
      observer.recordSection(accessor.loader, "5.3.6");
    }
    return AccessRules.checkClassAccess(type, accessor);
  }

  static void checkMemberAccess(
      GuestThread thread, GuestMember member, GuestClass referenced, GuestClass accessor) {
    Clause violatedClause = findMemberAccessViolation(thread, member, referenced, accessor);
    if (violatedClause != null) {
      GuestException error =
          Errors.newIllegalAccessError(
              violatedClause, "class " + accessor + " cannot access " + member);
      Clause nestHostClause =
          accessor.nestHostErrorClause != null
              ? accessor.nestHostErrorClause
              : member.owner.nestHostErrorClause;
      throw member.isPrivate() && nestHostClause != null
          ? error.citeClause(thread, nestHostClause)
          : error;
    }
  }

  /** The clause that denies {@code accessor} access to a member; null if it has access. */
  static @Nullable Clause findMemberAccessViolation(
      GuestThread thread, GuestMember member, GuestClass referenced, GuestClass accessor) {
    return accessor.loader.isTrusted
        ? null
        : AccessRules.checkMemberAccess(
            member,
            referenced,
            accessor,
            () -> getNestHost(thread, accessor) == getNestHost(thread, member.owner));
  }

  static GuestClass getNestHost(GuestThread thread, GuestClass member) {
    if (member.nestHost == null) {
      member.nestHost = determineNestHost(thread, member);
    }
    return member.nestHost;
  }

  /**
   * A class with an invalid NestHost attribute is its own host, except in SE 11, where an error is
   * thrown.
   */
  private static GuestClass determineNestHost(GuestThread thread, GuestClass member) {
    RunTimePool pool = member.pool;
    if (pool == null || pool.file.getNestHostIndex() == 0) {
      return member;
    }
    boolean throwsFailure = pool.isApplicable(NEST_HOST_INVALID);
    GuestClass host;
    try {
      host = pool.resolveClass(thread, pool.file.getNestHostIndex());
    } catch (GuestException e) {
      if (throwsFailure || e.isInstanceOf(thread, "java/lang/VirtualMachineError")) {
        throw e;
      }
      member.nestHostErrorClause = NEST_HOST_UNRESOLVED;
      return member;
    }
    ClassFile hostFile = host.getClassFile();
    if (hostFile != null
        && host.isInRunTimePackageOf(member)
        && hostFile.getNestMemberNames().contains(member.name)) {
      return host;
    }
    if (throwsFailure) {
      throw Errors.newIncompatibleClassChangeError(
          NEST_HOST_INVALID, member + " is not a nest member of " + host);
    }
    member.nestHostErrorClause =
        host.isInRunTimePackageOf(member) ? NEST_HOST_UNLISTED : NEST_HOST_PACKAGE;
    return member;
  }
}
