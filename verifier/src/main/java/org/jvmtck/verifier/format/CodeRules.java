package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.verifier.classfile.AttributeKind.LOCAL_VARIABLE_TABLE;
import static org.jvmtck.verifier.classfile.AttributeKind.LOCAL_VARIABLE_TYPE_TABLE;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.BigEndian;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ExceptionHandler;
import org.jvmtck.verifier.classfile.ParseError;
import org.jvmtck.verifier.verdict.RejectedException;

/**
 * A Code attribute and the tables in it (JVMS 4.7.3, 4.7.12 to 4.7.14), as far as they can be
 * checked without finding where the instructions start.
 */
final class CodeRules {
  private static final int MAX_CODE_LENGTH = 65535;
  private static final int LINE_NUMBER_SIZE = 4;
  private static final int VARIABLE_SIZE = 10;
  private static final long[] NO_VARIABLES = {};

  private final FormatCheckContext context;
  private final NameRules names;
  private final DescriptorRules descriptors;
  private final AttributeShapes shapes;

  CodeRules(
      FormatCheckContext context,
      NameRules names,
      DescriptorRules descriptors,
      AttributeShapes shapes) {
    this.context = context;
    this.names = names;
    this.descriptors = descriptors;
    this.shapes = shapes;
  }

  void checkItems(Code code) {
    ParseError parseError = code.getParseError();
    if (parseError != null) {
      throw shapes.createLengthError(AttributeKind.CODE, parseError.message());
    }
    if (code.getCodeLength() == 0) {
      throw context.createError(CODE_NOT_EMPTY, "code_length is 0");
    }
    if (code.getCodeLength() > MAX_CODE_LENGTH) {
      throw context.createError(
          CODE_LENGTH_LIMIT, "code_length is " + code.getCodeLength() + ", above 65535");
    }
    for (int i = 0; i < code.getHandlerCount(); i++) {
      checkHandler(code.getHandler(i), code);
    }
  }

  private void checkHandler(ExceptionHandler handler, Code code) {
    if (handler.startPc() >= handler.endPc()) {
      throw context.createError(
          HANDLER_RANGE_NOT_EMPTY,
          "a handler's range from " + handler.startPc() + " to " + handler.endPc() + " is empty");
    }
    if (handler.endPc() > code.getCodeLength()) {
      throw createOffsetError(HANDLER_END_IN_CODE, "a handler's end_pc", handler.endPc(), code);
    }
    if (handler.handlerPc() >= code.getCodeLength()) {
      throw createOffsetError(
          HANDLER_PC_IN_CODE, "a handler's handler_pc", handler.handlerPc(), code);
    }
    context.requireTagOrZero("catch_type", handler.catchType(), CONSTANT_CLASS, HANDLER_CATCH_TYPE);
  }

  void checkLineNumbers(Attribute table, Code code) {
    int end = table.getOffset() + table.getLength();
    for (int position = shapes.checkTableLength(table, LINE_NUMBER_SIZE);
        position < end;
        position += LINE_NUMBER_SIZE) {
      if (context.readU2(position) >= code.getCodeLength()) {
        throw createOffsetError(LINE_NUMBER_START, "start_pc", context.readU2(position), code);
      }
    }
  }

  /** For a LocalVariableTable or a LocalVariableTypeTable, which have one layout. */
  void checkLocalVariables(Attribute table, Code code) {
    int end = table.getOffset() + table.getLength();
    for (int position = shapes.checkTableLength(table, VARIABLE_SIZE);
        position < end;
        position += VARIABLE_SIZE) {
      checkLocalVariable(position, table.getKind() == LOCAL_VARIABLE_TYPE_TABLE, code);
    }
  }

  private void checkLocalVariable(int position, boolean generic, Code code) {
    int startPc = context.readU2(position);
    int endPc = startPc + context.readU2(position + 2);
    int type = context.readU2(position + 6);
    int slot = context.readU2(position + 8);
    if (startPc >= code.getCodeLength()) {
      throw createOffsetError(
          generic ? LOCAL_VARIABLE_TYPE_START : LOCAL_VARIABLE_START, "start_pc", startPc, code);
    }
    if (endPc > code.getCodeLength()) {
      throw createOffsetError(
          generic ? LOCAL_VARIABLE_TYPE_END : LOCAL_VARIABLE_END, "start_pc + length", endPc, code);
    }
    names.requireFieldName(
        context.readU2(position + 4), generic ? LOCAL_VARIABLE_TYPE_NAME : LOCAL_VARIABLE_NAME);
    if (slot >= code.getMaxLocals()) {
      throw createSlotError(generic ? LOCAL_VARIABLE_TYPE_INDEX : LOCAL_VARIABLE_INDEX, slot, code);
    }
    if (generic) {
      context.requireTag("signature_index", type, CONSTANT_UTF8, LOCAL_VARIABLE_TYPE_SIGNATURE);
      return;
    }
    descriptors.requireField(type, LOCAL_VARIABLE_DESCRIPTOR);
    if (slot + 1 == code.getMaxLocals()
        && (context.getFirstByte(type) == 'J' || context.getFirstByte(type) == 'D')) {
      throw createSlotError(LOCAL_VARIABLE_SECOND_SLOT, slot + 1, code);
    }
  }

