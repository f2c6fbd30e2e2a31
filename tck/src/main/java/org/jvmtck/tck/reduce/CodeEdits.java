package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.DCONST_0;
import static org.jvmtck.spec.Opcode.DCONST_1;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.FCONST_1;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.ICONST_M1;
import static org.jvmtck.spec.Opcode.LCONST_0;
import static org.jvmtck.spec.Opcode.LCONST_1;
import static org.jvmtck.spec.Opcode.MONITORENTER;
import static org.jvmtck.spec.Opcode.MONITOREXIT;
import static org.jvmtck.spec.Opcode.POP;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Edits that remove statements and handlers, and replace expressions with constants. */
final class CodeEdits {
  private final Map<String, byte[]> classes;
  private final String className;
  private final MethodNode method;
  private final boolean keepsFrames;
  private final List<AbstractInsnNode> instructions;

  private CodeEdits(
      Map<String, byte[]> classes, String className, MethodNode method, boolean keepsFrames) {
    this.classes = classes;
    this.className = className;
    this.method = method;
    this.keepsFrames = keepsFrames;
    this.instructions = listInstructions(method);
  }

  /**
   * The edits of each method of a class.
   *
   * @param keepsFrames whether frames stay as they are, since the defect may be in them
   */
  static Stream<CaseEdits.Edit> of(
      Map<String, byte[]> classes, String className, boolean keepsFrames) {
    return CaseEdits.tryRead(() -> parseClass(requireNonNull(classes.get(className)))).stream()
        .flatMap(type -> type.methods.stream())
        .flatMap(method -> new CodeEdits(classes, className, method, keepsFrames).streamEdits());
  }

  private Stream<CaseEdits.Edit> streamEdits() {
    Stream<CaseEdits.Edit> handlers =
        IntStream.range(0, method.tryCatchBlocks.size())
            .mapToObj(handler -> createMethodEdit(edited -> edited.tryCatchBlocks.remove(handler)));
    List<@Nullable Frame<BasicValue>> frames = computeInstructionFrames();
    if (frames.isEmpty()) {
      // The stack depths of ill-typed code are unknown.
      List<Integer> indexes = IntStream.range(0, instructions.size()).boxed().toList();
      Stream<CaseEdits.Edit> shortRanges =
          indexes.stream()
              .flatMap(from ->
                  Stream.of(2, 3, 4)
                      .map(length -> createRangeReplacement(from, from + length, null)));
      return Stream.of(
              CaseEdits.streamChunks(indexes)
                  .map(chunk ->
                      createRangeReplacement(chunk.get(0), chunk.get(0) + chunk.size(), null)),
              shortRanges,
              handlers)
          .flatMap(Function.identity());
    }
    int[] stackDepths =
        frames.stream().mapToInt(frame -> frame == null ? 0 : frame.getStackSize()).toArray();
    List<Integer> statementStarts =
        IntStream.range(0, stackDepths.length).filter(i -> stackDepths[i] == 0).boxed().toList();
    Stream<CaseEdits.Edit> statements =
        CaseEdits.streamChunks(IntStream.range(1, statementStarts.size()).boxed().toList())
            .map(chunk ->
                createRangeReplacement(
                    statementStarts.get(chunk.get(0) - 1),
                    statementStarts.get(chunk.get(chunk.size() - 1)),
                    null));
    Stream<CaseEdits.Edit> expressions =
        IntStream.iterate(stackDepths.length - 1, end -> end > 0, end -> end - 1)
            .boxed()
            .flatMap(end -> streamExpressionEdits(stackDepths, end, frames.get(end)));
    return Stream.of(statements, handlers, expressions).flatMap(Function.identity());
  }

  /** Replaces the expression that ends at index {@code end} with a constant or a subexpression. */
  private Stream<CaseEdits.Edit> streamExpressionEdits(
      int[] stackDepths, int end, @Nullable Frame<BasicValue> frame) {
    int start = end - 1;
    while (start > 0 && stackDepths[start] >= stackDepths[end]) {
      start--;
    }
    if (frame == null || stackDepths[end] == 0 || start == end - 1) {
      return Stream.empty();
    }
    Type type = frame.getStack(stackDepths[end] - 1).getType();
    List<Integer> constants =
        switch (type == null ? Type.VOID : type.getSort()) {
          case Type.INT -> List.of(ICONST_0, ICONST_1, ICONST_M1);
          case Type.LONG -> List.of(LCONST_0, LCONST_1);
          case Type.FLOAT -> List.of(FCONST_0, FCONST_1);
          case Type.DOUBLE -> List.of(DCONST_0, DCONST_1);
          default -> List.of(ACONST_NULL);
        };
    int from = start;
    return Stream.concat(
        constants.stream().map(constant -> createRangeReplacement(from, end, constant)),
        IntStream.range(from + 1, end)
            .filter(i -> stackDepths[i] == stackDepths[end])
            .mapToObj(i -> createRangeReplacement(i, end, null)));
  }

