package org.jvmtck.generators.dsl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Type;

/** The support classes that call the code under test and print its result. */
public final class SupportClasses {
  public static final String MAIN = "Main";
  public static final String SHOW = "Show";

  static final String SHOW_ERROR = "(Ljava/lang/Throwable;)V";

  private static final int MAIN_CACHE_LIMIT = 1000;
  private static final Map<MainKey, byte[]> MAIN_CACHE = new ConcurrentHashMap<>();
  private static final byte[] SHOW_BYTES = buildShowClass().bytes();

  private SupportClasses() {}

  /** Whether a class of a case is one of these, and so no part of the code under test. */
  public static boolean isSupport(String className) {
    return className.equals(MAIN) || className.equals(SHOW);
  }

  /** A user's class may be named {@code Main}, but is unlikely to have a {@code show} method. */
  public static boolean isSupport(String className, byte[] classFile) {
    return isSupport(className) && new String(classFile, ISO_8859_1).contains("\0\4show");
  }

  private record MainKey(
      String entry, boolean isInterface, List<Class<? extends Throwable>> expected) {}

  /**
   * The class {@code Main} that calls {@code entryClass} and can print the errors in {@code
   * permitted}.
   */
  public static byte[] buildMain(String entryClass, boolean isInterface, List<String> permitted) {
    MainKey key = new MainKey(entryClass, isInterface, NamedErrors.shownIn(permitted));
    if (MAIN_CACHE.size() > MAIN_CACHE_LIMIT) {
      MAIN_CACHE.clear();
    }
    return MAIN_CACHE.computeIfAbsent(key, SupportClasses::buildMainClass).clone();
  }

  static byte[] getShowBytes() {
    return SHOW_BYTES.clone();
  }

  private static byte[] buildMainClass(MainKey key) {
    return classFile(MAIN)
        .mainMethod(code ->
            code.attempt(call ->
                    call.invoke(
                        INVOKESTATIC,
                        key.entry(),
                        ClassBuilder.ENTRY_POINT,
                        "()V",
                        key.isInterface()))
                .op(RETURN))
        .method(
            ACC_PUBLIC | ACC_STATIC,
            "show",
            SHOW_ERROR,
            code -> emitShowError(code, key.expected()))
        .bytes();
  }

  /**
   * An expected error is identified by {@code instanceof}, so a VM that passes needs no reflection.
   * Only an unexpected error's name is looked up: testing for all thirty would triple the size of a
   * small case.
   */
  private static void emitShowError(Code code, List<Class<? extends Throwable>> expected) {
    for (Class<?> error : NamedErrors.withSubclasses(expected)) {
      String next = code.freshLabel();
      code.attempt(
          test -> {
            test.op(ALOAD_0).type(INSTANCEOF, Type.getInternalName(error)).jump(IFEQ, next);
            test.print(error.getName()).op(RETURN).label(next);
          },
          Throwable.class,
          // A small library may lack this class, and still have thrown a permitted error.
          missing -> missing.op(POP));
    }
    code.op(ALOAD_0).invoke(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;");
    code.label("class")
        .op(DUP)
        .invoke(INVOKEVIRTUAL, "java/lang/Class", "getName", "()Ljava/lang/String;");
    code.op(ASTORE_1, ALOAD_1)
        .push("java.lang.")
        .invoke(INVOKEVIRTUAL, "java/lang/String", "startsWith", "(Ljava/lang/String;)Z");
    code.jump(IFNE, "named")
        .invoke(INVOKEVIRTUAL, "java/lang/Class", "getSuperclass", "()Ljava/lang/Class;")
        .jump(GOTO, "class");
    code.label("named").op(ALOAD_1).printValue("Ljava/lang/String;").op(RETURN);
  }

  /**
   * NaN is detected from the bits, so that a broken floating-point comparison fails only its own
   * cases.
   */
  private static ClassBuilder buildShowClass() {
    return classFile(SHOW)
        .method(
            ACC_PUBLIC | ACC_STATIC,
            "show",
            "(F)V",
            code ->
                code.op(FLOAD_0)
                    .invoke(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I")
                    .op(DUP)
                    .push(Integer.MAX_VALUE)
                    .op(IAND)
                    .push(0x7f800000)
                    .jump(IF_ICMPGT, "nan")
                    .printValue("I")
                    .op(RETURN)
                    .label("nan")
                    .print("NaN")
                    .op(RETURN))
        .method(
            ACC_PUBLIC | ACC_STATIC,
            "show",
            "(D)V",
            code ->
                code.op(DLOAD_0)
                    .invoke(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J")
                    .op(DUP2)
                    .push(Long.MAX_VALUE)
                    .op(LAND)
                    .push(0x7ff0000000000000L)
                    .op(LCMP)
                    .jump(IFGT, "nan")
                    .printValue("J")
                    .op(RETURN)
                    .label("nan")
                    .print("NaN")
                    .op(RETURN));
  }
}
