package org.jvmtck.verifier.classfile;

/** The kinds of method handle (JVMS table 5.4.3.5-A). */
public final class ReferenceKind {
  public static final int REF_GET_FIELD = 1;
  public static final int REF_GET_STATIC = 2;
  public static final int REF_PUT_FIELD = 3;
  public static final int REF_PUT_STATIC = 4;
  public static final int REF_INVOKE_VIRTUAL = 5;
  public static final int REF_INVOKE_STATIC = 6;
  public static final int REF_INVOKE_SPECIAL = 7;
  public static final int REF_NEW_INVOKE_SPECIAL = 8;
  public static final int REF_INVOKE_INTERFACE = 9;

  private ReferenceKind() {}

  /** The specification's name, such as {@code REF_getField}. */
  public static String getName(int kind) {
    return switch (kind) {
      case REF_GET_FIELD -> "REF_getField";
      case REF_GET_STATIC -> "REF_getStatic";
      case REF_PUT_FIELD -> "REF_putField";
      case REF_PUT_STATIC -> "REF_putStatic";
      case REF_INVOKE_VIRTUAL -> "REF_invokeVirtual";
      case REF_INVOKE_STATIC -> "REF_invokeStatic";
      case REF_INVOKE_SPECIAL -> "REF_invokeSpecial";
      case REF_NEW_INVOKE_SPECIAL -> "REF_newInvokeSpecial";
      case REF_INVOKE_INTERFACE -> "REF_invokeInterface";
      default -> "kind " + kind;
    };
  }
}
