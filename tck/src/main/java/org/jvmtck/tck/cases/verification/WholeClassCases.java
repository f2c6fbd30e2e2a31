package org.jvmtck.tck.cases.verification;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.BRANCH_TARGET_INSTRUCTION;
import static org.jvmtck.spec.clauses.OperandClauses.INEG_OPERANDS;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Every method of a class is verified, and each from a clean start (4.10). */
final class WholeClassCases extends CaseProvider {
  private record Method(String title, int flags, String name) {}

  private static final List<Method> METHODS =
      List.of(
          new Method("private method", ACC_PRIVATE, "m"),
          new Method("static method", ACC_STATIC, "m"),
          new Method("synchronized method", ACC_SYNCHRONIZED | ACC_FINAL, "m"),
          new Method("bridge method", ACC_BRIDGE | ACC_SYNTHETIC, "m"),
          new Method("constructor", ACC_PRIVATE, "<init>"));

  private static final String ILL_TYPED = "{fconst_0|iconst_0}, ineg, aconst_null, athrow";

  @Override
  protected void addCases() {
    for (int version : List.of(MethodCaseBuilder.INFERRED, MethodCaseBuilder.CHECKED)) {
      for (Method method : METHODS) {
        add(
            buildRejectedCase(
                INEG_OPERANDS,
                "a " + method.title() + " that is never called v" + version,
                ILL_TYPED,
                code ->
                    program(
                        withMethod(buildTestClass(version), method.flags(), method.name(), code))));
      }
      add(
          buildRejectedCase(
              INEG_OPERANDS,
              "a class initializer v" + version,
              "{fconst_0|iconst_0}, ineg, return",
              code -> program(withMethod(buildTestClass(version), ACC_STATIC, "<clinit>", code))));
      addStaleStateCases(version);
    }
    for (Method method : List.of(METHODS.get(0), new Method("default method", ACC_PUBLIC, "m"))) {
      add(
          buildRejectedCase(
              INEG_OPERANDS,
              "a " + method.title() + " of an interface",
              ILL_TYPED,
              code ->
                  program(
                      withMethod(
                          buildEntryClass(interfaceFile("Test")), method.flags(), "m", code))));
    }
    // Type checking fails in the first method, and then inference must still look at the second.
    add(
        buildRejectedCase(
            INEG_OPERANDS,
            "a later method of a class that needs the fallback",
            "{goto on, on:|} return;" + ILL_TYPED,
            code -> buildTwoMethodsProgram(50, code)));
    // Not version 50, where 4.10.1.5 goes by the flag and 2.9.2 does not.
    for (int version : List.of(45, MethodCaseBuilder.INFERRED)) {
      add(
          buildRejectedCase(
              UNUSABLE_LOCAL,
              "a class initializer that is not static has no this v" + version,
              "{aload_0|aconst_null}, return",
              code -> program(withMethod(buildTestClass(version), 0, "<clinit>", code))));
    }
    // From version 51, SE 8 makes an ordinary method of it, and later editions refuse it.
    add(
        tckCase(EVERY_METHOD_VERIFIED, "a clinit that is not static has a this in se 8 v51")
            .until(Edition.SE_8)
            .valid(
                program(withMethod(buildTestClass(51), 0, "<clinit>", "aload_0, return")),
                MethodCaseBuilder.ACCEPTED.or(fails(ClassFormatError.class))));
    addFinalMemberCases();
  }

