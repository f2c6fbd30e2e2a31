package org.jvmtck.tck.verify;

import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.store.Json;
import org.jvmtck.verifier.bulk.Baseline;
import org.jvmtck.verifier.bulk.SourcePath;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A SARIF 2.1.0 log with one result for each finding, and one rule for each clause. */
public final class SarifReport extends VerificationReport {
  private final JsonGenerator json;
  private final SourcePath sourcePath;
  private final boolean isStrict;
  private final Set<Clause> clauses = new LinkedHashSet<>();
  private final List<String> errors = new ArrayList<>();

  public SarifReport(
      PrintWriter out,
      PrintWriter err,
      boolean isLinking,
      boolean isStrict,
      SourcePath sourcePath) {
    super(out, err, isLinking);
    this.isStrict = isStrict;
    this.sourcePath = sourcePath;
    this.json = Json.createIndentingGenerator(out);
    json.writeStartObject();
    json.writeStringProperty("version", "2.1.0");
    json.writeArrayPropertyStart("runs");
    json.writeStartObject();
    json.writeArrayPropertyStart("results");
  }

  private static ObjectNode createObject() {
    return JsonNodeFactory.instance.objectNode();
  }

  @Override
  public void onFinding(Finding finding) {
    clauses.add(finding.clause());
    ObjectNode result = createObject();
    result.put("ruleId", finding.clause().id());
    result.put("level", isStrict || finding.kind().isError() ? "error" : "warning");
    setMessage(result, finding.format());
    writeLocation(result.putArray("locations").addObject(), finding.location());
    result.putObject("partialFingerprints").put("jvmtckBaseline/v1", Baseline.getKey(finding));
    json.writeTree(result);
  }

  /** In a SARIF message, square brackets start a link and braces a placeholder unless escaped. */
  private static void setMessage(ObjectNode owner, String text) {
    String escaped =
        text.replace("\\", "\\\\")
            .replace("[", "\\[")
            .replace("]", "\\]")
            .replace("{", "{{")
            .replace("}", "}}");
    owner.putObject("message").put("text", escaped);
  }

  /** The source file if it is found, and otherwise the class file or its outermost archive. */
  private void writeLocation(ObjectNode node, CodeLocation location) {
    Path sourceFile = sourcePath.findSourceFile(location);
    ObjectNode physical = node.putObject("physicalLocation");
    Path file = sourceFile != null ? sourceFile : Path.of(location.source().split("!/", 2)[0]);
    physical.putObject("artifactLocation").put("uri", toUri(file));
    if (sourceFile != null && location.line() > 0) {
      physical.putObject("region").put("startLine", location.line());
    }
    if (location.className() != null) {
      boolean isMethod = location.method() != null;
      node.putArray("logicalLocations")
          .addObject()
          .put(
              "fullyQualifiedName",
              location.className() + (isMethod ? "." + location.method() : ""))
          .put("kind", isMethod ? "function" : "type");
    }
  }

  /** Relative to the working directory if {@code file} is below it, as code scanning expects. */
  private static String toUri(Path file) {
    URI relative = Path.of("").toUri().relativize(file.toAbsolutePath().normalize().toUri());
    // A colon in the first segment of a relative URI would be read as the end of a scheme.
    return relative.isAbsolute()
        ? relative.toASCIIString()
        : relative.toASCIIString().replace(":", "%3A");
  }

  @Override
  public void onError(String message) {
    super.onError(message);
    errors.add(message);
  }

  @Override
  public void finish(VerificationSummary summary) {
    json.writeEndArray();
    ObjectNode tool = createObject();
    ArrayNode rules = tool.putObject("driver").put("name", "jvmtck").putArray("rules");
    for (Clause clause : clauses) {
      ObjectNode rule = rules.addObject().put("id", clause.id()).put("helpUri", clause.link());
      rule.putObject("shortDescription").put("text", clause.paraphrase());
    }
    json.writePOJOProperty("tool", tool);
    ObjectNode invocation = createObject().put("executionSuccessful", summary.isComplete());
    ArrayNode notifications = invocation.putArray("toolExecutionNotifications");
    errors.forEach(error -> setMessage(notifications.addObject().put("level", "error"), error));
    summary
        .getNotes()
        .forEach(note -> setMessage(notifications.addObject().put("level", "note"), note));
    json.writePOJOProperty("invocations", List.of(invocation));
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
    writeSummary(summary, err);
  }
}
