package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.LocalVariableClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Loads, stores and {@code iinc} in each form, at the indexes where decoding goes wrong. */
final class LocalVariableCases extends CaseProvider {
  private static final int MAX_LOCAL_COUNT = 65_535;

  private record Access(ValueType type, Clause load, Clause store, Clause loadN, Clause storeN) {}

  private static final List<Access> ACCESSES =
      List.of(
          new Access(ValueType.INT, ILOAD_VALUE, ISTORE_VALUE, ILOAD_N_VALUE, ISTORE_N_VALUE),
          new Access(ValueType.LONG, LLOAD_VALUE, LSTORE_VALUE, LLOAD_N_VALUE, LSTORE_N_VALUE),
          new Access(ValueType.FLOAT, FLOAD_VALUE, FSTORE_VALUE, FLOAD_N_VALUE, FSTORE_N_VALUE),
          new Access(ValueType.DOUBLE, DLOAD_VALUE, DSTORE_VALUE, DLOAD_N_VALUE, DSTORE_N_VALUE),
          new Access(
              ValueType.REFERENCE, ALOAD_VALUE, ASTORE_VALUE, ALOAD_N_VALUE, ASTORE_N_VALUE));

  @Override
  protected void addCases() {
    for (Access access : ACCESSES) {
      ValueType type = access.type();
      addForm(type, access.loadN(), access.storeN(), LocalForm.IMPLICIT, 0, 1, 2, 3);
      addForm(type, access.load(), access.store(), LocalForm.ONE_BYTE, 0, 5, 127, 128, 255);
      addForm(
          type,
          WIDE_LOAD,
          WIDE_STORE,
          LocalForm.WIDENED,
          1,
          255,
          256,
          384,
          32_768,
          MAX_LOCAL_COUNT - type.size);
    }
    addIncrementCases();
  }

  private void addForm(ValueType type, Clause load, Clause store, LocalForm form, int... indexes) {
    for (int index : indexes) {
      add(buildAdjacentLocalsCase(load, type, type.getLoadOpcode(), form, index));
      add(buildAdjacentLocalsCase(store, type, type.getStoreOpcode(), form, index));
    }
    if (type != ValueType.REFERENCE) {
      add(buildBoundaryValueCase(load, type, type.getLoadOpcode(), form, indexes[1]));
      add(buildBoundaryValueCase(store, type, type.getStoreOpcode(), form, indexes[1]));
    }
  }

  /** The locals that a wrong VM would take for this one hold other values, and must keep them. */
  private static Case buildAdjacentLocalsCase(
      Clause clause, ValueType type, int opcode, LocalForm form, int index) {
    List<Integer> adjacentSlots = listAdjacentSlots(index, type.size);
    List<Object> expected = new ArrayList<>(List.of(type.getSample(index)));
    adjacentSlots.forEach(adjacentSlot -> expected.add(type.getSample(adjacentSlot)));
    int locals = Math.max(index, Collections.max(adjacentSlots)) + type.size;
    return tckCase(clause, mnemonic(opcode) + " at " + index)
        .valid(
            buildTestProgram(code -> {
              adjacentSlots.forEach(adjacentSlot ->
                  code.ldc(type.getSample(adjacentSlot))
                      .local(type.getStoreOpcode(), adjacentSlot));
              storeAndPrint(code, type, type.getSample(index), opcode, form, index);
              adjacentSlots.forEach(adjacentSlot ->
                  code.local(type.getLoadOpcode(), adjacentSlot).then(type::printValue));
              code.maxs(4, locals);
            }),
            prints(expected.toArray()));
  }

  /** The neighbours, and the index with its top bit, high byte or byte order lost. */
  private static List<Integer> listAdjacentSlots(int index, int size) {
    int swapped = index < 256 ? index : (index >> 8) | (index & 0xff) << 8;
    List<Integer> adjacentSlots = new ArrayList<>();
    for (int other : new int[] {index - size, index + size, index & 0x7f, index & 0xff, swapped}) {
      if (other >= 0
          && other + size <= MAX_LOCAL_COUNT
          && Math.abs(other - index) >= size
          && adjacentSlots.stream()
              .allMatch(adjacentSlot -> Math.abs(other - adjacentSlot) >= size)) {
        adjacentSlots.add(other);
      }
    }
    return adjacentSlots;
  }

  private static Case buildBoundaryValueCase(
      Clause clause, ValueType type, int opcode, LocalForm form, int index) {
    List<Object> values = type.listBoundaryValues().stream().map(type::parseLiteral).toList();
    return tckCase(clause, mnemonic(opcode) + " keeps edge values")
        .valid(
            buildTestProgram(code -> {
              values.forEach(value -> storeAndPrint(code, type, value, opcode, form, index));
              code.maxs(4, index + type.size);
            }),
            prints(values.toArray()));
  }

