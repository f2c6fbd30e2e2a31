package org.jvmtck.verifier.bulk;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Finding;

/**
 * Verifies every input of a class path on several threads, and optionally links it.
 *
 * <pre>{@code
 * try (ClassPath classPath = ClassPath.open(null, libraries, List.of(jar))) {
 *   List<Finding> findings = ClassPathVerifier.of(classPath).link(true).findAll();
 * }
 * }</pre>
 *
 * <p>It is a builder: each option changes and returns this object.
 */
public final class ClassPathVerifier {
  final ClassPath classPath;
  @Nullable Edition edition;
  Dialect dialect = Dialect.PRACTICE;
  boolean isPreviewEnabled;
  boolean isStrict;
  boolean isLinking;
  Set<String> addedExports = Set.of();
  Baseline baseline = Baseline.EMPTY;
  int threadCount = Runtime.getRuntime().availableProcessors();

  private ClassPathVerifier(ClassPath classPath) {
    this.classPath = classPath;
  }

  public static ClassPathVerifier of(ClassPath classPath) {
    return new ClassPathVerifier(classPath);
  }

  /**
   * Checks the classes as a JVM of {@code edition} would: later versions are rejected, and the
   * entries of a multi-release jar for later releases are skipped. Null, the default, applies the
   * latest rules to every version.
   */
  public ClassPathVerifier edition(@Nullable Edition edition) {
    this.edition = edition;
    return this;
  }

  public ClassPathVerifier dialect(Dialect dialect) {
    this.dialect = dialect;
    return this;
  }

  /** Whether to accept classes that depend on preview features. */
  public ClassPathVerifier preview(boolean enabled) {
    this.isPreviewEnabled = enabled;
    return this;
  }

  /** Whether also to resolve every symbolic reference, and to find duplicate classes. */
  public ClassPathVerifier link(boolean enabled) {
    this.isLinking = enabled;
    return this;
  }

  /**
   * The packages that linking treats as exported, each as {@code module/package}. A suffix such as
   * {@code =ALL-UNNAMED}, as {@code java --add-exports} has it, is ignored.
   */
  public ClassPathVerifier addExports(Collection<String> packages) {
    Set<String> exports = new HashSet<>();
    for (String export : packages) {
      if (!export.matches("[^/=]+/[^/=]+(=.*)?")) {
        throw new IllegalArgumentException(
            "expected an export as module/package, found '" + export + "'");
      }
      exports.add(export.replaceFirst("=.*", ""));
    }
    this.addedExports = exports;
    return this;
  }

  /** Whether every finding fails the check, and not only {@link Finding.Kind#isError errors}. */
  public ClassPathVerifier strict(boolean enabled) {
    this.isStrict = enabled;
    return this;
  }

  /** The findings that are neither reported nor failures. */
  public ClassPathVerifier baseline(Baseline baseline) {
    this.baseline = baseline;
    return this;
  }

  public ClassPathVerifier threads(int threadCount) {
    if (threadCount < 1) {
      throw new IllegalArgumentException("threadCount must be positive, but is " + threadCount);
    }
    this.threadCount = threadCount;
    return this;
  }

  /** Runs the check, and passes each result to {@code listener} as soon as it is next in order. */
  public VerificationSummary verify(VerificationListener listener) {
    return new VerificationRun(this, listener).run();
  }

  /**
   * Runs the check and returns the findings.
   *
   * @throws IOException if a file cannot be read or exceeds a limit
   */
  public List<Finding> findAll() throws IOException {
    List<Finding> findings = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    verify(
        new VerificationListener() {
          @Override
          public void onFinding(Finding finding) {
            findings.add(finding);
          }

          @Override
          public void onError(String message) {
            errors.add(message);
          }
        });
    if (!errors.isEmpty()) {
      throw new IOException(String.join("\n", errors));
    }
    return findings;
  }

  Verifier createVerifier(ClassSource otherClasses) {
    Verifier verifier =
        Verifier.of(otherClasses).withDialect(dialect).withPreview(isPreviewEnabled);
    return edition == null ? verifier : verifier.withEdition(edition);
  }
}
