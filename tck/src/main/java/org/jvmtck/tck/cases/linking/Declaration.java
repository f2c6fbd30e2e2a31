package org.jvmtck.tck.cases.linking;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;

/** What one type of an enumerated hierarchy declares of the one member that the case is about. */
record Declaration(String label, int flags) {
  static final Declaration NONE = new Declaration("none", 0);

  /** A public member of the same name, which does not count because its descriptor differs. */
  static final Declaration OVERLOAD = new Declaration("namesake", ACC_PUBLIC);

  static final Declaration PUBLIC = new Declaration("public", ACC_PUBLIC);
  static final Declaration PROTECTED = new Declaration("protected", ACC_PROTECTED);
  static final Declaration PACKAGE = new Declaration("package", 0);
  static final Declaration PRIVATE = new Declaration("private", ACC_PRIVATE);
  static final Declaration DEFAULT = new Declaration("default", ACC_PUBLIC);
  static final Declaration ABSTRACT = new Declaration("abstract", ACC_PUBLIC | ACC_ABSTRACT);
  static final Declaration STATIC = new Declaration("static", ACC_PUBLIC | ACC_STATIC);

  static final List<Declaration> ACCESS_LEVELS = List.of(PUBLIC, PROTECTED, PACKAGE, PRIVATE);

  /** The forms that a method can have in an interface. */
  static final List<Declaration> INTERFACE_FORMS =
      List.of(NONE, ABSTRACT, DEFAULT, STATIC, PRIVATE);

  Declaration with(Declaration modifier) {
    return new Declaration(label + " " + modifier.label, flags | (modifier.flags & ~ACC_PUBLIC));
  }

  Declaration withFinal() {
    return new Declaration(label + " final", flags | ACC_FINAL);
  }

  boolean matches() {
    return !equals(NONE) && !equals(OVERLOAD);
  }

  boolean isInstanceMember() {
    return matches() && !hasFlags(ACC_STATIC);
  }

  /** Whether it has any of these flags. */
  boolean hasFlags(int anyOf) {
    return (flags & anyOf) != 0;
  }

  @Override
  public String toString() {
    return label;
  }
}
