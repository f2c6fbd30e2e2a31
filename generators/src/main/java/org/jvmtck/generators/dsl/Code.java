package org.jvmtck.generators.dsl;

import static org.jvmtck.spec.Opcode.*;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The instructions of one method. Opcodes come from {@link org.jvmtck.spec.Opcode}, and labels are
 * names.
 *
 * <p>By default the limits and stack map frames are computed, which suits well-typed, reachable
 * code; where paths join, two different classes become {@code Object}. Writing a frame turns off
 * the computing of frames. Giving {@link #maxs} turns off all computing, and the code is then
 * written as it stands, whatever is wrong with it.
 */
public final class Code {
  private final MethodBody body;
  private int labelCount;

  Code(MethodBody body) {
    this.body = body;
  }

  /** Adds a snippet that is written elsewhere. */
  public Code then(Consumer<Code> snippet) {
    snippet.accept(this);
    return this;
  }

  /** Instructions of one byte each, including forms such as {@code iload_0}. */
  public Code op(int... opcodes) {
    for (int opcode : opcodes) {
      if (opcode >= ILOAD_0 && opcode <= ALOAD_3) {
        local(ILOAD + (opcode - ILOAD_0) / 4, (opcode - ILOAD_0) % 4);
      } else if (opcode >= ISTORE_0 && opcode <= ASTORE_3) {
        local(ISTORE + (opcode - ISTORE_0) / 4, (opcode - ISTORE_0) % 4);
      } else if (length(opcode) == 1) {
        body.beginInstruction(opcode).visitInsn(opcode);
      } else {
        throw new IllegalArgumentException(mnemonic(opcode) + " needs operands");
      }
    }
    return this;
  }

  /** {@code bipush}, {@code sipush} or {@code newarray} with its operand. */
  public Code immediate(int opcode, int operand) {
    body.beginInstruction(opcode).visitIntInsn(opcode, operand);
    return this;
  }

  /** Pushes an int with the shortest instruction. */
  public Code push(int value) {
    if (value >= -1 && value <= 5) {
      return op(ICONST_0 + value);
    }
    if (value == (short) value) {
      return immediate(value == (byte) value ? BIPUSH : SIPUSH, value);
    }
    return ldc(value);
  }

  public Code push(long value) {
    return ldc(value);
  }

  public Code push(float value) {
    return ldc(value);
  }

  public Code push(double value) {
    return ldc(value);
  }

  public Code push(String value) {
    return ldc(value);
  }

  /** Loads a number, a string, or ASM's {@code Type}, {@code Handle} or {@code ConstantDynamic}. */
  public Code ldc(Object constant) {
    body.beginInstruction(LDC).visitLdcInsn(constant);
    return this;
  }

  /** A load, a store or {@code ret}, in the shortest form that holds the index. */
  public Code local(int opcode, int index) {
    body.writeLocalAccess(opcode, index);
    return this;
  }

  public Code iinc(int index, int increment) {
    body.beginInstruction(IINC).visitIincInsn(index, increment);
    return this;
  }

  /** {@code new}, {@code anewarray}, {@code checkcast} or {@code instanceof}. */
  public Code type(int opcode, String className) {
    body.beginInstruction(opcode).visitTypeInsn(opcode, className);
    return this;
  }

  public Code multianewarray(String descriptor, int dimensions) {
    body.beginInstruction(MULTIANEWARRAY).visitMultiANewArrayInsn(descriptor, dimensions);
    return this;
  }

  public Code field(int opcode, String owner, String name, String descriptor) {
    body.beginInstruction(opcode).visitFieldInsn(opcode, owner, name, descriptor);
    return this;
  }

  /** A call through a Methodref, or for {@code invokeinterface} an InterfaceMethodref. */
  public Code invoke(int opcode, String owner, String name, String descriptor) {
    return invoke(opcode, owner, name, descriptor, opcode == INVOKEINTERFACE);
  }

  public Code invoke(
      int opcode, String owner, String name, String descriptor, boolean interfaceMethodref) {
    body.beginInstruction(opcode)
        .visitMethodInsn(opcode, owner, name, descriptor, interfaceMethodref);
    return this;
  }

  public Code invokedynamic(String name, String descriptor, Handle bootstrap, Object... arguments) {
    body.beginInstruction(INVOKEDYNAMIC)
        .visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
    return this;
  }

  /** Pops an array of arguments, and calls the main method of the class with this binary name. */
  public Code invokeMain(String mainClass) {
    return invoke(INVOKESTATIC, mainClass.replace('.', '/'), "main", ClassBuilder.MAIN_DESCRIPTOR);
  }

  /** Pushes a new instance, made by the constructor that takes nothing. */
  public Code construct(String className) {
    return type(NEW, className).op(DUP).invoke(INVOKESPECIAL, className, "<init>", "()V");
  }

  /** A label name that nothing else in this method has. */
  public String freshLabel() {
    return "#" + labelCount++;
  }

  public Code label(String name) {
    body.bindLabel(name);
    return this;
  }

  /** Any branch, {@code goto_w} and {@code jsr_w} among them. */
  public Code jump(int opcode, String target) {
    body.beginInstruction(opcode).visitJumpInsn(opcode, body.getBranchTarget(target));
    return this;
  }

  public Code tableswitch(int low, String otherwise, String... targets) {
    body.beginInstruction(TABLESWITCH)
        .visitTableSwitchInsn(
            low,
            low + targets.length - 1,
            body.getBranchTarget(otherwise),
            body.getBranchTargets(targets));
    return this;
  }

  /** The keys are written in the order given. */
  public Code lookupswitch(int[] keys, String otherwise, String... targets) {
    body.beginInstruction(LOOKUPSWITCH)
        .visitLookupSwitchInsn(
            body.getBranchTarget(otherwise), keys, body.getBranchTargets(targets));
    return this;
  }

  /** Adds the next row of the exception table. A null class catches everything. */
  public Code handler(String start, String end, String handler, @Nullable String catchType) {
    body.addHandler(start, end, handler, catchType);
    return this;
  }

  /**
   * Runs a snippet that ends with an empty stack. If it throws, {@link #printError} shows what, and
   * the code goes on.
   */
  public Code attempt(Consumer<Code> snippet) {
    return attempt(snippet, Throwable.class, Code::printError);
  }

  /** Likewise, but for one class of exception, which the given handler pops. */
  public Code attempt(
      Consumer<Code> snippet, Class<? extends Throwable> catchType, Consumer<Code> handler) {
    String start = freshLabel();
    String end = freshLabel();
    String caught = freshLabel();
    String done = freshLabel();
    return label(start)
        .then(snippet)
        .label(end)
        .jump(GOTO, done)
        .label(caught)
        .then(handler)
        .label(done)
        .handler(start, end, caught, Type.getInternalName(catchType));
  }

  /** Prints a line of text. It takes two slots of stack. */
  public Code print(String text) {
    return pushStandardOutput().ldc(text).println("Ljava/lang/String;");
  }

  /**
   * Pops a value and prints it as {@code Outcome.returns} expects. It takes at most two more slots
   * of stack, and has no branch.
   *
   * @param descriptor a primitive type's, or that of {@code String}
   */
  public Code printValue(String descriptor) {
    return switch (descriptor) {
      case "Z", "B", "C", "S", "I" -> pushStandardOutput().op(SWAP).println("I");
      case "Ljava/lang/String;" -> pushStandardOutput().op(SWAP).println(descriptor);
      case "J" -> pushStandardOutput().op(DUP_X2, POP).println("J");
      case "F", "D" -> {
        body.requireShowClass();
        yield invoke(INVOKESTATIC, SupportClasses.SHOW, "show", "(" + descriptor + ")V");
      }
      default ->
          throw new IllegalArgumentException("cannot print a value with descriptor " + descriptor);
    };
  }

  /** Pops the operands of a conditional branch, and prints one text if it is taken. */
  public Code printWhether(int branch, String taken, String notTaken) {
    String target = freshLabel();
    String done = freshLabel();
    return jump(branch, target)
        .print(notTaken)
        .jump(GOTO, done)
        .label(target)
        .print(taken)
        .label(done);
  }

  /** Pops a Throwable and prints the name of its nearest class that the specification names. */
  public Code printError() {
    return invoke(INVOKESTATIC, SupportClasses.MAIN, "show", SupportClasses.SHOW_ERROR);
  }

  private Code pushStandardOutput() {
    return field(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
  }

  private Code println(String descriptor) {
    return invoke(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(" + descriptor + ")V");
  }

  /** Sets {@code max_stack} and {@code max_locals}, and turns off all computing. */
  public Code maxs(int maxStack, int maxLocals) {
    body.setMaxs(maxStack, maxLocals);
    return this;
  }

  /**
   * A {@code full_frame} for the next instruction. Types are separated by spaces: {@code top int
   * float long double null uninitializedThis}, {@code new@LABEL} for an uninitialized object, or a
   * class or array name. A long or double is listed once. No frame is written below version 50.
   */
  public Code frame(String locals, String stack) {
    return frame(Opcodes.F_FULL, locals, stack);
  }

  /** A frame of one of ASM's kinds. {@code F_CHOP} drops as many locals as are listed. */
  public Code frame(int kind, String locals, String stack) {
    body.writeFrame(kind, locals, stack);
    return this;
  }

  /** Bytes as they stand, for an exact encoding or an illegal one. Needs {@link #maxs}. */
  public Code bytes(int... bytes) {
    body.writeRawBytes(bytes);
    return this;
  }

  /**
   * An opcode and a constant-pool index (one byte for {@code ldc}, else two), such as {@code
   * indexed(LDC_W, pool -> pool.newConst(1))}. Needs {@link #maxs}.
   */
  public Code indexed(int opcode, ToIntFunction<ClassWriter> constant) {
    int index = constantIndex(constant);
    return opcode == LDC ? bytes(opcode, index) : bytes(opcode, index >> 8, index);
  }

  /** Adds a constant to the pool and returns its index, for {@link #bytes}. Needs {@link #maxs}. */
  public int constantIndex(ToIntFunction<ClassWriter> constant) {
    return body.getConstantIndex(constant);
  }

  /** The major version of the class. */
  public int majorVersion() {
    return body.getMajorVersion();
  }

  /** Anything else that ASM can write, given the method and its labels by name. */
  public Code asm(BiConsumer<MethodVisitor, Function<String, Label>> writer) {
    body.writeWithAsm(writer);
    return this;
  }
}
