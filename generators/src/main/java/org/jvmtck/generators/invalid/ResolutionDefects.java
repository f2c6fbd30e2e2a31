package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofIllegalAccess;
import static org.jvmtck.generators.invalid.Defect.ofIncompatibleChange;
import static org.jvmtck.generators.invalid.Defect.ofLinkage;
import static org.jvmtck.generators.invalid.MemberUses.INTERFACE;
import static org.jvmtck.generators.invalid.MemberUses.OWNER;
import static org.jvmtck.generators.invalid.MemberUses.PUBLIC_STATIC;
import static org.jvmtck.generators.invalid.MemberUses.addInterfaceWithMethod;
import static org.jvmtck.generators.invalid.MemberUses.callInheritedMethod;
import static org.jvmtck.generators.invalid.MemberUses.callInterfaceMethod;
import static org.jvmtck.generators.invalid.MemberUses.callStaticMethod;
import static org.jvmtck.generators.invalid.MemberUses.declareAndUseMember;
import static org.jvmtck.generators.invalid.MemberUses.declareMethod;
import static org.jvmtck.generators.invalid.MemberUses.instantiateClass;
import static org.jvmtck.generators.invalid.MemberUses.useMember;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.GETFIELD;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.PUTFIELD;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_MEMBER;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PROTECTED_SUBCLASS;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNLISTED;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_UNRESOLVED;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.PRIVATE_NESTMATE;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OUTSIDE_INIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OUTSIDE_CLINIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_ABSTRACT;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_INTERFACE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_ABSTRACT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NONE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NOT_IMPLEMENTED;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NOT_PUBLIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_STATIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_UNBOUND;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_INHERITED_CONSTRUCTOR;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESTATIC_UNBOUND;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_ABSTRACT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_CONFLICT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_NONE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_STATIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_UNBOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_OF_CLASS;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_OF_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.spec.Clause;

/**
 * Defects that show when an instruction resolves a member, or selects one (5.4.3 to 5.4.6, 6.5).
 */
final class ResolutionDefects {
  private static final String OTHER_PACKAGE_OWNER = "p/Owner";
  private static final List<Integer> ACCESSES =
      List.of(GETSTATIC, PUTSTATIC, INVOKESTATIC, GETFIELD, PUTFIELD, INVOKEVIRTUAL);

  private ResolutionDefects() {}

