package org.jvmtck.generators.valid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The variables in scope and the types on the operand stack. A variable never changes its type, so
 * a stack map frame (4.7.4) needs no analysis. Both lists share their tails, so copies are free.
 */
record Frame(@Nullable Variable variables, @Nullable Operand stack) implements Consumer<Code> {
  /** What code may do with a variable. */
  enum Access {
    READ_WRITE,
    READ,
    NONE,
    /** A constructor's {@code this} before it has called another constructor. */
    UNINITIALIZED
  }

  /** A local variable or, if it has a field name, a static field of the test class. */
  record Variable(
      Type type, int slot, @Nullable String field, Access access, @Nullable Variable previous) {
    int getEndSlot() {
      return field == null ? slot + type.getSize() : slot;
    }
  }

  /**
   * @param newLabel for an uninitialized object the label of its {@code new}, or "" if it is {@code
   *     this}
   * @param depth the slots filled, this operand's included
   */
  record Operand(Type type, @Nullable String newLabel, int depth, @Nullable Operand below) {}

  Frame withOperand(Type type) {
    return new Frame(variables, pushOperand(stack, type, null));
  }

  static Operand pushOperand(@Nullable Operand below, Type type, @Nullable String newLabel) {
    return new Operand(type, newLabel, (below == null ? 0 : below.depth) + type.getSize(), below);
  }

  /** ASM picks the most compact kind of frame for an expanded one. */
  @Override
  public void accept(Code code) {
    code.asm((method, labels) -> {
      Object[] locals = getLocalTypes();
      Object[] operands = getOperandTypes(labels);
      method.visitFrame(Opcodes.F_NEW, locals.length, locals, operands.length, operands);
    });
  }

  private Object[] getLocalTypes() {
    List<Object> types = new ArrayList<>();
    for (Variable variable = variables; variable != null; variable = variable.previous) {
      if (variable.field == null) {
        types.add(
            variable.access == Access.UNINITIALIZED
                ? Opcodes.UNINITIALIZED_THIS
                : toVerificationType(variable.type));
      }
      int gap = variable.slot - (variable.previous == null ? 0 : variable.previous.getEndSlot());
      for (int i = 0; i < gap; i++) {
        types.add(Opcodes.TOP);
      }
    }
    Collections.reverse(types);
    return types.toArray();
  }

  private Object[] getOperandTypes(Function<String, Label> labels) {
    List<Object> types = new ArrayList<>();
    for (Operand operand = stack; operand != null; operand = operand.below) {
      if (operand.newLabel == null) {
        types.add(toVerificationType(operand.type));
      } else {
        types.add(
            operand.newLabel.isEmpty()
                ? Opcodes.UNINITIALIZED_THIS
                : labels.apply(operand.newLabel));
      }
    }
    Collections.reverse(types);
    return types.toArray();
  }

  private static Object toVerificationType(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      case Type.ARRAY, Type.OBJECT -> type.getInternalName();
      default -> Opcodes.INTEGER;
    };
  }
}
