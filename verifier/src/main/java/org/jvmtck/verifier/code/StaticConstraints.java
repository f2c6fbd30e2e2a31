package org.jvmtck.verifier.code;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INIT_CALL_RETURNS_VOID;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_NAMED_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.code.VerificationType.*;
import static org.jvmtck.verifier.verdict.CodeDeviation.*;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ConstantTag;

/** What holds for the operands of every instruction, whether or not it is reached (JVMS 4.9.1). */
final class StaticConstraints {
  private static final int NO_SUBROUTINES_VERSION = 51;
  private static final int ANY_PADDING_VERSION = 51;
  private static final int INTERFACE_CODE_VERSION = 52;

  private final Environment environment;
  private final ConstantPool pool;
  private final ConstantTypes constants;
  private final int version;
  private final MethodCode code;
  private final int maxLocals;
  private int pc;

  StaticConstraints(Environment environment, MethodCode code) {
    this.environment = environment;
    this.pool = environment.pool;
    this.constants = environment.constants;
    this.version = environment.file.getMajorVersion();
    this.code = code;
    this.maxLocals = code.attribute.getMaxLocals();
  }

  /** Checks the instructions at the first offsets of an array. */
  void checkOperands(int[] offsets, int count) {
    for (int i = 0; i < count; i++) {
      pc = offsets[i];
      switch (code.getGeneralForm(pc)) {
        case ILOAD, FLOAD, ALOAD, ISTORE, FSTORE, ASTORE, IINC -> checkLocal(1);
        case LLOAD, DLOAD, LSTORE, DSTORE -> checkLocal(2);
        case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL, GOTO, GOTO_W -> checkBranch();
        case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> checkBranch();
        case IF_ACMPEQ, IF_ACMPNE -> checkBranch();
        case JSR, JSR_W -> jsr();
        case RET -> ret();
        case TABLESWITCH -> checkSwitchTargets(TABLESWITCH_TARGET);
        case LOOKUPSWITCH -> lookupswitch();
        case LDC -> ldc(code.readU1(pc + 1), 1, LDC_CONSTANT_KIND);
        case LDC_W -> ldc(code.readU2(pc + 1), 1, LDC_CONSTANT_KIND);
        case LDC2_W -> ldc(code.readU2(pc + 1), 2, LDC2_W_CONSTANT_KIND);
        case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD ->
            requireConstant(CONSTANT_FIELDREF, FIELD_INSTRUCTION_CONSTANT);
        case INVOKEVIRTUAL ->
            requireOrdinaryName(requireConstant(CONSTANT_METHODREF, INVOKEVIRTUAL_CONSTANT));
        case INVOKESTATIC -> requireOrdinaryName(requireAnyMethodref(INVOKESTATIC_CONSTANT));
        case INVOKESPECIAL -> invokespecial();
        case INVOKEINTERFACE -> invokeinterface();
        case INVOKEDYNAMIC -> invokedynamic();
        case NEW -> newObject();
        case NEWARRAY -> newarray();
        case ANEWARRAY -> anewarray();
        case MULTIANEWARRAY -> multianewarray();
        case CHECKCAST -> requireConstant(CONSTANT_CLASS, CHECKCAST_CONSTANT);
        case INSTANCEOF -> requireConstant(CONSTANT_CLASS, INSTANCEOF_CONSTANT);
        default -> {}
      }
    }
  }

  private void checkLocal(int size) {
    int index = code.getLocalIndex(pc);
    if (index + size > maxLocals) {
      throw createLocalIndexError(index + size - 1, size);
    }
  }

  private VerificationException createLocalIndexError(int index, int size) {
    Clause narrow = size == 1 ? LOCAL_INDEX : LOCAL_PAIR_INDEX;
    Clause wide = size == 1 ? WIDE_LOCAL_INDEX : WIDE_LOCAL_PAIR_INDEX;
    return createError(
        code.readU1(pc) == WIDE ? wide : narrow,
        "the instruction accesses local " + index + ", but max_locals is " + maxLocals);
  }

