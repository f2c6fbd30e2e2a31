package org.jvmtck.verifier.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.verdict.Verdict.Status.ACCEPTED;
import static org.jvmtck.verifier.verdict.Verdict.Status.REJECTED;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.verdict.Verdict;
import org.objectweb.asm.ClassReader;
import org.opentest4j.AssertionFailedError;

/**
 * The hotspot dialect accepts and rejects what the JVM that runs this test does. By default this is
 * a quick slice; the properties {@code corpus} (a directory of jars), {@code mutants} and {@code
 * seed} make the full run.
 */
@EnabledIfSystemProperty(named = "java.vm.name", matches = "(OpenJDK|Java HotSpot).*")
@EnabledIfSystemProperty(named = "java.specification.version", matches = "17|21|25")
class HotSpotAgreementTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 3000);
  private static final long SEED = Long.getLong("seed", 1);

  private static List<Library> libraries;

  private final Comparison comparison = new Comparison();

  @BeforeAll
  static void readLibraries() throws IOException, URISyntaxException {
    String corpus = System.getProperty("corpus");
    if (corpus == null) {
      libraries =
          List.of(
              Library.ofJarContaining(ClassReader.class),
              Library.ofJarContaining(Test.class),
              Library.ofJarContaining(AssertionFailedError.class));
    } else {
      try (Stream<Path> jars = Files.list(Path.of(corpus))) {
        libraries = jars.sorted().map(Library::ofJar).toList();
      }
    }
  }

  @Test
  void agreesOnRealClasses() {
    for (Library library : libraries) {
      Verifier verifier = Comparison.createVerifier(library);
      HostJvm host = new HostJvm(library.classes());
      for (Map.Entry<String, byte[]> entry : library.classes().entrySet()) {
        byte[] bytes = entry.getValue();
        if (host.rejectsSupertypeOf(bytes)) {
          comparison.recordExcluded("a supertype's error");
        } else {
          comparison.add(
              entry.getKey(), bytes, verifier.verify(bytes), host.findLinkError(entry.getKey()));
        }
      }
    }
    assertAgreement("real classes");
    assertThat(comparison.getCount(ACCEPTED)).isGreaterThan(100);
  }

  @Test
  void agreesOnMutantsOfRealClasses() {
    for (Library library : libraries) {
      Verifier verifier = Comparison.createVerifier(library);
      HostJvm host = new HostJvm(library.classes());
      List<byte[]> originals =
          library.classes().entrySet().stream()
              .filter(entry -> Mutants.canMutate(entry.getValue()))
              .filter(entry -> host.findLinkError(entry.getKey()).isEmpty())
              .map(Map.Entry::getValue)
              .toList();
      SplittableRandom seeds = new SplittableRandom(SEED + library.name().hashCode());
      for (int i = 0; i * libraries.size() < MUTANTS; i++) {
        SplittableRandom random = seeds.split();
        byte[] mutant = Mutants.of(originals.get(random.nextInt(originals.size())), random);
        compare(library.name() + " " + i, mutant, library, verifier);
      }
    }
    assertAgreement("mutants");
    assertBothVerdictsAreCommon();
  }

  @Test
  void agreesOnRandomControlFlow() {
    Library none = new Library("none", Map.of());
    Verifier verifier = Comparison.createVerifier(none);
    SplittableRandom seeds = new SplittableRandom(SEED);
    for (int i = 0; i < MUTANTS; i++) {
      compare("tangle " + i, RandomControlFlow.of(seeds.split()), none, verifier);
    }
    assertAgreement("random control flow");
    assertBothVerdictsAreCommon();
  }

  private void compare(String label, byte[] classFile, Library library, Verifier verifier) {
    HostJvm host = new HostJvm(library.classes());
    Verdict verdict = verifier.verify(classFile);
    Optional<Throwable> hostError = host.findLinkErrorOfFile(classFile);
    if (verdict.status() == ACCEPTED
        && hostError.isPresent()
        && host.rejectsSupertypeOf(classFile)) {
      comparison.recordExcluded("a supertype's error");
    } else {
      comparison.add(label, classFile, verdict, hostError);
    }
  }

  private void assertAgreement(String subject) {
    System.out.println(subject + ": " + comparison);
    assertThat(String.join("\n", comparison.getDisagreements())).isEmpty();
  }

  private void assertBothVerdictsAreCommon() {
    assertThat(comparison.getCount(ACCEPTED)).isGreaterThan(MUTANTS / 20);
    assertThat(comparison.getCount(REJECTED)).isGreaterThan(MUTANTS / 20);
  }
}
