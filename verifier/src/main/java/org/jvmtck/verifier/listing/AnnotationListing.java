package org.jvmtck.verifier.listing;

import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jvmtck.verifier.classfile.Cursor;

/** Lists the contents of the annotation attributes (JVMS 4.7.16 to 4.7.22). */
final class AnnotationListing {
  /** Far more than any compiler writes, and little enough for the host's stack. */
  private static final int MAX_NESTING_DEPTH = 100;

  private final ConstantText constants;
  private final IndentedWriter out;
  private final Cursor in;

  AnnotationListing(ConstantText constants, IndentedWriter out, Cursor in) {
    this.constants = constants;
    this.out = out;
    this.in = in;
  }

  void writeAnnotations() {
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      writeAnnotation("", 0);
    }
  }

  void writeParameterAnnotations() {
    int count = in.readU1();
    for (int parameter = 0; parameter < count; parameter++) {
      out.writeNested("parameter " + parameter + ":", this::writeAnnotations);
    }
  }

  void writeTypeAnnotations() {
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      writeAnnotation(readTarget() + readTypePath() + ": ", 0);
    }
  }

  void writeDefaultValue() {
    writeElementValue("", 0);
  }

  private void writeAnnotation(String prefix, int depth) {
    out.writeNested(
        prefix + "@" + constants.formatUtf8(in.readU2()),
        () -> {
          for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
            writeElementValue(constants.formatUtf8(in.readU2()) + " = ", depth + 1);
          }
        });
  }

  private void writeElementValue(String prefix, int depth) {
    if (depth > MAX_NESTING_DEPTH) {
      throw new UnknownLayoutException(
          "values nested more than " + MAX_NESTING_DEPTH + " deep are not listed");
    }
    int tag = in.readU1();
    switch (tag) {
      case 'I', 'J', 'F', 'D' -> out.writeLine(prefix + constants.formatValue(in.readU2()));
      case 'B' -> out.writeLine(prefix + "(byte) " + constants.formatValue(in.readU2()));
      case 'C' -> out.writeLine(prefix + "(char) " + constants.formatValue(in.readU2()));
      case 'S' -> out.writeLine(prefix + "(short) " + constants.formatValue(in.readU2()));
      case 'Z' -> out.writeLine(prefix + "(boolean) " + constants.formatValue(in.readU2()));
      case 's' -> out.writeLine(prefix + '"' + constants.formatUtf8(in.readU2()) + '"');
      case 'c' -> out.writeLine(prefix + "class " + constants.formatUtf8(in.readU2()));
      case 'e' ->
          out.writeLine(
              prefix + constants.formatUtf8(in.readU2()) + "." + constants.formatUtf8(in.readU2()));
      case '@' -> writeAnnotation(prefix, depth);
      case '[' -> {
        int count = in.readU2();
        out.writeNested(
            prefix + "array of " + count,
            () -> IntStream.range(0, count).forEach(_ -> writeElementValue("", depth + 1)));
      }
      default -> throw new UnknownLayoutException("no element value has the tag " + tag);
    }
  }

  /** Tables 4.7.20-A and 4.7.20-B. */
  private String readTarget() {
    int type = in.readU1();
    return switch (type) {
      case 0x00, 0x01 -> "type parameter " + in.readU1();
      case 0x10 -> {
        int index = in.readU2();
        yield index == 0xffff ? "superclass" : "superinterface " + index;
      }
      case 0x11, 0x12 -> "type parameter " + in.readU1() + ", bound " + in.readU1();
      case 0x13 -> "field";
      case 0x14 -> "return type";
      case 0x15 -> "receiver";
      case 0x16 -> "parameter " + in.readU1();
      case 0x17 -> "throws " + in.readU2();
      case 0x40 -> "local variable " + readLiveRanges();
      case 0x41 -> "resource variable " + readLiveRanges();
      case 0x42 -> "exception parameter " + in.readU2();
      case 0x43 -> "instanceof at " + in.readU2();
      case 0x44 -> "new at " + in.readU2();
      case 0x45, 0x46 -> "method reference at " + in.readU2();
      case 0x47 -> "cast at " + in.readU2() + ", type " + in.readU1();
      case 0x48, 0x49, 0x4a, 0x4b ->
          "invocation at " + in.readU2() + ", type argument " + in.readU1();
      default -> throw new UnknownLayoutException("no annotation target has the type " + type);
    };
  }

  private String readLiveRanges() {
    StringJoiner ranges = new StringJoiner("; ", "[", "]");
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      ranges.add("from " + in.readU2() + " for " + in.readU2() + ", slot " + in.readU2());
    }
    return ranges.toString();
  }

  private String readTypePath() {
    StringBuilder path = new StringBuilder();
    for (int remainingCount = in.readU1(); remainingCount > 0; remainingCount--) {
      int kind = in.readU1();
      int argument = in.readU1();
      path.append(
          switch (kind) {
            case 0 -> " > array component";
            case 1 -> " > nested type";
            case 2 -> " > wildcard bound";
            case 3 -> " > type argument " + argument;
            default -> " > <path kind " + kind + ">";
          });
    }
    return path.toString();
  }
}
