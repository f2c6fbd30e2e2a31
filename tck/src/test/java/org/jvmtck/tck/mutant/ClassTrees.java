package org.jvmtck.tck.mutant;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rejection;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes of one program as mutable ASM trees. A malformed class is not modified. */
final class ClassTrees {
  private static final ClassSource LIBRARY = ClassSource.of(ClassLoader.getPlatformClassLoader());
  private static final String OPERATIONS = Type.getInternalName(MutantOperations.class);
  private static final byte[] OPERATIONS_FILE = readClassFile(MutantOperations.class);

  /** The maximum stack depth that inserted code adds. */
  private static final int EXTRA_STACK_SLOTS = 2;

  private final Map<String, ClassNode> trees = new LinkedHashMap<>();

  private final boolean includesHarness;

  private ClassTrees(boolean includesHarness) {
    this.includesHarness = includesHarness;
  }

  /** An instruction with its enclosing method and class. */
  record InstructionLocation(
      ClassTrees program, ClassNode owner, MethodNode method, AbstractInsnNode instruction) {
    void insertBefore(AbstractInsnNode... inserted) {
      Stream.of(inserted).forEach(each -> method.instructions.insertBefore(instruction, each));
      method.maxStack = Math.min(65_535, method.maxStack + EXTRA_STACK_SLOTS);
    }

    void replace(AbstractInsnNode... replacement) {
      insertBefore(replacement);
      method.instructions.remove(instruction);
    }
  }

  static UnaryOperator<Map<String, byte[]>> editEachClass(BiConsumer<ClassTrees, ClassNode> edit) {
    return classes -> new ClassTrees(false).applyEdit(classes, edit);
  }

  static UnaryOperator<Map<String, byte[]>> editEachClassAndHarness(
      BiConsumer<ClassTrees, ClassNode> edit) {
    return classes -> new ClassTrees(true).applyEdit(classes, edit);
  }

  static UnaryOperator<Map<String, byte[]>> editEachMethod(Consumer<MethodNode> edit) {
    return editEachClass((program, owner) -> owner.methods.forEach(edit));
  }

  static UnaryOperator<Map<String, byte[]>> editEachField(Consumer<FieldNode> edit) {
    return editEachClass((program, owner) -> owner.fields.forEach(edit));
  }

  static UnaryOperator<Map<String, byte[]>> editEachInstruction(
      int opcode, Consumer<InstructionLocation> edit) {
    return editEachClass((program, owner) -> {
      for (MethodNode method : owner.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction.getOpcode() == opcode) {
            edit.accept(new InstructionLocation(program, owner, method, instruction));
          }
        }
      }
    });
  }

  /** A call of the method of that name in {@link MutantOperations}. */
  static MethodInsnNode createOperationCall(String name) {
    Method method =
        Stream.of(MutantOperations.class.getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, OPERATIONS, name, Type.getMethodDescriptor(method));
  }

  /** Returns the verifier's rejections of each class, by class name. */
  static Map<String, List<Rejection>> findRejections(Map<String, byte[]> classes) {
    Verifier verifier = Verifier.of(ClassSource.of(classes).or(LIBRARY)).withDialect(Dialect.SPEC);
    Map<String, List<Rejection>> rejections = new HashMap<>();
    classes.forEach((name, bytes) -> rejections.put(name, verifier.verify(bytes).rejections()));
    return rejections;
  }

  static byte[] readClassFile(Class<?> type) {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A class of the program. */
  Optional<ClassNode> find(String name) {
    return Optional.ofNullable(trees.get(name));
  }

  Stream<ClassNode> streamClasses() {
    return trees.values().stream();
  }

  private Map<String, byte[]> applyEdit(
      Map<String, byte[]> classes, BiConsumer<ClassTrees, ClassNode> edit) {
    Map<String, List<Rejection>> rejections = findRejections(classes);
    Map<String, byte[]> unedited = new HashMap<>();
    classes.forEach((name, bytes) -> {
      if ((includesHarness || !SupportClasses.isSupport(name))
          && rejections.get(name).stream()
              .allMatch(rejection -> rejection.clause().chapter() == 5)) {
        parseClass(bytes)
            .ifPresent(tree ->
                serializeClass(tree)
                    .ifPresent(written -> {
                      trees.put(name, tree);
                      unedited.put(name, written);
                    }));
      }
    });
    trees.values().forEach(tree -> edit.accept(this, tree));
    Map<String, byte[]> edited = new LinkedHashMap<>(classes);
    trees.forEach((name, tree) ->
        serializeClass(tree)
            .filter(written -> !Arrays.equals(written, unedited.get(name)))
            .ifPresent(written -> {
              edited.put(name, written);
              edited.put(OPERATIONS, OPERATIONS_FILE);
            }));
    return edited;
  }

  /** ASM parses attributes that a JVM may ignore, and so fails on some valid classes. */
  private static Optional<ClassNode> parseClass(byte[] bytes) {
    ClassNode tree = new ClassNode();
    try {
      new ClassReader(bytes).accept(tree, 0);
      return Optional.of(tree);
    } catch (RuntimeException _) {
      return Optional.empty();
    }
  }

  /** Code that was at the limit of its length may no longer fit. */
  private static Optional<byte[]> serializeClass(ClassNode tree) {
    ClassWriter writer = new ClassWriter(0);
    try {
      tree.accept(writer);
      return Optional.of(writer.toByteArray());
    } catch (RuntimeException _) {
      return Optional.empty();
    }
  }
}
