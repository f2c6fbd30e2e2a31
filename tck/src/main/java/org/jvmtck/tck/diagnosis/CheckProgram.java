package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.dsl.ClassBuilder.ENTRY_POINT;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.clauses.InstructionSetClauses;

/**
 * The classes and the output of a plainest case. It has no harness, whose instructions would be
 * further prerequisites, and its class names are unique, so that several run as one program.
 *
 * @param classes the first has the entry point
 * @param output what the entry point prints
 */
record CheckProgram(List<ClassBuilder> classes, String output) {
  private static final String END = "end";
  private static final String EMPTY_METHOD = "load";

  /** Gives {@code entry} an entry point that runs {@code steps}, which print {@code outcome}. */
  static CheckProgram of(
      ClassBuilder entry, Consumer<Code> steps, Outcome outcome, ClassBuilder... others) {
    List<ClassBuilder> classes = new ArrayList<>();
    classes.add(
        entry
            .entryPoint(code -> code.then(steps).op(RETURN))
            .method(ACC_PUBLIC | ACC_STATIC, EMPTY_METHOD, "()V", code -> code.op(RETURN)));
    classes.addAll(List.of(others));
    return new CheckProgram(classes, outcome.permitted().getFirst());
  }

  /** What it adds to the output of {@link #combine}. */
  String getFullOutput() {
    return output + END + "\n";
  }

  /** The parts of the output of {@link #combine}, one for each program that reached its end. */
  static List<String> splitOutput(String output) {
    return Stream.of(output.split("(?m)(?<=^" + END + "\n)"))
        .takeWhile(CheckProgram::isComplete)
        .toList();
  }

  /** Whether {@code output} is that of a program which reached its end. */
  static boolean isComplete(String output) {
    return output.endsWith(END + "\n");
  }

  Case toCase(Clause clause) {
    return createCase(List.of(this), ENTRY_POINT, getFullOutput(), clause);
  }

  /** A case that links the entry class, and executes none of its instructions. */
  Case toLoadingCase() {
    return createCase(
        List.of(this), EMPTY_METHOD, END + "\n", InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER);
  }

  /** A case that runs {@code programs} in order. */
  static Case combine(List<CheckProgram> programs) {
    StringBuilder output = new StringBuilder();
    programs.forEach(program -> output.append(program.getFullOutput()));
    return createCase(
        programs, ENTRY_POINT, output.toString(), InstructionSetClauses.INSTRUCTIONS_RUN_IN_ORDER);
  }

  private static Case createCase(
      List<CheckProgram> programs, String method, String output, Clause clause) {
    List<ClassBuilder> classes = new ArrayList<>();
    classes.add(
        classFile(SupportClasses.MAIN)
            .mainMethod(code -> {
              for (CheckProgram program : programs) {
                code.invoke(INVOKESTATIC, program.classes.getFirst().name(), method, "()V")
                    .print(END);
              }
              code.op(RETURN);
            }));
    programs.forEach(program -> classes.addAll(program.classes));
    return CaseBuilder.tckCase(clause, "prerequisites")
        .valid(
            Program.startingAt(SupportClasses.MAIN, classes.toArray(ClassBuilder[]::new)),
            new Outcome(List.of(output)));
  }
}
