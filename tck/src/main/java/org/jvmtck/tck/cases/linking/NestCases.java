package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Private access within a nest, and hosts that do not hold up (5.4.4). */
final class NestCases extends CaseProvider {
  private static final int VERSION = 55;
  private static final String HOST = "p/Host";
  private static final String OWNER = "p/Owner";
  private static final String USER = "p/User";
  private static final Outcome REJECTED = fails(IllegalAccessError.class);

  @Override
  protected void addCases() {
    for (MemberAccess use : ALL_USES) {
      addValidNestCases(use);
      addSeparateNestCases(use);
    }
    for (MemberAccess use : List.of(GET_FIELD, CALL_STATIC, CONSTRUCT)) {
      addDefectiveHostCases(use, true);
      addDefectiveHostCases(use, false);
    }
    addLazyHostCases();
    addSelectionCases();
    addLoaderCases();
  }

  private static ClassBuilder buildOwnerClass(MemberAccess use) {
    return use.declareMember(use.buildOwnerClass(OWNER).version(VERSION), ACC_PRIVATE);
  }

  private static ClassBuilder buildUserClass(MemberAccess use) {
    return withEntryPoint(
        classFile(USER).version(VERSION),
        runAndPrintDone(use.accessMember(OWNER, createInstance("p/Sub"))));
  }

  private static ClassBuilder buildHostClass(String name, String... members) {
    return classFile(name).version(VERSION).nestMembers(members);
  }

  private static Program buildNestProgram(MemberAccess use, ClassBuilder... files) {
    List<ClassBuilder> all = new ArrayList<>(List.of(files));
    all.add(use.buildSubtypeClass("p/Sub", OWNER));
    return program(all);
  }

  private void addValidNestCases(MemberAccess use) {
    add(
        tckCase(NEST_SHARED_HOST, use + " by the host"),
        prints(DONE),
        buildNestProgram(
            use, buildOwnerClass(use).nestHost(USER), buildUserClass(use).nestMembers(OWNER)));
    add(
        tckCase(NEST_SHARED_HOST, use + " by a member of the host's"),
        prints(DONE),
        buildNestProgram(
            use, buildOwnerClass(use).nestMembers(USER), buildUserClass(use).nestHost(OWNER)));
    add(
        tckCase(NEST_SHARED_HOST, use + " between members"),
        prints(DONE),
        buildNestProgram(
            use,
            buildOwnerClass(use).nestHost(HOST),
            buildUserClass(use).nestHost(HOST),
            withPrintingInitializer(buildHostClass(HOST, "p/Missing", OWNER, USER))));
  }

  private void addSeparateNestCases(MemberAccess use) {
    add(
        tckCase(PRIVATE_NESTMATE, use + " by a listed class that names no host"),
        REJECTED,
        buildNestProgram(use, buildOwnerClass(use).nestMembers(USER), buildUserClass(use)));
    add(
        tckCase(PRIVATE_NESTMATE, use + " by a class that only lists the owner"),
        REJECTED,
        buildNestProgram(use, buildOwnerClass(use), buildUserClass(use).nestMembers(OWNER)));
    add(
        tckCase(PRIVATE_NESTMATE, use + " from another nest"),
        REJECTED,
        buildNestProgram(
            use,
            buildOwnerClass(use).nestHost(HOST),
            buildHostClass(HOST, OWNER, USER),
            buildUserClass(use).nestHost("p/Other"),
            buildHostClass("p/Other", USER)));
    add(
        tckCase(PRIVATE_NESTMATE, use + " by a member of version 54"),
        REJECTED,
        buildNestProgram(
            use,
            buildOwnerClass(use).nestMembers(USER),
            buildUserClass(use).nestHost(OWNER).version(VERSION - 1)));
  }

