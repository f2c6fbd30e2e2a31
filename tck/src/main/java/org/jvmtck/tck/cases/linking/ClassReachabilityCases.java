package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.*;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.HEAP_IS_RECLAIMED;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.HiddenClassCases.defineThroughLookup;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.linking.WeakReferenceProbe.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A class lives as long as anything that can still lead to it, and so does all that it holds
 * (2.5.3). See {@link ReachabilityCases}.
 */
final class ClassReachabilityCases extends CaseProvider {
  private static final String CLASS = "java/lang/Class";
  private static final String HOLDER = "Holder";

  ClassReachabilityCases() {
    super(WEAK_REFERENCES, CORE_LIBRARY);
  }

  @Override
  protected void addCases() {
    addOrdinaryClassCases();
    addHiddenClassCases();
    addSignerCases();
    Consumer<Code> arrayClass = code -> code.push(0).type(ANEWARRAY, TEST).then(pushClassOf());
    add(
        tckCase(HEAP_IS_RECLAIMED, "an array class keeps its Class while it has no instance"),
        prints(SAME),
        buildTestClass(
            concatSteps(
                arrayClass,
                storeReference(),
                popValue(),
                collectGarbage(),
                arrayClass,
                compareReferent())),
        StaticHolder.buildHolderClass());
  }

