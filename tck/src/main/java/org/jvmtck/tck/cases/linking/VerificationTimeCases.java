package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** When a class is verified, and how long a failure lasts (5.4, 5.4.1). */
final class VerificationTimeCases extends CaseProvider {
  /** A JVM may verify a class along with its user, which then never starts. */
  private static final Outcome REJECTED_TWICE =
      prints(formatCaught(VerifyError.class), formatCaught(VerifyError.class))
          .or(fails(VerifyError.class));

  /** Step 7 of 5.5 may be the first to verify a supertype, and a failure there marks the class. */
  private static final Outcome ERRONEOUS_AFTER =
      prints(formatCaught(VerifyError.class), NoClassDefFoundError.class);

  @Override
  protected void addCases() {
    for (Trigger trigger : Trigger.values()) {
      addVerificationCases(trigger);
    }
    addLinkedSupertypeCases();
    addMissingDuringVerificationCases();
  }

  /** Adds an initializer that prints the class's name, and a method that is ill-typed if faulty. */
  private static ClassBuilder buildUnverifiableClass(ClassBuilder type, boolean defective) {
    return withPrintingInitializer(type)
        .method(
            PUBLIC_STATIC,
            "unused",
            "()I",
            code -> code.op(defective ? FCONST_0 : ICONST_0, IRETURN));
  }

  private void addVerificationCases(Trigger trigger) {
    Function<Boolean, Program> using =
        defective ->
            program(
                buildUnverifiableClass(trigger.buildSubjectClass("C"), defective),
                buildTestClass(
                    loopTwice(
                        printIfCaught(
                            VerifyError.class, runAndPrintDone(trigger.initializeClass("C"))))));
    addInvalid(
        tckCase(VERIFICATION_FAILURE_REMEMBERED, trigger + " twice")
            .citing(VERIFICATION_ERROR_AT_TRIGGER, LINKING_BEFORE_INITIALIZATION),
        REJECTED_TWICE,
        using.apply(true),
        prints("C", DONE, DONE),
        using.apply(false));
  }

  /** A verifier need not load the class, but one that has failed for want of it must fail again. */
  private void addMissingDuringVerificationCases() {
    ClassBuilder user =
        buildScriptClass("User", printText(DONE))
            .method(ACC_STATIC, "up", "(LLate;)LUser;", code -> code.op(ALOAD_0, ARETURN));
    Consumer<Code> run = printIfCaught(NoClassDefFoundError.class, FIRST.rerunScript("User"));
    String failed = formatCaught(NoClassDefFoundError.class);
    add(
        tckCase(
                VERIFICATION_FAILURE_REMEMBERED,
                "a class that turns up after verification missed it")
            .requires(CLASS_LOADERS, REFLECTION),
        prints(failed, failed).or(prints(DONE, DONE)),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.provideClass(user),
                run,
                FIRST.provideClass(classFile("Late").extending("User")),
                run)));
  }

  /** An interface that is initialized with its class. No other has to be verified. */
  private static ClassBuilder buildClassWithCode(boolean defective) {
    return buildUnverifiableClass(interfaceFile("I"), defective)
        .method(ACC_PUBLIC, "m", "()V", appendReturn(doNothing()));
  }

  private void addLinkedSupertypeCases() {
    record Row(String name, Function<Boolean, List<ClassBuilder>> files, Outcome validOutcome) {}
    Supplier<ClassBuilder> c = () -> withPrintingInitializer(classFile("C").constructor());
    ClassBuilder base = classFile("B").constructor();
    for (Row row :
        List.of(
            new Row(
                "the superclass",
                defective ->
                    List.of(
                        buildUnverifiableClass(classFile("B").constructor(), defective),
                        c.get().extending("B")),
                prints("B", "C")),
            new Row(
                "an interface",
                defective ->
                    List.of(
                        buildClassWithCode(defective),
                        base,
                        c.get().extending("B").implementing("I")),
                prints("I", "C")),
            new Row(
                "an indirect interface",
                defective ->
                    List.of(
                        buildClassWithCode(defective),
                        interfaceFile("J").implementing("I"),
                        base,
                        c.get().extending("B").implementing("J")),
                prints("I", "C")),
            new Row(
                "the class itself before its superclass is initialized",
                defective ->
                    List.of(
                        withPrintingInitializer(classFile("B").constructor()),
                        buildUnverifiableClass(
                            classFile("C").extending("B").constructor(), defective)),
                prints("B", "C")))) {
      Function<Boolean, Program> using =
          defective -> {
            List<ClassBuilder> files = new ArrayList<>(row.files.apply(defective));
            files.add(
                buildTestClass(loopTwice(printIfCaught(VerifyError.class, createAndDiscard("C")))));
            return program(files);
          };
      boolean own = row.name.startsWith("the class");
      addInvalid(
          tckCase(
              own ? LINKING_BEFORE_INITIALIZATION : LINKING_SUPERTYPES,
              "verification of " + row.name),
          own ? REJECTED_TWICE : REJECTED_TWICE.or(ERRONEOUS_AFTER),
          using.apply(true),
          row.validOutcome,
          using.apply(false));
    }
  }
}
