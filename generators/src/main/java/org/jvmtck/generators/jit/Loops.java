package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.*;

import java.util.List;
import org.jvmtck.generators.jit.Conditions.Condition;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/** Loops whose counter is no array index: near the limits of its type, wrapping, or narrow. */
final class Loops {
  /** Code that runs more often than this in one call gets only short loops. */
  static final int MAX_OUTER_COUNT = 8;

  private static final List<Type> COUNTER_TYPES =
      List.of(INT_TYPE, LONG_TYPE, SHORT_TYPE, BYTE_TYPE, CHAR_TYPE);
  private static final int[] COUNTER_TYPE_WEIGHTS = {24, 16, 1, 1, 1};
  private static final int[] LAYOUT_WEIGHTS = {5, 9, 4, 2, 1};
  private static final int LONG_TRIP_COUNT = 150;

  private Loops() {}

  /** The targets of break and continue. They are set each time that the loop is emitted. */
  static final class Labels {
    String next = "";
    String exit = "";
  }

  /** The scope of a body that runs about {@code tripCount} times. */
  static Scope enterLoop(Scope scope, Variable counter, int tripCount, Labels labels) {
    Scope body = scope.withVariable(counter);
    body.executionCount =
        (int) Math.min(Integer.MAX_VALUE, (long) scope.executionCount * tripCount);
    body.loopLabels = labels;
    body.counter = counter;
    scope.generator.hasLongLoop |= body.executionCount > 30;
    return body;
  }

  /** Where a loop has its test and its step. */
  private enum Layout {
    TEST_LAST,
    TEST_FIRST,
    JUMP_TO_TEST,
    STEP_BEFORE_TEST,
    STEP_BEFORE_BODY
  }

  static Snippet chooseLayout(
      Scope scope, Labels labels, Condition continues, Snippet body, Snippet step) {
    Layout layout = Layout.values()[scope.choices.nextWeightedIndex(LAYOUT_WEIGHTS)];
    return code -> {
      String start = code.freshLabel();
      String test = code.freshLabel();
      labels.next = code.freshLabel();
      labels.exit = code.freshLabel();
      Snippet exit = c -> continues.emitJump(c, false, labels.exit);
      Snippet content = body.then(c -> c.label(labels.next));
      if (layout == Layout.JUMP_TO_TEST) {
        code.jump(GOTO, test);
      }
      code.label(start);
      switch (layout) {
        case TEST_LAST, JUMP_TO_TEST ->
            continues.emitJump(code.then(content).then(step).label(test), true, start);
        case TEST_FIRST -> code.then(exit).then(content).then(step).jump(GOTO, start);
        case STEP_BEFORE_TEST -> code.then(step).then(exit).then(content).jump(GOTO, start);
        case STEP_BEFORE_BODY -> code.then(exit).then(step).then(content).jump(GOTO, start);
      }
      code.label(labels.exit);
    };
  }

  static Snippet increment(Variable counter, long stride) {
    return counter.type().equals(INT_TYPE) && stride == (short) stride
        ? code -> code.iinc(counter.slot(), (int) stride)
        : counter
            .load()
            .then(Numbers.pushConstant(counter.type(), stride))
            .op(counter.type().getOpcode(IADD))
            .then(counter.store());
  }

  static Snippet generateCountedLoop(Scope scope) {
    Type declared = COUNTER_TYPES.get(scope.choices.nextWeightedIndex(COUNTER_TYPE_WEIGHTS));
    Type type = Types.toStackType(declared);
    Variable counter = scope.generator.allocateVariable(type, false);
    boolean isNarrow = !declared.equals(type);
    boolean isDownward = scope.choices.nextBoolean(35);
    long magnitude =
        scope.choices.nextBoolean(isNarrow ? 0 : 12)
            ? (1L << scope.choices.nextInt(24 + 32 * (type.getSize() - 1)))
                + scope.choices.nextInt(2)
            : scope.choices.nextElement(1, 1, 1, 1, 2, 3, 4, 7);
    long stride = isDownward ? -magnitude : magnitude;
    int tripCount =
        scope.choices.nextBoolean(scope.executionCount > MAX_OUTER_COUNT ? 0 : 55)
            ? scope.choices.nextIntBetween(40, LONG_TRIP_COUNT)
                / Math.clamp(scope.executionCount, 1, 4)
            : scope.choices.nextIntBetween(1, MAX_OUTER_COUNT);
    long distance = stride * tripCount;
    long max = type.equals(INT_TYPE) ? Integer.MAX_VALUE : Long.MAX_VALUE;
    int anchor = scope.choices.nextInt(8);
    long limit =
        switch (anchor) {
          case 0, 1, 2 -> isDownward ? 0 : distance;
          case 3 -> distance / 2;
          case 4 -> Arithmetic.chooseConstant(scope, type).longValue();
          case 5 -> (isDownward ? ~max : max) - distance - stride;
          case 6 -> (isDownward ? max : ~max) + distance;
          default -> (isDownward ? ~max : max) - stride * scope.choices.nextInt(3);
        };
    BoundKind startKind = scope.choices.nextElement(BoundKind.values());
    BoundKind limitKind = scope.choices.nextElement(BoundKind.values());
    Snippet start =
        generateBound(scope, type, startKind, limit - distance, !isDownward)
            .then(Numbers.narrow(declared));
    Snippet end = generateBound(scope, type, limitKind, limit, isDownward);
    int relation =
        scope.choices.nextElement(
            isDownward
                ? List.of(IFGT, IFGT, IFGE, IFGE, IFNE)
                : List.of(IFLT, IFLT, IFLT, IFLE, IFNE));
    boolean isUnsigned = scope.choices.nextBoolean(8);
    Condition continues =
        isUnsigned
            ? Conditions.compareUnsigned(scope, type, counter.load(), end, relation)
            : Conditions.compare(
                scope,
                type,
                counter.load(),
                end,
                relation,
                10 * type.getSize() + scope.generator.weights.sideEffectPercent);
    Snippet step =
        isNarrow
            ? Numbers.add(counter.load(), (int) stride)
                .then(Numbers.narrow(declared))
                .then(counter.store())
            : increment(counter, stride);
    Labels labels = new Labels();
    Snippet body =
        enterLoop(scope, counter, tripCount, labels)
            .generateBlock(scope.choices.nextUnrecordedInt(8) == 0 ? 0 : 1, 3);
    Snippet setup = start.then(counter.store());
    boolean mayRunLong =
        isNarrow
            || isUnsigned
            || relation == IFNE
            || anchor == 4
            || anchor == 7
            || startKind == BoundKind.ANY_OFFSET
            || limitKind == BoundKind.ANY_OFFSET;
    if (scope.choices.nextBoolean(mayRunLong ? 90 : 0)) {
      Variable fuel = scope.generator.allocateVariable(INT_TYPE, false);
      setup = setup.then(Numbers.pushInt(2 * tripCount)).then(fuel.store());
      body =
          increment(fuel, -1)
              .then(fuel.load())
              .then(code -> code.jump(IFLT, labels.exit))
              .then(body);
    }
    return setup
        .then(chooseLayout(scope, labels, continues, body, step))
        .then(generateFinalUse(scope, counter));
  }

