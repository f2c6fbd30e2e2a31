package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jvmtck.generators.jit.Conditions.Condition;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/** Loops over arrays, whose indexes are in bounds for the training inputs. */
final class ArrayLoops {
  /** For a constant, a parameter and the length of an array. */
  private static final int[] LIMIT_WEIGHTS = {1, 1, 2};

  private static final int[] SHORT_LIMIT_WEIGHTS = {12, 1, 1};

  private ArrayLoops() {}

  /** The counter of such a loop, and the indexes that derive from it. */
  static final class Induction {
    private final Variable counter;
    private final int margin;
    private final int scale;

    /** Which copy of a hand-unrolled body is being emitted. */
    private int lane;

    private Induction(Variable counter, int margin, int scale) {
      this.counter = counter;
      this.margin = margin;
      this.scale = scale;
    }

    /** An affine function of the counter. */
    Snippet generateIndex(Scope scope, Variable array) {
      int offset =
          scope.choices.nextBoolean(55)
              ? scope.choices.nextElement(margin, -margin, 1, -1, margin / 2)
              : 0;
      int boundedOffset = Math.clamp(offset, -margin, margin);
      Snippet value = counter.load().then(Numbers.convert(counter.type(), INT_TYPE));
      Snippet scaled =
          scale > 1 && !scope.choices.nextBoolean(25)
              ? value.then(Numbers.pushInt(scale)).op(IMUL)
              : value;
      Snippet index = code -> code.then(Numbers.add(scaled, boundedOffset + lane));
      if (!scope.chooseVariation(30)) {
        return index;
      }
      return switch (scope.choices.nextInt(3)) {
        case 0, 1 ->
            margin == 0
                ? index
                : index
                    .then(scope.loadParameter(Parameter.OFFSET))
                    .op(scope.choices.nextElement(IADD, ISUB));
        default -> array.load().op(ARRAYLENGTH, ICONST_1, ISUB).then(index).op(ISUB);
      };
    }
  }

  /** With {@code overlaps}, iterations usually access the elements of other iterations. */
  static Snippet generateLoop(Scope scope, boolean overlaps) {
    Variable counter =
        scope.generator.allocateVariable(scope.chooseVariation(12) ? LONG_TYPE : INT_TYPE, false);
    int margin =
        scope.choices.nextBoolean(overlaps ? 90 : 15)
            ? scope.choices.nextElement(1, 1, 2, 2, 3, 4, 5, 8, 16)
            : 0;
    int scale = scope.chooseVariation(15) ? scope.choices.nextIntBetween(2, 3) : 1;
    int laneCount =
        scope.choices.nextBoolean(overlaps ? 40 : 8) ? scope.choices.nextElement(2, 2, 4, 3) : 1;
    int stride = scope.chooseVariation(25) ? scope.choices.nextIntBetween(1, 4) : laneCount;
    boolean isDownward = scope.chooseVariation(35);
    boolean isShort =
        scope.choices.nextBoolean(scope.executionCount > Loops.MAX_OUTER_COUNT ? 100 : 0);
    int padding = margin == 0 ? 0 : margin + Parameter.TRAINING_OFFSET_LIMIT - 1;
    Snippet low =
        scope.chooseVariation(25)
            ? Numbers.add(scope.loadParameter(Parameter.OFFSET), padding)
            : Numbers.pushInt(padding);
    Snippet high =
        isShort
            ? Numbers.pushInt(padding + 5)
            : Numbers.add(generateLength(scope, scale), 1 - laneCount - padding);
    Snippet toCounter = Numbers.convert(INT_TYPE, counter.type());
    Snippet start = (isDownward ? Numbers.add(high, -1) : low).then(toCounter);
    Condition continues =
        Conditions.compare(
            scope,
            counter.type(),
            counter.load(),
            (isDownward ? low : high).then(toCounter),
            isDownward ? IFGE : IFLT);

    // A vectorizer has separate code for each width, so a bug seldom concerns all of them.
    scope.generator.recordConstruct(describeElements(scope.generator.elementType));
    Induction induction = new Induction(counter, margin, scale);
    Loops.Labels labels = new Loops.Labels();
    Scope inner = Loops.enterLoop(scope, counter, isShort ? 5 : Inputs.MIN_TRAINING_LENGTH, labels);
    inner.induction = induction;
    List<Snippet> statements =
        inner.generateStatements(
            scope.choices.nextUnrecordedInt(overlaps ? 3 : 1) > 0 ? 2 : 1,
            overlaps ? 3 : scope.generator.weights.isPlain ? 1 : 2);
    Snippet unrolled = unrollBody(scope, induction, statements, laneCount);
    Snippet step = Loops.increment(counter, isDownward ? -stride : stride);
    return start
        .then(counter.store())
        .then(Loops.chooseLayout(scope, labels, continues, unrolled, step));
  }

  /** The copies of the statements in any order, so that dependences cross between the lanes. */
  private static Snippet unrollBody(
      Scope scope, Induction induction, List<Snippet> statements, int laneCount) {
    List<Snippet> copies = new ArrayList<>();
    for (int lane = 0; lane < laneCount; lane++) {
      int currentLane = lane;
      for (Snippet statement : statements) {
        copies.add(code -> {
          induction.lane = currentLane;
          code.then(statement);
        });
      }
    }
    if (laneCount > 1 && scope.choices.nextBoolean(55)) {
      Collections.shuffle(copies, new Random(scope.choices.nextInt(1000)));
    }
    return Snippet.concat(copies);
  }

  private static String describeElements(Type element) {
    return (Types.isReference(element)
            ? "reference"
            : Types.isFloatingPoint(element)
                ? "floating-point"
                : Types.NUMBERS.contains(element) ? element.getClassName() : "subword")
        + "-elements";
  }

  private static Snippet generateLength(Scope scope, int scale) {
    Snippet length =
        switch (scope.choices.nextWeightedIndex(
            scope.generator.weights.hasPairedLoads ? SHORT_LIMIT_WEIGHTS : LIMIT_WEIGHTS)) {
          case 0 -> Numbers.pushInt(Inputs.MIN_TRAINING_LENGTH);
          case 1 -> scope.loadParameter(Parameter.COUNT);
          default -> ArrayAccess.chooseArray(scope).load().op(ARRAYLENGTH);
        };
    return scale == 1 ? length : length.then(Numbers.pushInt(scale)).op(IDIV);
  }
}
