package org.jvmtck.tck.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeText;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RootCauses;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.result.TargetInfo;
import org.jvmtck.tck.store.AtomicFileWriter;
import org.jvmtck.tck.store.Json;
import org.jvmtck.tck.store.OutputDirectory;

/**
 * A run as Allure's input files: one result for each case and target, and a category for each
 * cause.
 */
final class AllureResults {
  /** So many results have their full outputs and their listing attached. */
  private static final int MAX_RESULTS_WITH_ATTACHMENTS = 300;

  private static final String KNOWN_FAILURES = "Expected failures";
  private static final String TARGET_PROBLEMS = "Problems of a target";

  private final RunResults run;
  private final RootCauses causes;
  private final Function<String, @Nullable Case> caseFinder;
  private final Set<Result> withAttachments = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, List<NameValue>> labelsByClause = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, String> attachmentTexts = new LinkedHashMap<>();
  private final long startMillis;
  private double elapsedMillis;

  /** Allure's schema of a result file, and the category that its message matches, if any. */
  record Entry(
      String uuid,
      String historyId,
      String fullName,
      String name,
      String status,
      long start,
      long stop,
      @Nullable String descriptionHtml,
      @Nullable StatusDetails statusDetails,
      List<NameValue> labels,
      List<Link> links,
      List<NameValue> parameters,
      List<Attachment> attachments,
      @JsonIgnore String category) {
    @JsonIgnore
    boolean isFlaky() {
      return statusDetails != null && statusDetails.flaky();
    }
  }

  record StatusDetails(String message, @Nullable String trace, boolean flaky) {}

  record NameValue(String name, String value) {}

  record Link(String name, String url) {}

  record Attachment(String name, String type, String source) {}

  /** Allure's schema of categories.json. A flaky result matches only a flaky category. */
  record Category(String name, String messageRegex, boolean flaky) {}

  AllureResults(RunResults run, RootCauses causes, Function<String, @Nullable Case> caseFinder) {
    this.run = run;
    this.causes = causes;
    this.caseFinder = caseFinder;
    this.startMillis =
        System.currentTimeMillis()
            - (long) run.results().stream().mapToDouble(Result::millis).sum();
    // The best example of each cause comes first.
    Stream.concat(
            causes.listAll().stream().map(root -> root.results().getFirst()),
            run.results().stream())
        .filter(result -> result.status().hasDetails())
        .takeWhile(_ -> withAttachments.size() < MAX_RESULTS_WITH_ATTACHMENTS)
        .forEach(withAttachments::add);
    run.results().forEach(result -> addEntry(result, getCategoryName(result)));
    // A problem is no case, so it changes the totals only of a report that would otherwise be
    // green.
    if (run.results().stream().noneMatch(result -> result.status().failsRun())) {
      Reports.listProblemResults(run).forEach(problem -> addEntry(problem, TARGET_PROBLEMS));
    }
  }

  /** Writes the files for Allure's own tools to {@code directory} in {@code out}. */
  void write(OutputDirectory out, String directory) {
    Map<String, AtomicFileWriter.Contents> files = new LinkedHashMap<>();
    entries.forEach(entry ->
        files.put(
            directory + "/" + entry.uuid() + "-result.json",
            stream -> stream.write(Json.toLine(entry).getBytes(UTF_8))));
    attachmentTexts.forEach(
        (name, text) -> files.put(directory + "/" + name, AtomicFileWriter.Contents.of(text)));
    files.put(directory + "/categories.json", Json.toFileContents(listCategories()));
    Properties environment = new Properties();
    environment.putAll(getEnvironment());
    files.put(directory + "/environment.properties", stream -> environment.store(stream, null));
    out.writeInPlace(files);
  }

  List<Entry> getEntries() {
    return entries;
  }

  /** By file name. */
  Map<String, String> getAttachmentTexts() {
    return attachmentTexts;
  }

  private String getCategoryName(Result result) {
    return causes
        .findCause(result)
        .map(root ->
            escapeLine(
                (run.targets().size() > 1 ? root.target() + ": " : "") + root.cause().summary()))
        .orElse(result.status() == Status.KNOWN ? KNOWN_FAILURES : "");
  }

