package org.jvmtck.verifier.agreement;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Changes to one method's instructions, frames or handlers, after which offsets are laid anew. */
final class TreeMutations implements Opcodes {
  private static final List<Object> FRAME_TYPES =
      List.of(TOP, INTEGER, FLOAT, LONG, DOUBLE, NULL, UNINITIALIZED_THIS);

  private final SplittableRandom random;
  private final ClassNode type = new ClassNode();
  private final MethodNode method;

  TreeMutations(byte[] original, SplittableRandom random) {
    this.random = random;
    new ClassReader(original).accept(type, 0);
    List<MethodNode> withCode =
        type.methods.stream().filter(m -> m.instructions.size() > 0).toList();
    MethodNode one = selectRandom(withCode);
    MethodNode other = selectRandom(withCode);
    this.method = one.instructions.size() > other.instructions.size() ? one : other;
  }

  byte[] getResult() {
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** It leaves a nop, so that no two frames meet at one offset. */
  void deleteInstruction() {
    method.instructions.set(selectInstruction(), new InsnNode(NOP));
  }

  void copyInstruction() {
    Map<LabelNode, LabelNode> same =
        concatLists(LabelNode.class).stream()
            .collect(Collectors.toMap(l -> l, Function.identity()));
    method.maxStack += 2;
    method.instructions.insertBefore(selectInstruction(), selectInstruction().clone(same));
  }

  void moveInstruction() {
    AbstractInsnNode moved = selectInstruction();
    AbstractInsnNode nop = new InsnNode(NOP);
    method.instructions.set(moved, nop);
    List<AbstractInsnNode> all = getInstructions();
    int near = all.indexOf(nop) + random.nextInt(-3, 4);
    method.instructions.insertBefore(all.get(Math.floorMod(near, all.size())), moved);
  }

  void insertStackInstruction() {
    method.maxStack += 2;
    method.instructions.insertBefore(
        selectInstruction(), new InsnNode(random.nextInt(POP, SWAP + 1)));
  }

  void insertBranch() {
    List<LabelNode> labels = concatLists(LabelNode.class);
    if (!labels.isEmpty()) {
      AbstractInsnNode location = selectInstruction();
      method.maxStack++;
      method.instructions.insertBefore(location, new InsnNode(ICONST_0));
      method.instructions.insertBefore(location, new JumpInsnNode(IFEQ, selectRandom(labels)));
    }
  }

  void insertHandler() {
    List<LabelNode> labels = concatLists(LabelNode.class);
    if (labels.size() > 1) {
      int start = random.nextInt(labels.size() - 1);
      LabelNode end = labels.get(random.nextInt(start + 1, labels.size()));
      LabelNode target =
          method.tryCatchBlocks.isEmpty()
              ? selectRandom(labels)
              : selectRandom(method.tryCatchBlocks).handler;
      method.tryCatchBlocks.add(new TryCatchBlockNode(labels.get(start), end, target, null));
    }
  }

  void changeOperand() {
    List<AbstractInsnNode> withOperands =
        getInstructions().stream().filter(i -> !(i instanceof InsnNode)).toList();
    AbstractInsnNode changed = withOperands.isEmpty() ? null : selectRandom(withOperands);
    if (changed instanceof VarInsnNode local) {
      local.var = random.nextInt(method.maxLocals + 1);
    } else if (changed instanceof JumpInsnNode jump) {
      jump.label = selectRandom(concatLists(LabelNode.class));
    } else if (changed instanceof TypeInsnNode named) {
      named.desc = selectClassName();
    } else if (changed instanceof FieldInsnNode field) {
      field.owner = selectClassName();
    } else if (changed instanceof MethodInsnNode call) {
      call.owner = selectClassName();
      if (call.getOpcode() == INVOKEVIRTUAL && random.nextInt(3) == 0) {
        call.setOpcode(INVOKESPECIAL);
      }
    }
  }

  void changeFrame() {
    List<List<Object>> lists =
        concatLists(FrameNode.class).stream()
            .flatMap(frame -> Stream.of(frame.type == F_CHOP ? null : frame.local, frame.stack))
            .filter(types -> types != null && !types.isEmpty())
            .toList();
    if (lists.isEmpty()) {
      changeOperand();
    } else {
      List<Object> types = selectRandom(lists);
      types.set(
          random.nextInt(types.size()),
          random.nextBoolean() ? selectRandom(FRAME_TYPES) : selectClassName());
    }
  }

  void changeSupertype() {
    if (random.nextBoolean()) {
      type.superName = selectClassName();
    } else {
      type.interfaces.add(selectClassName());
    }
  }

  private String selectClassName() {
    List<String> names = new ArrayList<>(type.interfaces);
    names.addAll(List.of(type.name, type.superName, "java/lang/Object", "java/lang/Cloneable"));
    names.addAll(List.of("java/lang/Runnable", "java/lang/Throwable", "[I", "[Ljava/lang/Object;"));
    concatLists(MethodInsnNode.class).stream()
        .map(call -> call.owner)
        .distinct()
        .forEach(names::add);
    return selectRandom(names);
  }

  private AbstractInsnNode selectInstruction() {
    return selectRandom(getInstructions());
  }

  private List<AbstractInsnNode> getInstructions() {
    return concatLists(AbstractInsnNode.class).stream()
        .filter(node -> node.getOpcode() >= 0)
        .toList();
  }

  private <T> List<T> concatLists(Class<T> kind) {
    return Stream.of(method.instructions.toArray())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  private <T> T selectRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
