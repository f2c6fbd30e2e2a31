package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.RETURN;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.RawClass;

/**
 * The class or interface that a case edits. It has no field or attribute, and its program prints
 * {@link #RAN} if it is loaded and linked.
 */
record ClassUnderTest(
    int version, boolean isInterface, Consumer<RawClass> edit, UnaryOperator<byte[]> byteEdit) {
  static final Outcome RAN = prints("ran");

  /** A class of version 52 whose only method is the entry point. */
  static ClassUnderTest ofClass(Consumer<RawClass> edit) {
    return ofClass(ClassBuilder.DEFAULT_VERSION, edit);
  }

  static ClassUnderTest ofClass(int version, Consumer<RawClass> edit) {
    return new ClassUnderTest(version, false, edit, UnaryOperator.identity());
  }

  static ClassUnderTest ofClass(int version) {
    return ofClass(version, raw -> {});
  }

  /** An empty interface, which the class with the entry point implements. */
  static ClassUnderTest ofInterface(int version, Consumer<RawClass> edit) {
    return new ClassUnderTest(version, true, edit, UnaryOperator.identity());
  }

  ClassUnderTest withBytes(UnaryOperator<byte[]> change) {
    return new ClassUnderTest(version, isInterface, edit, change);
  }

  Program buildProgram() {
    ClassBuilder test = classFile("Test").entryPoint(code -> code.print("ran").op(RETURN));
    return isInterface
        ? Program.program(test.implementing("Face"), applyEdits(interfaceFile("Face")))
        : Program.program(applyEdits(test));
  }

  private ClassBuilder applyEdits(ClassBuilder builder) {
    return builder.version(version).edit(edit).editBytes(byteEdit);
  }
}
