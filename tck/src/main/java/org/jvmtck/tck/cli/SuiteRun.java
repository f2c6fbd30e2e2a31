package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.engine.JitWarmupStatistics;
import org.jvmtck.tck.engine.PlannedCase;
import org.jvmtck.tck.engine.ProbedTarget;
import org.jvmtck.tck.engine.ReplayFile;
import org.jvmtck.tck.engine.RunPlan;
import org.jvmtck.tck.engine.SuiteRunner;
import org.jvmtck.tck.engine.TargetProblems;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.select.Exclusions;
import org.jvmtck.tck.store.ResultJournal;
import org.jvmtck.tck.text.KitException;
import picocli.CommandLine;

/**
 * One execution of {@code run} on probed targets: it builds the plan, and attaches the journal and
 * the reports.
 */
final class SuiteRun {
  private final CommandLine commandLine;
  private final TargetOptions targetOptions;
  private final RunOptions runOptions;
  private final ResultWriter writer;
  private final List<ProbedTarget> targets;
  private final Expectations expectations;
  private final CaseSelector selector;
  private final ReproduceCommands commands;
  private final Optional<String> referenceError;
  private final Repertoire repertoire;
  private final List<String> problems = new ArrayList<>();
  private final List<PlannedCase> cases = new ArrayList<>();
  private final List<Result> excludedResults = new ArrayList<>();

  SuiteRun(
      CommandLine commandLine,
      TargetOptions targetOptions,
      RunOptions runOptions,
      ResultWriter writer,
      List<ProbedTarget> targets,
      Expectations expectations,
      CaseSelector selector,
      Optional<String> referenceError) {
    this.commandLine = commandLine;
    this.targetOptions = targetOptions;
    this.runOptions = runOptions;
    this.writer = writer;
    this.targets = targets;
    this.expectations = expectations;
    this.selector = selector;
    this.commands = new ReproduceCommands(targetOptions, writer.getDirectory());
    this.referenceError = referenceError;
    this.repertoire =
        runOptions.updatesExpectations
            ? GeneratedCases.selectCurrentRepertoire(targets, selector.exclusions())
            : GeneratedCases.selectExpectedRepertoire(targets, selector.exclusions());
  }

  RunResults execute() {
    Optional<ReplayFile> replay = selector.readReplayFile();
    replay.ifPresentOrElse(file -> cases.add(file.lastCase()), this::selectCases);
    if (!runOptions.updatesExpectations) {
      problems.addAll(targetOptions.findRenamedTargets(expectations));
    }
    writer.preloadReports();
    ResultJournal.Header header = createJournalHeader();
    List<Result> resumed = runOptions.resumes ? readFinishedResults(header) : List.of();
    if (resumed.isEmpty() && replay.isEmpty()) {
      writer.getDirectory().clear(ReproduceCommands.FLAKY_DIRECTORY);
    }
    Set<String> finishedIds = resumed.stream().map(Result::caseId).collect(toSet());
    RunPlan plan =
        RunPlan.ofInterleaved(
                cases.stream().filter(planned -> !finishedIds.contains(planned.id())).toList())
            .withPredecessors(replay.map(ReplayFile::predecessors).orElse(List.of()))
            .withDiagnosis(
                selector.isWholeSuite() ? RunPlan.Diagnosis.SUITE : RunPlan.Diagnosis.SELECTION)
            .withFailFast(runOptions.failsFast);
    StatusLine statusLine = new StatusLine(commandLine);
    try (RunRecorder recorder =
            new RunRecorder(
                new ResultJournal(writer.getDirectory(), header, resumed),
                statusLine,
                resumed,
                countExpectedResults());
        SuiteRunner runner = new SuiteRunner(targets, targetOptions.getReference())) {
      statusLine.start(() -> runner.describeCheckProgress().orElseGet(recorder::describeProgress));
      return InterruptibleRun.execute(
          () ->
              runner.run(
                  plan,
                  execution -> recorder.recordResult(prepareResult(execution)),
                  targetOptions.getJobCount()),
          () -> {
            recorder.stopRecording();
            plan.queue().stop();
          },
          isInterrupted -> report(recorder, isInterrupted),
          new ErrorReporter(commandLine.getErr()));
    }
  }

  private long countExpectedResults() {
    return (long) cases.size() * targets.size();
  }

  /** The results of plainest cases are in a run whether it selects them or not. */
  private long countSelectedResults(List<Result> results) {
    Set<String> ids = cases.stream().map(PlannedCase::id).collect(toSet());
    return results.stream()
        .filter(result -> ids.contains(result.caseId()))
        .map(result -> List.of(result.target(), result.caseId()))
        .distinct()
        .count();
  }

  private void selectCases() {
    Exclusions exclusions = selector.exclusions();
    List<Case> stored = new ArrayList<>();
    for (Case tckCase : selector.selectStoredCases(targetOptions.shard, expectations)) {
      exclusions
          .findReason(tckCase)
          .ifPresentOrElse(reason -> excludeCase(tckCase, reason), () -> stored.add(tckCase));
    }
    stored.forEach(tckCase -> cases.add(PlannedCase.of(tckCase)));
    List<GeneratedCaseId> generated = new ArrayList<>();
    for (GeneratedCaseId id : selector.selectGeneratedCases(targetOptions.shard, repertoire)) {
      exclusions
          .findReason(id)
          .ifPresentOrElse(
              reason -> excludeCase(id.generateCase(), reason), () -> generated.add(id));
    }
    if (referenceError.isEmpty()) {
      generated.forEach(id -> cases.add(PlannedCase.of(id)));
    } else if (!generated.isEmpty()) {
      String message = "generated cases need the reference VM: " + referenceError.get();
      if (selector.generatedCount() != null || !selector.ids().isEmpty()) {
        throw new KitException(message);
      }
      commandLine.getOut().println(escapeLine("Only the built-in cases run, because " + message));
    }
    Repertoire requested = exclusions.restrict(GeneratedCases.selectRepertoire(targets));
    for (ProbedTarget target : targets) {
      Set<String> missing = new HashSet<>(TargetProblems.findMissingCapabilities(target, stored));
      if (!generated.isEmpty()) {
        missing.addAll(TargetProblems.findMissingCapabilities(target, requested));
      }
      problems.addAll(TargetProblems.findProblems(target, missing));
    }
  }

