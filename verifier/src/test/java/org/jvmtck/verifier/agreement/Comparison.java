package org.jvmtck.verifier.agreement;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Verdict;

/** Counts our verdicts in the hotspot dialect against those of the JVM that runs the tests. */
final class Comparison {
  private static final Path DISAGREEMENT_DIRECTORY = Path.of("target", "disagreements");

  private final Map<String, Integer> counts = new TreeMap<>();
  private final List<String> disagreements = new ArrayList<>();

  static Verifier createVerifier(Library library) {
    return Verifier.of(
            ClassSource.of(library.classes())
                .or(ClassSource.of(ClassLoader.getPlatformClassLoader())))
        .withEdition(Edition.ofRelease(Runtime.version().feature()))
        .withDialect(Dialect.HOTSPOT);
  }

  void add(String label, byte[] classFile, Verdict verdict, Optional<Throwable> hostError) {
    if (dependsOnLoader(hostError.orElse(null))) {
      recordExcluded("about the loader");
      return;
    }
    if (isAfterVerification(hostError.orElse(null)) && verdict.rejections().isEmpty()) {
      recordExcluded("after verification");
      return;
    }
    String hostResult = hostError.map(error -> error.getClass().getSimpleName()).orElse("accepted");
    counts.merge(verdict.status() + "/" + hostResult, 1, Integer::sum);
    if (!verdictsAgree(verdict, hostError.orElse(null))) {
      disagreements.add(
          "%s (%s)%n  HotSpot: %s%n  ours: %s %s"
              .formatted(
                  label,
                  saveClassFile(label, classFile),
                  hostError
                      .map(error -> error.toString().lines().findFirst().get())
                      .orElse(hostResult),
                  verdict.status(),
                  verdict.rejections().isEmpty()
                      ? verdict.missingClasses()
                      : verdict.rejections().get(0)));
    }
  }

  /** Counts a rejection that no verifier of this one class file could give. */
  void recordExcluded(String reason) {
    counts.merge("set aside: " + reason, 1, Integer::sum);
  }

  private static boolean verdictsAgree(Verdict verdict, Throwable hostError) {
    return switch (verdict.status()) {
      case ACCEPTED -> hostError == null;
      case REJECTED -> hostError != null;
      case UNRESOLVED -> hostError instanceof NoClassDefFoundError;
    };
  }

  /** A class file does not say which loader and module it will have. */
  private static boolean dependsOnLoader(Throwable hostError) {
    return hostError instanceof SecurityException
        || (hostError instanceof IllegalAccessError
            && hostError.getMessage().contains("not export"));
  }

  /**
   * After verifying a method that has a jsr, HotSpot analyses it again for its collector. That pass
   * enters handlers that nothing reaches, and can give up on a class that the verifier accepted.
   */
  private static boolean isAfterVerification(Throwable hostError) {
    return hostError != null
        && String.valueOf(hostError.getMessage()).startsWith("Illegal class file");
  }

  private static Path saveClassFile(String label, byte[] classFile) {
    try {
      Path file =
          Files.createDirectories(DISAGREEMENT_DIRECTORY)
              .resolve(label.replaceAll("\\W+", "_") + ".class");
      return Files.write(file, classFile);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> getDisagreements() {
    return disagreements;
  }

  /** How many of our verdicts had a status. */
  int getCount(Verdict.Status status) {
    return counts.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(status.name()))
        .mapToInt(Map.Entry::getValue)
        .sum();
  }

  @Override
  public String toString() {
    return disagreements.size() + " disagreements in " + counts;
  }
}
