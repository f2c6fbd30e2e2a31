package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.ConstraintCases.LOCATION_NAMES;
import static org.jvmtck.tck.cases.linking.ConstraintCases.VIOLATED;
import static org.jvmtck.tck.cases.linking.ConstraintCases.defineOwnX;
import static org.jvmtck.tck.cases.linking.ConstraintCases.delegateX;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * The loading constraints that preparation imposes (5.4.2), in the setting of {@link
 * ConstraintCases}.
 */
final class PreparationCases extends CaseProvider {
  PreparationCases() {
    super(CLASS_LOADERS, REFLECTION);
  }

  @Override
  protected void addCases() {
    for (String location : LOCATION_NAMES) {
      addOverridingCases(
          location, CALL_VIRTUAL.withDescriptor(ConstraintCases.getDescriptor(location)));
    }
    addOwnSupertypeCases();
    addIntermediateMethodCases();
    addNonOverridingCases();
  }

  /** Prepares C of the first loader, whose supertypes A and I belong to the second and third. */
  private static Consumer<Code> prepareClass(ClassBuilder a, ClassBuilder i, ClassBuilder c) {
    return concatSteps(
        SECOND.provideClass(a.constructor()),
        THIRD.provideClass(i),
        FIRST.delegateClass("A", SECOND),
        FIRST.delegateClass("I", THIRD),
        FIRST.runScript(withScript(c.extending("A").implementing("I"), printText(DONE))));
  }

  private void addOverridingCases(String location, MemberAccess method) {
    Function<ClassBuilder, ClassBuilder> with = type -> method.declareMember(type, ACC_PUBLIC);
    Supplier<ClassBuilder> abstractI =
        () -> method.declareMember(interfaceFile("I"), ACC_PUBLIC | ACC_ABSTRACT);
    addConflictCases(
        PREPARATION_OVERRIDE_CONSTRAINT,
        "a class's method whose " + location + " differs",
        FIRST,
        SECOND,
        prepareClass(with.apply(classFile("A")), interfaceFile("I"), with.apply(classFile("C"))));
    addConflictCases(
        PREPARATION_OVERRIDE_CONSTRAINT,
        "an abstract interface method whose " + location + " differs",
        FIRST,
        THIRD,
        prepareClass(classFile("A"), abstractI.get(), with.apply(classFile("C"))));
    addConflictCases(
        PREPARATION_OVERRIDE_CONSTRAINT,
        "a default method whose " + location + " differs",
        FIRST,
        THIRD,
        prepareClass(classFile("A"), with.apply(interfaceFile("I")), with.apply(classFile("C"))));
    addConflictCases(
        PREPARATION_SELECTED_CONSTRAINT,
        "an inherited implementation whose " + location + " differs",
        SECOND,
        THIRD,
        prepareClass(with.apply(classFile("A")), abstractI.get(), classFile("C")));
    if (location.equals("parameter")) {
      Consumer<Code> joining =
          concatSteps(
              SECOND.provideClass(with.apply(interfaceFile("J"))),
              THIRD.provideClass(abstractI.get()),
              FIRST.delegateClass("J", SECOND),
              FIRST.delegateClass("I", THIRD),
              FIRST.provideClass(
                  GET_STATIC.declareMember(
                      interfaceFile("K").implementing("I", "J"), ACC_PUBLIC | ACC_FINAL)),
              FIRST.runScript(
                  buildScriptClass(
                      "User", runAndPrintDone(GET_STATIC.accessMember("K", doNothing())))));
      addConflictCases(
          tckCase(PREPARATION_SELECTED_CONSTRAINT, "an interface that joins two others")
              .since(SE_11),
          SECOND,
          THIRD,
          joining);

      Consumer<Code> overrides =
          prepareClass(with.apply(classFile("A")), interfaceFile("I"), with.apply(classFile("C")));
      add(
          tckCase(CONSTRAINT_ON_RECORDING, "after an override"),
          prints(DONE).then(VIOLATED),
          buildProgramWithLoaders(concatSteps(overrides, defineOwnX(FIRST), defineOwnX(SECOND))));
      Consumer<Code> inherits =
          prepareClass(with.apply(classFile("A")), abstractI.get(), classFile("C"));
      add(
          tckCase(PREPARATION_SELECTED_CONSTRAINT, "the inheriting class itself may differ"),
          prints(DONE),
          buildProgramWithLoaders(
              concatSteps(
                  defineOwnX(FIRST), defineOwnX(SECOND), delegateX(THIRD, SECOND), inherits)));
      Consumer<Code> farAbove =
          SECOND
              .provideClass(with.apply(classFile("Top").constructor()))
              .andThen(
                  prepareClass(
                      classFile("A").extending("Top"),
                      interfaceFile("I"),
                      with.apply(classFile("C"))));
      addConflictCases(
          PREPARATION_OVERRIDE_CONSTRAINT, "a method two classes up", FIRST, SECOND, farAbove);
      Consumer<Code> throughInterface =
          THIRD
              .provideClass(with.apply(interfaceFile("K")))
              .andThen(
                  prepareClass(
                      classFile("A"),
                      interfaceFile("I").implementing("K"),
                      with.apply(classFile("C"))));
      addConflictCases(
          PREPARATION_OVERRIDE_CONSTRAINT,
          "a method of an indirect superinterface",
          FIRST,
          THIRD,
          throughInterface);
      Consumer<Code> byDefault =
          SECOND
              .provideClass(with.apply(interfaceFile("J")))
              .andThen(
                  prepareClass(classFile("A").implementing("J"), abstractI.get(), classFile("C")));
      addConflictCases(
          tckCase(PREPARATION_SELECTED_CONSTRAINT, "a default method of another interface")
              .since(SE_11),
          SECOND,
          THIRD,
          byDefault);
    }
  }

