package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.Capability.NO_LATER_VERSION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.RAN;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;

import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Major and minor versions (4.1). */
final class VersionCases extends CaseProvider {
  private static final int PREVIEW = 65535;

  @Override
  protected void addCases() {
    for (int major = 45; major <= Edition.LATEST.highestVersion(); major++) {
      add(buildAcceptedCase(VERSION_SUPPORTED, "major version " + major, ofClass(major)));
    }
    for (int major : new int[] {0, 1, 44}) {
      add(buildUnsupportedCase(tckCase(VERSION_TOO_OLD, "major version " + major), 45, major, 3));
    }
    add(buildUnsupportedCase(tckCase(VERSION_TOO_OLD, "version 44.65535"), 45, 44, PREVIEW));
    // The low byte of the first two is 52, and the last two are negative in a signed short.
    for (int major : new int[] {0x0134, 0x8034, 0xffff}) {
      add(buildUnsupportedCase(tckCase(VERSION_TOO_NEW, "major version " + major), 52, major, 0));
    }
    for (Edition edition : Edition.values()) {
      addEndOfRangeCases(edition);
    }
    addUnrestrictedMinorCases();
    for (int major : new int[] {56, 57, 60, 61, 65, 69}) {
      for (int minor : new int[] {1, 3, 32768, 65534}) {
        add(
            buildUnsupportedCase(
                tckCase(MINOR_VERSION_ZERO_OR_PREVIEW, "version " + major + "." + minor),
                major,
                major,
                minor));
      }
    }
    for (int major = 56; major < Edition.LATEST.highestVersion(); major++) {
      add(
          buildUnsupportedCase(
              tckCase(PREVIEW_OF_OLDER_RELEASE, "older preview " + major),
              major + 1,
              major,
              PREVIEW));
    }
  }

  private void addEndOfRangeCases(Edition edition) {
    int last = edition.highestVersion();
    add(
        buildUnsupportedCase(
            beginEditionCase(edition, VERSION_TOO_NEW, "next version after " + edition),
            last,
            last + 1,
            0));
    if (PREVIEW_NOT_ENABLED.holdsFor(edition)) {
      add(
          buildUnsupportedCase(
              beginEditionCase(
                  edition,
                  PREVIEW_NOT_ENABLED,
                  "preview " + last + " when the command does not enable it"),
              last,
              last,
              PREVIEW));
    } else {
      add(
          buildUnsupportedCase(
              beginEditionCase(
                  edition, MINOR_VERSION_ABOVE_RANGE, "version " + last + ".1 ends " + edition),
              last,
              last,
              1));
    }
  }

  private static CaseBuilder beginEditionCase(Edition edition, Clause clause, String name) {
    return tckCase(clause, name).until(edition).requires(NO_LATER_VERSION);
  }

  private void addUnrestrictedMinorCases() {
    for (int minor : new int[] {4, PREVIEW}) {
      add(
          buildAcceptedCase(
              MINOR_VERSION_FREE,
              "version 45." + minor,
              ofClass(45, raw -> raw.minorVersion = minor)));
    }
    // These versions are supported, but 4.4 and 4.7 define no constant or attribute before 45.3.
    for (int minor : new int[] {0, 2}) {
      add(
          buildOptionallyRejectedCase(
              MINOR_VERSION_FREE,
              "version 45." + minor,
              ofClass(45, raw -> raw.minorVersion = minor)));
    }
    for (int major : new int[] {46, 49, 50, 51, 52, 54, 55}) {
      for (int minor : new int[] {1, PREVIEW}) {
        add(
            tckCase(MINOR_VERSION_FREE, "free minor " + major + "." + minor)
                .since(Edition.firstDefining(major + 1))
                .valid(ofClass(major, raw -> raw.minorVersion = minor).buildProgram(), RAN));
      }
    }
  }

  private static Case buildUnsupportedCase(
      CaseBuilder builder, int supported, int major, int minor) {
    ClassUnderTest defective =
        ofClass(
            supported,
            raw -> {
              raw.majorVersion = major;
              raw.minorVersion = minor;
            });
    return builder.invalid(
        defective.buildProgram(),
        fails(UnsupportedClassVersionError.class),
        ofClass(supported).buildProgram(),
        RAN);
  }
}