  /** A verifier that reuses its state must not let one method help or hinder the next. */
  private void addStaleStateCases(int version) {
    add(
        buildRejectedCase(
            UNUSABLE_LOCAL,
            "a local of the method before v" + version,
            "iconst_0, istore_3, return; {|iconst_0, istore_3}, iload_3, return",
            code -> buildTwoMethodsProgram(version, code)));
    add(
        buildRejectedCase(
            OPERAND_STACK_UNDERFLOW,
            "the stack of the method before v" + version,
            "iconst_0, return; {|iconst_0}, pop, return",
            code -> buildTwoMethodsProgram(version, code)));
    add(
        buildRejectedCase(
            OPERAND_STACK_OVERFLOW,
            "the max_stack of the method before v" + version,
            ".limit stack 40 locals 0, return; .limit stack {0|1} locals 0, iconst_0, return",
            code -> buildTwoMethodsProgram(version, code)));
    String starts = "bipush 0, pop, ".repeat(4) + "return; ";
    add(
        buildRejectedCase(
            BRANCH_TARGET_INSTRUCTION,
            "an instruction of the method before starts at a target v" + version,
            starts + ".u1 goto 0 {5|3}, .stack full /, sipush 0, return",
            code -> buildTwoMethodsProgram(version, code)));
    // Both bytes of each operand are the opcode of getstatic.
    add(
        tckCase(EVERY_METHOD_VERIFIED, "operands where the method before has opcodes v" + version)
            .valid(
                buildTwoMethodsProgram(
                    version,
                    "bipush 0, ".repeat(8)
                        + "return; "
                        + "sipush -19790, ".repeat(3)
                        + "loop: .stack full / int int int, goto loop"),
                MethodCaseBuilder.ACCEPTED));
    ClassBuilder throwing = withMethod(buildTestClass(version), 0, "<init>", "aconst_null, athrow");
    add(
        tckCase(EVERY_METHOD_VERIFIED, "a return after a constructor that only throws v" + version)
            .valid(program(withMethod(throwing, 0, "m", "return")), MethodCaseBuilder.ACCEPTED));
  }

  /** Later editions move these to 5.3.5. */
  private void addFinalMemberCases() {
    for (int version : List.of(MethodCaseBuilder.INFERRED, MethodCaseBuilder.CHECKED)) {
      add(
          buildRejectedCase(
              VERIFY_FINAL_SUPERCLASS,
              "a subclass of a final class v" + version,
              "{final|}",
              modifier ->
                  program(
                      buildTestClass(version).extending("Base"),
                      classFile("Base").access(withPublic(modifier)))));
      add(
          buildRejectedCase(
              VERIFY_FINAL_METHOD,
              "an override of a final method two classes up v" + version,
              "{final|}",
              modifier ->
                  program(
                      withMethod(
                          buildTestClass(version).extending("Derived"), ACC_PUBLIC, "m", "return"),
                      classFile("Derived").extending("Base"),
                      withMethod(classFile("Base"), withPublic(modifier), "m", "return"))));
    }
  }

  private static int withPublic(String modifier) {
    return modifier.equals("final") ? ACC_PUBLIC | ACC_FINAL : ACC_PUBLIC;
  }

  private static Case buildRejectedCase(
      Clause clause, String title, String text, Function<String, Program> program) {
    return tckCase(clause, title)
        .invalid(
            program.apply(MethodCaseBuilder.selectInvalid(text)),
            fails(VerifyError.class),
            program.apply(MethodCaseBuilder.selectValid(text)),
            MethodCaseBuilder.ACCEPTED);
  }

  /** A semicolon parts the code of the two. */
  private static Program buildTwoMethodsProgram(int version, String code) {
    String[] bodies = code.split(";", -1);
    ClassBuilder test = withMethod(buildTestClass(version), ACC_STATIC, "first", bodies[0]);
    return program(withMethod(test, ACC_STATIC, "second", bodies[1]));
  }

  private static ClassBuilder buildTestClass(int version) {
    return buildEntryClass(classFile("Test").version(version));
  }

  private static ClassBuilder buildEntryClass(ClassBuilder test) {
    return test.entryPoint(code -> code.print("accepted").op(RETURN));
  }

  private static ClassBuilder withMethod(ClassBuilder owner, int flags, String name, String code) {
    return owner.method(flags, name, "()V", body -> MethodCaseBuilder.assembleCode(code, body));
  }
}