  private void checkBranch() {
    int target = code.getTarget(pc, 0);
    if (!code.isInstruction(target)) {
      throw createTargetError(
          isInCode(target) ? BRANCH_TARGET_INSTRUCTION : BRANCH_TARGET_IN_CODE, target);
    }
  }

  private VerificationException createTargetError(Clause clause, int target) {
    String location = isInCode(target) ? "inside an instruction" : "outside the code";
    return createError(clause, "the target " + target + " is " + location);
  }

  private boolean isInCode(int offset) {
    return offset >= 0 && offset < code.length;
  }

  private void jsr() {
    requireSubroutines(NO_JSR);
    checkBranch();
  }

  private void ret() {
    requireSubroutines(NO_RET);
    checkLocal(1);
  }

  private void requireSubroutines(Clause clause) {
    if (version >= NO_SUBROUTINES_VERSION) {
      throw createError(clause, "a class file of version " + version + " cannot have subroutines");
    }
  }

  private void checkSwitchTargets(Clause clause) {
    if (version < ANY_PADDING_VERSION && environment.hasDeviation(SWITCH_PADDING_MUST_BE_ZERO)) {
      for (int padding = pc + 1; padding < MethodCode.getSwitchOperandsOffset(pc); padding++) {
        if (code.readU1(padding) != 0) {
          throw createError(
              INSTRUCTIONS_CONTIGUOUS, "HotSpot requires zero padding up to version 50");
        }
      }
    }
    for (int i = code.getTargetCount(pc) - 1; i >= 0; i--) {
      if (!code.isInstruction(code.getTarget(pc, i))) {
        throw createTargetError(clause, code.getTarget(pc, i));
      }
    }
  }

  private void lookupswitch() {
    int end = code.getNextOffset(pc);
    for (int key = MethodCode.getSwitchOperandsOffset(pc) + 16; key < end; key += 8) {
      if (code.readS4(key - 8) >= code.readS4(key)) {
        throw createError(
            LOOKUPSWITCH_SORTED, "key " + code.readS4(key) + " follows " + code.readS4(key - 8));
      }
    }
    if (end == code.length
        && code.getTargetCount(pc) == 1
        && environment.hasCheckingDeviation(CHECKING_REJECTS_EMPTY_LOOKUPSWITCH_AT_END)) {
      throw createError(LOOKUPSWITCH_LENGTH, "HotSpot rejects a final lookupswitch with npairs 0");
    }
    checkSwitchTargets(LOOKUPSWITCH_TARGET);
  }

  private void ldc(int index, int size, Clause clause) {
    int type = constants.getLoadedType(index);
    if (type == TOP || version < getFirstLoadableVersion(pool.getTag(index))) {
      throw createConstantError(clause, index, "a constant that version " + version + " can load");
    }
    if (getSize(type) != size) {
      String expected = size == 1 ? "a one-slot constant" : "a long or double";
      throw createError(
          clause, "expected " + expected + ", found " + environment.names.describeType(type));
    }
  }

  private int requireConstant(int tag, Clause clause) {
    int index = code.readU2(pc + 1);
    if (pool.getTag(index) != tag) {
      throw createConstantError(clause, index, "a constant of kind " + ConstantTag.getName(tag));
    }
    return index;
  }

  private VerificationException createConstantError(Clause clause, int index, String expected) {
    int tag = pool.getTag(index);
    String found = tag == ConstantTag.UNUSABLE ? "no constant" : ConstantTag.getName(tag);
    return createError(clause, "expected " + expected + ", found " + found + " at #" + index);
  }

  private int requireAnyMethodref(Clause clause) {
    int index = code.readU2(pc + 1);
    return version >= INTERFACE_CODE_VERSION && pool.getTag(index) == CONSTANT_INTERFACE_METHODREF
        ? index
        : requireConstant(CONSTANT_METHODREF, clause);
  }

  private void requireOrdinaryName(int reference) {
    if (constants.hasSpecialName(reference)) {
      throw isInit(reference)
          ? createError(INIT_ONLY_BY_INVOKESPECIAL, "only invokespecial can call <init>")
          : createError(
              NO_CALL_OF_CLINIT, "no instruction can call " + pool.getReferenceName(reference));
    }
  }

