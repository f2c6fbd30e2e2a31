package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ControlTransferClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Both switches at the edges of their keys, at each alignment, and with distant targets. */
final class SwitchCases extends CaseProvider {
  private static final int MIN = Integer.MIN_VALUE;
  private static final int MAX = Integer.MAX_VALUE;
  private static final String DEFAULT = "default";

  /** A switch instruction and the keys that it has targets for, in ascending order. */
  private record Switch(int opcode, String name, List<Integer> keys) {
    static Switch ofTable(int low, int high) {
      return new Switch(
          TABLESWITCH,
          formatLiteral(low) + " to " + formatLiteral(high),
          IntStream.rangeClosed(low, high).boxed().toList());
    }

    static Switch ofLookup(String name, int... keys) {
      return new Switch(LOOKUPSWITCH, name, IntStream.of(keys).boxed().toList());
    }

    Clause selectClause(Clause forTable, Clause forLookup) {
      return opcode == TABLESWITCH ? forTable : forLookup;
    }

    String getTargetLabel(int key) {
      return keys.contains(key) ? "case " + key : DEFAULT;
    }

    void emitSwitch(Code code) {
      String[] targets = keys.stream().map(this::getTargetLabel).toArray(String[]::new);
      if (opcode == TABLESWITCH) {
        code.tableswitch(keys.get(0), DEFAULT, targets);
      } else {
        code.lookupswitch(keys.stream().mapToInt(key -> key).toArray(), DEFAULT, targets);
      }
    }

    /** Each target returns its own name. */
    void emitTargets(Code code) {
      Stream.concat(keys.stream().map(this::getTargetLabel), Stream.of(DEFAULT))
          .forEach(target -> code.label(target).push(target).op(ARETURN));
    }

    void emitMethodBody(Code code) {
      code.op(ILOAD_0).then(this::emitSwitch).then(this::emitTargets);
    }
  }

  @Override
  protected void addCases() {
    addKeys(Switch.ofTable(0, 0), -1, 0, 1, MIN);
    addKeys(Switch.ofTable(1, 3), 0, 1, 2, 3, 4, MIN, MAX, 258, 65_538, MIN + 2);
    addKeys(Switch.ofTable(-2, 2), -3, -2, -1, 0, 2, 3, MIN, MAX);
    addKeys(Switch.ofTable(-70_002, -70_000), -70_003, -70_002, -70_000, -69_999, 70_000, MAX);
    addKeys(Switch.ofTable(MAX - 2, MAX), MAX - 3, MAX - 2, MAX, MIN, -1, 0);
    addKeys(Switch.ofTable(MIN, MIN + 2), MIN, MIN + 2, MIN + 3, MAX, -1, 0);
    addKeys(Switch.ofTable(0, 299), 128, 255, 256, 299, 300);
    addKeys(Switch.ofLookup("no pairs"), 0, -1, MIN);
    addKeys(Switch.ofLookup("one pair", 7), 6, 7, 8, 0, 65_543);
    addKeys(Switch.ofLookup("both signs", -100, -1, 0, 100), -101, -100, -1, 0, 1, 100, 101);
    addKeys(Switch.ofLookup("extremes", MIN, -1, 1, MAX), MIN, MIN + 1, -1, 0, 1, MAX - 1, MAX);
    addKeys(Switch.ofLookup("equal low halves", 1, 65_537, 131_073), 65_537, 131_073, 196_609);
    for (int size : new int[] {2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 300}) {
      addSearch(size);
    }
    for (Switch subject : List.of(Switch.ofTable(1, 2), Switch.ofLookup("two pairs", 1, 2))) {
      for (int padding = 0; padding < 4; padding++) {
        addPadding(subject, padding);
      }
      addOffsets(subject);
    }
  }

  private void addKeys(Switch subject, int... keys) {
    for (int key : keys) {
      Clause clause =
          subject.keys().contains(key)
              ? subject.selectClause(TABLESWITCH_IN_RANGE, LOOKUPSWITCH_MATCH)
              : subject.selectClause(TABLESWITCH_DEFAULT, LOOKUPSWITCH_DEFAULT);
      add(
          buildSelectionCase(
              clause,
              formatLiteral(key) + " in " + subject.name(),
              subject,
              buildSwitchClass("pick", subject::emitMethodBody, key),
              key));
    }
  }

