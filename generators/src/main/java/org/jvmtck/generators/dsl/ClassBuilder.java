package org.jvmtck.generators.dsl;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Opcode;
import org.objectweb.asm.ClassWriter;

/**
 * One class file. Access flags are ASM's. Nothing is assembled, and no lambda given here runs,
 * until the bytes are asked for, so that listing thousands of cases is cheap.
 */
public final class ClassBuilder {
  public static final int DEFAULT_VERSION = 52;

  /** The static {@code ()V} method that {@code Main} calls. */
  public static final String ENTRY_POINT = "run";

  static final String MAIN_DESCRIPTOR = "([Ljava/lang/String;)V";

  private final String name;
  private final List<String> interfaces = new ArrayList<>();
  private final List<Consumer<Assembly>> parts = new ArrayList<>();
  private final List<Consumer<RawClass>> edits = new ArrayList<>();
  private final List<UnaryOperator<byte[]>> byteEdits = new ArrayList<>();
  private String storedName;
  private int version = DEFAULT_VERSION;
  private int access;
  private @Nullable String superName = "java/lang/Object";
  private boolean hasEntryPoint;

  private ClassBuilder(String name, int access) {
    this.name = name;
    this.storedName = name;
    this.access = access;
  }

  /** A public class that extends {@code Object} and has no members, not even a constructor. */
  public static ClassBuilder classFile(String name) {
    return new ClassBuilder(name, ACC_PUBLIC | ACC_SUPER);
  }

  /** A public interface. */
  public static ClassBuilder interfaceFile(String name) {
    return new ClassBuilder(name, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT);
  }

  /** The major version, which a target must support. To test a bad version, {@link #edit} it. */
  public ClassBuilder version(int major) {
    version = major;
    return this;
  }

  /** Replaces the access flags. */
  public ClassBuilder access(int flags) {
    access = flags;
    return this;
  }

  public ClassBuilder extending(@Nullable String superclass) {
    superName = superclass;
    return this;
  }

  public ClassBuilder implementing(String... names) {
    Collections.addAll(interfaces, names);
    return this;
  }

  /** Stores the class under another name than its own. */
  public ClassBuilder storedAs(String otherName) {
    storedName = otherName;
    return this;
  }

  public ClassBuilder field(int flags, String fieldName, String descriptor) {
    return field(flags, fieldName, descriptor, null);
  }

  /** A field with a ConstantValue attribute, unless the value is null. */
  public ClassBuilder field(
      int flags, String fieldName, String descriptor, @Nullable Object value) {
    return asm(writer -> writer.visitField(flags, fieldName, descriptor, null, value));
  }

  /** A method without code. */
  public ClassBuilder method(int flags, String methodName, String descriptor) {
    return asm(writer -> writer.visitMethod(flags, methodName, descriptor, null, null));
  }

  public ClassBuilder method(
      int flags, String methodName, String descriptor, Consumer<Code> instructions) {
    parts.add(assembly -> {
      try {
        MethodBody.writeMethod(assembly, flags, methodName, descriptor, instructions);
      } catch (RuntimeException e) {
        throw new IllegalStateException(
            "cannot assemble " + name + "." + methodName + descriptor + ": " + e, e);
      }
    });
    return this;
  }

  /** A public constructor that takes nothing and calls the superclass's. */
  public ClassBuilder constructor() {
    return method(
        ACC_PUBLIC,
        "<init>",
        "()V",
        code ->
            code.op(Opcode.ALOAD_0)
                .invoke(Opcode.INVOKESPECIAL, String.valueOf(superName), "<init>", "()V")
                .op(Opcode.RETURN));
  }

  /** The class initializer, {@code <clinit>}. */
  public ClassBuilder initializer(Consumer<Code> instructions) {
    return method(ACC_STATIC, "<clinit>", "()V", instructions);
  }

  /** The method that a JVM starts at. The code includes its return. */
  public ClassBuilder mainMethod(Consumer<Code> instructions) {
    return method(ACC_PUBLIC | ACC_STATIC, "main", MAIN_DESCRIPTOR, instructions);
  }

  /** The method {@code run()V}, where the program starts. The code includes its return. */
  public ClassBuilder entryPoint(Consumer<Code> instructions) {
    return entryPoint(ACC_PUBLIC | ACC_STATIC, instructions);
  }

  /** Likewise, with other access flags. */
  public ClassBuilder entryPoint(int flags, Consumer<Code> instructions) {
    hasEntryPoint = true;
    return method(flags, ENTRY_POINT, "()V", instructions);
  }

  /**
   * A static method {@code test}, such as {@code ()I}, and an entry point that prints its result.
   */
  public ClassBuilder entryPoint(String descriptor, Consumer<Code> instructions) {
    return method(ACC_PUBLIC | ACC_STATIC, "test", descriptor, instructions)
        .entryPoint(code ->
            code.invoke(Opcode.INVOKESTATIC, name, "test", descriptor, isInterface())
                .printValue(descriptor.substring("()".length()))
                .op(Opcode.RETURN));
  }

  public ClassBuilder nestHost(String host) {
    return asm(writer -> writer.visitNestHost(host));
  }

  public ClassBuilder nestMembers(String... members) {
    return asm(writer -> List.of(members).forEach(writer::visitNestMember));
  }

  public ClassBuilder permits(String... subclasses) {
    return asm(writer -> List.of(subclasses).forEach(writer::visitPermittedSubclass));
  }

  /** Anything else that ASM can write. */
  public ClassBuilder asm(Consumer<ClassWriter> writer) {
    parts.add(writer::accept);
    return this;
  }

  /** Changes the structures that ASM wrote, to make what it cannot write. */
  public ClassBuilder edit(Consumer<RawClass> edit) {
    edits.add(edit);
    return this;
  }

  /** Changes the finished bytes, after every {@link #edit}. */
  public ClassBuilder editBytes(UnaryOperator<byte[]> edit) {
    byteEdits.add(edit);
    return this;
  }

  public String name() {
    return name;
  }

  /** Assembles the class file. */
  public byte[] bytes() {
    return applyEdits(assemble());
  }

  String storedName() {
    return storedName;
  }

  int majorVersion() {
    return version;
  }

  boolean hasEntryPoint() {
    return hasEntryPoint;
  }

  boolean isInterface() {
    return (access & ACC_INTERFACE) != 0;
  }

  Assembly assemble() {
    Assembly assembly = new Assembly(version);
    // Under 45.3 the items of a Code attribute were once narrower, and some JVMs still read them
    // so.
    int minor = version == 45 ? 3 : 0;
    assembly.visit(
        minor << 16 | version, access, name, null, superName, interfaces.toArray(String[]::new));
    parts.forEach(part -> part.accept(assembly));
    return assembly;
  }

  byte[] applyEdits(Assembly assembly) {
    byte[] bytes = assembly.toByteArray();
    if (!edits.isEmpty()) {
      RawClass raw = new RawClass(bytes);
      edits.forEach(edit -> edit.accept(raw));
      bytes = raw.bytes();
    }
    for (UnaryOperator<byte[]> edit : byteEdits) {
      bytes = edit.apply(bytes);
    }
    return bytes;
  }

  static final class Assembly extends ClassWriter {
    final int version;
    boolean showsFloatingPoint;

    Assembly(int version) {
      super(0);
      this.version = version;
    }

    /** ASM would load both classes into the host JVM. */
    @Override
    protected String getCommonSuperClass(String one, String other) {
      return "java/lang/Object";
    }
  }
}
