package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AnnotationClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;

/** Attributes that a JVM must read correctly, seen through the class library (4.7). */
final class ReflectedAttributeCases extends CaseProvider {
  private static final String CLASS = "java/lang/Class";
  private static final String METHOD = "java/lang/reflect/Method";
  private static final String FIELD = "java/lang/reflect/Field";
  static final String STRING = "Ljava/lang/String;";
  private static final String ANNOTATIONS = "[Ljava/lang/annotation/Annotation;";

  @Override
  protected void addCases() {
    addMemberCases();
    addNestingCases();
    addAnnotationCases();
  }

  private void addMemberCases() {
    addReflectionCase(
        EXCEPTIONS_READ,
        "exceptions in order",
        buildReflectedClass(raw ->
            AttributeLocation.METHOD.addAttribute(
                raw,
                "Exceptions",
                encodeU2(
                    2, raw.classInfo("java/lang/Error"), raw.classInfo("java/lang/Exception")))),
        code ->
            addClassNameCase(
                emitArrayLoad(
                    emitCall(pushMethod(code), METHOD, "getExceptionTypes", "[L" + CLASS + ";"),
                    1)),
        "java.lang.Exception");
    addReflectionCase(
        SYNTHETIC_READ,
        "field is synthetic",
        buildReflectedClass(
            raw -> AttributeLocation.FIELD.addAttribute(raw, "Synthetic", encodeU2())),
        code -> emitCall(pushField(code), FIELD, "isSynthetic", "Z").printValue("Z"),
        1);
    addReflectionCase(
        SYNTHETIC_READ,
        "method is synthetic",
        buildReflectedClass(
            raw -> AttributeLocation.METHOD.addAttribute(raw, "Synthetic", encodeU2())),
        code -> emitCall(pushMethod(code), METHOD, "isSynthetic", "Z").printValue("Z"),
        1);
    String typeVariables = "[Ljava/lang/reflect/TypeVariable;";
    addReflectionCase(
        SIGNATURE_READ,
        "type parameters of a class",
        buildReflectedClass(raw ->
            AttributeLocation.CLASS.addAttribute(
                raw, "Signature", encodeU2(raw.utf8("<T:LSeen;U:TT;>Ljava/lang/Object;")))),
        code ->
            addArrayLengthCase(
                emitCall(pushClass(code), CLASS, "getTypeParameters", typeVariables)),
        2);
    addReflectionCase(
        SIGNATURE_READ,
        "type parameters of a method",
        buildReflectedClass(raw ->
            AttributeLocation.METHOD.addAttribute(
                raw, "Signature", encodeU2(raw.utf8("<T:LSeen;>(I)V")))),
        code ->
            addArrayLengthCase(
                emitCall(pushMethod(code), METHOD, "getTypeParameters", typeVariables)),
        1);
    String component = "java/lang/reflect/RecordComponent";
    ClassBuilder record =
        buildReflectedClass(raw ->
                AttributeLocation.CLASS.addAttribute(
                    raw,
                    "Record",
                    encodeU2(2, raw.utf8("z"), raw.utf8("I"), 0, raw.utf8("a"), raw.utf8("J"), 0)))
            .version(60)
            .access(ACC_PUBLIC | ACC_FINAL | ACC_SUPER)
            .extending("java/lang/Record")
            .method(ACC_PUBLIC | ACC_NATIVE, "z", "()I")
            .method(ACC_PUBLIC | ACC_NATIVE, "a", "()J");
    addReflectionCase(
        RECORD_READ,
        "components in order",
        record,
        code ->
            emitCall(
                    emitArrayLoad(
                        emitCall(
                            pushClass(code), CLASS, "getRecordComponents", "[L" + component + ";"),
                        1),
                    component,
                    "getName",
                    STRING)
                .printValue(STRING),
        "a");
  }

  private void addNestingCases() {
    int flags = ACC_PROTECTED | ACC_STATIC | ACC_FINAL;
    Consumer<ClassWriter> member =
        writer -> writer.visitInnerClass("Seen", "Test", "Simple", flags);
    ClassBuilder inner = classFile("Seen").asm(member);
    addReflectionCase(
        INNER_CLASSES_READ,
        "source flags",
        member,
        inner,
        code -> emitCall(pushClass(code), CLASS, "getModifiers", "I").printValue("I"),
        flags);
    addReflectionCase(
        INNER_CLASSES_READ,
        "declaring class",
        member,
        inner,
        code ->
            addClassNameCase(
                emitCall(pushClass(code), CLASS, "getDeclaringClass", "L" + CLASS + ";")),
        "Test");
    Consumer<ClassWriter> local = writer -> writer.visitInnerClass("Seen", null, "Simple", 0);
    ClassBuilder inMethod =
        classFile("Seen").asm(local).asm(writer -> writer.visitOuterClass("Test", "run", "()V"));
    addReflectionCase(
        ENCLOSING_METHOD_READ,
        "enclosing method",
        local,
        inMethod,
        code ->
            emitCall(
                    emitCall(pushClass(code), CLASS, "getEnclosingMethod", "L" + METHOD + ";"),
                    METHOD,
                    "getName",
                    STRING)
                .printValue(STRING),
        "run");
    ClassBuilder inInitializer =
        classFile("Seen").asm(local).asm(writer -> writer.visitOuterClass("Test", null, null));
    addReflectionCase(
        ENCLOSING_METHOD_READ,
        "enclosing class alone",
        local,
        inInitializer,
        code ->
            addClassNameCase(
                emitCall(pushClass(code), CLASS, "getEnclosingClass", "L" + CLASS + ";")),
        "Test");
  }

