package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.AnnotationClauses.*;
import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.ModuleClauses.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.ANNOTATION_DEFAULT_ALWAYS_ONCE;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.verdict.RejectedException;

/** How long each predefined attribute is (JVMS 4.8), and whether a table may have two (4.7). */
final class AttributeShapes {
  private final FormatCheckContext context;

  AttributeShapes(FormatCheckContext context) {
    this.context = context;
  }

  void requireLength(Attribute attribute, int length) {
    if (attribute.getLength() != length) {
      throw createLengthError(
          attribute.getKindByName(),
          "attribute_length is " + attribute.getLength() + ", not " + length);
    }
  }

  /** Reads an attribute that consists of one constant-pool index. */
  int readSoleIndex(Attribute attribute) {
    requireLength(attribute, 2);
    return context.readU2(attribute.getOffset());
  }

  /**
   * Requires that a count and its entries fill an attribute, and returns the offset of the first
   * entry.
   */
  int checkTableLength(Attribute attribute, int entrySize) {
    int count = attribute.getLength() < 2 ? 0 : context.readU2(attribute.getOffset());
    requireLength(attribute, 2 + count * entrySize);
    return attribute.getOffset() + 2;
  }

  RejectedException createLengthError(AttributeKind kind, String problem) {
    Clause clause =
        switch (kind) {
          case CONSTANT_VALUE -> CONSTANT_VALUE_LENGTH;
          case CODE -> CODE_ATTRIBUTE_LENGTH;
          case EXCEPTIONS -> EXCEPTIONS_LENGTH;
          case INNER_CLASSES -> INNER_CLASSES_LENGTH;
          case ENCLOSING_METHOD -> ENCLOSING_METHOD_LENGTH;
          case SYNTHETIC -> SYNTHETIC_LENGTH;
          case SIGNATURE -> SIGNATURE_LENGTH;
          case SOURCE_FILE -> SOURCE_FILE_LENGTH;
          case LINE_NUMBER_TABLE -> LINE_NUMBERS_LENGTH;
          case LOCAL_VARIABLE_TABLE -> LOCAL_VARIABLES_LENGTH;
          case LOCAL_VARIABLE_TYPE_TABLE -> LOCAL_VARIABLE_TYPES_LENGTH;
          case DEPRECATED -> DEPRECATED_LENGTH;
          case BOOTSTRAP_METHODS -> BOOTSTRAP_METHODS_LENGTH;
          case METHOD_PARAMETERS -> METHOD_PARAMETERS_LENGTH;
          case MODULE -> MODULE_LENGTH;
          case MODULE_PACKAGES -> MODULE_PACKAGES_LENGTH;
          case MODULE_MAIN_CLASS -> MODULE_MAIN_CLASS_LENGTH;
          case NEST_HOST -> NEST_HOST_LENGTH;
          case NEST_MEMBERS -> NEST_MEMBERS_LENGTH;
          case RECORD -> RECORD_LENGTH;
          case PERMITTED_SUBCLASSES -> PERMITTED_SUBCLASSES_LENGTH;
          default -> throw new IllegalArgumentException(kind + " may have any length");
        };
    return context.createError(clause, problem);
  }

  /** For an attribute whose table has had another of its kind. */
  void checkDuplicate(AttributeKind kind) {
    Clause clause = findUniquenessClause(kind);
    if (clause != null) {
      throw context.createError(clause, "the attributes table has a duplicate of this attribute");
    }
  }

  private @Nullable Clause findUniquenessClause(AttributeKind kind) {
    return switch (kind) {
      case CONSTANT_VALUE -> CONSTANT_VALUE_ONCE;
      case CODE -> CODE_ONCE;
      case STACK_MAP_TABLE -> STACK_MAP_ONCE;
      case EXCEPTIONS -> EXCEPTIONS_ONCE;
      case INNER_CLASSES -> INNER_CLASSES_ONCE;
      case ENCLOSING_METHOD -> ENCLOSING_METHOD_ONCE;
      case SIGNATURE -> context.applies(SIGNATURE_ONCE) ? SIGNATURE_ONCE : null;
      case SOURCE_FILE -> SOURCE_FILE_ONCE;
      case SOURCE_DEBUG_EXTENSION -> SOURCE_DEBUG_EXTENSION_ONCE;
      case RUNTIME_VISIBLE_ANNOTATIONS -> VISIBLE_ANNOTATIONS_ONCE;
      case RUNTIME_INVISIBLE_ANNOTATIONS -> INVISIBLE_ANNOTATIONS_ONCE;
      case RUNTIME_VISIBLE_PARAMETER_ANNOTATIONS -> VISIBLE_PARAMETER_ANNOTATIONS_ONCE;
      case RUNTIME_INVISIBLE_PARAMETER_ANNOTATIONS -> INVISIBLE_PARAMETER_ANNOTATIONS_ONCE;
      case RUNTIME_VISIBLE_TYPE_ANNOTATIONS -> VISIBLE_TYPE_ANNOTATIONS_ONCE;
      case RUNTIME_INVISIBLE_TYPE_ANNOTATIONS -> INVISIBLE_TYPE_ANNOTATIONS_ONCE;
      case ANNOTATION_DEFAULT ->
          context.file.hasAnyFlag(AccessFlags.ACC_ANNOTATION)
                  || context.hasDeviation(ANNOTATION_DEFAULT_ALWAYS_ONCE)
              ? ANNOTATION_DEFAULT_ONCE
              : null;
      case BOOTSTRAP_METHODS -> BOOTSTRAP_METHODS_ONCE;
      case METHOD_PARAMETERS -> METHOD_PARAMETERS_ONCE;
      case MODULE -> MODULE_ONCE;
      case MODULE_PACKAGES -> MODULE_PACKAGES_ONCE;
      case MODULE_MAIN_CLASS -> MODULE_MAIN_CLASS_ONCE;
      case NEST_HOST -> NEST_HOST_ONCE;
      case NEST_MEMBERS -> NEST_MEMBERS_ONCE;
      case RECORD -> RECORD_ONCE;
      case PERMITTED_SUBCLASSES -> PERMITTED_SUBCLASSES_ONCE;
      case SYNTHETIC,
          DEPRECATED,
          LINE_NUMBER_TABLE,
          LOCAL_VARIABLE_TABLE,
          LOCAL_VARIABLE_TYPE_TABLE,
          OTHER ->
          null;
    };
  }
}
