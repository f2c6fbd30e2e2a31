package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** One instruction meets many classes in turn, more than a cache of its recent ones can hold. */
final class MegamorphicSiteCases extends CaseProvider {
  private static final int CLASSES = 24;
  private static final int ROUNDS = 3;

  @Override
  protected void addCases() {
    add(
        buildMegamorphicSiteCase(
            "invokevirtual",
            code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, "Base", "number", "()I").printValue("I"),
            number -> number));
    add(
        buildMegamorphicSiteCase(
            "invokeinterface",
            code ->
                code.op(ALOAD_0)
                    .invoke(INVOKEINTERFACE, "Numbered", "number", "()I")
                    .printValue("I"),
            number -> number));
    add(
        buildMegamorphicSiteCase(
            "instanceof",
            code -> code.op(ALOAD_0).type(INSTANCEOF, "Odd").printValue("I"),
            number -> number % 2));
    add(
        buildMegamorphicSiteCase(
            "checkcast",
            printCompletedOrCaught(
                ClassCastException.class, code -> code.op(ALOAD_0).type(CHECKCAST, "Odd").op(POP)),
            number -> number % 2 == 1 ? COMPLETED : formatCaught(ClassCastException.class)));
    // Here the array varies and the value does not.
    add(
        buildMegamorphicSiteCase(
            "aastore",
            printCompletedOrCaught(
                ArrayStoreException.class,
                code ->
                    code.op(ALOAD_0)
                        .invoke(INVOKEVIRTUAL, "Base", "array", "()[LBase;")
                        .push(0)
                        .construct("Class7")
                        .op(AASTORE)),
            number -> number == 7 ? COMPLETED : formatCaught(ArrayStoreException.class)));
  }

  /** The site has an instance in local 0, and prints a line that follows from its number. */
  private static Case buildMegamorphicSiteCase(
      String instruction, Consumer<Code> site, Function<Integer, Object> line) {
    Consumer<Code> round =
        code ->
            IntStream.range(0, CLASSES)
                .forEach(number ->
                    code.construct("Class" + number).then(callTestMethod("site", "(LBase;)V")));
    List<ClassBuilder> classes = new ArrayList<>();
    classes.add(
        buildTestClass(loopWithCounter(0, ROUNDS, round))
            .method(ACC_STATIC, "site", "(LBase;)V", code -> code.then(site).op(RETURN)));
    classes.add(interfaceFile("Odd"));
    classes.add(interfaceFile("Numbered").method(ACC_PUBLIC | ACC_ABSTRACT, "number", "()I"));
    classes.add(buildNumberedClass("Base", -1).implementing("Numbered"));
    for (int number = 0; number < CLASSES; number++) {
      ClassBuilder subclass = buildNumberedClass("Class" + number, number).extending("Base");
      classes.add(number % 2 == 1 ? subclass.implementing("Odd") : subclass);
    }
    return tckCase(
            INSTRUCTIONS_RUN_IN_ORDER, "one " + instruction + " meets " + CLASSES + " classes")
        .valid(
            program(classes),
            prints(
                IntStream.range(0, ROUNDS * CLASSES)
                    .mapToObj(i -> line.apply(i % CLASSES))
                    .toArray()));
  }

  private static ClassBuilder buildNumberedClass(String name, int number) {
    return classFile(name)
        .constructor()
        .method(ACC_PUBLIC, "number", "()I", code -> code.push(number).op(IRETURN))
        .method(
            ACC_PUBLIC,
            "array",
            "()[LBase;",
            code -> code.push(1).type(ANEWARRAY, name).op(ARETURN));
  }
}
