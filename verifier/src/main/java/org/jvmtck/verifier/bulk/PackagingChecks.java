package org.jvmtck.verifier.bulk;

import static org.jvmtck.spec.clauses.ClassFileClauses.VERSION_TOO_NEW;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_WRONG_NAME;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Verdict;

/** The checks that depend on the path of a class file in its archive or directory. */
final class PackagingChecks {
  private PackagingChecks() {}

  /** Adds to {@code verdict} the errors of loading {@code file} from {@code entry}. */
  static Verdict apply(ClassEntry entry, ClassFile file, Verdict verdict) {
    String className = verdict.className();
    if (className == null || file.isModule()) {
      return verdict;
    }
    List<Rejection> rejections = new ArrayList<>(verdict.rejections());
    int release = Edition.toRelease(file.getMajorVersion());
    if (entry.getRelease() != 0
        && release > entry.getRelease()
        && entry.isSelectedAt(entry.getRelease())) {
      rejections.add(
          Rejection.of(
              JavaError.UNSUPPORTED_CLASS_VERSION,
              VERSION_TOO_NEW,
              "%s: version %d requires Java %d, but Java %d loads the file from META-INF/versions/%4$d"
                  .formatted(className, file.getMajorVersion(), release, entry.getRelease())));
    }
    if (file.getParseError() == null && !entry.isValidPathFor(className)) {
      rejections.add(
          Rejection.of(
              JavaError.NO_CLASS_DEF_FOUND,
              DERIVATION_WRONG_NAME,
              "the file is stored as " + entry.getStoredName() + ", but declares " + className));
    }
    return new Verdict(className, rejections, verdict.missingClasses());
  }
}
