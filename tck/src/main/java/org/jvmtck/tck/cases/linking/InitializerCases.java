package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which method is the initializer, and what it sees of its own class (2.9.2, 5.5). */
final class InitializerCases extends CaseProvider {
  private static final int CONSTANT = PUBLIC_STATIC | ACC_FINAL;

  @Override
  protected void addCases() {
    addRecursionCases();
    addConstantValueCases();
    addOldInitializerCases();
  }

  private void addRecursionCases() {
    Function<String, ClassBuilder> holder = name -> classFile(name).field(PUBLIC_STATIC, "x", "I");
    add(
        tckCase(GETSTATIC_INITIALIZES, "one initializer runs in the middle of another")
            .citing(INITIALIZE_DECLARER),
        prints("A starts", "B", 5, "A ends", 0),
        holder
            .apply("A")
            .initializer(
                appendReturn(
                    concatSteps(
                        printText("A starts"), printStatic("B", "x", "I"), printText("A ends")))),
        holder.apply("B").initializer(appendReturn(printText("B").andThen(setStaticInt("B", 5)))),
        buildTestClass(printStatic("A", "x", "I")));
    add(
        INITIALIZE_RECURSIVE,
        "two classes that need each other",
        prints(1, 2, 3),
        holder
            .apply("A")
            .initializer(
                appendReturn(
                    concatSteps(
                        setStaticInt("A", 1), printStatic("B", "x", "I"), setStaticInt("A", 3)))),
        holder
            .apply("B")
            .initializer(appendReturn(printStatic("A", "x", "I").andThen(setStaticInt("B", 2)))),
        buildTestClass(printStatic("A", "x", "I")));
    for (String first : List.of("B", "C")) {
      add(
          tckCase(
                  INITIALIZE_RECURSIVE,
                  "a superclass reads its subclass when " + first + " is used first")
              .citing(INITIALIZE_SUPERCLASS),
          first.equals("B") ? prints("C", 2, DONE) : prints(0, "C", DONE),
          classFile("B").constructor().initializer(appendReturn(printStatic("C", "x", "I"))),
          holder
              .apply("C")
              .extending("B")
              .constructor()
              .initializer(appendReturn(printText("C").andThen(setStaticInt("C", 2)))),
          buildTestClass(runAndPrintDone(createAndDiscard(first))));
    }
  }

  private void addConstantValueCases() {
    for (Sample sample : Sample.ALL) {
      Consumer<Code> print = printStatic("C", "f", sample.descriptor());
      Supplier<ClassBuilder> holder =
          () -> classFile("C").field(CONSTANT, "f", sample.descriptor(), sample.value());
      add(
          INITIALIZE_CONSTANT_VALUES,
          "a " + sample + " with no initializer",
          prints(sample.value()),
          holder.get(),
          buildTestClass(print));
      add(
          INITIALIZE_CONSTANT_VALUES,
          "a " + sample + " is set before the initializer of the superclass",
          prints(sample.value(), sample.value(), sample.value()),
          classFile("B").initializer(appendReturn(print)),
          holder.get().extending("B").initializer(appendReturn(print)),
          buildTestClass(print));
    }
    for (int flags : List.of(PUBLIC_STATIC, CONSTANT)) {
      add(
          INITIALIZE_CONSTANT_VALUES,
          "the initializer overwrites that of a "
              + (flags == CONSTANT ? "final" : "non-final")
              + " field",
          prints(7, 8),
          classFile("C")
              .field(flags, "x", "I", 7)
              .initializer(appendReturn(printStatic("C", "x", "I").andThen(setStaticInt("C", 8)))),
          buildTestClass(printStatic("C", "x", "I")));
    }
    add(
        INITIALIZE_CONSTANT_VALUES,
        "it is not set again for a subclass",
        prints(8),
        classFile("B").constructor().field(PUBLIC_STATIC, "x", "I", 7),
        classFile("C").extending("B").constructor(),
        buildTestClass(
            concatSteps(setStaticInt("B", 8), createAndDiscard("C"), printStatic("C", "x", "I"))));
  }

  private void addOldInitializerCases() {
    record Row(String name, int flags) {}
    for (int version : List.of(45, 50)) {
      for (Row row :
          List.of(new Row("no flag", 0), new Row("private and final", ACC_PRIVATE | ACC_FINAL))) {
        add(
            CLINIT_OLD_FLAGS,
            row.name + " in version " + version,
            prints("C", DONE),
            classFile("C")
                .version(version)
                .constructor()
                .method(row.flags, "<clinit>", "()V", appendReturn(printText("C"))),
            buildTestClass(runAndPrintDone(createAndDiscard("C"))));
      }
    }
    add(
        CLINIT_OLD_ARGUMENTS,
        "an int parameter in version 50",
        prints("C", DONE),
        classFile("C")
            .version(50)
            .constructor()
            .method(ACC_STATIC, "<clinit>", "(I)V", appendReturn(printText("C"))),
        buildTestClass(runAndPrintDone(createAndDiscard("C"))));
    for (Row row :
        List.of(
            new Row("private", ACC_PRIVATE),
            new Row("native", ACC_NATIVE),
            new Row("abstract", ACC_ABSTRACT))) {
      add(
          tckCase(CLINIT_IS_INITIALIZER, "flagged " + row.name).since(SE_11),
          prints("C", DONE),
          classFile("C")
              .constructor()
              .method(ACC_STATIC | row.flags, "<clinit>", "()V", appendReturn(printText("C"))),
          buildTestClass(runAndPrintDone(createAndDiscard("C"))));
    }
  }
}
