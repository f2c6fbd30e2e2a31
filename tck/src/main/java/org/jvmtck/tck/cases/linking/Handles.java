package org.jvmtck.tck.cases.linking;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** The pieces of the cases about method handles and method types. */
final class Handles {
  static final String HANDLE = "java/lang/invoke/MethodHandle";
  static final String HANDLE_DESCRIPTOR = "L" + HANDLE + ";";
  static final String HANDLES = "java/lang/invoke/MethodHandles";
  static final String LOOKUP_DESCRIPTOR = "L" + HANDLES + "$Lookup;";
  static final String METHOD_TYPE_DESCRIPTOR = "Ljava/lang/invoke/MethodType;";

  private Handles() {}

  static Handle createStaticHandle(String owner, String name, String descriptor) {
    return new Handle(H_INVOKESTATIC, owner, name, descriptor, false);
  }

  static Consumer<Code> invokeExact(String descriptor) {
    return code -> code.invoke(INVOKEVIRTUAL, HANDLE, "invokeExact", descriptor);
  }

  static Consumer<Code> invokeAdapted(String descriptor) {
    return code -> code.invoke(INVOKEVIRTUAL, HANDLE, "invoke", descriptor);
  }

  /** Pops a MethodType and prints its descriptor. */
  static Consumer<Code> printDescriptor() {
    return code ->
        code.invoke(
                INVOKEVIRTUAL,
                "java/lang/invoke/MethodType",
                "toMethodDescriptorString",
                "()" + STRING_DESCRIPTOR)
            .printValue(STRING_DESCRIPTOR);
  }

  /** Pops a handle and prints the descriptor of its type. */
  static Consumer<Code> printHandleType() {
    return code ->
        code.invoke(INVOKEVIRTUAL, HANDLE, "type", "()" + METHOD_TYPE_DESCRIPTOR)
            .then(printDescriptor());
  }

  /** Pushes a wrapper object, or the string itself. */
  static Consumer<Code> pushBoxed(Object value) {
    if (value instanceof String) {
      return pushConstant(value);
    }
    Class<?> wrapper = value.getClass();
    Type primitive = getPrimitiveType(wrapper);
    return code ->
        code.ldc(value)
            .invoke(
                INVOKESTATIC,
                Type.getInternalName(wrapper),
                "valueOf",
                Type.getMethodDescriptor(Type.getType(wrapper), primitive));
  }

  static Type getPrimitiveType(Class<?> wrapper) {
    return Type.getType(MethodType.methodType(wrapper).unwrap().returnType());
  }
}
