package org.jvmtck.generators.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.DOUBLE;
import static org.jvmtck.generators.dsl.RawClass.DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.FLOAT;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.INVOKE_DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.LONG;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHOD_HANDLE;
import static org.jvmtck.generators.dsl.RawClass.STRING;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The constant pool of a class being disassembled. An entry is printed symbolically if the
 * assembler resolves that text to the same index, and as {@code #INDEX} otherwise.
 */
final class ConstantPoolPrinter {
  private final ByteBuffer file;
  private final int[] tags;
  private final int[] offsets;
  private final @Nullable String[] formattedContents;
  private final Set<String> distinctEntries = new HashSet<>();
  private final BitSet duplicates = new BitSet();
  private final BitSet referenced = new BitSet();
  private int count = 1;

  /** Whether some part of the text depends on the indices of the constants. */
  private boolean dependsOnIndices;

  ConstantPoolPrinter(ByteBuffer file, int declaredCount) {
    this.file = file;
    this.tags = new int[declaredCount + 2];
    this.offsets = new int[declaredCount + 2];
    this.formattedContents = new String[declaredCount + 2];
  }

  /** The {@code constant_pool_count} of the entries that have been read. */
  int getCount() {
    return count;
  }

  /** Reads the entry at the file's position. Returns false, and stays there, if it is malformed. */
  boolean readEntry() {
    int start = file.position();
    int tag = file.hasRemaining() ? file.get(start) : 0;
    if (tag <= 0
        || tag >= Constant.KEYWORDS.size()
        || Constant.KEYWORDS.get(tag).equals("-")
        || file.remaining() < 3) {
      return false;
    }
    int size =
        tag == UTF8
            ? 3 + file.getChar(start + 1)
            : 1 + Constant.getNumberSize(tag) + 2 * Constant.getOperandTags(tag).size();
    if (size > file.remaining() || count + Constant.getSlotCount(tag) > 0xffff) {
      return false;
    }
    file.position(start + size);
    tags[count] = tag;
    offsets[count] = start + 1;
    duplicates.set(count, !distinctEntries.add(readBytes(start, size)));
    count += Constant.getSlotCount(tag);
    return true;
  }

  void requireIndices() {
    dependsOnIndices = true;
  }

  private int getTag(int index) {
    return index < count ? tags[index] : 0;
  }

  private int getOperand(int index, int operand) {
    return file.getChar(offsets[index] + Constant.getNumberSize(tags[index]) + 2 * operand);
  }

  private String getBytes(int index) {
    return readBytes(offsets[index] + 2, file.getChar(offsets[index]));
  }

  private String readBytes(int start, int length) {
    return new String(file.array(), file.arrayOffset() + start, length, ISO_8859_1);
  }

  /** The bytes of the Utf8 constant at {@code index}, or an empty string if there is none. */
  String findUtf8(int index) {
    return getTag(index) == UTF8 ? getBytes(index) : "";
  }

  /**
   * The name under which the assembler stores a class whose {@code this_class} is {@code index}.
   */
  @Nullable String findClassName(int index) {
    return isSymbolic(index, CLASS) ? ModifiedUtf8.decode(getBytes(getOperand(index, 0))) : null;
  }

  /**
   * Whether the entry has {@code tag}, and it and its operands are well formed and not duplicates.
   */
  boolean isSymbolic(int index, int tag) {
    if (tag == 0 || getTag(index) != tag || duplicates.get(index)) {
      return false;
    }
    if (tag == METHOD_HANDLE) {
      int member = getOperand(index, 0);
      return getTag(member) >= FIELDREF
          && getTag(member) <= INTERFACE_METHODREF
          && isSymbolic(member, getTag(member));
    }
    List<Integer> operandTags = Constant.getOperandTags(tag);
    for (int i = 0; i < operandTags.size(); i++) {
      if (!isSymbolic(getOperand(index, i), operandTags.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Notes a use of an entry that the text implies, such as the name of a standard attribute. */
  void markReferenced(int index) {
    referenced.set(index);
  }

  /** Formats an operand that should have {@code tag}, without a keyword; or any, for tag 0. */
  String formatOperand(int index, int tag) {
    if (tag == Constant.INDEX) {
      return formatAny(index);
    }
    referenced.set(index);
    return isSymbolic(index, tag) ? formatContents(index) : formatIndex(index);
  }

  private String formatAny(int index) {
    int tag = getTag(index);
    referenced.set(index);
    if (!isSymbolic(index, tag)) {
      return formatIndex(index);
    }
    if (tag == STRING) {
      return TextOutput.quoteBytes(getBytes(getOperand(index, 0)));
    }
    String contents = formatContents(index);
    boolean isLiteral =
        tag >= INTEGER
            && tag <= DOUBLE
            && !contents.startsWith("0x")
            && !contents.endsWith("Infinity")
            && !contents.equals("NaN");
    return isLiteral
        ? contents + List.of("", "f", "L", "d").get(tag - INTEGER)
        : Constant.KEYWORDS.get(tag) + " " + contents;
  }

  /** An int literal is read as another type where a long, float or double is expected. */
  String formatWithKeywordIfInt(int index) {
    return isSymbolic(index, INTEGER) ? "Int " + formatOperand(index, INTEGER) : formatAny(index);
  }

  /** Formats the operand of an instruction that expects {@code tag}, as one word if possible. */
  String formatMember(int index, int tag) {
    int actualTag = getTag(index);
    if ((actualTag == tag || (tag == METHODREF && actualTag == INTERFACE_METHODREF))
        && isSymbolic(index, actualTag)) {
      String owner = getBytes(getOperand(getOperand(index, 0), 0));
      String name = getBytes(getOperand(getOperand(index, 1), 0));
      String separator = tag == FIELDREF ? ":" : "";
      String word = owner + "." + name + separator + getBytes(getOperand(getOperand(index, 1), 1));
      if (TextOutput.isPlainName(word)
          && word.indexOf(tag == FIELDREF ? ':' : '(') == owner.length() + 1 + name.length()
          && name.indexOf('.') < 0
          && name.indexOf('/') < 0) {
        referenced.set(index);
        return actualTag == tag ? word : word + " interface";
      }
    }
    return formatAny(index);
  }

  private String formatIndex(int index) {
    dependsOnIndices |= index != 0;
    return "#" + index;
  }

  private String formatContents(int index) {
    String contents = formattedContents[index];
    if (contents == null) {
      contents = formatEntry(index, true);
      formattedContents[index] = contents;
    }
    return contents;
  }

  private String formatEntry(int index, boolean hasSymbolicOperands) {
    int tag = tags[index];
    int offset = offsets[index];
    List<String> words = new ArrayList<>(2);
    switch (tag) {
      case UTF8 -> {
        String bytes = getBytes(index);
        words.add(TextOutput.isPlainName(bytes) ? bytes : TextOutput.quoteBytes(bytes));
      }
      case INTEGER -> words.add(Integer.toString(file.getInt(offset)));
      case LONG -> words.add(Long.toString(file.getLong(offset)));
      case FLOAT -> {
        int bits = file.getInt(offset);
        float value = Float.intBitsToFloat(bits);
        words.add(
            Float.floatToIntBits(value) == bits
                ? Float.toString(value)
                : "0x" + Integer.toHexString(bits));
      }
      case DOUBLE -> {
        long bits = file.getLong(offset);
        double value = Double.longBitsToDouble(bits);
        words.add(
            Double.doubleToLongBits(value) == bits
                ? Double.toString(value)
                : "0x" + Long.toHexString(bits));
      }
      case METHOD_HANDLE -> {
        int kind = Byte.toUnsignedInt(file.get(offset));
        words.add(
            kind >= 1 && kind <= Constant.HANDLE_KINDS.size()
                ? Constant.HANDLE_KINDS.get(kind - 1)
                : Integer.toString(kind));
      }
      case DYNAMIC, INVOKE_DYNAMIC -> words.add(Integer.toString(file.getChar(offset)));
      default -> {}
    }
    List<Integer> operandTags = Constant.getOperandTags(tag);
    for (int i = 0; i < operandTags.size(); i++) {
      int operand = getOperand(index, i);
      words.add(hasSymbolicOperands ? formatOperand(operand, operandTags.get(i)) : "#" + operand);
    }
    return words.size() == 1 ? words.getFirst() : String.join(" ", words);
  }

  /**
   * Prints every entry with its index or, in the readable form, only the entries that nothing uses.
   */
  void printDefinitions(Disassembler.Form form, TextOutput out) {
    boolean printsIndices =
        form == Disassembler.Form.EXACT || dependsOnIndices || !areAllSymbolic();
    for (int index = 1; index < count && !printsIndices; index++) {
      for (int i = 0; i < Constant.getOperandTags(tags[index]).size(); i++) {
        referenced.set(getOperand(index, i));
      }
    }
    boolean isFirst = true;
    for (int index = 1; index < count; index += Constant.getSlotCount(tags[index])) {
      if (printsIndices || !referenced.get(index)) {
        (isFirst ? out.addBlankLine() : out)
            .beginLine(printsIndices ? ".const #" + index + " =" : ".const")
            .addWord(Constant.KEYWORDS.get(tags[index]))
            .addWord(
                tags[index] == UTF8 ? formatContents(index) : formatEntry(index, !printsIndices));
        isFirst = false;
      }
    }
  }

  private boolean areAllSymbolic() {
    return IntStream.range(1, count)
        .allMatch(index -> tags[index] == 0 || isSymbolic(index, tags[index]));
  }
}
