package org.jvmtck.verifier.agreement;

import static java.util.Objects.requireNonNullElse;
import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ExceptionHandler;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.code.MethodCode;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.Finding;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Makes the JVM that runs the tests link what one finding names. Every method body is replaced, so
 * that only the finding's own instruction runs, on null and zero operands.
 */
final class LinkErrorProbe extends ClassLoader {
  private static final String PROBE_METHOD = "probe$";
  private static final String RECEIVER_FIELD = "receiver$";

  private final ClassSource classes;
  private final Finding finding;

  private LinkErrorProbe(ClassSource classes, Finding finding) {
    super(getPlatformClassLoader());
    this.classes = classes;
    this.finding = finding;
  }

  /** What the JVM throws for {@code finding}; empty if it links. */
  static Optional<Throwable> reproduce(ClassSource classes, Finding finding) {
    try {
      new LinkErrorProbe(classes, finding).run();
      return Optional.empty();
    } catch (InvocationTargetException e) {
      return Optional.of(e.getCause());
    } catch (IllegalAccessException e) {
      return Optional.of(requireNonNullElse(e.getCause(), e));
    } catch (Throwable e) {
      return Optional.of(e);
    }
  }

  private boolean isAboutSelection() {
    return finding.location().method() == null && finding.clause().chapter() == 6;
  }

  private void run() throws Throwable {
    Class<?> type = loadClass(finding.location().className().replace('/', '.'));
    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    if (isAboutSelection()) {
      lookup.findStaticSetter(type, RECEIVER_FIELD, type).invoke(allocateInstance(type));
    }
    lookup.findStatic(type, PROBE_METHOD, MethodType.methodType(void.class)).invoke();
  }

