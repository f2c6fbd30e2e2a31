package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.MINOR_VERSION_ABOVE_RANGE;
import static org.jvmtck.spec.clauses.ClassFileClauses.MINOR_VERSION_FREE;
import static org.jvmtck.spec.clauses.ClassFileClauses.MINOR_VERSION_ZERO_OR_PREVIEW;
import static org.jvmtck.spec.clauses.ClassFileClauses.PREVIEW_NOT_ENABLED;
import static org.jvmtck.spec.clauses.ClassFileClauses.PREVIEW_OF_OLDER_RELEASE;
import static org.jvmtck.spec.clauses.ClassFileClauses.VERSION_TOO_NEW;
import static org.jvmtck.spec.clauses.ClassFileClauses.VERSION_TOO_OLD;
import static org.jvmtck.verifier.verdict.FormatDeviation.MINOR_VERSION_MUST_BE_ZERO;

import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.RejectedException;

/** The versions that an edition supports (JVMS 4.1). */
final class VersionRules {
  private static final int OLDEST_VERSION = 45;
  private static final int PREVIEW_MINOR = 65535;

  private VersionRules() {}

  static void check(FormatCheckContext context, boolean acceptsAnyRelease) {
    Edition edition = context.rules.edition();
    int major = context.version;
    if (major < OLDEST_VERSION) {
      throw createVersionError(context, VERSION_TOO_OLD, "is below the minimum, 45.0");
    }
    if (major > edition.highestVersion() && !acceptsAnyRelease) {
      throw createVersionError(context, VERSION_TOO_NEW, describeNewerVersion(edition));
    }
    if (context.file.getMinorVersion() != 0) {
      checkMinor(context, edition, acceptsAnyRelease);
    }
  }

  private static void checkMinor(
      FormatCheckContext context, Edition edition, boolean acceptsAnyRelease) {
    boolean isHighest = context.version == edition.highestVersion();
    if (!context.applies(MINOR_VERSION_ZERO_OR_PREVIEW)) {
      if (isHighest) {
        throw createVersionError(context, MINOR_VERSION_ABOVE_RANGE, describeNewerVersion(edition));
      }
      if (context.hasDeviation(MINOR_VERSION_MUST_BE_ZERO)) {
        throw createVersionError(
            context, MINOR_VERSION_FREE, "has a minor_version that HotSpot 11 rejects");
      }
    } else if (context.file.getMinorVersion() != PREVIEW_MINOR) {
      throw createVersionError(
          context, MINOR_VERSION_ZERO_OR_PREVIEW, "has a minor_version other than 0 and 65535");
    } else if (!isHighest && !acceptsAnyRelease) {
      throw createVersionError(
          context,
          PREVIEW_OF_OLDER_RELEASE,
          "depends on the preview features of a release before " + edition);
    } else if (!context.rules.previewEnabled()) {
      throw createVersionError(
          context, PREVIEW_NOT_ENABLED, "depends on preview features, which are not enabled");
    }
  }

  private static String describeNewerVersion(Edition edition) {
    return "is newer than " + edition.highestVersion() + ".0, the last of " + edition;
  }

  private static RejectedException createVersionError(
      FormatCheckContext context, Clause clause, String reason) {
    return context.createError(
        JavaError.UNSUPPORTED_CLASS_VERSION,
        clause,
        "version " + context.version + "." + context.file.getMinorVersion() + " " + reason);
  }
}
