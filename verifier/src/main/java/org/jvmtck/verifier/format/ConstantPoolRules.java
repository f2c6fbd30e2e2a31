package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.AttributeClauses.BOOTSTRAP_METHODS_PRESENT;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.CLINIT_TAKES_NOTHING;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.classfile.ReferenceKind.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ReferenceKind;
import org.jvmtck.verifier.verdict.RejectedException;

/** The constraints on each constant (JVMS 4.4), but for the encoding of its text. */
final class ConstantPoolRules {
  private final FormatCheckContext context;
  private final ConstantPool pool;
  private final NameRules names;
  private final DescriptorRules descriptors;
  private final @Nullable Attribute bootstrapMethods;

  ConstantPoolRules(FormatCheckContext context, NameRules names, DescriptorRules descriptors) {
    this.context = context;
    this.pool = context.pool;
    this.names = names;
    this.descriptors = descriptors;
    this.bootstrapMethods = context.file.findAttribute(AttributeKind.BOOTSTRAP_METHODS);
  }

  /** Constants point forward as well as back, so all indices are checked before any is followed. */
  void checkAll() {
    for (int index = 1; index < pool.getCount(); index++) {
      context.constant = index;
      checkOwnItems(index);
    }
    for (int index = 1; index < pool.getCount(); index++) {
      context.constant = index;
      checkThroughNameAndType(index);
    }
    context.constant = 0;
  }

  private void checkOwnItems(int index) {
    switch (pool.getTag(index)) {
      case CONSTANT_CLASS -> checkClass(pool.getUtf8Index(index));
      case CONSTANT_STRING ->
          context.requireTag(
              "string_index", pool.getUtf8Index(index), CONSTANT_UTF8, STRING_INFO_INDEX);
      case CONSTANT_FIELDREF -> checkReference(index, FIELDREF_CLASS, FIELDREF_NAME_AND_TYPE);
      case CONSTANT_METHODREF -> checkReference(index, METHODREF_CLASS, METHODREF_NAME_AND_TYPE);
      case CONSTANT_INTERFACE_METHODREF ->
          checkReference(index, INTERFACE_METHODREF_CLASS, INTERFACE_METHODREF_NAME_AND_TYPE);
      case CONSTANT_NAME_AND_TYPE ->
          checkNameAndType(pool.getNameIndex(index), pool.getDescriptorIndex(index));
      case CONSTANT_METHOD_HANDLE -> {
        requireVersion(51, TAG_METHOD_HANDLE_VERSION);
        checkHandleTarget(pool.getReferenceKind(index), pool.getReferenceIndex(index));
      }
      case CONSTANT_METHOD_TYPE -> {
        requireVersion(51, TAG_METHOD_TYPE_VERSION);
        requireMethodDescriptor(pool.getUtf8Index(index), METHOD_TYPE_INFO_DESCRIPTOR);
      }
      case CONSTANT_DYNAMIC -> {
        requireVersion(55, TAG_DYNAMIC_VERSION);
        checkDynamic(index, DYNAMIC_INFO_BOOTSTRAP, DYNAMIC_INFO_NAME_AND_TYPE);
      }
      case CONSTANT_INVOKE_DYNAMIC -> {
        requireVersion(51, TAG_INVOKE_DYNAMIC_VERSION);
        checkDynamic(index, INVOKE_DYNAMIC_INFO_BOOTSTRAP, INVOKE_DYNAMIC_INFO_NAME_AND_TYPE);
      }
      case CONSTANT_MODULE ->
          checkModuleConstant(index, MODULE_INFO_ONLY_IN_MODULE, MODULE_INFO_NAME);
      case CONSTANT_PACKAGE -> {
        checkModuleConstant(index, PACKAGE_INFO_ONLY_IN_MODULE, PACKAGE_INFO_NAME);
        names.requireInternalName(pool.getUtf8Index(index));
      }
      default -> {}
    }
  }