  /** One side is a sound member of the nest of Host, and the other only claims to be. */
  private void addDefectiveHostCases(MemberAccess use, boolean isUserDefective) {
    String defective = isUserDefective ? USER : OWNER;
    String valid = isUserDefective ? OWNER : USER;
    String side = use + (isUserDefective ? " by a class whose host " : " of a class whose host ");
    BiFunction<String, ClassBuilder, Program> claiming =
        (name, host) ->
            buildNestProgram(
                use, buildOwnerClass(use).nestHost(name), buildUserClass(use).nestHost(name), host);
    addInvalidHostCases(
        NEST_HOST_UNLISTED,
        side + "does not list it",
        claiming.apply(HOST, buildHostClass(HOST, valid)));
    addInvalidHostCases(
        NEST_HOST_UNLISTED,
        side + "lists a namesake",
        claiming.apply(
            HOST, buildHostClass(HOST, valid, defective.replace("p/", "q/"), defective + "2")));
    ClassBuilder middle = classFile("p/Middle").version(VERSION).nestHost(HOST);
    addInvalidHostCases(
        NEST_HOST_UNLISTED,
        side + "is itself a member",
        buildNestProgram(
            use,
            buildOwnerClass(use).nestHost(isUserDefective ? HOST : "p/Middle"),
            buildUserClass(use).nestHost(isUserDefective ? "p/Middle" : HOST),
            middle,
            buildHostClass(HOST, OWNER, USER, "p/Middle")));
    if (isUserDefective) {
      addInvalidHostCases(
          NEST_HOST_UNLISTED, side + "has no members", claiming.apply(HOST, buildHostClass(HOST)));
      addInvalidHostCases(
          NEST_HOST_UNLISTED,
          side + "is of version 54",
          claiming.apply(HOST, buildHostClass(HOST, OWNER, USER).version(VERSION - 1)));
      addInvalidHostCases(
          NEST_HOST_PACKAGE,
          side + "is in another package",
          claiming.apply("q/Host", buildHostClass("q/Host", OWNER, USER)));
      Program missing = claiming.apply(HOST, classFile("p/Unrelated"));
      add(tckCase(NEST_HOST_UNRESOLVED, side + "is missing"), REJECTED, missing);
      add(
          tckCase(USER_LOADER_NOT_FOUND, side + "is missing in SE 11").until(SE_11),
          fails(NoClassDefFoundError.class),
          missing);
      add(
          tckCase(NEST_HOST_UNRESOLVED, side + "is malformed"),
          REJECTED,
          claiming.apply(HOST, buildHostClass(HOST, OWNER, USER).edit(raw -> raw.magic = 0)));
    }
  }

  private void addInvalidHostCases(Clause clause, String name, Program program) {
    add(tckCase(clause, name), REJECTED, program);
    add(
        tckCase(NEST_HOST_INVALID, name + " in SE 11"),
        fails(IncompatibleClassChangeError.class),
        program);
  }

  private void addLazyHostCases() {
    for (String host : List.of("p/Missing", "q/Host", HOST, USER)) {
      ClassBuilder user =
          CALL_STATIC.declareMember(classFile(USER).version(VERSION).nestHost(host), ACC_PRIVATE);
      add(
          tckCase(
                  NEST_HOST_LAZY,
                  "a class with the faulty host "
                      + host
                      + " uses its own and its package's members")
              .citing(ACCESS_PRIVATE_OWN),
          prints(DONE),
          withEntryPoint(
              user, concatSteps(callStatic(USER, "x"), callStatic(OWNER, "x"), printText(DONE))),
          CALL_STATIC.declareMember(classFile(OWNER), 0),
          buildHostClass("q/Host", USER),
          buildHostClass(HOST));
    }
  }

