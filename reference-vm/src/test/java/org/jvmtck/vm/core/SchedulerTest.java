package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.vm.core.TestMachine.emitHostCall;
import static org.jvmtck.vm.core.TestMachine.getThrownClassName;
import static org.objectweb.asm.Opcodes.*;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

final class SchedulerTest {
  private final TestMachine vm = new TestMachine(1);

  @AfterEach
  void close() {
    vm.close();
  }

  private final Scheduler scheduler = vm.machine.getScheduler();

  @Test
  void theSeedDecidesHowThreadsInterleave() {
    assertThat(recordInterleaving(7))
        .isEqualTo(recordInterleaving(7))
        .isNotEqualTo(recordInterleaving(8));
    assertThat(recordInterleaving(7)).contains("ab", "ba");
  }

  @Test
  void aStepLimitStopsALoop() {
    assertThat(
            vm.run(
                100_000,
                thread -> thread.invoke(vm.defineMethod("()V", SchedulerTest::emitInfiniteLoop))))
        .isInstanceOf(Termination.StepLimitExceeded.class);
  }

  @Test
  void aStepLimitStopsAHandlerThatCatchesItself() {
    Consumer<MethodVisitor> rethrowing =
        code -> {
          Label handler = new Label();
          Label end = new Label();
          code.visitTryCatchBlock(handler, end, handler, null);
          code.visitInsn(ACONST_NULL);
          code.visitLabel(handler);
          code.visitInsn(ATHROW);
          code.visitLabel(end);
        };
    assertThat(vm.run(1000, thread -> thread.invoke(vm.defineMethod("()V", rethrowing))))
        .isInstanceOf(Termination.StepLimitExceeded.class);
  }

  @Test
  void aTimeoutStopsALoop() {
    Runnable spinning =
        () ->
            scheduler
                .getCurrentThread()
                .invoke(vm.defineMethod("()V", SchedulerTest::emitInfiniteLoop));
    assertThat(scheduler.run("main", Long.MAX_VALUE, Duration.ofMillis(1), spinning))
        .isInstanceOf(Termination.TimedOut.class);
  }

  @Test
  void aDeadlockIsReportedEvenWhileAServiceThreadKeepsWaking() {
    Termination termination =
        vm.run(
            Long.MAX_VALUE,
            main -> {
              GuestObject string = vm.library.newString("");
              GuestObject object = vm.newObject();
              vm.startThread(
                  "service",
                  0,
                  thread -> {
                    thread.markAsService();
                    while (true) {
                      thread.sleep(1000);
                    }
                  });
              vm.startThread("other", 0, thread -> enterBothMonitors(thread, string, object));
              enterBothMonitors(main, object, string);
            });
    assertThat(((Termination.Deadlocked) termination).report().lines())
        .containsExactly(
            "thread \"main\" waits for the monitor of a java.lang.String, which thread \"other\" holds",
            "  holds the monitor of a java.lang.Object",
            "thread \"other\" waits for the monitor of a java.lang.Object, which thread \"main\" holds",
            "  holds the monitor of a java.lang.String");
  }

  @Test
  void sleepingThreadsWakeInDeadlineOrderWithoutRealDelay() {
    List<Integer> woken = new ArrayList<>();
    vm.runToCompletion(main -> {
      for (int days : List.of(3, 1, 2)) {
        vm.startThread(
            "sleeper",
            0,
            thread -> {
              thread.sleep(TimeUnit.DAYS.toNanos(days));
              woken.add(days);
            });
      }
      scheduler.awaitNonDaemonThreads();
    });
    assertThat(woken).containsExactly(1, 2, 3);
    assertThat(TimeUnit.NANOSECONDS.toDays(scheduler.getNanoTime())).isEqualTo(3);
  }

  @Test
  void aWaitReleasesAndReacquiresEveryMonitorEntry() {
    vm.runToCompletion(main -> {
      GuestObject lock = vm.newObject();
      main.enterMonitor(lock);
      main.enterMonitor(lock);
      assertThat(main.waitOnMonitor(lock, 1000)).as("notified").isFalse();
      vm.startThread(
          "notifier",
          0,
          thread -> {
            thread.enterMonitor(lock);
            assertThat(main.getState()).isEqualTo(GuestThread.State.WAITING);
            thread.notifyMonitor(lock, false);
            assertThat(main.getState()).isEqualTo(GuestThread.State.BLOCKED);
            thread.exitMonitor(lock);
          });
      assertThat(main.waitOnMonitor(lock, 0)).as("notified").isTrue();
      main.exitMonitor(lock);
      assertThat(main.holdsLock(lock)).isTrue();
      main.exitMonitor(lock);
      assertThat(getThrownClassName(main, () -> main.notifyMonitor(lock, true)))
          .isEqualTo("java/lang/IllegalMonitorStateException");
    });
  }

  @Test
  void aPermitEndsOneParkAndAnInterruptEndsAnother() {
    Termination termination =
        vm.run(
            Long.MAX_VALUE,
            main -> {
              main.unpark();
              main.unpark();
              main.park(0);
              vm.startThread("interrupter", 0, thread -> main.interrupt());
              main.park(0);
              main.setName("parked for the third time");
              main.park(0);
            });
    assertThat(((Termination.Deadlocked) termination).report())
        .startsWith("thread \"parked for the third time\"");
  }

  @Test
  void anyThreadCanHaltTheMachine() {
    Termination termination =
        vm.run(
            Long.MAX_VALUE,
            main -> {
              vm.startThread(
                  "halting",
                  0,
                  thread -> {
                    throw scheduler.halt(3);
                  });
              main.invoke(vm.defineMethod("()V", SchedulerTest::emitInfiniteLoop));
            });
    assertThat(termination).isEqualTo(new Termination.Halted(3));
    vm.close();
    assertThat(scheduler.getThreads()).isEmpty();
  }

  @Test
  void aHostExceptionIsNotAGuestException() {
    RuntimeException hostException = new IllegalStateException();
    assertThatThrownBy(() ->
            vm.runToCompletion(main -> {
              vm.startThread(
                  "faulty",
                  0,
                  thread -> {
                    throw hostException;
                  });
              main.park(0);
            }))
        .isSameAs(hostException);
  }

  private static void enterBothMonitors(GuestThread thread, GuestObject first, GuestObject second) {
    thread.enterMonitor(first);
    thread.sleep(1_000_000);
    thread.enterMonitor(second);
  }

  private static void emitInfiniteLoop(MethodVisitor code) {
    Label start = new Label();
    code.visitLabel(start);
    code.visitJumpInsn(GOTO, start);
  }

  /** Which of two busy threads ran, at each thousandth call. */
  private static String recordInterleaving(long seed) {
    StringBuilder order = new StringBuilder();
    try (TestMachine machine = new TestMachine(seed)) {
      int[] calls = new int[1];
      machine.bindHostMethod(
          thread -> order.append(calls[0]++ % 1000 == 0 ? thread.getName() : ""));
      machine.run(
          400_000,
          main -> {
            GuestMethod run =
                machine.defineMethod(
                    "()V",
                    code -> {
                      Label start = new Label();
                      code.visitLabel(start);
                      emitHostCall(code);
                      code.visitJumpInsn(GOTO, start);
                    });
            machine.startThread("a", 0, thread -> thread.invoke(run));
            machine.startThread("b", 0, thread -> thread.invoke(run));
            main.park(0);
          });
    }
    return order.toString();
  }
}
