package org.jvmtck.verifier.bulk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jvmtck.verifier.bulk.VerificationSummary.formatCount;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.hierarchy.InterfaceUse;
import org.jvmtck.verifier.link.StaticLinker;
import org.jvmtck.verifier.link.VerifiedClass;
import org.jvmtck.verifier.source.ClassContainer;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.source.ClassView;
import org.jvmtck.verifier.source.IoErrors;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Rules;
import org.jvmtck.verifier.verdict.Verdict;

/** One run of a {@link ClassPathVerifier}. No class file is retained after its verdict. */
final class VerificationRun {
  private final ClassPathVerifier options;
  private final ClassPath classPath;
  private final VerificationListener listener;
  private final VerificationSummary summary;
  private final Map<ClassView, Verifier> verifiers = new ConcurrentHashMap<>();
  private final Set<String> matchedBaselineKeys = new HashSet<>();
  private final Object largeFileLock = new Object();

  /** The release that selects among the versions in a multi-release jar. */
  private final int release;

  private final @Nullable StaticLinker linker;
  private final Map<String, Integer> unlinkedCounts = new LinkedHashMap<>();
  private int newerVersionCount;

  VerificationRun(ClassPathVerifier options, VerificationListener listener) {
    this.options = options;
    this.classPath = options.classPath;
    this.listener = listener;
    this.summary = new VerificationSummary(options.isStrict);
    this.release = options.edition == null ? classPath.getJdkRelease() : options.edition.release();
    this.linker = options.isLinking ? createLinker() : null;
  }

  private StaticLinker createLinker() {
    Rules rules = Rules.of(requireNonNullElse(options.edition, Edition.LATEST), options.dialect);
    return new StaticLinker(classPath, rules, options.addedExports, this::getVerifier);
  }

  private Verifier getVerifier(ClassView view) {
    return verifiers.computeIfAbsent(view, options::createVerifier);
  }

  VerificationSummary run() {
    summary.notes.addAll(classPath.getWarnings());
    List<ClassEntry> entries = selectEntries();
    OrderedTasks.run(entries.size(), options.threadCount, index -> checkEntry(entries.get(index)));
    if (linker != null) {
      linkLibraries(linker);
    }
    if (newerVersionCount > 0) {
      summary.notes.add(
          "checked %s newer than version %d by the rules of %s, the latest known edition"
              .formatted(
                  formatCount(newerVersionCount, "class", "classes"),
                  Edition.LATEST.highestVersion(),
                  Edition.LATEST));
    }
    summary.unusedBaselineCount = options.baseline.size() - matchedBaselineKeys.size();
    return summary;
  }

  private void linkLibraries(StaticLinker staticLinker) {
    try {
      staticLinker.linkReachable(this::reportFinding);
      Set<ClassView> views = new LinkedHashSet<>();
      for (ClassContainer container : classPath.getContainers()) {
        if (container.isApplicationCode()) {
          views.add(classPath.getView(container, release));
        }
      }
      Set<ClassContainer> checked = new HashSet<>();
      for (ClassView view : views) {
        DuplicateClasses.find(view, checked, this::reportFinding);
      }
    } catch (IOException e) {
      reportError("linking is incomplete: " + IoErrors.describe(e));
    } catch (UncheckedIOException e) {
      reportError("linking is incomplete: " + IoErrors.describe(requireNonNull(e.getCause())));
    }
    unlinkedCounts.forEach((location, count) ->
        summary.notes.add(
            "%s: did not link %s that Java %d does not load from this class path"
                .formatted(location, formatCount(count, "class", "classes"), release)));
  }

  /** All entries, except those that a JVM of the chosen edition never loads. */
  private List<ClassEntry> selectEntries() {
    List<ClassEntry> selected = new ArrayList<>();
    Map<String, Integer> skippedCounts = new LinkedHashMap<>();
    for (ClassEntry entry : classPath.entries()) {
      if (options.edition != null && entry.getRelease() > release) {
        skippedCounts.merge(entry.getContainer().getLocation(), 1, Integer::sum);
      } else {
        selected.add(entry);
      }
    }
    skippedCounts.forEach((location, count) ->
        summary.notes.add(
            "%s: skipped %s under META-INF/versions that Java %d does not load"
                .formatted(location, formatCount(count, "class", "classes"), release)));
    return selected;
  }

