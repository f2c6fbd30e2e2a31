package org.jvmtck.verifier.code;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.Opcode.ALOAD;
import static org.jvmtck.spec.Opcode.ALOAD_3;
import static org.jvmtck.spec.Opcode.ASTORE;
import static org.jvmtck.spec.Opcode.ASTORE_3;
import static org.jvmtck.spec.Opcode.DLOAD;
import static org.jvmtck.spec.Opcode.DSTORE;
import static org.jvmtck.spec.Opcode.FLOAD;
import static org.jvmtck.spec.Opcode.FSTORE;
import static org.jvmtck.spec.Opcode.GOTO_W;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.IFNULL;
import static org.jvmtck.spec.Opcode.IINC;
import static org.jvmtck.spec.Opcode.ILOAD;
import static org.jvmtck.spec.Opcode.ILOAD_0;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.ISTORE_0;
import static org.jvmtck.spec.Opcode.JSR;
import static org.jvmtck.spec.Opcode.JSR_W;
import static org.jvmtck.spec.Opcode.LLOAD;
import static org.jvmtck.spec.Opcode.LOOKUPSWITCH;
import static org.jvmtck.spec.Opcode.LSTORE;
import static org.jvmtck.spec.Opcode.RET;
import static org.jvmtck.spec.Opcode.TABLESWITCH;
import static org.jvmtck.spec.Opcode.WIDE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LAST_INSTRUCTION_COMPLETE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOOKUPSWITCH_LENGTH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.TABLESWITCH_LENGTH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.TABLESWITCH_LOW_HIGH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.UNDEFINED_OPCODE;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_MODIFIED_OPCODE;
import static org.jvmtck.spec.clauses.InstructionSetClauses.RESERVED_OPCODE;

import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.BigEndian;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;

/**
 * One method's code, read in place. {@link #findInstructions} checks the layout (JVMS 4.9.1); after
 * that, every operand of every instruction is known to lie inside the code.
 */
public final class MethodCode {
  private static final int STATIC_CLINIT_VERSION = 51;
  private static final int BREAKPOINT = 202;
  private static final int IMPDEP1 = 254;

  /** By opcode; 0 if the length varies or the opcode is undefined. */
  private static final byte[] LENGTHS = new byte[256];

  /** By opcode, the least max_locals under which an instruction meets all static constraints. */
  private static final int[] REQUIRED_MAX_LOCALS = new int[256];

  static {
    for (int opcode = 0; Opcode.isDefined(opcode); opcode++) {
      LENGTHS[opcode] = (byte) Opcode.length(opcode);
      if (Opcode.length(opcode) != 1) {
        REQUIRED_MAX_LOCALS[opcode] = Integer.MAX_VALUE;
      }
    }
    for (int form = 0; form <= ALOAD_3 - ILOAD_0; form++) {
      int load = ILOAD + form / 4;
      int locals = form % 4 + (load == LLOAD || load == DLOAD ? 2 : 1);
      REQUIRED_MAX_LOCALS[ILOAD_0 + form] = locals;
      REQUIRED_MAX_LOCALS[ISTORE_0 + form] = locals;
    }
  }

  final Member method;
  final Code attribute;
  final int length;
  private final byte[] bytes;
  private final int start;
  private final boolean[] startsInstruction;

  public MethodCode(Member method, Code attribute) {
    this.method = method;
    this.attribute = attribute;
    this.length = attribute.getCodeLength();
    this.bytes = attribute.getConstantPool().getBytes();
    this.start = attribute.getCodeStart();
    this.startsInstruction = new boolean[length];
  }

  boolean isConstructor() {
    return method.getConstantPool().utf8Equals(method.getNameIndex(), "<init>");
  }

  /** An old class initializer has no receiver, whatever its flags say (2.9.2). */
  boolean hasReceiver(int majorVersion) {
    return !method.hasAnyFlag(AccessFlags.ACC_STATIC)
        && (majorVersion >= STATIC_CLINIT_VERSION
            || !method.getConstantPool().utf8Equals(method.getNameIndex(), "<clinit>"));
  }

  public int readU1(int offset) {
    return BigEndian.readU1(bytes, start + offset);
  }

  public int readU2(int offset) {
    return BigEndian.readU2(bytes, start + offset);
  }

  int readS4(int offset) {
    return BigEndian.readS4(bytes, start + offset);
  }

  /** The opcode of an instruction, or the one that it modifies if it is wide. */
  int getOpcode(int pc) {
    return readU1(pc) == WIDE ? readU1(pc + 1) : readU1(pc);
  }

  boolean isInstruction(int offset) {
    return offset >= 0 && offset < length && startsInstruction[offset];
  }

  /** Whether a range of instructions can end just before this offset. */
  boolean isBoundary(int offset) {
    return offset == length || isInstruction(offset);
  }

  /**
   * Fills a buffer as long as the code with the offsets of the instructions whose operands may be
   * invalid, and returns their number. They are under half of all, and picking them out without a
   * branch saves the static constraints a mispredicted jump for each of the others.
   */
  int findInstructions(int[] withOperands) {
    int maxLocals = attribute.getMaxLocals();
    int count = 0;
    for (int pc = 0, next; pc < length; pc = next) {
      next = getNextOffset(pc);
      requireWithinCode(pc, next);
      startsInstruction[pc] = true;
      withOperands[count] = pc;
      count += (maxLocals - REQUIRED_MAX_LOCALS[readU1(pc)]) >>> (Integer.SIZE - 1);
    }
    return count;
  }

