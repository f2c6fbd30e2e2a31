package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.vm.core.TestMachine.getThrownClassName;
import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.spec.clauses.IntegerArithmeticClauses;

final class ObserverTest {
  private final TestMachine vm = new TestMachine(1);

  @AfterEach
  void close() {
    vm.close();
  }

  @Test
  void theTraceShowsEachInstructionWithItsOperandsAndEachErrorWithItsClause() {
    List<String> trace = new ArrayList<>();
    vm.machine.setTracer(trace::add);
    divideByZero();
    assertThat(trace)
        .containsSubsequence(
            "derive Test [5.3.5]",
            "verify Test [5.4.1]",
            "initialize Test [5.5]",
            "enter Test.run(I)I [2.6]",
            "  Test.run(I)I at 0: iload_0 [6.5.iload_n]",
            "  Test.run(I)I at 2: idiv 7 0 [6.5.idiv]",
            "raise java.lang.ArithmeticException [6.5.idiv#zero-divisor]",
            "leave with java.lang.ArithmeticException Test.run(I)I [2.6.5]");
  }

  @Test
  void theWitnessRecordsOnlyTheProgramsOwnClasses() {
    CoverageRecorder recorder = new CoverageRecorder();
    vm.machine.setWitness(recorder);
    divideByZero();
    // The exception's constructor ran a return instruction, but it is the library's.
    assertThat(recorder.getSections())
        .contains("6.5.idiv", "2.10")
        .doesNotContain("6.5.ireturn", "6.5.return");
    assertThat(recorder.getErrors())
        .containsEntry(IntegerArithmeticClauses.IDIV_ZERO_DIVISOR, "java.lang.ArithmeticException");
  }

  private void divideByZero() {
    vm.runToCompletion(thread -> {
      GuestMethod run =
          vm.defineMethod(
              "(I)I",
              code -> {
                code.visitVarInsn(ILOAD, 0);
                code.visitInsn(ICONST_0);
                code.visitInsn(IDIV);
                code.visitInsn(IRETURN);
              });
      assertThat(getThrownClassName(thread, () -> thread.invoke(run, 7)))
          .isEqualTo("java/lang/ArithmeticException");
    });
  }
}
