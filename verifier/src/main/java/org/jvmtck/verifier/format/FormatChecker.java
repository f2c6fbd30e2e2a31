package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.MAGIC;
import static org.jvmtck.spec.clauses.ClassFileClauses.NOT_TRUNCATED;
import static org.jvmtck.spec.clauses.ClassFileClauses.NO_EXTRA_BYTES;
import static org.jvmtck.spec.clauses.ClassFileClauses.POOL_COUNT;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_KNOWN;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.WIDE_CONSTANT_FITS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_MODULE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_PACKAGE;
import static org.jvmtck.verifier.verdict.FormatDeviation.MODULE_IS_NOT_CHECKED;

import java.util.stream.IntStream;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.AttributeLocation;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ParseError;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Checks the format of a class file (JVMS 4.8), and every other rule of 4.1 to 4.7 that needs
 * neither the instructions nor another class. What only reflection reads is left alone: the
 * contents of annotations, the text of signatures and the names of parameters.
 */
public final class FormatChecker {
  private FormatChecker() {}

  /** Checks a file that has been read; throws {@code RejectedException} at its first error. */
  public static void check(ClassFile file, Rules rules) {
    check(file, rules, false);
  }

  /**
   * As {@link #check(ClassFile, Rules)}.
   *
   * @param acceptsAnyRelease whether the file may be for another release than the edition's: of a
   *     later version, or with that release's preview features
   */
  public static void check(ClassFile file, Rules rules, boolean acceptsAnyRelease) {
    rules.recordSection("4.8");
    FormatCheckContext context = new FormatCheckContext(file, rules);
    checkLayout(context, acceptsAnyRelease);

    Utf8Rules texts = new Utf8Rules(context);
    texts.checkAll();
    if (context.hasDeviation(MODULE_IS_NOT_CHECKED)
        && file.isModule()
        && hasModuleConstant(file.getConstantPool())) {
      context.formatError = JavaError.NO_CLASS_DEF_FOUND;
    }
    NameRules names = new NameRules(context);
    DescriptorRules descriptors = new DescriptorRules(context, names);
    FlagRules flags = new FlagRules(context);
    AttributeRules attributes = new AttributeRules(context, names, descriptors, flags);

    new ConstantPoolRules(context, names, descriptors).checkAll();
    new ClassRules(context, flags).check();
    new MemberRules(context, names, descriptors, flags, attributes).checkAll();
    new UniqueMembers(context, texts).check();
    attributes.checkTable(file, AttributeLocation.CLASS);
    if (rules.witness() != null) {
      FormatSectionCoverage.report(file, rules);
    }
  }

  /** A version that we do not know comes first, since its layout may be one that we do not know. */
  private static void checkLayout(FormatCheckContext context, boolean acceptsAnyRelease) {
    ClassFile file = context.file;
    if (file.hasVersion()) {
      VersionRules.check(context, acceptsAnyRelease);
    }
    ParseError parseError = file.getParseError();
    if (parseError != null) {
      if (context.hasDeviation(MODULE_IS_NOT_CHECKED) && file.isModule() && file.hasHeader()) {
        new Utf8Rules(context).checkAll();
        context.formatError = JavaError.NO_CLASS_DEF_FOUND;
      }
      throw context.createError(getClause(parseError.kind()), parseError.message());
    }
  }

  private static boolean hasModuleConstant(ConstantPool pool) {
    return IntStream.range(1, pool.getCount())
        .map(pool::getTag)
        .anyMatch(tag -> tag == CONSTANT_MODULE || tag == CONSTANT_PACKAGE);
  }

  private static Clause getClause(ParseError.Kind kind) {
    return switch (kind) {
      case BAD_MAGIC -> MAGIC;
      case ZERO_POOL_COUNT -> POOL_COUNT;
      case UNKNOWN_TAG -> TAG_KNOWN;
      case INCOMPLETE_WIDE_CONSTANT -> WIDE_CONSTANT_FITS;
      case TRUNCATED -> NOT_TRUNCATED;
      case EXTRA_BYTES -> NO_EXTRA_BYTES;
    };
  }
}
