package org.jvmtck.verifier.resolution;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PRIVATE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PROTECTED;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;

/** A field or a method of a {@link RuntimeClass}. */
public interface RuntimeMember {
  /** The class that declares it. */
  RuntimeClass getOwner();

  String getName();

  String getDescriptor();

  int getAccessFlags();

  default boolean hasAnyFlag(int flags) {
    return (getAccessFlags() & flags) != 0;
  }

  default boolean isPublic() {
    return hasAnyFlag(ACC_PUBLIC);
  }

  default boolean isProtected() {
    return hasAnyFlag(ACC_PROTECTED);
  }

  default boolean isPrivate() {
    return hasAnyFlag(ACC_PRIVATE);
  }

  default boolean isStatic() {
    return hasAnyFlag(ACC_STATIC);
  }

  default boolean isFinal() {
    return hasAnyFlag(ACC_FINAL);
  }

  default boolean isAbstract() {
    return hasAnyFlag(ACC_ABSTRACT);
  }

  /** For a method: whether it can take part in overriding (5.4.5). */
  default boolean isVirtual() {
    return !hasAnyFlag(ACC_STATIC | ACC_PRIVATE) && !getName().equals("<init>");
  }
}