  /** The offset just after an instruction. */
  public int getNextOffset(int pc) {
    int fixedLength = LENGTHS[readU1(pc)];
    return fixedLength != 0 ? pc + fixedLength : findVariableInstructionEnd(pc);
  }

  private int findVariableInstructionEnd(int pc) {
    int opcode = readU1(pc);
    return switch (opcode) {
      case WIDE -> findWideEnd(pc);
      case TABLESWITCH -> findTableswitchEnd(pc);
      case LOOKUPSWITCH -> findLookupswitchEnd(pc);
      default ->
          throw opcode == BREAKPOINT || opcode >= IMPDEP1
              ? new VerificationException(RESERVED_OPCODE, "opcode " + opcode + " is reserved")
                  .atOffset(pc)
              : new VerificationException(
                      UNDEFINED_OPCODE, "no instruction has the opcode " + opcode)
                  .atOffset(pc);
    };
  }

  private int findWideEnd(int pc) {
    requireWithinCode(pc, pc + 2);
    return switch (readU1(pc + 1)) {
      case IINC -> pc + 6;
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET -> pc + 4;
      default ->
          throw new VerificationException(
                  WIDE_MODIFIED_OPCODE, "opcode " + readU1(pc + 1) + " has no wide form")
              .atOffset(pc);
    };
  }

  private int findTableswitchEnd(int pc) {
    int operands = getSwitchOperandsOffset(pc);
    requireWithinCode(pc, operands + 12);
    int low = readS4(operands + 4);
    int high = readS4(operands + 8);
    if (low > high) {
      throw new VerificationException(
              TABLESWITCH_LOW_HIGH, "low is " + low + ", but high is " + high)
          .atOffset(pc);
    }
    long end = operands + 12 + 4 * ((long) high - low + 1);
    if (end > length) {
      throw new VerificationException(
              TABLESWITCH_LENGTH, "the code is too short for the entries " + low + " to " + high)
          .atOffset(pc);
    }
    return (int) end;
  }

  private int findLookupswitchEnd(int pc) {
    int operands = getSwitchOperandsOffset(pc);
    requireWithinCode(pc, operands + 8);
    int npairs = readS4(operands + 4);
    long end = operands + 8 + 8L * npairs;
    if (npairs < 0 || end > length) {
      throw new VerificationException(
              LOOKUPSWITCH_LENGTH, "the code cannot hold " + npairs + " pairs")
          .atOffset(pc);
    }
    return (int) end;
  }

  private void requireWithinCode(int pc, int end) {
    if (end > length) {
      throw new VerificationException(
              LAST_INSTRUCTION_COMPLETE, "the code ends inside this instruction")
          .atOffset(pc);
    }
  }

  /** Where a switch's operands start, after its padding. */
  static int getSwitchOperandsOffset(int pc) {
    return (pc + 4) & ~3;
  }

  /** How many offsets an instruction can jump to; a switch's default counts. */
  public int getTargetCount(int pc) {
    int opcode = readU1(pc);
    return switch (opcode) {
      case TABLESWITCH ->
          readS4(getSwitchOperandsOffset(pc) + 8) - readS4(getSwitchOperandsOffset(pc) + 4) + 2;
      case LOOKUPSWITCH -> readS4(getSwitchOperandsOffset(pc) + 4) + 1;
      default -> (opcode >= IFEQ && opcode <= JSR) || opcode >= IFNULL ? 1 : 0;
    };
  }

  /** One of the offsets that an instruction can jump to; a switch's default is the first. */
  public int getTarget(int pc, int index) {
    int operands = getSwitchOperandsOffset(pc);
    return pc
        + switch (readU1(pc)) {
          case TABLESWITCH -> readS4(index == 0 ? operands : operands + 8 + 4 * index);
          case LOOKUPSWITCH -> readS4(index == 0 ? operands : operands + 4 + 8 * index);
          case GOTO_W, JSR_W -> readS4(pc + 1);
          default -> (short) readU2(pc + 1);
        };
  }

  /** The local that a load, a store, iinc or ret names, in any of its forms. */
  int getLocalIndex(int pc) {
    int opcode = readU1(pc);
    if (opcode >= ILOAD_0 && opcode <= ALOAD_3) {
      return (opcode - ILOAD_0) % 4;
    }
    if (opcode >= ISTORE_0 && opcode <= ASTORE_3) {
      return (opcode - ISTORE_0) % 4;
    }
    return opcode == WIDE ? readU2(pc + 2) : readU1(pc + 1);
  }

  /** The load or store with an index operand that an instruction is a form of; else its opcode. */
  int getGeneralForm(int pc) {
    int opcode = getOpcode(pc);
    if (opcode >= ILOAD_0 && opcode <= ALOAD_3) {
      return ILOAD + (opcode - ILOAD_0) / 4;
    }
    return opcode >= ISTORE_0 && opcode <= ASTORE_3 ? ISTORE + (opcode - ISTORE_0) / 4 : opcode;
  }
}
