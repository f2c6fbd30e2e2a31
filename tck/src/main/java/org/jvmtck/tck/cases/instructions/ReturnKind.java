package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ReturnClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;

/** The six return instructions, each with its clauses. */
enum ReturnKind {
  INT(ValueType.INT, IRETURN_VALUE, IRETURN_EXITS_MONITOR, IRETURN_NOT_OWNER, IRETURN_UNBALANCED),
  LONG(ValueType.LONG, LRETURN_VALUE, LRETURN_EXITS_MONITOR, LRETURN_NOT_OWNER, LRETURN_UNBALANCED),
  FLOAT(
      ValueType.FLOAT, FRETURN_VALUE, FRETURN_EXITS_MONITOR, FRETURN_NOT_OWNER, FRETURN_UNBALANCED),
  DOUBLE(
      ValueType.DOUBLE,
      DRETURN_VALUE,
      DRETURN_EXITS_MONITOR,
      DRETURN_NOT_OWNER,
      DRETURN_UNBALANCED),
  REFERENCE(
      ValueType.REFERENCE,
      ARETURN_VALUE,
      ARETURN_EXITS_MONITOR,
      ARETURN_NOT_OWNER,
      ARETURN_UNBALANCED),
  VOID(null, RETURN_DISCARDS, RETURN_EXITS_MONITOR, RETURN_NOT_OWNER, RETURN_UNBALANCED);

  final @Nullable ValueType type;

  @SuppressWarnings("ImmutableEnumChecker") // A record of clauses cannot change.
  final Rules rules;

  record Rules(Clause value, Clause exitsMonitor, Clause notOwner, Clause unbalanced) {}

  ReturnKind(
      @Nullable ValueType type,
      Clause value,
      Clause exitsMonitor,
      Clause notOwner,
      Clause unbalanced) {
    this.type = type;
    this.rules = new Rules(value, exitsMonitor, notOwner, unbalanced);
  }

  /** The descriptor of a method with these parameters that returns this way. */
  String getDescriptor(String parameters) {
    return "(" + parameters + ")" + (type == null ? "V" : type.descriptor);
  }

  /** Returns {@link #getResult}. */
  void emitReturn(Code code) {
    if (type == null) {
      code.op(RETURN);
    } else {
      code.ldc(getResult()).op(type.getReturnOpcode());
    }
  }

  /** Prints {@link #getResult} after the call. */
  void printResult(Code code) {
    if (type == null) {
      code.print(COMPLETED);
    } else {
      type.printValue(code);
    }
  }

  Object getResult() {
    return type == null ? COMPLETED : type.getSample(7);
  }
}
