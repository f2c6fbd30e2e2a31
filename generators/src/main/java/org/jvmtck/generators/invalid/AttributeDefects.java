package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;
import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.generators.invalid.SampleAttribute.CODE_LENGTH;
import static org.jvmtck.generators.invalid.SampleAttribute.FIELD;
import static org.jvmtck.generators.invalid.SampleAttribute.Table.OF_CLASS;
import static org.jvmtck.generators.invalid.SampleAttribute.Table.OF_CODE;
import static org.jvmtck.generators.invalid.SampleAttribute.Table.OF_FIELD;
import static org.jvmtck.generators.invalid.SampleAttribute.Table.OF_METHOD;
import static org.jvmtck.generators.invalid.SampleAttribute.createEditDefect;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.AttributeClauses.ATTRIBUTE_NAME;
import static org.jvmtck.spec.clauses.AttributeClauses.BOOTSTRAP_ARGUMENT_LOADABLE;
import static org.jvmtck.spec.clauses.AttributeClauses.BOOTSTRAP_METHODS_LENGTH;
import static org.jvmtck.spec.clauses.AttributeClauses.BOOTSTRAP_METHODS_ONCE;
import static org.jvmtck.spec.clauses.AttributeClauses.BOOTSTRAP_METHOD_HANDLE;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_ABSENT_IF_ABSTRACT;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_ABSENT_IF_NATIVE;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_NOT_EMPTY;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_ONCE;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_PRESENT;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_DOUBLE;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_FLOAT;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_INT;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_LENGTH;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_LONG;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_NO_OTHER_TYPE;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_ONCE;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_STRING;
import static org.jvmtck.spec.clauses.AttributeClauses.HANDLER_CATCH_TYPE;
import static org.jvmtck.spec.clauses.AttributeClauses.HANDLER_END_IN_CODE;
import static org.jvmtck.spec.clauses.AttributeClauses.HANDLER_PC_IN_CODE;
import static org.jvmtck.spec.clauses.AttributeClauses.HANDLER_RANGE_NOT_EMPTY;
import static org.jvmtck.spec.clauses.AttributeClauses.MAX_LOCALS_HOLD_ARGUMENTS;
import static org.jvmtck.spec.clauses.AttributeClauses.STACK_MAP_ONCE;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LINE_NUMBERS_LENGTH;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LINE_NUMBER_START;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLES_LENGTH;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_DESCRIPTOR;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_END;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_INDEX;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_NAME;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.LOCAL_VARIABLE_SECOND_SLOT;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.SOURCE_FILE_INDEX;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.SOURCE_FILE_LENGTH;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.SOURCE_FILE_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.ENCLOSING_METHOD_CLASS;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.ENCLOSING_METHOD_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.ENCLOSING_METHOD_METHOD;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.ENCLOSING_METHOD_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.EXCEPTIONS_CLASS;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.EXCEPTIONS_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.EXCEPTIONS_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASSES_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASSES_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASS_INDEX;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASS_NAME;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.INNER_CLASS_OUTER;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_HOST_CLASS;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_HOST_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_HOST_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_MEMBERS_CLASS;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_MEMBERS_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_MEMBERS_NOT_WITH_HOST;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.NEST_MEMBERS_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.PERMITTED_SUBCLASSES_CLASS;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.PERMITTED_SUBCLASSES_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.PERMITTED_SUBCLASSES_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.SIGNATURE_INDEX;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.SIGNATURE_LENGTH;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.SIGNATURE_ONCE;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.SYNTHETIC_LENGTH;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/** Defects in attributes (4.7). */
final class AttributeDefects {

  private AttributeDefects() {}

  static List<Defect> listDefects() {
    // In SE 8 a JVM may leave these to the class library, or ignore them.
    Stream<Defect> sinceSe9 =
        Stream.of(listDeclarationDefects(), listDebugDefects())
            .flatMap(List::stream)
            .map(defect -> defect.fromVersion(53));
    return Stream.concat(
            Stream.of(listFieldDefects(), listCodeDefects(), listLinkingDefects())
                .flatMap(List::stream),
            sinceSe9)
        .toList();
  }

  private static List<Defect> listFieldDefects() {
    SampleAttribute value =
        new SampleAttribute(
            "ConstantValue", OF_FIELD, raw -> new int[] {raw.constant(INTEGER, 0, 1)});
    return List.of(
        createEditDefect(
            ATTRIBUTE_NAME,
            (context, raw) ->
                raw.attributes.add(
                    new RawAttribute(
                        context.selectVariant(
                            raw.utf8("Unknown"), Constants.chooseInvalidIndex(context, raw)),
                        new byte[0]))),
        value.createDuplicateDefect(CONSTANT_VALUE_ONCE),
        value.createLengthDefect(CONSTANT_VALUE_LENGTH),
        createConstantValueDefect(CONSTANT_VALUE_INT, "S", 1, 1f),
        createConstantValueDefect(CONSTANT_VALUE_FLOAT, "F", 1f, 1),
        createConstantValueDefect(CONSTANT_VALUE_LONG, "J", 1L, 1d),
        createConstantValueDefect(CONSTANT_VALUE_DOUBLE, "D", 1d, 1L),
        createConstantValueDefect(CONSTANT_VALUE_STRING, "Ljava/lang/String;", "text", 1),
        ofFormat(
            CONSTANT_VALUE_NO_OTHER_TYPE,
            context ->
                context.editTestClass(type ->
                    type.field(
                        ACC_STATIC,
                        FIELD,
                        context.selectVariant("Ljava/lang/String;", "Ljava/lang/Object;"),
                        "text"))));
  }

