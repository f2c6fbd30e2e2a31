package org.jvmtck.tck.mutant;

import static org.jvmtck.spec.clauses.ArrayAccessClauses.*;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.ControlTransferClauses.*;
import static org.jvmtck.spec.clauses.ConversionClauses.*;
import static org.jvmtck.spec.clauses.DoubleArithmeticClauses.*;
import static org.jvmtck.spec.clauses.ExceptionClauses.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.FloatArithmeticClauses.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.spec.clauses.IntegerArithmeticClauses.*;
import static org.jvmtck.spec.clauses.LocalVariableClauses.*;
import static org.jvmtck.spec.clauses.MonitorClauses.*;
import static org.jvmtck.spec.clauses.ReturnClauses.*;
import static org.jvmtck.spec.clauses.TypeTestClauses.*;
import static org.jvmtck.tck.mutant.ClassTrees.*;
import static org.jvmtck.tck.mutant.MutantJvm.createRewritingMutant;
import static org.objectweb.asm.Opcodes.*;

import java.util.Comparator;
import java.util.List;
import org.jvmtck.spec.Clause;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Mutant JVMs with a bug in one edge case of one instruction (chapters 2 and 6). */
final class InstructionMutants {
  private InstructionMutants() {}

  static List<MutantJvm> listAll() {
    return List.of(
        createOperationMutant("iadd saturates", IADD_OVERFLOW, IADD, "addSaturating"),
        createOperationMutant("idiv traps on overflow", IDIV_OVERFLOW, IDIV, "divideTrapping"),
        createOperationMutant(
            "idiv by a power of two shifts", IDIV_TOWARD_ZERO, IDIV, "divideByShifting"),
        createOperationMutant(
            "irem takes the sign of the divisor", IREM_REMAINDER, IREM, "computeFloorMod"),
        createOperationMutant("ldiv by zero gives zero", LDIV_ZERO_DIVISOR, LDIV, "divideOrZero"),
        createOperationMutant(
            "lrem traps on overflow", LREM_OVERFLOW, LREM, "computeRemainderTrapping"),
        createOperationMutant(
            "ishl does not mask its distance", ISHL_DISTANCE, ISHL, "shiftLeftUnmasked"),
        createOperationMutant(
            "lshr masks its distance to five bits", LSHR_SHIFTS, LSHR, "shiftRightByFiveBits"),
        createOperationMutant(
            "iushr by zero clears the sign", IUSHR_SHIFTS, IUSHR, "shiftClearingTheSign"),
        createOperationMutant(
            "lushr by 64 gives zero", LUSHR_DISTANCE, LUSHR, "shiftOutByTheWidth"),
        createOperationMutant(
            "aastore requires the exact array class",
            AASTORE_VALUE,
            AASTORE,
            "storeWithoutCovariance"),
        createOperationMutant("lcmp subtracts", LCMP_ORDER, LCMP, "compareBySubtracting"),
        createOperationMutant("fneg subtracts from zero", FNEG_ZERO, FNEG, "subtractFromZero"),
        createOperationMutant(
            "dcmpg treats NaN as dcmpl does", DCMP_NAN_GREATER, DCMPG, "compareWithNanAsLess"),
        createOperationMutant("fcmpl orders the zeros", FCMP_ZEROS, FCMPL, "compareOrderingZeros"),
        createOperationMutant("d2l of NaN is Long.MIN_VALUE", D2L_NAN, D2L, "convertNanToMinValue"),
        createOperationMutant(
            "f2i overflows to Integer.MIN_VALUE", F2I_SATURATES, F2I, "convertOverflowToMinValue"),
        createOperationMutant("d2i goes through long", D2I_SATURATES, D2I, "convertThroughLong"),
        createOperationMutant("l2f rounds twice", L2F_TO_NEAREST, L2F, "convertThroughDouble"),
        createOperationMutant(
            "d2f flushes subnormal results", D2F_UNDERFLOW, D2F, "narrowFlushing"),
        createOperationMutant(
            "frem is the IEEE remainder", FREM_TRUNCATING, FREM, "computeIeeeRemainder"),
        createOperationMutant(
            "drem by infinity is NaN",
            DREM_INFINITE_DIVISOR,
            DREM,
            "computeRemainderWithoutInfinity"),
        createOperationMutant(
            "dmul flushes subnormal results", DMUL_UNDERFLOW, DMUL, "multiplyFlushing"),
        createOperationMutant("fadd skips a zero", FADD_ZEROS, FADD, "addSkippingZero"),
        createOperationMutant(
            "ddiv ignores the sign of a zero divisor",
            DDIV_ZERO_DIVISOR,
            DDIV,
            "divideIgnoringTheSignOfZero"),
        createOperationMutant(
            "bastore treats any nonzero int as true", BASTORE_BOOLEAN, BASTORE, "storeNonZero"),
        createOperationMutant("caload extends the sign", CALOAD_VALUE, CALOAD, "loadSigned"),
        createOperationMutant(
            "iaload checks the scaled index", IALOAD_BOUNDS, IALOAD, "loadByScaledOffset"),
        createOperationMutant(
            "aastore checks the type before the index",
            AASTORE_BOUNDS,
            AASTORE,
            "storeCheckingTypeFirst"),
        createOperationMutant(
            "aastore casts once it is hot",
            INSTRUCTIONS_RUN_IN_ORDER,
            AASTORE,
            "storeCastingOnceHot"),
        createRewritingMutant(
            "i2c extends the sign",
            I2C_TRUNCATES,
            editEachInstruction(I2C, location -> location.replace(new InsnNode(I2S)))),
        createRewritingMutant(
            "if_icmplt subtracts",
            IF_ICMP_LT,
            editEachInstruction(
                IF_ICMPLT,
                location ->
                    location.replace(
                        new InsnNode(ISUB),
                        new JumpInsnNode(IFLT, ((JumpInsnNode) location.instruction()).label)))),
        createRewritingMutant(
            "sipush does not extend the sign",
            SIPUSH_SIGN_EXTENDS,
            editEachInstruction(
                SIPUSH,
                location ->
                    location.replace(
                        new LdcInsnNode(((IntInsnNode) location.instruction()).operand & 0xffff)))),
        createRewritingMutant(
            "wide iinc reads one byte",
            WIDE_IINC,
            editEachInstruction(IINC, InstructionMutants::narrowIncrement)),
        createRewritingMutant(
            "lookupswitch misses negative keys",
            LOOKUPSWITCH_MATCH,
            editEachInstruction(LOOKUPSWITCH, InstructionMutants::missNegativeKeys)),
        createRewritingMutant(
            "tableswitch omits its highest key",
            TABLESWITCH_IN_RANGE,
            editEachInstruction(TABLESWITCH, InstructionMutants::missHighestKey)),
        createRewritingMutant(
            "multianewarray stops checking at a zero",
            MULTIANEWARRAY_NEGATIVE_SIZE,
            editEachInstruction(MULTIANEWARRAY, InstructionMutants::stopAtZero)),
        createRewritingMutant(
            "no array is Serializable",
            INSTANCEOF_ARRAY_AS_OBJECT,
            editEachInstruction(INSTANCEOF, InstructionMutants::excludeArraysFromSerializable)),
        createRewritingMutant(
            "checkcast accepts any object for an interface",
            CHECKCAST_FAILS,
            editEachInstruction(CHECKCAST, InstructionMutants::skipInterfaceCast)),
        createRewritingMutant(
            "checkcast rejects null for an array type",
            CHECKCAST_NULL,
            editEachInstruction(CHECKCAST, InstructionMutants::rejectNullArray)),
        createRewritingMutant(
            "monitorexit checks the owner before null",
            MONITOREXIT_NULL,
            editEachInstruction(
                MONITOREXIT,
                location ->
                    location.insertBefore(
                        new InsnNode(DUP), createOperationCall("requireMonitor")))),
        createRewritingMutant(
            "ireturn treats any nonzero int as true",
            IRETURN_NARROWS_BOOLEAN,
            editEachInstruction(
                IRETURN, location -> normalizeIf(location.method().desc.endsWith(")Z"), location))),
        createRewritingMutant(
            "putfield treats any nonzero int as true",
            PUTFIELD_BOOLEAN,
            editEachInstruction(
                PUTFIELD,
                location ->
                    normalizeIf(
                        ((FieldInsnNode) location.instruction()).desc.equals("Z"), location))),
        createRewritingMutant(
            "a static method is never synchronized",
            SYNCHRONIZED_HOLDS_MONITOR,
            editEachMethod(method ->
                method.access &= (method.access & ACC_STATIC) == 0 ? ~0 : ~ACC_SYNCHRONIZED)),
        createRewritingMutant(
            "the narrowest handler wins",
            HANDLER_TABLE_ORDER,
            editEachMethod(InstructionMutants::sortHandlers)),
        createRewritingMutant(
            "a handler's range lacks its last instruction",
            HANDLER_COVERS_RANGE,
            editEachMethod(InstructionMutants::shortenRanges)),
        createRewritingMutant(
            "a handler's range includes the call at its end",
            HANDLER_COVERS_RANGE,
            editEachMethod(InstructionMutants::lengthenRanges)));
  }

