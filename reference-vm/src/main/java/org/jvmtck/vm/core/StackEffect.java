package org.jvmtck.vm.core;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DOUBLE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DYNAMIC;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FLOAT;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTEGER;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_LONG;

import org.jvmtck.verifier.classfile.ConstantPool;

/**
 * What an instruction pops and pushes, as kinds (see {@link Slots}) from the deepest up. The
 * instructions that move slots whatever their types count each slot as a reference.
 */
public record StackEffect(String poppedKinds, String pushedKinds) {
  /** The kind of value for each opcode of a typed group, such as iaload to saload. */
  private static final String GROUP_KINDS = "IJFDLIII";

  public static StackEffect of(Instruction instruction, ConstantPool pool) {
    int opcode = instruction.opcode;
    int index = instruction.operand;
    return switch (opcode) {
      case LDC, LDC_W, LDC2_W -> new StackEffect("", getConstantKind(pool, index));
      case GETSTATIC -> new StackEffect("", getKinds(pool.getReferenceDescriptor(index)));
      case PUTSTATIC -> new StackEffect(getKinds(pool.getReferenceDescriptor(index)), "");
      case GETFIELD -> new StackEffect("L", getKinds(pool.getReferenceDescriptor(index)));
      case PUTFIELD ->
          new StackEffect("L".concat(getKinds(pool.getReferenceDescriptor(index))), "");
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE ->
          ofInvocation(pool.getReferenceDescriptor(index), true);
      case INVOKESTATIC, INVOKEDYNAMIC -> ofInvocation(pool.getReferenceDescriptor(index), false);
      case MULTIANEWARRAY -> new StackEffect("I".repeat(instruction.secondOperand), "L");
      default -> {
        String effect = getFixedEffect(opcode);
        int separator = effect.indexOf('>');
        yield new StackEffect(effect.substring(0, separator), effect.substring(separator + 1));
      }
    };
  }

  public int getPoppedSlotCount() {
    return Slots.countSlots(poppedKinds);
  }

  public int getPushedSlotCount() {
    return Slots.countSlots(pushedKinds);
  }

  /** The popped kinds, a {@code >} and the pushed kinds, where the opcode alone decides them. */
  private static String getFixedEffect(int opcode) {
    return switch (opcode) {
      case NOP, IINC, GOTO, GOTO_W, RET, RETURN -> ">";
      case ACONST_NULL, NEW, JSR, JSR_W -> ">L";
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 -> ">I";
      case BIPUSH, SIPUSH -> ">I";
      case LCONST_0, LCONST_1 -> ">J";
      case FCONST_0, FCONST_1, FCONST_2 -> ">F";
      case DCONST_0, DCONST_1 -> ">D";
      case POP, IFNULL, IFNONNULL, ATHROW, MONITORENTER, MONITOREXIT -> "L>";
      case POP2, IF_ACMPEQ, IF_ACMPNE -> "LL>";
      case DUP -> "L>LL";
      case DUP_X1 -> "LL>LLL";
      case DUP_X2 -> "LLL>LLLL";
      case DUP2 -> "LL>LLLL";
      case DUP2_X1 -> "LLL>LLLLL";
      case DUP2_X2 -> "LLLL>LLLLLL";
      case SWAP -> "LL>LL";
      case IADD, ISUB, IMUL, IDIV, IREM, ISHL, ISHR, IUSHR, IAND, IOR, IXOR -> "II>I";
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR -> "JJ>J";
      case LSHL, LSHR, LUSHR -> "JI>J";
      case FADD, FSUB, FMUL, FDIV, FREM -> "FF>F";
      case DADD, DSUB, DMUL, DDIV, DREM -> "DD>D";
      case INEG, I2B, I2C, I2S -> "I>I";
      case LNEG -> "J>J";
      case FNEG -> "F>F";
      case DNEG -> "D>D";
      case I2L -> "I>J";
      case I2F -> "I>F";
      case I2D -> "I>D";
      case L2I -> "J>I";
      case L2F -> "J>F";
      case L2D -> "J>D";
      case F2I -> "F>I";
      case F2L -> "F>J";
      case F2D -> "F>D";
      case D2I -> "D>I";
      case D2L -> "D>J";
      case D2F -> "D>F";
      case LCMP -> "JJ>I";
      case FCMPL, FCMPG -> "FF>I";
      case DCMPL, DCMPG -> "DD>I";
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, TABLESWITCH, LOOKUPSWITCH -> "I>";
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> "II>";
      case NEWARRAY, ANEWARRAY -> "I>L";
      case ARRAYLENGTH, INSTANCEOF -> "L>I";
      case CHECKCAST -> "L>L";
      default -> getGroupEffect(opcode);
    };
  }

  /** Loads, stores and returns come in runs of opcodes, one for each type in the same order. */
  private static String getGroupEffect(int opcode) {
    if (opcode >= IRETURN) {
      return getGroupKind(opcode - IRETURN).concat(">");
    } else if (opcode >= IASTORE) {
      return "LI".concat(getGroupKind(opcode - IASTORE)).concat(">");
    } else if (opcode >= ISTORE) {
      return getGroupKind(opcode < ISTORE_0 ? opcode - ISTORE : (opcode - ISTORE_0) / 4)
          .concat(">");
    } else if (opcode >= IALOAD) {
      return "LI>".concat(getGroupKind(opcode - IALOAD));
    }
    return ">".concat(getGroupKind(opcode < ILOAD_0 ? opcode - ILOAD : (opcode - ILOAD_0) / 4));
  }

  private static String getGroupKind(int position) {
    return GROUP_KINDS.substring(position, position + 1);
  }

  private static String getConstantKind(ConstantPool pool, int index) {
    return switch (pool.getTag(index)) {
      case CONSTANT_INTEGER -> "I";
      case CONSTANT_FLOAT -> "F";
      case CONSTANT_LONG -> "J";
      case CONSTANT_DOUBLE -> "D";
      case CONSTANT_DYNAMIC -> getKinds(pool.getReferenceDescriptor(index));
      default -> "L";
    };
  }

  private static StackEffect ofInvocation(String descriptor, boolean hasReceiver) {
    return new StackEffect(
        Descriptors.getArgumentKinds(descriptor, hasReceiver),
        getKinds(Descriptors.getReturnType(descriptor)));
  }

  private static String getKinds(String descriptor) {
    return descriptor.equals("V") ? "" : String.valueOf(Slots.getKind(descriptor));
  }
}
