package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.jit.Conditions.Condition;
import org.objectweb.asm.Type;

/** Conditional statements and expressions, switches, and early exits. */
final class Branches {
  private Branches() {}

  static Snippet select(Condition condition, Snippet ifTrue, Snippet ifFalse) {
    return code -> {
      String otherwise = code.freshLabel();
      String end = code.freshLabel();
      condition.emitJump(code, false, otherwise);
      code.then(ifTrue).jump(GOTO, end).label(otherwise).then(ifFalse).label(end);
    };
  }

  static Snippet runIf(Condition condition, Snippet body) {
    return code -> {
      String end = code.freshLabel();
      condition.emitJump(code, false, end);
      code.then(body).label(end);
    };
  }

  static Snippet generateIf(Scope scope) {
    Condition condition = Conditions.generateCondition(scope);
    Snippet body = scope.generateBlock(1, 2);
    return scope.choices.nextBoolean(35)
        ? select(condition, body, scope.generateBlock(1, 1))
        : runIf(condition, body);
  }

  static Snippet generateConditional(Scope scope, Type type) {
    Condition condition = Conditions.generateCondition(scope);
    return scope.choices.nextBoolean(35)
        ? select(condition, Numbers.pushConstant(type, 1), Numbers.pushConstant(type, 0))
        : select(condition, scope.generateExpression(type), scope.generateExpression(type));
  }

  /** A choice between the operands of the comparison, as in a minimum or an absolute value. */
  static Snippet generateSelection(Scope scope, Type type) {
    Snippet first = scope.generateExpression(type);
    Snippet zero = Numbers.pushConstant(type, 0);
    int form = scope.choices.nextInt(4);
    Snippet second =
        form == 0
            ? scope.generateExpression(type)
            : form == 1 ? Arithmetic.generateConstant(scope, type) : zero;
    Snippet alternative =
        switch (form) {
          case 0, 1 -> second;
          case 2 -> first.op(type.getOpcode(INEG));
          default -> zero.then(first).op(type.getOpcode(ISUB));
        };

    Condition condition =
        Conditions.compare(
            scope, type, first, second, scope.choices.nextElement(Conditions.RELATIONS));
    return scope.choices.nextBoolean(50)
        ? select(condition, first, alternative)
        : select(condition, alternative, first);
  }

  /** A conditional break, continue or return. */
  static Snippet generateJump(Scope scope) {
    Condition condition = Conditions.generateCondition(scope);
    Loops.Labels labels = scope.loopLabels;
    int kind = scope.choices.nextInt(5);
    if (labels != null && kind < 4) {
      return code -> condition.emitJump(code, true, kind < 2 ? labels.exit : labels.next);
    }
    return runIf(
        condition,
        scope.canReturn ? Snippet.of(RETURN) : Assignments.incrementField(Fixtures.VALUE));
  }

  static Snippet generateSwitch(Scope scope) {
    Snippet selector = scope.generateExpression(INT_TYPE);
    boolean isDense = scope.choices.nextBoolean(60);
    TreeSet<Integer> keySet = new TreeSet<>();
    int keyCount = scope.choices.nextIntBetween(1, 20);
    int firstKey =
        scope.choices.nextBoolean(40) ? Arithmetic.chooseConstant(scope, INT_TYPE).intValue() : 0;
    for (int i = 0; i < keyCount; i++) {
      keySet.add(
          isDense
              ? Math.min(firstKey, Integer.MAX_VALUE - keyCount + 1) + i
              : Arithmetic.chooseConstant(scope, INT_TYPE).intValue());
    }
    int[] keys = keySet.stream().mapToInt(Integer::intValue).toArray();
    List<Snippet> arms = new ArrayList<>();
    List<Boolean> fallsThrough = new ArrayList<>();
    scope.choices.buildList(
        ChoiceNodeKind.DECLARATION,
        1,
        4,
        () ->
            scope.buildPart(() -> {
              fallsThrough.add(scope.choices.nextBoolean(30));
              return arms.add(scope.generateBlock(1, 1));
            }));
    return code -> {
      List<String> labels = Stream.generate(code::freshLabel).limit(arms.size() + 1L).toList();
      // The default takes the first arm, and an arm without a key is left out.
      String[] targets = new String[keys.length];
      for (int i = 0; i < keys.length; i++) {
        targets[i] = labels.get((i + 1) % labels.size());
      }
      code.then(selector);
      if (isDense) {
        code.tableswitch(keys[0], labels.getFirst(), targets);
      } else {
        code.lookupswitch(keys, labels.getFirst(), targets);
      }
      for (int i = 0; i < Math.min(arms.size(), keys.length + 1); i++) {
        code.label(labels.get(i)).then(arms.get(i));
        if (!fallsThrough.get(i)) {
          code.jump(GOTO, labels.getLast());
        }
      }
      code.label(labels.getLast());
    };
  }
}