  /** No direct supertype of C shows that it has one of another loader. */
  private void addOwnSupertypeCases() {
    MemberAccess method = CALL_VIRTUAL.withTypeInDescriptor("LX;");
    for (boolean byInterface : List.of(true, false)) {
      ClassBuilder own = byInterface ? interfaceFile("Own") : classFile("Own").constructor();
      ClassBuilder c =
          byInterface ? classFile("C").implementing("Own") : classFile("C").extending("Own");
      addConflictCases(
          PREPARATION_OVERRIDE_CONSTRAINT,
          "an interface method through "
              + (byInterface ? "an interface" : "a class")
              + " of the same loader",
          FIRST,
          SECOND,
          concatSteps(
              SECOND.provideClass(
                  method.declareMember(interfaceFile("I"), ACC_PUBLIC | ACC_ABSTRACT)),
              FIRST.delegateClass("I", SECOND),
              FIRST.provideClass(
                  own.implementing("I"), method.declareMember(c.constructor(), ACC_PUBLIC)),
              FIRST.runScript(buildScriptClass("User", runAndPrintDone(createAndDiscard("C"))))));
    }
  }

  /** The nearest method of the name, or the first interface that has one, is not the only one. */
  private void addIntermediateMethodCases() {
    MemberAccess method = CALL_VIRTUAL.withTypeInDescriptor("LX;");
    record IntermediateClass(String name, int flags) {}
    for (IntermediateClass between :
        List.of(
            new IntermediateClass("package-private", 0),
            new IntermediateClass("private", ACC_PRIVATE),
            new IntermediateClass("static", PUBLIC_STATIC))) {
      addConflictCases(
          PREPARATION_OVERRIDE_CONSTRAINT,
          "a method beyond a " + between.name + " one",
          FIRST,
          SECOND,
          SECOND
              .provideClass(method.declareMember(classFile("Top").constructor(), ACC_PUBLIC))
              .andThen(
                  prepareClass(
                      method.declareMemberWith(classFile("A").extending("Top"), between.flags),
                      interfaceFile("I"),
                      method.declareMember(classFile("C"), ACC_PUBLIC))));
    }
    addConflictCases(
        PREPARATION_OVERRIDE_CONSTRAINT,
        "an interface method beyond a package-private one",
        FIRST,
        SECOND,
        concatSteps(
            SECOND.provideClass(
                method.declareMember(interfaceFile("J"), ACC_PUBLIC | ACC_ABSTRACT)),
            prepareClass(
                method.declareMember(classFile("A").implementing("J"), 0),
                interfaceFile("I"),
                method.declareMember(classFile("C"), ACC_PUBLIC))));
    for (UserLoader other : List.of(SECOND, THIRD)) {
      addConflictCases(
          PREPARATION_OVERRIDE_CONSTRAINT,
          "the " + (other.equals(SECOND) ? "inherited" : "direct") + " one of two interfaces",
          FIRST,
          other,
          concatSteps(
              SECOND.provideClass(
                  method.declareMember(interfaceFile("J"), ACC_PUBLIC | ACC_ABSTRACT)),
              prepareClass(
                  classFile("A").implementing("J"),
                  method.declareMember(interfaceFile("I"), ACC_PUBLIC | ACC_ABSTRACT),
                  method.declareMember(classFile("C"), ACC_PUBLIC))));
    }
    addConflictCases(
        PREPARATION_SELECTED_CONSTRAINT,
        "an implementation for an interface that has supertypes",
        SECOND,
        THIRD,
        concatSteps(
            THIRD.provideClass(method.declareMember(interfaceFile("K"), ACC_PUBLIC | ACC_ABSTRACT)),
            prepareClass(
                method.declareMember(classFile("A"), ACC_PUBLIC),
                interfaceFile("I").implementing("K"),
                classFile("C"))));
  }

