package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.DOUBLE;
import static org.jvmtck.generators.dsl.RawClass.DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.FLOAT;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.INVOKE_DYNAMIC;
import static org.jvmtck.generators.dsl.RawClass.LONG;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHOD_HANDLE;
import static org.jvmtck.generators.dsl.RawClass.METHOD_TYPE;
import static org.jvmtck.generators.dsl.RawClass.MODULE;
import static org.jvmtck.generators.dsl.RawClass.NAME_AND_TYPE;
import static org.jvmtck.generators.dsl.RawClass.PACKAGE;
import static org.jvmtck.generators.dsl.RawClass.STRING;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constant-pool entry (4.4) before it has an index, or a reference to an index.
 *
 * @param tag {@link #INDEX} for a reference
 * @param number the index, a number's bits, a reference kind or a bootstrap method's index
 * @param bytes the contents of a Utf8 constant, one character for each byte
 * @param operands the constants that this one refers to
 */
record Constant(int tag, long number, String bytes, List<Constant> operands) {
  static final int INDEX = 0;

  /** The keyword of each kind, by tag. */
  static final List<String> KEYWORDS =
      List.of(
          ("- Utf8 - Int Float Long Double Class String Field Method InterfaceMethod NameAndType - -"
                  + " MethodHandle MethodType Dynamic InvokeDynamic Module Package")
              .split(" "));

  /** The keyword of each method handle kind (5.4.3.5), from kind 1. */
  static final List<String> HANDLE_KINDS =
      List.of(
          "getField getStatic putField putStatic invokeVirtual invokeStatic invokeSpecial newInvokeSpecial invokeInterface"
              .split(" "));

  static Constant ofNumber(int tag, long number) {
    return new Constant(tag, number, "", List.of());
  }

  static Constant ofUtf8(String text) {
    return new Constant(UTF8, 0, ModifiedUtf8.encode(text), List.of());
  }

  static Constant of(int tag, Constant... operands) {
    return new Constant(tag, 0, "", List.of(operands));
  }

  /** The size in bytes of the item that {@link #number} holds in an entry with this tag. */
  static int getNumberSize(int tag) {
    return switch (tag) {
      case METHOD_HANDLE -> 1;
      case DYNAMIC, INVOKE_DYNAMIC -> 2;
      case INTEGER, FLOAT -> 4;
      case LONG, DOUBLE -> 8;
      default -> 0;
    };
  }

  /** The tags that an entry's operands must have. A method handle's may be any member reference. */
  static List<Integer> getOperandTags(int tag) {
    return switch (tag) {
      case CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE -> List.of(UTF8);
      case NAME_AND_TYPE -> List.of(UTF8, UTF8);
      case FIELDREF, METHODREF, INTERFACE_METHODREF -> List.of(CLASS, NAME_AND_TYPE);
      case DYNAMIC, INVOKE_DYNAMIC -> List.of(NAME_AND_TYPE);
      case METHOD_HANDLE -> List.of(INDEX);
      default -> List.of();
    };
  }

  static int getSlotCount(int tag) {
    return tag == LONG || tag == DOUBLE ? 2 : 1;
  }

  int computeDepth() {
    int depth = 0;
    for (Constant operand : operands) {
      depth = Math.max(depth, 1 + operand.computeDepth());
    }
    return depth;
  }

  /** The text of the Utf8 constant that the operand indices of {@code path} lead to, if any. */
  @Nullable String findText(int... path) {
    Constant constant = this;
    for (int operand : path) {
      if (operand >= constant.operands.size()) {
        return null;
      }
      constant = constant.operands.get(operand);
    }
    return constant.tag == UTF8 ? ModifiedUtf8.decode(constant.bytes) : null;
  }
}
