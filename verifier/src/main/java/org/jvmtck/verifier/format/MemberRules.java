package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.spec.clauses.NameClauses.PARAMETER_LIMIT_WITH_THIS;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.CLINIT_OLD_ARGUMENTS;
import static org.jvmtck.verifier.classfile.AccessFlags.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.FLAGS_OF_ANY_CLINIT_IGNORED;
import static org.jvmtck.verifier.verdict.FormatDeviation.SPECIAL_NAMES_BIND_DESCRIPTORS;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.AttributeLocation;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;

/** Each field and method (JVMS 4.5, 4.6), and whether a method has code (4.7.3). */
final class MemberRules {
  private final FormatCheckContext context;
  private final NameRules names;
  private final DescriptorRules descriptors;
  private final FlagRules flags;
  private final AttributeRules attributes;

  MemberRules(
      FormatCheckContext context,
      NameRules names,
      DescriptorRules descriptors,
      FlagRules flags,
      AttributeRules attributes) {
    this.context = context;
    this.names = names;
    this.descriptors = descriptors;
    this.flags = flags;
    this.attributes = attributes;
  }

  void checkAll() {
    for (Member field : context.file.getFields()) {
      context.member = field;
      checkField(field);
    }
    context.memberIsMethod = true;
    for (Member method : context.file.getMethods()) {
      context.member = method;
      checkMethod(method);
    }
    context.member = null;
  }

  private void checkField(Member field) {
    names.requireFieldName(field.getNameIndex(), FIELD_NAME);
    descriptors.requireField(field.getDescriptorIndex(), FIELD_DESCRIPTOR);
    flags.checkField(field.getAccessFlags());
    attributes.checkTable(field, AttributeLocation.FIELD);
  }

  private void checkMethod(Member method) {
    names.requireMethodName(method.getNameIndex(), METHOD_NAME);
    int slots = descriptors.requireMethod(method.getDescriptorIndex(), METHOD_DESCRIPTOR);
    if (slots > DescriptorRules.MAX_PARAMETER_SLOTS) {
      throw descriptors.createSlotLimitError(slots);
    }
    boolean hasThis = !method.hasAnyFlag(ACC_STATIC);
    if (names.isClinit(method.getNameIndex())) {
      checkClinit(method, slots);
      hasThis &= context.version >= CLINIT_IS_STATIC.firstVersion();
    } else {
      if (names.isInit(method.getNameIndex())) {
        checkInit(method);
      } else {
        flags.checkMethod(method.getAccessFlags());
      }
      checkCodePresence(method);
    }
    int arguments = hasThis ? slots + 1 : slots;
    if (arguments > DescriptorRules.MAX_PARAMETER_SLOTS) {
      throw context.createError(
          PARAMETER_LIMIT_WITH_THIS, "the parameters occupy 255 slots, and this occupies another");
    }
    attributes.checkTable(method, AttributeLocation.METHOD);
    Code code = method.getCode();
    if (code != null && arguments > code.getMaxLocals()) {
      throw context.createError(
          MAX_LOCALS_HOLD_ARGUMENTS,
          "the arguments occupy " + arguments + " slots, but max_locals is " + code.getMaxLocals());
    }
  }

  private void checkInit(Member method) {
    if (context.file.hasAnyFlag(ACC_INTERFACE) && context.applies(INIT_NOT_IN_INTERFACE)) {
      throw context.createError(INIT_NOT_IN_INTERFACE, "an interface cannot have an <init>");
    }
    flags.checkInit(method.getAccessFlags());
    requireVoid(method, INIT_IS_VOID);
  }

  private void checkClinit(Member method, int slots) {
    if (!method.hasAnyFlag(ACC_STATIC) && context.applies(CLINIT_IS_STATIC)) {
      throw context.createError(CLINIT_IS_STATIC, "from version 51, <clinit> must be static");
    }
    requireVoid(method, CLINIT_IS_VOID);
    if (slots > 0 && context.applies(CLINIT_TAKES_NOTHING)) {
      throw context.createError(
          CLINIT_TAKES_NOTHING, "from version 51, <clinit> must have no parameters");
    }
    if (!isInitializer(method, slots) && !context.hasDeviation(FLAGS_OF_ANY_CLINIT_IGNORED)) {
      flags.checkMethod(method.getAccessFlags());
      checkCodePresence(method);
    } else if (method.getCode() == null) {
      throw context.createError(
          method.hasAnyFlag(ACC_ABSTRACT | ACC_NATIVE) && context.applies(CODE_PRESENT_IN_CLINIT)
              ? CODE_PRESENT_IN_CLINIT
              : CODE_PRESENT,
          "<clinit> must have a Code attribute, whatever its flags");
    }
  }

  /** In SE 8 any other {@code <clinit>} is an ordinary method (2.9). Later editions reject it. */
  private boolean isInitializer(Member clinit, int slots) {
    return descriptors.returnsVoid(clinit.getDescriptorIndex())
        && (clinit.hasAnyFlag(ACC_STATIC) || context.version < CLINIT_IS_STATIC.firstVersion())
        && (slots == 0 || context.applies(CLINIT_OLD_ARGUMENTS));
  }

  private void requireVoid(Member method, Clause clause) {
    if (!descriptors.returnsVoid(method.getDescriptorIndex())
        && (context.applies(clause) || context.hasDeviation(SPECIAL_NAMES_BIND_DESCRIPTORS))) {
      throw context.createError(clause, method.getName() + " must return void");
    }
  }

  private void checkCodePresence(Member method) {
    if (method.getCode() == null) {
      if (!method.hasAnyFlag(ACC_ABSTRACT | ACC_NATIVE)) {
        attributes.checkTable(method, AttributeLocation.METHOD); // A broken name explains more.
        throw context.createError(
            CODE_PRESENT, "the method is neither native nor abstract, but has no code");
      }
    } else if (method.hasAnyFlag(ACC_ABSTRACT)) {
      throw context.createError(CODE_ABSENT_IF_ABSTRACT, "the method is abstract, but has code");
    } else if (method.hasAnyFlag(ACC_NATIVE)) {
      throw context.createError(CODE_ABSENT_IF_NATIVE, "the method is native, but has code");
    }
  }
}
