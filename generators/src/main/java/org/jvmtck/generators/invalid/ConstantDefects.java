package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.INVOKE_DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHOD_TYPE;
import static org.jvmtck.generators.dsl.RawClass.NAME_AND_TYPE;
import static org.jvmtck.generators.dsl.RawClass.STRING;
import static org.jvmtck.generators.dsl.RawClass.UTF8;
import static org.jvmtck.generators.invalid.Constants.addMethodHandle;
import static org.jvmtck.generators.invalid.Constants.chooseInvalidIndex;
import static org.jvmtck.generators.invalid.Constants.getDescriptorFor;
import static org.jvmtck.generators.invalid.Defect.ofAddition;
import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.CLASS_INFO_DIMENSIONS;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.CLASS_INFO_NAME;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.DYNAMIC_INFO_BOOTSTRAP;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.DYNAMIC_INFO_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.DYNAMIC_INFO_NAME_AND_TYPE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.FIELDREF_CLASS;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.FIELDREF_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.FIELDREF_NAME_AND_TYPE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INTERFACE_METHODREF_CLASS;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INTERFACE_METHODREF_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INTERFACE_METHODREF_NAME_AND_TYPE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INVOKE_DYNAMIC_INFO_BOOTSTRAP;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INVOKE_DYNAMIC_INFO_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.INVOKE_DYNAMIC_INFO_NAME_AND_TYPE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHODREF_CLASS;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHODREF_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHODREF_INIT_IS_VOID;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHODREF_NAME_AND_TYPE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHODREF_SPECIAL_NAME;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_INTERFACE_VERSION;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_KIND;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_NEW_IS_INIT;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_NOT_INIT;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_OF_ANY_METHOD;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_OF_CLASS_METHOD;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_OF_FIELD;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_HANDLE_OF_INTERFACE_METHOD;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.METHOD_TYPE_INFO_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.NAME_AND_TYPE_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.NAME_AND_TYPE_NAME;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.STRING_INFO_INDEX;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_KNOWN;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_METHOD_HANDLE_VERSION;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.TAG_METHOD_TYPE_VERSION;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_CHARACTER_COMPLETE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_NO_HIGH_BYTE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_NO_ZERO_BYTE;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_SHORTEST_FORM;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_STRAY_CONTINUATION;
import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/** Defects in constants that nothing uses (4.4). */
final class ConstantDefects {
  private ConstantDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        ofAddition(
            TAG_KNOWN,
            (context, raw) ->
                raw.constant(
                    context.selectVariant(INTEGER, context.chooseOption(2, 13, 14, 21, 0, 255)),
                    0,
                    0)),
        createVersionDefect(
            TAG_METHOD_TYPE_VERSION, raw -> raw.constant(METHOD_TYPE, raw.utf8("()V"))),
        createVersionDefect(
            TAG_METHOD_HANDLE_VERSION, raw -> addMethodHandle(raw, H_INVOKESTATIC, METHODREF, "m")),
        ofAddition(
            CLASS_INFO_NAME,
            (context, raw) ->
                raw.constant(
                    CLASS,
                    context.selectVariant(raw.utf8("Unused"), chooseInvalidIndex(context, raw)))),
        ofAddition(
            CLASS_INFO_DIMENSIONS,
            (context, raw) -> raw.classInfo("[".repeat(context.selectVariant(255, 256)) + "I")),
        ofAddition(
            STRING_INFO_INDEX,
            (context, raw) ->
                raw.constant(
                    STRING,
                    context.selectVariant(raw.utf8("unused"), chooseInvalidIndex(context, raw)))),
        createOwnerDefect(FIELDREF_CLASS, FIELDREF),
        createOwnerDefect(METHODREF_CLASS, METHODREF),
        createOwnerDefect(INTERFACE_METHODREF_CLASS, INTERFACE_METHODREF),
        createMemberrefDefect(FIELDREF_NAME_AND_TYPE, FIELDREF),
        createMemberrefDefect(METHODREF_NAME_AND_TYPE, METHODREF),
        createMemberrefDefect(INTERFACE_METHODREF_NAME_AND_TYPE, INTERFACE_METHODREF),
        ofAddition(
            FIELDREF_DESCRIPTOR,
            (context, raw) ->
                raw.memberref(FIELDREF, "Unused", "f", context.selectVariant("I", "()I"))),
        ofAddition(
            METHODREF_DESCRIPTOR,
            (context, raw) ->
                raw.memberref(METHODREF, "Unused", "m", context.selectVariant("()I", "I"))),
        ofAddition(
            INTERFACE_METHODREF_DESCRIPTOR,
            (context, raw) ->
                raw.memberref(
                    INTERFACE_METHODREF, "Unused", "m", context.selectVariant("()I", "I"))),
        ofAddition(
            METHODREF_SPECIAL_NAME,
            (context, raw) ->
                raw.memberref(
                    METHODREF, "Unused", context.selectVariant("<init>", "<clinit>"), "()V")),
        ofAddition(
            METHODREF_INIT_IS_VOID,
            (context, raw) ->
                raw.memberref(METHODREF, "Unused", "<init>", context.selectVariant("()V", "()I"))),
        ofAddition(
            NAME_AND_TYPE_NAME,
            (context, raw) ->
                raw.constant(
                    NAME_AND_TYPE,
                    context.selectVariant(raw.utf8("f"), chooseInvalidIndex(context, raw)),
                    raw.utf8("I"))),
        ofAddition(
            NAME_AND_TYPE_DESCRIPTOR,
            (context, raw) ->
                raw.constant(
                    NAME_AND_TYPE,
                    raw.utf8("f"),
                    context.selectVariant(raw.utf8("I"), chooseInvalidIndex(context, raw)))),
        createUtf8Defect(UTF8_NO_ZERO_BYTE, 'a', 0, 'b'),
        createUtf8Defect(UTF8_NO_HIGH_BYTE, 0xf0, 0x9f, 0x98, 0x80),
        createUtf8Defect(UTF8_STRAY_CONTINUATION, 'a', 0x80),
        createUtf8Defect(UTF8_CHARACTER_COMPLETE, 0xe1, 0x80, 'a'),
        createUtf8Defect(UTF8_SHORTEST_FORM, 0xc1, 0x81).fromVersion(48),
        ofAddition(
            METHOD_HANDLE_KIND,
            (context, raw) ->
                addMethodHandle(
                    raw,
                    context.selectVariant(H_INVOKESTATIC, context.chooseOption(0, 10, 255)),
                    METHODREF,
                    "m")),
        createHandleDefect(
            METHOD_HANDLE_OF_FIELD,
            List.of(H_GETFIELD, H_GETSTATIC, H_PUTFIELD, H_PUTSTATIC),
            FIELDREF,
            METHODREF),
        createHandleDefect(
            METHOD_HANDLE_OF_CLASS_METHOD,
            List.of(H_INVOKEVIRTUAL),
            METHODREF,
            INTERFACE_METHODREF),
        createHandleDefect(
            METHOD_HANDLE_OF_ANY_METHOD,
            List.of(H_INVOKESTATIC, H_INVOKESPECIAL),
            METHODREF,
            FIELDREF),
        createHandleDefect(
            METHOD_HANDLE_INTERFACE_VERSION,
            List.of(H_INVOKESTATIC, H_INVOKESPECIAL),
            METHODREF,
            INTERFACE_METHODREF),
        createHandleDefect(
            METHOD_HANDLE_OF_INTERFACE_METHOD,
            List.of(H_INVOKEINTERFACE),
            INTERFACE_METHODREF,
            METHODREF),
        ofAddition(
            METHOD_HANDLE_NOT_INIT,
            (context, raw) ->
                addMethodHandle(
                    raw,
                    context.chooseOption(H_INVOKESPECIAL, H_INVOKEVIRTUAL, H_INVOKESTATIC),
                    METHODREF,
                    context.selectVariant("m", "<init>"))),
        ofAddition(
            METHOD_HANDLE_NEW_IS_INIT,
            (context, raw) ->
                addMethodHandle(
                    raw, H_NEWINVOKESPECIAL, METHODREF, context.selectVariant("<init>", "m"))),
        ofAddition(
            METHOD_TYPE_INFO_DESCRIPTOR,
            (context, raw) ->
                raw.constant(
                    METHOD_TYPE,
                    context.selectVariant(raw.utf8("()V"), chooseInvalidIndex(context, raw)))),
        createDynamicDefect(
            DYNAMIC_INFO_BOOTSTRAP,
            (context, raw) ->
                raw.constant(DYNAMIC, context.selectVariant(0, 1), raw.nameAndType("c", "I"))),
        createDynamicDefect(
            DYNAMIC_INFO_NAME_AND_TYPE,
            (context, raw) ->
                raw.constant(
                    DYNAMIC,
                    0,
                    context.selectVariant(
                        raw.nameAndType("c", "I"), chooseInvalidIndex(context, raw)))),
        createDynamicDefect(
            DYNAMIC_INFO_DESCRIPTOR,
            (context, raw) ->
                raw.constant(DYNAMIC, 0, raw.nameAndType("c", context.selectVariant("I", "()I")))),
        createDynamicDefect(
            INVOKE_DYNAMIC_INFO_BOOTSTRAP,
            (context, raw) ->
                raw.constant(
                    INVOKE_DYNAMIC, context.selectVariant(0, 1), raw.nameAndType("m", "()V"))),
        createDynamicDefect(
            INVOKE_DYNAMIC_INFO_NAME_AND_TYPE,
            (context, raw) ->
                raw.constant(
                    INVOKE_DYNAMIC,
                    0,
                    context.selectVariant(
                        raw.nameAndType("m", "()V"), chooseInvalidIndex(context, raw)))),
        createDynamicDefect(
            INVOKE_DYNAMIC_INFO_DESCRIPTOR,
            (context, raw) ->
                raw.constant(
                    INVOKE_DYNAMIC, 0, raw.nameAndType("m", context.selectVariant("()I", "I")))));
  }

  /** A constant of a kind that came with version 51, which the twin lacks. */
  private static Defect createVersionDefect(Clause clause, Consumer<RawClass> addition) {
    return ofFormat(
            clause, context -> context.editRawTestClass(context.selectVariant(raw -> {}, addition)))
        .untilVersion(50);
  }

  private static Defect createOwnerDefect(Clause clause, int tag) {
    return ofAddition(
        clause,
        (context, raw) ->
            raw.constant(
                tag,
                context.selectVariant(raw.classInfo("Unused"), chooseInvalidIndex(context, raw)),
                raw.nameAndType("m", getDescriptorFor(tag))));
  }

  private static Defect createMemberrefDefect(Clause clause, int tag) {
    return ofAddition(
        clause,
        (context, raw) ->
            raw.constant(
                tag,
                raw.classInfo("Unused"),
                context.selectVariant(
                    raw.nameAndType("m", getDescriptorFor(tag)),
                    chooseInvalidIndex(context, raw))));
  }

  private static Defect createUtf8Defect(Clause clause, int... bytes) {
    return ofAddition(
        clause,
        (context, raw) -> {
          int[] content = context.selectVariant(new int[] {0xc0, 0x80}, bytes);
          raw.constant(UTF8, new Bytes().u2(content.length).u1(content));
        });
  }

  private static Defect createHandleDefect(
      Clause clause, List<Integer> kinds, int valid, int invalid) {
    return ofAddition(
        clause,
        (context, raw) ->
            addMethodHandle(
                raw, context.chooseOption(kinds), context.selectVariant(valid, invalid), "m"));
  }

  /** In a class that has one bootstrap method. */
  private static Defect createDynamicDefect(
      Clause clause, BiConsumer<InjectionContext, RawClass> addition) {
    return ofFormat(
        clause,
        context ->
            context
                .addSubjectClass()
                .edit(raw -> {
                  raw.attributes.add(
                      raw.attribute(
                          "BootstrapMethods",
                          new Bytes()
                              .u2(1, addMethodHandle(raw, H_INVOKESTATIC, METHODREF, "link"), 0)));
                  addition.accept(context, raw);
                }));
  }
}
