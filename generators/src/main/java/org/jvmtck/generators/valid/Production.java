package org.jvmtck.generators.valid;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.repertoire.Feature;

/**
 * A row of the grammar.
 *
 * @param weight how likely it is among the other rows
 * @param feature what it belongs to, if a program can do without that
 */
record Production<T>(int weight, @Nullable Feature feature, T writer) {
  private static final int DEFAULT_FEATURE_WEIGHT = 2;

  /** The weights of a table in a program that has these {@code featureWeights}. */
  static <T> int[] computeWeights(List<Production<T>> table, Map<Feature, Integer> featureWeights) {
    int[] weights = new int[table.size()];
    for (int i = 0; i < weights.length; i++) {
      Feature feature = table.get(i).feature;
      weights[i] =
          table.get(i).weight
              * (feature == null
                  ? DEFAULT_FEATURE_WEIGHT
                  : featureWeights.getOrDefault(feature, 0));
    }
    return weights;
  }

  /** The writer, if the program may use it. */
  T requireWriter(ProgramState program) {
    if (feature != null) {
      program.requireFeature(feature);
    }
    return writer;
  }
}
