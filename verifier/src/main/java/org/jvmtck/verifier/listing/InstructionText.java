package org.jvmtck.verifier.listing;

import static org.jvmtck.spec.Opcode.*;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.BigEndian;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;

/** One instruction as text, whatever is wrong with its operands. */
public final class InstructionText {
  private static final List<String> ARRAY_TYPES =
      List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");
  private static final int FIRST_ARRAY_TYPE = 4;

  private final ConstantText constants;
  private final byte[] bytes;
  private final int start;
  private final int offset;
  private final int remainingBytes;
  private final int opcode;

  InstructionText(ClassFile file, Code code, int offset) {
    this.constants = new ConstantText(file.getConstantPool());
    this.bytes = file.getBytes();
    this.start = code.getCodeStart() + offset;
    this.offset = offset;
    this.remainingBytes = code.getCodeLength() - offset;
    this.opcode = readU1(0);
  }

  /** The instruction that starts at an offset inside the code array, on one line. */
  public static String of(ClassFile file, Code code, int offset) {
    return new InstructionText(file, code, offset).formatInstruction();
  }

  /** Whether the opcode is defined and the code array holds all of its operands. */
  boolean isComplete() {
    return Opcode.isDefined(opcode) && getLength() <= remainingBytes;
  }

  /**
   * In bytes; more than the remaining code if the instruction is truncated, or its table has no
   * size.
   */
  long getLength() {
    int table = getTableOffset();
    return switch (opcode) {
      case WIDE -> remainingBytes > 1 && readU1(1) == IINC ? 6 : 4;
      case TABLESWITCH ->
          remainingBytes < table + 12
              ? Long.MAX_VALUE
              : getTableEnd(table + 12, 4, countTableswitchEntries());
      case LOOKUPSWITCH ->
          remainingBytes < table + 8
              ? Long.MAX_VALUE
              : getTableEnd(table + 8, 8, readS4(table + 4));
      default -> Opcode.length(opcode);
    };
  }

  private static long getTableEnd(int first, int entrySize, long entries) {
    return entries < 0 ? Long.MAX_VALUE : first + entrySize * entries;
  }

  /** Where a switch's operands start, after its padding. */
  private int getTableOffset() {
    return 4 - offset % 4;
  }

  private long countTableswitchEntries() {
    return (long) readS4(getTableOffset() + 8) - readS4(getTableOffset() + 4) + 1;
  }

  String formatInstruction() {
    if (!Opcode.isDefined(opcode)) {
      return formatOpcode(opcode);
    }
    if (!isComplete()) {
      return formatOpcode(opcode) + " <operands do not fit the code array>";
    }
    String operands = formatOperands();
    return operands.isEmpty() ? formatOpcode(opcode) : formatOpcode(opcode) + " " + operands;
  }

  private static String formatOpcode(int opcode) {
    return Opcode.isDefined(opcode) ? Opcode.mnemonic(opcode) : "<opcode " + opcode + ">";
  }

  private String formatOperands() {
    return switch (opcode) {
      case BIPUSH -> Integer.toString((byte) readU1(1));
      case SIPUSH -> Integer.toString((short) readU2(1));
      case IINC -> readU1(1) + ", " + (byte) readU1(2);
      case WIDE ->
          formatOpcode(readU1(1))
              + " "
              + readU2(2)
              + (readU1(1) == IINC ? ", " + (short) readU2(4) : "");
      case NEWARRAY -> formatArrayType(readU1(1));
      case LDC -> formatConstant(readU1(1), "");
      case LDC_W, LDC2_W, NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> formatConstant(readU2(1), "");
      case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD, INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC ->
          formatConstant(readU2(1), "");
      case MULTIANEWARRAY -> formatConstant(readU2(1), ", " + readU1(3));
      case INVOKEINTERFACE, INVOKEDYNAMIC ->
          formatConstant(readU2(1), ", " + readU1(3) + ", " + readU1(4));
      case GOTO_W, JSR_W -> formatTarget(readS4(1));
      case TABLESWITCH ->
          readS4(getTableOffset() + 4) + " to " + readS4(getTableOffset() + 8) + formatDefault();
      case LOOKUPSWITCH -> readS4(getTableOffset() + 4) + " keys" + formatDefault();
      default ->
          // What is left has a branch offset, a local's index, or nothing.
          switch (Opcode.length(opcode)) {
            case 3 -> formatTarget((short) readU2(1));
            case 2 -> Integer.toString(readU1(1));
            default -> "";
          };
    };
  }

  /** Each key of a whole switch with its target; nothing for another instruction. */
  void writeSwitchArms(Consumer<String> arms) {
    int table = getTableOffset();
    if (opcode == TABLESWITCH) {
      for (int i = 0; i < (int) countTableswitchEntries(); i++) {
        arms.accept((readS4(table + 4) + i) + " -> " + formatTarget(readS4(table + 12 + 4 * i)));
      }
    } else if (opcode == LOOKUPSWITCH) {
      for (int i = 0; i < readS4(table + 4); i++) {
        arms.accept(readS4(table + 8 + 8 * i) + " -> " + formatTarget(readS4(table + 12 + 8 * i)));
      }
    }
  }

  private String formatDefault() {
    return ", default " + formatTarget(readS4(getTableOffset()));
  }

  private String formatTarget(int distance) {
    return Long.toString((long) offset + distance);
  }

  private String formatConstant(int index, String more) {
    return "#" + index + more + "  // " + constants.formatKindAndValue(index);
  }

  private static String formatArrayType(int atype) {
    int index = atype - FIRST_ARRAY_TYPE;
    return index >= 0 && index < ARRAY_TYPES.size()
        ? ARRAY_TYPES.get(index)
        : "<atype " + atype + ">";
  }

  private int readU1(int position) {
    return BigEndian.readU1(bytes, start + position);
  }

  private int readU2(int position) {
    return BigEndian.readU2(bytes, start + position);
  }

  private int readS4(int position) {
    return BigEndian.readS4(bytes, start + position);
  }
}
