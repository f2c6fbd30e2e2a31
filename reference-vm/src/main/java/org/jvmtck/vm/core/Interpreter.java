package org.jvmtck.vm.core;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESTATIC_UNBOUND;

import org.jspecify.annotations.Nullable;

/**
 * The instruction loop (2.11). It only dispatches: each instruction of 6.5 is a method of the same
 * name, with a trailing underscore where that name is a Java keyword.
 */
final class Interpreter {
  /**
   * The host's compiler inlines a call by how often it occurs per invocation of the caller. With
   * this value it inlines the frequent instructions, and stays within its size limit for one
   * method.
   */
  private static final int INSTRUCTIONS_PER_GROUP = 20;

  private static final int GROUPS_PER_BATCH = 10_000;

  private Interpreter() {}

  /**
   * Invokes a method on the arguments in a host frame, and executes it until it completes.
   *
   * @throws GuestException if it completes abruptly
   */
  static void invokeFromHost(Frame hostFrame, MethodBody body) {
    GuestThread thread = hostFrame.thread;
    Instruction next;
    try {
      next = InvocationInstructions.invokeMethod(hostFrame, body, null, INVOKESTATIC_UNBOUND);
    } catch (GuestException e) {
      next = ExceptionHandling.throwException(thread, e.getThrowable(thread));
    }
    next = executeBatch(thread, next);
    if (next != null) {
      executeRemainingBatches(thread, next);
    }
  }

  /**
   * The only unbounded loop, which iterates too rarely for the host to compile it. On HotSpot 25, a
   * compiled loop whose code has been invalidated can go on to call {@link #executeGroup} in the
   * host's interpreter for as long as it runs, which is ten times slower.
   */
  private static void executeRemainingBatches(GuestThread thread, Instruction first) {
    for (Instruction next = first; next != null; ) {
      next = executeBatch(thread, next);
    }
  }

  private static @Nullable Instruction executeBatch(
      GuestThread thread, @Nullable Instruction first) {
    Instruction next = first;
    for (int i = 0; i < GROUPS_PER_BATCH && next != null; i++) {
      try {
        next = executeGroup(thread, next);
      } catch (GuestException e) {
        next = ExceptionHandling.throwException(thread, e.getThrowable(thread));
      }
    }
    return next;
  }

