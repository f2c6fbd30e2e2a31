package org.jvmtck.tck.diagnosis;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.mutant.DefectiveVm.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jvmtck.tck.mutant.DefectiveVm;
import org.jvmtck.tck.mutant.MutantJvm;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** The test doubles of {@link DefectiveVmMeasurement}. */
final class DefectiveVms {
  enum Group {
    MISSING_OPCODE(50),
    WRONG_OPCODE(250),
    FEATURE(1000),
    MUTANT(1000),
    MISSING_MEMBER(25),
    STUB_MEMBER(25);

    /** How many cases run besides those of the defect's own section. */
    final int caseCount;

    Group(int caseCount) {
      this.caseCount = caseCount;
    }
  }

  /**
   * A double, and the cases that its defect can affect.
   *
   * @param usePattern matches a prerequisite of each such case, or its first clause
   */
  record Entry(Group group, DefectiveVm vm, String usePattern) {}

  private final List<Entry> entries = new ArrayList<>();

  private DefectiveVms() {}

  /** {@code prerequisites} are those of all cases. */
  static List<Entry> listAll(Collection<String> prerequisites) {
    DefectiveVms table = new DefectiveVms();
    IntStream.rangeClosed(NOP, JSR_W).forEach(table::addOpcodeDoubles);
    table.addReplacements();
    table.addOperandEdits();
    table.addFeatures();
    prerequisites.forEach(table::addLibraryDoubles);
    table.addMutants();
    return table.entries;
  }

  private void addOpcode(Group group, int opcode, DefectiveVm vm) {
    entries.add(new Entry(group, vm, mnemonic(opcode) + "(_\\d|_w)?"));
  }

  private void addOpcodeDoubles(int opcode) {
    String name = mnemonic(opcode);
    addOpcode(Group.MISSING_OPCODE, opcode, createLackingOpcode(opcode));
    if (name.matches(
        "[bs]ipush|[ilfd]load|[ilfdbsc]aload|.2.|[ilfd](add|sub|mul|div|rem|neg|u?sh.|and|x?or)")) {
      char type = name.charAt(name.charAt(1) == '2' ? 2 : 0);
      if (!name.matches("i2c|caload")) {
        addOpcode(Group.WRONG_OPCODE, opcode, createWrongResult(opcode, getType(type)));
      }
      if (!name.matches("bipush|sipush|baload|saload|i2b|i2s|i2f|l2f|fadd|f2d")) {
        addOpcode(Group.WRONG_OPCODE, opcode, createWrongResult(opcode, getNarrowing(type)));
      }
    } else if (name.matches(
        "[ilfd]store|[ilfdbsc]astore|[ilfd]return|[lfd]cmp.?|if_icmp..|.*switch")) {
      char type = name.matches("if.*|.*switch") ? 'i' : name.charAt(0);
      addOpcode(Group.WRONG_OPCODE, opcode, createWrongOperand(opcode, getType(type)));
      if (!name.matches("[bsc]astore|fcmp.")) {
        addOpcode(Group.WRONG_OPCODE, opcode, createWrongOperand(opcode, getNarrowing(type)));
      }
    }
  }

  private static Type getType(char letter) {
    return switch (letter) {
      case 'l' -> Type.LONG_TYPE;
      case 'f' -> Type.FLOAT_TYPE;
      case 'd' -> Type.DOUBLE_TYPE;
      default -> Type.INT_TYPE;
    };
  }

  /** Code that loses the high bits of an integer, the sign of a float zero, or precision. */
  private static int[] getNarrowing(char letter) {
    return switch (letter) {
      case 'l' -> new int[] {L2I, I2L};
      case 'f' -> new int[] {FCONST_0, FADD};
      case 'd' -> new int[] {D2F, F2D};
      default -> new int[] {I2S};
    };
  }

  /** Each row is an opcode and the instructions that run instead. */
  private void addReplacements() {
    int[][] rows = {
      {ISHR, IUSHR},
      {IUSHR, ISHR},
      {LSHR, LUSHR},
      {LUSHR, LSHR},
      {FCMPL, FCMPG},
      {DCMPG, DCMPL},
      {I2B, NOP},
      {I2S, I2C},
      {I2C, NOP},
      {ISUB, SWAP, ISUB},
      {IDIV, SWAP, IDIV},
      {IOR, IXOR},
      {IXOR, IOR},
      {LOR, LADD},
      {LAND, LOR},
      {IADD, ISUB},
      {INEG, NOP},
      {DMUL, DADD},
      {LCMP, LSUB, L2I},
      {ICONST_M1, ICONST_1},
      {ICONST_0, ICONST_1},
      {ICONST_1, ICONST_2},
      {ICONST_2, ICONST_3},
      {ICONST_5, ICONST_4},
      {LCONST_1, LCONST_0},
      {FCONST_2, FCONST_1},
      {DCONST_1, DCONST_0},
      {MONITOREXIT, POP},
      {MONITORENTER, POP},
      {ARRAYLENGTH, ARRAYLENGTH, I2B},
      {BALOAD, BALOAD, I2C},
      {INSTANCEOF, POP, ICONST_1},
      {INSTANCEOF, POP, ICONST_0},
      {AALOAD, POP, ICONST_0, AALOAD},
      {IALOAD, POP, ICONST_0, IALOAD},
      {AASTORE, POP, POP2}
    };
    for (int[] row : rows) {
      addOpcode(
          Group.WRONG_OPCODE,
          row[0],
          createReplacingOpcode(row[0], IntStream.of(row).skip(1).toArray()));
    }
  }

