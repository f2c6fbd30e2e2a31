package org.jvmtck.tck.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNRESOLVED;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NOT_IMPLEMENTED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.verifier.bulk.ClassPathVerifier;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.JavaError;

/**
 * The static linker predicts the linkage errors that the reference VM raises, and reports none for
 * code that links. By default this tests every eighth program; {@code -Dlink.stride=1} tests all.
 */
class LinkPredictionTest {
  private static final int STRIDE = Integer.getInteger("link.stride", 8);
  private static final int GENERATED_COUNT = 1000;
  private static final List<String> LINKING_SECTIONS =
      List.of(
          "2.9",
          "5.3",
          "5.4",
          "6.5.new",
          "6.5.getfield",
          "6.5.putfield",
          "6.5.getstatic",
          "6.5.putstatic",
          "6.5.invokevirtual",
          "6.5.invokeinterface",
          "6.5.invokespecial",
          "6.5.invokestatic",
          "6.5.invokedynamic");

  /**
   * The errors of an initializer, a native library or a bootstrap method come from running code.
   */
  private static final List<String> RUN_TIME_CLAUSES =
      List.of(
          "5.5",
          "5.6",
          "5.4.3.6#error-unwrapped",
          "5.4.3.6#exception-wrapped",
          "5.4.3.6#constant-inconvertible",
          "5.4.3.6#not-a-call-site",
          "5.4.3.6#call-site-null",
          "5.4.3.6#call-site-type-differs");

  /** These cases contain a reference that cannot be linked, and test that it does no harm. */
  private static final List<String> LAZY_LINKING_CLAUSES =
      List.of("5.3#error-at-use", "5.4#error-at-use", "6.5.invokespecial#null");

  @TempDir Path temp;

  private static Stream<Case> listCases() {
    Stream<Case> generated =
        IntStream.range(0, GENERATED_COUNT)
            .mapToObj(number ->
                GeneratedCaseId.ofSequenceNumber(Repertoire.of(Edition.LATEST), 1, number)
                    .generateCase())
            .filter(tckCase -> tckCase.twin() != null);
    return Stream.concat(BuiltInCases.listAll().stream(), generated)
        .filter(tckCase -> tckCase.editions().contains(Edition.LATEST))
        .filter(tckCase -> LINKING_SECTIONS.stream().anyMatch(tckCase::isUnder));
  }

  private static boolean containsAnyName(Trial trial, String... names) {
    return trial.classes().values().stream()
        .map(bytes -> new String(bytes, ISO_8859_1))
        .anyMatch(text -> Stream.of(names).anyMatch(text::contains));
  }

  @Test
  void predictsTheErrorsOfTheReferenceVm() throws IOException {
    List<Case> cases = listCases().toList();
    Map<String, Integer> counts = new TreeMap<>();
    List<String> disagreements = new ArrayList<>();
    try (ReferenceTarget.ReferenceSession session =
        new ReferenceTarget("reference", null, Duration.ofMinutes(5)).open(Edition.LATEST)) {
      for (int i = 0; i < cases.size(); i += STRIDE) {
        Case tckCase = cases.get(i).assembled();
        for (Trial trial :
            Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin())).toList()) {
          String outcome = comparePrediction(tckCase, trial, session);
          counts.merge(outcome, 1, Integer::sum);
          if (outcome.startsWith("wrong")) {
            disagreements.add(tckCase.id() + ": " + outcome);
          }
        }
      }
    }
    System.out.println("Link prediction: " + counts);
    assertThat(disagreements).isEmpty();
    assertThat(counts.get("predicted")).isGreaterThan(1000 / STRIDE);
    assertThat(counts.get("links")).isGreaterThan(1000 / STRIDE);
  }

  private String comparePrediction(
      Case tckCase, Trial trial, ReferenceTarget.ReferenceSession session) throws IOException {
    if (containsAnyName(trial, "defineClass", "defineHiddenClass", "loadClass")) {
      return "needs a custom loader";
    }
    CoverageRecorder recorder = new CoverageRecorder();
    session.run(trial, recorder);
    Set<Clause> raised = recorder.getErrors().keySet();
    if (raised.stream().anyMatch(clause -> RUN_TIME_CLAUSES.stream().anyMatch(clause::isUnder))) {
      return "fails in running code";
    }
    Set<String> expected = new TreeSet<>(recorder.getErrors().values());
    expected.retainAll(Stream.of(JavaError.values()).map(JavaError::className).toList());
    if (raised.contains(NEST_HOST_UNRESOLVED)) {
      // The JVM discards the error of loading the nest host.
      expected.retainAll(Set.of(JavaError.ILLEGAL_ACCESS.className()));
    }
    Path jar = writeJar(trial);
    if (expected.isEmpty()) {
      // An unimplemented method is a finding in an input even if nothing calls it.
      Path main =
          Files.write(
              temp.resolve("Main.class"), trial.classes().get(trial.main().replace('.', '/')));
      Set<String> actual = predictErrors(main, List.of(jar));
      if (actual.isEmpty()) {
        return "links";
      }
      return LAZY_LINKING_CLAUSES.stream().anyMatch(tckCase::isUnder)
          ? "never executes its invalid reference"
          : "wrongly reports " + actual;
    }
    Set<String> actual = predictErrors(jar, List.of());
    if (actual.containsAll(expected)) {
      return "predicted";
    }
    // The receiver may reach the call through a variable of type Object.
    return raised.contains(INVOKEINTERFACE_NOT_IMPLEMENTED)
        ? "depends on the receiver's class"
        : "wrongly reports " + actual + " for " + expected;
  }

  private Path writeJar(Trial trial) throws IOException {
    Path jar = Files.createTempFile(temp, "program", ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : trial.classes().entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
        zip.write(entry.getValue());
      }
    }
    return jar;
  }

  private static Set<String> predictErrors(Path input, List<Path> libraries) throws IOException {
    try (ClassPath classPath = ClassPath.open(null, libraries, List.of(input))) {
      return ClassPathVerifier.of(classPath).dialect(Dialect.SPEC).link(true).findAll().stream()
          .map(finding -> finding.error().className())
          .collect(Collectors.toSet());
    }
  }
}
