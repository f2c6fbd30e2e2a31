package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.IADD;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.IFLE;
import static org.jvmtck.spec.Opcode.IFNE;
import static org.jvmtck.spec.Opcode.IF_ICMPEQ;
import static org.jvmtck.spec.Opcode.IF_ICMPNE;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.generators.valid.Frame.Access;
import org.jvmtck.generators.valid.Frame.Variable;
import org.jvmtck.generators.valid.MethodGenerator.Target;
import org.objectweb.asm.Type;

/** Backward branches. Each loop has a counter that no other code writes, so it ends. */
final class Loops {
  private Loops() {}

  static void emitCountedLoop(MethodGenerator body) {
    Variable enclosing = body.variables;
    int times = body.choices.nextIntBetween(1, 5);
    int step = body.choices.nextElement(1, -1, 100, -128);
    // A counter may overflow.
    int last = body.choices.nextElement(0, 3, Integer.MIN_VALUE, Integer.MAX_VALUE);
    Constants.emitPush(body, last - times * step);
    Variable counter = body.storeInNewVariable(INT_TYPE, Access.READ);
    body.context = body.context.withRepetition(times);
    Target top = body.createTarget();
    Target exit = body.createTarget();
    boolean testsFirst = body.choices.nextBoolean(40);
    body.bindTarget(top);
    if (testsFirst) {
      emitCounterTest(body, counter, last, true, exit);
    }
    Statements.emitBlock(body, 1, 3);
    if (body.choices.nextBoolean(15)) {
      Branches.emitConditionalBranch(body, exit);
    }
    body.emitIncrement(counter, step);
    if (testsFirst) {
      body.emitGoto(top);
    } else {
      emitCounterTest(body, counter, last, false, top);
    }
    body.bindTarget(exit);
    body.variables = enclosing;
  }

  private static void emitCounterTest(
      MethodGenerator body, Variable counter, int last, boolean equal, Target target) {
    body.emitLoad(counter);
    if (last == 0) {
      body.emitJump(equal ? IFEQ : IFNE, 1, target);
    } else {
      Constants.emitPush(body, last);
      body.emitJump(equal ? IF_ICMPEQ : IF_ICMPNE, 2, target);
    }
  }

  /** A short loop with many iterations, which a JIT compiles while it runs. */
  static void emitHotLoop(MethodGenerator body) {
    Variable enclosing = body.variables;
    Type type = Expressions.chooseNumericType(body);
    Expressions.emitExpression(body, type);
    Variable sum = body.storeInNewVariable(type, Access.READ_WRITE);
    Constants.emitPush(body, body.choices.nextElement(1, 1000, 1500, 2000));
    Variable counter = body.storeInNewVariable(INT_TYPE, Access.READ);
    Target top = body.createTarget();
    body.bindTarget(top);
    body.context = GenerationContext.LEAF;
    body.emitLoad(sum);
    Operators.emitOperation(body, type);
    body.emitOpcode(type.getOpcode(IADD), 2, type);
    body.emitStore(sum);
    body.emitIncrement(counter, -1);
    emitCounterTest(body, counter, 0, false, top);
    Variables.endScope(body, enclosing);
  }

  /**
   * Blocks that branch to one another at random, with two entry blocks, until a counter reaches
   * zero.
   */
  static void emitIrreducibleLoop(MethodGenerator body) {
    Variable enclosing = body.variables;
    int steps = body.choices.nextIntBetween(1, 6);
    Constants.emitPush(body, steps);
    Variable counter = body.storeInNewVariable(INT_TYPE, Access.READ);
    List<Target> blocks = new ArrayList<>();
    for (int remaining = body.choices.nextIntBetween(2, 3); remaining > 0; remaining--) {
      blocks.add(body.createTarget());
    }
    Target exit = body.createTarget();
    Branches.emitConditionalBranch(body, blocks.get(1));
    body.context = body.context.withRepetition(steps);
    for (Target block : blocks) {
      body.bindTarget(block);
      ChecksumEmitter.recordMarker(body, blocks.indexOf(block));
      Statements.emitBlock(body, 0, 1);
      body.emitIncrement(counter, -1);
      body.emitLoad(counter);
      body.emitJump(IFLE, 1, exit);
      Branches.emitConditionalBranch(body, body.choices.nextElement(blocks));
    }
    body.emitGoto(blocks.get(0));
    body.bindTarget(exit);
    body.variables = enclosing;
  }
}