  /** How much a compiler can infer about the start or the limit of a loop. */
  private enum BoundKind {
    CONSTANT,
    MASKED_OFFSET,
    ANY_OFFSET,
    OUTER_COUNTER,
    OPAQUE
  }

  /** A value near {@code bound}. In training, any offset shortens the loop. */
  private static Snippet generateBound(
      Scope scope, Type type, BoundKind kind, long bound, boolean addsOffset) {
    Snippet constant = Numbers.pushConstant(type, bound);
    Snippet offset =
        switch (kind) {
          case CONSTANT -> null;
          case MASKED_OFFSET -> scope.loadParameter(Parameter.OFFSET).op(ICONST_3, IAND);
          case ANY_OFFSET -> scope.loadParameter(Parameter.OFFSET);
          case OUTER_COUNTER ->
              scope.executionCount > 1
                  ? Arithmetic.generateVariable(scope, INT_TYPE).op(ICONST_3, IAND)
                  : null;
          // No code stores to this field, but a compiler cannot know that.
          case OPAQUE -> Fixtures.OPAQUE_ZERO.access(GETSTATIC);
        };
    return offset == null
        ? constant
        : constant
            .then(offset)
            .then(Numbers.convert(INT_TYPE, type))
            .op(type.getOpcode(addsOffset ? IADD : ISUB));
  }

  private static Snippet generateFinalUse(Scope scope, Variable counter) {
    return scope.choices.nextBoolean(60)
        ? counter.load().then(Assignments.generateUse(scope, counter.type()))
        : Snippet.EMPTY;
  }

  /**
   * A counter that starts anywhere, and may overflow before it enters or leaves a range. Its stride
   * is so large that it goes around in a few hundred steps, and the range is too wide to step over.
   */
  static Snippet generateWrappingLoop(Scope scope) {
    Type type = scope.choices.nextBoolean(25) ? LONG_TYPE : INT_TYPE;
    int width = Integer.SIZE * type.getSize();
    int tripCountBits =
        scope.choices.nextIntBetween(4, scope.executionCount > MAX_OUTER_COUNT ? 4 : 8);
    long magnitude = (1L << (width - tripCountBits)) + scope.choices.nextElement(0, 1, -1, 12345);
    Variable counter = scope.generator.allocateVariable(type, false);
    Snippet start = scope.generateExpression(type);
    Snippet limit = Numbers.pushConstant(type, magnitude * scope.choices.nextIntBetween(2, 6));
    Condition isInRange =
        scope.choices.nextBoolean(40)
            ? Conditions.compareUnsigned(scope, type, counter.load(), limit, IFLT)
            : Conditions.compare(scope, type, counter.load(), Numbers.pushConstant(type, 0), IFGE)
                .and(Conditions.compare(scope, type, counter.load(), limit, IFLT));
    Condition continues = scope.choices.nextBoolean(35) ? isInRange : isInRange.negate();
    Snippet step = increment(counter, scope.choices.nextBoolean(35) ? -magnitude : magnitude);
    Labels labels = new Labels();
    Snippet body = enterLoop(scope, counter, 1 << (tripCountBits - 1), labels).generateBlock(0, 2);
    return start
        .then(counter.store())
        .then(chooseLayout(scope, labels, continues, body, step))
        .then(generateFinalUse(scope, counter));
  }
}
