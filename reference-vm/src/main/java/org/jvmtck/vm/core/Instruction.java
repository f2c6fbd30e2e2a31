package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.ANEWARRAY_RESOLUTION;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.MULTIANEWARRAY_RESOLUTION;
import static org.jvmtck.spec.clauses.TypeTestClauses.CHECKCAST_RESOLUTION;
import static org.jvmtck.spec.clauses.TypeTestClauses.INSTANCEOF_RESOLUTION;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction of a method, as the {@link Decoder} read it from the code array. */
public final class Instruction {
  /** The offset in the code array. */
  final int offset;

  /** The opcode; for a wide instruction, the opcode that it modifies. */
  final int opcode;

  final boolean isWide;

  /** Whether each execution is reported to the {@link Observer}. */
  final boolean isObserved;

  /** A local variable index, a constant pool index, an immediate value or the atype of newarray. */
  int operand;

  /** The increment of iinc, or the dimensions of multianewarray. */
  short secondOperand;

  /** The following instruction. Verified code never continues past the last one. */
  Instruction next = this;

  /** The target of a branch, or the default target of a switch. */
  Instruction target = this;

  /** The {@link SwitchTable} of a switch, or the cached result of resolving the operand. */
  @Nullable Object attachment;

  Instruction(int offset, int opcode, boolean isWide, boolean isObserved) {
    this.offset = offset;
    this.opcode = opcode;
    this.isWide = isWide;
    this.isObserved = isObserved;
  }

  /** The instruction at an offset of a method that has been invoked. */
  public static Instruction of(GuestMethod method, int offset) {
    return MethodBody.of(method).getInstruction(offset);
  }

  // These resolve the constant pool entry that the operand refers to, and cache the result.

  GuestField resolveField(Frame frame) {
    return (GuestField) (attachment != null ? attachment : resolveOperand(frame));
  }

  InlineCache resolveMethod(Frame frame) {
    return (InlineCache) (attachment != null ? attachment : resolveOperand(frame));
  }

  GuestClass resolveClass(Frame frame) {
    return (GuestClass) (attachment != null ? attachment : resolveOperand(frame));
  }

  @Nullable Object resolveConstant(Frame frame) {
    if (attachment == null) {
      attachment = frame.getPool().resolveConstant(frame.thread, operand);
    }
    return attachment;
  }

  private Object resolveOperand(Frame frame) {
    GuestThread thread = frame.thread;
    RunTimePool pool = frame.getPool();
    attachment =
        switch (opcode) {
          case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> pool.resolveMember(thread, operand);
          case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
              new InlineCache(thread, pool, operand);
          case NEW -> pool.resolveClass(thread, operand);
          case ANEWARRAY -> pool.resolveClass(thread, operand, ANEWARRAY_RESOLUTION);
          case MULTIANEWARRAY -> pool.resolveClass(thread, operand, MULTIANEWARRAY_RESOLUTION);
          case CHECKCAST -> pool.resolveClass(thread, operand, CHECKCAST_RESOLUTION);
          case INSTANCEOF -> pool.resolveClass(thread, operand, INSTANCEOF_RESOLUTION);
          default -> throw Errors.newUnexpectedOpcodeException(opcode);
        };
    return attachment;
  }

  // The rest is for analyses of a method's code.

  public int getOffset() {
    return offset;
  }

  public int getOpcode() {
    return opcode;
  }

  public int getOperand() {
    return operand;
  }

  public boolean isLoad() {
    return opcode >= ILOAD && opcode <= ALOAD_3;
  }

  public boolean isStore() {
    return opcode >= ISTORE && opcode <= ASTORE_3;
  }

  boolean isConditionalBranch() {
    return (opcode >= IFEQ && opcode <= IF_ACMPNE) || opcode == IFNULL || opcode == IFNONNULL;
  }

  /** The instructions that can execute next, excluding handlers and returns from subroutines. */
  public List<Instruction> getSuccessors() {
    return switch (opcode) {
      case GOTO, GOTO_W, JSR, JSR_W -> List.of(target);
      case TABLESWITCH, LOOKUPSWITCH -> {
        List<Instruction> targets = new ArrayList<>(Arrays.asList(getSwitchTable().targets));
        targets.add(target);
        yield targets;
      }
      case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN, ATHROW, RET -> List.of();
      default -> isConditionalBranch() ? List.of(next, target) : List.of(next);
    };
  }

  SwitchTable getSwitchTable() {
    return (SwitchTable) requireNonNull(attachment);
  }
}