  /** Returns the instruction to execute next; null once a method has returned to host code. */
  private static @Nullable Instruction executeGroup(GuestThread thread, Instruction first) {
    Instruction next = first;
    for (int i = 0; i < INSTRUCTIONS_PER_GROUP && next != null; i++) {
      Instruction instruction = next;
      next = instruction.next;
      thread.pc = instruction.offset;
      Frame frame = thread.currentFrame;
      if (instruction.isObserved) {
        thread.machine.observer.reportInstruction(frame, instruction);
      }
      int opcode = instruction.opcode;

      switch (opcode) {
        // Constants
        case NOP -> ConstantInstructions.nop();
        case ACONST_NULL -> ConstantInstructions.aconst_null(frame);
        case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
            ConstantInstructions.iconst(frame, opcode - ICONST_0);
        case LCONST_0, LCONST_1 -> ConstantInstructions.lconst(frame, opcode - LCONST_0);
        case FCONST_0, FCONST_1, FCONST_2 -> ConstantInstructions.fconst(frame, opcode - FCONST_0);
        case DCONST_0, DCONST_1 -> ConstantInstructions.dconst(frame, opcode - DCONST_0);
        case BIPUSH -> ConstantInstructions.bipush(frame, instruction.operand);
        case SIPUSH -> ConstantInstructions.sipush(frame, instruction.operand);
        case LDC, LDC_W -> ConstantInstructions.ldc(frame, instruction);
        case LDC2_W -> ConstantInstructions.ldc2_w(frame, instruction);

        // Local variables
        case ILOAD, ILOAD_0, ILOAD_1, ILOAD_2, ILOAD_3 ->
            LocalVariableInstructions.iload(frame, instruction.operand);
        case LLOAD, LLOAD_0, LLOAD_1, LLOAD_2, LLOAD_3 ->
            LocalVariableInstructions.lload(frame, instruction.operand);
        case FLOAD, FLOAD_0, FLOAD_1, FLOAD_2, FLOAD_3 ->
            LocalVariableInstructions.fload(frame, instruction.operand);
        case DLOAD, DLOAD_0, DLOAD_1, DLOAD_2, DLOAD_3 ->
            LocalVariableInstructions.dload(frame, instruction.operand);
        case ALOAD, ALOAD_0, ALOAD_1, ALOAD_2, ALOAD_3 ->
            LocalVariableInstructions.aload(frame, instruction.operand);
        case ISTORE, ISTORE_0, ISTORE_1, ISTORE_2, ISTORE_3 ->
            LocalVariableInstructions.istore(frame, instruction.operand);
        case LSTORE, LSTORE_0, LSTORE_1, LSTORE_2, LSTORE_3 ->
            LocalVariableInstructions.lstore(frame, instruction.operand);
        case FSTORE, FSTORE_0, FSTORE_1, FSTORE_2, FSTORE_3 ->
            LocalVariableInstructions.fstore(frame, instruction.operand);
        case DSTORE, DSTORE_0, DSTORE_1, DSTORE_2, DSTORE_3 ->
            LocalVariableInstructions.dstore(frame, instruction.operand);
        case ASTORE, ASTORE_0, ASTORE_1, ASTORE_2, ASTORE_3 ->
            LocalVariableInstructions.astore(frame, instruction.operand);
        case IINC ->
            LocalVariableInstructions.iinc(frame, instruction.operand, instruction.secondOperand);

        // The operand stack
        case POP -> StackInstructions.pop(frame);
        case POP2 -> StackInstructions.pop2(frame);
        case DUP -> StackInstructions.dup(frame);
        case DUP_X1 -> StackInstructions.dup_x1(frame);
        case DUP_X2 -> StackInstructions.dup_x2(frame);
        case DUP2 -> StackInstructions.dup2(frame);
        case DUP2_X1 -> StackInstructions.dup2_x1(frame);
        case DUP2_X2 -> StackInstructions.dup2_x2(frame);
        case SWAP -> StackInstructions.swap(frame);

        // Arithmetic
        case IADD -> IntegerInstructions.iadd(frame);
        case ISUB -> IntegerInstructions.isub(frame);
        case IMUL -> IntegerInstructions.imul(frame);
        case IDIV -> IntegerInstructions.idiv(frame);
        case IREM -> IntegerInstructions.irem(frame);
        case INEG -> IntegerInstructions.ineg(frame);
        case ISHL -> IntegerInstructions.ishl(frame);
        case ISHR -> IntegerInstructions.ishr(frame);
        case IUSHR -> IntegerInstructions.iushr(frame);
        case IAND -> IntegerInstructions.iand(frame);
        case IOR -> IntegerInstructions.ior(frame);
        case IXOR -> IntegerInstructions.ixor(frame);
        case LADD -> IntegerInstructions.ladd(frame);
        case LSUB -> IntegerInstructions.lsub(frame);
        case LMUL -> IntegerInstructions.lmul(frame);
        case LDIV -> IntegerInstructions.ldiv(frame);
        case LREM -> IntegerInstructions.lrem(frame);
        case LNEG -> IntegerInstructions.lneg(frame);
        case LSHL -> IntegerInstructions.lshl(frame);
        case LSHR -> IntegerInstructions.lshr(frame);
        case LUSHR -> IntegerInstructions.lushr(frame);
        case LAND -> IntegerInstructions.land(frame);
        case LOR -> IntegerInstructions.lor(frame);
        case LXOR -> IntegerInstructions.lxor(frame);
        case LCMP -> IntegerInstructions.lcmp(frame);
        case FADD -> FloatingPointInstructions.fadd(frame);
        case FSUB -> FloatingPointInstructions.fsub(frame);
        case FMUL -> FloatingPointInstructions.fmul(frame);
        case FDIV -> FloatingPointInstructions.fdiv(frame);
        case FREM -> FloatingPointInstructions.frem(frame);
        case FNEG -> FloatingPointInstructions.fneg(frame);
        case FCMPL -> FloatingPointInstructions.fcmpl(frame);
        case FCMPG -> FloatingPointInstructions.fcmpg(frame);
        case DADD -> FloatingPointInstructions.dadd(frame);
        case DSUB -> FloatingPointInstructions.dsub(frame);
        case DMUL -> FloatingPointInstructions.dmul(frame);
        case DDIV -> FloatingPointInstructions.ddiv(frame);
        case DREM -> FloatingPointInstructions.drem(frame);
        case DNEG -> FloatingPointInstructions.dneg(frame);
        case DCMPL -> FloatingPointInstructions.dcmpl(frame);
        case DCMPG -> FloatingPointInstructions.dcmpg(frame);

        // Conversions
        case I2L -> ConversionInstructions.i2l(frame);
        case I2F -> ConversionInstructions.i2f(frame);
        case I2D -> ConversionInstructions.i2d(frame);
        case L2I -> ConversionInstructions.l2i(frame);
        case L2F -> ConversionInstructions.l2f(frame);
        case L2D -> ConversionInstructions.l2d(frame);
        case F2I -> ConversionInstructions.f2i(frame);
        case F2L -> ConversionInstructions.f2l(frame);
        case F2D -> ConversionInstructions.f2d(frame);
        case D2I -> ConversionInstructions.d2i(frame);
        case D2L -> ConversionInstructions.d2l(frame);
        case D2F -> ConversionInstructions.d2f(frame);
        case I2B -> ConversionInstructions.i2b(frame);
        case I2C -> ConversionInstructions.i2c(frame);
        case I2S -> ConversionInstructions.i2s(frame);

        // Objects
        case NEW -> ObjectInstructions.new_(frame, instruction);
        case GETSTATIC -> ObjectInstructions.getstatic(frame, instruction);
        case PUTSTATIC -> ObjectInstructions.putstatic(frame, instruction);
        case GETFIELD -> ObjectInstructions.getfield(frame, instruction);
        case PUTFIELD -> ObjectInstructions.putfield(frame, instruction);
        case CHECKCAST -> ObjectInstructions.checkcast(frame, instruction);
        case INSTANCEOF -> ObjectInstructions.instanceof_(frame, instruction);

        // Arrays
        case NEWARRAY -> ArrayInstructions.newarray(frame, instruction.operand);
        case ANEWARRAY -> ArrayInstructions.anewarray(frame, instruction);
        case MULTIANEWARRAY -> ArrayInstructions.multianewarray(frame, instruction);
        case ARRAYLENGTH -> ArrayInstructions.arraylength(frame);
        case IALOAD -> ArrayInstructions.iaload(frame);
        case LALOAD -> ArrayInstructions.laload(frame);
        case FALOAD -> ArrayInstructions.faload(frame);
        case DALOAD -> ArrayInstructions.daload(frame);
        case BALOAD -> ArrayInstructions.baload(frame);
        case CALOAD -> ArrayInstructions.caload(frame);
        case SALOAD -> ArrayInstructions.saload(frame);
        case AALOAD -> ArrayInstructions.aaload(frame);
        case IASTORE -> ArrayInstructions.iastore(frame);
        case LASTORE -> ArrayInstructions.lastore(frame);
        case FASTORE -> ArrayInstructions.fastore(frame);
        case DASTORE -> ArrayInstructions.dastore(frame);
        case BASTORE -> ArrayInstructions.bastore(frame);
        case CASTORE -> ArrayInstructions.castore(frame);
        case SASTORE -> ArrayInstructions.sastore(frame);
        case AASTORE -> ArrayInstructions.aastore(frame);

        // Control transfer
        case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE ->
            next = ControlInstructions.if_cond(frame, instruction);
        case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE ->
            next = ControlInstructions.if_icmp_cond(frame, instruction);
        case IF_ACMPEQ -> next = ControlInstructions.if_acmpeq(frame, instruction);
        case IF_ACMPNE -> next = ControlInstructions.if_acmpne(frame, instruction);
        case IFNULL -> next = ControlInstructions.ifnull(frame, instruction);
        case IFNONNULL -> next = ControlInstructions.ifnonnull(frame, instruction);
        case GOTO, GOTO_W -> next = ControlInstructions.goto_(frame, instruction);
        case JSR, JSR_W -> next = ControlInstructions.jsr(frame, instruction);
        case RET -> next = ControlInstructions.ret(frame, instruction);
        case TABLESWITCH -> next = ControlInstructions.tableswitch(frame, instruction);
        case LOOKUPSWITCH -> next = ControlInstructions.lookupswitch(frame, instruction);

        // Invocation and return
        case INVOKEVIRTUAL -> next = InvocationInstructions.invokevirtual(frame, instruction);
        case INVOKESPECIAL -> next = InvocationInstructions.invokespecial(frame, instruction);
        case INVOKESTATIC -> next = InvocationInstructions.invokestatic(frame, instruction);
        case INVOKEINTERFACE -> next = InvocationInstructions.invokeinterface(frame, instruction);
        case INVOKEDYNAMIC -> next = InvocationInstructions.invokedynamic(frame, instruction);
        case IRETURN -> next = ReturnInstructions.ireturn(frame);
        case LRETURN -> next = ReturnInstructions.lreturn(frame);
        case FRETURN -> next = ReturnInstructions.freturn(frame);
        case DRETURN -> next = ReturnInstructions.dreturn(frame);
        case ARETURN -> next = ReturnInstructions.areturn(frame);
        case RETURN -> next = ReturnInstructions.return_(frame);

        // Exceptions and monitors
        case ATHROW -> next = ExceptionHandling.athrow(frame);
        case MONITORENTER -> MonitorInstructions.monitorenter(frame);
        case MONITOREXIT -> MonitorInstructions.monitorexit(frame);
        default -> throw Errors.newUnexpectedOpcodeException(opcode);
      }
    }
    return next;
  }
}
