package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.tck.cases.format.ConstantKind.*;
import static org.jvmtck.tck.cases.format.Structures.addBootstrapMethod;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.format.InvalidIndices.Item;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Every item of an attribute that is an index into the constant pool (4.7). */
final class AttributeIndexCases extends CaseProvider {
  private static final Set<ConstantKind> REFERENCES =
      EnumSet.of(
          UTF8,
          CLASS,
          NAME_AND_TYPE,
          FIELDREF,
          METHODREF,
          INTERFACE_METHODREF,
          METHOD_HANDLE,
          METHOD_TYPE);

  private static final Set<ConstantKind> VALUES =
      EnumSet.of(UTF8, CLASS, STRING, INTEGER, FLOAT, LONG, DOUBLE);

  private final InvalidIndices invalidIndices = new InvalidIndices(this);

  @Override
  protected void addCases() {
    addCriticalAttributeCases();
    addClassAttributeCases();
    addCodeAttributeCases();
  }

  private void addCriticalAttributeCases() {
    for (String type : List.of("I", "S", "C", "B", "Z")) {
      addConstantValueCases(CONSTANT_VALUE_INT, type, INTEGER);
    }
    addConstantValueCases(CONSTANT_VALUE_FLOAT, "F", FLOAT);
    addConstantValueCases(CONSTANT_VALUE_LONG, "J", LONG);
    addConstantValueCases(CONSTANT_VALUE_DOUBLE, "D", DOUBLE);
    addConstantValueCases(CONSTANT_VALUE_STRING, "Ljava/lang/String;", STRING);

    Item handle =
        new Item(
            BOOTSTRAP_METHOD_HANDLE,
            "bootstrap method",
            METHOD_HANDLE::addSample,
            (raw, i) ->
                AttributeLocation.CLASS.addAttribute(raw, "BootstrapMethods", encodeU2(1, i, 0)));
    invalidIndices.addOutOfRangeCases(handle, true);
    invalidIndices.addKindMismatchCases(handle, REFERENCES, EnumSet.of(METHOD_HANDLE));
    Item argument =
        new Item(
            BOOTSTRAP_ARGUMENT_LOADABLE,
            "last static argument",
            STRING::addSample,
            (raw, i) -> addBootstrapMethod(raw, INTEGER.addSample(raw), i));
    invalidIndices.addOutOfRangeCases(argument, true);
    invalidIndices.addKindMismatchCases(
        argument, REFERENCES, EnumSet.of(CLASS, METHOD_HANDLE, METHOD_TYPE));

    invalidIndices.addIndexCases(
        CLASS,
        createClassAttributeItem(
            NEST_HOST_CLASS, "host", CLASS, "NestHost", (raw, i) -> encodeU2(i)));
    invalidIndices.addIndexCases(
        CLASS,
        createClassAttributeItem(
            NEST_MEMBERS_CLASS,
            "last member",
            CLASS,
            "NestMembers",
            AttributeIndexCases::encodeTwoEntryTable));
    invalidIndices.addIndexCases(
        CLASS,
        createClassAttributeItem(
            PERMITTED_SUBCLASSES_CLASS,
            "last subclass",
            CLASS,
            "PermittedSubclasses",
            AttributeIndexCases::encodeTwoEntryTable));
  }

  private void addConstantValueCases(Clause clause, String type, ConstantKind kind) {
    Item item =
        new Item(
            clause,
            "value of " + type,
            kind::addSample,
            (raw, i) ->
                addField(raw, ACC_STATIC, "f", type)
                    .attributes
                    .add(raw.attribute("ConstantValue", encodeU2(i))));
    if (kind != INTEGER || type.equals("I")) {
      invalidIndices.addOutOfRangeCases(item, true);
    }
    invalidIndices.addKindMismatchCases(item, VALUES, EnumSet.of(kind));
  }

