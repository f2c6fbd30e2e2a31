package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.DCONST_0;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.LCONST_0;

import java.util.List;
import org.objectweb.asm.Type;

/**
 * A verification type, with code that pushes a value of it.
 *
 * @param title its name in a case's title
 * @param frameType its name in a frame
 * @param letter how the mnemonics of its loads, stores and returns start
 */
record Value(String title, String frameType, String descriptor, char letter, String push) {
  static final Value INT = new Value("int", "int", "I", 'i', "iconst_0");
  static final Value LONG = new Value("long", "long", "J", 'l', "lconst_0");
  static final Value FLOAT = new Value("float", "float", "F", 'f', "fconst_0");
  static final Value DOUBLE = new Value("double", "double", "D", 'd', "dconst_0");
  static final Value NULL = new Value("null", "null", "Ljava/lang/Object;", 'a', "aconst_null");
  static final Value OBJECT = of("Ljava/lang/Object;");
  static final Value STRING = of("Ljava/lang/String;");

  static final List<Value> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE);

  /** One type for each letter. */
  static final List<Value> KINDS = List.of(INT, LONG, FLOAT, DOUBLE, STRING);

  static Value of(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'I', 'Z', 'B', 'C', 'S' -> INT;
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      default -> {
        String name = Type.getType(descriptor).getInternalName();
        yield new Value(
            formatTitle(descriptor), name, descriptor, 'a', "aconst_null, checkcast " + name);
      }
    };
  }

  /** Such as {@code String array}. */
  static String formatTitle(String descriptor) {
    String name = Type.getType(descriptor).getClassName();
    return name.substring(name.lastIndexOf('.') + 1).replace("[]", " array");
  }

  static int getZeroOpcode(String descriptor) {
    return switch (of(descriptor).letter) {
      case 'i' -> ICONST_0;
      case 'l' -> LCONST_0;
      case 'f' -> FCONST_0;
      case 'd' -> DCONST_0;
      default -> ACONST_NULL;
    };
  }

  static String formatPushes(List<Value> values) {
    StringBuilder code = new StringBuilder();
    values.forEach(value -> code.append(value.push).append(", "));
    return code.toString();
  }

  static int countSlots(List<Value> values) {
    return values.stream().mapToInt(Value::getSize).sum();
  }

  /** A call that verifies only if the stack ends in these types. */
  static String formatConsumer(List<Value> values) {
    StringBuilder call = new StringBuilder("invokestatic Base.take(");
    values.forEach(value -> call.append(value.descriptor));
    return call.append(")V").toString();
  }

  int getSize() {
    return letter == 'l' || letter == 'd' ? 2 : 1;
  }

  boolean isReference() {
    return letter == 'a';
  }

  /** The kinds that a verifier must tell from this one. */
  List<Value> listOtherKinds() {
    return KINDS.stream().filter(kind -> kind.letter != letter).toList();
  }

  /**
   * Whether a verifier that counts slots, but is careless of types, would take one for the other.
   * Such confusions are tried under type inference too.
   */
  boolean hasSameKind(Value other) {
    return getSize() == other.getSize();
  }

  String formatStore(int index) {
    return push + ", " + letter + "store " + index;
  }
}
