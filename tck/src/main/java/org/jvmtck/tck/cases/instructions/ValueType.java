package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.spec.Opcode.*;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jvmtck.generators.dsl.Code;

/**
 * The computational types (2.11.1). A reference is a string, which a case can load and print with
 * no other instruction.
 */
enum ValueType {
  INT("I", 1, ILOAD),
  LONG("J", 2, LLOAD),
  FLOAT("F", 1, FLOAD),
  DOUBLE("D", 2, DLOAD),
  REFERENCE("Ljava/lang/String;", 1, ALOAD);

  final String descriptor;

  /** The category, which is also the number of locals that a value takes. */
  final int size;

  private final int load;

  ValueType(String descriptor, int size, int load) {
    this.descriptor = descriptor;
    this.size = size;
    this.load = load;
  }

  /** The type that a letter of a mnemonic stands for. */
  static ValueType ofLetter(char letter) {
    return switch (letter) {
      case 'i', 'b', 'c', 's' -> INT;
      case 'l' -> LONG;
      case 'f' -> FLOAT;
      case 'd' -> DOUBLE;
      case 'a' -> REFERENCE;
      default -> throw new IllegalArgumentException("unknown type letter " + letter);
    };
  }

  static List<ValueType> parseTypes(String letters) {
    return letters.chars().mapToObj(letter -> ofLetter((char) letter)).toList();
  }

  static Object[] getSamples(List<ValueType> types) {
    return IntStream.range(0, types.size()).mapToObj(i -> types.get(i).getSample(i)).toArray();
  }

  int getLoadOpcode() {
    return load;
  }

  int getStoreOpcode() {
    return load - ILOAD + ISTORE;
  }

  int getReturnOpcode() {
    return load - ILOAD + IRETURN;
  }

  /** Pops a value of this type and prints it. */
  void printValue(Code code) {
    code.printValue(descriptor);
  }

  /** An ordinary value, different for each number. Both halves of a long or double tell it. */
  Object getSample(int number) {
    return switch (this) {
      case INT -> 1_000_000 + number;
      case LONG -> 0x1_0000_0002L * (number + 1);
      case FLOAT -> number + 0.5f;
      case DOUBLE -> number + 0.1;
      case REFERENCE -> "string " + number;
    };
  }

  /** The values most likely to be changed by a VM that only had to move them. */
  List<String> listBoundaryValues() {
    return switch (this) {
      case INT -> List.of("min", "max", "-1", "0", "0x8000", "0x12345678");
      case LONG -> List.of("min", "max", "-1", "0", "0x80000000", "0x123456789abcdef1");
      case FLOAT -> List.of("-0", "tiny", "-max", "-inf", "nan", "0x1.000002p0");
      case DOUBLE -> List.of("-0", "tiny", "-max", "-inf", "nan", "0x1.0000080000001p0");
      case REFERENCE -> List.of("text");
    };
  }

  /**
   * Reads a literal. Integers are decimal or hexadecimal, or {@code min} or {@code max}. A float or
   * double is written exactly, or is {@code nan}, {@code inf}, {@code max} or {@code tiny} (the
   * least subnormal value), each with or without a minus sign.
   */
  Object parseLiteral(String literal) {
    return switch (this) {
      case INT -> (int) parseInteger(literal, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> parseInteger(literal, Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT ->
          literal.equals("-nan")
              ? Float.intBitsToFloat(0xffc00000)
              : Float.parseFloat(formatForCaseName(literal, "0x1.fffffep127", "0x1p-149"));
      case DOUBLE ->
          literal.equals("-nan")
              ? Double.longBitsToDouble(0xfff8000000000000L)
              : Double.parseDouble(
                  formatForCaseName(literal, "0x1.fffffffffffffp1023", "0x1p-1074"));
      case REFERENCE -> literal;
    };
  }

  private static long parseInteger(String literal, long min, long max) {
    return switch (literal) {
      case "min" -> min;
      case "max" -> max;
      default ->
          new BigInteger(literal.replace("0x", ""), literal.contains("0x") ? 16 : 10).longValue();
    };
  }

  private static String formatForCaseName(String literal, String max, String tiny) {
    return literal
        .replace("nan", "NaN")
        .replace("inf", "Infinity")
        .replace("max", max)
        .replace("tiny", tiny);
  }

  /** A literal as part of a case's name, which cannot hold a sign. */
  static String formatLiteral(Object literal) {
    String text = literal.toString();
    if (text.startsWith("-")) {
      return "minus " + formatLiteral(text.substring(1));
    }
    return switch (text) {
      case "0" -> "zero";
      case "1" -> "one";
      default -> text;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
