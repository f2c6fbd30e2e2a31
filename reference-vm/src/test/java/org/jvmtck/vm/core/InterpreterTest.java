package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.Opcode;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

final class InterpreterTest {
  private final TestMachine vm = new TestMachine(1);

  @AfterEach
  void close() {
    vm.close();
  }

  private static final int LOCAL_COUNT = 3;
  private static final int MAX_STACK_DEPTH = 10;

  /** An opcode, and the local variable for one that needs it. */
  record Step(int opcode, int local) {}

  @Test
  void aHandlerOfDeadCodeIsNeverExecuted() {
    vm.runToCompletion(thread -> {
      GuestMethod run =
          vm.defineMethod(
              "()I",
              code -> {
                Label dead = new Label();
                Label handler = new Label();
                code.visitTryCatchBlock(dead, handler, handler, null);
                code.visitInsn(ICONST_5);
                code.visitInsn(IRETURN);
                code.visitLabel(dead);
                code.visitInsn(NOP);
                code.visitLabel(handler);
                code.visitInsn(POP2); // It underflows, and falls off the end.
              });
      assertThat(thread.invoke(run)).isEqualTo(5);
    });
  }

  @Test
  void eachMnemonicAppearsInAFileOfInstructions() throws IOException {
    StringBuilder sources = new StringBuilder();
    Path directory = Path.of("src/main/java/org/jvmtck/vm/core");
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(directory, "{*Instructions,ExceptionHandling}.java")) {
      for (Path file : files) {
        sources.append(Files.readString(file));
      }
    }
    for (int opcode = 0; Opcode.isDefined(opcode); opcode++) {
      assertThat(sources).containsPattern("\\b" + Opcode.mnemonic(opcode) + "\\b");
    }
  }

  @Property(seed = "1", tries = 500)
  void computesTheSameResultAsTheHost(@ForAll("programs") List<Step> steps) {
    try (TestMachine machine = new TestMachine(1)) {
      machine.runToCompletion(thread -> {
        GuestMethod method = machine.defineMethod("(III)I", code -> emitCode(code, steps));
        Object expected =
            new HostLoader().invokeRun(method.getOwner().getClassFile().getBytes(), 3, 0, -17);
        assertThat(thread.invoke(method, 3, 0, -17)).isEqualTo(expected);
      });
    }
  }

  private static final class HostLoader extends ClassLoader {
    Object invokeRun(byte[] classFile, Object... arguments) {
      try {
        Class<?> type = defineClass(null, classFile, 0, classFile.length);
        Method method = type.getDeclaredMethod("run", int.class, int.class, int.class);
        method.setAccessible(true);
        return method.invoke(null, arguments);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the host cannot run the method", e);
      }
    }
  }

  @Provide
  Arbitrary<List<Step>> programs() {
    Arbitrary<Integer> opcodes =
        Arbitraries.of(ILOAD, ILOAD, ISTORE, IINC, ISUB, INEG, DUP, DUP_X1, SWAP, POP, IFEQ, IFLT);
    return Combinators.combine(opcodes, Arbitraries.integers().between(0, LOCAL_COUNT - 1))
        .as(Step::new)
        .list()
        .ofMaxSize(40);
  }

  /** Each step gets the operands that it lacks, and the result depends on every slot. */
  private static void emitCode(MethodVisitor code, List<Step> steps) {
    int depth = 0;
    for (Step step : steps) {
      for (; depth < 2; depth++) {
        code.visitVarInsn(ILOAD, (step.local() + depth) % LOCAL_COUNT);
      }
      depth += emitCode(code, depth < MAX_STACK_DEPTH ? step : new Step(ISUB, 0));
    }
    for (int local = 0; local < LOCAL_COUNT; local++) {
      code.visitVarInsn(ILOAD, local);
      for (depth++; depth > 1; depth--) {
        code.visitIntInsn(BIPUSH, 31);
        code.visitInsn(IMUL);
        code.visitInsn(IADD);
      }
    }
    code.visitInsn(IRETURN);
  }

  /** Returns the change in the depth of the stack. */
  private static int emitCode(MethodVisitor code, Step step) {
    switch (step.opcode()) {
      case ILOAD, ISTORE -> code.visitVarInsn(step.opcode(), step.local());
      case IINC -> code.visitIincInsn(step.local(), 5);
      case IFEQ, IFLT -> {
        Label join = new Label();
        code.visitJumpInsn(step.opcode(), join);
        code.visitVarInsn(ISTORE, step.local());
        code.visitVarInsn(ILOAD, (step.local() + 1) % LOCAL_COUNT);
        code.visitLabel(join);
      }
      default -> code.visitInsn(step.opcode());
    }
    return switch (step.opcode()) {
      case ILOAD, DUP, DUP_X1 -> 1;
      case IINC, INEG, SWAP -> 0;
      default -> -1;
    };
  }
}
