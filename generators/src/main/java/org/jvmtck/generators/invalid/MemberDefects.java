package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofAddition;
import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_FINAL;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_NATIVE;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_PRIVATE;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_STATIC;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_STRICT;
import static org.jvmtck.spec.clauses.MemberClauses.ABSTRACT_NOT_SYNCHRONIZED;
import static org.jvmtck.spec.clauses.MemberClauses.CLINIT_IS_STATIC;
import static org.jvmtck.spec.clauses.MemberClauses.CLINIT_TAKES_NOTHING;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_DESCRIPTOR;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_NAME;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_NOT_FINAL_AND_VOLATILE;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_ONE_ACCESS;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_UNIQUE;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_IS_VOID;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_ABSTRACT;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_BRIDGE;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_FINAL;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_IN_INTERFACE;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_NATIVE;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_STATIC;
import static org.jvmtck.spec.clauses.MemberClauses.INIT_NOT_SYNCHRONIZED;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_FIELD_FINAL;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_FIELD_NO_OTHER_FLAG;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_FIELD_PUBLIC;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_FIELD_STATIC;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_METHOD_NOT_FINAL;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_METHOD_NOT_NATIVE;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_METHOD_NOT_SYNCHRONIZED;
import static org.jvmtck.spec.clauses.MemberClauses.INTERFACE_METHOD_PUBLIC_OR_PRIVATE;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_DESCRIPTOR;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_NAME;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_ONE_ACCESS;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_UNIQUE;
import static org.jvmtck.spec.clauses.MemberClauses.OLD_INTERFACE_METHOD_ABSTRACT;
import static org.jvmtck.spec.clauses.MemberClauses.OLD_INTERFACE_METHOD_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;

/** Defects in the declarations of fields and methods (4.5, 4.6). */
final class MemberDefects {
  private static final int CONSTANT = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
  private static final int UNIMPLEMENTED = ACC_PUBLIC | ACC_ABSTRACT;

  /** HotSpot checks fewer flags before this version. */
  private static final int FIRST_VERSION = 49;

