package org.jvmtck.tck.cases.linking;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Loading constraints (5.3.4), as resolution imposes them. Two loaders each have a class X, unless
 * one delegates to the other. A JVM may load early, so X is offered only at the moment when the
 * case wants it loaded.
 */
final class ConstraintCases extends CaseProvider {
  private static final String X = "X";
  private static final String OWNER = "Owner";

  /** 5.4.3 admits any subclass for a violation. These are the ones that could be taken to fit. */
  static final Outcome VIOLATED =
      fails(
          LinkageError.class,
          IncompatibleClassChangeError.class,
          IllegalAccessError.class,
          NoClassDefFoundError.class,
          VerifyError.class);

  /** Every place where a method's descriptor can mention X. */
  private static final Map<String, String> LOCATIONS =
      Map.of(
          "parameter", "(LX;)V",
          "last parameter", "(IJLjava/lang/String;[DLX;)V",
          "array parameter", "([[LX;)V",
          "result", "()LX;",
          "array result", "(Ljava/lang/Object;)[LX;");

  static final List<String> LOCATION_NAMES = LOCATIONS.keySet().stream().sorted().toList();

  ConstraintCases() {
    super(CLASS_LOADERS, REFLECTION);
  }

  @Override
  protected void addCases() {
    for (MemberAccess use : ALL_USES) {
      if (use.isField()) {
        addResolutionCases(use.withDescriptor("LX;"), "type");
        addResolutionCases(use.withDescriptor("[[LX;"), "array type");
      } else {
        for (String location : use.isConstructor() ? List.of("parameter") : LOCATION_NAMES) {
          addResolutionCases(use.withDescriptor(getDescriptor(location)), location);
        }
      }
      addTimingCases(use.withTypeInDescriptor("LX;"));
      if (!use.isConstructor() && !use.equals(CALL_INTERFACE_STATIC)) {
        addInheritedMemberCases(use.withTypeInDescriptor("LX;"));
      }
    }

    for (MemberAccess use : List.of(GET_STATIC, CALL_STATIC, CALL_VIRTUAL)) {
      addHandleCases(use.withTypeInDescriptor("LX;"));
    }
    addSuperCallCases();
    addChainCases();
    addRetractionCases();
    addSelfContradictionCases();
  }

  static String getDescriptor(String location) {
    return requireNonNull(LOCATIONS.get(location));
  }

  static Consumer<Code> defineOwnX(UserLoader loader) {
    return loader.provideClass(classFile(X)).andThen(loader.loadNamedClass(X)).andThen(popValue());
  }

  /** Has the JVM record that one loader initiates the other's X. */
  static Consumer<Code> delegateX(UserLoader loader, UserLoader definer) {
    return loader
        .delegateClass(X, definer)
        .andThen(loader.runScript(buildScriptClass("Recorder", pushClass(X).andThen(popValue()))));
  }

