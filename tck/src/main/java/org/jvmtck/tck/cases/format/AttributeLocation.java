package org.jvmtck.tck.cases.format;

import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;

/** The structures that have an attributes table. */
enum AttributeLocation {
  CLASS(45),
  /** Of {@code static int f}. */
  FIELD(45),
  /** Of {@code static void m(int)}, after its Code attribute. */
  METHOD(45),
  /** Of that method's code, which has {@link #MAX_LOCALS} locals. */
  CODE(45),
  COMPONENT(60);

  static final int MAX_LOCALS = 4;

  private final int firstVersion;

  AttributeLocation(int firstVersion) {
    this.firstVersion = firstVersion;
  }

  /** This version, or the first that has the structure. */
  int getMinimumVersion(int version) {
    return Math.max(version, firstVersion);
  }

  /** A class with such a structure, whose table has these attributes. */
  ClassUnderTest buildClassWithAttribute(
      int version, Function<RawClass, List<RawAttribute>> attributes) {
    return ofClass(getMinimumVersion(version), raw -> addAttribute(raw, attributes.apply(raw)));
  }

  ClassUnderTest buildClassWithAttribute(
      int version, String name, Function<RawClass, Bytes> contents) {
    return buildClassWithAttribute(
        version, raw -> List.of(raw.attribute(name, contents.apply(raw))));
  }

  void addAttribute(RawClass raw, String name, Bytes contents) {
    addAttribute(raw, List.of(raw.attribute(name, contents)));
  }

  void addAttribute(RawClass raw, List<RawAttribute> attributes) {
    switch (this) {
      case CLASS -> raw.attributes.addAll(attributes);
      case FIELD -> addField(raw, ACC_STATIC, "f", "I").attributes.addAll(attributes);
      case METHOD -> addMethod(raw, ACC_STATIC, "m", "(I)V").attributes.addAll(attributes);
      case CODE -> {
        addMethod(raw, ACC_STATIC, "m", "(I)V");
        raw.editCode(
            "m",
            code -> {
              code.maxLocals = MAX_LOCALS;
              code.attributes.addAll(attributes);
            });
      }
      case COMPONENT -> {
        Bytes record = encodeU2(1, raw.utf8("f"), raw.utf8("I"));
        RawAttribute.writeTable(attributes, record);
        raw.attributes.add(raw.attribute("Record", record));
      }
    }
  }
}
