package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.tck.cases.format.ConstantKind.*;
import static org.jvmtck.tck.cases.format.Structures.addDynamic;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.addMethod;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.format.InvalidIndices.Item;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Every index in a constant, in the header or in a member, and the name of an attribute (4.1 to
 * 4.7).
 */
final class IndexCases extends CaseProvider {
  private final InvalidIndices invalidIndices = new InvalidIndices(this);

  @Override
  protected void addCases() {
    addConstantIndexCases();
    addHandleIndexCases();
    addDeclarationIndexCases();
  }

  private void addConstantIndexCases() {
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            CLASS_INFO_NAME,
            "class name",
            UTF8::addSample,
            (raw, i) -> raw.constant(RawClass.CLASS, i)));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            STRING_INFO_INDEX,
            "string",
            UTF8::addSample,
            (raw, i) -> raw.constant(RawClass.STRING, i)));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            NAME_AND_TYPE_NAME,
            "name",
            UTF8::addSample,
            (raw, i) -> raw.constant(RawClass.NAME_AND_TYPE, i, raw.utf8("I"))));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            NAME_AND_TYPE_DESCRIPTOR,
            "descriptor",
            raw -> raw.utf8("I"),
            (raw, i) -> raw.constant(RawClass.NAME_AND_TYPE, raw.utf8("f"), i)));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            METHOD_TYPE_INFO_DESCRIPTOR,
            "descriptor",
            raw -> raw.utf8("()V"),
            (raw, i) -> raw.constant(RawClass.METHOD_TYPE, i)));
    addReferenceCases("fieldref", RawClass.FIELDREF, "I", FIELDREF_CLASS, FIELDREF_NAME_AND_TYPE);
    addReferenceCases(
        "methodref", RawClass.METHODREF, "()V", METHODREF_CLASS, METHODREF_NAME_AND_TYPE);
    addReferenceCases(
        "interface methodref",
        RawClass.INTERFACE_METHODREF,
        "()V",
        INTERFACE_METHODREF_CLASS,
        INTERFACE_METHODREF_NAME_AND_TYPE);
    invalidIndices.addIndexCases(
        NAME_AND_TYPE,
        new Item(
            DYNAMIC_INFO_NAME_AND_TYPE,
            "dynamic name and type",
            raw -> raw.nameAndType("c", "I"),
            (raw, i) -> addDynamic(raw, RawClass.DYNAMIC, i)));
    invalidIndices.addIndexCases(
        NAME_AND_TYPE,
        new Item(
            INVOKE_DYNAMIC_INFO_NAME_AND_TYPE,
            "call site name and type",
            NAME_AND_TYPE::addSample,
            (raw, i) -> addDynamic(raw, RawClass.INVOKE_DYNAMIC, i)));
  }

  private void addReferenceCases(
      String name, int tag, String descriptor, Clause ofClass, Clause ofNameAndType) {
    ToIntFunction<RawClass> nameAndType = raw -> raw.nameAndType("x", descriptor);
    invalidIndices.addIndexCases(
        CLASS,
        new Item(
            ofClass,
            name + " class",
            CLASS::addSample,
            (raw, i) -> raw.constant(tag, i, nameAndType.applyAsInt(raw))));
    invalidIndices.addIndexCases(
        NAME_AND_TYPE,
        new Item(
            ofNameAndType,
            name + " name and type",
            nameAndType,
            (raw, i) -> raw.constant(tag, CLASS.addSample(raw), i)));
  }

  private void addHandleIndexCases() {
    for (int kind = 1; kind <= 4; kind++) {
      addHandleCases(METHOD_HANDLE_OF_FIELD, kind, FIELDREF::addSample, EnumSet.of(FIELDREF));
    }
    addHandleCases(METHOD_HANDLE_OF_CLASS_METHOD, 5, METHODREF::addSample, EnumSet.of(METHODREF));
    addHandleCases(
        METHOD_HANDLE_OF_ANY_METHOD,
        6,
        METHODREF::addSample,
        EnumSet.of(METHODREF, INTERFACE_METHODREF));
    addHandleCases(
        METHOD_HANDLE_OF_ANY_METHOD,
        7,
        METHODREF::addSample,
        EnumSet.of(METHODREF, INTERFACE_METHODREF));
    addHandleCases(
        METHOD_HANDLE_OF_CLASS_METHOD,
        8,
        raw -> raw.memberref(RawClass.METHODREF, "Other", "<init>", "()V"),
        EnumSet.of(METHODREF, INTERFACE_METHODREF));
    addHandleCases(
        METHOD_HANDLE_OF_INTERFACE_METHOD,
        9,
        INTERFACE_METHODREF::addSample,
        EnumSet.of(INTERFACE_METHODREF));
  }

  private void addHandleCases(
      Clause clause, int kind, ToIntFunction<RawClass> right, Set<ConstantKind> exempted) {
    Item item =
        new Item(
            clause,
            "target of kind " + kind,
            right,
            (raw, i) -> Structures.addMethodHandle(raw, kind, i));
    invalidIndices.addCase(item, "is zero", raw -> 0);
    invalidIndices.addCase(item, "is the pool count", item::getPoolCount);
    invalidIndices.addKindMismatchCases(
        item,
        EnumSet.of(NAME_AND_TYPE, FIELDREF, METHODREF, INTERFACE_METHODREF, METHOD_HANDLE),
        exempted);
  }

  private void addDeclarationIndexCases() {
    invalidIndices.addIndexCases(
        CLASS,
        new Item(THIS_CLASS, "this class", raw -> raw.thisClass, (raw, i) -> raw.thisClass = i));
    invalidIndices.addOptionalIndexCases(
        CLASS,
        new Item(SUPER_CLASS, "superclass", raw -> raw.superClass, (raw, i) -> raw.superClass = i));
    invalidIndices.addIndexCases(
        CLASS,
        new Item(
            SUPERINTERFACE,
            "superinterface",
            raw -> raw.classInfo("java/lang/Cloneable"),
            (raw, i) -> raw.interfaces.add(i)));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            FIELD_NAME,
            "name",
            UTF8::addSample,
            (raw, i) -> addField(raw, 0, "f", "I").nameIndex = i));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            FIELD_DESCRIPTOR,
            "descriptor",
            raw -> raw.utf8("I"),
            (raw, i) -> addField(raw, 0, "f", "I").descriptorIndex = i));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            METHOD_NAME,
            "name",
            UTF8::addSample,
            (raw, i) -> addMethod(raw, 0, "m", "()V").nameIndex = i));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            METHOD_DESCRIPTOR,
            "descriptor",
            raw -> raw.utf8("()V"),
            (raw, i) -> addMethod(raw, 0, "m", "()V").descriptorIndex = i));
    for (AttributeLocation location : AttributeLocation.values()) {
      Item name =
          new Item(
              ATTRIBUTE_NAME.fromVersion(location.getMinimumVersion(45)),
              "attribute name in " + location,
              UTF8::addSample,
              (raw, i) -> location.addAttribute(raw, List.of(new RawAttribute(i, new byte[0]))));
      invalidIndices.addIndexCases(UTF8, name);
    }
  }
}
