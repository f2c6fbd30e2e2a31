package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.spec.clauses.ClassFileClauses.ANNOTATION_IS_INTERFACE;
import static org.jvmtck.spec.clauses.ClassFileClauses.CLASS_NOT_FINAL_AND_ABSTRACT;
import static org.jvmtck.spec.clauses.ClassFileClauses.INTERFACE_EXTENDS_OBJECT;
import static org.jvmtck.spec.clauses.ClassFileClauses.INTERFACE_IS_ABSTRACT;
import static org.jvmtck.spec.clauses.ClassFileClauses.INTERFACE_NOT_ENUM;
import static org.jvmtck.spec.clauses.ClassFileClauses.INTERFACE_NOT_FINAL;
import static org.jvmtck.spec.clauses.ClassFileClauses.INTERFACE_NOT_SUPER;
import static org.jvmtck.spec.clauses.ClassFileClauses.MAGIC;
import static org.jvmtck.spec.clauses.ClassFileClauses.MINOR_VERSION_ZERO_OR_PREVIEW;
import static org.jvmtck.spec.clauses.ClassFileClauses.NOT_TRUNCATED;
import static org.jvmtck.spec.clauses.ClassFileClauses.NO_EXTRA_BYTES;
import static org.jvmtck.spec.clauses.ClassFileClauses.SUPERINTERFACE;
import static org.jvmtck.spec.clauses.ClassFileClauses.SUPER_CLASS;
import static org.jvmtck.spec.clauses.ClassFileClauses.SUPER_CLASS_ZERO;
import static org.jvmtck.spec.clauses.ClassFileClauses.THIS_CLASS;
import static org.jvmtck.spec.clauses.ClassFileClauses.VERSION_TOO_OLD;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.Arrays;
import java.util.List;
import org.jvmtck.spec.Clause;

/** Defects in the top level of the ClassFile structure (4.1, 4.8). */
final class ClassFileDefects {
  private ClassFileDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        createMagicDefect(0),
        createMagicDefect(1),
        createMagicDefect(2),
        createMagicDefect(3),
        ofFormat(
                VERSION_TOO_OLD,
                context ->
                    context
                        .addSubjectClass()
                        .edit(raw ->
                            raw.majorVersion =
                                context.selectVariant(
                                    raw.majorVersion, context.chooseOption(44, 0, 43))))
            .withErrors(UnsupportedClassVersionError.class),
        ofFormat(
                MINOR_VERSION_ZERO_OR_PREVIEW,
                context ->
                    context.editRawTestClass(raw ->
                        raw.minorVersion =
                            context.selectVariant(0, context.chooseOption(1, 3, 65534))))
            .withErrors(UnsupportedClassVersionError.class),
        ofFormat(NOT_TRUNCATED, context -> resizeFile(context, -context.chooseOption(1, 2))),
        ofFormat(NO_EXTRA_BYTES, context -> resizeFile(context, context.chooseOption(1, 2, 100))),
        createClassFlagDefect(CLASS_NOT_FINAL_AND_ABSTRACT, ACC_FINAL, ACC_ABSTRACT),
        createClassFlagDefect(ANNOTATION_IS_INTERFACE, ACC_SUPER, ACC_ANNOTATION).fromVersion(49),
        createInterfaceFlagDefect(INTERFACE_IS_ABSTRACT, ACC_ABSTRACT).fromVersion(50),
        createInterfaceFlagDefect(INTERFACE_NOT_FINAL, ACC_FINAL),
        createInterfaceFlagDefect(INTERFACE_NOT_SUPER, ACC_SUPER).fromVersion(49),
        createInterfaceFlagDefect(INTERFACE_NOT_ENUM, ACC_ENUM).fromVersion(49),
        ofFormat(
            THIS_CLASS,
            context ->
                context.editRawTestClass(raw ->
                    raw.thisClass =
                        context.selectVariant(
                            raw.thisClass, Constants.chooseInvalidIndex(context, raw)))),
        ofFormat(
            SUPER_CLASS,
            context ->
                context.editRawTestClass(raw ->
                    raw.superClass =
                        context.selectVariant(raw.superClass, raw.utf8("java/lang/Object")))),
        ofFormat(
            SUPER_CLASS_ZERO,
            context ->
                context.editRawTestClass(
                    raw -> raw.superClass = context.selectVariant(raw.superClass, 0))),
        ofFormat(
            INTERFACE_EXTENDS_OBJECT,
            context -> {
              context.addClass("Base");
              context
                  .addSubjectInterface()
                  .extending(context.selectVariant("java/lang/Object", "Base"));
            }),
        ofFormat(
            SUPERINTERFACE,
            context ->
                context.editRawTestClass(raw ->
                    raw.interfaces.add(
                        context.selectVariant(
                            raw.classInfo("java/lang/Cloneable"),
                            Constants.chooseInvalidIndex(context, raw))))));
  }

  private static void resizeFile(InjectionContext context, int change) {
    context.editTestClass(type ->
        type.editBytes(
            bytes -> Arrays.copyOf(bytes, bytes.length + context.selectVariant(0, change))));
  }

  private static Defect createClassFlagDefect(Clause clause, int valid, int extra) {
    return ofFormat(
        clause,
        context ->
            context.addSubjectClass().access(ACC_PUBLIC | valid | context.selectVariant(0, extra)));
  }

  private static Defect createInterfaceFlagDefect(Clause clause, int flipped) {
    return ofFormat(
        clause,
        context ->
            context
                .addSubjectInterface()
                .edit(raw -> raw.accessFlags ^= context.selectVariant(0, flipped)));
  }

  private static Defect createMagicDefect(int byteIndex) {
    return ofFormat(
        MAGIC,
        context ->
            context.editRawTestClass(raw ->
                raw.magic ^=
                    context.selectVariant(
                        0, context.chooseOption(1, 0x20, 0x80) << (8 * byteIndex))));
  }
}
