package org.jvmtck.verifier.classfile;

/** The tags of constant-pool entries (JVMS table 4.4-B). */
public final class ConstantTag {
  /** Stands for index 0, the entry after a long or a double, and any index outside the pool. */
  public static final int UNUSABLE = 0;

  public static final int CONSTANT_UTF8 = 1;
  public static final int CONSTANT_INTEGER = 3;
  public static final int CONSTANT_FLOAT = 4;
  public static final int CONSTANT_LONG = 5;
  public static final int CONSTANT_DOUBLE = 6;
  public static final int CONSTANT_CLASS = 7;
  public static final int CONSTANT_STRING = 8;
  public static final int CONSTANT_FIELDREF = 9;
  public static final int CONSTANT_METHODREF = 10;
  public static final int CONSTANT_INTERFACE_METHODREF = 11;
  public static final int CONSTANT_NAME_AND_TYPE = 12;
  public static final int CONSTANT_METHOD_HANDLE = 15;
  public static final int CONSTANT_METHOD_TYPE = 16;
  public static final int CONSTANT_DYNAMIC = 17;
  public static final int CONSTANT_INVOKE_DYNAMIC = 18;
  public static final int CONSTANT_MODULE = 19;
  public static final int CONSTANT_PACKAGE = 20;

  private ConstantTag() {}

  /** The kind's name without its prefix, such as {@code Methodref}. */
  public static String getName(int tag) {
    return switch (tag) {
      case CONSTANT_UTF8 -> "Utf8";
      case CONSTANT_INTEGER -> "Integer";
      case CONSTANT_FLOAT -> "Float";
      case CONSTANT_LONG -> "Long";
      case CONSTANT_DOUBLE -> "Double";
      case CONSTANT_CLASS -> "Class";
      case CONSTANT_STRING -> "String";
      case CONSTANT_FIELDREF -> "Fieldref";
      case CONSTANT_METHODREF -> "Methodref";
      case CONSTANT_INTERFACE_METHODREF -> "InterfaceMethodref";
      case CONSTANT_NAME_AND_TYPE -> "NameAndType";
      case CONSTANT_METHOD_HANDLE -> "MethodHandle";
      case CONSTANT_METHOD_TYPE -> "MethodType";
      case CONSTANT_DYNAMIC -> "Dynamic";
      case CONSTANT_INVOKE_DYNAMIC -> "InvokeDynamic";
      case CONSTANT_MODULE -> "Module";
      case CONSTANT_PACKAGE -> "Package";
      default -> "no constant";
    };
  }

  /** The section that defines a kind of constant. */
  public static String getSection(int tag) {
    return switch (tag) {
      case CONSTANT_CLASS -> "4.4.1";
      case CONSTANT_FIELDREF, CONSTANT_METHODREF, CONSTANT_INTERFACE_METHODREF -> "4.4.2";
      case CONSTANT_STRING -> "4.4.3";
      case CONSTANT_INTEGER, CONSTANT_FLOAT -> "4.4.4";
      case CONSTANT_LONG, CONSTANT_DOUBLE -> "4.4.5";
      case CONSTANT_NAME_AND_TYPE -> "4.4.6";
      case CONSTANT_UTF8 -> "4.4.7";
      case CONSTANT_METHOD_HANDLE -> "4.4.8";
      case CONSTANT_METHOD_TYPE -> "4.4.9";
      case CONSTANT_DYNAMIC, CONSTANT_INVOKE_DYNAMIC -> "4.4.10";
      case CONSTANT_MODULE -> "4.4.11";
      case CONSTANT_PACKAGE -> "4.4.12";
      default -> "4.4";
    };
  }

  /** The first version in which a loadable kind of constant can be loaded (4.4-C). */
  public static int getFirstLoadableVersion(int tag) {
    return switch (tag) {
      case CONSTANT_CLASS -> 49;
      case CONSTANT_METHOD_HANDLE, CONSTANT_METHOD_TYPE -> 51;
      case CONSTANT_DYNAMIC -> 55;
      default -> 45;
    };
  }

  /** Whether a constant of this kind can be pushed, or passed to a bootstrap method (4.4-C). */
  public static boolean isLoadable(int tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING)
        || (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
  }
}