  private void excludeCase(Case tckCase, Reason reason) {
    targets.forEach(
        target -> excludedResults.add(Result.ofSkipped(tckCase, target.getName(), reason)));
  }

  private ResultJournal.Header createJournalHeader() {
    Map<String, String> settings = new LinkedHashMap<>(targetOptions.describeSettings(targets));
    settings.put("the case selection", selector.describe());
    settings.put(
        "the checksum of the case ids",
        Integer.toHexString(cases.stream().map(PlannedCase::id).toList().hashCode()));
    settings.put(
        "the time of the last change to the stored cases", selector.found().describeLastChange());
    settings.put(
        "the checksum of the expectations", Integer.toHexString(expectations.getText().hashCode()));
    return new ResultJournal.Header(settings);
  }

  /** A case counts as finished if it, and the rest of its group, has a result on every target. */
  private List<Result> readFinishedResults(ResultJournal.Header header) {
    Optional<List<Result>> journaled = ResultJournal.read(writer.getDirectory(), header);
    if (journaled.isEmpty()) {
      commandLine.getOut().println("There is no interrupted run to resume, so a new one starts.");
      return List.of();
    }
    Map<String, List<Result>> resultsById =
        journaled.get().stream()
            .filter(result -> !(result.reason() instanceof Reason.TargetUnresponsive))
            .collect(groupingBy(Result::caseId));
    Predicate<PlannedCase> isFinished =
        planned -> resultsById.getOrDefault(planned.id(), List.of()).size() == targets.size();
    Set<String> unfinishedGroups =
        cases.stream()
            .filter(isFinished.negate())
            .flatMap(planned -> Stream.ofNullable(planned.group()))
            .collect(toSet());
    List<Result> finished =
        cases.stream()
            .filter(isFinished.and(planned -> !unfinishedGroups.contains(planned.group())))
            .flatMap(planned -> requireNonNull(resultsById.get(planned.id())).stream())
            .toList();
    commandLine
        .getOut()
        .printf(
            Locale.ROOT,
            "Resuming after %,d of %,d cases.%n",
            finished.size() / targets.size(),
            cases.size());
    return Stream.concat(finished.stream(), journaled.get().stream().filter(Result::isPrerequisite))
        .toList();
  }

  private Result prepareResult(Execution execution) {
    Result result = execution.getResult();
    if (!result.status().hasDetails()) {
      return result;
    }
    Path directory = selector.found().directories().get(result.caseId());
    if (directory != null
        && referenceError.isEmpty()
        && result.status().breaksClause()
        && !StoredCaseCheck.checkOnReference(execution, directory, targetOptions.getReference())
        && (result.reason() instanceof Reason.None
            || result.reason() instanceof Reason.InvalidClassAccepted)) {
      result = result.withStatus(result.status(), new Reason.ReferenceFailsToo());
    }
    return result.withReproduceCommand(
        result.status() == Status.FLAKY
            ? commands.buildReplayCommand(execution, selector.found().roots())
            : commands.buildCommand(
                result.target(), selector.formatSelection(execution.getCase())));
  }

  private RunResults report(RunRecorder recorder, boolean isInterrupted) {
    PrintWriter out = commandLine.getOut();
    recorder.stopRecording();
    List<Result> results = recorder.getResults();
    results.stream()
        .filter(result -> result.reason() instanceof Reason.TargetUnresponsive)
        .map(Result::target)
        .distinct()
        .forEach(name -> problems.add(TargetProblems.describeUnresponsive(name)));
    boolean isComplete = countSelectedResults(results) == countExpectedResults();
    List<Result> allResults = Stream.concat(results.stream(), excludedResults.stream()).toList();
    List<String> remarks = new ArrayList<>();
    if (!runOptions.updatesExpectations) {
      (runOptions.isStrict ? problems : remarks)
          .addAll(new OutdatedExpectations(selector, repertoire).describe(targets, allResults));
    }
    remarks.addAll(targetOptions.describeUnusedSections(expectations));
    remarks.addAll(JitWarmupStatistics.describe(targets));
    RunResults run =
        RunResults.of(
                isComplete,
                targetOptions.shard,
                selector.describe(),
                targetOptions.describeTargets(targets),
                problems,
                allResults)
            .withStoppedAtFailure(!isComplete && !isInterrupted && runOptions.failsFast);
    Terminal.createSummary(out).print(run);
    remarks.forEach(remark -> out.println(escapeLine(remark)));
    if (!run.complete()) {
      out.println("To continue, repeat the command with --resume.");
    }
    writer.writeResults(run, selector::findCaseForListing, out);
    if (run.complete()) {
      writer.getDirectory().clear(ResultJournal.NAME);
    }
    return run;
  }
}
