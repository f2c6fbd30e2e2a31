package org.jvmtck.verifier;

import java.util.Collections;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Valid classes that are past the verifier's work limit, each by another kind of work. */
enum WorkLimitClasses implements Opcodes {
  SLOW_LOOP(V1_5, 20, WorkLimitClasses::emitSlowLoop),
  FRAMES_OF_MANY_LOCALS(V1_8, 1, WorkLimitClasses::emitFramesOfManyLocals),
  BRANCHES_WITH_MANY_LOCALS(V1_8, 4, WorkLimitClasses::emitBranchesWithManyLocals),
  MERGES_OF_MANY_LOCALS(V1_5, 20, WorkLimitClasses::emitMergesOfManyLocals),
  NEW_OBJECTS_ON_A_DEEP_STACK(V1_8, 20, WorkLimitClasses::emitNewObjects),
  STORES_UNDER_MANY_HANDLERS(V1_8, 1, code -> emitStoresUnderHandlers(code, 20_000, 0)),
  MANY_LOCALS_UNDER_A_HANDLER(V1_8, 10, code -> emitStoresUnderHandlers(code, 1, 60_000)),
  CHAIN_OF_SUBROUTINES(V1_5, 10, WorkLimitClasses::emitSubroutineChain);

  private static final int LARGE_COUNT = 60_000;

  private final int version;
  private final int methods;

  @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method.
  private final Consumer<MethodVisitor> body;

  WorkLimitClasses(int version, int methods, Consumer<MethodVisitor> body) {
    this.version = version;
    this.methods = methods;
    this.body = body;
  }

  byte[] generateClassFile() {
    return LargeMethods.generateClassFile(version, methods, body);
  }

  /** Each iteration of the loop moves a new type on by one local, past as many blocks as locals. */
  private static void emitSlowLoop(MethodVisitor code) {
    int locals = 1800;
    for (int i = 0; i <= locals; i++) {
      code.visitInsn(ACONST_NULL);
      code.visitVarInsn(ASTORE, i);
    }
    Label loop = new Label();
    code.visitLabel(loop);
    for (int i = 0; i < locals; i++) {
      Label next = new Label();
      code.visitVarInsn(ALOAD, i + 1);
      code.visitVarInsn(ASTORE, i);
      code.visitJumpInsn(GOTO, next);
      code.visitLabel(next);
    }
    code.visitLdcInsn("text");
    code.visitVarInsn(ASTORE, locals);
    code.visitJumpInsn(GOTO, loop);
  }

  private static void emitFramesOfManyLocals(MethodVisitor code) {
    declareManyLocals(code);
    for (int i = 0; i < 15_000; i++) {
      changeLocal(code, 0, i);
      code.visitInsn(RETURN);
      code.visitFrame(F_SAME, 0, null, 0, null);
    }
  }

  private static void emitBranchesWithManyLocals(MethodVisitor code) {
    Label start = new Label();
    code.visitLabel(start);
    declareManyLocals(code);
    for (int i = 0; i < 5000; i++) {
      changeLocal(code, 0, i);
      code.visitInsn(ICONST_0);
      code.visitJumpInsn(IFEQ, start);
    }
  }

  private static void declareManyLocals(MethodVisitor code) {
    code.visitFrame(F_FULL, LARGE_COUNT, Collections.nCopies(LARGE_COUNT, TOP).toArray(), 0, null);
  }

  private static void emitMergesOfManyLocals(MethodVisitor code) {
    Label end = new Label();
    changeLocal(code, LARGE_COUNT, 0);
    code.visitInsn(ICONST_0);
    code.visitTableSwitchInsn(
        1, 15_000, end, Collections.nCopies(15_000, end).toArray(Label[]::new));
    code.visitLabel(end);
  }

  private static void emitNewObjects(MethodVisitor code) {
    for (int i = 0; i < 20_000; i++) {
      code.visitTypeInsn(NEW, "java/lang/Object");
    }
  }

  private static void emitStoresUnderHandlers(MethodVisitor code, int handlers, int local) {
    Label start = new Label();
    Label handler = new Label();
    for (int i = 0; i < handlers; i++) {
      code.visitTryCatchBlock(start, handler, handler, null);
    }
    changeLocal(code, local, 0);
    code.visitLabel(start);
    for (int i = 0; i < 30_000; i++) {
      changeLocal(code, 0, i);
    }
    code.visitInsn(RETURN);
    code.visitLabel(handler);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
  }

  static void emitSubroutineChain(MethodVisitor code) {
    for (Label subroutine : LargeMethods.createLabels(15_000)) {
      code.visitJumpInsn(JSR, subroutine);
      code.visitLabel(subroutine);
      code.visitInsn(POP);
    }
  }

  static void changeLocal(MethodVisitor code, int local, int iteration) {
    code.visitInsn(iteration % 2 == 0 ? ICONST_0 : FCONST_0);
    code.visitVarInsn(iteration % 2 == 0 ? ISTORE : FSTORE, local);
  }
}
