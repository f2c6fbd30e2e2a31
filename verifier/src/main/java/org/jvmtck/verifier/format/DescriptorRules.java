package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_UTF8;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.verdict.RejectedException;

/** Field and method descriptors (JVMS 4.3). No constant is scanned twice. */
final class DescriptorRules {
  static final int MAX_PARAMETER_SLOTS = 255;
  static final int MAX_DIMENSIONS = 255;

  private static final int UNCHECKED = 0;
  private static final int FIELD = -1;

  private final FormatCheckContext context;
  private final ConstantPool pool;
  private final byte[] bytes;
  private final NameRules names;

  /** For each constant {@link #UNCHECKED}, {@link #FIELD}, or 1 more than a method's slots. */
  private final int[] checkResults;

  DescriptorRules(FormatCheckContext context, NameRules names) {
    this.context = context;
    this.pool = context.pool;
    this.bytes = context.bytes;
    this.names = names;
    this.checkResults = new int[pool.getCount()];
  }

  /** Requires that a descriptor_index leads to a field descriptor. */
  void requireField(int index, Clause item) {
    context.requireTag("descriptor_index", index, CONSTANT_UTF8, item);
    if (checkResults[index] != FIELD) {
      checkField(index);
      checkResults[index] = FIELD;
    }
  }

  /**
   * Requires that a descriptor_index leads to a method descriptor; returns its parameters' slots.
   */
  int requireMethod(int index, Clause item) {
    context.requireTag("descriptor_index", index, CONSTANT_UTF8, item);
    if (checkResults[index] <= UNCHECKED) {
      checkResults[index] = checkMethod(index) + 1;
    }
    return checkResults[index] - 1;
  }

  /** Whether a Utf8 constant can only be meant as a method descriptor. */
  boolean isMethodDescriptor(int index) {
    return context.getFirstByte(index) == '(';
  }

  /** For a method descriptor that has passed. */
  boolean returnsVoid(int index) {
    return bytes[getEnd(index) - 1] == 'V';
  }

  RejectedException createSlotLimitError(int slots) {
    return context.createError(
        PARAMETER_LIMIT, "the parameters occupy " + slots + " slots, above 255");
  }

  private void checkField(int index) {
    int end = getEnd(index);
    if (pool.getUtf8Length(index) == 0) {
      throw createError(index, FIELD_DESCRIPTOR_NOT_EMPTY, "is empty");
    }
    if (skipFieldType(index, pool.getUtf8Start(index), end) != end) {
      throw createError(index, FIELD_DESCRIPTOR_ONE_TYPE, "has extra characters after its type");
    }
  }

  private int checkMethod(int index) {
    if (!isMethodDescriptor(index)) {
      throw createError(index, METHOD_DESCRIPTOR_OPENS, "does not start with '('");
    }
    int end = getEnd(index);
    int position = pool.getUtf8Start(index) + 1;
    int slots = 0;
    while (position < end && bytes[position] != ')') {
      slots += bytes[position] == 'J' || bytes[position] == 'D' ? 2 : 1;
      position = skipFieldType(index, position, end);
    }
    if (position == end) {
      throw createError(index, METHOD_DESCRIPTOR_CLOSES, "has no ')' after its parameters");
    }
    if (++position == end) {
      throw createError(index, METHOD_DESCRIPTOR_HAS_RETURN, "has no return type");
    }
    if ((bytes[position] == 'V' ? position + 1 : skipFieldType(index, position, end)) != end) {
      throw createError(
          index, METHOD_DESCRIPTOR_ONE_RETURN, "has extra characters after its return type");
    }
    return slots;
  }

  /** Checks the type that starts at an offset before the constant's end, and returns its end. */
  private int skipFieldType(int index, int start, int end) {
    int position = start;
    while (position < end && bytes[position] == '[') {
      position++;
    }
    if (position - start > MAX_DIMENSIONS) {
      throw createError(
          index, ARRAY_TYPE_DIMENSIONS, "has " + (position - start) + " dimensions, above 255");
    }
    if (position == end || (position > start && bytes[position] == ')')) {
      throw createError(index, ARRAY_TYPE_HAS_COMPONENT, "has no type after a '['");
    }
    return switch (bytes[position]) {
      case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z' -> position + 1;
      case 'L' -> skipClassType(index, position, end);
      case 'V' ->
          throw createError(index, FIELD_TYPE_NOT_VOID, "has V where a value's type belongs");
      default ->
          throw createError(
              index,
              FIELD_TYPE_LETTER,
              "has no type at position " + (position - pool.getUtf8Start(index)));
    };
  }

  private int skipClassType(int index, int start, int end) {
    int semicolon = start + 1 == end ? end : names.skipClassName(index, start + 1, end);
    if (semicolon == end) {
      throw createError(index, CLASS_TYPE_TERMINATED, "has no ';' after a class name");
    }
    return semicolon + 1;
  }

  private int getEnd(int index) {
    return pool.getUtf8Start(index) + pool.getUtf8Length(index);
  }

  private RejectedException createError(int index, Clause clause, String problem) {
    return context.createError(
        clause, "the descriptor " + context.quoteUtf8(index) + " " + problem);
  }
}
