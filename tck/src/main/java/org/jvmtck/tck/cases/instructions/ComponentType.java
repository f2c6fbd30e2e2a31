package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;
import static org.objectweb.asm.Opcodes.T_BYTE;
import static org.objectweb.asm.Opcodes.T_CHAR;
import static org.objectweb.asm.Opcodes.T_DOUBLE;
import static org.objectweb.asm.Opcodes.T_FLOAT;
import static org.objectweb.asm.Opcodes.T_INT;
import static org.objectweb.asm.Opcodes.T_LONG;
import static org.objectweb.asm.Opcodes.T_SHORT;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.jvmtck.generators.dsl.Code;

/** What an array can hold, with the instructions that make, read and write such an array. */
enum ComponentType {
  BOOLEAN("Z", T_BOOLEAN, BALOAD, "0", "1"),
  BYTE("B", T_BYTE, BALOAD, "-128", "-1", "0", "127"),
  CHAR("C", T_CHAR, CALOAD, "0", "128", "32767", "32768", "65535"),
  SHORT("S", T_SHORT, SALOAD, "-32768", "-1", "128", "32767"),
  INT("I", T_INT, IALOAD),
  LONG("J", T_LONG, LALOAD),
  FLOAT("F", T_FLOAT, FALOAD),
  DOUBLE("D", T_DOUBLE, DALOAD),
  REFERENCE("Ljava/lang/String;", 0, AALOAD);

  final String descriptor;
  final int load;
  private final int atype;

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
  private final List<String> narrowEdges;

  ComponentType(String descriptor, int atype, int load, String... narrowEdges) {
    this.descriptor = descriptor;
    this.atype = atype;
    this.load = load;
    this.narrowEdges = List.of(narrowEdges);
  }

  static List<ComponentType> listPrimitives() {
    return List.copyOf(EnumSet.range(BOOLEAN, DOUBLE));
  }

  int getStoreOpcode() {
    return load - IALOAD + IASTORE;
  }

  ValueType getStackType() {
    return ValueType.ofLetter(mnemonic(load).charAt(0));
  }

  List<String> listBoundaryValues() {
    return narrowEdges.isEmpty() ? getStackType().listBoundaryValues() : narrowEdges;
  }

  /** A value that fits. Those of adjacent numbers differ, and the first is not the default. */
  Object getSample(int number) {
    if (this == BOOLEAN) {
      return 1 - number % 2;
    }
    return narrowEdges.isEmpty() ? getStackType().getSample(number) : 100 + number;
  }

  /** Pops a count and pushes a new array. */
  void emitNewArray(Code code) {
    if (this == REFERENCE) {
      code.type(ANEWARRAY, STRING);
    } else {
      code.immediate(NEWARRAY, atype);
    }
  }

  /** Pops an array and an index, and prints the component. */
  void printComponent(Code code) {
    code.op(load).then(getStackType()::printValue);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
