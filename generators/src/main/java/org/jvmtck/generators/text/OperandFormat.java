package org.jvmtck.generators.text;

import static org.jvmtck.spec.Opcode.*;

import java.util.List;

/** How the operands of an instruction are encoded and written. */
enum OperandFormat {
  NONE,
  LOCAL,
  INCREMENT,
  IMMEDIATE,
  ARRAY_TYPE,
  BRANCH,
  CONSTANT,
  CLASS_NAME,
  CLASS_AND_DIMENSIONS,
  FIELD,
  METHOD,
  INTERFACE_METHOD,
  CALL_SITE,
  TABLE,
  LOOKUP,
  WIDENED;

  /** The {@code atype} of the first of {@link #ARRAY_TYPES}. */
  static final int FIRST_ARRAY_TYPE = 4;

  static final List<String> ARRAY_TYPES =
      List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");

  static OperandFormat of(int opcode) {
    return switch (opcode) {
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET -> LOCAL;
      case IINC -> INCREMENT;
      case BIPUSH, SIPUSH -> IMMEDIATE;
      case NEWARRAY -> ARRAY_TYPE;
      case LDC, LDC_W, LDC2_W -> CONSTANT;
      case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> CLASS_NAME;
      case MULTIANEWARRAY -> CLASS_AND_DIMENSIONS;
      case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> FIELD;
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC -> METHOD;
      case INVOKEINTERFACE -> INTERFACE_METHOD;
      case INVOKEDYNAMIC -> CALL_SITE;
      case TABLESWITCH -> TABLE;
      case LOOKUPSWITCH -> LOOKUP;
      case WIDE -> WIDENED;
      default -> length(opcode) == 1 ? NONE : BRANCH;
    };
  }

  boolean hasTargets() {
    return this == BRANCH || this == TABLE || this == LOOKUP;
  }

  /** The number of bytes between a switch's opcode at {@code pc} and its default offset. */
  static int getPaddingSize(int pc) {
    return 3 - pc % 4;
  }
}
