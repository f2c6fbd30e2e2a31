package org.jvmtck.generators.jit;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Type.*;

import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/** The classes that all generated methods share: a small hierarchy, and the static fields. */
final class Fixtures {
  static final Type OPERATION = getObjectType("JitOperation");
  static final Type MARKER = getObjectType("JitMarker");
  static final String BASE_NAME = "JitBase";
  static final Type BASE = getObjectType(BASE_NAME);
  static final Type LEFT = getObjectType("JitLeft");
  static final Type RIGHT = getObjectType("JitRight");
  static final Type LEAF = getObjectType("JitLeaf");

  /** The superclass of each generated class. It declares the static fields. */
  static final String KERNEL = "JitKernel";

  static final String TEST_METHOD = "test";

  /** The instructions in the constructor of a subclass. */
  static final int CONSTRUCTOR_SIZE = 4;

  static final List<Type> CLASSES = List.of(BASE, LEFT, RIGHT, LEAF);
  static final List<Type> ELEMENT_TYPES =
      List.of(
          INT_TYPE,
          BYTE_TYPE,
          SHORT_TYPE,
          CHAR_TYPE,
          LONG_TYPE,
          FLOAT_TYPE,
          DOUBLE_TYPE,
          BOOLEAN_TYPE,
          BASE);

  /** Each is both an instance field of {@link #BASE} and, under a prefix, a static field. */
  static final List<Field> NUMERIC_FIELDS =
      List.of(
          new Field("value", INT_TYPE),
          new Field("otherValue", INT_TYPE),
          new Field("longValue", LONG_TYPE),
          new Field("floatValue", FLOAT_TYPE),
          new Field("doubleValue", DOUBLE_TYPE),
          new Field("byteValue", BYTE_TYPE),
          new Field("shortValue", SHORT_TYPE),
          new Field("charValue", CHAR_TYPE),
          new Field("booleanValue", BOOLEAN_TYPE),
          new Field("volatileValue", INT_TYPE));

  static final Field VALUE = NUMERIC_FIELDS.getFirst();
  static final Field VOLATILE_VALUE = NUMERIC_FIELDS.getLast();
  static final Field NEXT = new Field("next", BASE);
  static final Field ESCAPED = new Field("escaped", Types.OBJECT);
  static final Field INITIALIZER_COUNT = new Field("initializerCount", INT_TYPE);
  static final Field OBSERVED = new Field("observed", LONG_TYPE);
  static final Field OPAQUE_ZERO = new Field("zero", INT_TYPE);

  /** The static fields that the driver resets before each call, and checks after it. */
  static final List<Field> STATIC_NUMBERS =
      Stream.of(
              NUMERIC_FIELDS.stream(),
              Parameter.NUMBERS.stream().map(Field::of),
              Stream.of(OBSERVED))
          .flatMap(fields -> fields)
          .toList();

  private Fixtures() {}

  record Field(String name, Type type) {
    static Field of(Parameter parameter) {
      return new Field(parameter.getFieldName(), parameter.type);
    }

    Snippet access(int opcode) {
      return opcode == GETSTATIC || opcode == PUTSTATIC
          ? code -> code.field(opcode, KERNEL, "static_" + name, type.getDescriptor())
          : code -> code.field(opcode, BASE_NAME, name, type.getDescriptor());
    }

    private void declare(ClassBuilder owner, boolean isStatic) {
      int flags = (name.startsWith("volatile") ? ACC_VOLATILE : 0) | (isStatic ? ACC_STATIC : 0);
      owner.field(flags, isStatic ? "static_" + name : name, type.getDescriptor());
    }
  }

  /** The first of {@link #NUMERIC_FIELDS} that has {@code type}. */
  static Field findField(Type type) {
    return NUMERIC_FIELDS.stream()
        .filter(field -> field.type().equals(type))
        .findFirst()
        .orElseThrow();
  }

  /** {@code type} and the types that it is assignable to. */
  static List<Type> listSupertypes(Type type) {
    if (type.equals(LEAF)) {
      return List.of(LEAF, LEFT, BASE, OPERATION, MARKER, Types.OBJECT);
    }
    if (type.equals(BASE)) {
      return List.of(BASE, Types.OBJECT);
    }
    return List.of(type, BASE, OPERATION, Types.OBJECT);
  }

