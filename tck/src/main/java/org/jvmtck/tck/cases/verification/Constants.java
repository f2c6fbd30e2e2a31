package org.jvmtck.tck.cases.verification;

import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.util.function.ToIntFunction;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;

/**
 * The constants that code can refer to as {@code #name}. None of them is ever resolved in guarded
 * code.
 */
final class Constants {
  private static final Handle BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          MethodCaseBuilder.CLASS_NAME,
          "bootstrap",
          "([Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
          false);

  /** An index for an edit to replace once the pool is complete. */
  static final int PLACEHOLDER = 0xfefe;

  private static final String OBJECT = "java/lang/Object";

  private Constants() {}

  /**
   * A constant of a kind, or an index that has none. Its methods take and return nothing. Also
   * {@code dynamic:} and a field descriptor, or {@code site:} and a method's name and descriptor.
   */
  static ToIntFunction<ClassWriter> findByName(String kind) {
    if (kind.startsWith("dynamic:")) {
      return pool ->
          pool.newConstantDynamic("value", kind.substring("dynamic:".length()), BOOTSTRAP);
    }
    if (kind.startsWith("site:")) {
      MemberName site = MemberName.parse(kind.replace("site:", "."));
      return pool -> pool.newInvokeDynamic(site.name(), site.descriptor(), BOOTSTRAP);
    }
    return switch (kind) {
      case "zero" -> pool -> 0;
      case "beyond" -> pool -> 0xffff;
      case "placeholder" -> pool -> PLACEHOLDER;
      case "unusable" -> pool -> pool.newConst(1L) + 1;
      case "Utf8" -> pool -> pool.newUTF8(OBJECT);
      case "I" -> pool -> pool.newUTF8("I");
      case "Integer" -> pool -> pool.newConst(1);
      case "Float" -> pool -> pool.newConst(1F);
      case "Long" -> pool -> pool.newConst(1L);
      case "Double" -> pool -> pool.newConst(1D);
      case "Dynamic" -> findByName("dynamic:I");
      case "Class" -> pool -> pool.newClass(OBJECT);
      case "ArrayClass" -> pool -> pool.newClass("[I");
      case "String" -> pool -> pool.newConst(OBJECT);
      case "Fieldref" -> pool -> pool.newField(MethodCaseBuilder.CLASS_NAME, "f", "I");
      case "Methodref" -> pool -> pool.newMethod(OBJECT, "notify", "()V", false);
      case "InterfaceMethodref" -> pool -> pool.newMethod("java/lang/Runnable", "run", "()V", true);
      case "NameAndType" -> pool -> pool.newNameType("run", "()V");
      case "MethodType" -> pool -> pool.newMethodType("()V");
      case "MethodHandle" -> pool -> pool.newConst(BOOTSTRAP);
      case "InvokeDynamic" -> pool -> pool.newInvokeDynamic("run", "()V", BOOTSTRAP);
      default -> throw new IllegalArgumentException("unknown constant kind " + kind);
    };
  }
}