  private List<@Nullable Frame<BasicValue>> computeInstructionFrames() {
    List<@Nullable Frame<BasicValue>> frames = new ArrayList<>();
    analyzeMethod(className, method)
        .ifPresent(allFrames ->
            instructions.forEach(
                instruction -> frames.add(allFrames[method.instructions.indexOf(instruction)])));
    return frames;
  }

  private static Optional<Frame<BasicValue>[]> analyzeMethod(String owner, MethodNode method) {
    try {
      return Optional.of(new Analyzer<>(new BasicInterpreter()).analyze(owner, method));
    } catch (AnalyzerException _) {
      return Optional.empty();
    }
  }

  /**
   * Replaces the instructions in {@code [from, to)} with {@code constant}, or with nothing if null.
   */
  private CaseEdits.Edit createRangeReplacement(int from, int to, @Nullable Integer constant) {
    return createMethodEdit(edited -> {
      List<AbstractInsnNode> editedInstructions = listInstructions(edited);
      // The twin's code may differ in length at the defect.
      boolean isBeforeDefect =
          IntStream.rangeClosed(0, from)
              .allMatch(
                  i -> editedInstructions.get(i).getOpcode() == instructions.get(i).getOpcode());
      int shift = isBeforeDefect ? 0 : editedInstructions.size() - instructions.size();
      List<AbstractInsnNode> range = editedInstructions.subList(from + shift, to + shift);
      if (constant != null) {
        edited.instructions.insertBefore(range.get(0), new InsnNode(constant));
      }
      range.forEach(edited.instructions::remove);
      // Whether unpaired monitor instructions throw is up to the JVM (2.11.10).
      if (range.stream().anyMatch(CodeEdits::isMonitorInstruction)) {
        listInstructions(edited).stream()
            .filter(CodeEdits::isMonitorInstruction)
            .forEach(remaining -> edited.instructions.set(remaining, new InsnNode(POP)));
      }
    });
  }

  private static boolean isMonitorInstruction(AbstractInsnNode instruction) {
    return instruction.getOpcode() == MONITORENTER || instruction.getOpcode() == MONITOREXIT;
  }

  private CaseEdits.Edit createMethodEdit(Consumer<MethodNode> edit) {
    return CaseEdits.editClass(
        className,
        bytes -> {
          ClassNode type = parseClass(bytes);
          MethodNode edited =
              type.methods.stream()
                  .filter(candidate ->
                      candidate.name.equals(method.name) && candidate.desc.equals(method.desc))
                  .findFirst()
                  .orElseThrow();
          edit.accept(edited);
          if (!keepsFrames) {
            removeDeadCode(edited);
          }
          edited.tryCatchBlocks.removeIf(handler ->
              Objects.equals(findNextInstruction(handler.start), findNextInstruction(handler.end)));
          boolean computesFrames = !keepsFrames && (type.version & 0xffff) >= Opcodes.V1_6;
          ClassWriter writer =
              new FrameComputer(computesFrames ? ClassWriter.COMPUTE_FRAMES : 0, classes);
          type.accept(writer);
          return writer.toByteArray();
        });
  }

  private void removeDeadCode(MethodNode edited) {
    AbstractInsnNode[] nodes = edited.instructions.toArray();
    Frame<BasicValue>[] frames = analyzeMethod(className, edited).orElseThrow();
    IntStream.range(0, nodes.length)
        .filter(i -> frames[i] == null && nodes[i].getOpcode() >= 0)
        .forEach(i -> edited.instructions.remove(nodes[i]));
  }

  private static @Nullable AbstractInsnNode findNextInstruction(AbstractInsnNode label) {
    AbstractInsnNode node = label;
    while (node != null && node.getOpcode() < 0) {
      node = node.getNext();
    }
    return node;
  }

  private static List<AbstractInsnNode> listInstructions(MethodNode method) {
    return Stream.of(method.instructions.toArray()).filter(node -> node.getOpcode() >= 0).toList();
  }

  private static ClassNode parseClass(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
    return type;
  }

  /** ASM would load the case's classes into this JVM to find their superclasses. */
  private static final class FrameComputer extends ClassWriter {
    private static final int MAX_HIERARCHY_DEPTH = 256;
    private final ClassSource source;

    FrameComputer(int flags, Map<String, byte[]> classes) {
      super(flags);
      source = ClassSource.of(classes).or(ClassSource.of(ClassLoader.getPlatformClassLoader()));
    }

    @Override
    protected String getCommonSuperClass(String first, String second) {
      List<String> secondSuperclasses = listSuperclasses(second);
      return listSuperclasses(first).stream()
          .filter(secondSuperclasses::contains)
          .findFirst()
          .orElse("java/lang/Object");
    }

    private List<String> listSuperclasses(String name) {
      List<String> chain = new ArrayList<>();
      for (String next = name; next != null && chain.size() < MAX_HIERARCHY_DEPTH; ) {
        chain.add(next);
        byte[] bytes = source.find(next);
        next = bytes == null ? null : new ClassReader(bytes).getSuperName();
      }
      return chain;
    }
  }
}
