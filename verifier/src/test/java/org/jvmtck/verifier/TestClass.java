package org.jvmtck.verifier;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V1_8;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Writes a small class exactly as it is told to. */
final class TestClass {
  static final String OBJECT = "java/lang/Object";

  final ClassWriter writer = new ClassWriter(0);

  TestClass(String name) {
    this(V1_8, ACC_PUBLIC, name, OBJECT);
  }

  TestClass(int version, int flags, String name, String superclass, String... interfaces) {
    writer.visit(version, flags, name, null, superclass, interfaces);
    writer.visitSource(name + ".java", null);
  }

  TestClass addMethod(int flags, String name, String descriptor, Consumer<MethodVisitor> body) {
    MethodVisitor code = writer.visitMethod(flags, name, descriptor, null, null);
    body.accept(code);
    code.visitMaxs(4, 4);
    return this;
  }

  TestClass addMethod(int flags, String name, String descriptor, int... opcodes) {
    return addMethod(flags, name, descriptor, code -> emit(code, opcodes));
  }

  static void emit(MethodVisitor code, int... opcodes) {
    for (int opcode : opcodes) {
      code.visitInsn(opcode);
    }
  }

  byte[] toBytes() {
    return writer.toByteArray();
  }
}
