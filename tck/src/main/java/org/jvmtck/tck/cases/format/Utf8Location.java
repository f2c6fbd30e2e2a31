package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addDynamic;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.BiConsumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/**
 * A place where a name or a descriptor stands. A JVM may well check some and forget others.
 *
 * @param item the clause of the item that points to the text
 * @param validText a text that suits the place
 */
record Utf8Location(
    String name, Clause item, String validText, BiConsumer<RawClass, String> holder) {
  static final Utf8Location FIELD =
      new Utf8Location("field", FIELD_NAME, "a", (raw, text) -> addField(raw, 0, text, "I"));
  static final Utf8Location METHOD =
      new Utf8Location("method", METHOD_NAME, "a", (raw, text) -> addMethod(raw, 0, text, "()V"));
  static final Utf8Location CLASS =
      new Utf8Location("class constant", CLASS_INFO_NAME, "a/b", RawClass::classInfo);
  static final Utf8Location FIELD_TYPE =
      new Utf8Location(
          "field type", FIELD_DESCRIPTOR, "I", (raw, text) -> addField(raw, 0, "f", text));
  static final Utf8Location METHOD_TYPE =
      new Utf8Location(
          "method type",
          METHOD_DESCRIPTOR,
          "()V",
          (raw, text) -> addMethod(raw, ACC_STATIC, "m", text));
  static final Utf8Location METHODREF_TYPE =
      new Utf8Location(
          "methodref type",
          METHODREF_DESCRIPTOR,
          "()V",
          (raw, text) -> raw.memberref(RawClass.METHODREF, "Other", "m", text));

  static final Utf8Location CALL_SITE =
      new Utf8Location(
          "call site",
          INVOKE_DYNAMIC_INFO_NAME_AND_TYPE,
          "a",
          (raw, text) -> addDynamic(raw, RawClass.INVOKE_DYNAMIC, raw.nameAndType(text, "()V")));

  static final List<Utf8Location> FIELD_NAMES =
      List.of(
          FIELD,
          new Utf8Location(
              "fieldref",
              NAME_AND_TYPE_NAME,
              "a",
              (raw, text) -> raw.memberref(RawClass.FIELDREF, "Other", text, "I")),
          new Utf8Location(
              "bare name and type",
              NAME_AND_TYPE_NAME,
              "a",
              (raw, text) -> raw.nameAndType(text, "I")),
          new Utf8Location(
              "dynamic constant",
              DYNAMIC_INFO_NAME_AND_TYPE,
              "a",
              (raw, text) -> addDynamic(raw, RawClass.DYNAMIC, raw.nameAndType(text, "I"))),
          new Utf8Location(
              "local variable",
              LOCAL_VARIABLE_NAME,
              "a",
              (raw, text) -> addVariable(raw, "LocalVariableTable", text, "I")),
          new Utf8Location(
              "generic variable",
              LOCAL_VARIABLE_TYPE_NAME,
              "a",
              (raw, text) -> addVariable(raw, "LocalVariableTypeTable", text, "TT;")),
          new Utf8Location(
              "component",
              RECORD_COMPONENT_NAME,
              "a",
              (raw, text) -> addComponent(raw, text, "I")));

  static final List<Utf8Location> METHOD_NAMES =
      List.of(
          METHOD,
          new Utf8Location(
              "methodref",
              NAME_AND_TYPE_NAME,
              "a",
              (raw, text) -> raw.memberref(RawClass.METHODREF, "Other", text, "()V")),
          new Utf8Location(
              "interface methodref",
              NAME_AND_TYPE_NAME,
              "a",
              (raw, text) -> raw.memberref(RawClass.INTERFACE_METHODREF, "Other", text, "()V")),
          CALL_SITE);

  static final List<Utf8Location> FIELD_TYPES =
      List.of(
          FIELD_TYPE,
          new Utf8Location(
              "fieldref type",
              FIELDREF_DESCRIPTOR,
              "I",
              (raw, text) -> raw.memberref(RawClass.FIELDREF, "Other", "f", text)),
          new Utf8Location(
              "bare name and type",
              NAME_AND_TYPE_DESCRIPTOR,
              "I",
              (raw, text) -> raw.nameAndType("f", text)),
          new Utf8Location(
              "dynamic constant type",
              DYNAMIC_INFO_DESCRIPTOR,
              "I",
              (raw, text) -> addDynamic(raw, RawClass.DYNAMIC, raw.nameAndType("c", text))),
          new Utf8Location(
              "local variable type",
              LOCAL_VARIABLE_DESCRIPTOR,
              "I",
              (raw, text) -> addVariable(raw, "LocalVariableTable", "v", text)),
          new Utf8Location(
              "component type",
              RECORD_COMPONENT_DESCRIPTOR,
              "I",
              (raw, text) -> addComponent(raw, "f", text)));

  static final List<Utf8Location> METHOD_TYPES =
      List.of(
          METHOD_TYPE,
          METHODREF_TYPE,
          new Utf8Location(
              "interface methodref type",
              INTERFACE_METHODREF_DESCRIPTOR,
              "()V",
              (raw, text) -> raw.memberref(RawClass.INTERFACE_METHODREF, "Other", "m", text)),
          new Utf8Location(
              "method type constant",
              METHOD_TYPE_INFO_DESCRIPTOR,
              "()V",
              (raw, text) -> raw.constant(RawClass.METHOD_TYPE, raw.utf8(text))),
          new Utf8Location(
              "call site type",
              INVOKE_DYNAMIC_INFO_DESCRIPTOR,
              "()V",
              (raw, text) -> addDynamic(raw, RawClass.INVOKE_DYNAMIC, raw.nameAndType("m", text))));

  /** A text, and the rule that it breaks or shows. */
  record Text(Clause clause, String label, String text) {}

  private static void addVariable(RawClass raw, String table, String name, String type) {
    AttributeLocation.CODE.addAttribute(
        raw, table, encodeU2(1, 0, 3, raw.utf8(name), raw.utf8(type), 1));
  }

  private static void addComponent(RawClass raw, String name, String descriptor) {
    AttributeLocation.CLASS.addAttribute(
        raw, "Record", encodeU2(1, raw.utf8(name), raw.utf8(descriptor), 0));
  }

  /** The part of this place's text that stands between a prefix and a suffix. */
  Utf8Location wrapText(String partName, String prefix, String validPart, String suffix) {
    return new Utf8Location(
        partName, item, validPart, (raw, text) -> holder.accept(raw, prefix + text + suffix));
  }

  Case buildRejectedCase(Text text) {
    return buildRejectedCase(text, Math.max(52, item.firstVersion()), "");
  }

  Case buildRejectedCase(Text text, int version) {
    return buildRejectedCase(text, version, " v" + version);
  }

  private Case buildRejectedCase(Text text, int version, String suffix) {
    return FormatOutcomes.buildRejectedCase(
        text.clause(),
        item,
        text.label() + " in " + name + suffix,
        buildClassWithText(text.text(), version),
        buildClassWithText(validText, version));
  }

  Case buildAcceptedCase(Text text) {
    return FormatOutcomes.buildAcceptedCase(
        text.clause(),
        text.label() + " in " + name,
        buildClassWithText(text.text(), Math.max(52, item.firstVersion())));
  }

  Case buildAcceptedCase(Text text, int version) {
    return FormatOutcomes.buildAcceptedCase(
        text.clause(),
        text.label() + " in " + name + " v" + version,
        buildClassWithText(text.text(), version));
  }

  Case buildUnspecifiedCase(Text text) {
    return buildOptionallyRejectedCase(
        text.clause(),
        text.label() + " in " + name,
        buildClassWithText(text.text(), Math.max(52, item.firstVersion())));
  }

  private ClassUnderTest buildClassWithText(String text, int version) {
    return ofClass(version, raw -> holder.accept(raw, text));
  }
}