  static List<Defect> listDefects() {
    return Stream.concat(
            Stream.of(
                listLookupDefects(),
                listAccessDefects(),
                listKindDefects(),
                listSelectionDefects()),
            ACCESSES.stream().map(ResolutionDefects::listAccessDefectsFor))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Defect> listLookupDefects() {
    return List.of(
        ofLinkage(
            FIELD_NOT_FOUND,
            NoSuchFieldError.class,
            context ->
                useMember(
                    context,
                    context
                        .addClass(OWNER)
                        .field(
                            PUBLIC_STATIC,
                            context.selectVariant("m", context.chooseOption("m", "n")),
                            context.selectVariant("I", context.chooseOption("S", "I"))),
                    GETSTATIC)),
        ofLinkage(
            METHOD_NOT_FOUND,
            NoSuchMethodError.class,
            context ->
                useMember(
                    context,
                    declareMethod(
                        context.addClass(OWNER), PUBLIC_STATIC, context.selectVariant("m", "n")),
                    INVOKESTATIC)),
        ofLinkage(
            INTERFACE_METHOD_NOT_FOUND,
            NoSuchMethodError.class,
            context ->
                callInterfaceMethod(
                    context,
                    declareMethod(
                        context.addInterface(INTERFACE),
                        ACC_PUBLIC | ACC_ABSTRACT,
                        context.selectVariant("m", "n")),
                    ACC_PUBLIC)),
        ofIncompatibleChange(
                METHOD_OF_INTERFACE,
                context ->
                    callStaticMethod(
                        context, context.addInterface(INTERFACE), !context.isDefective))
            .fromVersion(53),
        ofIncompatibleChange(
                INTERFACE_METHOD_OF_CLASS,
                context -> callStaticMethod(context, context.addClass(OWNER), context.isDefective))
            .fromVersion(53),
        ofLinkage(
            INVOKESPECIAL_INHERITED_CONSTRUCTOR,
            NoSuchMethodError.class,
            context -> {
              ClassBuilder owner = context.addClass(OWNER);
              if (!context.isDefective) {
                owner.constructor();
              }
              context.insertPrologue(code -> code.construct(OWNER).op(POP));
            }));
  }

  /** Each instruction makes its own checks. */
  private static List<Defect> listAccessDefectsFor(int opcode) {
    return List.of(
        ofIllegalAccess(
            PRIVATE_NESTMATE,
            context ->
                declareAndUseMember(context, OWNER, opcode, context.selectVariant(0, ACC_PRIVATE))),
        ofIllegalAccess(
            ACCESS_PACKAGE_MEMBER,
            context ->
                declareAndUseMember(
                    context, OTHER_PACKAGE_OWNER, opcode, context.selectVariant(ACC_PUBLIC, 0))),
        ofIllegalAccess(
            ACCESS_PROTECTED_SUBCLASS,
            context ->
                declareAndUseMember(
                    context,
                    OTHER_PACKAGE_OWNER,
                    opcode,
                    context.selectVariant(ACC_PUBLIC, ACC_PROTECTED))),
        ofIllegalAccess(
            ACCESS_PACKAGE_CLASS,
            context ->
                declareAndUseMember(context, OTHER_PACKAGE_OWNER, opcode, ACC_PUBLIC)
                    .access(context.selectVariant(ACC_PUBLIC, 0))));
  }

  private static List<Defect> listAccessDefects() {
    return List.of(
        ofIllegalAccess(
            PUTFIELD_FINAL_OTHER_CLASS,
            context ->
                declareAndUseMember(context, OWNER, PUTFIELD, context.selectVariant(0, ACC_FINAL))),
        ofIllegalAccess(
            PUTSTATIC_FINAL_OTHER_CLASS,
            context ->
                declareAndUseMember(
                    context, OWNER, PUTSTATIC, context.selectVariant(0, ACC_FINAL))),
        ofIllegalAccess(
                PUTSTATIC_FINAL_OUTSIDE_CLINIT,
                context -> {
                  context.editTestClass(type ->
                      type.field(ACC_STATIC | context.selectVariant(0, ACC_FINAL), "planted", "I"));
                  context.insertPrologue(
                      code -> code.op(ICONST_1).field(PUTSTATIC, TEST_CLASS, "planted", "I"));
                })
            .fromVersion(53),
        ofIllegalAccess(
                PUTFIELD_FINAL_OUTSIDE_INIT,
                context -> {
                  context
                      .addClass(OWNER)
                      .constructor()
                      .field(context.selectVariant(0, ACC_FINAL), "f", "I")
                      .method(
                          PUBLIC_STATIC,
                          "m",
                          "()V",
                          code ->
                              code.construct(OWNER)
                                  .op(ICONST_1)
                                  .field(PUTFIELD, OWNER, "f", "I")
                                  .op(RETURN));
                  context.insertPrologue(code -> code.invoke(INVOKESTATIC, OWNER, "m", "()V"));
                })
            .fromVersion(53),
        ofIllegalAccess(
            NEST_HOST_UNLISTED,
            context -> addNestmates(context, context.selectVariant(OWNER, "Stranger"), TEST_CLASS)),
        ofIllegalAccess(
            NEST_HOST_UNRESOLVED,
            context -> addNestmates(context, OWNER, context.selectVariant(TEST_CLASS, "Missing"))),
        ofIllegalAccess(
            INVOKEINTERFACE_NOT_PUBLIC,
            context ->
                callInterfaceMethod(
                    context,
                    addInterfaceWithMethod(context),
                    context.selectVariant(ACC_PUBLIC, context.chooseOption(0, ACC_PROTECTED)))));
  }

  private static List<Defect> listKindDefects() {
    return List.of(
        createStaticMismatchDefect(GETFIELD_STATIC, GETFIELD),
        createStaticMismatchDefect(PUTFIELD_STATIC, PUTFIELD),
        createStaticMismatchDefect(GETSTATIC_INSTANCE, GETSTATIC),
        createStaticMismatchDefect(PUTSTATIC_INSTANCE, PUTSTATIC),
        createStaticMismatchDefect(INVOKEVIRTUAL_STATIC, INVOKEVIRTUAL),
        createStaticMismatchDefect(INVOKESTATIC_INSTANCE, INVOKESTATIC),
        ofIncompatibleChange(
            INVOKEINTERFACE_STATIC,
            context ->
                callInterfaceMethod(
                    context,
                    declareMethod(
                        context.addInterface(INTERFACE),
                        context.selectVariant(ACC_PUBLIC, PUBLIC_STATIC),
                        "m"),
                    ACC_PUBLIC)),
        ofLinkage(
            NEW_ABSTRACT,
            InstantiationError.class,
            context ->
                instantiateClass(
                    context,
                    context
                        .addClass(OWNER)
                        .access(ACC_PUBLIC | context.selectVariant(0, ACC_ABSTRACT)))),
        ofLinkage(
            NEW_INTERFACE,
            InstantiationError.class,
            context ->
                instantiateClass(
                    context,
                    context.isDefective ? context.addInterface(OWNER) : context.addClass(OWNER))));
  }

  private static List<Defect> listSelectionDefects() {
    return List.of(
        ofLinkage(
            INVOKEINTERFACE_ABSTRACT,
            AbstractMethodError.class,
            context ->
                callInterfaceMethod(
                    context,
                    addInterfaceWithMethod(context),
                    ACC_PUBLIC | context.selectVariant(0, ACC_ABSTRACT))),
        ofLinkage(
            INVOKEVIRTUAL_ABSTRACT,
            AbstractMethodError.class,
            context ->
                declareAndUseMember(
                    context, OWNER, INVOKEVIRTUAL, context.selectVariant(0, ACC_ABSTRACT))),
        ofLinkage(
            INVOKEVIRTUAL_UNBOUND,
            UnsatisfiedLinkError.class,
            context ->
                declareAndUseMember(
                    context, OWNER, INVOKEVIRTUAL, context.selectVariant(0, ACC_NATIVE))),
        ofLinkage(
            INVOKESTATIC_UNBOUND,
            UnsatisfiedLinkError.class,
            context ->
                declareAndUseMember(
                    context, OWNER, INVOKESTATIC, context.selectVariant(0, ACC_NATIVE))),
        ofLinkage(
            INVOKEINTERFACE_UNBOUND,
            UnsatisfiedLinkError.class,
            context ->
                callInterfaceMethod(
                    context,
                    addInterfaceWithMethod(context),
                    ACC_PUBLIC | context.selectVariant(0, ACC_NATIVE))),
        ofLinkage(
                INVOKEINTERFACE_NONE,
                AbstractMethodError.class,
                context ->
                    callInheritedMethod(
                        context, INVOKEINTERFACE, context.selectVariant(0, ACC_ABSTRACT), "n"))
            .fromVersion(52),
        ofLinkage(
                INVOKEVIRTUAL_NONE,
                AbstractMethodError.class,
                context ->
                    callInheritedMethod(
                        context, INVOKEVIRTUAL, context.selectVariant(0, ACC_ABSTRACT), "n"))
            .fromVersion(52),
        ofIncompatibleChange(
            INVOKEVIRTUAL_CONFLICT,
            context ->
                callInheritedMethod(context, INVOKEVIRTUAL, 0, context.selectVariant("n", "m"))),
        ofIncompatibleChange(
            INVOKEINTERFACE_NOT_IMPLEMENTED,
            context -> {
              addInterfaceWithMethod(context);
              useMember(
                  context,
                  declareMethod(
                      context
                          .addClass(OWNER)
                          .constructor()
                          .implementing(context.selectVariant(INTERFACE, "java/lang/Cloneable")),
                      ACC_PUBLIC,
                      "m"),
                  INVOKEINTERFACE);
            }));
  }

  /** The test class uses a private member of a class that it may list, and that may name it. */
  private static void addNestmates(InjectionContext context, String listed, String named) {
    context.editTestClass(type -> type.nestMembers(listed));
    declareAndUseMember(context, OWNER, context.chooseOption(ACCESSES), ACC_PRIVATE)
        .nestHost(named);
  }

  /**
   * A static member for an instruction that requires an instance member, or the other way round.
   */
  private static Defect createStaticMismatchDefect(Clause clause, int opcode) {
    return ofIncompatibleChange(
        clause,
        context ->
            declareAndUseMember(context, OWNER, opcode, context.selectVariant(0, ACC_STATIC)));
  }
}
