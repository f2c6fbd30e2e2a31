package org.jvmtck.tck.verify;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.store.Json;
import org.jvmtck.verifier.bulk.VerificationSummary;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Verdict;
import tools.jackson.core.JsonGenerator;

/** One line of JSON for each class, and one for each finding of linking. */
public final class JsonReport extends VerificationReport {
  private final JsonGenerator json;

  public JsonReport(PrintWriter out, PrintWriter err, boolean isLinking) {
    super(out, err, isLinking);
    this.json = Json.createGenerator(out);
  }

  @Override
  public void onVerdict(String source, Verdict verdict, boolean isBaselined) {
    startLine(source, verdict.className(), verdict.status().name().toLowerCase(Locale.ROOT));
    if (!verdict.rejections().isEmpty()) {
      writeRejections(verdict.rejections());
    }
    if (!verdict.missingClasses().isEmpty()) {
      json.writeArrayPropertyStart("missing");
      for (String name : verdict.missingClasses()) {
        json.writeString(name);
      }
      json.writeEndArray();
    }
    if (isBaselined) {
      json.writeBooleanProperty("baselined", true);
    }
    endLine();
  }

  @Override
  public void onFinding(Finding finding) {
    String verdict =
        switch (finding.kind()) {
          case LINKAGE_ERROR -> "unlinked";
          case OPTIONAL -> "optional";
          case DUPLICATE -> "duplicate";
          case REJECTED, UNRESOLVED -> null; // The line of its class has it.
        };
    if (verdict == null) {
      return;
    }
    CodeLocation location = finding.location();
    startLine(location.source(), location.className(), verdict);
    writeCause(
        finding.error(), finding.clause(), location.method(), location.offset(), finding.message());
    json.writeStringProperty("sourceFile", location.sourceFile());
    writeIndex("line", location.line());
    json.writeStringProperty("target", finding.target());
    json.writeStringProperty("targetSource", finding.targetSource());
    json.writeStringProperty("detail", finding.detail());
    endLine();
  }

  @Override
  public void finish(VerificationSummary summary) {
    json.close();
    writeSummary(summary, err);
  }

  private void startLine(String source, @Nullable String className, String verdict) {
    json.writeStartObject();
    json.writeStringProperty("source", source);
    json.writeStringProperty("class", className);
    json.writeStringProperty("verdict", verdict);
  }

  private void endLine() {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** The first rejection is in the line itself, and all are in a list. */
  private void writeRejections(List<Rejection> rejections) {
    writeRejection(rejections.getFirst());
    json.writeArrayPropertyStart("rejections");
    for (Rejection rejection : rejections) {
      json.writeStartObject();
      writeRejection(rejection);
      json.writeStringProperty("detail", rejection.detail());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeRejection(Rejection rejection) {
    writeCause(
        rejection.error(),
        rejection.clause(),
        rejection.method(),
        rejection.offset(),
        rejection.message());
    json.writeBooleanProperty("hotspotTolerates", rejection.hotSpotTolerates());
  }

  private void writeCause(
      @Nullable JavaError error,
      Clause clause,
      @Nullable String method,
      int offset,
      String message) {
    json.writeStringProperty("error", error == null ? null : error.className());
    json.writeStringProperty("clause", clause.id());
    json.writeStringProperty("method", method);
    writeIndex("offset", offset);
    json.writeStringProperty("message", message);
  }

  /** A negative {@code value} stands for none. */
  private void writeIndex(String key, int value) {
    if (value < 0) {
      json.writeNullProperty(key);
    } else {
      json.writeNumberProperty(key, value);
    }
  }
}
