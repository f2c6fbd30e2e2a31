package org.jvmtck.verifier.agreement;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes small methods that no compiler would: blocks that branch, call and catch one another at
 * random. Mutants of real classes seldom reach these corners. Half have frames, and the others have
 * subroutines.
 */
public final class RandomControlFlow implements Opcodes {
  private static final String NAME = "Tangle";
  private static final String SUPERCLASS = "java/util/AbstractList";
  private static final int LOCALS = 4;

  private static final List<String> TYPES =
      List.of(
          NAME,
          SUPERCLASS,
          "java/util/ArrayList",
          "java/util/List",
          "java/lang/Object",
          "java/lang/Cloneable",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Number",
          "[I",
          "[[I",
          "[J",
          "[Ljava/lang/Object;",
          "[Ljava/lang/Cloneable;",
          "[Ljava/lang/Integer;",
          "[Ljava/lang/Number;",
          "[Ljava/util/List;",
          "[[Ljava/lang/Long;");

  private final SplittableRandom random;
  private final MethodVisitor code;
  private final List<Label> blocks;
  private final List<Label> subroutines;
  private final List<Label> handlers;
  private final List<String> types;

  /** Each method uses only some kinds of statement, so that they meet one another. */
  private final int[] statements;

  /** The locals of the last frame; empty if the method has no frames. */
  private final List<Object> frameLocals = new ArrayList<>();

  private final List<Label> newLabels = new ArrayList<>();

  private RandomControlFlow(
      SplittableRandom random, MethodVisitor code, List<Object> initialFrame) {
    this.frameLocals.addAll(initialFrame);
    this.random = random;
    this.code = code;
    this.blocks = createLabels(random.nextInt(2, 6));
    this.subroutines = createLabels(initialFrame.isEmpty() ? random.nextInt(4) : 0);
    this.handlers = createLabels(random.nextInt(3));
    this.types = Stream.generate(() -> selectRandom(TYPES)).limit(3).toList();
    this.statements = random.ints(random.nextInt(2, 7), 0, 17).toArray();
  }

  public static byte[] of(SplittableRandom random) {
    ClassWriter writer = new ClassWriter(0);
    int version = List.of(V1_5, V1_6, V1_7, V1_8).get(random.nextInt(4));
    writer.visit(version, ACC_PUBLIC, NAME, null, SUPERCLASS, null);
    writer.visitField(0, "own", "I", null, null);
    writer.visitField(0, "self", "Ljava/util/List;", null, null);
    boolean constructor = random.nextInt(4) == 0;
    MethodVisitor code =
        writer.visitMethod(0, constructor ? "<init>" : "m", "(ILjava/lang/Long;)V", null, null);
    List<Object> initialFrame =
        List.of(constructor ? UNINITIALIZED_THIS : NAME, INTEGER, "java/lang/Long", TOP);
    new RandomControlFlow(random, code, version > V1_6 ? initialFrame : List.of()).writeClass();
    code.visitMaxs(6, LOCALS + 4);
    return writer.toByteArray();
  }

  private void writeClass() {
    List<Label> all = Stream.of(blocks, handlers, subroutines).flatMap(List::stream).toList();
    Label end = new Label();
    for (Label handler : handlers) {
      int start = random.nextInt(all.size());
      int stop = random.nextInt(start, all.size()) + 1;
      code.visitTryCatchBlock(
          all.get(start), stop < all.size() ? all.get(stop) : end, handler, null);
    }
    for (Label label : all) {
      code.visitLabel(label);
      if (!frameLocals.isEmpty()) {
        emitFrame(handlers.contains(label));
      }
      int subroutine = subroutines.indexOf(label);
      if (!blocks.contains(label)) {
        code.visitVarInsn(
            ASTORE, subroutine < 0 ? selectLocal() : getReturnAddressLocal(subroutine));
      }
      code.visitInsn(NOP);
      for (int remainingCount = random.nextInt(4); remainingCount > 0; remainingCount--) {
        emitStatement();
      }
      emitBlockExit(subroutine, blocks.indexOf(label));
    }
    code.visitLabel(end);
  }

  private void emitFrame(boolean ofHandler) {
    if (random.nextInt(3) == 0) {
      List<Object> choices = new ArrayList<>(List.of(TOP, TOP, TOP, NULL, UNINITIALIZED_THIS));
      choices.addAll(types);
      choices.addAll(newLabels);
      frameLocals.set(selectLocal(), selectRandom(choices));
    }
    Object[] stack = ofHandler ? new Object[] {"java/lang/Throwable"} : new Object[0];
    code.visitFrame(F_FULL, frameLocals.size(), frameLocals.toArray(), stack.length, stack);
  }

