package org.jvmtck.generators.jit;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.jit.Fixtures.*;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Type.*;

import java.util.List;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/**
 * The part of the driver that folds what a call left behind into a long. Every NaN counts the same.
 */
final class DriverChecksum {
  /** The methods for one value. They are apart, because profiles inline no method of the others. */
  static final String VALUE_CLASS = "ValueChecksum";

  private static final String NAME = Driver.NAME + "$Checksum";

  /** {@code (checksum, object or array or null)} gives the new checksum. */
  static final Snippet ADD_OBJECT = invoke(NAME, "addObject", "(JLjava/lang/Object;)J");

  static final Snippet ADD_STATIC_FIELDS = invoke(NAME, "addStaticFields", "(J)J");
  static final Snippet ADD_LONG = invoke(VALUE_CLASS, "addLong", "(JJ)J");
  static final Snippet CLASSIFY_EXCEPTION = invoke(NAME, "classify", "(Ljava/lang/Throwable;)J");

  private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;
  private static final Snippet ADD_REFERENCE =
      invoke(VALUE_CLASS, "addReference", "(J" + BASE + ")J");

  private DriverChecksum() {}

  private static Snippet invoke(String owner, String name, String descriptor) {
    return code -> code.invoke(INVOKESTATIC, owner, name, descriptor);
  }

  /** Pops a number and adds all of its bits to the result of the call. */
  static Snippet observe(Type type) {
    return invoke(NAME, "observe", "(" + type + ")V");
  }

  /** Folds the value on top of the stack into the checksum below it. */
  private static Snippet addValue(Type type) {
    if (Types.isReference(type)) {
      return ADD_REFERENCE;
    }
    if (type.getSize() == 2) {
      return (type.equals(DOUBLE_TYPE) ? invoke(VALUE_CLASS, "getBits", "(D)J") : Snippet.EMPTY)
          .then(ADD_LONG);
    }
    return (type.equals(FLOAT_TYPE) ? invoke(VALUE_CLASS, "getBits", "(F)I") : Snippet.EMPTY)
        .op(I2L, LADD)
        .then(code -> code.push(ODD_MULTIPLIER))
        .op(LMUL);
  }

  static ClassBuilder createValueClass() {
    return classFile(VALUE_CLASS)
        // The shift keeps two errors in the top bit, such as two wrong signs, from cancelling.
        .method(
            ACC_STATIC,
            "addLong",
            "(JJ)J",
            code ->
                code.op(LLOAD_0, LLOAD_2, LADD, DUP2)
                    .push(29)
                    .op(LUSHR, LXOR)
                    .push(ODD_MULTIPLIER)
                    .op(LMUL, LRETURN))
        .method(
            ACC_STATIC,
            "getBits",
            "(F)I",
            getBits(FLOAT_TYPE, FCMPL, "java/lang/Float", "floatToRawIntBits", INT_TYPE))
        .method(
            ACC_STATIC,
            "getBits",
            "(D)J",
            getBits(DOUBLE_TYPE, DCMPL, "java/lang/Double", "doubleToRawLongBits", LONG_TYPE))
        .method(ACC_STATIC, "addReference", "(J" + BASE + ")J", DriverChecksum::emitAddReference);
  }

  static ClassBuilder createClass() {
    ClassBuilder checksum =
        classFile(NAME)
            .method(
                ACC_STATIC, "addObject", "(JLjava/lang/Object;)J", DriverChecksum::emitAddObject)
            .method(ACC_STATIC, "addStaticFields", "(J)J", DriverChecksum::emitAddStaticFields)
            .method(
                ACC_STATIC, "classify", "(Ljava/lang/Throwable;)J", DriverChecksum::emitClassify);
    for (Type type : Types.NUMBERS) {
      checksum.method(
          ACC_STATIC,
          "observe",
          "(" + type + ")V",
          OBSERVED
              .access(GETSTATIC)
              .then(new Variable(type, 0, false).load())
              .then(addValue(type))
              .then(OBSERVED.access(PUTSTATIC))
              .op(RETURN));
    }
    for (Type element : ELEMENT_TYPES) {
      Snippet addElement =
          code ->
              code.op(LLOAD_0, ALOAD_2, ILOAD_3, element.getOpcode(IALOAD))
                  .then(addValue(element))
                  .op(LSTORE_0);
      checksum.method(
          ACC_STATIC,
          "addArray",
          "(J[" + element + ")J",
          DriverData.repeat(3, Snippet.of(ALOAD_2, ARRAYLENGTH), addElement)
              .op(LLOAD_0, ALOAD_2, ARRAYLENGTH)
              .then(addValue(INT_TYPE))
              .op(LRETURN));
    }
    return checksum;
  }

  private static Snippet getBits(
      Type type, int comparison, String owner, String name, Type result) {
    Snippet load = new Variable(type, 0, false).load();
    return Branches.select(
            Conditions.test(load.then(load).op(comparison), IFEQ),
            load.then(
                code -> code.invoke(INVOKESTATIC, owner, name, getMethodDescriptor(result, type))),
            Numbers.pushConstant(result, -1))
        .op(result.getOpcode(IRETURN));
  }

  /** Only the class and one field of the object, since references may form a cycle. */
  private static void emitAddReference(Code code) {
    code.op(LLOAD_0, ALOAD_2).jump(IFNULL, "done");
    code.op(ALOAD_2).invoke(INVOKEVIRTUAL, BASE_NAME, "getKind", "()I").then(addValue(INT_TYPE));
    code.op(ALOAD_2)
        .then(VALUE.access(GETFIELD))
        .then(addValue(INT_TYPE))
        .label("done")
        .op(LRETURN);
  }

  private static void emitAddObject(Code code) {
    code.op(LLOAD_0, ALOAD_2).jump(IFNULL, "done");
    code.op(ALOAD_2).type(INSTANCEOF, BASE_NAME).jump(IFEQ, "array");
    code.op(ALOAD_2).type(CHECKCAST, BASE_NAME).op(DUP, ASTORE_3).then(ADD_REFERENCE);
    NUMERIC_FIELDS.forEach(
        field -> code.op(ALOAD_3).then(field.access(GETFIELD)).then(addValue(field.type())));
    code.op(ALOAD_3).then(NEXT.access(GETFIELD)).then(ADD_REFERENCE).op(LRETURN).label("array");
    for (Type element : ELEMENT_TYPES) {
      String next = code.freshLabel();
      code.op(ALOAD_2).type(INSTANCEOF, "[" + element).jump(IFEQ, next);
      code.op(ALOAD_2)
          .type(CHECKCAST, "[" + element)
          .then(invoke(NAME, "addArray", "(J[" + element + ")J"))
          .op(LRETURN)
          .label(next);
    }
    code.label("done").op(LRETURN);
  }

  private static void emitAddStaticFields(Code code) {
    code.op(LLOAD_0);
    STATIC_NUMBERS.forEach(
        field -> code.then(field.access(GETSTATIC)).then(addValue(field.type())));
    List.of(NEXT, ESCAPED).forEach(field -> code.then(field.access(GETSTATIC)).then(ADD_OBJECT));
    code.op(LRETURN);
  }

  private static void emitClassify(Code code) {
    for (String exception : Handlers.EXCEPTION_CLASSES) {
      String next = code.freshLabel();
      code.op(ALOAD_0)
          .type(INSTANCEOF, exception)
          .jump(IFEQ, next)
          .push(2L + Handlers.EXCEPTION_CLASSES.indexOf(exception))
          .op(LRETURN)
          .label(next);
    }
    code.op(LCONST_1, LRETURN);
  }
}
