package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.PRIVATE_NESTMATE;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.SELECT_DEFAULT;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.SELECT_PRIVATE;
import static org.jvmtck.spec.clauses.AttributeClauses.CONSTANT_VALUE_ASSIGNED;
import static org.jvmtck.spec.clauses.ClassFileClauses.VERSION_SUPPORTED;
import static org.jvmtck.spec.clauses.InitializationClauses.INITIALIZE_DEFAULT_INTERFACES;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_SELECTS;
import static org.jvmtck.spec.clauses.LoadingClauses.LOADING_RUN_TIME_PACKAGE;
import static org.jvmtck.spec.clauses.MonitorClauses.SYNCHRONIZED_HOLDS_MONITOR;
import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_LOOKUP_SUPERCLASS;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_LOOKUP_DECLARED;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_LOOKUP_DESCRIPTOR;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_LOOKUP_SUPERCLASS;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.CLINIT_IS_INITIALIZER;
import static org.jvmtck.spec.clauses.TypeTestClauses.INSTANCEOF_INTERFACE;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.jvmtck.tck.diagnosis.FeatureChecks.createCheck;
import static org.jvmtck.tck.diagnosis.VmFeature.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.diagnosis.Check.Variant;
import org.jvmtck.verifier.classfile.ClassFile;
import org.objectweb.asm.Type;

/** The plainest cases of initialization, and of the resolution and selection of members. */
final class MemberChecks {
  private static final int PUBLIC_STATIC = ACC_PUBLIC | ACC_STATIC;
  private static final int OLD_VERSION = 49;

  private MemberChecks() {}