  /** Compares the entries of tables that have each passed alone. */
  void compareLocalVariables(Code code) {
    if (context.hasDeviation(LOCAL_VARIABLE_TABLES_MATCHED)) {
      matchLocalVariables(code);
    } else if (!context.hasDeviation(LOCAL_VARIABLES_MAY_REPEAT)) {
      requireOneTableEach(code, LOCAL_VARIABLE_TABLE, LOCAL_VARIABLE_ONCE);
      requireOneTableEach(code, LOCAL_VARIABLE_TYPE_TABLE, LOCAL_VARIABLE_TYPE_ONCE);
    }
  }

  private void requireOneTableEach(Code code, AttributeKind kind, Clause clause) {
    int tables = 0;
    for (int i = 0; i < code.getAttributeCount(); i++) {
      tables += code.getAttributeAt(i).getKind() == kind ? 1 : 0;
    }
    if (tables < 2) {
      return;
    }
    Set<Long> earlier = new HashSet<>();
    for (Attribute table : code.getAttributes()) {
      if (table.getKind() == kind) {
        long[] variables = new long[table.readIndex()];
        copyVariables(table, variables, 0);
        for (long variable : Arrays.stream(variables).distinct().toArray()) {
          if (!earlier.add(variable)) {
            throw createVariableError(clause, variable, "is in two tables");
          }
        }
      }
    }
  }

  private void matchLocalVariables(Code code) {
    long[] plain = collectDistinctVariables(code, LOCAL_VARIABLE_TABLE, LOCAL_VARIABLE_ONCE);
    if (plain.length == 0) {
      return;
    }
    for (long generic :
        collectDistinctVariables(code, LOCAL_VARIABLE_TYPE_TABLE, LOCAL_VARIABLE_TYPE_ONCE)) {
      if (Arrays.binarySearch(plain, generic) < 0) {
        throw createVariableError(
            LOCAL_VARIABLE_TYPE_IN_BOTH_TABLES,
            generic,
            "is in no LocalVariableTable, which HotSpot requires");
      }
    }
  }

  /** The variables of all tables of a kind, sorted. */
  private long[] collectDistinctVariables(Code code, AttributeKind kind, Clause uniquenessClause) {
    int count = 0;
    for (int i = 0; i < code.getAttributeCount(); i++) {
      count += code.getAttributeAt(i).getKind() == kind ? code.getAttributeAt(i).readIndex() : 0;
    }
    if (count == 0) {
      return NO_VARIABLES;
    }
    long[] variables = new long[count];
    int filled = 0;
    for (int i = 0; i < code.getAttributeCount(); i++) {
      if (code.getAttributeAt(i).getKind() == kind) {
        filled = copyVariables(code.getAttributeAt(i), variables, filled);
      }
    }
    Arrays.sort(variables);
    for (int i = 1; i < count; i++) {
      if (variables[i] == variables[i - 1]) {
        throw createVariableError(uniquenessClause, variables[i], "is listed twice");
      }
    }
    return variables;
  }

  /** A variable is its start_pc, length, name_index and index, which fill a long. */
  private int copyVariables(Attribute table, long[] variables, int first) {
    int next = first;
    int end = table.getOffset() + table.getLength();
    for (int position = table.getOffset() + 2; position < end; position += VARIABLE_SIZE) {
      variables[next++] =
          (BigEndian.readS8(context.bytes, position) & ~0xffffL) | context.readU2(position + 8);
    }
    return next;
  }

  private RejectedException createVariableError(Clause clause, long variable, String problem) {
    int name = (char) (variable >> Character.SIZE);
    return context.createError(
        clause, "the local variable " + context.quoteUtf8(name) + " " + problem);
  }

  private RejectedException createSlotError(Clause clause, int slot, Code code) {
    return context.createError(
        clause, "a variable occupies slot " + slot + ", but max_locals is " + code.getMaxLocals());
  }

  private RejectedException createOffsetError(Clause clause, String item, int pc, Code code) {
    return context.createError(
        clause, item + " is " + pc + ", but code_length is " + code.getCodeLength());
  }
}