  private List<Category> listCategories() {
    return entries.stream()
        .filter(entry -> !entry.category().isEmpty())
        .map(entry ->
            new Category(
                entry.category(), Pattern.quote(entry.category() + "\n") + ".*", entry.isFlaky()))
        .distinct()
        .toList();
  }

  Map<String, String> getEnvironment() {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("result", escapeLine(Headline.format(run)));
    for (TargetInfo target : run.targets()) {
      String name = escapeLine(target.name());
      properties.put(name, escapeLine(ResultText.describeTarget(target)));
      properties.put(name + " capabilities", escapeLine(String.join(", ", target.capabilities())));
      if (!run.findingsOnly()) {
        properties.put(name + " pass rate", PassRate.of(run.getResults(target.name())).toString());
      }
    }
    for (int i = 0; i < run.problems().size(); i++) {
      properties.put("problem " + (i + 1), escapeLine(run.problems().get(i)));
    }
    return properties;
  }

  private void addEntry(Result result, String categoryName) {
    String key = result.target() + ": " + result.caseId();
    String uuid = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    List<Clause> clauses =
        result.status().hasDetails()
            ? result.clauses().stream().flatMap(id -> Catalogue.find(id).stream()).toList()
            : List.of();
    // Most cases take less than Allure's unit, so they are laid end to end, and the sum is right.
    long start = startMillis + (long) elapsedMillis;
    elapsedMillis += result.millis();
    entries.add(
        new Entry(
            uuid,
            uuid,
            escapeLine(key),
            escapeLine(result.caseId()),
            toAllureStatus(result.status()),
            start,
            startMillis + (long) elapsedMillis,
            clauses.isEmpty() ? null : Markup.escape(clauses.getFirst().paraphrase()),
            result.status() == Status.PASSED ? null : createDetails(result, categoryName),
            labelsByClause.computeIfAbsent(result.getFirstClause(), AllureResults::createLabels),
            clauses.stream()
                .map(clause -> new Link(clause.formatCitation(), clause.link()))
                .distinct()
                .toList(),
            List.of(new NameValue("target", escapeLine(result.target()))),
            withAttachments.contains(result) ? addAttachments(uuid, result) : List.of(),
            categoryName));
  }

  private static List<NameValue> createLabels(String clauseId) {
    return AllureLabels.createLabels(clauseId).entrySet().stream()
        .map(label -> new NameValue(label.getKey(), label.getValue()))
        .toList();
  }

  /** Allure groups a category's results by their message, so it has nothing specific to a case. */
  private static StatusDetails createDetails(Result result, String categoryName) {
    return new StatusDetails(
        categoryName.isEmpty()
            ? escapeLine(result.status() + ": " + result.getNote())
            : categoryName + "\n" + result.status(),
        result.status().hasDetails() ? FailureText.format(result) : null,
        result.status() == Status.FLAKY);
  }

  private List<Attachment> addAttachments(String uuid, Result result) {
    Case tckCase = caseFinder.apply(result.caseId());
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("expected output", String.join("---- or ----\n", result.expected()));
    texts.put("actual output", result.actual());
    texts.put("standard error", result.stderr());
    texts.put("listing", tckCase == null ? "" : Explanation.of(tckCase, false));
    texts.values().removeIf(String::isEmpty);
    List<Attachment> attachments = new ArrayList<>();
    texts.forEach((name, text) -> {
      String file = uuid + "-" + attachments.size() + "-attachment.txt";
      attachmentTexts.put(file, escapeText(text));
      attachments.add(new Attachment(name, "text/plain", file));
    });
    return attachments;
  }

  /** Allure's pass rate ignores skipped results, so a blocked case is not one. */
  private static String toAllureStatus(Status status) {
    return switch (status) {
      case PASSED -> "passed";
      case FAILED, FLAKY -> "failed";
      case CRASHED, TIMED_OUT, BLOCKED -> "broken";
      case UNSUPPORTED, KNOWN, INCONCLUSIVE -> "skipped";
    };
  }
}