  private void addOrdinaryClassCases() {
    addStaticFieldCases(
        "an instance", FIRST.loadNamedClass(HOLDER).andThen(instantiateClass()), doNothing());
    addStaticFieldCases("its Class", FIRST.loadNamedClass(HOLDER), instantiateClass());
    addStaticFieldCases(
        "its loader",
        FIRST.pushLoader(),
        code ->
            code.local(ASTORE, FIRST.local())
                .then(FIRST.loadNamedClass(HOLDER))
                .then(instantiateClass()));
    addStaticFieldCases(
        "an empty array of it",
        FIRST.loadNamedClass(HOLDER).andThen(ClassReachabilityCases::emitEmptyArray),
        pushElement());
    addStaticFieldCases(
        "an instance of a subclass from another loader",
        concatSteps(
            SECOND.delegateClass(HOLDER, FIRST),
            SECOND.provideClass(classFile("Heir").extending(HOLDER).constructor()),
            SECOND.loadNamedClass("Heir"),
            instantiateClass(),
            SECOND.setLoadResult(HOLDER, pushNull())),
        doNothing());
    add(
        beginCase("a superclass that no instruction has named yet"),
        prints(SAME),
        buildTestClass(
            concatSteps(
                callStatic("Heir", "touch"),
                collectGarbage(),
                createInstance(HOLDER),
                ClassReachabilityCases::emitRunCall)),
        withStaticMethod(classFile("Heir").extending(HOLDER), "touch", doNothing()),
        buildHolderClass(doNothing()),
        StaticHolder.buildHolderClass());
    add(
        beginCase("a class that is held by a running method").requires(CLASS_LOADERS, REFLECTION),
        prints(SAME),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.provideClass(
                    buildHolderClass(
                        concatSteps(code -> code.op(ACONST_NULL, ASTORE_0), collectGarbage()))),
                FIRST.loadNamedClass(HOLDER),
                instantiateClass(),
                ClassReachabilityCases::emitLoaderChurn,
                ClassReachabilityCases::emitRunCall),
            StaticHolder.buildHolderClass()));
  }

  /**
   * The object is in a static field of a class, and the case drops all its loaders.
   *
   * @param link pushes the one object that the case keeps
   * @param toInstance turns that into an instance of the class
   */
  private void addStaticFieldCases(String path, Consumer<Code> link, Consumer<Code> toInstance) {
    add(
        beginCase("a class that is held by " + path).requires(CLASS_LOADERS, REFLECTION),
        prints(SAME, SAME),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.runScript(buildHolderClass(doNothing())),
                link,
                ClassReachabilityCases::emitLoaderChurn,
                collectGarbage(),
                toInstance,
                ClassReachabilityCases::emitRunCall),
            StaticHolder.buildHolderClass()));
  }

  /** No loader holds a hidden class, so each other path to it has to be followed. */
  private void addHiddenClassCases() {
    Consumer<Code> classOfLookup =
        queryReference(HANDLES + "$Lookup", "lookupClass", CLASS_DESCRIPTOR);
    addHiddenStaticFieldCases(
        "an instance", classOfLookup.andThen(instantiateClass()), doNothing());
    addHiddenStaticFieldCases("its Class", classOfLookup, instantiateClass());
    addHiddenStaticFieldCases(
        "an empty array of it",
        classOfLookup.andThen(ClassReachabilityCases::emitEmptyArray),
        pushElement());
    addHiddenStaticFieldCases(
        "a member of its nest",
        defineThroughLookup(classFile("Member"), true, "NESTMATE").andThen(classOfLookup),
        queryReference(CLASS, "getNestHost", CLASS_DESCRIPTOR).andThen(instantiateClass()));
  }

  /**
   * As {@link #addStaticFieldCases}, but the link starts with the hidden class's lookup on the
   * stack.
   */
  private void addHiddenStaticFieldCases(
      String path, Consumer<Code> link, Consumer<Code> toInstance) {
    add(
        beginCase("a hidden class that is held by " + path)
            .since(Edition.SE_17)
            .requires(HIDDEN_CLASSES, REFLECTION),
        prints(SAME),
        buildTestClass(
            concatSteps(
                code -> code.invoke(INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP_DESCRIPTOR),
                defineThroughLookup(buildHolderClass(doNothing()), true),
                link,
                collectGarbage(),
                toInstance,
                ClassReachabilityCases::emitRunCall)),
        StaticHolder.buildHolderClass());
  }

  /** A JVM tends to keep them outside the heap. One that keeps none at all is not at fault here. */
  private void addSignerCases() {
    String signers = "[" + OBJECT_DESCRIPTOR;
    Consumer<Code> signing =
        code -> {
          code.op(ALOAD_0).then(pushClass(TEST)).push(1).type(ANEWARRAY, OBJECT);
          code.op(DUP, ICONST_0).then(createReference(OBJECT)).op(AASTORE);
          code.invoke(
              INVOKEVIRTUAL, "Signer", "setSigners", "(" + CLASS_DESCRIPTOR + signers + ")V");
        };
    Consumer<Code> looking =
        code -> {
          code.then(createAndDiscard("Signer")).then(collectGarbage());
          code.then(pushClass(TEST)).then(queryReference(CLASS, "getSigners", signers));
          code.op(DUP).jump(IFNULL, "none").op(ICONST_0, AALOAD).then(compareReferent()).op(RETURN);
          code.label("none").op(POP);
        };
    add(
        beginCase("the signers of a class").requires(CLASS_LOADERS, REFLECTION),
        prints(SAME).or(prints("no signers")),
        buildTestClass(
            tryCatch(LinkageError.class, looking, popValue()).andThen(printText("no signers"))),
        withConstructor(classFile("Signer"), "java/lang/ClassLoader", signing),
        StaticHolder.buildHolderClass());
  }

  /** A script that takes these steps, and then looks at the watched object in its static field. */
  private static ClassBuilder buildHolderClass(Consumer<Code> steps) {
    return buildScriptClass(
            HOLDER,
            code ->
                code.then(steps)
                    .field(GETSTATIC, HOLDER, "kept", OBJECT_DESCRIPTOR)
                    .then(compareReferent()))
        .field(PUBLIC_STATIC, "kept", OBJECT_DESCRIPTOR)
        .initializer(
            appendReturn(code ->
                code.then(createReference(OBJECT))
                    .field(PUTSTATIC, HOLDER, "kept", OBJECT_DESCRIPTOR)));
  }

  private static void emitLoaderChurn(Code code) {
    code.op(ACONST_NULL, ASTORE_1, ACONST_NULL, ASTORE_2);
  }

  private static void emitRunCall(Code code) {
    code.type(CHECKCAST, "java/lang/Runnable")
        .invoke(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V");
  }

  private static Consumer<Code> instantiateClass() {
    return queryReference(CLASS, "newInstance", OBJECT_DESCRIPTOR);
  }

  private static Consumer<Code> pushClassOf() {
    return queryReference(OBJECT, "getClass", CLASS_DESCRIPTOR);
  }

  /** Pops a Class and pushes an empty array of it. */
  private static void emitEmptyArray(Code code) {
    code.push(0)
        .invoke(
            INVOKESTATIC,
            "java/lang/reflect/Array",
            "newInstance",
            "(" + CLASS_DESCRIPTOR + "I)" + OBJECT_DESCRIPTOR);
  }

  /** Pops an array and pushes a new instance of its component type. */
  private static Consumer<Code> pushElement() {
    return concatSteps(
        pushClassOf(),
        queryReference(CLASS, "getComponentType", CLASS_DESCRIPTOR),
        instantiateClass());
  }
}
