package org.jvmtck.verifier;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Valid methods that grow in one way or in several at once. They have frames where they can. */
public enum LargeMethods implements Opcodes {
  INSTRUCTIONS(30_000, LargeMethods::emitInstructions),
  LOCALS(5000, LargeMethods::setLocals),
  STACK(7000, LargeMethods::emitStackOfNewObjects),
  FRAMES_AND_LOCALS(5000, LargeMethods::emitFramesAndLocals),
  HANDLERS_IN_A_ROW(10_000, LargeMethods::emitSequentialHandlers),
  NESTED_HANDLERS_AND_LOCALS(3000, LargeMethods::emitNestedHandlersAndLocals),
  BLOCKS_IN_REVERSE(15_000, LargeMethods::emitBlocksInReverse),
  NESTED_SUBROUTINES(4000, LargeMethods::emitNestedSubroutines),
  CALLS_OF_ONE_SUBROUTINE(15_000, LargeMethods::emitSubroutineCalls);

  private static final Object[] THROWABLE = {"java/lang/Throwable"};

  /** A size that fills much of the longest code array. */
  final int maxSize;

  @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method.
  private final BiConsumer<MethodVisitor, Integer> body;

  LargeMethods(int maxSize, BiConsumer<MethodVisitor, Integer> body) {
    this.maxSize = maxSize;
    this.body = body;
  }

  boolean hasSubroutines() {
    return name().contains("SUBROUTINE");
  }

  public byte[] generateClassFile(int version, int size) {
    return generateClassFile(version, 1, code -> body.accept(code, size));
  }

  /** A class of equal static methods with the largest limits, that each end in a return. */
  static byte[] generateClassFile(int version, int methods, Consumer<MethodVisitor> body) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Math.max(version, V1_6), ACC_PUBLIC, "Large", null, "java/lang/Object", null);
    for (int i = 0; i < methods; i++) {
      MethodVisitor code = writer.visitMethod(ACC_STATIC, "m" + i, "()V", null, null);
      body.accept(code);
      code.visitInsn(RETURN);
      code.visitMaxs(0xffff, 0xffff);
    }
    // ASM writes frames in their short forms only from version 50.
    byte[] bytes = writer.toByteArray();
    bytes[7] = (byte) version;
    return bytes;
  }

  private static void emitInstructions(MethodVisitor code, int size) {
    for (int i = 0; i < size; i++) {
      code.visitInsn(ICONST_0);
      code.visitInsn(POP);
    }
  }

  static void setLocals(MethodVisitor code, int size) {
    for (int i = 0; i < size; i++) {
      code.visitInsn(ICONST_0);
      code.visitVarInsn(ISTORE, i);
    }
  }

  private static void emitStackOfNewObjects(MethodVisitor code, int size) {
    for (int i = 0; i < size; i++) {
      code.visitTypeInsn(NEW, "java/lang/Object");
    }
    for (int i = 0; i < size; i++) {
      code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    }
  }

  private static void emitFramesAndLocals(MethodVisitor code, int size) {
    for (int i = 0; i < size; i++) {
      Label next = new Label();
      code.visitInsn(ICONST_0);
      code.visitVarInsn(ISTORE, i);
      code.visitInsn(ICONST_0);
      code.visitJumpInsn(IFEQ, next);
      code.visitLabel(next);
      code.visitFrame(F_APPEND, 1, new Object[] {INTEGER}, 0, null);
    }
  }

  private static void emitSequentialHandlers(MethodVisitor code, int size) {
    List<Label> targets = createLabels(size + 1);
    List<Label> handlers = createLabels(size);
    for (int i = 0; i < size; i++) {
      code.visitTryCatchBlock(targets.get(i), targets.get(i + 1), handlers.get(i), null);
    }
    for (Label target : targets) {
      code.visitLabel(target);
      code.visitInsn(NOP);
    }
    rethrow(code, handlers, 0);
  }

  /** Every handler has all the first locals in its frame, and covers stores to as many more. */
  private static void emitNestedHandlersAndLocals(MethodVisitor code, int size) {
    List<Label> starts = createLabels(size);
    List<Label> handlers = createLabels(size);
    Label end = new Label();
    for (int i = 0; i < size; i++) {
      code.visitTryCatchBlock(starts.get(i), end, handlers.get(i), null);
    }
    setLocals(code, size);
    for (int i = 0; i < size; i++) {
      code.visitLabel(starts.get(i));
      code.visitInsn(FCONST_0);
      code.visitVarInsn(FSTORE, size + i);
    }
    code.visitLabel(end);
    rethrow(code, handlers, size);
  }

  private static void rethrow(MethodVisitor code, List<Label> handlers, int intLocals) {
    code.visitInsn(RETURN);
    for (int i = 0; i < handlers.size(); i++) {
      code.visitLabel(handlers.get(i));
      Object[] locals = i == 0 ? Collections.nCopies(intLocals, INTEGER).toArray() : new Object[0];
      code.visitFrame(i == 0 ? F_FULL : F_SAME1, locals.length, locals, 1, THROWABLE);
      code.visitInsn(ATHROW);
    }
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  /** Each block goes to the one before it, so that a sweep of the code advances by one. */
  private static void emitBlocksInReverse(MethodVisitor code, int size) {
    List<Label> blocks = createLabels(size / 2);
    code.visitJumpInsn(GOTO, blocks.get(blocks.size() - 1));
    for (int i = 0; i < blocks.size(); i++) {
      code.visitLabel(blocks.get(i));
      code.visitFrame(F_SAME, 0, null, 0, null);
      code.visitJumpInsn(GOTO, blocks.get(Math.max(0, i - 1)));
    }
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  private static void emitNestedSubroutines(MethodVisitor code, int size) {
    List<Label> subroutines = createLabels(size + 1);
    code.visitJumpInsn(JSR, subroutines.get(0));
    code.visitInsn(RETURN);
    for (int i = 0; i <= size; i++) {
      code.visitLabel(subroutines.get(i));
      code.visitVarInsn(ASTORE, i);
      if (i < size) {
        code.visitJumpInsn(JSR, subroutines.get(i + 1));
      }
      code.visitVarInsn(RET, i);
    }
  }

  private static void emitSubroutineCalls(MethodVisitor code, int size) {
    Label subroutine = new Label();
    for (int i = 0; i < size / 2; i++) {
      code.visitJumpInsn(JSR, subroutine);
    }
    code.visitInsn(RETURN);
    code.visitLabel(subroutine);
    code.visitVarInsn(ASTORE, 0);
    code.visitVarInsn(RET, 0);
  }

  static List<Label> createLabels(int count) {
    return Stream.generate(Label::new).limit(count).toList();
  }
}