  private Runnable checkEntry(ClassEntry entry) {
    try {
      if (!entry.isLarge()) {
        return verifyEntry(entry);
      }
      synchronized (largeFileLock) { // So the required heap does not grow with the thread count.
        return verifyEntry(entry);
      }
    } catch (IOException e) {
      return () -> reportUnverified(IoErrors.describe(e));
    } catch (UncheckedIOException e) {
      String cause = IoErrors.describe(requireNonNull(e.getCause()));
      return () -> reportUnverified(entry.source() + " needs " + cause);
    }
  }

  private Runnable verifyEntry(ClassEntry entry) throws IOException {
    ClassView view = classPath.getView(entry, release);
    ClassFile file = ClassFile.read(entry.read());
    List<InterfaceUse> interfaceUses = new ArrayList<>();
    Verdict verdict =
        PackagingChecks.apply(
            entry,
            file,
            getVerifier(view).verifyParsed(file, linker == null ? null : interfaceUses::add));
    List<Finding> findings = new ArrayList<>();
    for (Rejection rejection : verdict.rejections()) {
      if (rejection.error() == JavaError.INTERNAL) {
        return () -> reportUnverified(entry.source() + ": " + rejection.message());
      }
      findings.add(Finding.ofRejection(entry.source(), file, rejection));
    }
    String className = verdict.className();
    boolean isShadowed =
        !findings.isEmpty() && className != null && view.isShadowed(entry, className);
    if (verdict.status() == Verdict.Status.UNRESOLVED && linker == null) {
      for (String missing : verdict.missingClasses()) {
        findings.add(Finding.ofUnresolved(CodeLocation.ofClass(entry.source(), file), missing));
      }
    }
    boolean isNewer =
        options.edition == null && file.getMajorVersion() > Edition.LATEST.highestVersion();
    Runnable reportLinking =
        linker == null || !verdict.rejections().isEmpty()
            ? () -> {}
            : linkEntry(linker, entry, view, new VerifiedClass(file, verdict, interfaceUses));
    return () -> {
      newerVersionCount += isNewer ? 1 : 0;
      reportVerdict(entry.source(), verdict, findings, isShadowed);
      reportLinking.run();
    };
  }

  private Runnable linkEntry(
      StaticLinker staticLinker, ClassEntry entry, ClassView view, VerifiedClass verified) {
    if (verified.file().isModule() || !entry.getContainer().isApplicationCode()) {
      return () -> {};
    }
    StaticLinker.InputResult result =
        entry.isSelectedAt(release) ? staticLinker.linkInput(entry, view, verified) : null;
    if (result == null) {
      return () -> unlinkedCounts.merge(entry.getContainerLocation(), 1, Integer::sum);
    }
    return () -> {
      result.getFindings().forEach(this::reportFinding);
      staticLinker.addRoots(result);
    };
  }

  private void reportVerdict(
      String source, Verdict verdict, List<Finding> findings, boolean isShadowed) {
    boolean isBaselined =
        !findings.isEmpty() && findings.stream().allMatch(options.baseline::contains);
    summary.addVerdict(verdict.status());
    if (verdict.status() == Verdict.Status.REJECTED && !isBaselined) {
      summary.shadowedCount += isShadowed ? 1 : 0;
      summary.toleratedCount +=
          verdict.rejections().stream().allMatch(Rejection::hotSpotTolerates) ? 1 : 0;
    }
    listener.onVerdict(source, verdict, isBaselined);
    findings.forEach(this::reportFinding);
  }

  private void reportFinding(Finding finding) {
    if (finding.error() == JavaError.INTERNAL) {
      reportError(finding.location().source() + ": " + finding.message());
      return;
    }
    if (options.baseline.contains(finding)) {
      summary.baselinedCount++;
      matchedBaselineKeys.add(Baseline.getKey(finding));
      return;
    }
    summary.addFinding(finding.kind());
    if (finding.kind() == Finding.Kind.UNRESOLVED) {
      summary.missingClasses.add(finding.target());
    }
    listener.onFinding(finding);
  }

  /** A file that cannot be read, or exceeds a limit, may still be valid. */
  private void reportUnverified(String message) {
    summary.unverifiedCount++;
    reportError(message);
  }

  private void reportError(String message) {
    summary.errorCount++;
    listener.onError(message);
  }
}
