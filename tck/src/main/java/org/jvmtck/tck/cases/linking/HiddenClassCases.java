package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.HIDDEN_CLASSES;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_17;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_UNIQUE;
import static org.jvmtck.spec.clauses.ResolutionClauses.VERIFICATION_ERROR_AT_TRIGGER;
import static org.jvmtck.tck.cases.linking.Handles.HANDLES;
import static org.jvmtck.tck.cases.linking.Handles.LOOKUP_DESCRIPTOR;
import static org.jvmtck.tck.cases.linking.UserLoader.FIRST;
import static org.jvmtck.tck.cases.linking.UserLoader.buildProgramWithLoaders;
import static org.jvmtck.tck.cases.linking.UserLoader.buildScriptClass;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Hidden classes. The text of {@code Lookup.defineHiddenClass} has the JVM derive one by 5.3.5,
 * under a name that no file can spell and that no loader records, and then link it.
 */
final class HiddenClassCases extends CaseProvider {
  private static final String HIDDEN = "Hidden";
  private static final String LOOKUP = HANDLES + "$Lookup";
  private static final String OPTION = LOOKUP + "$ClassOption";
  private static final String STRING = "java/lang/String";
  private static final int VERSION = 61;

  HiddenClassCases() {
    super(HIDDEN_CLASSES, CORE_LIBRARY);
  }

  @Override
  protected void addCases() {
    addNameCases();
    addCheckCases();
    addNestCases();
  }

  private static CaseBuilder beginCase(Clause clause, String name) {
    return tckCase(clause, "a hidden class " + name).since(SE_17);
  }

  /** Defines a hidden class beside the current one, and pushes its Class. */
  private static Consumer<Code> defineHidden(
      ClassBuilder type, boolean initialize, String... options) {
    return code ->
        code.invoke(INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP_DESCRIPTOR)
            .then(defineThroughLookup(type, initialize, options))
            .invoke(INVOKEVIRTUAL, LOOKUP, "lookupClass", "()" + CLASS_DESCRIPTOR);
  }

  /** Pops a lookup, defines a hidden class through it, and pushes that class's lookup. */
  static Consumer<Code> defineThroughLookup(
      ClassBuilder type, boolean initialize, String... options) {
    return code -> {
      code.then(UserLoader.pushEncodedClass(type))
          .then(UserLoader.toBytes())
          .push(initialize ? 1 : 0);
      code.push(options.length).type(ANEWARRAY, OPTION);
      for (int i = 0; i < options.length; i++) {
        code.op(DUP).push(i).field(GETSTATIC, OPTION, options[i], "L" + OPTION + ";").op(AASTORE);
      }
      code.invoke(
          INVOKEVIRTUAL, LOOKUP, "defineHiddenClass", "([BZ[L" + OPTION + ";)" + LOOKUP_DESCRIPTOR);
    };
  }

  private static Consumer<Code> defineAndInitialize(ClassBuilder type, String... options) {
    return defineHidden(type, true, options).andThen(popValue());
  }

  private static ClassBuilder buildHiddenClass(Consumer<Code> steps) {
    return classFile(HIDDEN).version(VERSION).initializer(appendReturn(steps));
  }

