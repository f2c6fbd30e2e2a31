package org.jvmtck.tck.reduce;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;

/** The similarity of built-in cases to one program. Rare features have the highest weight. */
final class CaseSimilarity {
  private static final Map<String, Set<String>> FEATURES_BY_CASE_ID = new ConcurrentHashMap<>();

  private final Set<String> programFeatures;
  private final double programWeight;
  private final int caseCount;
  private final Map<String, Integer> caseCountsByFeature = new HashMap<>();

  CaseSimilarity(Trial program, List<Case> builtIn) {
    programFeatures = ProgramFeatures.extract(program);
    caseCount = builtIn.size();
    builtIn.forEach(tckCase ->
        getFeatures(tckCase)
            .forEach(feature -> caseCountsByFeature.merge(feature, 1, Integer::sum)));
    programWeight = computeWeight(programFeatures);
  }

  /** Returns the weighted Jaccard index of the two feature sets, from 0 to 1. */
  double computeSimilarity(Case builtIn) {
    Set<String> caseFeatures = getFeatures(builtIn);
    double sharedWeight =
        caseFeatures.stream()
            .filter(programFeatures::contains)
            .mapToDouble(this::computeWeight)
            .sum();
    return sharedWeight == 0
        ? 0
        : sharedWeight / (programWeight + computeWeight(caseFeatures) - sharedWeight);
  }

  private static Set<String> getFeatures(Case builtIn) {
    return FEATURES_BY_CASE_ID.computeIfAbsent(
        builtIn.id(), _ -> ProgramFeatures.extract(builtIn.trial()));
  }

  private double computeWeight(Set<String> features) {
    return features.stream().mapToDouble(this::computeWeight).sum();
  }

  private double computeWeight(String feature) {
    double rarity =
        Math.log((caseCount + 1.0) / (caseCountsByFeature.getOrDefault(feature, 0) + 1));
    return rarity * rarity;
  }
}
