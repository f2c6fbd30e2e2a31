package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The values of numeric constants (4.4.4, 4.4.5), and of fields that start with one (4.7.2). */
final class ConstantValueCases extends CaseProvider {
  private static final String STRING = "Ljava/lang/String;";

  private record Value(Clause clause, String name, String type, Object value) {}

  private static final List<Value> CONSTANTS =
      List.of(
          new Value(INTEGER_INFO_VALUE, "int of four different bytes", "I", 0x01020304),
          new Value(INTEGER_INFO_VALUE, "int with high bits in low bytes", "I", 0x00808080),
          new Value(INTEGER_INFO_VALUE, "least int", "I", Integer.MIN_VALUE),
          new Value(INTEGER_INFO_VALUE, "int of all ones", "I", -1),
          new Value(FLOAT_INFO_VALUE, "float of four different bytes", "F", 0x1.040608p0f),
          new Value(FLOAT_INFO_VALUE, "float minus zero", "F", -0.0f),
          new Value(FLOAT_INFO_VALUE, "least subnormal float", "F", Float.MIN_VALUE),
          new Value(FLOAT_INFO_VALUE, "greatest subnormal float negated", "F", -0x0.fffffep-126f),
          new Value(FLOAT_INFO_VALUE, "least normal float", "F", Float.MIN_NORMAL),
          new Value(FLOAT_INFO_VALUE, "greatest float", "F", Float.MAX_VALUE),
          new Value(FLOAT_INFO_INFINITY, "float infinity", "F", Float.POSITIVE_INFINITY),
          new Value(FLOAT_INFO_INFINITY, "float minus infinity", "F", Float.NEGATIVE_INFINITY),
          new Value(FLOAT_INFO_NAN, "first float nan", "F", Float.intBitsToFloat(0x7f800001)),
          new Value(
              FLOAT_INFO_NAN, "first negative float nan", "F", Float.intBitsToFloat(0xff800001)),
          new Value(FLOAT_INFO_NAN, "float nan of all ones", "F", Float.intBitsToFloat(-1)),
          new Value(LONG_INFO_VALUE, "long of eight different bytes", "J", 0x0102030405060708L),
          new Value(LONG_INFO_VALUE, "long with a negative low half", "J", 0x0000000180000000L),
          new Value(LONG_INFO_VALUE, "long with a low half of ones", "J", 0x00000000ffffffffL),
          new Value(LONG_INFO_VALUE, "least long", "J", Long.MIN_VALUE),
          new Value(LONG_INFO_VALUE, "long that no double holds", "J", Long.MAX_VALUE - 1),
          new Value(DOUBLE_INFO_VALUE, "double of eight different bytes", "D", 0x1.1020304050607p0),
          new Value(DOUBLE_INFO_VALUE, "double with a negative low half", "D", 0x1.000008p0),
          new Value(DOUBLE_INFO_VALUE, "double minus zero", "D", -0.0),
          new Value(DOUBLE_INFO_VALUE, "least subnormal double", "D", Double.MIN_VALUE),
          new Value(
              DOUBLE_INFO_VALUE,
              "greatest subnormal double negated",
              "D",
              -0x0.fffffffffffffp-1022),
          new Value(DOUBLE_INFO_VALUE, "greatest double", "D", Double.MAX_VALUE),
          new Value(DOUBLE_INFO_INFINITY, "double infinity", "D", Double.POSITIVE_INFINITY),
          new Value(DOUBLE_INFO_INFINITY, "double minus infinity", "D", Double.NEGATIVE_INFINITY),
          new Value(
              DOUBLE_INFO_NAN,
              "first double nan",
              "D",
              Double.longBitsToDouble(0x7ff0000000000001L)),
          new Value(DOUBLE_INFO_NAN, "double nan of all ones", "D", Double.longBitsToDouble(-1L)));

  private static final List<Value> FIELDS =
      List.of(
          new Value(CONSTANT_VALUE_INT, "int", "I", 0x81020304),
          new Value(CONSTANT_VALUE_INT, "short", "S", -32768),
          new Value(CONSTANT_VALUE_INT, "char", "C", 65535),
          new Value(CONSTANT_VALUE_INT, "byte", "B", -128),
          new Value(CONSTANT_VALUE_INT, "boolean", "Z", 1),
          new Value(CONSTANT_VALUE_FLOAT, "float", "F", -0.0f),
          new Value(CONSTANT_VALUE_LONG, "long", "J", 0x8102030485060708L),
          new Value(CONSTANT_VALUE_DOUBLE, "double", "D", -0x1.1020384050607p0),
          new Value(CONSTANT_VALUE_STRING, "string", STRING, "text"));

