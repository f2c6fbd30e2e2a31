package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofCode;
import static org.jvmtck.generators.invalid.Defect.ofIncompatibleChange;
import static org.jvmtck.generators.invalid.Defect.ofLinkage;
import static org.jvmtck.generators.invalid.InjectionContext.SUBJECT_CLASS;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_CIRCULAR;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_OVERRIDES_FINAL;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SEALED_CLASS_PACKAGE;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SEALED_CLASS_UNLISTED;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SEALED_INTERFACE_PACKAGE;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SEALED_INTERFACE_UNLISTED;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SUPERCLASS_FINAL;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SUPERCLASS_INTERFACE;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_SUPERINTERFACE_CLASS;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_WRONG_NAME;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NOT_FOUND;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.VERIFY_FINAL_METHOD;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.VERIFY_FINAL_SUPERCLASS;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import org.jvmtck.generators.dsl.ClassBuilder;

/** Defects that show when a class is derived from its file (5.3.5). */
final class LoadingDefects {
  private static final String BASE = "Base";

  private LoadingDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        ofLinkage(
            DERIVATION_WRONG_NAME,
            NoClassDefFoundError.class,
            context ->
                context
                    .addSubjectClass()
                    .edit(raw ->
                        raw.thisClass =
                            raw.classInfo(
                                context.selectVariant(
                                    SUBJECT_CLASS, context.chooseOption("Other", "p/Subject"))))),
        ofLinkage(
            DERIVATION_CIRCULAR,
            ClassCircularityError.class,
            context -> {
              context
                  .addClass(BASE)
                  .extending(
                      context.selectVariant(
                          "java/lang/Object", context.chooseOption(SUBJECT_CLASS, BASE)));
              context.addSubjectClass().extending(BASE);
            }),
        ofLinkage(
            USER_LOADER_NOT_FOUND,
            NoClassDefFoundError.class,
            context -> {
              context.addClass(BASE);
              context.addSubjectClass().extending(context.selectVariant(BASE, "Missing"));
            }),
        ofIncompatibleChange(
            DERIVATION_SUPERCLASS_INTERFACE,
            context ->
                extendClass(
                    context,
                    context.isDefective ? context.addInterface(BASE) : context.addClass(BASE))),
        ofIncompatibleChange(
            DERIVATION_SUPERINTERFACE_CLASS,
            context ->
                implementInterface(
                    context,
                    context.isDefective ? context.addClass(BASE) : context.addInterface(BASE))),
        ofIncompatibleChange(DERIVATION_SUPERCLASS_FINAL, LoadingDefects::addFinalSuperclass),
        ofIncompatibleChange(DERIVATION_OVERRIDES_FINAL, LoadingDefects::overrideFinalMethod),
        ofCode(VERIFY_FINAL_SUPERCLASS, LoadingDefects::addFinalSuperclass),
        ofCode(VERIFY_FINAL_METHOD, LoadingDefects::overrideFinalMethod),
        ofIncompatibleChange(
            DERIVATION_SEALED_CLASS_UNLISTED,
            context ->
                extendClass(
                    context,
                    context
                        .addClass(BASE)
                        .permits(context.selectVariant(SUBJECT_CLASS, TEST_CLASS)))),
        ofIncompatibleChange(
            DERIVATION_SEALED_INTERFACE_UNLISTED,
            context ->
                implementInterface(
                    context,
                    context
                        .addInterface(BASE)
                        .permits(context.selectVariant(SUBJECT_CLASS, TEST_CLASS)))),
        ofIncompatibleChange(
            DERIVATION_SEALED_CLASS_PACKAGE,
            context ->
                extendClass(context, context.addClass("p/Base").permits(SUBJECT_CLASS))
                    .access(context.selectVariant(ACC_PUBLIC, 0))),
        ofIncompatibleChange(
            DERIVATION_SEALED_INTERFACE_PACKAGE,
            context ->
                implementInterface(context, context.addInterface("p/Base").permits(SUBJECT_CLASS))
                    .access(context.selectVariant(ACC_PUBLIC, 0))),
        ofLinkage(
            ACCESS_PACKAGE_CLASS,
            IllegalAccessError.class,
            context ->
                extendClass(
                    context,
                    context.addClass("p/Base").access(context.selectVariant(ACC_PUBLIC, 0)))));
  }

  private static ClassBuilder extendClass(InjectionContext context, ClassBuilder base) {
    return context.addSubjectClass().extending(base.name());
  }

  private static ClassBuilder implementInterface(InjectionContext context, ClassBuilder base) {
    return context.addSubjectClass().implementing(base.name());
  }

  private static void addFinalSuperclass(InjectionContext context) {
    extendClass(
        context, context.addClass(BASE).access(ACC_PUBLIC | context.selectVariant(0, ACC_FINAL)));
  }

  private static void overrideFinalMethod(InjectionContext context) {
    int access = context.chooseOption(ACC_PUBLIC, ACC_PROTECTED, 0);
    extendClass(
            context,
            context
                .addClass(BASE)
                .method(
                    access | context.selectVariant(0, ACC_FINAL),
                    "m",
                    "()V",
                    code -> code.op(RETURN)))
        .method(access, "m", "()V", code -> code.op(RETURN));
  }
}