  static List<Check> listAll() {
    return List.of(
        createCheck(
            CLASS_INITIALIZERS,
            CLINIT_IS_INITIALIZER,
            "class initializers (`<clinit>`) fail",
            expectCall(
                other ->
                    withPrint(classFile(other), ACC_STATIC)
                        .initializer(printAndReturn("initialized")),
                "initialized\n" + CALLED),
            name ->
                CheckProgram.of(
                    classFile(name).initializer(printAndReturn("initialized")),
                    _ -> {},
                    prints("initialized"))),
        createCheck(
            INTERFACE_INITIALIZERS,
            CLINIT_IS_INITIALIZER,
            "the initializers (`<clinit>`) of interfaces fail",
            name ->
                CheckProgram.of(
                    classFile(name),
                    printValue(code -> code.field(GETSTATIC, name + "_Interface", "x", "I"), 0),
                    prints("initialized", 0),
                    interfaceFile(name + "_Interface")
                        .field(PUBLIC_STATIC | ACC_FINAL, "x", "I")
                        .initializer(printAndReturn("initialized")))),
        createCheck(
            CONSTANT_VALUES,
            CONSTANT_VALUE_ASSIGNED,
            "`ConstantValue` is ignored",
            expectConstantValue(ACC_FINAL)),
        createCheck(
            NON_FINAL_CONSTANT_VALUES,
            CONSTANT_VALUE_ASSIGNED,
            "`ConstantValue` is ignored on a static field that is not final",
            expectConstantValue(0)),
        createCheck(
            INHERITED_FIELDS,
            FIELD_LOOKUP_SUPERCLASS,
            "field resolution does not find an inherited field",
            name ->
                CheckProgram.of(
                    classFile(name).extending(name + "_Base"),
                    printValue(code -> code.field(GETSTATIC, name, "x", "I"), 0),
                    prints(0),
                    classFile(name + "_Base").field(PUBLIC_STATIC, "x", "I"))),
        createCheck(
            INHERITED_METHODS,
            METHOD_LOOKUP_SUPERCLASS,
            "method resolution does not find an inherited method",
            name ->
                CheckProgram.of(
                    classFile(name).extending(name + "_Base"),
                    callPrint(INVOKESTATIC, name),
                    prints(CALLED),
                    withPrint(classFile(name + "_Base"), PUBLIC_STATIC))),
        createCheck(
            OVERLOADED_METHODS,
            METHOD_LOOKUP_DESCRIPTOR,
            "method resolution does not tell overloaded methods apart",
            name ->
                CheckProgram.of(
                    withPrint(classFile(name), ACC_STATIC)
                        .method(
                            ACC_STATIC,
                            "print",
                            "(Ljava/lang/String;)V",
                            printAndReturn("overload")),
                    code ->
                        code.then(callPrint(INVOKESTATIC, name))
                            .push("text")
                            .invoke(INVOKESTATIC, name, "print", "(Ljava/lang/String;)V"),
                    prints(CALLED, "overload"))),
        createCheck(
            OVERRIDING_METHODS,
            INVOKEVIRTUAL_SELECTS,
            "`invokevirtual` does not select an overriding method",
            name ->
                CheckProgram.of(
                    withPrint(classFile(name).extending(name + "_Base").constructor(), ACC_PUBLIC),
                    code -> code.construct(name).then(callPrint(INVOKEVIRTUAL, name + "_Base")),
                    prints(CALLED),
                    classFile(name + "_Base")
                        .constructor()
                        .method(ACC_PUBLIC, "print", "()V", printAndReturn("overridden")))),
        createCheck(
            PRIVATE_VIRTUAL_CALLS,
            SELECT_PRIVATE,
            "`invokevirtual` of a private method fails",
            name ->
                CheckProgram.of(
                    withPrint(classFile(name).constructor(), ACC_PRIVATE),
                    code -> code.construct(name).then(callPrint(INVOKEVIRTUAL, name)),
                    prints(CALLED))),
        createCheck(
            DEFAULT_METHODS,
            SELECT_DEFAULT,
            "default methods of interfaces fail",
            expectDefaultMethod(INVOKEINTERFACE),
            expectDefaultMethod(INVOKEVIRTUAL)),
        createCheck(
            SUPERINTERFACE_INITIALIZERS,
            INITIALIZE_DEFAULT_INTERFACES,
            "a class does not initialize a superinterface that has a default method",
            name ->
                CheckProgram.of(
                    classFile(name),
                    callPrint(INVOKESTATIC, name + "_Other"),
                    prints("initialized", CALLED),
                    withPrint(
                        classFile(name + "_Other").implementing(name + "_Interface"), ACC_STATIC),
                    interfaceFile(name + "_Interface")
                        .method(ACC_PUBLIC, "unused", "()V", code -> code.op(RETURN))
                        .initializer(printAndReturn("initialized")))),
        createCheck(
            STATIC_INTERFACE_METHODS,
            INTERFACE_METHOD_LOOKUP_DECLARED,
            "static methods of interfaces fail",
            expectCall(other -> withPrint(interfaceFile(other), PUBLIC_STATIC), CALLED)),
        createCheck(
            PRIVATE_INTERFACE_METHODS,
            INTERFACE_METHOD_LOOKUP_DECLARED,
            "private methods of interfaces fail",
            expectCall(
                other ->
                    interfaceFile(other)
                        .method(ACC_PRIVATE | ACC_STATIC, "run", "()V", printAndReturn(CALLED))
                        .method(
                            PUBLIC_STATIC,
                            "print",
                            "()V",
                            code ->
                                code.invoke(INVOKESTATIC, other, "run", "()V", true).op(RETURN)),
                CALLED)),
        createCheck(
            SEVERAL_INTERFACES,
            INSTANCEOF_INTERFACE,
            "a class does not implement its second superinterface",
            expectImplemented(
                name -> classFile(name).implementing(name + "_First", name + "_Second"),
                ClassBuilder::interfaceFile)),
        createCheck(
            SUBINTERFACES,
            INSTANCEOF_INTERFACE,
            "a class does not implement the superinterfaces of its interfaces",
            expectImplemented(
                name -> classFile(name).implementing(name + "_First"),
                first -> interfaceFile(first).implementing(first.replace("_First", "_Second")))),
        createCheck(
            SYNCHRONIZED_METHODS,
            SYNCHRONIZED_HOLDS_MONITOR,
            "synchronized methods fail",
            expectCall(
                other -> withPrint(classFile(other), ACC_STATIC | ACC_SYNCHRONIZED), CALLED)),
        Check.ofClause(
            SYNCHRONIZED_METHODS + "-owner",
            SYNCHRONIZED_METHODS.toString(),
            SYNCHRONIZED_HOLDS_MONITOR,
            "synchronized methods fail",
            name ->
                CheckProgram.of(
                    classFile(name)
                        .constructor()
                        .method(
                            ACC_SYNCHRONIZED,
                            "print",
                            "()V",
                            code ->
                                code.op(ALOAD_0)
                                    .invoke(INVOKEVIRTUAL, OBJECT, "notify", "()V")
                                    .then(printAndReturn(CALLED))),
                    code -> code.construct(name).then(callPrint(INVOKEVIRTUAL, name)),
                    prints(CALLED))),
        createCheck(
            STATIC_SYNCHRONIZED_METHODS,
            SYNCHRONIZED_HOLDS_MONITOR,
            "static synchronized methods do not lock their class",
            expectCall(
                other ->
                    classFile(other)
                        .method(
                            ACC_STATIC | ACC_SYNCHRONIZED,
                            "print",
                            "()V",
                            code ->
                                code.ldc(Type.getObjectType(other))
                                    .invoke(INVOKEVIRTUAL, OBJECT, "notify", "()V")
                                    .then(printAndReturn(CALLED))),
                CALLED)),
        createCheck(
            PACKAGES,
            LOADING_RUN_TIME_PACKAGE,
            "classes in named packages fail",
            expectCall(other -> withPrint(classFile("check/" + other), PUBLIC_STATIC), CALLED)),
        createCheck(
            OLD_VERSIONS,
            VERSION_SUPPORTED,
            "class files below version 50 fail",
            expectCall(
                other -> withPrint(classFile(other).version(OLD_VERSION), ACC_STATIC), CALLED)),
        createCheck(
                NESTMATES,
                PRIVATE_NESTMATE,
                "nestmates cannot use each other's private members",
                name ->
                    CheckProgram.of(
                        classFile(name).version(VERSION_OF_SE_11).nestMembers(name + "_Member"),
                        callPrint(INVOKESTATIC, name + "_Member"),
                        prints(CALLED),
                        withPrint(
                            classFile(name + "_Member").version(VERSION_OF_SE_11).nestHost(name),
                            ACC_PRIVATE | ACC_STATIC)))
            .withCondition(profile -> profile.edition().isAtLeast(Edition.SE_11)));
  }

