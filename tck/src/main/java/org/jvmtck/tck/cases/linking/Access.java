package org.jvmtck.tck.cases.linking;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.jvmtck.spec.Clause;

/** The model of access control for a field or method (5.4.4), and the clause that decides it. */
record Access(boolean granted, Clause clause) {

  /** Whether the user may refer to the declarer's member through the named type. */
  static Access of(ModelType user, ModelType declarer, ModelType named) {
    Declaration member = declarer.member();
    if (member.hasFlags(ACC_PUBLIC)) {
      return new Access(true, ACCESS_PUBLIC_MEMBER);
    }
    if (member.hasFlags(ACC_PRIVATE)) {
      boolean own = user.equals(declarer);
      return new Access(own, own ? ACCESS_PRIVATE_OWN : PRIVATE_NESTMATE);
    }
    if (!member.hasFlags(ACC_PROTECTED)) {
      return new Access(user.sharesPackageWith(declarer), ACCESS_PACKAGE_MEMBER);
    }
    if (user.sharesPackageWith(declarer)) {
      return new Access(true, ACCESS_PROTECTED_PACKAGE);
    }
    if (!user.isSubtypeOf(declarer)) {
      return new Access(false, ACCESS_PROTECTED_SUBCLASS);
    }
    if (member.hasFlags(ACC_STATIC)) {
      return new Access(true, ACCESS_PROTECTED_STATIC);
    }
    return new Access(
        named.isSubtypeOf(user) || user.isSubtypeOf(named), ACCESS_PROTECTED_REFERENCE);
  }
}