  private void addNameCases() {
    add(
        beginCase(DERIVATION_SUCCEEDS, "is initialized only if that is asked for"),
        prints(DONE, "later"),
        buildTestClass(
            concatSteps(
                defineHidden(buildHiddenClass(printText("earlier")), false),
                runAndPrintDone(popValue()),
                defineAndInitialize(buildHiddenClass(printText("later"))))));
    ClassBuilder counting =
        buildHiddenClass(printStatic(HIDDEN, "x", "I").andThen(setStaticInt(HIDDEN, 2)))
            .field(PUBLIC_STATIC, "x", "I", 1);
    add(
        beginCase(DERIVATION_DUPLICATE, "is apart from its namesakes and refers to itself"),
        prints(7, 1, 1, 7),
        classFile(HIDDEN).field(PUBLIC_STATIC, "x", "I", 7),
        buildTestClass(
            concatSteps(
                printStatic(HIDDEN, "x", "I"),
                loopTwice(defineAndInitialize(counting)),
                printStatic(HIDDEN, "x", "I"))));
    add(
        beginCase(POOL_CLASS_NAME, "has a suffix to its name"),
        prints(true),
        withEntryPoint(
            classFile("p/User"),
            code ->
                code.then(defineHidden(classFile("p/Hidden"), false))
                    .invoke(INVOKEVIRTUAL, "java/lang/Class", "getName", "()" + STRING_DESCRIPTOR)
                    .push("p.Hidden/")
                    .invoke(INVOKEVIRTUAL, STRING, "startsWith", "(" + STRING_DESCRIPTOR + ")Z")
                    .printValue("Z")));
    add(
        beginCase(USER_LOADER_NOT_FOUND, "is not found by the name in its file"),
        prints(DONE).then(fails(NoClassDefFoundError.class)),
        buildTestClass(
            concatSteps(
                defineAndInitialize(buildHiddenClass(printText(DONE))),
                pushClass(HIDDEN),
                popValue())));
    add(
        beginCase(USER_LOADER_WRONG_NAME, "is no answer for the name in its file")
            .requires(CLASS_LOADERS, REFLECTION),
        fails(NoClassDefFoundError.class),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.setLoadResult(HIDDEN, defineHidden(classFile(HIDDEN), false)),
                FIRST.runScript(
                    buildScriptClass(
                        "User", runAndPrintDone(pushClass(HIDDEN).andThen(popValue())))))));
  }

  private static Program buildDerivationProgram(ClassBuilder type, ClassBuilder supertype) {
    return program(
        supertype, buildTestClass(runAndPrintDone(defineHidden(type, false).andThen(popValue()))));
  }

  /** A JVM may be tempted to trust these classes, since most come from its own library. */
  private void addCheckCases() {
    Function<String, Program> withFields =
        second ->
            buildDerivationProgram(
                classFile(HIDDEN).field(ACC_PUBLIC, "f", "I").field(ACC_PUBLIC, second, "I"),
                classFile("Base"));
    addInvalid(
        beginCase(FIELD_UNIQUE, "with one field twice"),
        fails(ClassFormatError.class),
        withFields.apply("f"),
        withFields.apply("g"));
    Function<Integer, Program> returning =
        opcode ->
            buildDerivationProgram(
                classFile(HIDDEN).method(ACC_STATIC, "m", "()I", code -> code.op(opcode, IRETURN)),
                classFile("Base"));
    addInvalid(
        beginCase(VERIFICATION_ERROR_AT_TRIGGER, "is verified when it is defined"),
        fails(VerifyError.class),
        returning.apply(FCONST_0),
        returning.apply(ICONST_0));
    ClassBuilder sub = classFile(HIDDEN).extending("Base");
    addInvalid(
        beginCase(DERIVATION_SUPERCLASS_FINAL, "below a final class"),
        fails(IncompatibleClassChangeError.class),
        buildDerivationProgram(sub, classFile("Base").access(ACC_PUBLIC | ACC_FINAL)),
        buildDerivationProgram(sub, classFile("Base")));
    addInvalid(
        beginCase(
            DERIVATION_SEALED_CLASS_UNLISTED, "below a class that permits the name in its file"),
        fails(IncompatibleClassChangeError.class),
        buildDerivationProgram(sub, classFile("Base").version(VERSION).permits(HIDDEN)),
        buildDerivationProgram(sub, classFile("Base")));
    ClassBuilder implementer = classFile(HIDDEN).implementing("Base");
    addInvalid(
        beginCase(
            DERIVATION_SEALED_INTERFACE_UNLISTED,
            "below an interface that permits the name in its file"),
        fails(IncompatibleClassChangeError.class),
        buildDerivationProgram(implementer, interfaceFile("Base").version(VERSION).permits(HIDDEN)),
        buildDerivationProgram(implementer, interfaceFile("Base")));
  }

  private static ClassBuilder withPrivateMember(ClassBuilder type, int access) {
    return type.version(VERSION).field(access | ACC_STATIC, "x", "I", 7);
  }

  private void addNestCases() {
    Function<String, ClassBuilder> reading =
        owner -> buildHiddenClass(printStatic(owner, "x", "I"));
    add(
        beginCase(ACCESS_PACKAGE_MEMBER, "is in the run-time package of its definer"),
        prints(7),
        withPrivateMember(buildTestClass(defineAndInitialize(reading.apply(TEST))), 0));
    add(
        beginCase(PRIVATE_NESTMATE, "is in a nest of its own whatever the attributes say"),
        fails(IllegalAccessError.class),
        withPrivateMember(
                buildTestClass(defineAndInitialize(reading.apply(TEST).nestHost(TEST))),
                ACC_PRIVATE)
            .nestMembers(HIDDEN));
    for (String owner : List.of(TEST, "Host")) {
      add(
          beginCase(NEST_SHARED_HOST, "joins its definer's nest and uses a secret of " + owner),
          prints(7),
          withPrivateMember(classFile("Host"), ACC_PRIVATE).nestMembers(TEST),
          withPrivateMember(
                  buildTestClass(defineAndInitialize(reading.apply(owner), "NESTMATE")),
                  ACC_PRIVATE)
              .nestHost("Host"));
    }
  }
}
