package org.jvmtck.generators.jit;

/**
 * How likely each of {@link Fixtures#ELEMENT_TYPES} is in one {@link Focus}.
 *
 * @param mainWeights for the first two arrays, whose type is also that of most expressions
 * @param thirdWeights for the third array
 * @param mixedPercent the share of methods that often use other types than the main one
 */
@SuppressWarnings("ArrayRecordComponent") // Mixes are not compared.
record TypeMix(int[] mainWeights, int[] thirdWeights, int mixedPercent) {
  static final TypeMix USUAL = of(25, 40, 8, 5, 4, 26, 5, 5, 2, 5);
  static final TypeMix EXPRESSIONS = of(25, 32, 3, 2, 2, 28, 15, 15, 1, 2);
  static final TypeMix VECTORS = of(25, 22, 16, 16, 10, 14, 10, 10, 1, 1);
  static final TypeMix OVERLAPPING_VECTORS = of(50, 30, 10, 10, 4, 14, 20, 10, 1, 1);
  static final TypeMix FLOATING_POINT_VECTORS = of(15, 15, 4, 4, 2, 11, 32, 32, 0, 0);
  static final TypeMix WIDENING_VECTORS =
      new TypeMix(
          new int[] {60, 4, 8, 2, 20, 3, 3, 0, 0}, new int[] {12, 28, 44, 12, 2, 2, 0, 0, 0}, 10);

  private static TypeMix of(int mixedPercent, int... weights) {
    return new TypeMix(weights, weights, mixedPercent);
  }
}