  /** The owner, and a class of its loader to be the receiver. */
  private static Consumer<Code> defineOwner(UserLoader definer, UserLoader user, MemberAccess use) {
    return concatSteps(
        definer.provideClass(
            use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC),
            use.buildSubtypeClass("Sub", OWNER)),
        user.delegateClass(OWNER, definer),
        user.delegateClass("Sub", definer));
  }

  private static ClassBuilder buildUserClass(MemberAccess use) {
    return buildScriptClass(
        "User", runAndPrintDone(use.accessMember(OWNER, createInstance("Sub"))));
  }

  private static Consumer<Code> runUser(MemberAccess use) {
    return defineOwner(SECOND, FIRST, use).andThen(FIRST.runScript(buildUserClass(use)));
  }

  private static Clause getClause(MemberAccess use) {
    return use.selectByKind(FIELD_CONSTRAINT, METHOD_CONSTRAINT, INTERFACE_METHOD_CONSTRAINT);
  }

  private void addResolutionCases(MemberAccess use, String location) {
    add(
        tckCase(getClause(use), use + " whose " + location + " differs"),
        VIOLATED,
        buildProgramWithLoaders(concatSteps(defineOwnX(FIRST), defineOwnX(SECOND), runUser(use))));
  }

  /** The member of a handle is resolved as an instruction's is (5.4.3.5), constraints and all. */
  private void addHandleCases(MemberAccess use) {
    Consumer<Code> resolving =
        defineOwner(SECOND, FIRST, use)
            .andThen(
                FIRST.runScript(
                    buildScriptClass("User", runAndPrintDone(use.resolveHandle(OWNER)))));
    add(
        tckCase(getClause(use), "a handle for " + use + " where the loaders differ")
            .requires(METHOD_HANDLES),
        VIOLATED,
        buildProgramWithLoaders(concatSteps(defineOwnX(FIRST), defineOwnX(SECOND), resolving)));
  }

  /** The subclass does not override the method, so only its call imposes the constraint. */
  private void addSuperCallCases() {
    MemberAccess use = CALL_SPECIAL.withTypeInDescriptor("LX;");
    ClassBuilder user =
        withScript(
            classFile("User").extending(OWNER),
            runAndPrintDone(use.accessMember(OWNER, code -> code.op(ALOAD_0))));
    add(
        tckCase(METHOD_CONSTRAINT, use + " whose parameter differs"),
        VIOLATED,
        buildProgramWithLoaders(
            concatSteps(
                defineOwnX(FIRST),
                defineOwnX(SECOND),
                defineOwner(SECOND, FIRST, use),
                FIRST.runScript(user))));
  }

  private void addTimingCases(MemberAccess use) {
    add(
        tckCase(getClause(use), use + " where the loaders agree"),
        prints(DONE),
        buildProgramWithLoaders(
            concatSteps(defineOwnX(SECOND), delegateX(FIRST, SECOND), runUser(use))));
    for (UserLoader early : List.of(FIRST, SECOND)) {
      UserLoader late = early.equals(FIRST) ? SECOND : FIRST;
      String name = use + (early.equals(FIRST) ? " after the user's X" : " after the owner's X");
      add(
          tckCase(CONSTRAINT_ON_RECORDING, name + " and before the other"),
          prints(DONE).then(VIOLATED),
          buildProgramWithLoaders(concatSteps(defineOwnX(early), runUser(use), defineOwnX(late))));
    }
    add(
        tckCase(CONSTRAINT_NEEDS_BOTH, use + " before either X"),
        prints(DONE, "one loaded", formatCaught(LinkageError.class)),
        buildProgramWithLoaders(
            concatSteps(
                runUser(use),
                defineOwnX(FIRST),
                printText("one loaded"),
                printIfCaught(LinkageError.class, defineOwnX(SECOND)))));
  }

  /** The constraint is with the loader of the declarer, not that of the class named. */
  private void addInheritedMemberCases(MemberAccess use) {
    ClassBuilder named =
        use.viaInterface()
            ? interfaceFile("Named").implementing(OWNER)
            : use.buildSubtypeClass("Named", OWNER);
    Consumer<Code> through =
        concatSteps(
            SECOND.provideClass(use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC)),
            THIRD.delegateClass(OWNER, SECOND),
            THIRD.provideClass(named, use.buildSubtypeClass("Sub", "Named")),
            FIRST.delegateClass("Named", THIRD),
            FIRST.delegateClass("Sub", THIRD),
            FIRST.runScript(
                buildScriptClass(
                    "User", runAndPrintDone(use.accessMember("Named", createInstance("Sub"))))));
    add(
        tckCase(getClause(use), use + " where only the declarer differs"),
        VIOLATED,
        buildProgramWithLoaders(
            concatSteps(defineOwnX(FIRST), defineOwnX(SECOND), delegateX(THIRD, FIRST), through)));
    add(
        tckCase(getClause(use), use + " where only the class named differs"),
        prints(DONE),
        buildProgramWithLoaders(
            concatSteps(defineOwnX(SECOND), delegateX(FIRST, SECOND), defineOwnX(THIRD), through)));
  }

  /** Imposes that X is the same for both loaders, through classes named after the pair. */
  private static Consumer<Code> imposeConstraint(
      UserLoader user, UserLoader definer, String suffix) {
    MemberAccess use = GET_STATIC.withTypeInDescriptor("LX;");
    String owner = OWNER + user.local() + definer.local() + suffix;
    return concatSteps(
        definer.provideClass(use.declareMember(classFile(owner), ACC_PUBLIC)),
        user.delegateClass(owner, definer),
        user.runScript(buildScriptClass("UserOf" + owner, use.accessMember(owner, doNothing()))));
  }

  private static Consumer<Code> imposeConstraint(UserLoader user, UserLoader definer) {
    return imposeConstraint(user, definer, "");
  }

  private void addChainCases() {
    Outcome rejected = prints(DONE, formatCaught(LinkageError.class));
    Function<Consumer<Code>, Consumer<Code>> last =
        step -> printText(DONE).andThen(printIfCaught(LinkageError.class, step));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "loading at both ends of a chain"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                imposeConstraint(SECOND, THIRD),
                defineOwnX(FIRST),
                last.apply(defineOwnX(THIRD)))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "two users of one owner"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                imposeConstraint(THIRD, SECOND),
                defineOwnX(THIRD),
                last.apply(defineOwnX(FIRST)))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "the link that joins two loaded ends"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                defineOwnX(FIRST),
                defineOwnX(THIRD),
                imposeConstraint(FIRST, SECOND),
                last.apply(imposeConstraint(SECOND, THIRD)))));
    UserLoader fourth = new UserLoader(4);
    Consumer<Code> pairs =
        concatSteps(
            fourth::emitCreateLoader,
            imposeConstraint(FIRST, SECOND),
            imposeConstraint(THIRD, fourth));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "two pairs are joined and then loaded"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                pairs,
                imposeConstraint(SECOND, THIRD),
                defineOwnX(FIRST),
                last.apply(defineOwnX(fourth)))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "a loaded pair is joined to another"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                pairs,
                defineOwnX(fourth),
                imposeConstraint(SECOND, THIRD),
                last.apply(defineOwnX(FIRST)))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "two loaded pairs are joined"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                pairs,
                defineOwnX(FIRST),
                defineOwnX(fourth),
                last.apply(imposeConstraint(SECOND, THIRD)))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "separate pairs stay apart"),
        prints(DONE),
        buildProgramWithLoaders(
            concatSteps(pairs, defineOwnX(FIRST), defineOwnX(fourth), printText(DONE))));
    add(
        tckCase(CONSTRAINT_ON_RECORDING, "a class found by delegation"),
        VIOLATED,
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                defineOwnX(SECOND),
                defineOwnX(THIRD),
                delegateX(FIRST, THIRD),
                printText(DONE))));
    add(
        tckCase(CONSTRAINT_TRANSITIVE, "a ring of three loaders"),
        rejected,
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                imposeConstraint(SECOND, THIRD),
                imposeConstraint(THIRD, FIRST),
                defineOwnX(SECOND),
                last.apply(defineOwnX(FIRST)))));
    add(
        tckCase(CONSTRAINT_ON_RECORDING, "another name is free"),
        prints(DONE),
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                FIRST.defineClass(classFile("Y")),
                SECOND.defineClass(classFile("Y")),
                printText(DONE))));
  }

  /**
   * No constraint is imposed, but the relation is reflexive: one loader has one class of a name.
   */
  private void addSelfContradictionCases() {
    Function<Consumer<Code>, Program> answering =
        answer ->
            buildProgramWithLoaders(
                concatSteps(
                    FIRST.pushLoader(),
                    StaticHolder::emitStore,
                    FIRST.setLoadResult(X, createInstance("Fickle")),
                    FIRST.runScript(
                        buildScriptClass(
                            "User", runAndPrintDone(pushClass(X).andThen(popValue()))))),
                UserLoader.buildPrintingClass(
                    "Fickle", StaticHolder.defineWithStoredLookup(classFile(X)).andThen(answer)),
                classFile(X),
                StaticHolder.buildHolderClass());
    addInvalid(
        tckCase(
            CONSTRAINT_ON_RECORDING, "a loader defines one class and answers with its namesake"),
        VIOLATED,
        answering.apply(pushClass(X)),
        answering.apply(doNothing()));
  }

  private void addRetractionCases() {
    add(
        tckCase(CONSTRAINT_RETRACTED, "a refused link does not bind"),
        prints(formatCaught(LinkageError.class), DONE),
        buildProgramWithLoaders(
            concatSteps(
                defineOwnX(FIRST),
                defineOwnX(THIRD),
                imposeConstraint(FIRST, SECOND),
                printIfCaught(LinkageError.class, imposeConstraint(SECOND, THIRD)),
                delegateX(SECOND, FIRST),
                imposeConstraint(FIRST, SECOND, "Again"),
                printText(DONE))));
    add(
        tckCase(CONSTRAINT_RECORD_RETRACTED, "the loader is asked again and agrees"),
        prints(formatCaught(LinkageError.class), DONE),
        buildProgramWithLoaders(
            concatSteps(
                imposeConstraint(FIRST, SECOND),
                defineOwnX(SECOND),
                printIfCaught(LinkageError.class, defineOwnX(FIRST)),
                delegateX(FIRST, SECOND),
                printText(DONE))));
  }
}