  private static Variant expectConstantValue(int access) {
    return name ->
        CheckProgram.of(
            classFile(name).field(ACC_STATIC | access, "x", "I", 42),
            printValue(code -> code.field(GETSTATIC, name, "x", "I"), 0),
            prints(42));
  }

  /** Calls the static method {@code print} of a second class. */
  private static Variant expectCall(Function<String, ClassBuilder> builder, String output) {
    return name -> {
      ClassBuilder other = builder.apply(name + "_Other");
      boolean isInterface = ClassFile.read(other.bytes()).hasAnyFlag(ACC_INTERFACE);
      return CheckProgram.of(
          classFile(name),
          code -> code.invoke(INVOKESTATIC, other.name(), "print", "()V", isInterface),
          prints(output),
          other);
    };
  }

  /** Tests an instance for the interface {@code _Second}, which has no superinterface. */
  private static Variant expectImplemented(
      Function<String, ClassBuilder> entryBuilder, Function<String, ClassBuilder> firstBuilder) {
    return name ->
        CheckProgram.of(
            entryBuilder.apply(name).constructor(),
            printValue(code -> code.construct(name).type(INSTANCEOF, name + "_Second"), 0),
            prints(1),
            firstBuilder.apply(name + "_First"),
            interfaceFile(name + "_Second"));
  }

  private static Variant expectDefaultMethod(int opcode) {
    return name -> {
      String declarer = name + "_Interface";
      return CheckProgram.of(
          classFile(name).implementing(declarer).constructor(),
          code ->
              code.construct(name)
                  .then(callPrint(opcode, opcode == INVOKEINTERFACE ? declarer : name)),
          prints(CALLED),
          withPrint(interfaceFile(declarer), ACC_PUBLIC));
    };
  }
}
