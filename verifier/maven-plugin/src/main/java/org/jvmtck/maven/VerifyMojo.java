package org.jvmtck.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.bulk.Baseline;
import org.jvmtck.verifier.bulk.ClassPathVerifier;
import org.jvmtck.verifier.bulk.SourcePath;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.source.IoErrors;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Finding;

/**
 * Verifies the project's classes and links them against its dependencies, and then verifies
 * everything in the packaged artifact.
 */
@Mojo(
    name = "verify",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class VerifyMojo extends AbstractMojo {
  /** Whether to do nothing. */
  @Parameter(property = "jvmtck.skip")
  boolean skip;

  /** Whether to resolve every symbolic reference. */
  @Parameter(property = "jvmtck.link", defaultValue = "true")
  boolean link = true;

  /** Whether unresolved classes, optional references and duplicate classes fail the build too. */
  @Parameter(property = "jvmtck.strict")
  boolean strict;

  /** The file that lists the accepted findings. It need not exist. */
  @Parameter(property = "jvmtck.baseline", defaultValue = "${project.basedir}/jvmtck-baseline.txt")
  File baseline = new File("jvmtck-baseline.txt");

  /** Whether to write all findings to the baseline file instead of reporting them. */
  @Parameter(property = "jvmtck.writeBaseline")
  boolean writeBaseline;

  /** The home of the JDK to link against. By default it is the one that runs Maven. */
  @Parameter(property = "jvmtck.jdk")
  @Nullable File jdk;

  /** The edition to apply, such as 17. By default the latest applies to every version. */
  @Parameter(property = "jvmtck.edition")
  @Nullable Integer edition;

  /** Whose verdict to give where they differ: practice, spec or hotspot. */
  @Parameter(property = "jvmtck.dialect", defaultValue = "practice")
  String dialect = "practice";

  /** The packages to treat as exported, each as module/package. */
  @Parameter(property = "jvmtck.addExports")
  List<String> addExports = List.of();

  @Parameter(defaultValue = "${project.build.outputDirectory}", readonly = true)
  File classesDirectory = new File("target/classes");

  @Parameter(defaultValue = "${project.artifact.file}", readonly = true)
  @Nullable File artifact;

  @Parameter(defaultValue = "${project.compileClasspathElements}", readonly = true)
  List<String> compileClassPath = List.of();

  @Parameter(defaultValue = "${project.runtimeClasspathElements}", readonly = true)
  List<String> runtimeClassPath = List.of();

  @Parameter(defaultValue = "${project.compileSourceRoots}", readonly = true)
  List<String> sourceRoots = List.of();

  /** Maven creates the mojo and then sets its parameters. */
  public VerifyMojo() {}

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped, since jvmtck.skip is set.");
      return;
    }
    try {
      if (writeBaseline) {
        writeBaselineFile();
      } else {
        checkProject();
      }
    } catch (IOException e) {
      throw new MojoExecutionException(IoErrors.describe(e), e);
    } catch (IllegalArgumentException e) {
      throw new MojoExecutionException("Invalid parameter: " + e.getMessage(), e);
    }
  }

  /** The classes directory and the packaged artifact, as far as they exist. */
  private List<Path> listInputs() {
    List<Path> inputs = new ArrayList<>();
    if (classesDirectory.isDirectory()) {
      inputs.add(classesDirectory.toPath());
    }
    if (artifact != null && artifact.isFile() && !artifact.getName().endsWith(".xml")) {
      inputs.add(artifact.toPath());
    }
    return inputs;
  }

  private void checkProject() throws IOException, MojoExecutionException, MojoFailureException {
    List<Path> inputs = listInputs();
    if (inputs.isEmpty()) {
      getLog().info("Skipped, since the project has no classes in " + classesDirectory + ".");
    }
    Baseline accepted = baseline.exists() ? Baseline.read(baseline.toPath()) : Baseline.EMPTY;
    SourcePath sources = new SourcePath(sourceRoots.stream().map(Path::of).toList());
    for (Path input : inputs) {
      VerificationSummary summary;
      BuildLogReport report = new BuildLogReport(getLog(), sources, strict);
      try (ClassPath classPath = openClassPath(input)) {
        summary = createVerifier(classPath, input).baseline(accepted).verify(report);
      }
      report.finish(input, summary, isLinked(input));
      if (!summary.isComplete()) {
        throw new MojoExecutionException("Could not check all of " + input + ".");
      }
      if (summary.hasFailures()) {
        throw new MojoFailureException(
            "A JVM would reject or fail to link classes of "
                + input
                + ". To accept these findings, run with -Djvmtck.writeBaseline.");
      }
    }
  }

  private void writeBaselineFile() throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Path input : listInputs()) {
      try (ClassPath classPath = openClassPath(input)) {
        findings.addAll(createVerifier(classPath, input).findAll());
      }
    }
    if (!findings.isEmpty() || baseline.exists()) {
      Baseline written = Baseline.of(findings);
      Files.writeString(baseline.toPath(), written.format());
      getLog()
          .info(
              "Wrote "
                  + VerificationSummary.formatCount(written.size(), "finding", "findings")
                  + " to "
                  + baseline
                  + ".");
    }
  }

  /** The input comes first, as on the class path of a running application. */
  private ClassPath openClassPath(Path input) throws IOException {
    List<Path> libraries = new ArrayList<>(List.of(input));
    Stream.concat(runtimeClassPath.stream(), compileClassPath.stream())
        .map(Path::of)
        .filter(Files::exists)
        .forEach(libraries::add);
    return ClassPath.open(jdk == null ? null : jdk.toPath(), libraries, List.of(input));
  }

  /** A shaded artifact contains its dependencies, whose unreachable code need not link. */
  private boolean isLinked(Path input) {
    return link && input.equals(classesDirectory.toPath());
  }

  private ClassPathVerifier createVerifier(ClassPath classPath, Path input) {
    return ClassPathVerifier.of(classPath)
        .link(isLinked(input))
        .strict(strict)
        .edition(edition == null ? null : Edition.ofRelease(edition))
        .dialect(Dialect.valueOf(dialect.toUpperCase(Locale.ROOT)))
        .preview(
            true) // The compiler writes such classes only if the build enables preview features.
        .addExports(addExports);
  }
}
