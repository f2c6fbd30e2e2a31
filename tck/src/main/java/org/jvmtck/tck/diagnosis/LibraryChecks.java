package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.clauses.InstructionSetClauses;
import org.jvmtck.tck.diagnosis.Check.Variant;
import org.jvmtck.tck.diagnosis.library.LibraryProgram;
import org.jvmtck.tck.diagnosis.library.LibraryPrograms;
import org.jvmtck.tck.result.Cause;
import org.jvmtck.tck.result.Result;
import org.objectweb.asm.Type;

/**
 * The plainest case of each class and member of the library. A member that {@link LibraryPrograms}
 * has no program for is checked only for its presence.
 */
final class LibraryChecks {
  /** It chooses only between the words "is missing" and "fails". */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)NoSuch(Method|Field)|NoClassDefFound|ClassNotFound|UnsatisfiedLink|AbstractMethod"
              + "|not (found|implemented)|unimplemented|(could not|cannot|can't) (find|load|resolve)");

  private LibraryChecks() {}

  /** How every case prints a number. */
  static List<Check> listIntPrinting() {
    return List.of(
        createCheck(
            "java.io.PrintStream.println-int",
            expectValue(pushValues(1), 1),
            expectValue(pushValues(42), 42)));
  }

  /** The members that cases use most, and {@code notify}, with whose gap cases would pass. */
  static List<Check> listCommon() {
    return List.of(
        createCheck(
            "java.io.PrintStream.println-long",
            expectValue(applyOpcode(LCONST_1), 1L),
            expectValue(pushValues(7L), 7L)),
        createCheck(
            "java.lang.Float.floatToRawIntBits-float",
            expectValue(applyOpcode(FCONST_1), 1f),
            expectValue(pushValues(7f), 7f)),
        createCheck(
            "java.lang.Double.doubleToRawLongBits-double",
            expectValue(applyOpcode(DCONST_1), 1d),
            expectValue(pushValues(7d), 7d)));
  }

  static Check createNotifyCheck() {
    return createCheck(
        "java.lang.Object.notify",
        expectLines(
            printIfCaught(
                "java/lang/IllegalMonitorStateException",
                true,
                code -> code.construct(OBJECT).invoke(INVOKEVIRTUAL, OBJECT, "notify", "()V")),
            CAUGHT));
  }

  /** The checks of the members that have a {@link LibraryProgram}. */
  static List<Check> listBehaviourChecks() {
    return LibraryPrograms.listAll().stream()
        .map(program ->
            createCheck(program.member(), name -> buildProgram(program, name))
                .withCondition(profile ->
                    profile.capabilities().contains(program.capability())
                        && profile.edition().release() >= program.firstRelease()))
        .toList();
  }

  private static CheckProgram buildProgram(LibraryProgram program, String className) {
    List<ClassBuilder> classes = program.extractClasses(className);
    return CheckProgram.of(
        classes.getFirst(),
        printValue(code -> code.invoke(INVOKESTATIC, className, program.methodName(), "()Z"), 0),
        prints(true),
        classes.stream().skip(1).toArray(ClassBuilder[]::new));
  }

  /** The checks of the methods that end the process, each of which needs one of its own. */
  static List<Check> listExitChecks() {
    String runtime = "java/lang/Runtime";
    Consumer<Code> pushRuntime =
        code -> code.invoke(INVOKESTATIC, runtime, "getRuntime", "()L" + runtime + ";");
    return List.of(
        createExitCheck(
            "java.lang.System.exit-int",
            code -> code.push(0).invoke(INVOKESTATIC, "java/lang/System", "exit", "(I)V")),
        createExitCheck(
            "java.lang.Runtime.exit-int",
            code -> code.then(pushRuntime).push(0).invoke(INVOKEVIRTUAL, runtime, "exit", "(I)V")),
        createExitCheck(
            "java.lang.Runtime.halt-int",
            code -> code.then(pushRuntime).push(0).invoke(INVOKEVIRTUAL, runtime, "halt", "(I)V")));
  }

  private static Check createExitCheck(String prerequisite, Consumer<Code> exit) {
    return new Check(
        prerequisite,
        prerequisite,
        () ->
            List.of(
                tckCase(InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER, "plainest")
                    .ownProcess(0)
                    .valid(
                        program(
                            classFile("Test")
                                .entryPoint(code ->
                                    code.print("exiting").then(exit).print("returned").op(RETURN))),
                        prints("exiting"))),
        null,
        result -> createCause(prerequisite, result));
  }

  /** The check that a class or member is present, whose name {@link LibraryNames} gave. */
  static List<Check> listPresenceChecks(String prerequisite) {
    Optional<Class<?>> type = LibraryNames.findClass(prerequisite);
    if (type.isPresent()) {
      String name = Type.getInternalName(type.get());
      return List.of(
          createCheck(
              prerequisite,
              expectLines(code -> code.push(0).type(ANEWARRAY, name).print("found"), "found"),
              expectLines(code -> code.ldc(Type.getObjectType(name)).print("found"), "found")));
    }
    return LibraryNames.findMember(prerequisite)
        .flatMap(LibraryChecks::findPresenceVariants)
        .map(variants -> createCheck(prerequisite, variants))
        .stream()
        .toList();
  }

  private static Optional<Variant[]> findPresenceVariants(Member member) {
    Class<?> declarer = member.getDeclaringClass();
    if (member instanceof Constructor && Modifier.isAbstract(declarer.getModifiers())) {
      return Optional.of(new Variant[] {expectExtendable(member)});
    }
    // With default arguments, park never returns.
    if (!Modifier.isPublic(member.getModifiers()) || member.getName().equals("park")) {
      return Optional.empty();
    }
    return Optional.of(
        declarer.isInterface() && Modifier.isAbstract(member.getModifiers())
            ? new Variant[] {expectImplementable(member), expectPresence(member)}
            : new Variant[] {expectPresence(member)});
  }

  /** Resolution precedes the check for a null receiver, so no real arguments are needed. */
  private static Variant expectPresence(Member member) {
    String owner = Type.getInternalName(member.getDeclaringClass());
    Consumer<Code> receiver =
        member instanceof Constructor ? code -> code.type(NEW, owner) : applyOpcode(ACONST_NULL);
    return name -> buildUse(name, code -> emitUse(code, member, receiver));
  }

  /** Needs no check for a null receiver, which a JVM may lack for {@code invokeinterface}. */
  private static Variant expectImplementable(Member method) {
    return name ->
        buildUse(
            name,
            code -> emitUse(code, method, receiver -> receiver.construct(name + "_Receiver")),
            classFile(name + "_Receiver")
                .implementing(Type.getInternalName(method.getDeclaringClass()))
                .constructor()
                .method(
                    Modifier.PUBLIC,
                    method.getName(),
                    LibraryNames.getDescriptor(method),
                    CheckSnippets::throwRuntimeException));
  }

  private static Variant expectExtendable(Member constructor) {
    return name ->
        buildUse(
            name,
            code -> code.construct(name + "_Subclass"),
            classFile(name + "_Subclass")
                .extending(Type.getInternalName(constructor.getDeclaringClass()))
                .method(
                    Modifier.PUBLIC,
                    "<init>",
                    "()V",
                    code ->
                        code.then(use -> emitUse(use, constructor, applyOpcode(ALOAD_0)))
                            .op(RETURN)));
  }

  /** The member is present if {@code use} completes, or throws anything but an error. */
  private static CheckProgram buildUse(
      String className, Consumer<Code> use, ClassBuilder... others) {
    return CheckProgram.of(
        classFile(className),
        code -> {
          code.label("try").then(use).print("found").op(RETURN);
          code.label("catch")
              .print("found")
              .handler("try", "catch", "catch", "java/lang/Exception");
        },
        prints("found"),
        others);
  }

  private static void emitUse(Code code, Member member, Consumer<Code> receiver) {
    Class<?> declarer = member.getDeclaringClass();
    String owner = Type.getInternalName(declarer);
    String descriptor = LibraryNames.getDescriptor(member);
    boolean isStatic = Modifier.isStatic(member.getModifiers());
    if (!isStatic) {
      code.then(receiver);
    }
    if (member instanceof Field) {
      code.field(isStatic ? GETSTATIC : GETFIELD, owner, member.getName(), descriptor);
      return;
    }
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      switch (parameter.getSort()) {
        case Type.LONG -> code.op(LCONST_0);
        case Type.FLOAT -> code.op(FCONST_0);
        case Type.DOUBLE -> code.op(DCONST_0);
        case Type.ARRAY, Type.OBJECT -> code.op(ACONST_NULL);
        default -> code.op(ICONST_0);
      }
    }
    int instanceOpcode = declarer.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    code.invoke(
        member instanceof Constructor ? INVOKESPECIAL : isStatic ? INVOKESTATIC : instanceOpcode,
        owner,
        LibraryNames.getStoredName(member),
        descriptor,
        declarer.isInterface());
  }

  private static Check createCheck(String prerequisite, Variant... variants) {
    return Check.ofPrograms(
        prerequisite,
        prerequisite,
        InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER,
        result -> createCause(prerequisite, result),
        variants);
  }

  private static Cause createCause(String prerequisite, Result result) {
    return new Cause(
        Cause.Kind.LIBRARY,
        "`" + LibraryNames.describe(prerequisite) + "` " + describeFailure(prerequisite, result),
        List.of());
  }

  private static String describeFailure(String prerequisite, Result result) {
    if (LibraryNames.findClass(prerequisite).isPresent()
        || MISSING.matcher(result.stderr() + result.actual()).find()) {
      return "is missing";
    }
    return CheckProgram.isComplete(result.actual()) ? "does not work as specified" : "fails";
  }
}
