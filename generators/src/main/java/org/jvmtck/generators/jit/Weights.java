package org.jvmtck.generators.jit;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jvmtck.generators.choices.Choices;

/**
 * The probabilities of one method: those of its {@link Focus}, with some kinds dropped and a few
 * others added. They are not recorded, so they restrict no choice while shrinking.
 */
final class Weights {
  private static final List<Statement> STATEMENTS = List.of(Statement.values());
  private static final List<Expression> EXPRESSIONS = List.of(Expression.values());
  private static final int UNIT = 100;

  final int minOuterCount;
  final int maxOuterCount;

  final TypeMix typeMix;

  /** Whether the method mostly has the usual form of each construct, which compilers recognize. */
  final boolean isPlain;

  /** Whether array loops mostly load two elements in each iteration, and so must be short. */
  final boolean hasPairedLoads;

  /** How often a side effect separates a comparison from its branch. */
  final int sideEffectPercent;

  private final int maxExpressionDepth;
  private final int favoredCountFactor;
  private final int[] outerStatements;
  private final int[] innerStatements;
  private final int[] expressions;
  private final IdentityHashMap<List<?>, int[]> tableWeights = new IdentityHashMap<>();

  Weights(Choices choices) {
    List<Focus> weighted =
        Focus.ALL.stream()
            .flatMap(focus -> IntStream.range(0, focus.weight()).mapToObj(_ -> focus))
            .toList();
    Focus focus = weighted.get(choices.nextUnrecordedInt(weighted.size()));
    isPlain = choices.nextUnrecordedInt(5) < 3;
    maxOuterCount = focus.maxOuterCount() + (choices.nextUnrecordedInt(8) == 0 ? 1 : 0);
    minOuterCount = focus.hasIndependentStatements() ? maxOuterCount / 2 : 1;
    favoredCountFactor = focus.hasIndependentStatements() ? 3 : 1;
    typeMix = focus.typeMix();
    hasPairedLoads = typeMix.equals(TypeMix.WIDENING_VECTORS);
    maxExpressionDepth =
        1
            + choices.nextUnrecordedInt(focus.isVectorizable() && isPlain ? 1 : 2)
            + (choices.nextUnrecordedInt(4) == 1 ? 1 : 0);
    sideEffectPercent = focus.expressions().contains(Expression.SIDE_EFFECT) ? 50 : isPlain ? 0 : 6;
    outerStatements = drawWeights(choices, STATEMENTS, focus.outerStatements());
    innerStatements = drawWeights(choices, STATEMENTS, focus.innerStatements());
    expressions = drawWeights(choices, EXPRESSIONS, focus.expressions());
    innerStatements[STATEMENTS.indexOf(Statement.ACCUMULATE)]++;
    expressions[EXPRESSIONS.indexOf(Expression.CONSTANT)] += UNIT / 3;
    expressions[EXPRESSIONS.indexOf(Expression.VARIABLE)] += UNIT;
  }

  private static <T> int[] drawWeights(Choices choices, List<T> kinds, List<T> favored) {
    int[] weights = new int[kinds.size()];
    weights[kinds.indexOf(favored.getFirst())] = 1;
    for (T kind : favored) {
      weights[kinds.indexOf(kind)] +=
          choices.nextUnrecordedInt(4) == 0 && favored.size() > 2 ? 0 : UNIT;
    }
    while (choices.nextUnrecordedInt(6) == 1) {
      weights[choices.nextUnrecordedInt(kinds.size())] += UNIT;
    }
    return weights;
  }

  Statement chooseStatement(Choices choices, int depth, boolean isLeaf) {
    int[] weights = depth == 0 && !isLeaf ? outerStatements : innerStatements;
    return choose(
        choices,
        STATEMENTS,
        weights,
        Statement::isSimple,
        weight -> isLeaf ? 0 : weight / Math.max(1, depth * depth));
  }

  Expression chooseExpression(Choices choices, int depth) {
    return choose(
        choices,
        EXPRESSIONS,
        expressions,
        Expression::isLeaf,
        weight -> depth >= maxExpressionDepth ? 0 : depth == 0 ? 3 * weight : weight);
  }

  private static <T> T choose(
      Choices choices,
      List<T> kinds,
      int[] weights,
      Predicate<T> isLeaf,
      IntUnaryOperator scaleOthers) {
    int[] scaled = new int[weights.length];
    for (int i = 0; i < weights.length; i++) {
      scaled[i] = isLeaf.test(kinds.get(i)) ? weights[i] : scaleOthers.applyAsInt(weights[i]);
    }
    return kinds.get(choices.nextWeightedIndex(scaled));
  }

  /**
   * A row of a constant {@code table}. One method mostly uses the same few rows, so they interact.
   */
  <T> T chooseFavored(Choices choices, List<T> table, int favoredCount) {
    int[] weights =
        tableWeights.computeIfAbsent(
            table,
            _ -> {
              int[] drawn = IntStream.range(0, table.size()).map(_ -> 1).toArray();
              int count = favoredCount * favoredCountFactor;
              for (int i = 0; i < count; i++) {
                drawn[choices.nextUnrecordedInt(drawn.length)] += 6 * drawn.length / count;
              }
              return drawn;
            });
    return table.get(choices.nextWeightedIndex(weights));
  }
}
