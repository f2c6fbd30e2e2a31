package org.jvmtck.verifier.format;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V17;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.RejectedException;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Rules;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;

/** Writes files for the format checker, and asks it about them. */
final class FormatFixtures {
  static final Rules SPEC = Rules.of(Edition.LATEST, Dialect.SPEC);
  static final Rules HOTSPOT = Rules.of(Edition.SE_17, Dialect.HOTSPOT);

  private FormatFixtures() {}

  static byte[] createClass(Consumer<ClassWriter> contents) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_PUBLIC, "Demo", null, "java/lang/Object", null);
    contents.accept(writer);
    return writer.toByteArray();
  }

  static Attribute createAttribute(String name, ByteVector contents) {
    return new Attribute(name) {
      @Override
      protected ByteVector write(
          ClassWriter writer, byte[] code, int length, int stack, int locals) {
        return contents;
      }
    };
  }

  static @Nullable Rejection findRejection(byte[] file, Rules rules) {
    try {
      FormatChecker.check(ClassFile.read(file), rules);
      return null;
    } catch (RejectedException e) {
      return e.getRejection();
    }
  }

  /** The clause that a file breaks, or null. */
  static @Nullable Clause findViolatedClause(byte[] file, Rules rules) {
    Rejection rejection = findRejection(file, rules);
    return rejection == null ? null : rejection.clause();
  }
}
