package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_CONSTRAINT;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_CONSTRAINT;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_CONSTRAINT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PRIVATE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PROTECTED;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.resolution.RuntimeMember;

/** A field or a method of a loaded class. */
public abstract sealed class GuestMember implements RuntimeMember permits GuestField, GuestMethod {
  final GuestClass owner;
  final Member declaration;
  final String name;
  final String descriptor;
  private final int accessFlags;
  private final int index;

  GuestMember(GuestClass owner, Member declaration, int index) {
    this.owner = owner;
    this.declaration = declaration;
    this.name = declaration.getName();
    this.descriptor = declaration.getDescriptor();
    // Of an initializer's flags only ACC_STATIC can count, and old files may omit it (2.9.2, 4.6).
    boolean isInitializer = name.equals("<clinit>") && descriptor.charAt(0) == '(';
    this.accessFlags = isInitializer ? ACC_STATIC : declaration.getAccessFlags();
    this.index = index;
  }

  @Override
  public final GuestClass getOwner() {
    return owner;
  }

  /** The field_info or method_info, with its attributes. */
  public final Member getDeclaration() {
    return declaration;
  }

  @Override
  public final String getName() {
    return name;
  }

  @Override
  public final String getDescriptor() {
    return descriptor;
  }

  @Override
  public final int getAccessFlags() {
    return accessFlags;
  }

  /** Its index among the owner's fields or methods. */
  public final int getIndex() {
    return index;
  }

  @Override
  public final boolean hasAnyFlag(int flags) {
    return (accessFlags & flags) != 0;
  }

  @Override
  public final boolean isStatic() {
    return hasAnyFlag(ACC_STATIC);
  }

  @Override
  public final boolean isPublic() {
    return hasAnyFlag(ACC_PUBLIC);
  }

  @Override
  public final boolean isPrivate() {
    return hasAnyFlag(ACC_PRIVATE);
  }

  @Override
  public final boolean isProtected() {
    return hasAnyFlag(ACC_PROTECTED);
  }

  @Override
  public final boolean isFinal() {
    return hasAnyFlag(ACC_FINAL);
  }

  /** Whether a class may use this member through a reference that names a class (5.4.4). */
  public final boolean isAccessibleTo(
      GuestThread thread, GuestClass referenced, GuestClass accessor) {
    return AccessControl.findMemberAccessViolation(thread, this, referenced, accessor) == null;
  }

  /**
   * Imposes a constraint between the loaders of {@code accessor} and the owner for each name in the
   * descriptor (5.3.4).
   */
  public final void imposeLoadingConstraints(GuestClass referenced, GuestClass accessor) {
    Clause methodClause =
        referenced.isInterface() ? INTERFACE_METHOD_CONSTRAINT : METHOD_CONSTRAINT;
    LoadingConstraint.imposeConstraints(
        this, accessor.loader, this instanceof GuestField ? FIELD_CONSTRAINT : methodClause);
  }
}
