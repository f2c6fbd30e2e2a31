package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jvmtck.spec.Opcode;

/** Prints instructions so that {@link InstructionAssembler} gives the same bytes. */
final class InstructionDisassembler {
  private final ConstantPoolPrinter pool;
  private final ByteBuffer code;
  private final LongFunction<String> labels;
  private final TextOutput out;

  InstructionDisassembler(
      ConstantPoolPrinter pool, ByteBuffer code, LongFunction<String> labels, TextOutput out) {
    this.pool = pool;
    this.code = code;
    this.labels = labels;
    this.out = out;
  }

  private int getByte(int position) {
    return Byte.toUnsignedInt(code.get(position));
  }

  /** Whether the instruction at {@code pc} is a branch or a switch. */
  boolean hasTargets(int pc) {
    return OperandFormat.of(getByte(pc)).hasTargets() && InstructionDecoder.getLength(code, pc) > 0;
  }

  void printInstruction(int pc) {
    int opcode = getByte(pc);
    int length = InstructionDecoder.getLength(code, pc);
    if (length == 0) {
      out.beginLine(".u1")
          .addWord(Opcode.isDefined(opcode) ? Opcode.mnemonic(opcode) : Integer.toString(opcode));
      return;
    }
    out.beginLine(Opcode.mnemonic(opcode));
    switch (OperandFormat.of(opcode)) {
      case NONE -> {}
      case LOCAL -> out.addNumber(getByte(pc + 1));
      case INCREMENT -> out.addNumber(getByte(pc + 1)).addNumber(code.get(pc + 2));
      case WIDENED -> {
        out.addWord(Opcode.mnemonic(getByte(pc + 1))).addNumber(code.getChar(pc + 2));
        if (getByte(pc + 1) == Opcode.IINC) {
          out.addNumber(code.getShort(pc + 4));
        }
      }
      case IMMEDIATE -> out.addNumber(length == 2 ? code.get(pc + 1) : code.getShort(pc + 1));
      case ARRAY_TYPE -> {
        int index = getByte(pc + 1) - OperandFormat.FIRST_ARRAY_TYPE;
        boolean isDefined = index >= 0 && index < OperandFormat.ARRAY_TYPES.size();
        out.addWord(
            isDefined ? OperandFormat.ARRAY_TYPES.get(index) : Integer.toString(getByte(pc + 1)));
      }
      case BRANCH ->
          out.addWord(
              labels.apply(
                  (long) pc + (length == 3 ? code.getShort(pc + 1) : code.getInt(pc + 1))));
      case CONSTANT -> {
        int index = length == 2 ? getByte(pc + 1) : code.getChar(pc + 1);
        out.addWord(
            opcode == Opcode.LDC2_W
                ? pool.formatWithKeywordIfInt(index)
                : pool.formatOperand(index, Constant.INDEX));
      }
      case CLASS_NAME -> out.addWord(pool.formatOperand(code.getChar(pc + 1), CLASS));
      case CLASS_AND_DIMENSIONS ->
          out.addWord(pool.formatOperand(code.getChar(pc + 1), CLASS)).addNumber(getByte(pc + 3));
      case FIELD -> out.addWord(pool.formatMember(code.getChar(pc + 1), FIELDREF));
      case METHOD -> out.addWord(pool.formatMember(code.getChar(pc + 1), METHODREF));
      case INTERFACE_METHOD -> {
        out.addWord(pool.formatMember(code.getChar(pc + 1), INTERFACE_METHODREF))
            .addNumber(getByte(pc + 3));
        if (getByte(pc + 4) != 0) {
          out.addNumber(getByte(pc + 4));
        }
      }
      case CALL_SITE -> {
        out.addWord(pool.formatOperand(code.getChar(pc + 1), Constant.INDEX));
        if (code.getChar(pc + 3) != 0) {
          out.addNumber(getByte(pc + 3)).addNumber(getByte(pc + 4));
        }
      }
      case TABLE, LOOKUP -> printSwitch(opcode == Opcode.TABLESWITCH, pc, pc + length);
    }
  }

  private void printSwitch(boolean isTable, int pc, int end) {
    int table = InstructionDecoder.getTableStart(pc);
    if (isTable) {
      out.addNumber(code.getInt(table + 4));
    }
    byte[] padding = new byte[OperandFormat.getPaddingSize(pc)];
    code.get(pc + 1, padding);
    if (!Arrays.equals(padding, new byte[padding.length])) {
      out.addWord(TextOutput.formatHex(padding));
    }
    // In both forms the first target is 12 bytes into the table.
    for (int position = table + 12; position < end; position += isTable ? 4 : 8) {
      out.beginLine(
          (isTable ? "  " : "  " + code.getInt(position - 4) + ": ")
              + labels.apply((long) pc + code.getInt(position)));
    }
    out.beginLine("  default:").addWord(labels.apply((long) pc + code.getInt(table)));
  }
}
