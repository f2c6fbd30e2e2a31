package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.repertoire.Feature.FORMAT_CHECKS;
import static org.jvmtck.generators.repertoire.Feature.LINKAGE_CHECKS;
import static org.jvmtck.generators.repertoire.Feature.VERIFICATION;
import static org.jvmtck.spec.clauses.ClassFileClauses.MAGIC;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.spec.Clause;

/**
 * One way to violate one clause. Its versions exclude those at which the specification gives a
 * choice, or at which HotSpot deviates from it.
 *
 * @param errors any of which a JVM may throw
 * @param injector writes the defective program or its twin, as the context specifies
 */
record Defect(
    Clause clause,
    Feature area,
    List<Class<?>> errors,
    int firstVersion,
    int lastVersion,
    Consumer<InjectionContext> injector) {
  /** A failure of type checking may be tried again by type inference (4.10.1). */
  private static final int AMBIGUOUS_VERSION = 50;

  /** Against 4.1 to 4.8. Only some of those rules name their error. */
  static Defect ofFormat(Clause clause, Consumer<InjectionContext> injector) {
    boolean specifiesError = clause.isUnder("4.4") || clause.isUnder("4.8") || clause.equals(MAGIC);
    List<Class<?>> errors =
        specifiesError
            ? List.of(ClassFormatError.class)
            : List.of(ClassFormatError.class, VerifyError.class);
    return new Defect(
        clause, FORMAT_CHECKS, errors, clause.firstVersion(), clause.lastVersion(), injector);
  }

  /** In a constant or a member that is added to the test class. */
  static Defect ofAddition(Clause clause, BiConsumer<InjectionContext, RawClass> addition) {
    return ofFormat(
        clause, context -> context.editRawTestClass(raw -> addition.accept(context, raw)));
  }

  /** Against 4.9 or 4.10. */
  static Defect ofCode(Clause clause, Consumer<InjectionContext> injector) {
    return new Defect(
        clause,
        VERIFICATION,
        List.of(VerifyError.class),
        clause.firstVersion() + (clause.firstVersion() == AMBIGUOUS_VERSION ? 1 : 0),
        clause.lastVersion() - (clause.lastVersion() == AMBIGUOUS_VERSION ? 1 : 0),
        injector);
  }

  /** In code that stands between two statements of the program. */
  static Defect ofInlineCode(Clause clause, BiConsumer<InjectionContext, Code> writer) {
    return ofCode(
        clause, context -> context.insertCode((code, local) -> writer.accept(context, code)));
  }

  /** In a {@code ()V} method of its own. */
  static Defect ofMethod(Clause clause, BiConsumer<InjectionContext, Code> writer) {
    return ofCode(
        clause, context -> context.addMethod("()V", code -> writer.accept(context, code)));
  }

  /** Against a rule of loading, resolution or access, which shows when the program uses a name. */
  static Defect ofLinkage(
      Clause clause, Class<? extends LinkageError> error, Consumer<InjectionContext> injector) {
    return new Defect(
        clause,
        LINKAGE_CHECKS,
        List.of(error),
        clause.firstVersion(),
        clause.lastVersion(),
        injector);
  }

  static Defect ofIncompatibleChange(Clause clause, Consumer<InjectionContext> injector) {
    return ofLinkage(clause, IncompatibleClassChangeError.class, injector);
  }

  static Defect ofIllegalAccess(Clause clause, Consumer<InjectionContext> injector) {
    return ofLinkage(clause, IllegalAccessError.class, injector);
  }

  Defect fromVersion(int version) {
    return new Defect(clause, area, errors, Math.max(firstVersion, version), lastVersion, injector);
  }

  Defect untilVersion(int version) {
    return new Defect(clause, area, errors, firstVersion, Math.min(lastVersion, version), injector);
  }

  Defect withErrors(Class<?>... others) {
    return new Defect(clause, area, List.of(others), firstVersion, lastVersion, injector);
  }

  /** For a defect that can be read as one of format or as one of code. */
  Defect withFormatOrVerifyError() {
    return withErrors(ClassFormatError.class, VerifyError.class);
  }
}