  @Override
  protected void addCases() {
    for (Value row : CONSTANTS) {
      add(
          tckCase(row.clause(), row.name())
              .valid(
                  program(
                      classFile("Test")
                          .entryPoint(
                              code -> code.ldc(row.value()).printValue(row.type()).op(RETURN))),
                  returns(row.value())));
    }
    FIELDS.forEach(row -> addAssignmentCases(row));
    for (String type :
        List.of(
            "Ljava/lang/Object;",
            "Ljava/lang/CharSequence;",
            "[Ljava/lang/String;",
            "Ljava/lang/StringBuilder;",
            "LString;")) {
      add(
          buildRejectedCase(
              CONSTANT_VALUE_NO_OTHER_TYPE,
              "string for " + (type.startsWith("[") ? "array of " : "") + type,
              buildConstantFieldClass(ACC_STATIC, type, ConstantKind.STRING::addSample),
              buildConstantFieldClass(ACC_STATIC, STRING, ConstantKind.STRING::addSample)));
    }
    ClassUnderTest intField =
        buildConstantFieldClass(ACC_STATIC, "I", ConstantKind.INTEGER::addSample);
    add(
        buildRejectedCase(
            CONSTANT_VALUE_NO_OTHER_TYPE,
            "integer for its box",
            buildConstantFieldClass(
                ACC_STATIC, "Ljava/lang/Integer;", ConstantKind.INTEGER::addSample),
            intField));
    add(
        buildRejectedCase(
            CONSTANT_VALUE_NO_OTHER_TYPE,
            "integer for an int array",
            buildConstantFieldClass(ACC_STATIC, "[I", ConstantKind.INTEGER::addSample),
            intField));
    add(
        buildRejectedCase(
            CONSTANT_VALUE_NO_OTHER_TYPE,
            "class constant for a class field",
            buildConstantFieldClass(ACC_STATIC, "Ljava/lang/Class;", ConstantKind.CLASS::addSample),
            intField));
    add(
        buildAcceptedCase(
            CONSTANT_VALUE_IGNORED,
            "instance field with a value of another type",
            buildConstantFieldClass(0, "I", ConstantKind.STRING::addSample)));
    add(
        buildAcceptedCase(
            CONSTANT_VALUE_IGNORED,
            "instance field of type object with a value",
            buildConstantFieldClass(
                ACC_FINAL, "Ljava/lang/Object;", ConstantKind.STRING::addSample)));
    add(
        buildAcceptedCase(
            CONSTANT_VALUE_IGNORED,
            "instance field with index zero",
            buildConstantFieldClass(0, "I", raw -> 0)));
    add(
        buildOptionallyRejectedCase(
            CONSTANT_VALUE_IGNORED,
            "instance field with a long attribute",
            ofClass(raw ->
                addField(raw, 0, "f", "I")
                    .attributes
                    .add(raw.attribute("ConstantValue", encodeU2(0, 0))))));
    for (int flags : new int[] {0, ACC_FINAL}) {
      add(
          tckCase(CONSTANT_VALUE_IGNORED, "instance field stays zero with flags " + flags)
              .valid(
                  program(
                      classFile("Test")
                          .constructor()
                          .field(flags, "f", "I", 42)
                          .entryPoint(
                              "()I",
                              code ->
                                  code.construct("Test")
                                      .field(GETFIELD, "Test", "f", "I")
                                      .op(IRETURN))),
                  returns(0)));
    }
    add(
        tckCase(CONSTANT_VALUE_ASSIGNED, "value may be overwritten")
            .valid(
                program(
                    classFile("Test")
                        .field(ACC_STATIC | ACC_FINAL, "f", "I", 1)
                        .initializer(
                            code -> code.push(2).field(PUTSTATIC, "Test", "f", "I").op(RETURN))
                        .entryPoint(
                            "()I", code -> code.field(GETSTATIC, "Test", "f", "I").op(IRETURN))),
                returns(2)));
    add(
        tckCase(CONSTANT_VALUE_STRING, "value is the interned string")
            .valid(
                program(
                    classFile("Test")
                        .field(ACC_STATIC, "f", STRING, "text")
                        .entryPoint(code ->
                            code.field(GETSTATIC, "Test", "f", STRING)
                                .push("text")
                                .jump(IF_ACMPNE, "end")
                                .print("same")
                                .label("end")
                                .op(RETURN))),
                prints("same")));
  }

  private void addAssignmentCases(Value row) {
    int constant = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
    Consumer<Code> show =
        code -> code.field(GETSTATIC, "Holder", "f", row.type()).printValue(row.type()).op(RETURN);
    ClassBuilder test = classFile("Test").entryPoint(show);
    add(
        tckCase(CONSTANT_VALUE_ASSIGNED, row.name() + " field that is not final")
            .citing(row.clause())
            .valid(
                program(test, classFile("Holder").field(ACC_STATIC, "f", row.type(), row.value())),
                returns(row.value())));
    add(
        tckCase(CONSTANT_VALUE_ASSIGNED, row.name() + " field of an interface")
            .citing(row.clause())
            .valid(
                program(
                    test, interfaceFile("Holder").field(constant, "f", row.type(), row.value())),
                returns(row.value())));
    add(
        tckCase(CONSTANT_VALUE_BEFORE_CLINIT, row.name() + " field read by the initializer")
            .valid(
                program(
                    test,
                    classFile("Holder")
                        .field(constant, "f", row.type(), row.value())
                        .initializer(show)),
                prints(row.value(), row.value())));
  }

  private static ClassUnderTest buildConstantFieldClass(
      int flags, String type, ToIntFunction<RawClass> value) {
    return ofClass(raw ->
        addField(raw, flags, "f", type)
            .attributes
            .add(raw.attribute("ConstantValue", encodeU2(value.applyAsInt(raw)))));
  }
}
