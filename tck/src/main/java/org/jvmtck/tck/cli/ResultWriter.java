package org.jvmtck.tck.cli;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.report.Reports;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.store.DirectoryLock;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.store.ResultJournal;
import org.jvmtck.tck.store.ResultsFile;

/** The output directory of one run, locked against other runs. */
final class ResultWriter implements AutoCloseable {
  private final DirectoryLock lock;
  private final OutputDirectory directory;
  private final boolean writesReports;

  ResultWriter(Path path, boolean writesReports) {
    this.writesReports = writesReports;
    lock = new DirectoryLock(path);
    try {
      directory = new OutputDirectory(path);
      directory.reserve(ResultsFile.NAME, ResultsFile.PREVIOUS_NAME, ResultJournal.NAME);
      if (writesReports) {
        Reports.reserve(directory);
      }
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  OutputDirectory getDirectory() {
    return directory;
  }

  /**
   * Moves an earlier run's results aside and deletes its reports, so that none passes for this
   * run's.
   */
  void invalidateResults() {
    directory.rename(ResultsFile.NAME, ResultsFile.PREVIOUS_NAME);
    Reports.clear(directory);
  }

  /** Starts the part of the reports that needs no results, in the background. */
  void preloadReports() {
    if (writesReports) {
      Background.start(BuiltInCases::listAll);
      Background.start(Reports::loadGenerators);
    }
  }

  /**
   * Writes the results and the reports, and prints their paths.
   *
   * @param caseFinder returns the case of an id, for the listing of a failure
   */
  void writeResults(RunResults run, Function<String, @Nullable Case> caseFinder, PrintWriter out) {
    Reports.clear(directory);
    ResultsFile.write(directory, run);
    out.println(escapeLine("Results: " + directory.resolve(ResultsFile.NAME)));
    if (writesReports) {
      Reports.write(directory, run, caseFinder);
      out.println(
          escapeLine(
              "Reports: "
                  + directory.resolve(Reports.ALLURE_REPORT)
                  + ", "
                  + directory.resolve(Reports.COVERAGE)));
    }
    out.flush();
  }

  @Override
  public void close() {
    lock.close();
  }
}
