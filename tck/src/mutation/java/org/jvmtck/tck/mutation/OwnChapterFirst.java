package org.jvmtck.tck.mutation;

import java.util.Comparator;
import java.util.Properties;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.DefaultTestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;

/**
 * Nearly every case reaches both the verifier and the core. Of those that reach a mutant, this has
 * PIT try the cases of chapter 4 first for the verifier, and last for the core. Only the verifier
 * is tried in the hotspot dialect.
 */
public final class OwnChapterFirst implements TestPrioritiserFactory {
  @Override
  public TestPrioritiser makeTestPrioritiser(
      Properties properties, CodeSource code, CoverageDatabase coverage) {
    TestPrioritiser quickestFirst = new DefaultTestPrioritiser(coverage);
    return mutant -> {
      boolean inVerifier = mutant.getClassName().asJavaName().startsWith("org.jvmtck.verifier.");
      return quickestFirst.assignTests(mutant).stream()
          .filter(test -> inVerifier || !hasNamePrefix(test, BuiltInCaseTests.DIALECT))
          .sorted(Comparator.comparing(test -> hasNamePrefix(test, "4.") != inVerifier))
          .toList();
    };
  }

  private static boolean hasNamePrefix(TestInfo test, String prefix) {
    return test.getName().startsWith(BuiltInCaseTests.class.getName() + "." + prefix);
  }

  @Override
  public String description() {
    return "Tries the cases of a mutant's own chapter first";
  }
}
