package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.verifier.classfile.AccessFlags.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.verdict.RejectedException;

/** The combinations of flags on classes, fields and methods (JVMS 4.1, 4.5, 4.6). */
final class FlagRules {
  private static final int ACCESS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED;
  private static final int CLASS_FLAGS =
      ACC_PUBLIC
          | ACC_FINAL
          | ACC_SUPER
          | ACC_INTERFACE
          | ACC_ABSTRACT
          | ACC_SYNTHETIC
          | ACC_ANNOTATION
          | ACC_ENUM;
  private static final int NOT_ON_INTERFACE_FIELDS =
      ACC_PRIVATE | ACC_PROTECTED | ACC_VOLATILE | ACC_TRANSIENT | ACC_ENUM;

  private final FormatCheckContext context;
  private final boolean inInterface;
  private final boolean ignoresOldFlags;
  private final boolean hasStrictFlag;

  /** The flags being checked, as the file declares them. */
  private int declaredFlags;

  /** The declared flags without those that the dialect ignores. */
  private int flags;

  FlagRules(FormatCheckContext context) {
    this.context = context;
    this.inInterface = context.file.hasAnyFlag(ACC_INTERFACE);
    this.ignoresOldFlags = context.hasDeviation(OLD_FLAGS_IGNORED);
    this.hasStrictFlag =
        context.applies(ABSTRACT_NOT_STRICT)
            && !(context.version == 45 && context.applies(STRICT_UNASSIGNED));
  }

  void checkClass(int classFlags) {
    setFlags(classFlags, ACC_SUPER | ACC_ENUM | ACC_ANNOTATION);
    if (hasFlag(ACC_INTERFACE)) {
      if (!context.hasDeviation(INTERFACE_IS_IMPLICITLY_ABSTRACT)) {
        requireFlag(ACC_ABSTRACT, INTERFACE_IS_ABSTRACT, "an interface must be abstract");
      }
      forbidFlags(ACC_FINAL, INTERFACE_NOT_FINAL, "an interface cannot be final");
      forbidFlags(ACC_SUPER, INTERFACE_NOT_SUPER, "an interface cannot have ACC_SUPER");
      forbidFlags(ACC_ENUM, INTERFACE_NOT_ENUM, "an interface cannot be an enum");
    } else {
      forbidFlags(ACC_ANNOTATION, ANNOTATION_IS_INTERFACE, "a class cannot be an annotation");
      if (hasFlag(ACC_ABSTRACT)) {
        forbidFlags(ACC_FINAL, CLASS_NOT_FINAL_AND_ABSTRACT, "an abstract class cannot be final");
      }
    }
  }

  void checkModule(int moduleFlags) {
    setFlags(moduleFlags, 0);
    forbidFlags(CLASS_FLAGS, MODULE_HAS_NO_OTHER_FLAG, "ACC_MODULE must be the only flag");
  }

  void checkField(int fieldFlags) {
    setFlags(fieldFlags, ACC_ENUM);
    if (inInterface) {
      requireFlag(ACC_PUBLIC, INTERFACE_FIELD_PUBLIC, "a field of an interface must be public");
      requireFlag(ACC_STATIC, INTERFACE_FIELD_STATIC, "a field of an interface must be static");
      requireFlag(ACC_FINAL, INTERFACE_FIELD_FINAL, "a field of an interface must be final");
      forbidFlags(
          NOT_ON_INTERFACE_FIELDS,
          INTERFACE_FIELD_NO_OTHER_FLAG,
          "a field of an interface cannot be private, protected, volatile, transient or enum");
    } else {
      requireOneAccessFlag(FIELD_ONE_ACCESS);
      if (hasFlag(ACC_FINAL)) {
        forbidFlags(ACC_VOLATILE, FIELD_NOT_FINAL_AND_VOLATILE, "a final field cannot be volatile");
      }
    }
  }

