package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.JSR;
import static org.jvmtck.spec.Opcode.JSR_W;
import static org.jvmtck.spec.Opcode.RET;

import org.jvmtck.generators.valid.Frame.Access;
import org.jvmtck.generators.valid.Frame.Variable;
import org.jvmtck.generators.valid.MethodGenerator.Target;
import org.objectweb.asm.Type;

/** {@code jsr} and {@code ret} (4.10.2.5). */
final class Subroutines {
  private Subroutines() {}

  /** Each caller keeps a value of its own type in two slots that the subroutine does not touch. */
  static void emitSubroutine(MethodGenerator body) {
    ProductionUnavailableException.throwUnless(body.isStackEmpty());
    Variable enclosing = body.variables;
    Target entry = body.createTarget(body.getFrame().withOperand(Types.OBJECT));
    Target end = body.createTarget();
    int calls = body.choices.nextIntBetween(1, 3);
    for (int call = 0; call < calls; call++) {
      if (body.choices.nextBoolean(40)) {
        Type type = Expressions.chooseNumericType(body);
        Expressions.emitExpression(body, type);
        body.storeInNewVariable(type, Access.READ_WRITE);
      }
      body.emitJump(body.choices.nextElement(JSR, JSR_W), 0, entry);
      Variables.endScope(body, enclosing);
    }
    body.emitGoto(end);
    body.bindTarget(entry);
    body.context = body.context.withRepetition(calls);
    int slot = body.choices.nextBoolean(10) ? Variables.chooseHighSlot(body) : body.getFreeSlot();
    Variable address = body.declareVariable(Types.OBJECT, Access.NONE, slot + 2);
    body.emitStore(address);
    Statements.emitBlock(body, 1, 2);
    body.emitLocalAccess(RET, address.slot(), 0);
    body.bindTarget(end);
  }
}