  private void addOperandEdits() {
    for (int[] pair :
        new int[][] {
          {IFLT, IFLE},
          {IFGT, IFGE},
          {IFEQ, IFLE},
          {IFNE, IFGT},
          {IF_ICMPGE, IF_ICMPGT},
          {IF_ICMPGT, IF_ICMPGE},
          {IF_ICMPNE, IF_ICMPLT},
          {IF_ACMPEQ, IF_ACMPNE},
          {IFNULL, IFNONNULL}
        }) {
      addEdit(
          pair[0],
          "is " + mnemonic(pair[1]),
          (_, jump) -> ((JumpInsnNode) jump).setOpcode(pair[1]));
    }
    addEdit(IINC, "is unsigned", (_, iinc) -> ((IincInsnNode) iinc).incr &= 0x7f);
    addEdit(
        TABLESWITCH,
        "has no default",
        (_, table) ->
            ((TableSwitchInsnNode) table).dflt = ((TableSwitchInsnNode) table).labels.getLast());
    for (int opcode : new int[] {GETFIELD, GETSTATIC, PUTFIELD, PUTSTATIC}) {
      for (char letter : new char[] {'i', 'l'}) {
        addEdit(
            opcode,
            "narrows " + getType(letter).getClassName(),
            (method, access) -> {
              if (((FieldInsnNode) access).desc.equals(getType(letter).getDescriptor())) {
                InsnList code = new InsnList();
                IntStream.of(getNarrowing(letter)).forEach(each -> code.add(new InsnNode(each)));
                method.instructions.insert(
                    mnemonic(opcode).startsWith("get") ? access : access.getPrevious(), code);
              }
            });
      }
    }
    addEdit(
        INVOKESPECIAL,
        "selects like invokevirtual",
        (_, instruction) -> {
          if (instruction instanceof MethodInsnNode call && !call.name.equals("<init>")) {
            call.setOpcode(call.itf ? INVOKEINTERFACE : INVOKEVIRTUAL);
          }
        });
    addEdit(
        LDC,
        "narrows an int",
        (_, instruction) -> {
          if (instruction instanceof LdcInsnNode ldc && ldc.cst instanceof Integer value) {
            ldc.cst = value << 8 >> 8;
          }
        });
  }

  private void addEdit(int opcode, String defect, BiConsumer<MethodNode, AbstractInsnNode> edit) {
    addOpcode(
        Group.WRONG_OPCODE,
        opcode,
        createEditingOpcode(mnemonic(opcode) + " " + defect, opcode, edit));
  }