  private void checkThroughNameAndType(int index) {
    switch (pool.getTag(index)) {
      case CONSTANT_FIELDREF -> requireDescriptorKind(index, false, FIELDREF_DESCRIPTOR);
      case CONSTANT_METHODREF -> {
        requireDescriptorKind(index, true, METHODREF_DESCRIPTOR);
        checkSpecialMethodref(pool.getNameAndTypeIndex(index));
      }
      case CONSTANT_INTERFACE_METHODREF ->
          requireDescriptorKind(index, true, INTERFACE_METHODREF_DESCRIPTOR);
      case CONSTANT_DYNAMIC -> requireDescriptorKind(index, false, DYNAMIC_INFO_DESCRIPTOR);
      case CONSTANT_INVOKE_DYNAMIC ->
          requireDescriptorKind(index, true, INVOKE_DYNAMIC_INFO_DESCRIPTOR);
      case CONSTANT_METHOD_HANDLE ->
          checkHandleName(
              pool.getReferenceKind(index),
              pool.getNameIndex(pool.getNameAndTypeIndex(pool.getReferenceIndex(index))));
      default -> {}
    }
  }

  private void requireVersion(int first, Clause clause) {
    if (context.version < first
        && (clause.holdsFor(context.rules.edition())
            || context.hasDeviation(CONSTANTS_NEED_THEIR_VERSION))) {
      throw context.createError(
          clause,
          "the constant requires version " + first + ", but the file has " + context.version);
    }
  }

  private void checkClass(int name) {
    context.requireTag("name_index", name, CONSTANT_UTF8, CLASS_INFO_NAME);
    if (context.getFirstByte(name) != '[') {
      names.requireInternalName(name);
      return;
    }
    if (pool.getUtf8Length(name) > DescriptorRules.MAX_DIMENSIONS
        && pool.getUtf8(name).startsWith("[".repeat(DescriptorRules.MAX_DIMENSIONS + 1))) {
      throw context.createError(CLASS_INFO_DIMENSIONS, "the array type has over 255 dimensions");
    }
    descriptors.requireField(name, CLASS_INFO_NAME);
  }

  private void checkReference(int index, Clause ofClass, Clause ofNameAndType) {
    context.requireTag("class_index", pool.getClassIndex(index), CONSTANT_CLASS, ofClass);
    requireNameAndType(index, ofNameAndType);
  }

  private void requireNameAndType(int index, Clause clause) {
    context.requireTag(
        "name_and_type_index", pool.getNameAndTypeIndex(index), CONSTANT_NAME_AND_TYPE, clause);
  }

  private void checkNameAndType(int name, int descriptor) {
    context.requireTag("descriptor_index", descriptor, CONSTANT_UTF8, NAME_AND_TYPE_DESCRIPTOR);
    if (!descriptors.isMethodDescriptor(descriptor)) {
      descriptors.requireField(descriptor, NAME_AND_TYPE_DESCRIPTOR);
      names.requireFieldName(name, NAME_AND_TYPE_NAME);
      return;
    }
    names.requireMethodName(name, NAME_AND_TYPE_NAME);
    int slots = requireMethodDescriptor(descriptor, NAME_AND_TYPE_DESCRIPTOR);
    if (context.getFirstByte(name) == '<' && context.hasDeviation(SPECIAL_NAMES_BIND_DESCRIPTORS)) {
      if (!descriptors.returnsVoid(descriptor)
          || (slots > 0 && names.isClinit(name) && context.applies(CLINIT_TAKES_NOTHING))) {
        throw context.createError(
            NAME_AND_TYPE_DESCRIPTOR,
            "HotSpot does not let "
                + pool.getUtf8(name)
                + " have the type "
                + context.quoteUtf8(descriptor));
      }
    }
  }

  private int requireMethodDescriptor(int descriptor, Clause item) {
    int slots = descriptors.requireMethod(descriptor, item);
    if (slots > DescriptorRules.MAX_PARAMETER_SLOTS
        && !context.hasDeviation(POOL_DESCRIPTORS_UNLIMITED)) {
      throw descriptors.createSlotLimitError(slots);
    }
    return slots;
  }

  private void requireDescriptorKind(int index, boolean ofMethod, Clause clause) {
    int descriptor = pool.getDescriptorIndex(pool.getNameAndTypeIndex(index));
    if (descriptors.isMethodDescriptor(descriptor) != ofMethod) {
      throw context.createError(
          clause,
          context.quoteUtf8(descriptor)
              + " is not a "
              + (ofMethod ? "method" : "field")
              + " descriptor");
    }
  }