  private static List<Defect> listCodeDefects() {
    return List.of(
        ofFormat(
            CODE_PRESENT,
            context ->
                context.editTestClass(type ->
                    type.method(context.selectVariant(ACC_NATIVE, 0), INJECTED_METHOD, "()V"))),
        ofFormat(
            CODE_ABSENT_IF_NATIVE,
            context ->
                context.editTestClass(type ->
                    type.method(
                        context.selectVariant(0, ACC_NATIVE),
                        INJECTED_METHOD,
                        "()V",
                        code -> code.op(RETURN)))),
        ofFormat(
            CODE_ABSENT_IF_ABSTRACT,
            context ->
                context
                    .addSubjectClass()
                    .access(ACC_PUBLIC | ACC_ABSTRACT)
                    .method(
                        context.selectVariant(0, ACC_ABSTRACT),
                        INJECTED_METHOD,
                        "()V",
                        code -> code.op(RETURN))),
        createEditDefect(
            CODE_ONCE,
            (context, raw) ->
                raw.method(INJECTED_METHOD)
                    .attributes
                    .addAll(
                        Collections.nCopies(
                            context.selectVariant(0, 1),
                            raw.method(INJECTED_METHOD).attributes.get(0)))),
        ofFormat(
            MAX_LOCALS_HOLD_ARGUMENTS,
            context ->
                context.addMethod(
                    context.chooseOption("(III)V", "(IJ)V"),
                    code -> code.maxs(0, context.selectVariant(3, 2)).op(RETURN))),
        createEditDefect(
            CODE_NOT_EMPTY,
            (context, raw) ->
                raw.editCode(
                    INJECTED_METHOD,
                    code -> code.code = context.selectVariant(code.code, new byte[0]))),
        createHandlerDefect(HANDLER_RANGE_NOT_EMPTY, 1, (context, raw) -> 0),
        createHandlerDefect(
            HANDLER_END_IN_CODE, 1, (context, raw) -> context.chooseOption(4, 65535)),
        createHandlerDefect(
            HANDLER_PC_IN_CODE, 2, (context, raw) -> context.chooseOption(3, 65535)),
        createHandlerDefect(HANDLER_CATCH_TYPE, 3, Constants::chooseInvalidIndex),
        new SampleAttribute("StackMapTable", OF_CODE, raw -> new int[] {0})
            .createDuplicateDefect(STACK_MAP_ONCE)
            .fromVersion(51));
  }

  private static List<Defect> listDeclarationDefects() {
    SampleAttribute exceptions =
        new SampleAttribute(
            "Exceptions", OF_METHOD, raw -> new int[] {1, raw.classInfo("java/lang/Error")});
    SampleAttribute inner =
        new SampleAttribute(
            "InnerClasses",
            OF_CLASS,
            raw ->
                new int[] {
                  1, raw.classInfo("Subject$A"), raw.thisClass, raw.utf8("A"), ACC_STATIC
                });
    SampleAttribute enclosing =
        new SampleAttribute(
            "EnclosingMethod",
            OF_CLASS,
            raw -> new int[] {raw.classInfo(TEST_CLASS), raw.nameAndType("run", "()V")});
    SampleAttribute signature =
        new SampleAttribute("Signature", OF_METHOD, raw -> new int[] {raw.utf8("()V")});
    return List.of(
        exceptions.createDuplicateDefect(EXCEPTIONS_ONCE),
        exceptions.createLengthDefect(EXCEPTIONS_LENGTH),
        exceptions.createIndexDefect(EXCEPTIONS_CLASS, 1),
        inner.createDuplicateDefect(INNER_CLASSES_ONCE),
        inner.createLengthDefect(INNER_CLASSES_LENGTH),
        inner.createIndexDefect(INNER_CLASS_INDEX, 1),
        inner.createIndexDefect(INNER_CLASS_OUTER, 2),
        inner.createIndexDefect(INNER_CLASS_NAME, 3),
        enclosing.createDuplicateDefect(ENCLOSING_METHOD_ONCE),
        enclosing.createLengthDefect(ENCLOSING_METHOD_LENGTH),
        enclosing.createIndexDefect(ENCLOSING_METHOD_CLASS, 0),
        enclosing.createIndexDefect(ENCLOSING_METHOD_METHOD, 1),
        new SampleAttribute("Synthetic", OF_FIELD, raw -> new int[0])
            .createLengthDefect(SYNTHETIC_LENGTH),
        signature.createDuplicateDefect(SIGNATURE_ONCE),
        signature.createLengthDefect(SIGNATURE_LENGTH),
        signature.createIndexDefect(SIGNATURE_INDEX, 0));
  }