  /** A binary search goes wrong at a particular size and position, so every position is tried. */
  private void addSearch(int size) {
    int[] keys = IntStream.range(0, size).map(i -> (i - size / 2) * 10).toArray();
    int[] gaps = IntStream.rangeClosed(0, size).map(i -> (i - size / 2) * 10 - 1).toArray();
    Switch subject = Switch.ofLookup(size + " pairs", keys);
    add(
        buildSelectionCase(
            LOOKUPSWITCH_MATCH,
            "each of " + subject.name(),
            subject,
            buildSwitchClass("pick", subject::emitMethodBody, keys),
            keys));
    add(
        buildSelectionCase(
            LOOKUPSWITCH_DEFAULT,
            "each gap among " + subject.name(),
            subject,
            buildSwitchClass("pick", subject::emitMethodBody, gaps),
            gaps));
  }

  private void addPadding(Switch subject, int padding) {
    Clause clause = subject.selectClause(TABLESWITCH_PADDING, LOOKUPSWITCH_PADDING);
    int at = 7 - padding;
    Consumer<Code> method =
        code ->
            code.label("start").then(padWithNops("start", at - 1)).then(subject::emitMethodBody);
    // The length of the method's name moves its code within the file, which must not matter.
    for (String name : List.of("m", "mm", "mmm", "mmmm")) {
      add(
          buildSelectionCase(
              clause,
              "padded by " + padding + " in method " + name,
              subject,
              buildSwitchClass(name, method, 1, 2, 3),
              1,
              2,
              3));
    }
    if (padding > 0) {
      ClassBuilder filled =
          buildSwitchClass("pick", method, 1, 2, 3)
              .edit(raw ->
                  raw.editCode("pick", code -> Arrays.fill(code.code, at + 1, 8, (byte) 0xff)));
      add(
          buildSelectionCase(
              clause, "padded by " + padding + " nonzero", subject, filled, 1, 2, 3));
    }
  }

  private void addOffsets(Switch subject) {
    Clause clause = subject.selectClause(TABLESWITCH_OFFSET, LOOKUPSWITCH_OFFSET);
    for (int distance : new int[] {200, 40_000}) {
      Consumer<Code> forward =
          code ->
              code.op(ILOAD_0)
                  .jump(IFLT, "gap")
                  .op(ILOAD_0)
                  .label("switch")
                  .then(subject::emitSwitch)
                  .label("gap")
                  .then(padWithNops("switch", distance))
                  .push("fell short")
                  .op(ARETURN)
                  .then(subject::emitTargets);
      Consumer<Code> backward =
          code ->
              code.jump(GOTO, "gap")
                  .then(subject::emitTargets)
                  .label("gap")
                  .then(padWithNops("gap", distance))
                  .op(ILOAD_0)
                  .then(subject::emitSwitch);
      add(
          buildSelectionCase(
              clause,
              "targets " + distance + " ahead",
              subject,
              buildSwitchClass("pick", forward, 1, 2, 3),
              1,
              2,
              3));
      add(
          buildSelectionCase(
              clause,
              "targets " + distance + " behind",
              subject,
              buildSwitchClass("pick", backward, 1, 2, 3),
              1,
              2,
              3));
    }
    Consumer<Code> oneTarget =
        code -> {
          code.push("kept").op(ILOAD_0).then(subject::emitSwitch);
          code.label("case 1").label("case 2").label(DEFAULT).op(ARETURN);
        };
    add(
        tckCase(clause, "pops only the key when all targets are one")
            .valid(program(buildSwitchClass("pick", oneTarget, 1, 3)), prints("kept", "kept")));
  }

  private static ClassBuilder buildSwitchClass(
      String methodName, Consumer<Code> method, int... keys) {
    String descriptor = "(I)Ljava/lang/String;";
    return buildTestClass(code ->
            IntStream.of(keys)
                .forEach(key ->
                    code.ldc(key)
                        .then(callTestMethod(methodName, descriptor))
                        .then(ValueType.REFERENCE::printValue)))
        .method(ACC_STATIC, methodName, descriptor, method);
  }

  private static Case buildSelectionCase(
      Clause clause, String name, Switch subject, ClassBuilder test, int... keys) {
    return tckCase(clause, name)
        .valid(
            program(test), prints(IntStream.of(keys).mapToObj(subject::getTargetLabel).toArray()));
  }
}
