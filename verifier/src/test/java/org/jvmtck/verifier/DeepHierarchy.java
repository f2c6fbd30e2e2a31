package org.jvmtck.verifier;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.Map;

/** A chain of subclasses from {@code C0} down, whose code asks about both ends of it. */
public final class DeepHierarchy {
  private DeepHierarchy() {}

  /**
   * Each class assigns itself to the first and the last to itself, and calls an unrelated class.
   */
  public static Map<String, byte[]> generateSubclasses(String top, int depth) {
    Map<String, byte[]> chain = new HashMap<>();
    for (int i = 0; i < depth; i++) {
      String name = "C" + i;
      TestClass type = new TestClass(V1_8, ACC_PUBLIC, name, i == 0 ? top : "C" + (i - 1));
      widen(type, name, "C0");
      widen(type, "C" + (depth - 1), name);
      type.addMethod(
          ACC_STATIC,
          "length",
          "(Ljava/lang/String;)I",
          code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
            code.visitInsn(IRETURN);
          });
      chain.put(name, type.toBytes());
    }
    return chain;
  }

  static void widen(TestClass owner, String from, String to) {
    owner.addMethod(
        ACC_STATIC,
        "widen",
        "(L" + from + ";)L" + to + ";",
        code -> {
          code.visitVarInsn(ALOAD, 0);
          code.visitInsn(ARETURN);
        });
  }
}
