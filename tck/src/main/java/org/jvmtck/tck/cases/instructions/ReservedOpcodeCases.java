package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The three opcodes that a JVM may use inside itself, and so is tempted to let through. */
final class ReservedOpcodeCases extends CaseProvider {
  @Override
  protected void addCases() {
    for (int opcode : new int[] {202, 254, 255}) {
      for (int version : new int[] {49, 52}) {
        for (boolean reached : new boolean[] {true, false}) {
          add(
              tckCase(
                      RESERVED_OPCODE,
                      "opcode "
                          + opcode
                          + (reached ? " in live" : " in dead")
                          + " code of version "
                          + version)
                  .invalid(
                      buildOpcodeProgram(opcode, version, reached),
                      fails(VerifyError.class),
                      buildOpcodeProgram(NOP, version, reached),
                      prints(COMPLETED)));
        }
      }
    }
  }

  private static Program buildOpcodeProgram(int opcode, int version, boolean reached) {
    return program(
        buildTestClass(
                code -> {
                  code.print(COMPLETED).maxs(2, 0);
                  if (!reached) {
                    code.op(RETURN).frame("", "");
                  }
                  code.bytes(opcode);
                })
            .version(version));
  }
}