  private MemberDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        ofFormat(
            FIELD_UNIQUE,
            context ->
                context.editTestClass(type ->
                    type.field(0, "twice", "I")
                        .field(
                            context.chooseOption(0, ACC_STATIC),
                            "twice",
                            context.selectVariant("J", "I")))),
        createDuplicateMemberDefect(FIELD_UNIQUE, raw -> raw.fields, 0, "I", "J"),
        createFieldDefect(FIELD_ONE_ACCESS, ACC_PUBLIC, ACC_PRIVATE, ACC_PROTECTED),
        createFieldDefect(FIELD_NOT_FINAL_AND_VOLATILE, ACC_FINAL, ACC_VOLATILE),
        createInterfaceFieldDefect(INTERFACE_FIELD_PUBLIC, ACC_PUBLIC),
        createInterfaceFieldDefect(INTERFACE_FIELD_STATIC, ACC_STATIC),
        createInterfaceFieldDefect(INTERFACE_FIELD_FINAL, ACC_FINAL),
        createInterfaceFieldDefect(INTERFACE_FIELD_NO_OTHER_FLAG, ACC_TRANSIENT, ACC_ENUM),
        ofAddition(
            FIELD_NAME,
            (context, raw) ->
                raw.fields.add(
                    new RawMember(
                        0,
                        context.selectVariant(
                            raw.utf8("planted"), Constants.chooseInvalidIndex(context, raw)),
                        raw.utf8("I")))),
        ofAddition(
            FIELD_DESCRIPTOR,
            (context, raw) ->
                raw.fields.add(
                    new RawMember(
                        0,
                        raw.utf8("planted"),
                        context.selectVariant(
                            raw.utf8("I"), Constants.chooseInvalidIndex(context, raw))))),
        ofFormat(
            METHOD_UNIQUE,
            context ->
                context.editTestClass(type ->
                    type.method(ACC_NATIVE, INJECTED_METHOD, "()I")
                        .method(
                            ACC_NATIVE | context.chooseOption(0, ACC_STATIC),
                            INJECTED_METHOD,
                            context.selectVariant("()J", "()I")))),
        createDuplicateMemberDefect(METHOD_UNIQUE, raw -> raw.methods, ACC_NATIVE, "()I", "()J"),
        ofAddition(
            METHOD_NAME,
            (context, raw) ->
                raw.methods.add(
                    new RawMember(
                        ACC_NATIVE,
                        context.selectVariant(
                            raw.utf8(INJECTED_METHOD), Constants.chooseInvalidIndex(context, raw)),
                        raw.utf8("()V")))),
        ofAddition(
            METHOD_DESCRIPTOR,
            (context, raw) ->
                raw.methods.add(
                    new RawMember(
                        ACC_NATIVE,
                        raw.utf8(INJECTED_METHOD),
                        context.selectVariant(
                            raw.utf8("()V"), Constants.chooseInvalidIndex(context, raw))))),
        createMethodDefect(
            METHOD_ONE_ACCESS,
            InjectionContext::addSubjectClass,
            INJECTED_METHOD,
            ACC_PUBLIC,
            ACC_PRIVATE,
            ACC_PROTECTED),
        createMethodDefect(
                INTERFACE_METHOD_NOT_FINAL,
                InjectionContext::addSubjectInterface,
                INJECTED_METHOD,
                ACC_PUBLIC,
                ACC_FINAL)
            .fromVersion(52),
        createMethodDefect(
                INTERFACE_METHOD_NOT_SYNCHRONIZED,
                InjectionContext::addSubjectInterface,
                INJECTED_METHOD,
                ACC_PUBLIC,
                ACC_SYNCHRONIZED)
            .fromVersion(52),
        createMethodDefect(
                INTERFACE_METHOD_NOT_NATIVE,
                InjectionContext::addSubjectInterface,
                INJECTED_METHOD,
                ACC_PUBLIC,
                ACC_NATIVE)
            .fromVersion(52),
        createMethodDefect(
            INTERFACE_METHOD_PUBLIC_OR_PRIVATE,
            InjectionContext::addSubjectInterface,
            INJECTED_METHOD,
            ACC_PUBLIC,
            ACC_PUBLIC),
        createMethodDefect(
            OLD_INTERFACE_METHOD_PUBLIC,
            InjectionContext::addSubjectInterface,
            INJECTED_METHOD,
            UNIMPLEMENTED,
            ACC_PUBLIC),
        createMethodDefect(
            OLD_INTERFACE_METHOD_ABSTRACT,
            InjectionContext::addSubjectInterface,
            INJECTED_METHOD,
            UNIMPLEMENTED,
            ACC_ABSTRACT),
        createAbstractMethodDefect(ABSTRACT_NOT_PRIVATE, ACC_PRIVATE),
        createAbstractMethodDefect(ABSTRACT_NOT_STATIC, ACC_STATIC),
        createAbstractMethodDefect(ABSTRACT_NOT_FINAL, ACC_FINAL),
        createAbstractMethodDefect(ABSTRACT_NOT_SYNCHRONIZED, ACC_SYNCHRONIZED),
        createAbstractMethodDefect(ABSTRACT_NOT_NATIVE, ACC_NATIVE),
        createAbstractMethodDefect(ABSTRACT_NOT_STRICT, ACC_STRICT),
        createConstructorDefect(INIT_NOT_STATIC, ACC_STATIC),
        createConstructorDefect(INIT_NOT_FINAL, ACC_FINAL),
        createConstructorDefect(INIT_NOT_SYNCHRONIZED, ACC_SYNCHRONIZED),
        createConstructorDefect(INIT_NOT_BRIDGE, ACC_BRIDGE),
        createConstructorDefect(INIT_NOT_NATIVE, ACC_NATIVE),
        createConstructorDefect(INIT_NOT_ABSTRACT, ACC_ABSTRACT),
        ofFormat(
                INIT_NOT_IN_INTERFACE,
                context ->
                    declareMethod(
                        context.addSubjectInterface(),
                        ACC_PUBLIC,
                        context.selectVariant(INJECTED_METHOD, "<init>"),
                        "()V"))
            .fromVersion(52),
        ofFormat(
            INIT_IS_VOID,
            context ->
                declareMethod(
                    context.addSubjectClass(),
                    ACC_PUBLIC,
                    "<init>",
                    context.selectVariant("()V", "()I"))),
        ofFormat(
            CLINIT_IS_STATIC,
            context -> addInitializer(context, context.selectVariant(ACC_STATIC, 0), "()V")),
        ofFormat(
            CLINIT_TAKES_NOTHING,
            context -> addInitializer(context, ACC_STATIC, context.selectVariant("()V", "(I)V"))));
  }

  private static Defect createFieldDefect(Clause clause, int valid, Integer... flipped) {
    return ofFormat(
        clause,
        context ->
            context.editTestClass(type ->
                type.field(
                    valid ^ context.selectVariant(0, context.chooseOption(flipped)),
                    "planted",
                    "I")));
  }

  private static Defect createInterfaceFieldDefect(Clause clause, Integer... flipped) {
    return ofFormat(
            clause,
            context ->
                context
                    .addSubjectInterface()
                    .field(
                        CONSTANT ^ context.selectVariant(0, context.chooseOption(flipped)),
                        "planted",
                        "I"))
        .fromVersion(FIRST_VERSION);
  }

  private static Defect createAbstractMethodDefect(Clause clause, int extra) {
    return createMethodDefect(
        clause,
        context -> context.addSubjectClass().access(UNIMPLEMENTED),
        INJECTED_METHOD,
        ACC_ABSTRACT,
        extra);
  }

  private static Defect createConstructorDefect(Clause clause, int extra) {
    return createMethodDefect(
        clause,
        context -> context.addSubjectClass().access(UNIMPLEMENTED),
        "<init>",
        ACC_PUBLIC,
        extra);
  }

  private static Defect createMethodDefect(
      Clause clause,
      Function<InjectionContext, ClassBuilder> owner,
      String name,
      int valid,
      Integer... flipped) {
    return ofFormat(
            clause,
            context ->
                declareMethod(
                    owner.apply(context),
                    valid ^ context.selectVariant(0, context.chooseOption(flipped)),
                    name,
                    "()V"))
        .fromVersion(FIRST_VERSION);
  }

  /** A method that has code just if its flags call for it, and code that suits any descriptor. */
  private static void declareMethod(ClassBuilder owner, int flags, String name, String descriptor) {
    if ((flags & (ACC_ABSTRACT | ACC_NATIVE)) != 0) {
      owner.method(flags, name, descriptor);
    } else {
      owner.method(flags, name, descriptor, code -> code.op(ACONST_NULL, ATHROW));
    }
  }

  private static void addInitializer(InjectionContext context, int flags, String descriptor) {
    context.addSubjectClass().method(flags, "<clinit>", descriptor, code -> code.op(RETURN));
  }

  /** Two members that are not adjacent, and whose one name is two constants. */
  private static Defect createDuplicateMemberDefect(
      Clause clause,
      Function<RawClass, List<RawMember>> table,
      int flags,
      String descriptor,
      String another) {
    return ofFormat(
        clause,
        context ->
            context.editRawTestClass(raw -> {
              int name = raw.utf8("twice");
              table.apply(raw).add(new RawMember(flags, name, raw.utf8(descriptor)));
              table.apply(raw).add(new RawMember(flags, raw.utf8("between"), raw.utf8(descriptor)));
              table
                  .apply(raw)
                  .add(
                      new RawMember(
                          flags,
                          raw.copyOf(name),
                          raw.utf8(context.selectVariant(another, descriptor))));
            }));
  }
}