  private void checkSpecialMethodref(int nameAndType) {
    int name = pool.getNameIndex(nameAndType);
    if (context.getFirstByte(name) == '<') {
      if (!names.isInit(name)) {
        throw context.createError(
            METHODREF_SPECIAL_NAME, "the reference names " + pool.getUtf8(name));
      }
      if (!descriptors.returnsVoid(pool.getDescriptorIndex(nameAndType))) {
        throw context.createError(
            METHODREF_INIT_IS_VOID, "the reference names an <init> that is not void");
      }
    }
  }

  private void checkHandleTarget(int kind, int reference) {
    switch (kind) {
      case REF_GET_FIELD, REF_GET_STATIC, REF_PUT_FIELD, REF_PUT_STATIC ->
          requireTarget(reference, CONSTANT_FIELDREF, METHOD_HANDLE_OF_FIELD);
      case REF_INVOKE_VIRTUAL, REF_NEW_INVOKE_SPECIAL ->
          requireTarget(reference, CONSTANT_METHODREF, METHOD_HANDLE_OF_CLASS_METHOD);
      case REF_INVOKE_STATIC, REF_INVOKE_SPECIAL -> {
        if (pool.getTag(reference) == CONSTANT_INTERFACE_METHODREF) {
          requireVersion(52, METHOD_HANDLE_INTERFACE_VERSION);
        } else {
          requireTarget(reference, CONSTANT_METHODREF, METHOD_HANDLE_OF_ANY_METHOD);
        }
      }
      case REF_INVOKE_INTERFACE ->
          requireTarget(reference, CONSTANT_INTERFACE_METHODREF, METHOD_HANDLE_OF_INTERFACE_METHOD);
      default ->
          throw context.createError(
              METHOD_HANDLE_KIND, "reference_kind is " + kind + ", not 1 to 9");
    }
  }

  private void requireTarget(int reference, int tag, Clause clause) {
    context.requireTag("reference_index", reference, tag, clause);
  }

  private void checkHandleName(int kind, int name) {
    if (kind == REF_NEW_INVOKE_SPECIAL) {
      if (!names.isInit(name)) {
        throw createHandleNameError(METHOD_HANDLE_NEW_IS_INIT, kind, name);
      }
    } else if (kind >= REF_INVOKE_VIRTUAL && context.getFirstByte(name) == '<') {
      boolean lenient = context.hasDeviation(HANDLES_NAME_SPECIAL_INTERFACE_METHODS);
      if (names.isInit(name) && !(lenient && kind == REF_INVOKE_INTERFACE)) {
        throw createHandleNameError(METHOD_HANDLE_NOT_INIT, kind, name);
      }
      if (names.isClinit(name) && !lenient) {
        throw createHandleNameError(METHOD_HANDLE_NOT_CLINIT, kind, name);
      }
    }
  }

  private RejectedException createHandleNameError(Clause clause, int kind, int name) {
    return context.createError(
        clause, "a " + ReferenceKind.getName(kind) + " cannot name " + context.quoteUtf8(name));
  }

  private void checkDynamic(int index, Clause ofBootstrap, Clause ofNameAndType) {
    requireNameAndType(index, ofNameAndType);
    if (bootstrapMethods == null) {
      throw context.createError(
          BOOTSTRAP_METHODS_PRESENT, "there is no BootstrapMethods attribute");
    }
    int entry = pool.getBootstrapMethodIndex(index);
    // An attribute too short for its count is rejected with the other attributes.
    if (bootstrapMethods.getLength() >= 2 && entry >= bootstrapMethods.readIndex()) {
      throw context.createError(
          ofBootstrap,
          "the constant names bootstrap method "
              + entry
              + ", but there are "
              + bootstrapMethods.readIndex());
    }
  }

  private void checkModuleConstant(int index, Clause onlyInModule, Clause ofName) {
    requireVersion(53, TAG_MODULE_VERSION);
    if (!context.file.isModule()) {
      throw context.createError(onlyInModule, "only a module declaration may have such a constant");
    }
    context.requireTag("name_index", pool.getUtf8Index(index), CONSTANT_UTF8, ofName);
  }
}
