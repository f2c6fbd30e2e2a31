package org.jvmtck.tck.cases.linking;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Type;

/** A value of a type that shows a lost sign, half or bit. Types narrower than int hold an int. */
record Sample(String label, String descriptor, Object value, Object zero) {
  static final List<Sample> ALL =
      List.of(
          new Sample("boolean", "Z", 1, 0),
          new Sample("byte", "B", -127, 0),
          new Sample("char", "C", 0xfffe, 0),
          new Sample("short", "S", -32_767, 0),
          new Sample("int", "I", 0x8182_8384, 0),
          new Sample("long", "J", 0x8182_8384_8586_8788L, 0L),
          new Sample("float", "F", -0x1.234566p-126f, 0f),
          new Sample("double", "D", -0x1.23456789abcdfp1000, 0d),
          new Sample("reference", STRING_DESCRIPTOR, "text", "null"));

  static Sample ofType(Type type) {
    return ALL.stream()
        .filter(sample -> sample.descriptor.equals(type.getDescriptor()))
        .findFirst()
        .orElseThrow();
  }

  Type getType() {
    return Type.getType(descriptor);
  }

  Consumer<Code> pushValue() {
    return code -> code.ldc(value);
  }

  Consumer<Code> printValue() {
    return printField(descriptor);
  }

  /** The body of a method that returns the value. */
  Consumer<Code> returnValue() {
    return code -> code.ldc(value).op(getType().getOpcode(IRETURN));
  }

  @Override
  public String toString() {
    return label;
  }
}
