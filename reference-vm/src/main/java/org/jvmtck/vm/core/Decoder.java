package org.jvmtck.vm.core;

import static org.jvmtck.spec.Opcode.*;

import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.BigEndian;

/** Reads the operands of each instruction in a verified code array (6.5, "Format"), and wide. */
final class Decoder {
  private final byte[] code;
  private final @Nullable Instruction[] instructions;
  private final boolean isObserved;
  private int position;

  private Decoder(byte[] code, boolean isObserved) {
    this.code = code;
    this.isObserved = isObserved;
    this.instructions = new Instruction[code.length];
  }

  /** Returns an array that has each instruction at its offset, and null elsewhere. */
  static @Nullable Instruction[] decodeInstructions(byte[] code, boolean isObserved) {
    Decoder decoder = new Decoder(code, isObserved);
    while (decoder.position < code.length) {
      Instruction instruction = decoder.getInstruction(decoder.position);
      decoder.position += instruction.isWide ? 2 : 1;
      decoder.readOperands(instruction);
      if (decoder.position < code.length) {
        instruction.next = decoder.getInstruction(decoder.position);
      }
    }
    return decoder.instructions;
  }

  private Instruction getInstruction(int offset) {
    Instruction instruction = instructions[offset];
    if (instruction == null) {
      boolean isWide = BigEndian.readU1(code, offset) == WIDE;
      instruction =
          new Instruction(
              offset, BigEndian.readU1(code, isWide ? offset + 1 : offset), isWide, isObserved);
      instructions[offset] = instruction;
    }
    return instruction;
  }

  private void readOperands(Instruction instruction) {
    int opcode = instruction.opcode;
    switch (opcode) {
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET ->
          instruction.operand = instruction.isWide ? readU2() : readU1();
      case IINC -> {
        instruction.operand = instruction.isWide ? readU2() : readU1();
        instruction.secondOperand = instruction.isWide ? (short) readU2() : (byte) readU1();
      }
      case BIPUSH -> instruction.operand = (byte) readU1();
      case SIPUSH -> instruction.operand = (short) readU2();
      case LDC, NEWARRAY -> instruction.operand = readU1();
      case LDC_W,
          LDC2_W,
          GETSTATIC,
          PUTSTATIC,
          GETFIELD,
          PUTFIELD,
          NEW,
          ANEWARRAY,
          CHECKCAST,
          INSTANCEOF,
          INVOKEVIRTUAL,
          INVOKESPECIAL,
          INVOKESTATIC ->
          instruction.operand = readU2();
      case INVOKEINTERFACE, INVOKEDYNAMIC -> {
        instruction.operand = readU2();
        position += 2; // Zeros, or a count that repeats what the descriptor says.
      }
      case MULTIANEWARRAY -> {
        instruction.operand = readU2();
        instruction.secondOperand = (short) readU1();
      }
      case GOTO_W, JSR_W -> instruction.target = getInstruction(instruction.offset + readS4());
      case TABLESWITCH, LOOKUPSWITCH -> readSwitchOperands(instruction);
      default -> {
        if (instruction.isConditionalBranch() || opcode == GOTO || opcode == JSR) {
          instruction.target = getInstruction(instruction.offset + (short) readU2());
        } else if (instruction.isLoad()) { // The opcodes come in groups of four, from <n> = 0 to 3.
          instruction.operand = (opcode - ILOAD_0) % 4;
        } else if (instruction.isStore()) {
          instruction.operand = (opcode - ISTORE_0) % 4;
        }
      }
    }
  }

  private void readSwitchOperands(Instruction instruction) {
    position = (position + 3) & ~3; // Skips the padding.
    instruction.target = getInstruction(instruction.offset + readS4());
    boolean isTable = instruction.opcode == TABLESWITCH;
    int low = isTable ? readS4() : 0;
    SwitchTable table = new SwitchTable(isTable ? readS4() - low + 1 : readS4());
    for (int i = 0; i < table.matches.length; i++) {
      table.matches[i] = isTable ? low + i : readS4();
      table.targets[i] = getInstruction(instruction.offset + readS4());
    }
    instruction.attachment = table;
  }

  private int readU1() {
    return BigEndian.readU1(code, position++);
  }

  private int readU2() {
    return readU1() << 8 | readU1();
  }

  private int readS4() {
    return readU2() << 16 | readU2();
  }
}