  private void addSelectionCases() {
    for (MemberAccess use : List.of(CALL_VIRTUAL, CALL_INTERFACE)) {
      for (int below : List.of(ACC_PUBLIC, ACC_PRIVATE)) {
        add(
            SELECT_PRIVATE,
            use
                + " by a nestmate on a subtype with a "
                + (below == ACC_PUBLIC ? "public" : "private")
                + " namesake",
            prints("Owner", DONE),
            use.buildOwnerClass(OWNER)
                .version(VERSION)
                .nestMembers(USER, "p/Sub")
                .method(ACC_PRIVATE, "x", "()V", appendReturn(printText("Owner"))),
            use.buildSubtypeClass("p/Sub", OWNER)
                .version(VERSION)
                .nestHost(OWNER)
                .method(below, "x", "()V", appendReturn(printText("Sub"))),
            buildUserClass(use).nestHost(OWNER));
      }
    }
    for (MemberAccess use : CLASS_USES) {
      add(
          tckCase(NEST_SHARED_HOST, use + " through a subclass outside the nest"),
          prints(DONE),
          buildNestProgram(
              use,
              buildOwnerClass(use).nestMembers(USER),
              withEntryPoint(
                  classFile(USER).version(VERSION).nestHost(OWNER),
                  runAndPrintDone(use.accessMember("p/Sub", createInstance("p/Sub"))))));
    }
    add(
        tckCase(NEST_SHARED_HOST, "invokespecial of a private method of the superclass"),
        prints(DONE),
        buildOwnerClass(CALL_SPECIAL).nestMembers(USER),
        withEntryPoint(
            classFile(USER).version(VERSION).nestHost(OWNER).extending(OWNER).constructor(),
            runAndPrintDone(CALL_SPECIAL.accessMember(OWNER, createInstance(USER)))));
    add(
        tckCase(PRIVATE_NESTMATE, "a subclass of a member is no member"),
        REJECTED,
        buildOwnerClass(CALL_STATIC).nestMembers("p/Member"),
        classFile("p/Member").version(VERSION).nestHost(OWNER),
        withEntryPoint(
            classFile(USER).version(VERSION).extending("p/Member"),
            runAndPrintDone(callStatic(OWNER, "x"))));
  }

  private void addLoaderCases() {
    ClassBuilder user =
        buildScriptClass(USER, runAndPrintDone(callStatic(OWNER, "x")))
            .version(VERSION)
            .nestHost(OWNER);
    add(
        tckCase(NEST_HOST_PACKAGE, "a host of the package name under another loader")
            .requires(CLASS_LOADERS, REFLECTION),
        REJECTED,
        buildProgramWithLoaders(
            VERSION, FIRST.runScript(user), buildOwnerClass(CALL_STATIC).nestMembers(USER)));
    ClassBuilder later =
        buildScriptClass(USER, runAndPrintDone(callStatic(OWNER, "x")))
            .version(VERSION)
            .nestHost(HOST);
    withStaticMethod(later, "other", runAndPrintDone(GET_STATIC.accessMember(OWNER, doNothing())));
    Consumer<Code> offered =
        FIRST.provideClass(
            GET_STATIC.declareMember(buildOwnerClass(CALL_STATIC), ACC_PRIVATE).nestHost(HOST));
    add(
        tckCase(NEST_HOST_CACHED, "a host that turns up after getNestHost")
            .requires(CLASS_LOADERS, REFLECTION),
        prints("p.User", formatCaught(IllegalAccessError.class)),
        buildProgramWithLoaders(
            VERSION,
            concatSteps(
                offered,
                FIRST.provideClass(later),
                FIRST.loadNamedClass(USER),
                code ->
                    code.invoke(
                        INVOKEVIRTUAL, "java/lang/Class", "getNestHost", "()" + CLASS_DESCRIPTOR),
                printClassName(),
                FIRST.provideClass(buildHostClass(HOST, OWNER, USER)),
                printIfCaught(IllegalAccessError.class, FIRST.rerunScript(USER)))));
    add(
        tckCase(NEST_HOST_CACHED, "a host that turns up after a refusal")
            .requires(CLASS_LOADERS, REFLECTION),
        prints(formatCaught(IllegalAccessError.class), formatCaught(IllegalAccessError.class)),
        buildProgramWithLoaders(
            VERSION,
            concatSteps(
                offered,
                printIfCaught(IllegalAccessError.class, FIRST.runScript(later)),
                FIRST.provideClass(buildHostClass(HOST, OWNER, USER)),
                printIfCaught(
                    IllegalAccessError.class,
                    FIRST.runScript(buildScriptClass("p/Caller", callStatic(USER, "other")))))));
  }
}
