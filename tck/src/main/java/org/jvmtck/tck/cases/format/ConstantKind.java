package org.jvmtck.tck.cases.format;

import org.jvmtck.generators.dsl.RawClass;

/** A sample of each kind of constant that needs no attribute. */
enum ConstantKind {
  UTF8,
  INTEGER,
  FLOAT,
  LONG,
  DOUBLE,
  CLASS,
  STRING,
  FIELDREF,
  METHODREF,
  INTERFACE_METHODREF,
  NAME_AND_TYPE,
  METHOD_HANDLE,
  METHOD_TYPE;

  /** Adds the sample and gives its index. Its text would do as a name, were the tag overlooked. */
  int addSample(RawClass raw) {
    return switch (this) {
      case UTF8 -> raw.utf8("Other");
      case INTEGER -> raw.constant(RawClass.INTEGER, 0, 7);
      case FLOAT -> raw.constant(RawClass.FLOAT, 0x3f80, 0);
      case LONG -> raw.constant(RawClass.LONG, 0, 0, 0, 7);
      case DOUBLE -> raw.constant(RawClass.DOUBLE, 0x3ff0, 0, 0, 0);
      case CLASS -> raw.classInfo("Other");
      case STRING -> raw.constant(RawClass.STRING, raw.utf8("Other"));
      case FIELDREF -> raw.memberref(RawClass.FIELDREF, "Other", "f", "I");
      case METHODREF -> raw.memberref(RawClass.METHODREF, "Other", "m", "()V");
      case INTERFACE_METHODREF ->
          raw.memberref(RawClass.INTERFACE_METHODREF, "Another", "m", "()V");
      case NAME_AND_TYPE -> raw.nameAndType("m", "()V");
      case METHOD_HANDLE -> Structures.addMethodHandle(raw, 6, METHODREF.addSample(raw));
      case METHOD_TYPE -> raw.constant(RawClass.METHOD_TYPE, raw.utf8("()V"));
    };
  }
}