  private void emitBlockExit(int subroutine, int block) {
    int choice = random.nextInt(12);
    if (choice == 0) {
      code.visitJumpInsn(GOTO, selectRandom(blocks));
    } else if (choice == 1 && !subroutines.isEmpty()) {
      code.visitVarInsn(RET, getReturnAddressLocal(random.nextInt(subroutines.size())));
    } else if (choice > 2 && subroutine >= 0) {
      code.visitVarInsn(RET, getReturnAddressLocal(subroutine));
    } else if (choice == 2 || block < 0 || block == blocks.size() - 1) {
      code.visitInsn(ACONST_NULL);
      code.visitInsn(random.nextBoolean() ? ATHROW : RETURN);
    }
  }

  private int getReturnAddressLocal(int subroutine) {
    return random.nextInt(16) == 0 ? selectLocal() : LOCALS + 1 + subroutine;
  }

  private void emitStatement() {
    int choice = random.nextInt(5);
    if (choice == 0) {
      code.visitInsn(ICONST_0);
      code.visitJumpInsn(IFEQ, selectRandom(blocks));
    } else if (choice == 1 && !subroutines.isEmpty()) {
      code.visitJumpInsn(JSR, selectRandom(subroutines));
    } else {
      emitStraightLineStatement(statements[random.nextInt(statements.length)]);
    }
  }

  private void emitStraightLineStatement(int kind) {
    switch (kind) {
      case 0 -> emitStore(ICONST_0, ISTORE);
      case 1 -> emitStore(LCONST_0, LSTORE);
      case 2 -> emitStore(ACONST_NULL, ASTORE);
      case 3 -> emitUse(ILOAD, POP);
      case 4 -> emitUse(LLOAD, POP2);
      case 5 ->
          emitUse(ALOAD, selectRandom(List.of(POP, POP, POP, NOP, MONITORENTER, ARRAYLENGTH)));
      case 6, 7 -> {
        code.visitFieldInsn(GETSTATIC, NAME, "f", createDescriptor());
        emitStore(NOP, ASTORE);
      }
      case 8 -> {
        emitUse(ALOAD, NOP);
        code.visitFieldInsn(PUTSTATIC, NAME, "f", createDescriptor());
      }
      case 9 -> {
        newLabels.add(new Label());
        code.visitLabel(newLabels.get(newLabels.size() - 1));
        code.visitTypeInsn(NEW, SUPERCLASS.equals(types.get(0)) ? SUPERCLASS : NAME);
        emitStore(random.nextInt(4) == 0 ? DUP : NOP, ASTORE);
      }
      case 10, 11 -> {
        code.visitVarInsn(ALOAD, kind == 10 ? 0 : selectLocal());
        code.visitMethodInsn(
            INVOKESPECIAL, random.nextInt(4) == 0 ? SUPERCLASS : NAME, "<init>", "()V", false);
      }
      case 12 -> {
        emitUse(ALOAD, NOP);
        emitStore(NOP, ASTORE);
      }
      case 13 -> {
        emitUse(ALOAD, ICONST_0);
        code.visitFieldInsn(
            PUTFIELD,
            random.nextBoolean() ? NAME : SUPERCLASS,
            selectRandom(List.of("own", "modCount")),
            "I");
      }
      case 14 -> {
        emitUse(ALOAD, NOP);
        code.visitMethodInsn(
            random.nextBoolean() ? INVOKEVIRTUAL : INVOKESPECIAL,
            selectRandom(types),
            "clone",
            "()Ljava/lang/Object;",
            false);
        code.visitInsn(POP);
      }
      case 15 -> {
        emitUse(ALOAD, DUP);
        code.visitFieldInsn(PUTFIELD, NAME, "self", "Ljava/util/List;");
      }
      default -> code.visitInsn(selectRandom(List.of(POP, DUP, SWAP, ICONST_0, ACONST_NULL)));
    }
  }

  private void emitStore(int producer, int store) {
    code.visitInsn(producer);
    code.visitVarInsn(store, selectLocal());
  }

  private void emitUse(int load, int consumer) {
    code.visitVarInsn(load, selectLocal());
    code.visitInsn(consumer);
  }

  private int selectLocal() {
    return random.nextBoolean() ? 2 : random.nextInt(LOCALS);
  }

  private String createDescriptor() {
    return Type.getObjectType(selectRandom(types)).getDescriptor();
  }

  private static List<Label> createLabels(int count) {
    return Stream.generate(Label::new).limit(count).toList();
  }

  private <T> T selectRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
