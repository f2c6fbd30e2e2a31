package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Who may store to a final field, and from where. */
final class FinalFieldCases extends CaseProvider {
  private static final String OWNER = "Owner";
  private static final Outcome REJECTED = fails(IllegalAccessError.class);

  @Override
  protected void addCases() {
    for (FieldKind kind : FieldKind.values()) {
      addOwnFinalCases(kind);
      addOtherClassFinalCases(kind);
    }
    addUnusualStoreCases();
  }

  /** Takes the steps in the one kind of method that may set a final field of this kind. */
  private static ClassBuilder buildInitializingClass(
      FieldKind kind, ClassBuilder type, String superclass, Consumer<Code> steps) {
    return kind == FieldKind.INSTANCE
        ? withConstructor(type, superclass, steps)
        : type.constructor().initializer(appendReturn(steps));
  }

  private static ClassBuilder withFinal(FieldKind kind, int version) {
    return classFile(OWNER).version(version).field(ACC_PUBLIC | ACC_FINAL | kind.flag, "f", "I");
  }

  private void addOwnFinalCases(FieldKind kind) {
    Consumer<Code> first = kind.storeField(OWNER, "f", "I", 1);
    Consumer<Code> second = kind.storeField(OWNER, "f", "I", 2);
    Consumer<Code> print = kind.printField(OWNER, "f", "I");
    Clause outside = kind.selectClause(PUTFIELD_FINAL_OUTSIDE_INIT, PUTSTATIC_FINAL_OUTSIDE_CLINIT);
    Consumer<Code> callSet = code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, OWNER, "set", "()V");
    for (int version : List.of(52, 53)) {
      add(
          kind.selectClause(PUTFIELD_FINAL_IN_INIT, PUTSTATIC_FINAL_IN_CLINIT),
          "set twice in version " + version,
          prints(1, 2),
          buildInitializingClass(
              kind, withFinal(kind, version), OBJECT, concatSteps(first, print, second)),
          FieldKind.buildTestClass(OWNER, print));
    }
    Function<Integer, ClassBuilder> setter =
        version ->
            buildInitializingClass(kind, withFinal(kind, version), OBJECT, first)
                .method(ACC_PUBLIC, "set", "()V", appendReturn(second));
    add(
        outside,
        "a method in version 52",
        prints(2).or(prints(formatCaught(IllegalAccessError.class), 1)),
        setter.apply(52),
        FieldKind.buildTestClass(
            OWNER, printIfCaught(IllegalAccessError.class, callSet).andThen(print)));
    for (int version : List.of(53, 61)) {
      add(
          outside,
          "a method in version " + version + " after the entry was used to initialize",
          REJECTED.then(REJECTED).then(prints(1)),
          setter.apply(version),
          FieldKind.buildTestClass(OWNER, loopTwice(tryAndPrintError(callSet)).andThen(print)));
    }
    Consumer<Code> viaHelper = kind == FieldKind.INSTANCE ? callSet : callStatic(OWNER, "set");
    add(
        outside,
        "a method called while initializing",
        REJECTED,
        buildInitializingClass(kind, withFinal(kind, 53), OBJECT, viaHelper)
            .method(ACC_PRIVATE | kind.flag, "set", "()V", appendReturn(second)),
        FieldKind.buildTestClass(OWNER, print));
    ClassBuilder crossed =
        kind == FieldKind.INSTANCE
            ? withFinal(kind, 53)
                .constructor()
                .initializer(appendReturn(code -> code.construct(OWNER).op(ASTORE_0).then(first)))
            : withConstructor(withFinal(kind, 53), OBJECT, first);
    add(
        outside,
        "the other kind of initialization method",
        REJECTED,
        crossed,
        FieldKind.buildTestClass(OWNER, print));
  }

  private void addOtherClassFinalCases(FieldKind kind) {
    Clause clause = kind.selectClause(PUTFIELD_FINAL_OTHER_CLASS, PUTSTATIC_FINAL_OTHER_CLASS);
    for (int version : List.of(45, 52, 53)) {
      Consumer<Code> print = kind.printField(OWNER, "f", "I");
      add(
          clause,
          "a stranger in version " + version + " after reading the field",
          prints(0).then(REJECTED).then(prints(0)),
          withFinal(kind, version).constructor(),
          FieldKind.buildTestClass(
                  OWNER,
                  concatSteps(print, tryAndPrintError(kind.storeField(OWNER, "f", "I", 1)), print))
              .version(version));
      for (String named : List.of(OWNER, "Sub")) {
        add(
            clause,
            "a subclass in version " + version + " initializes it through " + named,
            REJECTED,
            withFinal(kind, version).constructor(),
            buildInitializingClass(
                kind,
                classFile("Sub").version(version).extending(OWNER),
                OWNER,
                kind.storeField(named, "f", "I", 1)),
            FieldKind.buildTestClass("Sub", print));
      }
    }
    add(
        clause,
        "a nestmate",
        REJECTED,
        withFinal(kind, 55).constructor().nestMembers("Sub"),
        buildInitializingClass(
            kind,
            classFile("Sub").version(55).nestHost(OWNER).extending(OWNER),
            OWNER,
            kind.storeField(OWNER, "f", "I", 1)),
        FieldKind.buildTestClass("Sub", printText(DONE)));
    add(
        kind.selectClause(PUTFIELD_FINAL_IN_INIT, PUTSTATIC_FINAL_IN_CLINIT),
        "through the name of a subclass",
        prints(DONE),
        buildInitializingClass(
            kind,
            withFinal(kind, 53),
            OBJECT,
            code ->
                code.then(
                        kind == FieldKind.INSTANCE
                            ? inner -> inner.op(ALOAD_0).type(CHECKCAST, "Sub")
                            : doNothing())
                    .push(1)
                    .field(kind.put, "Sub", "f", "I")),
        classFile("Sub").extending(OWNER).constructor(),
        FieldKind.buildTestClass("Sub", printText(DONE)));
  }

  private void addUnusualStoreCases() {
    FieldKind kind = FieldKind.INSTANCE;
    add(
        PUTFIELD_FINAL_IN_INIT,
        "of another instance",
        prints(9),
        withFinal(kind, 53)
            .constructor()
            .method(
                ACC_PUBLIC,
                "<init>",
                "(LOwner;)V",
                appendReturn(code ->
                    code.op(ALOAD_0)
                        .invoke(INVOKESPECIAL, OBJECT, "<init>", "()V")
                        .op(ALOAD_1)
                        .push(9)
                        .field(PUTFIELD, OWNER, "f", "I"))),
        FieldKind.buildTestClass(
            OWNER,
            code ->
                code.type(NEW, OWNER)
                    .op(ALOAD_0)
                    .invoke(INVOKESPECIAL, OWNER, "<init>", "(LOwner;)V")
                    .then(kind.printField(OWNER, "f", "I"))));
    add(
        PUTFIELD_FINAL_IN_INIT,
        "before the constructor of the superclass",
        prints(9),
        withFinal(kind, 52)
            .method(
                ACC_PUBLIC,
                "<init>",
                "()V",
                appendReturn(
                    kind.storeField(OWNER, "f", "I", 9)
                        .andThen(code ->
                            code.op(ALOAD_0).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V")))),
        FieldKind.buildTestClass(OWNER, kind.printField(OWNER, "f", "I")));
    add(
        PUTFIELD_FINAL_OTHER_CLASS,
        "before null is noticed",
        REJECTED,
        withFinal(kind, 52),
        buildTestClass(code -> code.op(ACONST_NULL).push(1).field(PUTFIELD, OWNER, "f", "I")));
    add(
        PUTSTATIC_FINAL_OTHER_CLASS,
        "though the initializer would fail",
        REJECTED,
        withThrowingInitializer(withFinal(FieldKind.CLASS, 52)),
        buildTestClass(FieldKind.CLASS.storeField(OWNER, "f", "I", 1)));
    add(
        PUTSTATIC_FINAL_OUTSIDE_CLINIT,
        "a static method of the interface",
        REJECTED,
        withEntryPoint(
            interfaceFile(OWNER).version(53).field(PUBLIC_STATIC | ACC_FINAL, "f", "I"),
            runAndPrintDone(FieldKind.CLASS.storeField(OWNER, "f", "I", 1))));
  }
}
