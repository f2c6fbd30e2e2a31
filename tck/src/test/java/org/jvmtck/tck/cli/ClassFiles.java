package org.jvmtck.tck.cli;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.IRETURN;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jvmtck.generators.dsl.ClassBuilder;

/** Inputs for the commands that read class files. */
final class ClassFiles {
  private ClassFiles() {}

  /** Each of the methods returns a float for an int, at offset 1. */
  static ClassBuilder createIllTypedClass(String name, String... methods) {
    ClassBuilder builder = classFile(name);
    for (String method : methods) {
      builder.method(ACC_STATIC, method, "()I", code -> code.maxs(1, 0).op(FCONST_0, IRETURN));
    }
    return builder;
  }

  static Path writeDirectory(Path root, ClassBuilder... classes) throws IOException {
    for (ClassBuilder builder : classes) {
      Path file = root.resolve(builder.name() + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, builder.bytes());
    }
    return root;
  }

  static Path writeJar(Path file, Map<String, byte[]> entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return file;
  }
}
