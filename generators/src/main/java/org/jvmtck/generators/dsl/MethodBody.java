package org.jvmtck.generators.dsl;

import static org.jvmtck.spec.Opcode.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.ClassBuilder.Assembly;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Passes a method's code to ASM. ASM must know what to compute before it sees any, so code that
 * does not start by giving its limits first has a dry run.
 */
final class MethodBody {
  private static final int FIRST_VERSION_WITH_FRAMES = 50;
  private static final MethodVisitor DRY_RUN_VISITOR = new MethodVisitor(Opcodes.ASM9) {};

  private final Assembly assembly;
  private final Header header;
  private final Map<String, LabelState> labels = new HashMap<>();

  /** For each instruction that nothing falls into, the labels that could lead to it. */
  private final List<List<LabelState>> entryLabels = new ArrayList<>();

  private final List<LabelState> pendingLabels = new ArrayList<>();
  private MethodVisitor out = DRY_RUN_VISITOR;
  private boolean computesFrames;
  private boolean hasOutput;
  private boolean fallsThrough = true;
  private boolean hasFrames;
  private boolean hasSubroutines;
  private boolean hasRawBytes;
  private int maxStack = -1;
  private int maxLocals;

  private record Header(int flags, String name, String descriptor) {}

  private static final class LabelState {
    final Label label = new Label();
    boolean isBound;
    boolean isTargeted;
  }

  private MethodBody(Assembly assembly, Header header) {
    this.assembly = assembly;
    this.header = header;
  }

  static void writeMethod(
      Assembly assembly, int flags, String name, String descriptor, Consumer<Code> instructions) {
    MethodBody body = new MethodBody(assembly, new Header(flags, name, descriptor));
    instructions.accept(new Code(body));
    if (body.isDryRun()) {
      int computed = body.getComputeFlags();
      body = new MethodBody(assembly, body.header);
      body.beginMethod(computed);
      instructions.accept(new Code(body));
    }
    body.endMethod();
  }

  private void beginMethod(int computed) {
    computesFrames = computed == ClassWriter.COMPUTE_FRAMES;
    assembly.setFlags(computed);
    out = assembly.visitMethod(header.flags, header.name, header.descriptor, null, null);
    out.visitCode();
  }

