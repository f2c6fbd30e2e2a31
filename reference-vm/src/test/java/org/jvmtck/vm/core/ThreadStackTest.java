package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.vm.core.TestMachine.emitHostCall;
import static org.jvmtck.vm.core.TestMachine.getThrownClassName;
import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class ThreadStackTest {
  private final TestMachine vm = new TestMachine(1);

  @AfterEach
  void close() {
    vm.close();
  }

  @Test
  void theDepthOfRecursionFollowsTheSizeOfTheStack() {
    int small = measureDepthWithStack(1 << 20);
    assertThat(small).isBetween(10_000, 20_000);
    assertThat(measureDepthWithStack(64 << 20)).isBetween(63 * small, 65 * small);
  }

  @Test
  void aStackOverflowsAtTheSameDepthEachTime() {
    vm.runToCompletion(thread ->
        assertThat(List.of(measureDepth(thread), measureDepth(thread)))
            .containsOnly(measureDepth(thread)));
  }

  @Test
  void recursionThroughNativeCodeOverflowsTheGuestsStackAndNotTheHosts() {
    List<String> thrown = new ArrayList<>();
    vm.runToCompletion(main -> {
      GuestMethod run =
          vm.defineMethod(
              "()V",
              code -> {
                emitHostCall(code);
                code.visitInsn(RETURN);
              });
      vm.bindHostMethod(thread -> thread.invoke(run));
      vm.startThread(
          "deep",
          1 << 30,
          thread -> thrown.add(getThrownClassName(thread, () -> thread.invoke(run))));
      vm.machine.getScheduler().awaitNonDaemonThreads();
    });
    assertThat(thrown).containsExactly("java/lang/StackOverflowError");
  }

  @Test
  void nativeCodeSeesOnlyTheFramesOfMethods() {
    List<String> frames = new ArrayList<>();
    vm.bindHostMethod(thread -> {
      for (Frame frame = thread.getTopFrame(); frame != null; frame = frame.getCaller()) {
        frames.add(frame.toString());
      }
    });
    vm.runToCompletion(thread -> {
      GuestMethod run =
          vm.defineMethod(
              "(JD)D",
              code -> {
                code.visitVarInsn(DLOAD, 2);
                emitHostCall(code);
                code.visitInsn(DRETURN);
              });
      assertThat(thread.invoke(run, 1L, 2.5)).isEqualTo(2.5);
      assertThat(thread.getTopFrame()).isNull();
    });
    assertThat(frames).containsExactly("Test.host()V", "Test.run(JD)D at 1");
  }

  private int measureDepthWithStack(long stackBytes) {
    int[] depth = new int[1];
    vm.runToCompletion(main -> {
      vm.startThread("recursing", stackBytes, thread -> depth[0] = measureDepth(thread));
      vm.machine.getScheduler().awaitNonDaemonThreads();
    });
    return depth[0];
  }

  private int measureDepth(GuestThread thread) {
    GuestMethod run =
        vm.defineMethod(
            "()V",
            code -> {
              code.visitFieldInsn(GETSTATIC, "Test", "count", "I");
              code.visitInsn(ICONST_1);
              code.visitInsn(IADD);
              code.visitFieldInsn(PUTSTATIC, "Test", "count", "I");
              code.visitMethodInsn(INVOKESTATIC, "Test", "run", "()V", false);
              code.visitInsn(RETURN);
            });
    assertThat(getThrownClassName(thread, () -> thread.invoke(run)))
        .isEqualTo("java/lang/StackOverflowError");
    return run.getOwner().getStatics().getInt(run.getOwner().findDeclaredField("count", "I"));
  }
}
