package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.*;
import static org.jvmtck.spec.clauses.InstructionSetClauses.*;
import static org.jvmtck.spec.clauses.TypeTestClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** How the four instructions that name a type find it, and what they do when they cannot. */
final class TypeOperandCases extends CaseProvider {
  private static final String MISSING = "Missing";
  private static final String HIDDEN = "p/Hidden";
  private static final Class<NoClassDefFoundError> NOT_FOUND = NoClassDefFoundError.class;
  private static final Class<IllegalAccessError> NO_ACCESS = IllegalAccessError.class;

  @Override
  protected void addCases() {
    addUnresolvable("a missing class", MISSING, NOT_FOUND);
    addUnresolvable("an array of a missing class", "[LMissing;", NOT_FOUND);
    addUnresolvable("an inaccessible class", HIDDEN, NO_ACCESS);
    addUnresolvable("an array of an inaccessible class", "[Lp/Hidden;", NO_ACCESS);
    for (int count : new int[] {1, 0, -1}) {
      String counts = " with count " + formatLiteral(count);
      add(
          buildFailureCase(
              MULTIANEWARRAY_RESOLUTION,
              "a missing class" + counts,
              NOT_FOUND,
              code -> code.push(count).push(count).multianewarray("[[LMissing;", 2)));
      add(
          buildFailureCase(
              MULTIANEWARRAY_ELEMENT_ACCESS,
              "an inaccessible class" + counts,
              NO_ACCESS,
              code -> code.push(count).push(count).multianewarray("[[Lp/Hidden;", 2)));
    }
    add(
        buildFailureCase(
            MULTIANEWARRAY_ELEMENT_ACCESS,
            "an inaccessible class beyond the counts",
            NO_ACCESS,
            code -> code.push(1).multianewarray("[[[Lp/Hidden;", 1)));
    addNull("Object", OBJECT);
    addNull("a class", STRING);
    addNull("an interface", "java/lang/Cloneable");
    addNull("an array type", "[I");
    for (int index : new int[] {0x180, 0x8080}) {
      addPoolIndex(index);
    }
  }

  private void addUnresolvable(String name, String type, Class<? extends Throwable> error) {
    add(
        buildFailureCase(
            CHECKCAST_RESOLUTION,
            "an object against " + name,
            error,
            code -> code.push("").type(CHECKCAST, type)));
    add(
        buildFailureCase(
            INSTANCEOF_RESOLUTION,
            "an object against " + name,
            error,
            code -> code.push("").type(INSTANCEOF, type)));
    for (int count : new int[] {1, 0, -1}) {
      add(
          buildFailureCase(
              ANEWARRAY_RESOLUTION,
              formatLiteral(count) + " of " + name,
              error,
              code -> code.push(count).type(ANEWARRAY, type)));
    }
    addNull(name, type);
    for (int opcode : new int[] {CHECKCAST, INSTANCEOF}) {
      add(buildNullAfterFailureCase(opcode, name, type, error));
    }
  }

  /** The result is dropped, which must not spare the resolution. */
  private static Case buildFailureCase(
      Clause clause, String name, Class<? extends Throwable> error, Consumer<Code> instruction) {
    return tckCase(clause, name)
        .valid(buildInaccessibleClassProgram(code -> code.then(instruction).op(POP)), fails(error));
  }

  private void addNull(String name, String type) {
    add(
        tckCase(CHECKCAST_NULL, "null against " + name)
            .valid(
                buildInaccessibleClassProgram(
                    code -> code.op(ACONST_NULL).type(CHECKCAST, type).then(printNullness())),
                prints("null")));
    add(
        tckCase(INSTANCEOF_NULL, "null against " + name)
            .valid(
                buildInaccessibleClassProgram(
                    code -> code.op(ACONST_NULL).type(INSTANCEOF, type).printValue("I")),
                prints(0)));
  }

  private static Case buildNullAfterFailureCase(
      int opcode, String name, String type, Class<? extends Throwable> error) {
    return tckCase(
            opcode == CHECKCAST ? CHECKCAST_NULL : INSTANCEOF_NULL,
            "null after " + name + " failed to resolve")
        .valid(
            buildInaccessibleClassProgram(
                printCompletedOrCaught(error, code -> code.push("").type(opcode, type).op(POP))
                    .andThen(
                        printCompletedOrCaught(
                            error, code -> code.op(ACONST_NULL).type(opcode, type).op(POP)))),
            prints(formatCaught(error), COMPLETED));
  }

  private static Program buildInaccessibleClassProgram(Consumer<Code> body) {
    return program(buildTestClass(body), classFile(HIDDEN).access(ACC_SUPER));
  }

  /** Both bytes of the index are unsigned. */
  private void addPoolIndex(int index) {
    String type = "[[S";
    Consumer<Code> array = code -> code.push(1).type(ANEWARRAY, "[S");
    add(
        buildPoolIndexCase(
            CHECKCAST_REFERENCE_ARRAY,
            index,
            type,
            code -> code.then(array).type(CHECKCAST, type).op(ARRAYLENGTH)));
    add(
        buildPoolIndexCase(
            INSTANCEOF_ARRAY, index, type, code -> code.then(array).type(INSTANCEOF, type)));
    add(
        buildPoolIndexCase(
            ANEWARRAY_CREATES,
            index,
            type,
            code -> code.push(1).type(ANEWARRAY, type).type(INSTANCEOF, "[" + type)));
    add(
        buildPoolIndexCase(
            MULTIANEWARRAY_CREATES,
            index,
            type,
            code -> code.push(1).multianewarray(type, 1).op(ARRAYLENGTH)));
  }

  private static Case buildPoolIndexCase(
      Clause clause, int index, String type, Consumer<Code> pushingOne) {
    ClassBuilder test =
        classFile(TEST)
            .asm(pool -> {
              int last = pool.newUTF8(type);
              while (last < index - 1) {
                last = pool.newConst(last);
              }
              pool.newClass(type);
            })
            .entryPoint("()I", code -> code.then(pushingOne).op(IRETURN));
    return tckCase(clause, "type at pool index " + index)
        .citing(OPERANDS_ARE_BIG_ENDIAN)
        .valid(program(test), returns(1));
  }
}