  private boolean isInit(int reference) {
    return pool.utf8Equals(pool.getNameIndex(pool.getNameAndTypeIndex(reference)), "<init>");
  }

  private void invokespecial() {
    int reference = requireAnyMethodref(INVOKESPECIAL_CONSTANT);
    if (isInit(reference)) {
      if (constants.getMethodDescriptor(reference).getReturnType() != VOID) {
        throw createError(INIT_CALL_RETURNS_VOID, "<init> cannot return a value");
      }
      return;
    }
    requireOrdinaryName(reference);
    if (!isValidSpecialOwner(reference)) {
      throw createError(
          INVOKESPECIAL_NAMED_CLASS,
          environment.names.describeType(constants.getOwnerType(reference))
              + " is not a supertype whose methods invokespecial can call from here");
    }
  }

  private boolean isValidSpecialOwner(int reference) {
    int owner = constants.getOwnerType(reference);
    if (owner == environment.thisType || owner == environment.superType) {
      return true;
    }
    if (isArray(owner)) {
      return false;
    }
    if (environment.isDirectSuperinterface(owner)) {
      return !environment.hasInferenceDeviation(INFERENCE_REJECTS_INVOKESPECIAL_OF_INTERFACES);
    }
    if (environment.hasCheckingDeviation(CHECKING_VALIDATES_INVOKESPECIAL_BY_TAG)) {
      return pool.getTag(reference) == CONSTANT_METHODREF
          && environment.subtyping.isAssignable(environment.thisType, owner);
    }
    return environment.findSuperclass(owner) != null
        || !environment.hierarchyView.hasAllSuperclasses(
            environment.hierarchyView.getCurrentClass());
  }

  private void invokeinterface() {
    int reference = requireConstant(CONSTANT_INTERFACE_METHODREF, INVOKEINTERFACE_CONSTANT);
    requireOrdinaryName(reference);
    int slots = constants.getMethodDescriptor(reference).getParameterSlots() + 1;
    if (code.readU1(pc + 3) != slots) {
      throw createError(
          INVOKEINTERFACE_COUNT, "expected the count " + slots + ", found " + code.readU1(pc + 3));
    }
    if (code.readU1(pc + 4) != 0) {
      throw createError(INVOKEINTERFACE_ZERO_BYTE, "the last operand byte is not zero");
    }
  }

  private void invokedynamic() {
    requireOrdinaryName(requireConstant(CONSTANT_INVOKE_DYNAMIC, INVOKEDYNAMIC_CONSTANT));
    if (code.readU2(pc + 3) != 0) {
      throw createError(INVOKEDYNAMIC_ZERO_BYTES, "the last two operand bytes are not zero");
    }
  }

  private void newObject() {
    if (isArray(constants.getClassType(requireConstant(CONSTANT_CLASS, NEW_CONSTANT)))) {
      throw createError(NEW_NOT_ARRAY, "new cannot create an array");
    }
  }

  private void newarray() {
    if (ArrayRules.getElementType(code.readU1(pc + 1)) == TOP) {
      throw createError(NEWARRAY_ATYPE, "invalid atype " + code.readU1(pc + 1));
    }
  }

  private void anewarray() {
    int component = constants.getClassType(requireConstant(CONSTANT_CLASS, ANEWARRAY_CONSTANT));
    if (getDimensions(component) == MAX_DIMENSIONS) {
      throw createError(ANEWARRAY_DIMENSION_LIMIT, "the array would have 256 dimensions");
    }
  }

  private void multianewarray() {
    int type = constants.getClassType(requireConstant(CONSTANT_CLASS, MULTIANEWARRAY_CONSTANT));
    int created = code.readU1(pc + 3);
    if (created == 0) {
      throw createError(MULTIANEWARRAY_DIMENSIONS_POSITIVE, "the dimensions operand is 0");
    }
    if (created > getDimensions(type)) {
      throw createError(
          MULTIANEWARRAY_DIMENSIONS_FIT,
          "the instruction creates "
              + created
              + " dimensions of "
              + environment.names.describeType(type));
    }
  }

  private VerificationException createError(Clause clause, String problem) {
    return new VerificationException(clause, problem).atOffset(pc);
  }
}
