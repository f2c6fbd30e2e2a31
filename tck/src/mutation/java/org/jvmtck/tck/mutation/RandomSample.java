package org.jvmtck.tck.mutation;

import java.util.Collection;
import java.util.SplittableRandom;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Has PIT keep each mutant with the same chance, drawn from a seed and the mutant's identity. */
public final class RandomSample implements MutationInterceptorFactory, MutationInterceptor {
  private final int percent = Integer.getInteger("mutation.percent", 100);
  private final long seed = Long.getLong("mutation.seed", 1);

  @Override
  public Collection<MutationDetails> intercept(
      Collection<MutationDetails> mutants, Mutater unused) {
    return mutants.stream()
        .filter(mutant ->
            new SplittableRandom(seed << 32 ^ mutant.getId().toString().hashCode()).nextInt(100)
                < percent)
        .toList();
  }

  @Override
  public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
    return this;
  }

  @Override
  public Feature provides() {
    return Feature.named("SAMPLE").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "Keeps a seeded random sample of the mutants";
  }

  @Override
  public InterceptorType type() {
    return InterceptorType.FILTER;
  }

  @Override
  public void begin(ClassTree mutated) {}

  @Override
  public void end() {}
}
