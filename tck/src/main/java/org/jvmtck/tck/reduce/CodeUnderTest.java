package org.jvmtck.tck.reduce;

import static org.jvmtck.spec.Opcode.ALOAD_3;
import static org.jvmtck.spec.Opcode.ASTORE_3;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.DUP_X2;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.Opcode.SWAP;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.generators.jit.JitProgram;

/** The code of a program, excluding the support classes that launch it and print its results. */
public final class CodeUnderTest {
  private static final Set<Integer> PRINTING_OPCODES =
      Set.of(GETSTATIC, INVOKEVIRTUAL, INVOKESTATIC, SWAP, DUP_X2, POP, DUP, GOTO, RETURN);

  private CodeUnderTest() {}

  /** The class files, by name. */
  static Map<String, byte[]> getClasses(Trial trial) {
    Map<String, byte[]> classes = new TreeMap<>(JitProgram.removeDriver(trial.classes()));
    classes.entrySet().removeIf(file -> SupportClasses.isSupport(file.getKey(), file.getValue()));
    return classes;
  }

  /** The opcode of each instruction. The classes must be well formed. */
  public static List<Integer> listOpcodes(Trial trial) {
    return getClasses(trial).values().stream()
        .flatMapToInt(bytes -> new RawClass(bytes).opcodes())
        .boxed()
        .toList();
  }

  /** Whether {@code opcode} occurs in most programs, to load operands or to print. */
  static boolean isDataMovement(int opcode) {
    return opcode <= ALOAD_3
        || (opcode >= ISTORE && opcode <= ASTORE_3)
        || PRINTING_OPCODES.contains(opcode);
  }
}
