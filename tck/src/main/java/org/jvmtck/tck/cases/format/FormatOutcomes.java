package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.spec.clauses.ClassFileClauses.MAGIC;
import static org.jvmtck.tck.cases.format.ClassUnderTest.RAN;

import java.util.Set;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/** The outcomes that the specification permits for a {@link ClassUnderTest}. */
final class FormatOutcomes {
  static final Outcome FORMAT_ERROR = fails(ClassFormatError.class);

  /** For a rule that 4.8 does not list, and for which the specification names no error. */
  static final Outcome EITHER_ERROR = fails(ClassFormatError.class, VerifyError.class);

  /** The attributes that a JVM of SE 8 may ignore, or leave to its class library. */
  private static final Set<String> OPTIONAL_IN_SE_8 =
      Set.of(
          "4.7.6", "4.7.7", "4.7.8", "4.7.9", "4.7.10", "4.7.12", "4.7.13", "4.7.14", "4.7.15",
          "4.7.24");

  private FormatOutcomes() {}

  static Case buildAcceptedCase(Clause clause, String name, ClassUnderTest subject) {
    return tckCase(clause, name).valid(subject.buildProgram(), RAN);
  }

  /**
   * For a defect that a JVM need not detect, or a construct that the specification does not cover.
   */
  static Case buildOptionallyRejectedCase(Clause clause, String name, ClassUnderTest subject) {
    return tckCase(clause, name).valid(subject.buildProgram(), RAN.or(EITHER_ERROR));
  }

  static Case buildRejectedCase(
      Clause clause, String name, ClassUnderTest defective, ClassUnderTest twin) {
    return buildRejectedCase(clause, clause, name, defective, twin);
  }

  /** For a rule on text, whose error depends on the item that holds the text. */
  static Case buildRejectedCase(
      Clause rule, Clause item, String name, ClassUnderTest defective, ClassUnderTest twin) {
    return tckCase(rule, name)
        .since(item.firstEdition())
        .since(OPTIONAL_IN_SE_8.contains(item.section()) ? Edition.SE_11 : Edition.SE_8)
        .invalid(
            defective.buildProgram(),
            isFormatCheck(item) ? FORMAT_ERROR : EITHER_ERROR,
            twin.buildProgram(),
            RAN);
  }

  private static boolean isFormatCheck(Clause clause) {
    return clause.equals(MAGIC)
        || clause.isUnder("4.4")
        || clause.isUnder("4.8")
        || clause.id().endsWith("#length");
  }
}
