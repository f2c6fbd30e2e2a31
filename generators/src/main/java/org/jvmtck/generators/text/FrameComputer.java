package org.jvmtck.generators.text;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.dsl.RawClass.CLASS;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has ASM compute the limits and frames that a method's text leaves out. ASM works on a copy of the
 * method, since it rewrites encodings and unreachable code; only the results are kept.
 */
final class FrameComputer {
  /** ASM holds one frame for each instruction at worst. */
  private static final long MAX_FRAME_SLOTS = 1 << 25;

  private final ToIntFunction<Constant> pool;
  private final ClassHierarchy hierarchy;
  private final TokenStream in;
  private final String className;

  FrameComputer(
      TokenStream in, ToIntFunction<Constant> pool, ClassHierarchy hierarchy, String className) {
    this.in = in;
    this.pool = pool;
    this.hierarchy = hierarchy;
    this.className = className;
  }

  /** The methods of {@code classFile} have the code of {@code codes}, in that order. */
  void completeMethods(byte[] classFile, List<CodeAssembler> codes, boolean hasFrames) {
    ClassNode node = new ClassNode();
    int index = -1;
    try {
      new ClassReader(classFile).accept(node, ClassReader.SKIP_DEBUG);
      for (index = 0; index < codes.size(); index++) {
        CodeAssembler code = codes.get(index);
        completeCode(code, node.methods.get(index), hasFrames && code.lacksFrames());
      }
    } catch (SyntaxException e) {
      throw e;
    } catch (RuntimeException | AssertionError | StackOverflowError _) {
      // ASM assumes valid input, and fails in arbitrary ways on any other.
      throw in.createError(
          codes.get(index >= 0 ? index : Math.max(0, node.methods.size() - 1)).firstToken,
          "cannot compute the limits and frames of malformed code; give .limit stack N locals N, and .stack frames or .stack none");
    }
  }

  private void completeCode(CodeAssembler code, MethodNode method, boolean computesFrames) {
    // From version 51 ASM takes the limits from the given frames, which also cover unreachable
    // code.
    MethodNode limits =
        rewriteMethod(
            method,
            code.stackMap.hasFrames() ? Opcodes.V1_7 : Opcodes.V1_5,
            ClassWriter.COMPUTE_MAXS);
    if (code.maxStack == CodeAssembler.UNSPECIFIED) {
      code.maxStack = limits.maxStack;
    }
    if (code.maxLocals == CodeAssembler.UNSPECIFIED) {
      code.maxLocals = limits.maxLocals;
    }
    if (computesFrames) {
      long blockCount = method.instructions.size() + (long) code.handlers.size();
      if (blockCount * (limits.maxStack + limits.maxLocals + code.handlers.size())
          > MAX_FRAME_SLOTS) {
        throw in.createError(
            code.firstToken,
            "the method is too large to compute its frames; give them with .stack");
      }
      addFrames(code, method, rewriteMethod(method, Opcodes.V1_8, ClassWriter.COMPUTE_FRAMES));
    }
  }

  private MethodNode rewriteMethod(MethodNode method, int version, int flags) {
    ClassWriter writer =
        new ClassWriter(flags) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            return hierarchy.findCommonSuperclass(first, second);
          }
        };
    writer.visit(version, 0, className, null, "java/lang/Object", null);
    method.instructions.resetLabels();
    method.accept(writer);
    ClassNode rewritten = new ClassNode();
    new ClassReader(writer.toByteArray()).accept(rewritten, 0);
    return rewritten.methods.getFirst();
  }

  private void addFrames(CodeAssembler code, MethodNode original, MethodNode computed) {
    if (!listOpcodes(original).equals(listOpcodes(computed))) {
      throw in.createError(
          code.firstToken,
          "cannot compute the frames of a method with unreachable code; give them with .stack, or write .stack none");
    }
    BitSet starts = InstructionDecoder.findStarts(ByteBuffer.wrap(code.code.toArray()));
    Map<AbstractInsnNode, Integer> offsets = new HashMap<>();
    int pc = 0;
    for (AbstractInsnNode node : computed.instructions) {
      offsets.put(node, pc);
      pc = node.getOpcode() < 0 ? pc : starts.nextSetBit(pc + 1);
    }
    for (AbstractInsnNode node : computed.instructions) {
      if (node instanceof FrameNode frame) {
        addFrame(code.stackMap, frame, offsets);
      }
    }
  }

  private static List<Integer> listOpcodes(MethodNode method) {
    return Stream.of(method.instructions.toArray())
        .map(AbstractInsnNode::getOpcode)
        .filter(opcode -> opcode >= 0)
        .toList();
  }

  private void addFrame(
      StackMapAssembler stackMap, FrameNode frame, Map<AbstractInsnNode, Integer> offsets) {
    ByteSink items = new ByteSink();
    int type =
        switch (frame.type) {
          case Opcodes.F_SAME -> StackMapAssembler.SAME;
          case Opcodes.F_CHOP -> StackMapAssembler.SAME_EXTENDED - frame.local.size();
          case Opcodes.F_SAME1 -> {
            putTypes(frame.stack, items, offsets);
            yield StackMapAssembler.ONE_STACK_ITEM;
          }
          case Opcodes.F_APPEND -> {
            putTypes(frame.local, items, offsets);
            yield StackMapAssembler.SAME_EXTENDED + frame.local.size();
          }
          default -> {
            putTypes(frame.local, items.put(2, frame.local.size()), offsets);
            putTypes(frame.stack, items.put(2, frame.stack.size()), offsets);
            yield StackMapAssembler.FULL;
          }
        };
    stackMap.addFrame(requireNonNull(offsets.get(frame)), type, items);
  }

  private void putTypes(
      List<Object> types, ByteSink items, Map<AbstractInsnNode, Integer> offsets) {
    for (Object type : types) {
      switch (type) {
        case String name ->
            items
                .put(1, StackMapAssembler.OBJECT_TAG)
                .put(2, pool.applyAsInt(Constant.of(CLASS, Constant.ofUtf8(name))));
        case LabelNode label ->
            items
                .put(1, StackMapAssembler.UNINITIALIZED_TAG)
                .put(2, requireNonNull(offsets.get(label)));
        default -> items.put(1, (Integer) type);
      }
    }
  }
}