  private void endMethod() {
    for (Map.Entry<String, LabelState> state : labels.entrySet()) {
      if (!state.getValue().isBound) {
        throw new IllegalStateException("label " + state.getKey() + " is not defined");
      }
    }
    out.visitMaxs(maxStack, maxLocals);
    assembly.setFlags(0);
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isDryRun() {
    return out == DRY_RUN_VISITOR;
  }

  /** What ASM is to compute for this method, as flags of {@link ClassWriter}. */
  private int getComputeFlags() {
    if (maxStack >= 0) {
      return 0;
    }
    if (hasRawBytes) {
      throw new IllegalStateException("code with raw bytes requires a call to maxs()");
    }
    if (hasFrames
        || hasSubroutines
        || assembly.version < FIRST_VERSION_WITH_FRAMES
        || (entryLabels.isEmpty() && !isAnyTargeted(labels.values()))) {
      return ClassWriter.COMPUTE_MAXS;
    }
    // When it computes frames, ASM overwrites code that it cannot reach.
    if (!entryLabels.stream().allMatch(MethodBody::isAnyTargeted)) {
      throw new IllegalStateException("unreachable code requires a call to frame() or maxs()");
    }
    return ClassWriter.COMPUTE_FRAMES;
  }

  private static boolean isAnyTargeted(Collection<LabelState> labels) {
    return labels.stream().anyMatch(state -> state.isTargeted);
  }

  void setMaxs(int stack, int locals) {
    maxStack = stack;
    maxLocals = locals;
    if (!hasOutput && isDryRun() && stack >= 0) {
      beginMethod(0);
    }
  }

  private MethodVisitor getVisitor() {
    hasOutput = true;
    return out;
  }

  /** Records an instruction, and returns the visitor to write it to. */
  MethodVisitor beginInstruction(int opcode) {
    if (isDryRun()) {
      trackControlFlow(opcode);
    }
    return getVisitor();
  }

  private void trackControlFlow(int opcode) {
    if (!fallsThrough) {
      entryLabels.add(List.copyOf(pendingLabels));
    }
    pendingLabels.clear();
    fallsThrough =
        !(opcode == GOTO
            || opcode == GOTO_W
            || opcode == ATHROW
            || (opcode >= RET && opcode <= RETURN));
    hasSubroutines |= opcode == JSR || opcode == JSR_W || opcode == RET;
  }

  /** When it computes nothing, ASM writes a lone opcode without looking at it. */
  void writeRawBytes(int[] bytes) {
    hasRawBytes = true;
    for (int b : bytes) {
      getVisitor().visitInsn(b & 0xff);
    }
  }

  /** A dry run leaves the constant pool alone. */
  int getConstantIndex(ToIntFunction<ClassWriter> constant) {
    return isDryRun() ? 0 : constant.applyAsInt(assembly);
  }

  void writeWithAsm(BiConsumer<MethodVisitor, Function<String, Label>> writer) {
    MethodVisitor method = beginInstruction(NOP);
    if (!isDryRun()) {
      writer.accept(method, this::getLabel);
    }
  }

  /**
   * A handler's frame must allow for each store, so ASM ends a block after one, but only once it
   * has been given a handler. Here a handler may come later.
   */
  void writeLocalAccess(int opcode, int index) {
    beginInstruction(opcode).visitVarInsn(opcode, index);
    if (computesFrames && opcode >= Opcodes.ISTORE) {
      out.visitLabel(new Label());
    }
  }

  /** Other visitors require a row before its labels; a class writer takes it at any time. */
  void addHandler(String start, String end, String handler, @Nullable String catchType) {
    getVisitor()
        .visitTryCatchBlock(getLabel(start), getLabel(end), getBranchTarget(handler), catchType);
  }

  int getMajorVersion() {
    return assembly.version;
  }

  void requireShowClass() {
    assembly.showsFloatingPoint = true;
  }

  void bindLabel(String name) {
    LabelState state = getLabelState(name);
    if (state.isBound) {
      throw new IllegalArgumentException("label " + name + " is defined twice");
    }
    state.isBound = true;
    pendingLabels.add(state);
    getVisitor().visitLabel(state.label);
  }

  Label getBranchTarget(String name) {
    LabelState state = getLabelState(name);
    state.isTargeted = true;
    return state.label;
  }

  Label[] getBranchTargets(String[] names) {
    return Arrays.stream(names).map(this::getBranchTarget).toArray(Label[]::new);
  }

  private Label getLabel(String name) {
    return getLabelState(name).label;
  }

  private LabelState getLabelState(String name) {
    return labels.computeIfAbsent(name, _ -> new LabelState());
  }

  void writeFrame(int kind, String locals, String stack) {
    hasFrames = true;
    if (assembly.version >= FIRST_VERSION_WITH_FRAMES) {
      Object[] localTypes = parseTypes(locals);
      Object[] stackTypes = parseTypes(stack);
      getVisitor().visitFrame(kind, localTypes.length, localTypes, stackTypes.length, stackTypes);
    }
  }

  private Object[] parseTypes(String names) {
    return names.isBlank()
        ? new Object[0]
        : Arrays.stream(names.strip().split(" ", -1)).map(this::parseType).toArray();
  }

  private Object parseType(String name) {
    return switch (name) {
      case "top" -> Opcodes.TOP;
      case "int" -> Opcodes.INTEGER;
      case "float" -> Opcodes.FLOAT;
      case "long" -> Opcodes.LONG;
      case "double" -> Opcodes.DOUBLE;
      case "null" -> Opcodes.NULL;
      case "uninitializedThis" -> Opcodes.UNINITIALIZED_THIS;
      default -> name.startsWith("new@") ? getLabel(name.substring("new@".length())) : name;
    };
  }
}
