package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import java.util.List;
import java.util.Objects;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.AttributeLocation;
import org.jvmtck.verifier.classfile.Attributed;
import org.jvmtck.verifier.classfile.ClassParseException;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.verifier.classfile.EnclosingMethod;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.classfile.RecordComponent;

/** An attributes table (JVMS 4.7), and the contents of the attributes that are simple. */
final class AttributeRules {
  private final FormatCheckContext context;
  private final ConstantPool pool;
  private final NameRules names;
  private final DescriptorRules descriptors;
  private final FlagRules flags;
  private final AttributeShapes shapes;
  private final CodeRules codeRules;

  AttributeRules(
      FormatCheckContext context, NameRules names, DescriptorRules descriptors, FlagRules flags) {
    this.context = context;
    this.pool = context.pool;
    this.names = names;
    this.descriptors = descriptors;
    this.flags = flags;
    this.shapes = new AttributeShapes(context);
    this.codeRules = new CodeRules(context, names, descriptors, shapes);
  }

  void checkTable(Attributed owner, AttributeLocation location) {
    Attribute outer = context.attribute;
    int presentKinds = 0;
    for (int i = 0; i < owner.getAttributeCount(); i++) {
      Attribute attribute = owner.getAttributeAt(i);
      context.requireTag(
          "attribute_name_index", attribute.getNameIndex(), CONSTANT_UTF8, ATTRIBUTE_NAME);
      AttributeKind kind = getKindToCheck(attribute, owner, location);
      context.attribute = attribute;
      if ((presentKinds & kind.getMask()) != 0) {
        shapes.checkDuplicate(kind);
      }
      presentKinds |= kind.getMask();
      try {
        checkContents(kind, attribute, owner);
      } catch (ClassParseException e) {
        throw shapes.createLengthError(kind, e.getParseError().message());
      }
      context.attribute = outer;
    }
  }

  /** {@code OTHER} for an attribute that is to be ignored. */
  private AttributeKind getKindToCheck(
      Attribute attribute, Attributed owner, AttributeLocation location) {
    AttributeKind named = attribute.getKindByName();
    boolean defined = attribute.getKind() == named;
    boolean checked =
        switch (named) {
          case CONSTANT_VALUE -> defined && ((Member) owner).hasAnyFlag(AccessFlags.ACC_STATIC);
          case METHOD_PARAMETERS, SOURCE_DEBUG_EXTENSION ->
              context.hasDeviation(ATTRIBUTES_CHECKED_EARLY)
                  ? named.isDefined(location, Edition.LATEST.highestVersion())
                  : defined;
          case RUNTIME_VISIBLE_TYPE_ANNOTATIONS, RUNTIME_INVISIBLE_TYPE_ANNOTATIONS ->
              context.hasDeviation(TYPE_ANNOTATIONS_CHECKED_EARLY)
                  ? location != AttributeLocation.CODE
                  : defined;
          case MODULE, MODULE_PACKAGES, MODULE_MAIN_CLASS ->
              defined
                  && (context.file.isModule() || !context.hasDeviation(MODULE_ATTRIBUTES_IGNORED));
          default -> defined;
        };
    return checked ? named : AttributeKind.OTHER;
  }

  private void checkContents(AttributeKind kind, Attribute attribute, Attributed owner) {
    switch (kind) {
      case CONSTANT_VALUE ->
          checkConstantValue(
              ((Member) owner).getDescriptorIndex(), shapes.readSoleIndex(attribute));
      case CODE -> checkCode(Objects.requireNonNull(((Member) owner).getCode()));
      case LINE_NUMBER_TABLE -> codeRules.checkLineNumbers(attribute, (Code) owner);
      case LOCAL_VARIABLE_TABLE, LOCAL_VARIABLE_TYPE_TABLE ->
          codeRules.checkLocalVariables(attribute, (Code) owner);
      case EXCEPTIONS -> checkClasses(attribute, EXCEPTIONS_CLASS);
      case INNER_CLASSES -> new InnerClassRules(context, flags, shapes).check(attribute);
      case ENCLOSING_METHOD -> checkEnclosingMethod(attribute);
      case SYNTHETIC, DEPRECATED -> shapes.requireLength(attribute, 0);
      case SIGNATURE ->
          context.requireTag(
              "signature_index", shapes.readSoleIndex(attribute), CONSTANT_UTF8, SIGNATURE_INDEX);
      case SOURCE_FILE ->
          context.requireTag(
              "sourcefile_index",
              shapes.readSoleIndex(attribute),
              CONSTANT_UTF8,
              SOURCE_FILE_INDEX);
      case BOOTSTRAP_METHODS -> checkBootstrapMethods(attribute.openCursor());
      case METHOD_PARAMETERS ->
          shapes.requireLength(attribute, 1 + 4 * attribute.openCursor().readU1());
      case MODULE, MODULE_PACKAGES, MODULE_MAIN_CLASS ->
          new ModuleRules(context).checkAttribute(attribute);
      case NEST_HOST ->
          context.requireTag(
              "host_class_index", shapes.readSoleIndex(attribute), CONSTANT_CLASS, NEST_HOST_CLASS);
      case NEST_MEMBERS -> checkNestMembers(attribute);
      case RECORD -> checkRecord(attribute.openCursor());
      case PERMITTED_SUBCLASSES -> checkPermittedSubclasses(attribute);
      default -> {}
    }
  }