  private void addConflictCases(
      Clause clause, String name, UserLoader one, UserLoader other, Consumer<Code> steps) {
    addConflictCases(tckCase(clause, name), one, other, steps);
  }

  private void addConflictCases(
      CaseBuilder builder, UserLoader one, UserLoader other, Consumer<Code> steps) {
    addInvalid(
        builder,
        VIOLATED,
        buildProgramWithLoaders(concatSteps(defineOwnX(one), defineOwnX(other), steps)),
        buildProgramWithLoaders(concatSteps(defineOwnX(one), delegateX(other, one), steps)));
  }

  private void addNonOverridingCases() {
    record Row(String name, MemberAccess method, int upper, int lower) {}
    MemberAccess method = CALL_VIRTUAL.withTypeInDescriptor("LX;");
    for (Row row :
        List.of(
            new Row("a private method above", method, ACC_PRIVATE, ACC_PUBLIC),
            new Row("a private method below", method, ACC_PUBLIC, ACC_PRIVATE),
            new Row("a package-private method above", method, 0, ACC_PUBLIC),
            new Row("a static method above", method, PUBLIC_STATIC, ACC_PUBLIC),
            new Row("a static method below", method, ACC_PUBLIC, PUBLIC_STATIC),
            new Row(
                "a hidden field", GET_FIELD.withTypeInDescriptor("LX;"), ACC_PUBLIC, ACC_PUBLIC),
            new Row(
                "a constructor", CONSTRUCT.withTypeInDescriptor("LX;"), ACC_PUBLIC, ACC_PUBLIC))) {
      ClassBuilder c =
          row.method.isConstructor()
              ? classFile("C")
                  .method(
                      ACC_PRIVATE,
                      "<init>",
                      "(LX;)V",
                      appendReturn(
                          code -> code.op(ALOAD_0).invoke(INVOKESPECIAL, "A", "<init>", "()V")))
              : row.method.declareMemberWith(classFile("C"), row.lower);
      ClassBuilder a = row.method.declareMemberWith(classFile("A"), row.upper);
      add(
          tckCase(PREPARATION_OVERRIDE_CONSTRAINT, row.name + " imposes nothing"),
          prints(DONE),
          buildProgramWithLoaders(
              concatSteps(
                  defineOwnX(FIRST), defineOwnX(SECOND), prepareClass(a, interfaceFile("I"), c))));
    }
  }
}
