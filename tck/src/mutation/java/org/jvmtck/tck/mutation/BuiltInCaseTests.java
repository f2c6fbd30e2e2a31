package org.jvmtck.tck.mutation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.coverage.CaseValidator;
import org.jvmtck.tck.target.ReferenceTarget;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.extension.common.NoTestSuiteFinder;
import org.pitest.help.PitHelpError;
import org.pitest.mutationtest.environment.EnvironmentResetPlugin;
import org.pitest.mutationtest.environment.ResetEnvironment;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;

/**
 * Gives PIT the built-in cases as its only tests, a few cases of one section to a test, so that a
 * mutant runs only those that reach it. PIT's JUnit plug-in would run all tests to find them, once
 * for each mutated class.
 */
public final class BuiltInCaseTests
    implements TestPluginFactory, Configuration, EnvironmentResetPlugin {
  /**
   * Starts the name of a test in the hotspot dialect. Other tests have that of their first case.
   */
  static final String DIALECT = "dialect ";

  private static final int CASES_PER_TEST = 25;

  // Tests share these VMs, to save their boots. Each boots only when it is first needed.
  private static CaseValidator reference = createValidator();

  private static HotSpotDialect dialect = new HotSpotDialect();

  /** Each mutant gets new VMs. The old ones are not closed, since a mutated VM might not close. */
  @Override
  public ResetEnvironment make() {
    return mutant -> {
      reference = createValidator();
      dialect = new HotSpotDialect();
    };
  }

  private static CaseValidator createValidator() {
    return new CaseValidator(new ReferenceTarget("reference", null, Duration.ofMinutes(1)));
  }

  /** Returns the errors of the first case that has any. */
  private static List<String> validateUntilError(List<Case> cases) {
    return cases.stream()
        .map(reference::validateCase)
        .filter(errors -> !errors.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  @Override
  public TestUnitFinder testUnitFinder() {
    return (testClass, listener) -> testClass == BuiltInCaseTests.class ? listTests() : List.of();
  }

  private static List<TestUnit> listTests() {
    List<TestUnit> tests = new ArrayList<>();
    BuiltInCases.listAll().stream()
        .collect(groupingBy(each -> each.clauses().get(0).section(), LinkedHashMap::new, toList()))
        .forEach((section, cases) -> {
          for (int first = 0; first < cases.size(); first += CASES_PER_TEST) {
            List<Case> batch = cases.subList(first, Math.min(cases.size(), first + CASES_PER_TEST));
            tests.add(createTest(batch.get(0).id(), () -> validateUntilError(batch)));
          }
          if (section.startsWith("4.")) {
            tests.add(createTest(DIALECT + section, () -> dialect.validateSection(cases)));
          }
        });
    return tests;
  }

  private static TestUnit createTest(String name, Supplier<List<String>> errors) {
    return new AbstractTestUnit(new Description(name, BuiltInCaseTests.class)) {
      @Override
      public void execute(ResultCollector results) {
        results.notifyStart(getDescription());
        try {
          assertThat(errors.get()).isEmpty();
          results.notifyEnd(getDescription());
        } catch (RuntimeException | Error failure) {
          results.notifyEnd(getDescription(), failure);
        }
      }
    };
  }

  @Override
  public Configuration createTestFrameworkConfiguration(
      TestGroupConfig groups,
      ClassByteArraySource classes,
      Collection<String> excludedRunners,
      Collection<String> includedMethods) {
    return this;
  }

  @Override
  public TestSuiteFinder testSuiteFinder() {
    return new NoTestSuiteFinder();
  }

  @Override
  public Optional<PitHelpError> verifyEnvironment() {
    return Optional.empty();
  }

  @Override
  public String name() {
    return "jvmtck";
  }

  @Override
  public String description() {
    return "Runs the built-in cases on the reference VM";
  }
}