  private static MutantJvm createOperationMutant(
      String name, Clause violatedClause, int opcode, String operation) {
    return createRewritingMutant(
        name,
        violatedClause,
        editEachInstruction(opcode, location -> location.replace(createOperationCall(operation))));
  }

  private static void narrowIncrement(InstructionLocation location) {
    IincInsnNode iinc = (IincInsnNode) location.instruction();
    location.replace(new IincInsnNode(iinc.var, (byte) iinc.incr));
  }

  private static void missNegativeKeys(InstructionLocation location) {
    LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) location.instruction();
    for (int i = 0; i < lookup.keys.size() && lookup.keys.get(i) < 0; i++) {
      lookup.labels.set(i, lookup.dflt);
    }
  }

  private static void missHighestKey(InstructionLocation location) {
    TableSwitchInsnNode table = (TableSwitchInsnNode) location.instruction();
    table.labels.set(table.labels.size() - 1, table.dflt);
  }

  private static void stopAtZero(InstructionLocation location) {
    if (((MultiANewArrayInsnNode) location.instruction()).dims > 1) {
      location.insertBefore(
          new InsnNode(DUP2),
          createOperationCall("zeroInnerIfOuterIsZero"),
          new InsnNode(SWAP),
          new InsnNode(POP));
    }
  }

  private static void excludeArraysFromSerializable(InstructionLocation location) {
    if (((TypeInsnNode) location.instruction()).desc.equals("java/io/Serializable")) {
      location.replace(createOperationCall("isSerializableObject"));
    }
  }

  private static void skipInterfaceCast(InstructionLocation location) {
    location
        .program()
        .find(((TypeInsnNode) location.instruction()).desc)
        .filter(type -> (type.access & ACC_INTERFACE) != 0)
        .ifPresent(type -> location.replace(new InsnNode(NOP)));
  }

  private static void rejectNullArray(InstructionLocation location) {
    if (((TypeInsnNode) location.instruction()).desc.startsWith("[")) {
      location.insertBefore(new InsnNode(DUP), createOperationCall("requireNonNull"));
    }
  }

  private static void normalizeIf(boolean isBoolean, InstructionLocation location) {
    if (isBoolean) {
      location.insertBefore(createOperationCall("normalizeBoolean"));
    }
  }

  private static void sortHandlers(MethodNode method) {
    InsnList code = method.instructions;
    method.tryCatchBlocks.sort(
        Comparator.comparingInt(
            handler -> code.indexOf(handler.end) - code.indexOf(handler.start)));
  }

  private static void shortenRanges(MethodNode method) {
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      AbstractInsnNode last = findPreviousInstruction(handler.end);
      AbstractInsnNode previous = findPreviousInstruction(last);
      if (previous != null
          && method.instructions.indexOf(previous) > method.instructions.indexOf(handler.start)) {
        handler.end = new LabelNode();
        method.instructions.insertBefore(last, handler.end);
      }
    }
  }

  private static void lengthenRanges(MethodNode method) {
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      AbstractInsnNode next = handler.end.getNext();
      if (next != null && next.getOpcode() == INVOKESTATIC) {
        handler.end = new LabelNode();
        method.instructions.insert(next, handler.end);
      }
    }
  }

  private static AbstractInsnNode findPreviousInstruction(AbstractInsnNode node) {
    AbstractInsnNode previous = node.getPrevious();
    return previous == null || previous.getOpcode() >= 0
        ? previous
        : findPreviousInstruction(previous);
  }
}
