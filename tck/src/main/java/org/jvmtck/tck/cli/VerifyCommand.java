package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.store.AtomicFileWriter;
import org.jvmtck.tck.text.ControlCharacterEscaper;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.verify.JsonReport;
import org.jvmtck.tck.verify.SarifReport;
import org.jvmtck.tck.verify.TextReport;
import org.jvmtck.tck.verify.VerificationReport;
import org.jvmtck.verifier.bulk.Baseline;
import org.jvmtck.verifier.bulk.ClassPathVerifier;
import org.jvmtck.verifier.bulk.SourcePath;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code jvmtck verify}. */
@Command(
    name = "verify",
    description = "Verify and link class files without loading or running them.")
final class VerifyCommand implements Callable<Integer> {
  private enum Format {
    TEXT,
    JSON,
    SARIF
  }

  @Mixin private final ClassInputs inputs = new ClassInputs();

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "CP",
      description = "Further directories and jars to look classes up in, as for java.")
  private String classPath = "";

  @Option(
      names = {"--module-path", "-p"},
      paramLabel = "MP",
      description = "Named modules to look classes up in, as for java. It may include the PATHs.")
  private String modulePath = "";

  @Option(
      names = "--jdk",
      paramLabel = "DIR",
      description = "The JDK to look classes up in (default: one among the PATHs, or the kit's).")
  private @Nullable Path jdk;

  @Option(
      names = "--link",
      description = "Also resolve every reference of the PATHs and of the library code they reach.")
  private boolean link;

  @Option(
      names = "--add-exports",
      paramLabel = "MODULE/PACKAGE",
      description = "With --link, treat this package as exported. May be repeated.")
  private List<String> addedExports = List.of();

  @Option(
      names = "--strict",
      description = "Also fail on unresolved classes, optional references and duplicate classes.")
  private boolean strict;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Accept the findings that this file lists.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Write all findings to this file, for --baseline, instead of reporting them.")
  private @Nullable Path newBaseline;

  @Option(
      names = "--dialect",
      paramLabel = "practice|spec|hotspot",
      description = "Whose verdict to give where they differ (default: practice).")
  private Dialect dialect = Dialect.PRACTICE;

  @Option(
      names = "--edition",
      paramLabel = "N",
      description =
          "Apply SE 8, 11, 17, 21, 25 or 26, and reject later class-file versions (default: apply 26 to every version).")
  private @Nullable Edition edition;

  @Option(
      names = "--enable-preview",
      description = "Accept classes that depend on preview features.")
  private boolean preview;

  @Option(
      names = "--format",
      paramLabel = "text|json|sarif",
      description = "The output format. With json or sarif, the summary goes to standard error.")
  private Format format = Format.TEXT;

  @Option(
      names = "--source-path",
      paramLabel = "DIRS",
      description =
          "The source roots for SARIF locations (default: src/main/java, kotlin, scala and groovy).")
  private @Nullable String sourcePath;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "How many classes are verified at once (default: one for each core).")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    int threadCount = TargetOptions.validateJobCount(jobs);
    if (newBaseline != null && (baseline != null || format != Format.TEXT)) {
      throw new KitException("--write-baseline cannot be combined with --baseline or --format");
    }
    Baseline accepted = baseline == null ? Baseline.EMPTY : Baseline.read(baseline);
    try (ClassPath classes =
        ClassPath.open(
            jdk, ClassPath.split(modulePath), ClassPath.split(classPath), inputs.paths)) {
      if (classes.entries().isEmpty()) {
        throw inputs.createNotFoundError("class file");
      }
      ClassPathVerifier verifier = createVerifier(classes).baseline(accepted).threads(threadCount);
      if (newBaseline != null) {
        return writeBaseline(verifier, newBaseline, out);
      }
      VerificationReport report =
          switch (format) {
            case TEXT -> new TextReport(out, err, link);
            case JSON -> new JsonReport(out, err, link);
            case SARIF -> new SarifReport(out, err, link, strict, getSourcePath());
          };
      VerificationSummary summary = verifier.verify(report);
      report.finish(summary);
      if (!summary.isComplete()) {
        return Jvmtck.EXIT_ERROR;
      }
      return summary.hasFailures() ? Jvmtck.EXIT_TEST_FAILURE : Jvmtck.EXIT_SUCCESS;
    }
  }

  private ClassPathVerifier createVerifier(ClassPath classes) {
    ClassPathVerifier verifier =
        ClassPathVerifier.of(classes)
            .edition(edition)
            .dialect(dialect)
            .preview(preview)
            .link(link)
            .strict(strict);
    try {
      return verifier.addExports(addedExports);
    } catch (IllegalArgumentException e) {
      throw new KitException("--add-exports: " + e.getMessage(), e);
    }
  }

  private static int writeBaseline(ClassPathVerifier verifier, Path file, PrintWriter out)
      throws IOException {
    if (Files.isRegularFile(file)) {
      try {
        Baseline.read(file);
      } catch (IOException e) {
        throw new KitException("--write-baseline overwrites only a baseline: " + e.getMessage(), e);
      }
    }
    Baseline findings = Baseline.of(verifier.findAll());
    AtomicFileWriter.replaceUserFile(file, findings.format());
    out.println(
        ControlCharacterEscaper.escapeLine(
            "Wrote "
                + VerificationSummary.formatCount(findings.size(), "finding", "findings")
                + " to "
                + file
                + "."));
    return Jvmtck.EXIT_SUCCESS;
  }

  private SourcePath getSourcePath() throws IOException {
    return new SourcePath(
        sourcePath != null
            ? ClassPath.split(sourcePath)
            : Stream.of("java", "kotlin", "scala", "groovy")
                .map(language -> Path.of("src", "main", language))
                .toList());
  }
}
