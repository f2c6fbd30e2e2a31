package org.jvmtck.generators.invalid;

import static org.jvmtck.spec.Opcode.DCONST_1;
import static org.jvmtck.spec.Opcode.FCONST_1;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.ICONST_2;
import static org.jvmtck.spec.Opcode.LCONST_1;
import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.List;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Type;

/** Operands for an instruction, of which the defective program has one of an invalid type. */
final class Operands {
  static final Type STRING_TYPE = Type.getObjectType("java/lang/String");

  private Operands() {}

  /** Pushes the operands, of which the defective program has one of an invalid type. */
  static Code pushOperands(InjectionContext context, Code code, List<Type> operands) {
    int invalidIndex =
        context.chooseSecondOption(IntStream.range(0, operands.size()).boxed().toList());
    for (int i = 0; i < operands.size(); i++) {
      pushValue(code, i == invalidIndex ? selectType(context, operands.get(i)) : operands.get(i));
    }
    return code;
  }

  /**
   * For the defective program, another type of the same size that is not assignable to {@code
   * type}.
   */
  static Type selectType(InjectionContext context, Type type) {
    Type invalid =
        switch (type.getSort()) {
          case Type.LONG -> DOUBLE_TYPE;
          case Type.DOUBLE -> LONG_TYPE;
          case Type.FLOAT -> context.chooseOption(INT_TYPE, STRING_TYPE);
          case Type.OBJECT -> context.chooseOption(INT_TYPE, FLOAT_TYPE);
          case Type.ARRAY ->
              context.chooseOption(
                  Type.getType(type.getElementType().getSort() == Type.INT ? "[F" : "[I"),
                  STRING_TYPE,
                  INT_TYPE);
          default -> context.chooseOption(FLOAT_TYPE, STRING_TYPE);
        };
    return context.selectVariant(type, invalid);
  }

  /** A value on which no instruction throws. */
  static Code pushValue(Code code, Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> code.op(LCONST_1);
      case Type.FLOAT -> code.op(FCONST_1);
      case Type.DOUBLE -> code.op(DCONST_1);
      case Type.OBJECT -> code.push("a");
      case Type.ARRAY -> code.op(ICONST_2).multianewarray(type.getDescriptor(), 1);
      default -> code.op(ICONST_1);
    };
  }
}
