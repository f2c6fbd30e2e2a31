package org.jvmtck.tck.report;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RootCause;
import org.jvmtck.tck.result.TargetInfo;

/** Short phrases that several reports share. They are not escaped. */
final class ResultText {
  private ResultText() {}

  /** The row of a table by chapter in which {@code result} counts. */
  static String getChapterTitle(Result result) {
    if (result.isPrerequisite()) {
      return "prerequisite";
    }
    return result.caseId().startsWith("generated/")
        ? "generated"
        : Catalogue.find(result.getFirstClause())
            .map(clause -> (clause.isJls() ? "JLS " : "chapter ") + clause.chapter())
            .orElse("other");
  }

  /** Such as "fails 3 cases, blocks 7,399 cases". */
  static String describeEffect(RootCause root) {
    return Stream.of(
            Map.entry("fails ", root.countFailed()),
            Map.entry("blocks ", root.countBlocked()),
            Map.entry("skips ", root.countSkipped()))
        .filter(effect -> effect.getValue() > 0)
        .map(effect -> effect.getKey() + Headline.formatCount(effect.getValue(), "case"))
        .collect(joining(", "));
  }

  static String describeTarget(TargetInfo target) {
    return Stream.of(target.vm(), target.vmVersion(), "rules of " + target.edition())
        .filter(part -> !part.isEmpty())
        .collect(joining(", "));
  }
}
