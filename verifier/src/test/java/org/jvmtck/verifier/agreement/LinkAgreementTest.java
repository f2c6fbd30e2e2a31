package org.jvmtck.verifier.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvmtck.verifier.bulk.ClassPathVerifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.JavaError;

/**
 * The JVM that runs this test throws the error of every linkage finding. By default the input is a
 * mix of Jackson versions. The property {@code trees} names a directory whose subdirectories each
 * hold the jars of one dependency tree.
 */
class LinkAgreementTest {
  static List<List<Path>> listTrees() throws IOException, URISyntaxException {
    List<Path> jackson = new ArrayList<>();
    for (Class<?> member : List.of(ObjectMapper.class, JsonParser.class, JsonValue.class)) {
      jackson.add(Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }
    String trees = System.getProperty("trees");
    if (trees == null) {
      return List.of(jackson);
    }
    try (Stream<Path> directories = Files.list(Path.of(trees))) {
      return directories.sorted().map(List::of).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("listTrees")
  void hotSpotConfirmsEveryFinding(List<Path> tree) throws IOException {
    try (ClassPath classPath = ClassPath.open(null, List.of(), tree)) {
      List<Finding> findings =
          ClassPathVerifier.of(classPath).link(true).findAll().stream()
              .filter(finding -> finding.kind().isError())
              .toList();
      List<String> unconfirmed = new ArrayList<>();
      for (Finding finding : findings) {
        Optional<Throwable> thrown = LinkErrorProbe.reproduce(classPath, finding);
        if (thrown.isEmpty() || !isConfirmation(thrown.get(), finding, classPath)) {
          unconfirmed.add(finding.format() + "\n  HotSpot: " + thrown);
        }
      }
      System.out.printf(
          "%s: %d classes, %d findings, %d unconfirmed%n",
          tree.getFirst().getFileName(),
          classPath.entries().size(),
          findings.size(),
          unconfirmed.size());
      assertThat(unconfirmed).isEmpty();
      assertThat(!findings.isEmpty() || System.getProperty("trees") != null).isTrue();
    }
  }

  /**
   * The error has the predicted class, and its message names the target. Where several classes are
   * missing at once, a JVM names only the first that it tries to load.
   */
  private static boolean isConfirmation(Throwable thrown, Finding finding, ClassSource classes) {
    if (thrown instanceof NoClassDefFoundError && finding.error() == JavaError.NO_CLASS_DEF_FOUND) {
      return thrown.getCause() instanceof ClassNotFoundException
          && classes.find(finding.target()) == null;
    }
    String name = finding.target().replaceFirst("[(:].*", "").replaceFirst(".*[./]", "");
    return thrown.getClass().getName().equals(finding.error().className())
        && String.valueOf(thrown.getMessage()).contains(name);
  }
}
