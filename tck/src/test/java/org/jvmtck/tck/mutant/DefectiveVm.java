package org.jvmtck.tck.mutant;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.jvmtck.tck.mutant.ClassTrees.editEachClassAndHarness;
import static org.objectweb.asm.Opcodes.*;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;
import org.jvmtck.spec.Witness;
import org.jvmtck.tck.diagnosis.LibraryNames;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.ReferenceTarget.ReferenceSession;
import org.jvmtck.tck.target.Target;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A test double: the reference VM, except that it lacks or breaks one thing. Unlike in a {@link
 * MutantJvm}, the defect also affects the harness and the probe.
 *
 * @param subject what the summary of the first root cause must contain
 */
public record DefectiveVm(
    String name, String subject, BiFunction<ReferenceSession, Trial, Observation> runner) {
  /** A defect can make a loop endless. */
  private static final long MAX_STEPS = 1_000_000;

  private static final int MAX_HIERARCHY_DEPTH = 100;

  /** The reference VM is deterministic, and most programs are the same for most doubles. */
  private static final Map<List<?>, Observation> OBSERVATIONS = new ConcurrentHashMap<>();

  public Target createTarget(ReferenceTarget reference) {
    return new Target() {
      @Override
      public String name() {
        return "double";
      }

      @Override
      public Session open(Edition edition) {
        ReferenceSession session = reference.open(edition);
        return trial -> runner.apply(session, trial.assembled());
      }
    };
  }

  /** An interpreter that exits when it reaches {@code opcode}. */
  public static DefectiveVm createLackingOpcode(int opcode) {
    return new DefectiveVm(
        "lacks " + Opcode.mnemonic(opcode),
        quoteMnemonic(opcode),
        (session, trial) -> {
          OpcodeWitness witness = new OpcodeWitness(opcode);
          Observation actual = session.run(trial, witness);
          return witness.isReached ? createExit(trial, opcode) : actual;
        });
  }

  /** A compiler that rejects each program which contains {@code opcode}. */
  public static DefectiveVm createRejectingOpcode(int opcode) {
    return new DefectiveVm(
        "rejects " + Opcode.mnemonic(opcode),
        quoteMnemonic(opcode),
        (session, trial) ->
            trial.classes().values().stream().anyMatch(bytes -> containsOpcode(bytes, opcode))
                ? createExit(trial, opcode)
                : session.run(trial));
  }

  private static boolean containsOpcode(byte[] classFile, int opcode) {
    try {
      return new RawClass(classFile).opcodes().anyMatch(other -> other == opcode);
    } catch (RuntimeException _) {
      return false; // The class is malformed.
    }
  }

  private static Observation createExit(Trial trial, int opcode) {
    return new Observation(
        trial.ownProcess() == null ? Observation.Ending.STOPPED : Observation.Ending.COMPLETED,
        "",
        "fatal: unknown opcode " + opcode + "\n",
        1);
  }

  private static String quoteMnemonic(int opcode) {
    return "`" + Opcode.mnemonic(opcode) + "`";
  }

  /** {@code opcode} has a result of {@code type}, which is wrong if it should be negative. */
  public static DefectiveVm createWrongResult(int opcode, Type type) {
    return createEditingOpcode(
        "has wrong negative results of " + Opcode.mnemonic(opcode),
        opcode,
        (method, instruction) -> method.instructions.insert(instruction, buildDistortion(type)));
  }

  /** The last operand of {@code opcode} has {@code type}, and is misread if it is negative. */
  public static DefectiveVm createWrongOperand(int opcode, Type type) {
    return createEditingOpcode(
        "misreads negative operands of " + Opcode.mnemonic(opcode),
        opcode,
        (method, instruction) ->
            method.instructions.insertBefore(instruction, buildDistortion(type)));
  }

  /** Code that changes a negative number on the stack; an integer only if it is below -2. */
  private static InsnList buildDistortion(Type type) {
    InsnList code = new InsnList();
    String descriptor = type.getDescriptor();
    if (type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE) {
      code.add(
          new MethodInsnNode(
              INVOKESTATIC, "java/lang/Math", "abs", "(%s)%1$s".formatted(descriptor)));
      return code;
    }
    code.add(new IntInsnNode(BIPUSH, -2));
    if (type.getSort() == Type.LONG) {
      code.add(new InsnNode(I2L));
    }
    code.add(
        new MethodInsnNode(
            INVOKESTATIC, "java/lang/Math", "max", "(%s%1$s)%1$s".formatted(descriptor)));
    return code;
  }

  /** Executes the one-byte instructions {@code extra} before each {@code opcode}. */
  public static DefectiveVm createWrongOperand(int opcode, int... extra) {
    return createEditingOpcode(
        "executes " + formatOpcodes(extra) + " before " + Opcode.mnemonic(opcode),
        opcode,
        (method, instruction) -> method.instructions.insertBefore(instruction, buildCode(extra)));
  }

  /** Executes the one-byte instructions {@code extra} after each {@code opcode}. */
  public static DefectiveVm createWrongResult(int opcode, int... extra) {
    return createEditingOpcode(
        "executes " + formatOpcodes(extra) + " after " + Opcode.mnemonic(opcode),
        opcode,
        (method, instruction) -> method.instructions.insert(instruction, buildCode(extra)));
  }

  /** ASM gives the short and wide forms of an instruction one opcode, so this edits them all. */
  public static DefectiveVm createEditingOpcode(
      String name, int opcode, BiConsumer<MethodNode, AbstractInsnNode> edit) {
    return createRewriting(
        name,
        quoteMnemonic(opcode),
        editEachClassAndHarness((_, type) ->
            editInstructions(type, instruction -> instruction.getOpcode() == opcode, edit)));
  }

  private static InsnList buildCode(int... opcodes) {
    InsnList code = new InsnList();
    IntStream.of(opcodes).forEach(opcode -> code.add(new InsnNode(opcode)));
    return code;
  }

  private static String formatOpcodes(int... opcodes) {
    return IntStream.of(opcodes).mapToObj(Opcode::mnemonic).collect(joining(" "));
  }

  public static DefectiveVm createReplacingOpcode(int opcode, int... replacement) {
    return createEditingOpcode(
        "executes " + Opcode.mnemonic(opcode) + " as " + formatOpcodes(replacement),
        opcode,
        (method, instruction) -> replaceInstruction(method, instruction, replacement));
  }

  /** A library without the methods of {@code owner} that have this name. */
  public static DefectiveVm createLackingMethod(Class<?> owner, String method) {
    return createEditingCalls(
        "lacks ",
        owner,
        method,
        (caller, call) ->
            caller.instructions.insertBefore(
                call,
                new MethodInsnNode(
                    INVOKESTATIC,
                    Type.getInternalName(owner),
                    "missing",
                    "()V",
                    owner.isInterface())));
  }

  /** A library whose method has the effect of the instructions {@code replacement}. */
  public static DefectiveVm createWrongMethod(Class<?> owner, String method, int... replacement) {
    return createEditingCalls(
        "has a wrong ",
        owner,
        method,
        (caller, call) -> replaceInstruction(caller, call, replacement));
  }

  /** A library whose methods of this name do nothing, and return zero or null. */
  public static DefectiveVm createStubMethod(Class<?> owner, String method) {
    return createEditingCalls(
        "has a stub of ",
        owner,
        method,
        (caller, call) -> {
          for (Type argument : List.of(Type.getArgumentTypes(call.desc)).reversed()) {
            caller.instructions.insertBefore(call, buildCode(argument.getSize() == 2 ? POP2 : POP));
          }
          replaceInstruction(
              caller,
              call,
              call.getOpcode() == INVOKESTATIC ? NOP : POP,
              switch (Type.getReturnType(call.desc).getSort()) {
                case Type.VOID -> NOP;
                case Type.LONG -> LCONST_0;
                case Type.FLOAT -> FCONST_0;
                case Type.DOUBLE -> DCONST_0;
                case Type.ARRAY, Type.OBJECT -> ACONST_NULL;
                default -> ICONST_0;
              });
        });
  }

  private static DefectiveVm createEditingCalls(
      String namePrefix,
      Class<?> owner,
      String method,
      BiConsumer<MethodNode, MethodInsnNode> edit) {
    String member = owner.getSimpleName() + "." + method;
    return createRewriting(
        namePrefix + member,
        "`" + member,
        editEachClassAndHarness((program, type) ->
            editInstructions(
                type,
                instruction ->
                    instruction instanceof MethodInsnNode call
                        && call.name.equals(method)
                        && resolvesTo(owner, program, call.owner, call),
                (caller, call) -> edit.accept(caller, (MethodInsnNode) call))));
  }

  /** Whether the lookup of {@code call} from {@code className} upwards ends in {@code declarer}. */
  private static boolean resolvesTo(
      Class<?> declarer, ClassTrees program, String className, MethodInsnNode call) {
    if (call.name.equals("<init>")) {
      return className.equals(Type.getInternalName(declarer));
    }
    ClassNode type = program.find(className).orElse(null);
    // The limit ends a cycle of superclasses.
    for (int depth = 0; type != null && depth < MAX_HIERARCHY_DEPTH; depth++) {
      if (type.methods.stream()
          .anyMatch(method -> method.name.equals(call.name) && method.desc.equals(call.desc))) {
        return false;
      }
      className = requireNonNullElse(type.superName, "");
      type = program.find(className).orElse(null);
    }
    return LibraryNames.findMemberName(
            className.startsWith("[") ? "java/lang/Object" : className, call.name, call.desc)
        .filter(name -> name.startsWith(declarer.getName() + "."))
        .isPresent();
  }

  private static void replaceInstruction(
      MethodNode method, AbstractInsnNode instruction, int... replacement) {
    method.instructions.insertBefore(instruction, buildCode(replacement));
    method.instructions.remove(instruction);
  }

  public static DefectiveVm createLackingFeature(
      String name, String subject, Consumer<ClassNode> edit) {
    return createRewriting(
        "lacks " + name, subject, editEachClassAndHarness((_, type) -> edit.accept(type)));
  }

  private static void editInstructions(
      ClassNode type,
      Predicate<AbstractInsnNode> filter,
      BiConsumer<MethodNode, AbstractInsnNode> edit) {
    for (MethodNode method : type.methods) {
      List<AbstractInsnNode> matches =
          Stream.of(method.instructions.toArray()).filter(filter).toList();
      matches.forEach(instruction -> edit.accept(method, instruction));
      method.maxStack = Math.min(65_535, method.maxStack + (matches.isEmpty() ? 0 : 4));
    }
  }

  /** A double that runs each program as {@code rewrite} returns its classes. */
  public static DefectiveVm createRewriting(
      String name, String subject, UnaryOperator<Map<String, byte[]>> rewrite) {
    return new DefectiveVm(
        name,
        subject,
        (session, trial) -> {
          Map<String, byte[]> classes = rewrite.apply(trial.classes());
          return OBSERVATIONS.computeIfAbsent(
              Arrays.asList(
                  trial.main(),
                  trial.ownProcess(),
                  classes.values().stream().map(Arrays::hashCode).toList()),
              _ -> session.run(trial.withClasses(classes), null, MAX_STEPS));
        });
  }

  @Override
  public String toString() {
    return name;
  }

  private static final class OpcodeWitness implements Witness {
    private final int opcode;
    private boolean isReached;

    OpcodeWitness(int opcode) {
      this.opcode = opcode;
    }

    @Override
    public void executed(byte[] classFile, int opcodeIndex, Supplier<List<Object>> operands) {
      int first = Byte.toUnsignedInt(classFile[opcodeIndex]);
      isReached |=
          first == opcode
              || (first == Opcode.WIDE && Byte.toUnsignedInt(classFile[opcodeIndex + 1]) == opcode);
    }

    @Override
    public void performed(String section) {}

    @Override
    public void raised(Clause clause, String error) {}
  }
}
