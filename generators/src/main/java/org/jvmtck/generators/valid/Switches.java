package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.LOOKUPSWITCH;
import static org.jvmtck.spec.Opcode.TABLESWITCH;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.valid.MethodGenerator.Target;

/** {@code tableswitch} and {@code lookupswitch}, mostly on a key at or just past an end. */
final class Switches {
  private Switches() {}

  static void emitSwitch(MethodGenerator body) {
    Choices choices = body.choices;
    boolean sparse = choices.nextBoolean(50);
    int[] keys = sparse ? chooseSparseKeys(choices) : chooseDenseKeys(choices);
    Target end = body.createTarget();
    List<Target> arms = new ArrayList<>(List.of(end));
    for (int remaining = choices.nextIntBetween(1, 3); remaining > 0; remaining--) {
      arms.add(body.createTarget());
    }
    // Assigned round-robin, so that adjacent keys differ and, for type inference, all arms are
    // live.
    String[] labels = new String[keys.length];
    for (int i = 0; i < keys.length; i++) {
      labels[i] = arms.get(1 + i % (arms.size() - 1)).label();
    }
    if (keys.length == 0 || choices.nextBoolean(25)) {
      Expressions.emitExpression(body, INT_TYPE);
    } else {
      Constants.emitPush(
          body, keys[choices.nextInt(keys.length)] + choices.nextElement(0, 1, -1, 0));
    }
    if (sparse) {
      body.emitInstruction(
          LOOKUPSWITCH, 1, VOID_TYPE, code -> code.lookupswitch(keys, end.label(), labels));
    } else {
      body.emitInstruction(
          TABLESWITCH, 1, VOID_TYPE, code -> code.tableswitch(keys[0], end.label(), labels));
    }
    for (int arm = 1; arm < arms.size() && arm <= keys.length; arm++) {
      body.bindTarget(arms.get(arm));
      ChecksumEmitter.recordMarker(body, arm);
      if (choices.nextBoolean(20)) {
        Statements.emitBlock(body, 1, 1);
      }
      if (choices.nextBoolean(60)) {
        body.emitGoto(end);
      }
    }
    body.bindTarget(end);
  }

  private static int[] chooseDenseKeys(Choices choices) {
    int count = choices.nextIntBetween(1, 5);
    int low = Math.min(BoundaryValues.chooseInt(choices), Integer.MAX_VALUE - (count - 1));
    return IntStream.rangeClosed(low, low + (count - 1)).toArray();
  }

  private static int[] chooseSparseKeys(Choices choices) {
    int[] keys = new int[choices.nextElement(1, 0, 2, 3, 4, 5, 8)];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = BoundaryValues.chooseInt(choices);
    }
    return IntStream.of(keys).sorted().distinct().toArray();
  }
}
