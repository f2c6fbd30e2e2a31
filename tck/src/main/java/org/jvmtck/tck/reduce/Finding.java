package org.jvmtck.tck.reduce;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.generators.text.CaseText;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.report.BugReport;
import org.jvmtck.tck.report.Explanation;
import org.jvmtck.tck.report.FailureText;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.TargetInfo;
import org.jvmtck.tck.store.CaseDirectory;
import org.jvmtck.tck.store.CaseFile;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.target.Compilation;

/**
 * A case that fails on a target.
 *
 * @param sample the choices that generate it, if it is generated
 * @param compilation what a compile step made of the case, if the target has one
 */
public record Finding(
    Case tckCase, Result result, @Nullable Sample<Case> sample, @Nullable Compilation compilation) {
  public static final String ID_PREFIX = "finding/";

  /** A case as it was read or generated, without its choices. */
  public Finding(Case tckCase, Result result) {
    this(tckCase, result, null);
  }

  Finding(Case tckCase, Result result, @Nullable Sample<Case> sample) {
    this(tckCase, result, sample, null);
  }

  /** The case of {@code execution}, with its result and its compilation. */
  public static Finding of(Execution execution) {
    return new Finding(
        execution.getCase(), execution.getResult(), null, execution.getCompilation());
  }

  Finding withSample(@Nullable Sample<Case> newSample) {
    return new Finding(tckCase, result, newSample, compilation);
  }

  Finding withResult(Result newResult) {
    return new Finding(tckCase, newResult, sample, compilation);
  }

  Finding withClauses(List<Clause> clauses) {
    Case cited = tckCase.withClauses(clauses);
    return new Finding(cited, result.withCase(cited), sample, compilation);
  }

  /** A file name made of its clause, its target and the case that it came from. */
  public String getFileName() {
    String origin =
        GeneratedCaseId.parse(tckCase.id())
            .map(GeneratedCaseId::toDirectoryName)
            .orElse(tckCase.id());
    // The id of a finding that is reduced further already has all three.
    return OutputDirectory.toFileName(
        origin.startsWith(ID_PREFIX)
            ? origin.substring(ID_PREFIX.length())
            : (result.reason() instanceof Reason.CompilerFailed
                    ? "compiler-failed"
                    : result.getFirstClause())
                + " "
                + result.target()
                + " "
                + origin);
  }

  /**
   * Writes the case, its text form, a listing, a bug report and the files before and after a
   * compile step under {@code name}, and returns its result under the new id.
   *
   * @param commandForPath returns the command line that runs the case in a directory
   */
  public Result write(
      OutputDirectory out, String name, TargetInfo target, Function<Path, String> commandForPath) {
    Case stored = tckCase.withId(ID_PREFIX + name.substring(name.lastIndexOf('/') + 1));
    Result storedResult =
        result.withCase(stored).withReproduceCommand(commandForPath.apply(out.resolve(name)));
    CaseDirectory.write(out, name, stored);
    out.write(
        name + "/listing.txt",
        storedResult.status()
            + " on "
            + escapeLine(storedResult.target())
            + "\n"
            + FailureText.format(storedResult)
            + "\n"
            + Explanation.of(stored, false));
    out.write(name + "/" + CaseFile.COPY_NAME, CaseText.format(stored));
    out.write(name + "/report.md", BugReport.format(stored, storedResult, target, compilation));
    if (compilation != null) {
      writeCompilation(out, name, compilation);
    }
    return storedResult;
  }

  private static void writeCompilation(OutputDirectory out, String name, Compilation compilation) {
    Map<String, byte[]> files = new TreeMap<>();
    compilation
        .inputClasses()
        .forEach((className, bytes) -> files.put(name + "/before/" + className + ".class", bytes));
    compilation.outputFiles().forEach((path, bytes) -> files.put(name + "/after/" + path, bytes));
    out.writeFiles(files);
    out.write(name + "/compiler.log", compilation.log());
  }
}