  private void addFeatures() {
    String handlers = "exception-handlers";
    addHandlerEdit("the order of handlers", handlers, Collections::reverse);
    addHandlerEdit("catch types", handlers, table -> table.forEach(DefectiveVms::catchAnyClass));
    addHandlerEdit(
        "handlers of any class",
        "handlers-of-any-class",
        table -> table.removeIf(entry -> entry.type == null));
    addHandlerEdit(
        "a second handler",
        handlers,
        table -> table.subList(Math.min(1, table.size()), table.size()).clear());
    addFeature(
        "initializers of interfaces",
        "initializers",
        "class-initializers",
        type ->
            type.methods.removeIf(method -> isInterface(type) && method.name.equals("<clinit>")));
    addFeature(
        "ConstantValue of strings",
        "4.7.2",
        "constant-values",
        type ->
            type.fields.forEach(
                field -> field.value = field.value instanceof String ? null : field.value));
    addFeature(
        "ConstantValue of longs",
        "4.7.2",
        "constant-values",
        type ->
            type.fields.forEach(
                field -> field.value = field.value instanceof Long ? null : field.value));
    addFeature(
        "the monitors of static methods",
        "synchronized",
        "synchronized-methods",
        type ->
            type.methods.forEach(method ->
                method.access &= (method.access & ACC_STATIC) != 0 ? ~ACC_SYNCHRONIZED : -1));
    addFeature(
        "access checks of fields",
        "IllegalAccessError",
        "throws-IllegalAccessError",
        type -> type.fields.forEach(field -> field.access = toPublic(field.access)));
    addFeature(
        "access checks of methods",
        "IllegalAccessError",
        "throws-IllegalAccessError",
        type -> type.methods.forEach(method -> method.access = toPublic(method.access)));
    addFeature(
        "final fields",
        "final",
        "throws-IllegalAccessError",
        type -> type.fields.forEach(field -> field.access &= isInterface(type) ? -1 : ~ACC_FINAL));
    addFeature(
        "sealed classes", "sealed", "5.3.5.*|4.7.31.*", type -> type.permittedSubclasses = null);
    addFeature(
        "abstract classes",
        "6.5.new",
        "throws-InstantiationError",
        type -> type.access &= isInterface(type) ? -1 : ~ACC_ABSTRACT);
    addFeature(
        "superinterfaces of interfaces",
        "superinterface",
        "invokeinterface|instanceof|checkcast|default-methods|5\\..*",
        type -> type.interfaces.removeIf(_ -> isInterface(type)));
    addFeature(
        "a second superinterface",
        "superinterface",
        "invokeinterface|instanceof|checkcast|default-methods|5\\..*",
        type ->
            type.interfaces
                .subList(Math.min(1, type.interfaces.size()), type.interfaces.size())
                .clear());
    addFeature(
        "private methods of interfaces",
        "private",
        "default-methods|static-interface-methods",
        type ->
            type.methods.removeIf(
                method -> isInterface(type) && (method.access & ACC_PRIVATE) != 0));
    addFeature(
        "overloaded methods",
        "overload",
        "5\\..*|6.5.invoke.*|4\\.[36].*|generated",
        type -> {
          List<String> names = new ArrayList<>();
          type.methods.removeIf(method ->
              !type.name.equals("Show")
                  && (names.contains(method.name) || !names.add(method.name)));
        });
  }

  private static void catchAnyClass(TryCatchBlockNode entry) {
    entry.type = null;
    if (entry.handler.getNext() instanceof FrameNode frame && frame.stack != null) {
      frame.stack.replaceAll(_ -> "java/lang/Throwable");
    }
  }

  private static boolean isInterface(ClassNode type) {
    return (type.access & ACC_INTERFACE) != 0;
  }

  private static int toPublic(int access) {
    return (access & ~(ACC_PRIVATE | ACC_PROTECTED)) | ACC_PUBLIC;
  }

  private void addHandlerEdit(
      String name, String usePattern, Consumer<List<TryCatchBlockNode>> edit) {
    addFeature(
        name,
        "handler",
        usePattern,
        type -> type.methods.forEach(method -> edit.accept(method.tryCatchBlocks)));
  }

  private void addFeature(
      String name, String subject, String usePattern, Consumer<ClassNode> edit) {
    entries.add(new Entry(Group.FEATURE, createLackingFeature(name, subject, edit), usePattern));
  }

  private void addLibraryDoubles(String prerequisite) {
    LibraryNames.findMember(prerequisite)
        // Without println, a target cannot run the smallest program, and gets no run.
        .filter(member -> !(member instanceof Field) && !member.getName().equals("println"))
        .ifPresent(member -> {
          Class<?> owner = member.getDeclaringClass();
          String name = LibraryNames.getStoredName(member);
          String usePattern = Pattern.quote(prerequisite.replaceFirst("-.*", "")) + "(-.*)?";
          if (entries.getLast().usePattern().equals(usePattern)) {
            return; // The doubles of another overload have this one too.
          }
          entries.add(
              new Entry(Group.MISSING_MEMBER, createLackingMethod(owner, name), usePattern));
          // Cases test the resolution or dispatch of the others, which replacing the call would
          // skip.
          if (!Modifier.isAbstract(member.getModifiers())
              && !name.matches("<init>|hashCode|finalize")
              && owner != VarHandle.class
              && !(owner == MethodHandle.class && name.startsWith("invoke"))) {
            entries.add(new Entry(Group.STUB_MEMBER, createStubMethod(owner, name), usePattern));
          }
        });
  }

  /** These have a bug in one clause, which the first cause must name. */
  private void addMutants() {
    for (MutantJvm mutant : MutantJvm.listAll()) {
      String section = mutant.violatedClause().section();
      if (!section.matches("4.*|jls.*|5\\.[267]")) {
        entries.add(
            new Entry(
                Group.MUTANT,
                createRewriting(mutant.name(), section, mutant.rewrite()),
                Pattern.quote(section)
                    + "#.*|generated|"
                    + (section.startsWith("6.5.") ? section.substring(4) : "[25]\\..*")));
      }
    }
  }
}
