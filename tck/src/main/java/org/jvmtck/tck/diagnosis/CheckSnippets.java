package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.joining;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.catalogue.Catalogue;

/** Code for plainest cases. It uses fewer instructions than the snippets of other cases. */
final class CheckSnippets {
  static final String OBJECT = "java/lang/Object";
  static final String STRING = "java/lang/String";
  static final String RUNTIME_EXCEPTION = "java/lang/RuntimeException";
  static final String CAUGHT = "caught";
  static final String CALLED = "called";
  static final int VERSION_OF_SE_11 = 55;

  private CheckSnippets() {}

  static Clause getClause(String id) {
    return Catalogue.find(id).orElseThrow(() -> new IllegalStateException("no clause " + id));
  }

  /** A program of one class whose entry point runs {@code steps}, which print {@code lines}. */
  static Check.Variant expectLines(Consumer<Code> steps, Object... lines) {
    return name -> CheckProgram.of(classFile(name), steps, prints(lines));
  }

  /** A program that prints the value of {@code expression}. */
  static Check.Variant expectValue(Consumer<Code> expression, Object expected) {
    return expectLines(printValue(expression, expected), expected);
  }

  /** A program that passes {@code arguments} to a method, which prints what {@code load} pushes. */
  static Check.Variant expectArgument(Consumer<Code> load, Object expected, Object... arguments) {
    String descriptor =
        Stream.of(arguments).map(CheckSnippets::getDescriptor).collect(joining("", "(", ")V"));
    return name ->
        CheckProgram.of(
            buildPrinter(name, descriptor, printValue(load, expected)),
            code ->
                code.then(pushValues(arguments)).invoke(INVOKESTATIC, name, "print", descriptor),
            prints(expected));
  }

  /** A class with a static method {@code print} that runs {@code steps}. */
  static ClassBuilder buildPrinter(String className, String descriptor, Consumer<Code> steps) {
    return classFile(className)
        .method(ACC_STATIC, "print", descriptor, code -> code.then(steps).op(RETURN));
  }

  /** Prints the value of {@code expression}, which has the type of {@code sample}. */
  static Consumer<Code> printValue(Consumer<Code> expression, Object sample) {
    return code -> {
      code.field(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;").then(expression);
      String descriptor =
          switch (sample) {
            case Float _ -> {
              code.invoke(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I");
              yield "I";
            }
            case Double _ -> {
              code.invoke(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J");
              yield "J";
            }
            default -> getDescriptor(sample);
          };
      code.invoke(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(" + descriptor + ")V");
    };
  }

  static String getDescriptor(Object value) {
    return switch (value) {
      case Integer _ -> "I";
      case Long _ -> "J";
      case Float _ -> "F";
      case Double _ -> "D";
      default -> "Ljava/lang/String;";
    };
  }

  /** Pushes an int with the shortest instruction, and any other value as a constant. */
  static Consumer<Code> pushValues(Object... values) {
    return code -> {
      for (Object value : values) {
        if (value instanceof Integer number) {
          code.push(number.intValue());
        } else {
          code.ldc(value);
        }
      }
    };
  }

  /** Applies a one-byte instruction to constants. */
  static Consumer<Code> applyOpcode(int opcode, Object... operands) {
    return code -> code.then(pushValues(operands)).op(opcode);
  }

  /**
   * Prints {@link #CAUGHT} if {@code steps} throw {@code catchType}, and else returns. Without
   * {@code fallsThrough}, the steps end in {@code athrow}.
   */
  static Consumer<Code> printIfCaught(
      @Nullable String catchType, boolean fallsThrough, Consumer<Code> steps) {
    return code -> {
      code.label("try").then(steps);
      if (fallsThrough) {
        code.op(RETURN);
      }
      code.label("catch").print(CAUGHT).handler("try", "catch", "catch", catchType);
    };
  }

  /** Adds a method {@code print} that prints {@link #CALLED}. */
  static ClassBuilder withPrint(ClassBuilder type, int access) {
    return type.method(access, "print", "()V", printAndReturn(CALLED));
  }

  static Consumer<Code> printAndReturn(String line) {
    return code -> code.print(line).op(RETURN);
  }

  static Consumer<Code> callPrint(int opcode, String owner) {
    return code -> code.invoke(opcode, owner, "print", "()V");
  }

  static void throwRuntimeException(Code code) {
    code.construct(RUNTIME_EXCEPTION).op(ATHROW);
  }
}
