package org.jvmtck.tck.diagnosis;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.diagnosis.Check.Variant;

/** The plainest cases of arithmetic, conversions and comparisons. */
final class ArithmeticChecks extends InstructionTable {
  ArithmeticChecks() {
    addArithmetic();
  }

  private void addArithmetic() {
    addOperation(IADD, 7, 9L, 9f, 9d);
    addOperation(ISUB, 3, 5L, 5f, 5d);
    addOperation(IMUL, 10, 14L, 14f, 14d);
    addOperation(IDIV, 2, 3L, 3.5f, 3.5d);
    addOperation(IREM, 1, 1L, 1f, 1d);
    addOperation(INEG, -5, -7L, -7f, -7d);
    addOperation(ISHL, 20, 28L);
    addOperation(ISHR, 1, 1L);
    addOperation(IUSHR, 1, 1L);
    addOperation(IAND, 0, 2L);
    addOperation(IOR, 7, 7L);
    addOperation(IXOR, 7, 5L);
    List<Object> sources = List.of(5, 5L, 5f, 5d);
    int conversion = I2L;
    for (Object source : sources) {
      for (Object result : sources) {
        if (!source.equals(result)) {
          boolean isFloating = source instanceof Float || source instanceof Double;
          String slug =
              conversion == F2D || conversion == D2F ? "exact" : isFloating ? "toward-zero" : "";
          add(conversion, "", slug, expectValue(applyOpcode(conversion++, source), result));
        }
      }
    }
    IntStream.of(I2B, I2C, I2S)
        .forEach(opcode -> add(opcode, expectValue(applyOpcode(opcode, 5), 5)));
    add(LCMP, expectOrder(LCMP, 2L, 7L));
    add(FCMPL, expectOrder(FCMPL, 2f, 7f));
    add(FCMPG, expectOrder(FCMPG, 2f, 7f));
    add(DCMPL, expectOrder(DCMPL, 2d, 7d));
    add(DCMPG, expectOrder(DCMPG, 2d, 7d));
  }

  /** {@code results} are for each type from int on, of its entry in {@link #VALUES} and 2. */
  private void addOperation(int intOpcode, Object... results) {
    List<Object> twos = List.of(2, 2L, 2f, 2d);
    for (int type = 0; type < results.length; type++) {
      int opcode = intOpcode + type;
      Object second = intOpcode >= ISHL && intOpcode <= IUSHR ? 2 : twos.get(type);
      Consumer<Code> expression =
          intOpcode == INEG
              ? applyOpcode(opcode, VALUES.get(type))
              : applyOpcode(opcode, VALUES.get(type), second);
      add(opcode, "", getOrdinarySlug(intOpcode, type), expectValue(expression, results[type]));
    }
  }

  /** The first clause of a floating-point operation is that for NaN. */
  private static String getOrdinarySlug(int intOpcode, int type) {
    return type < 2 || intOpcode == INEG ? "" : intOpcode == IREM ? "truncating" : "to-nearest";
  }

  private static Variant expectOrder(int opcode, Object low, Object high) {
    return expectLines(
        printValue(applyOpcode(opcode, low, high), 0)
            .andThen(printValue(applyOpcode(opcode, low, low), 0))
            .andThen(printValue(applyOpcode(opcode, high, low), 0)),
        -1,
        0,
        1);
  }
}
