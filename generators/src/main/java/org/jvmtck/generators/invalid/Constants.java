package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.METHOD_HANDLE;
import static org.jvmtck.generators.dsl.RawClass.STRING;

import java.util.List;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawClass;

/** Constant-pool entries that the defects of several areas need. */
final class Constants {
  private Constants() {}

  /** An index that is invalid wherever a name, a class or a member is required. */
  static int chooseInvalidIndex(InjectionContext context, RawClass raw) {
    return context.chooseSecondOption(
        List.of(raw.constant(INTEGER, 0, 7), 0xffff, raw.constant(STRING, raw.utf8("text"))));
  }

  static int addMethodHandle(RawClass raw, int kind, int tag, String name) {
    return raw.constant(
        METHOD_HANDLE,
        new Bytes().u1(kind).u2(raw.memberref(tag, "Unused", name, getDescriptorFor(tag))));
  }

  static String getDescriptorFor(int tag) {
    return tag == FIELDREF ? "I" : "()V";
  }
}