  private static Object allocateInstance(Class<?> type) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field singleton = unsafe.getDeclaredField("theUnsafe");
    singleton.setAccessible(true);
    return unsafe.getMethod("allocateInstance", Class.class).invoke(singleton.get(null), type);
  }

  @Override
  protected Class<?> findClass(String binaryName) throws ClassNotFoundException {
    String name = binaryName.replace('.', '/');
    byte[] original = classes.find(name);
    if (original == null) {
      throw new ClassNotFoundException(binaryName);
    }
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, 0);
    boolean isReferrer = name.equals(finding.location().className());
    InsnList probe = isReferrer ? createProbe(type, original) : null;
    // The error of a class as a whole may come from verifying its code, which then has to stay.
    boolean keepsCode = isReferrer && finding.location().method() == null && !isAboutSelection();
    for (MethodNode method : type.methods) {
      if (keepsCode && method.name.equals("<clinit>")) {
        method.name = "verifiedButNotRun$";
        method.access = ACC_PUBLIC | ACC_STATIC;
      } else if (!keepsCode && method.instructions.size() > 0) {
        replaceBody(method);
      }
    }
    if (probe != null) {
      type.methods.add(createProbeMethod(probe));
      type.version =
          Math.max(
              type.version & 0xffff, keepsCode && (type.access & ACC_INTERFACE) == 0 ? 0 : V1_8);
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    byte[] bytes = writer.toByteArray();
    return defineClass(binaryName, bytes, 0, bytes.length);
  }

  private static void replaceBody(MethodNode method) {
    method.instructions.clear();
    method.tryCatchBlocks.clear();
    method.localVariables = null;
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
    method.visitInsn(ACONST_NULL);
    method.visitInsn(method.name.equals("<clinit>") ? RETURN : ATHROW);
    method.maxStack = 1;
  }

  private static MethodNode createProbeMethod(InsnList instructions) {
    MethodNode method = new MethodNode(ACC_PUBLIC | ACC_STATIC, PROBE_METHOD, "()V", null, null);
    method.instructions = instructions;
    method.visitInsn(RETURN);
    method.maxStack = 600;
    return method;
  }

  private InsnList createProbe(ClassNode type, byte[] original) {
    InsnList probe = new InsnList();
    if (isAboutSelection()) {
      String target = finding.target();
      int dot = target.indexOf('.');
      int parenthesis = target.indexOf('(');
      boolean isInterface = finding.clause().isUnder("6.5.invokeinterface");
      addCall(
          probe,
          type,
          new MethodInsnNode(
              isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL,
              isInterface ? target.substring(0, dot) : type.name,
              target.substring(dot + 1, parenthesis),
              target.substring(parenthesis)));
    } else if (finding.location().method() != null) {
      addInstruction(probe, type, findInstruction(type, original));
    }
    return probe;
  }

  /** The instruction at the finding's offset. At a handler, it is a load of the catch type. */
  private AbstractInsnNode findInstruction(ClassNode type, byte[] original) {
    int methodIndex = 0;
    while (!finding
        .location()
        .method()
        .equals(type.methods.get(methodIndex).name + type.methods.get(methodIndex).desc)) {
      methodIndex++;
    }
    Member declaration = ClassFile.read(original).getMethods().get(methodIndex);
    for (ExceptionHandler handler : declaration.getCode().getHandlers()) {
      if (handler.handlerPc() == finding.location().offset() && handler.catchType() != 0) {
        String caught = declaration.getConstantPool().getClassName(handler.catchType());
        if (finding.target().equals(caught)
            || finding.detail().contains("supertype of " + caught)) {
          return new LdcInsnNode(Type.getObjectType(caught));
        }
      }
    }
    MethodCode code = new MethodCode(declaration, declaration.getCode());
    int pc = 0;
    for (AbstractInsnNode instruction : type.methods.get(methodIndex).instructions) {
      if (instruction.getOpcode() >= 0) {
        if (pc == finding.location().offset()) {
          return instruction.clone(Map.of());
        }
        pc = code.getNextOffset(pc);
      }
    }
    throw new AssertionError("no instruction at " + finding.location());
  }

  private void addInstruction(InsnList probe, ClassNode type, AbstractInsnNode instruction) {
    switch (instruction) {
      case MethodInsnNode call -> {
        addCall(probe, type, call);
        return;
      }
      case FieldInsnNode field -> {
        if (field.getOpcode() == GETFIELD || field.getOpcode() == PUTFIELD) {
          probe.add(new InsnNode(ACONST_NULL));
        }
        if (field.getOpcode() == PUTSTATIC || field.getOpcode() == PUTFIELD) {
          addZeroValues(probe, Type.getType(field.desc));
        }
      }
      case InvokeDynamicInsnNode site -> addZeroValues(probe, Type.getArgumentTypes(site.desc));
      case MultiANewArrayInsnNode array ->
          IntStream.range(0, array.dims).forEach(_ -> addZeroValues(probe, Type.INT_TYPE));
      case TypeInsnNode array when array.getOpcode() == ANEWARRAY ->
          addZeroValues(probe, Type.INT_TYPE);
      default -> probe.add(new LdcInsnNode("A type test resolves its class only for an object."));
    }
    probe.add(instruction);
  }

  /** A call that fails in selection needs a receiver, and one that fails in resolution does not. */
  private void addCall(InsnList probe, ClassNode type, MethodInsnNode call) {
    if (call.name.equals("<init>") && call.owner.equals(type.superName)) {
      // The superclass may be abstract, and a handle resolves the constructor without an instance.
      probe.add(
          new LdcInsnNode(new Handle(H_NEWINVOKESPECIAL, call.owner, call.name, call.desc, false)));
      return;
    }
    if (call.name.equals("<init>")) {
      probe.add(new TypeInsnNode(NEW, call.owner));
    } else if (isAboutSelection()) {
      type.fields.add(
          new FieldNode(
              ACC_PUBLIC | ACC_STATIC, RECEIVER_FIELD, "L" + type.name + ";", null, null));
      probe.add(new FieldInsnNode(GETSTATIC, type.name, RECEIVER_FIELD, "L" + type.name + ";"));
    } else if (call.getOpcode() != INVOKESTATIC) {
      probe.add(new InsnNode(ACONST_NULL));
    }
    addZeroValues(probe, Type.getArgumentTypes(call.desc));
    probe.add(call);
  }

  private static void addZeroValues(InsnList probe, Type... types) {
    for (Type type : types) {
      probe.add(
          new InsnNode(
              switch (type.getSort()) {
                case Type.OBJECT, Type.ARRAY -> ACONST_NULL;
                case Type.LONG -> LCONST_0;
                case Type.FLOAT -> FCONST_0;
                case Type.DOUBLE -> DCONST_0;
                default -> ICONST_0;
              }));
    }
  }
}
