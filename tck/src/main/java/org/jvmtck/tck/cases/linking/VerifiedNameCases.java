package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_NAMED_CLASS;
import static org.jvmtck.spec.clauses.OperandClauses.ARETURN_OPERANDS;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;

/** Names that verification meets among the superclasses, and not in the class's own file. */
final class VerifiedNameCases extends LoaderCaseProvider {
  VerifiedNameCases() {
    super(CLASS_LOADERS);
  }

  @Override
  protected void addCases() {
    addNonAsciiCases();
    addInvalid(
        tckCase(ARETURN_OPERANDS, "this for an unrelated class below a namesake of another loader"),
        fails(VerifyError.class),
        buildSameNameSuperclassProgram(ALOAD_0),
        buildSameNameSuperclassProgram(ACONST_NULL));
  }

  /** The name has the first and the last character of each length in modified UTF-8. */
  private void addNonAsciiCases() {
    String base = "Base\u007f\u0080\u00e9\u07ff\u0800\u20ac\uffff";
    ClassBuilder merging =
        buildScriptClass(
                "Merging",
                code -> {
                  code.push(0).jump(IFEQ, "right").construct("Left").jump(GOTO, "merged");
                  code.label("right").construct("Right").label("merged");
                  code.invoke(INVOKEVIRTUAL, base, "x", "()V");
                })
            .version(49);
    addWithLoaders(
        MERGE_REFERENCES,
        "the common superclass has a name beyond ascii",
        prints(DONE),
        concatSteps(
            FIRST.provideClass(
                classFile(base)
                    .constructor()
                    .method(ACC_PUBLIC, "x", "()V", appendReturn(printText(DONE))),
                classFile("Left").extending(base).constructor(),
                classFile("Right").extending(base).constructor()),
            FIRST.runScript(merging)));
    ClassBuilder caller =
        withScript(
            classFile("Caller").extending("Middle"),
            code -> code.op(ALOAD_0).invoke(INVOKESPECIAL, base, "x", "()V"));
    addWithLoaders(
        INVOKESPECIAL_NAMED_CLASS,
        "a class two levels up with a name beyond ascii",
        prints(DONE),
        concatSteps(
            FIRST.provideClass(
                classFile(base)
                    .constructor()
                    .method(ACC_PUBLIC, "x", "()V", appendReturn(printText(DONE))),
                classFile("Middle").extending(base).constructor()),
            FIRST.runScript(caller)));
  }

  private static Program buildSameNameSuperclassProgram(int result) {
    ClassBuilder lower =
        withScript(classFile("Namesake").extending("Middle"), printText(DONE))
            .method(ACC_PUBLIC, "get", "()LUnrelated;", code -> code.op(result, ARETURN));
    return buildProgramWithLoaders(
        concatSteps(
            SECOND.provideClass(
                classFile("Namesake").constructor(),
                classFile("Middle").extending("Namesake").constructor()),
            FIRST.delegateClass("Middle", SECOND),
            FIRST.runScript(lower)),
        classFile("Unrelated"));
  }
}