  /** Deprecated is kept at run time, so the attribute alone decides whether it shows. */
  private void addAnnotationCases() {
    addAnnotatedElementCases(
        "class",
        AttributeLocation.CLASS,
        code -> emitCall(pushClass(code), CLASS, "getDeclaredAnnotations", ANNOTATIONS));
    addAnnotatedElementCases(
        "field",
        AttributeLocation.FIELD,
        code -> emitCall(pushField(code), FIELD, "getDeclaredAnnotations", ANNOTATIONS));
    addAnnotatedElementCases(
        "method",
        AttributeLocation.METHOD,
        code -> emitCall(pushMethod(code), METHOD, "getDeclaredAnnotations", ANNOTATIONS));
    Function<String, ClassBuilder> reflectedClass =
        name ->
            buildReflectedClass(raw ->
                AttributeLocation.METHOD.addAttribute(
                    raw, name, encodeDeprecated(raw, new Bytes().u1(1))));
    Consumer<Code> count =
        code ->
            addArrayLengthCase(
                emitArrayLoad(
                    emitCall(
                        pushMethod(code), METHOD, "getParameterAnnotations", "[" + ANNOTATIONS),
                    0));
    addVisibleAnnotationCases(
        VISIBLE_PARAMETER_ANNOTATIONS_READ,
        "parameter",
        reflectedClass.apply("RuntimeVisibleParameterAnnotations"),
        count);
    addReflectionCase(
        INVISIBLE_PARAMETER_ANNOTATIONS_HIDDEN,
        "annotations of a parameter",
        reflectedClass.apply("RuntimeInvisibleParameterAnnotations"),
        count,
        0);
  }

  private void addAnnotatedElementCases(
      String kind, AttributeLocation location, Consumer<Code> annotations) {
    Function<String, ClassBuilder> reflectedClass =
        name ->
            buildReflectedClass(
                raw -> location.addAttribute(raw, name, encodeDeprecated(raw, encodeU2())));
    Consumer<Code> count = code -> addArrayLengthCase(code.then(annotations));
    addVisibleAnnotationCases(
        VISIBLE_ANNOTATIONS_READ, kind, reflectedClass.apply("RuntimeVisibleAnnotations"), count);
    addReflectionCase(
        INVISIBLE_ANNOTATIONS_HIDDEN,
        "annotations of a " + kind,
        reflectedClass.apply("RuntimeInvisibleAnnotations"),
        count,
        0);
  }

  /** SE 8 makes a JVM show them. Later editions let it ignore the attribute. */
  private void addVisibleAnnotationCases(
      Clause clause, String kind, ClassBuilder reflectedClass, Consumer<Code> count) {
    Program program =
        program(classFile("Test").entryPoint(code -> code.then(count).op(RETURN)), reflectedClass);
    String name = "reflected annotations of a " + kind;
    add(
        tckCase(clause, name + " in se 8")
            .until(Edition.SE_8)
            .requires(REFLECTION)
            .valid(program, prints(1)));
    add(
        tckCase(clause, name)
            .since(Edition.SE_11)
            .requires(REFLECTION)
            .valid(program, prints(1).or(prints(0))));
  }

  private static Bytes encodeDeprecated(RawClass raw, Bytes prefix) {
    return prefix.u2(1, raw.utf8("Ljava/lang/Deprecated;"), 0);
  }

  private static ClassBuilder buildReflectedClass(Consumer<RawClass> edit) {
    return classFile("Seen").edit(edit);
  }

  private void addReflectionCase(
      Clause clause, String name, ClassBuilder reflectedClass, Consumer<Code> show, Object shown) {
    addReflectionCase(clause, name, writer -> {}, reflectedClass, show, shown);
  }

  private void addReflectionCase(
      Clause clause,
      String name,
      Consumer<ClassWriter> inTest,
      ClassBuilder reflectedClass,
      Consumer<Code> show,
      Object shown) {
    ClassBuilder test =
        classFile("Test").asm(inTest).entryPoint(code -> code.then(show).op(RETURN));
    add(
        tckCase(clause, "reflected " + name)
            .requires(REFLECTION)
            .valid(program(test, reflectedClass), prints(shown)));
  }

  private static Code pushClass(Code code) {
    return code.ldc(Type.getObjectType("Seen"));
  }

  private static Code pushField(Code code) {
    return emitArrayLoad(
        emitCall(pushClass(code), CLASS, "getDeclaredFields", "[L" + FIELD + ";"), 0);
  }

  private static Code pushMethod(Code code) {
    return emitArrayLoad(
        emitCall(pushClass(code), CLASS, "getDeclaredMethods", "[L" + METHOD + ";"), 0);
  }

  static Code emitCall(Code code, String owner, String getter, String result) {
    return code.invoke(INVOKEVIRTUAL, owner, getter, "()" + result);
  }

  static Code emitArrayLoad(Code code, int index) {
    return code.push(index).op(AALOAD);
  }

  private static void addArrayLengthCase(Code code) {
    code.op(ARRAYLENGTH).printValue("I");
  }

  private static void addClassNameCase(Code code) {
    emitCall(code, CLASS, "getName", STRING).printValue(STRING);
  }
}