  void checkInit(int initFlags) {
    setFlags(initFlags, ACC_BRIDGE);
    requireOneAccessFlag(METHOD_ONE_ACCESS);
    forbidFlags(ACC_STATIC, INIT_NOT_STATIC, "<init> cannot be static");
    forbidFlags(ACC_FINAL, INIT_NOT_FINAL, "<init> cannot be final");
    forbidFlags(ACC_SYNCHRONIZED, INIT_NOT_SYNCHRONIZED, "<init> cannot be synchronized");
    forbidFlags(ACC_BRIDGE, INIT_NOT_BRIDGE, "<init> cannot be a bridge");
    forbidFlags(ACC_NATIVE, INIT_NOT_NATIVE, "<init> cannot be native");
    forbidFlags(ACC_ABSTRACT, INIT_NOT_ABSTRACT, "<init> cannot be abstract");
    if (inInterface) {
      checkInterfaceMethod();
    }
  }

  /** For a method with no special name. */
  void checkMethod(int methodFlags) {
    setFlags(
        methodFlags,
        ACC_SYNCHRONIZED | ACC_STRICT | (inInterface ? ACC_PRIVATE | ACC_PROTECTED : 0));
    if (inInterface) {
      checkInterfaceMethod();
    }
    requireOneAccessFlag(METHOD_ONE_ACCESS);
    if (hasFlag(ACC_ABSTRACT)) {
      forbidFlags(ACC_PRIVATE, ABSTRACT_NOT_PRIVATE, "an abstract method cannot be private");
      forbidFlags(ACC_STATIC, ABSTRACT_NOT_STATIC, "an abstract method cannot be static");
      forbidFlags(ACC_FINAL, ABSTRACT_NOT_FINAL, "an abstract method cannot be final");
      forbidFlags(
          ACC_SYNCHRONIZED, ABSTRACT_NOT_SYNCHRONIZED, "an abstract method cannot be synchronized");
      forbidFlags(ACC_NATIVE, ABSTRACT_NOT_NATIVE, "an abstract method cannot be native");
      if (hasStrictFlag) {
        forbidFlags(ACC_STRICT, ABSTRACT_NOT_STRICT, "an abstract method cannot be strict");
      }
    }
  }

  private void checkInterfaceMethod() {
    forbidFlags(
        ACC_PROTECTED, INTERFACE_METHOD_NOT_PROTECTED, "an interface method cannot be protected");
    forbidFlags(ACC_FINAL, INTERFACE_METHOD_NOT_FINAL, "an interface method cannot be final");
    forbidFlags(
        ACC_SYNCHRONIZED,
        INTERFACE_METHOD_NOT_SYNCHRONIZED,
        "an interface method cannot be synchronized");
    forbidFlags(ACC_NATIVE, INTERFACE_METHOD_NOT_NATIVE, "an interface method cannot be native");
    if (!context.applies(INTERFACE_METHOD_PUBLIC_OR_PRIVATE)) {
      requireFlag(
          ACC_PUBLIC,
          OLD_INTERFACE_METHOD_PUBLIC,
          "before version 52, an interface method must be public");
      requireFlag(
          ACC_ABSTRACT,
          OLD_INTERFACE_METHOD_ABSTRACT,
          "before version 52, an interface method must be abstract");
    } else if (hasFlag(ACC_PUBLIC) == hasFlag(ACC_PRIVATE)) {
      throw createError(
          INTERFACE_METHOD_PUBLIC_OR_PRIVATE,
          "an interface method must be either public or private");
    }
  }

  private void setFlags(int itemFlags, int oldFlags) {
    declaredFlags = itemFlags;
    flags = ignoresOldFlags ? itemFlags & ~oldFlags : itemFlags;
  }

  private boolean hasFlag(int flag) {
    return (flags & flag) != 0;
  }

  private void requireOneAccessFlag(Clause clause) {
    if (Integer.bitCount(flags & ACCESS) > 1) {
      throw createError(clause, "at most one of public, private and protected may be set");
    }
  }

  private void requireFlag(int flag, Clause clause, String rule) {
    if (!hasFlag(flag)) {
      throw createError(clause, rule);
    }
  }

  private void forbidFlags(int anyOf, Clause clause, String rule) {
    if (hasFlag(anyOf)) {
      throw createError(clause, rule);
    }
  }

  private RejectedException createError(Clause clause, String rule) {
    return context.createError(
        clause, "the flags are 0x%04X, but %s".formatted(declaredFlags, rule));
  }
}