  private void checkConstantValue(int descriptor, int value) {
    switch (context.getFirstByte(descriptor)) {
      case 'I', 'S', 'C', 'B', 'Z' -> requireValue(value, CONSTANT_INTEGER, CONSTANT_VALUE_INT);
      case 'F' -> requireValue(value, CONSTANT_FLOAT, CONSTANT_VALUE_FLOAT);
      case 'J' -> requireValue(value, CONSTANT_LONG, CONSTANT_VALUE_LONG);
      case 'D' -> requireValue(value, CONSTANT_DOUBLE, CONSTANT_VALUE_DOUBLE);
      default -> {
        if (!pool.utf8Equals(descriptor, "Ljava/lang/String;")) {
          throw context.createError(
              CONSTANT_VALUE_NO_OTHER_TYPE, "only a primitive or a String can have such a value");
        }
        requireValue(value, CONSTANT_STRING, CONSTANT_VALUE_STRING);
      }
    }
  }

  private void requireValue(int value, int tag, Clause clause) {
    context.requireTag("constantvalue_index", value, tag, clause);
  }

  private void checkCode(Code code) {
    codeRules.checkItems(code);
    checkTable(code, AttributeLocation.CODE);
    codeRules.compareLocalVariables(code);
  }

  private void checkClasses(Attribute attribute, Clause clause) {
    int end = attribute.getOffset() + attribute.getLength();
    for (int position = shapes.checkTableLength(attribute, 2); position < end; position += 2) {
      context.requireTag("each entry", context.readU2(position), CONSTANT_CLASS, clause);
    }
  }

  private void checkEnclosingMethod(Attribute attribute) {
    shapes.requireLength(attribute, 4);
    EnclosingMethod enclosing = EnclosingMethod.read(attribute.openCursor());
    context.requireTag(
        "class_index", enclosing.classIndex(), CONSTANT_CLASS, ENCLOSING_METHOD_CLASS);
    int method = enclosing.methodIndex();
    context.requireTagOrZero(
        "method_index", method, CONSTANT_NAME_AND_TYPE, ENCLOSING_METHOD_METHOD);
    if (method != 0
        && !descriptors.isMethodDescriptor(pool.getDescriptorIndex(method))
        && !context.hasDeviation(ENCLOSING_METHOD_MAY_BE_FIELD)) {
      throw context.createError(ENCLOSING_METHOD_METHOD, "method_index describes a field");
    }
  }

  private void checkBootstrapMethods(Cursor in) {
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      context.requireTag(
          "bootstrap_method_ref", in.readU2(), CONSTANT_METHOD_HANDLE, BOOTSTRAP_METHOD_HANDLE);
      for (int arguments = in.readCount(2); arguments > 0; arguments--) {
        int argument = in.readU2();
        if (!isLoadable(pool.getTag(argument))) {
          throw context.createConstantError(
              "a static argument", argument, "that is loadable", BOOTSTRAP_ARGUMENT_LOADABLE);
        }
      }
    }
    in.requireEnd();
  }

  private void checkNestMembers(Attribute attribute) {
    checkClasses(attribute, NEST_MEMBERS_CLASS);
    if (context.file.findAttribute(AttributeKind.NEST_HOST) != null) {
      throw context.createError(
          NEST_MEMBERS_NOT_WITH_HOST, "the class has a NestHost attribute too");
    }
  }

  private void checkRecord(Cursor in) {
    if (in.getRemaining() > Character.MAX_VALUE && context.hasDeviation(RECORD_LENGTH_LIMITED)) {
      throw context.createError(RECORD_LENGTH, "HotSpot rejects an attribute_length above 65535");
    }
    List<RecordComponent> components = RecordComponent.readAll(context.file, in);
    in.requireEnd();
    for (RecordComponent component : components) {
      names.requireFieldName(component.getNameIndex(), RECORD_COMPONENT_NAME);
      descriptors.requireField(component.getDescriptorIndex(), RECORD_COMPONENT_DESCRIPTOR);
      checkTable(component, AttributeLocation.RECORD_COMPONENT);
    }
  }

  private void checkPermittedSubclasses(Attribute attribute) {
    checkClasses(attribute, PERMITTED_SUBCLASSES_CLASS);
    if (context.file.hasAnyFlag(AccessFlags.ACC_FINAL)) {
      throw context.createError(PERMITTED_SUBCLASSES_NOT_FINAL, "the class is final");
    }
  }
}