  private void addClassAttributeCases() {
    invalidIndices.addIndexCases(
        CLASS,
        new Item(
            EXCEPTIONS_CLASS,
            "last exception",
            CLASS::addSample,
            (raw, i) ->
                AttributeLocation.METHOD.addAttribute(
                    raw, "Exceptions", encodeTwoEntryTable(raw, i))));
    invalidIndices.addIndexCases(
        CLASS,
        createClassAttributeItem(
            INNER_CLASS_INDEX,
            "inner class",
            CLASS,
            "InnerClasses",
            (raw, i) -> encodeU2(1, i, raw.thisClass, raw.utf8("In"), 0)));
    invalidIndices.addOptionalIndexCases(
        CLASS,
        createClassAttributeItem(
            INNER_CLASS_OUTER,
            "outer class",
            CLASS,
            "InnerClasses",
            (raw, i) -> encodeU2(1, raw.classInfo("Other$In"), i, raw.utf8("In"), 0)));
    invalidIndices.addOptionalIndexCases(
        UTF8,
        createClassAttributeItem(
            INNER_CLASS_NAME,
            "inner name",
            UTF8,
            "InnerClasses",
            (raw, i) -> encodeU2(1, raw.classInfo("Test$1Other"), 0, i, 0)));
    invalidIndices.addIndexCases(
        CLASS,
        createClassAttributeItem(
            ENCLOSING_METHOD_CLASS,
            "enclosing class",
            CLASS,
            "EnclosingMethod",
            (raw, i) -> encodeU2(i, 0)));
    invalidIndices.addOptionalIndexCases(
        NAME_AND_TYPE,
        createClassAttributeItem(
            ENCLOSING_METHOD_METHOD,
            "enclosing method",
            NAME_AND_TYPE,
            "EnclosingMethod",
            (raw, i) -> encodeU2(CLASS.addSample(raw), i)));
    invalidIndices.addIndexCases(
        UTF8,
        createClassAttributeItem(
            SOURCE_FILE_INDEX, "source file", UTF8, "SourceFile", (raw, i) -> encodeU2(i)));
    invalidIndices.addIndexCases(
        UTF8,
        createClassAttributeItem(
            RECORD_COMPONENT_NAME,
            "component name",
            UTF8,
            "Record",
            (raw, i) -> encodeU2(1, i, raw.utf8("I"), 0)));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            RECORD_COMPONENT_DESCRIPTOR,
            "component descriptor",
            raw -> raw.utf8("I"),
            (raw, i) ->
                AttributeLocation.CLASS.addAttribute(
                    raw, "Record", encodeU2(1, raw.utf8("f"), i, 0))));
    for (AttributeLocation location : EnumSet.complementOf(EnumSet.of(AttributeLocation.CODE))) {
      Item signature =
          new Item(
              SIGNATURE_INDEX.fromVersion(location.getMinimumVersion(49)),
              "signature of " + location,
              raw -> raw.utf8(location == AttributeLocation.METHOD ? "(I)V" : "Ljava/lang/Object;"),
              (raw, i) -> location.addAttribute(raw, "Signature", encodeU2(i)));
      invalidIndices.addIndexCases(UTF8, signature);
    }
  }

  private void addCodeAttributeCases() {
    invalidIndices.addOptionalIndexCases(
        CLASS,
        new Item(
            HANDLER_CATCH_TYPE,
            "catch type",
            raw -> raw.classInfo("java/lang/Error"),
            (raw, i) ->
                CodeAttributeCases.addHandlers(raw, new int[] {0, 3, Structures.CODE_LENGTH, i})));
    addVariableCases("LocalVariableTable", LOCAL_VARIABLE_NAME, LOCAL_VARIABLE_DESCRIPTOR);
    addVariableCases(
        "LocalVariableTypeTable", LOCAL_VARIABLE_TYPE_NAME, LOCAL_VARIABLE_TYPE_SIGNATURE);
  }

  private void addVariableCases(String table, Clause ofName, Clause ofType) {
    ToIntFunction<RawClass> type = raw -> raw.utf8("LOther;");
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            ofName,
            "variable name",
            UTF8::addSample,
            (raw, i) ->
                AttributeLocation.CODE.addAttribute(
                    raw, table, encodeU2(1, 0, 3, i, type.applyAsInt(raw), 1))));
    invalidIndices.addIndexCases(
        UTF8,
        new Item(
            ofType,
            "variable type",
            type,
            (raw, i) ->
                AttributeLocation.CODE.addAttribute(
                    raw, table, encodeU2(1, 0, 3, raw.utf8("v"), i, 1))));
  }

  private static Item createClassAttributeItem(
      Clause clause,
      String name,
      ConstantKind kind,
      String attribute,
      BiFunction<RawClass, Integer, Bytes> contents) {
    return new Item(
        clause,
        name,
        kind::addSample,
        (raw, i) -> AttributeLocation.CLASS.addAttribute(raw, attribute, contents.apply(raw, i)));
  }

  private static Bytes encodeTwoEntryTable(RawClass raw, int index) {
    return encodeU2(2, raw.classInfo("First"), index);
  }
}