  private static List<Defect> listLinkingDefects() {
    SampleAttribute bootstrap =
        new SampleAttribute(
            "BootstrapMethods",
            OF_CLASS,
            raw ->
                new int[] {
                  1,
                  Constants.addMethodHandle(raw, H_INVOKESTATIC, METHODREF, "link"),
                  1,
                  raw.thisClass
                });
    SampleAttribute context =
        new SampleAttribute("NestHost", OF_CLASS, raw -> new int[] {raw.classInfo(TEST_CLASS)});
    SampleAttribute members =
        new SampleAttribute(
            "NestMembers", OF_CLASS, raw -> new int[] {1, raw.classInfo("Subject$A")});
    SampleAttribute permitted =
        new SampleAttribute("PermittedSubclasses", OF_CLASS, members.items());
    return List.of(
        bootstrap.createDuplicateDefect(BOOTSTRAP_METHODS_ONCE),
        bootstrap.createLengthDefect(BOOTSTRAP_METHODS_LENGTH),
        bootstrap.createIndexDefect(BOOTSTRAP_METHOD_HANDLE, 1),
        bootstrap.createItemDefect(BOOTSTRAP_ARGUMENT_LOADABLE, 3, (_, raw) -> raw.utf8("A")),
        context.createDuplicateDefect(NEST_HOST_ONCE),
        context.createLengthDefect(NEST_HOST_LENGTH),
        context.createIndexDefect(NEST_HOST_CLASS, 0),
        members.createDuplicateDefect(NEST_MEMBERS_ONCE),
        members.createLengthDefect(NEST_MEMBERS_LENGTH),
        members.createIndexDefect(NEST_MEMBERS_CLASS, 1),
        createEditDefect(
            NEST_MEMBERS_NOT_WITH_HOST,
            (nested, raw) ->
                nested
                    .selectVariant(List.of(members), List.of(members, context))
                    .forEach(kind ->
                        raw.attributes.add(
                            raw.attribute(kind.name(), kind.encodeValidContents(raw))))),
        permitted.createDuplicateDefect(PERMITTED_SUBCLASSES_ONCE),
        permitted.createLengthDefect(PERMITTED_SUBCLASSES_LENGTH),
        permitted.createIndexDefect(PERMITTED_SUBCLASSES_CLASS, 1));
  }

  private static List<Defect> listDebugDefects() {
    SampleAttribute source =
        new SampleAttribute("SourceFile", OF_CLASS, raw -> new int[] {raw.utf8("Subject.java")});
    SampleAttribute lines =
        new SampleAttribute("LineNumberTable", OF_CODE, raw -> new int[] {1, 0, 1});
    SampleAttribute variables =
        new SampleAttribute(
            "LocalVariableTable",
            OF_CODE,
            raw -> new int[] {1, 0, CODE_LENGTH, raw.utf8("i"), raw.utf8("I"), 0});
    return List.of(
        source.createDuplicateDefect(SOURCE_FILE_ONCE),
        source.createLengthDefect(SOURCE_FILE_LENGTH),
        source.createIndexDefect(SOURCE_FILE_INDEX, 0),
        lines.createLengthDefect(LINE_NUMBERS_LENGTH),
        lines.createItemDefect(LINE_NUMBER_START, 1, CODE_LENGTH),
        variables.createLengthDefect(LOCAL_VARIABLES_LENGTH),
        variables.createItemDefect(LOCAL_VARIABLE_END, 2, CODE_LENGTH + 1),
        variables.createIndexDefect(LOCAL_VARIABLE_NAME, 3),
        variables.createIndexDefect(LOCAL_VARIABLE_DESCRIPTOR, 4),
        variables.createItemDefect(LOCAL_VARIABLE_INDEX, 5, 1),
        variables.createItemDefect(
            LOCAL_VARIABLE_SECOND_SLOT,
            4,
            (context, raw) -> raw.utf8(context.chooseOption("J", "D"))));
  }

  private static Defect createConstantValueDefect(
      Clause clause, String descriptor, Object valid, Object invalid) {
    return ofFormat(
        clause,
        context ->
            context.editTestClass(type ->
                type.field(ACC_STATIC, FIELD, descriptor, context.selectVariant(valid, invalid))));
  }

  /** One item of an exception table's row is invalid. */
  private static Defect createHandlerDefect(
      Clause clause, int item, BiFunction<InjectionContext, RawClass, Integer> invalid) {
    return ofFormat(
        clause,
        context -> {
          context.addMethod(
              "()V",
              code ->
                  code.label("start")
                      .op(NOP)
                      .label("end")
                      .op(RETURN)
                      .label("caught")
                      .frame("", "java/lang/Throwable")
                      .op(ATHROW)
                      .handler("start", "end", "caught", null));
          context.corruptHandler(item, raw -> invalid.apply(context, raw));
        });
  }
}
