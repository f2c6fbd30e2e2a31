package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.tck.cases.format.AttributeLocation.MAX_LOCALS;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.CODE_LENGTH;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The attributes for debuggers (4.7.10 to 4.7.14). */
final class DebugAttributeCases extends CaseProvider {
  private static final String LINES = "LineNumberTable";
  private static final String PLAIN = "LocalVariableTable";
  private static final String GENERIC = "LocalVariableTypeTable";

  /** An entry of either table of local variables. */
  private record Variable(int start, int length, String name, String type, int slot) {}

  private record Table(String name, List<Variable> variables) {}

  private static final Variable FIRST = new Variable(0, 3, "a", "LOther;", 1);
  private static final Variable SECOND = new Variable(0, 3, "b", "LOther;", 2);

  @Override
  protected void addCases() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put("empty", "");
    files.put("path", "/a/../b\\c.kt");
    files.put("wide characters", "\0\u20ac;[");
    files.forEach((label, file) ->
        add(
            buildAcceptedCase(
                SOURCE_FILE_READ,
                "source file " + label,
                AttributeLocation.CLASS.buildClassWithAttribute(
                    52, "SourceFile", raw -> encodeU2(raw.utf8(file))))));
    for (int length : new int[] {0, 1, 70000}) {
      add(
          buildAcceptedCase(
              SOURCE_DEBUG_EXTENSION_NO_EFFECT,
              "text of " + length + " bytes",
              AttributeLocation.CLASS.buildClassWithAttribute(
                  49,
                  "SourceDebugExtension",
                  raw -> new Bytes().raw("a".repeat(length).getBytes(StandardCharsets.US_ASCII)))));
    }
    add(
        buildOptionallyRejectedCase(
            SOURCE_DEBUG_EXTENSION_NO_EFFECT,
            "bytes that are no text",
            AttributeLocation.CLASS.buildClassWithAttribute(
                52, "SourceDebugExtension", raw -> new Bytes().u1(0, 0xff, 0x80))));
    addLineNumberCases();
    for (int version : new int[] {45, 52}) {
      addBoundCases(PLAIN, version, LOCAL_VARIABLE_START, LOCAL_VARIABLE_END, LOCAL_VARIABLE_INDEX);
      for (String wide : List.of("J", "D")) {
        add(
            buildRejectedCase(
                LOCAL_VARIABLE_SECOND_SLOT,
                wide + " in the last slot v" + version,
                buildVariableSlotClass(version, wide, MAX_LOCALS - 1),
                buildVariableSlotClass(version, wide, MAX_LOCALS - 2)));
      }
    }
    for (int version : new int[] {49, 52}) {
      addBoundCases(
          GENERIC,
          version,
          LOCAL_VARIABLE_TYPE_START,
          LOCAL_VARIABLE_TYPE_END,
          LOCAL_VARIABLE_TYPE_INDEX);
    }
    add(
        buildAcceptedCase(
            LOCAL_VARIABLE_SECOND_SLOT,
            "array of long in the last slot",
            buildVariableSlotClass(52, "[J", MAX_LOCALS - 1)));
    add(
        buildAcceptedCase(
            LOCAL_VARIABLE_DESCRIPTOR,
            "type that the slot never holds",
            buildVariableSlotClass(52, "LMissing;", 0)));
    addVariableTableCases();
    addTypeTableCases();
  }

  private void addLineNumberCases() {
    for (int version : new int[] {45, 52}) {
      for (int start : new int[] {CODE_LENGTH, 65535}) {
        add(
            buildRejectedCase(
                LINE_NUMBER_START,
                "line at " + start + " v" + version,
                buildLineNumberClass(version, encodeU2(2, 0, 1, start, 2)),
                buildLineNumberClass(version, encodeU2(2, 0, 1, CODE_LENGTH - 1, 2))));
      }
    }
    add(
        buildAcceptedCase(
            LINE_NUMBER_START,
            "line inside an instruction",
            buildLineNumberClass(52, encodeU2(1, 1, 1))));
    add(
        buildAcceptedCase(
            LINE_NUMBERS_ANY_ARRANGEMENT, "no lines", buildLineNumberClass(52, encodeU2(0))));
    add(
        buildAcceptedCase(
            LINE_NUMBERS_ANY_ARRANGEMENT,
            "lines in descending order",
            buildLineNumberClass(52, encodeU2(3, 5, 1, 3, 2, 0, 3))));
    add(
        buildAcceptedCase(
            LINE_NUMBERS_ANY_ARRANGEMENT,
            "two lines at one offset",
            buildLineNumberClass(52, encodeU2(2, 0, 1, 0, 2))));
    add(
        buildAcceptedCase(
            LINE_NUMBERS_ANY_ARRANGEMENT,
            "lines 0 and 65535",
            buildLineNumberClass(52, encodeU2(2, 0, 0, 3, 65535))));
    add(
        buildAcceptedCase(
            LINE_NUMBERS_ANY_ARRANGEMENT,
            "three tables",
            buildLineNumberClass(52, encodeU2(1, 3, 1), encodeU2(0), encodeU2(1, 3, 1))));
  }

  private static ClassUnderTest buildLineNumberClass(int version, Bytes... tables) {
    return AttributeLocation.CODE.buildClassWithAttribute(
        version, raw -> Stream.of(tables).map(table -> raw.attribute(LINES, table)).toList());
  }

  private void addBoundCases(String table, int version, Clause start, Clause end, Clause index) {
    String v = " v" + version;
    ClassUnderTest twin = buildVariableRangeClass(table, version, 0, CODE_LENGTH, MAX_LOCALS - 1);
    add(
        buildRejectedCase(
            start,
            "empty range at the end" + v,
            buildVariableRangeClass(table, version, CODE_LENGTH, 0, 1),
            twin));
    add(
        buildRejectedCase(
            start,
            "start of 65535" + v,
            buildVariableRangeClass(table, version, 65535, 1, 1),
            twin));
    add(
        buildRejectedCase(
            end,
            "range a byte too long" + v,
            buildVariableRangeClass(table, version, 0, CODE_LENGTH + 1, 1),
            twin));
    add(
        buildRejectedCase(
            end,
            "range whose end wraps to zero" + v,
            buildVariableRangeClass(table, version, 3, 65533, 1),
            twin));
    add(
        buildRejectedCase(
            index,
            "slot of max locals" + v,
            buildVariableRangeClass(table, version, 0, 3, MAX_LOCALS),
            twin));
    add(
        buildRejectedCase(
            index, "slot 65535" + v, buildVariableRangeClass(table, version, 0, 3, 65535), twin));
    add(
        buildAcceptedCase(
            end, "empty range" + v, buildVariableRangeClass(table, version, 3, 0, 1)));
  }

  private static ClassUnderTest buildVariableRangeClass(
      String table, int version, int start, int length, int slot) {
    return buildVariableTableClass(
        version, createTable(table, FIRST, new Variable(start, length, "v", "LOther;", slot)));
  }

  private static ClassUnderTest buildVariableSlotClass(int version, String type, int slot) {
    return buildVariableTableClass(
        version, createTable(PLAIN, new Variable(0, 3, "v", type, slot)));
  }

  private void addVariableTableCases() {
    Clause any = LOCAL_VARIABLES_ANY_ARRANGEMENT;
    ClassUnderTest twoTables =
        buildVariableTableClass(52, createTable(PLAIN, SECOND), createTable(PLAIN, FIRST));
    add(buildAcceptedCase(any, "no variables", buildVariableTableClass(52, createTable(PLAIN))));
    add(buildAcceptedCase(any, "two tables", twoTables));
    add(
        buildAcceptedCase(
            any,
            "one variable in two ranges",
            buildVariableTableClass(
                52, createTable(PLAIN, new Variable(4, 1, "a", "LOther;", 1), FIRST))));
    add(
        buildAcceptedCase(
            any,
            "one name in two slots",
            buildVariableTableClass(
                52, createTable(PLAIN, FIRST, new Variable(0, 3, "a", "LOther;", 2)))));
    add(
        buildAcceptedCase(
            any,
            "one slot reused",
            buildVariableTableClass(
                52, createTable(PLAIN, FIRST, new Variable(3, 2, "b", "I", 1)))));
    add(
        buildOptionallyRejectedCase(
            LOCAL_VARIABLE_ONCE,
            "variable twice in one table",
            buildVariableTableClass(52, createTable(PLAIN, FIRST, FIRST))));
    Variable elsewhere = new Variable(0, 3, "a", "LOther;", 3);
    add(
        buildRejectedCase(
            LOCAL_VARIABLE_ONCE,
            "variable last in each of two tables",
            buildVariableTableClass(
                52, createTable(PLAIN, FIRST, SECOND), createTable(PLAIN, elsewhere, SECOND)),
            buildVariableTableClass(
                52, createTable(PLAIN, SECOND, FIRST), createTable(PLAIN, elsewhere))));
    for (int version : new int[] {48, 49, 52}) {
      add(
          buildRejectedCase(
              LOCAL_VARIABLE_ONCE,
              "variable in two tables v" + version,
              buildVariableTableClass(
                  version, createTable(PLAIN, FIRST), createTable(PLAIN, FIRST)),
              buildVariableTableClass(
                  version, createTable(PLAIN, FIRST), createTable(PLAIN, SECOND))));
    }
  }

  private void addTypeTableCases() {
    Clause any = LOCAL_VARIABLE_TYPES_ANY_ARRANGEMENT;
    Table both = createTable(PLAIN, FIRST, SECOND);
    ClassUnderTest twoTables =
        buildVariableTableClass(
            52, both, createTable(GENERIC, SECOND), createTable(GENERIC, FIRST));
    add(buildAcceptedCase(any, "no variables", buildVariableTableClass(52, createTable(GENERIC))));
    add(buildAcceptedCase(any, "two tables", twoTables));
    add(
        buildAcceptedCase(
            any,
            "before the plain table",
            buildVariableTableClass(52, createTable(GENERIC, FIRST), both)));
    add(
        buildAcceptedCase(
            LOCAL_VARIABLE_TYPE_SIGNATURE,
            "type arguments",
            buildVariableTableClass(
                52,
                both,
                createTable(GENERIC, new Variable(0, 3, "a", "LOther<TT;*>.In<+[I>;", 1)))));
    add(
        buildOptionallyRejectedCase(
            LOCAL_VARIABLE_TYPE_SIGNATURE,
            "malformed signature",
            buildVariableTableClass(
                52, both, createTable(GENERIC, new Variable(0, 3, "a", "L<", 1)))));
    add(
        buildOptionallyRejectedCase(
            LOCAL_VARIABLE_TYPE_IN_BOTH_TABLES,
            "variable in no plain table",
            buildVariableTableClass(52, createTable(PLAIN, FIRST), createTable(GENERIC, SECOND))));
    add(
        buildOptionallyRejectedCase(
            LOCAL_VARIABLE_TYPE_ONCE,
            "variable twice in one table",
            buildVariableTableClass(52, both, createTable(GENERIC, FIRST, FIRST))));
    add(
        buildRejectedCase(
            LOCAL_VARIABLE_TYPE_ONCE,
            "variable in two tables",
            buildVariableTableClass(
                52, both, createTable(GENERIC, FIRST), createTable(GENERIC, FIRST)),
            twoTables));
  }

  private static Table createTable(String name, Variable... variables) {
    return new Table(name, List.of(variables));
  }

  private static ClassUnderTest buildVariableTableClass(int version, Table... tables) {
    return AttributeLocation.CODE.buildClassWithAttribute(
        version, raw -> Stream.of(tables).map(table -> toAttribute(raw, table)).toList());
  }

  private static RawAttribute toAttribute(RawClass raw, Table table) {
    Bytes contents = encodeU2(table.variables().size());
    for (Variable variable : table.variables()) {
      contents.u2(
          variable.start(),
          variable.length(),
          raw.utf8(variable.name()),
          raw.utf8(variable.type()),
          variable.slot());
    }
    return raw.attribute(table.name(), contents);
  }
}
