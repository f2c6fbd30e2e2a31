package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.spec.clauses.NameClauses.ARRAY_TYPE_DIMENSIONS;
import static org.jvmtck.spec.clauses.NameClauses.ARRAY_TYPE_HAS_COMPONENT;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_NAME_NOT_EMPTY;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_NAME_NO_BRACKET;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_NAME_NO_PERIOD;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_NAME_NO_SEMICOLON;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_NAME_PARTS_NOT_EMPTY;
import static org.jvmtck.spec.clauses.NameClauses.CLASS_TYPE_TERMINATED;
import static org.jvmtck.spec.clauses.NameClauses.FIELD_DESCRIPTOR_NOT_EMPTY;
import static org.jvmtck.spec.clauses.NameClauses.FIELD_DESCRIPTOR_ONE_TYPE;
import static org.jvmtck.spec.clauses.NameClauses.FIELD_TYPE_LETTER;
import static org.jvmtck.spec.clauses.NameClauses.FIELD_TYPE_NOT_VOID;
import static org.jvmtck.spec.clauses.NameClauses.METHOD_DESCRIPTOR_CLOSES;
import static org.jvmtck.spec.clauses.NameClauses.METHOD_DESCRIPTOR_HAS_RETURN;
import static org.jvmtck.spec.clauses.NameClauses.METHOD_DESCRIPTOR_ONE_RETURN;
import static org.jvmtck.spec.clauses.NameClauses.METHOD_DESCRIPTOR_OPENS;
import static org.jvmtck.spec.clauses.NameClauses.METHOD_NAME_NO_ANGLE_BRACKET;
import static org.jvmtck.spec.clauses.NameClauses.NAME_NOT_EMPTY;
import static org.jvmtck.spec.clauses.NameClauses.NAME_NO_BRACKET;
import static org.jvmtck.spec.clauses.NameClauses.NAME_NO_PERIOD;
import static org.jvmtck.spec.clauses.NameClauses.NAME_NO_SEMICOLON;
import static org.jvmtck.spec.clauses.NameClauses.NAME_NO_SLASH;
import static org.jvmtck.spec.clauses.NameClauses.PARAMETER_LIMIT;
import static org.jvmtck.spec.clauses.NameClauses.PARAMETER_LIMIT_WITH_THIS;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;

/**
 * Defects in names and descriptors (4.2, 4.3). HotSpot has other rules for names before version 49.
 */
final class NameDefects {
  private static final int FIRST_VERSION = 49;

  private NameDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        createClassNameDefect(CLASS_NAME_NOT_EMPTY, ""),
        createClassNameDefect(CLASS_NAME_PARTS_NOT_EMPTY, "a//b"),
        createClassNameDefect(CLASS_NAME_NO_PERIOD, "a.b", "a/b."),
        createClassNameDefect(CLASS_NAME_NO_SEMICOLON, "a;", "Ljava/lang/Object;"),
        createClassNameDefect(CLASS_NAME_NO_BRACKET, "a[b", "a["),
        createMemberNameDefect(NAME_NOT_EMPTY, ""),
        createMemberNameDefect(NAME_NO_PERIOD, "a.b", "."),
        createMemberNameDefect(NAME_NO_SEMICOLON, "a;b", "a;"),
        createMemberNameDefect(NAME_NO_BRACKET, "a[b", "[a"),
        createMemberNameDefect(NAME_NO_SLASH, "a/b", "a/"),
        ofFormat(
                METHOD_NAME_NO_ANGLE_BRACKET,
                context ->
                    addMethod(
                        context,
                        ACC_STATIC,
                        context.selectVariant(
                            INJECTED_METHOD, context.chooseOption("a<b", "a>", "<a>")),
                        "()V"))
            .fromVersion(FIRST_VERSION),
        createFieldTypeDefect(FIELD_DESCRIPTOR_NOT_EMPTY, ""),
        createFieldTypeDefect(FIELD_TYPE_LETTER, "X", "i", "[A"),
        createFieldTypeDefect(FIELD_TYPE_NOT_VOID, "V", "[V"),
        createFieldTypeDefect(CLASS_TYPE_TERMINATED, "Ljava/lang/Object", "[La"),
        createFieldTypeDefect(ARRAY_TYPE_HAS_COMPONENT, "[", "[["),
        createFieldTypeDefect(FIELD_DESCRIPTOR_ONE_TYPE, "II", "La;J"),
        createFieldTypeDefect(ARRAY_TYPE_DIMENSIONS, "[".repeat(256) + "I"),
        createMethodTypeDefect(METHOD_DESCRIPTOR_OPENS, ")V", "I)V"),
        createMethodTypeDefect(METHOD_DESCRIPTOR_CLOSES, "(I", "("),
        createMethodTypeDefect(METHOD_DESCRIPTOR_HAS_RETURN, "()", "(I)"),
        createMethodTypeDefect(METHOD_DESCRIPTOR_ONE_RETURN, "()VV", "()IJ"),
        ofFormat(
            PARAMETER_LIMIT,
            context ->
                addMethod(
                    context,
                    ACC_STATIC,
                    INJECTED_METHOD,
                    "("
                        + "J".repeat(127)
                        + context.selectVariant("I", context.chooseOption("J", "II"))
                        + ")V")),
        ofFormat(
            PARAMETER_LIMIT_WITH_THIS,
            context ->
                addMethod(
                    context,
                    0,
                    INJECTED_METHOD,
                    "(" + "I".repeat(context.selectVariant(254, 255)) + ")V")));
  }

  private static Defect createClassNameDefect(Clause clause, String... invalid) {
    return ofFormat(
            clause,
            context ->
                context.editRawTestClass(raw ->
                    raw.classInfo(context.selectVariant("a/b", context.chooseOption(invalid)))))
        .fromVersion(FIRST_VERSION);
  }

  private static Defect createMemberNameDefect(Clause clause, String... invalid) {
    return ofFormat(
            clause,
            context -> {
              String name = context.selectVariant("a b", context.chooseOption(invalid));
              if (context.chooseSecondOption(List.of(true, false))) {
                addField(context, name, "I");
              } else {
                addMethod(context, ACC_STATIC, name, "()V");
              }
            })
        .fromVersion(FIRST_VERSION);
  }

  private static Defect createFieldTypeDefect(Clause clause, String... invalid) {
    return ofFormat(
        clause,
        context ->
            addField(
                context,
                "planted",
                context.selectVariant("[".repeat(255) + "I", context.chooseOption(invalid))));
  }

  private static Defect createMethodTypeDefect(Clause clause, String... invalid) {
    return ofFormat(
        clause,
        context ->
            addMethod(
                context,
                ACC_STATIC,
                INJECTED_METHOD,
                context.selectVariant("()V", context.chooseOption(invalid))));
  }

  private static void addField(InjectionContext context, String name, String descriptor) {
    context.editRawTestClass(
        raw -> raw.fields.add(new RawMember(ACC_STATIC, raw.utf8(name), raw.utf8(descriptor))));
  }

  private static void addMethod(
      InjectionContext context, int flags, String name, String descriptor) {
    context.editRawTestClass(raw ->
        raw.methods.add(new RawMember(flags | ACC_NATIVE, raw.utf8(name), raw.utf8(descriptor))));
  }
}
