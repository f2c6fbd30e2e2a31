package org.jvmtck.verifier.code;

import static org.jvmtck.spec.Opcode.*;

import java.util.List;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Reports to the {@code Witness} which sections a method that passed was checked under. Computing
 * this afterwards costs nothing when coverage is not measured.
 */
final class CodeSectionCoverage {
  private static final List<String> ALWAYS =
      List.of("4.9.1", "4.9.2", "4.10", "4.10.1.2", "4.10.1.4", "4.10.1.5", "4.10.1.9");

  private CodeSectionCoverage() {}

  static void report(Environment environment, MethodCode code) {
    Rules rules = environment.rules;
    ALWAYS.forEach(rules::recordSection);
    if (environment.usesInference()) {
      rules.recordSection("4.10.2.1");
      rules.recordSection("4.10.2.2");
    } else {
      rules.recordSection("4.10.1.6");
      if (code.attribute.findAttribute(AttributeKind.STACK_MAP_TABLE) != null) {
        rules.recordSection("4.7.4");
      }
    }
    for (int pc = 0; pc < code.length; pc = code.getNextOffset(pc)) {
      reportInstruction(rules, code, pc);
      if (environment.usesInference()) {
        reportInference(rules, code.getGeneralForm(pc));
      }
    }
  }

  private static void reportInstruction(Rules rules, MethodCode code, int pc) {
    switch (code.getGeneralForm(pc)) {
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE ->
          rules.recordSection("4.10.1.7");
      case GETFIELD, PUTFIELD, INVOKEVIRTUAL, NEW -> rules.recordSection("4.10.1.8");
      default -> {}
    }
  }

  private static void reportInference(Rules rules, int opcode) {
    switch (opcode) {
      case LLOAD, DLOAD, LSTORE, DSTORE, POP2, DUP2, DUP_X2, DUP2_X1, DUP2_X2 ->
          rules.recordSection("4.10.2.3");
      case NEW, INVOKESPECIAL -> rules.recordSection("4.10.2.4");
      case JSR, JSR_W, RET -> rules.recordSection("4.10.2.5");
      default -> {}
    }
  }
}
