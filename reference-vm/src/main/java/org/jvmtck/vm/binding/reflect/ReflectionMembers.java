package org.jvmtck.vm.binding.reflect;

import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestMember;
import org.jvmtck.vm.core.GuestObject;

/** The members that {@code Field}, {@code Method} and {@code Constructor} objects represent. */
public final class ReflectionMembers {
  static final String FIELD = "java/lang/reflect/Field";
  static final String METHOD = "java/lang/reflect/Method";
  static final String CONSTRUCTOR = "java/lang/reflect/Constructor";

  private static final int FIELD_FLAGS = 0x50df;
  private static final int METHOD_FLAGS = 0x1dff;

  private ReflectionMembers() {}

  public static GuestField getField(GuestRuntime guest, GuestObject field) {
    return (GuestField) getMember(guest, field);
  }

  /** Each of the three classes has these two fields; a slot is a position in the class file. */
  public static GuestMember getMember(GuestRuntime guest, GuestObject object) {
    LibraryClass type = guest.getLibraryClass(object.getType().getName());
    GuestClass owner = Mirrors.toClass(type.requireReference(object, "clazz"));
    int slot = type.getInt(object, "slot");
    return object.getType().getName().equals(FIELD)
        ? owner.getFields().get(slot)
        : owner.getMethods().get(slot);
  }

  /**
   * A member's flags, without those that its table in the JVMS leaves unassigned. A Synthetic
   * attribute counts as the flag (4.7.8).
   */
  public static int getModifiers(GuestMember member) {
    boolean isSynthetic = member.getDeclaration().findAttribute(AttributeKind.SYNTHETIC) != null;
    return (member.getAccessFlags() & (member instanceof GuestField ? FIELD_FLAGS : METHOD_FLAGS))
        | (isSynthetic ? AccessFlags.ACC_SYNTHETIC : 0);
  }

  /** Whether a field is one of those that not even {@code setAccessible} makes writable. */
  public static boolean isTrustedFinal(GuestField field) {
    return field.isFinal()
        && (field.isStatic() || field.getOwner().isHidden() || isRecord(field.getOwner()));
  }

  static boolean isRecord(GuestClass type) {
    ClassFile file = type.getClassFile();
    return file != null
        && file.hasAnyFlag(AccessFlags.ACC_FINAL)
        && "java/lang/Record".equals(file.getSuperclassName())
        && file.getRecordComponents() != null;
  }

  /** An instance of an initialized class, on which no constructor has run. */
  public static GuestObject allocateInstance(GuestRuntime guest, GuestClass type) {
    if (type.getClassFile() == null
        || type.isInterface()
        || (type.getAccessFlags() & AccessFlags.ACC_ABSTRACT) != 0) {
      throw GuestException.of("java/lang/InstantiationException", type.getBinaryName());
    }
    if (type.equals(guest.getLibraryClass("java/lang/Class").getType())) {
      throw GuestException.of("java/lang/IllegalAccessException", type.getBinaryName());
    }
    type.initialize(guest.getThread());
    return guest.getHeap().newInstance(type);
  }
}