  /** Only the instruction under test is in the given form; its partner is in the shortest. */
  private static void storeAndPrint(
      Code code, ValueType type, Object value, int opcode, LocalForm form, int index) {
    code.ldc(value);
    if (opcode == type.getStoreOpcode()) {
      code.then(form.of(opcode, index)).local(type.getLoadOpcode(), index);
    } else {
      code.local(type.getStoreOpcode(), index).then(form.of(opcode, index));
    }
    type.printValue(code);
  }

  private void addIncrementCases() {
    int min = Integer.MIN_VALUE;
    int max = Integer.MAX_VALUE;
    add(buildIncrementCase(IINC_ADDS, 0, 5, 1, 6));
    add(buildIncrementCase(IINC_ADDS, 1, 5, 0, 5));
    add(buildIncrementCase(IINC_ADDS, 1, 0, -1, -1));
    add(buildIncrementCase(IINC_ADDS, 1, 0, 127, 127));
    add(buildIncrementCase(IINC_ADDS, 1, 0, -128, -128));
    add(buildIncrementCase(IINC_ADDS, 1, 127, 127, 254));
    add(buildIncrementCase(IINC_ADDS, 1, 65_535, 1, 65_536));
    add(buildIncrementCase(IINC_ADDS, 1, 65_536, -1, 65_535));
    add(buildIncrementCase(IINC_ADDS, 1, -1, 1, 0));
    add(buildIncrementCase(IINC_ADDS, 127, 5, -7, -2));
    add(buildIncrementCase(IINC_ADDS, 128, 5, 7, 12));
    add(buildIncrementCase(IINC_ADDS, 255, 5, -7, -2));
    add(buildIncrementCase(IINC_OVERFLOW, 1, max, 1, min));
    add(buildIncrementCase(IINC_OVERFLOW, 1, min, -1, max));
    add(buildIncrementCase(IINC_OVERFLOW, 1, max, 127, -2_147_483_522));
    add(buildIncrementCase(IINC_OVERFLOW, 1, min, -128, 2_147_483_520));
    add(buildIncrementCase(WIDE_IINC, 1, 5, 1, 6));
    add(buildIncrementCase(WIDE_IINC, 1, 0, -1, -1));
    add(buildIncrementCase(WIDE_IINC, 1, 0, 128, 128));
    add(buildIncrementCase(WIDE_IINC, 1, 0, 255, 255));
    add(buildIncrementCase(WIDE_IINC, 1, 0, 256, 256));
    add(buildIncrementCase(WIDE_IINC, 1, 0, -129, -129));
    add(buildIncrementCase(WIDE_IINC, 1, 0, -256, -256));
    add(buildIncrementCase(WIDE_IINC, 1, 1, 32_767, 32_768));
    add(buildIncrementCase(WIDE_IINC, 1, -1, -32_768, -32_769));
    add(buildIncrementCase(WIDE_IINC, 1, max, 32_767, -2_147_450_882));
    add(buildIncrementCase(WIDE_IINC, 1, min, -32_768, 2_147_450_880));
    add(buildIncrementCase(WIDE_IINC, 256, 5, 1, 6));
    add(buildIncrementCase(WIDE_IINC, 384, 5, -300, -295));
    add(buildIncrementCase(WIDE_IINC, 32_768, 5, 300, 305));
    add(buildIncrementCase(WIDE_IINC, 65_534, 5, -1, 4));
  }

  private static Case buildIncrementCase(
      Clause clause, int index, int start, int amount, int result) {
    int[] iinc =
        clause.equals(WIDE_IINC)
            ? new int[] {WIDE, IINC, index >> 8, index, amount >> 8, amount}
            : new int[] {IINC, index, amount};
    List<Integer> adjacentSlots = listAdjacentSlots(index, 1);
    List<Object> expected = new ArrayList<>(List.of(result, start));
    expected.addAll(adjacentSlots);
    return tckCase(
            clause,
            "iinc " + formatLiteral(start) + " by " + formatLiteral(amount) + " at " + index)
        .valid(
            buildTestProgram(code -> {
              adjacentSlots.forEach(
                  adjacentSlot -> code.ldc(adjacentSlot).local(ISTORE, adjacentSlot));
              code.ldc(start).local(ISTORE, index).local(ILOAD, index).bytes(iinc);
              code.local(ILOAD, index).printValue("I").printValue("I");
              adjacentSlots.forEach(
                  adjacentSlot -> code.local(ILOAD, adjacentSlot).printValue("I"));
              code.maxs(3, Math.max(index, Collections.max(adjacentSlots)) + 1);
            }),
            prints(expected.toArray()));
  }
}