  /** Pushes a new instance, whose constructor stores {@code argument} in {@link #VALUE}. */
  static Snippet construct(String className, Snippet argument) {
    return code ->
        code.type(NEW, className)
            .op(DUP)
            .then(argument)
            .invoke(INVOKESPECIAL, className, "<init>", "(I)V");
  }

  static ClassBuilder createSubclass(String name, String superclass) {
    return classFile(name)
        .extending(superclass)
        .method(
            ACC_PUBLIC,
            "<init>",
            "(I)V",
            code ->
                code.op(ALOAD_0, ILOAD_1)
                    .invoke(INVOKESPECIAL, superclass, "<init>", "(I)V")
                    .op(RETURN));
  }

  static List<ClassBuilder> createClasses() {
    Snippet loadValue = Snippet.of(ALOAD_0).then(VALUE.access(GETFIELD));
    Snippet incrementValue =
        Snippet.of(ALOAD_0).then(loadValue).op(ICONST_1, IADD).then(VALUE.access(PUTFIELD));
    return List.of(
        interfaceFile(OPERATION.getInternalName())
            .method(ACC_PUBLIC | ACC_ABSTRACT, "apply", "(I)I"),
        interfaceFile(MARKER.getInternalName()),
        addMethods(createBase(), BASE, loadValue.op(ILOAD_1, IADD)),
        addMethods(createSubclass(LEFT, BASE, OPERATION), LEFT, loadValue.op(ILOAD_1, ISUB)),
        addMethods(
                createSubclass(RIGHT, BASE, OPERATION),
                RIGHT,
                incrementValue.op(ILOAD_1, ICONST_3, IMUL))
            .access(ACC_PUBLIC | ACC_SUPER | ACC_FINAL),
        addMethods(createSubclass(LEAF, LEFT, MARKER), LEAF, loadValue.op(ILOAD_1, IDIV)),
        createKernel());
  }

  private static ClassBuilder createSubclass(Type type, Type superclass, Type superinterface) {
    return createSubclass(type.getInternalName(), superclass.getInternalName())
        .implementing(superinterface.getInternalName());
  }

  private static ClassBuilder addMethods(ClassBuilder builder, Type type, Snippet applyBody) {
    return builder
        .method(ACC_PUBLIC, "apply", "(I)I", applyBody.op(IRETURN))
        .method(
            ACC_PUBLIC, "getKind", "()I", code -> code.push(1 + CLASSES.indexOf(type)).op(IRETURN));
  }

  private static ClassBuilder createBase() {
    ClassBuilder base = classFile(BASE_NAME);
    NUMERIC_FIELDS.forEach(field -> field.declare(base, false));
    NEXT.declare(base, false);
    return base.method(
        ACC_PUBLIC,
        "<init>",
        "(I)V",
        code ->
            code.op(ALOAD_0)
                .invoke(INVOKESPECIAL, "java/lang/Object", "<init>", "()V")
                .op(ALOAD_0, ILOAD_1)
                .then(VALUE.access(PUTFIELD))
                .op(RETURN));
  }

  private static ClassBuilder createKernel() {
    ClassBuilder kernel = createSubclass(KERNEL, BASE_NAME);
    STATIC_NUMBERS.forEach(field -> field.declare(kernel, true));
    List.of(NEXT, ESCAPED, INITIALIZER_COUNT, OPAQUE_ZERO)
        .forEach(field -> field.declare(kernel, true));

    return kernel.method(ACC_STATIC, "onInitialization", "()V", Fixtures::emitInitializerEffects);
  }

  /** What each generated class initializer does: it changes every static number. */
  private static void emitInitializerEffects(Code code) {
    for (Field field : NUMERIC_FIELDS) {
      int value = field.type().equals(BOOLEAN_TYPE) ? 0 : 40;
      code.then(Numbers.pushConstant(field.type(), value)).then(field.access(PUTSTATIC));
    }
    code.then(INITIALIZER_COUNT.access(GETSTATIC))
        .op(ICONST_1, IADD)
        .then(INITIALIZER_COUNT.access(PUTSTATIC))
        .op(RETURN);
  }
}
