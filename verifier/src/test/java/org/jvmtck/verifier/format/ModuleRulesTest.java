package org.jvmtck.verifier.format;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.MODULE_INFO_NAME;
import static org.jvmtck.spec.clauses.ModuleClauses.*;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.verifier.format.FormatFixtures.*;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantTag;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rules;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;

/** No JVM loads a module declaration, so the built-in cases reach few of these rules. */
class ModuleRulesTest {
  @Test
  void everyModuleOfTheJdkPasses() throws IOException {
    for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
      URI file = URI.create("jrt:/" + module.descriptor().name() + "/module-info.class");
      assertThat(findViolatedClause(Files.readAllBytes(Path.of(file)), SPEC))
          .as(file.toString())
          .isNull();
    }
  }

  @Test
  void aModuleDeclaresNothingElse() {
    assertThat(findViolation(writer -> writer.visitSource("module-info.java", "text"))).isNull();
    assertThat(findViolation(writer -> writer.visitField(0, "f", "I", null, null)))
        .isEqualTo(MODULE_DECLARES_NOTHING);
    assertThat(findViolation(writer -> writer.visitMethod(ACC_NATIVE, "m", "()V", null, null)))
        .isEqualTo(MODULE_DECLARES_NOTHING);
    assertThat(
            findViolation(
                writer -> writer.visit(V17, ACC_MODULE, "module-info", null, "Base", null)))
        .isEqualTo(MODULE_DECLARES_NOTHING);
    assertThat(
            findViolation(writer ->
                writer.visit(V17, ACC_MODULE, "module-info", null, null, new String[] {"I"})))
        .isEqualTo(MODULE_DECLARES_NOTHING);
    assertThat(findViolation(writer -> writer.visitNestHost("Host")))
        .isEqualTo(MODULE_ATTRIBUTES_ALLOWED);
    assertThat(findViolatedClause(writeHeader(V17).toByteArray(), SPEC))
        .isEqualTo(MODULE_ATTRIBUTE_PRESENT);
  }

  @Test
  void checksModuleAndPackageNames() {
    for (String name : List.of("a b/c;\u20ac", "a\\\\b", "a\\:b\\@")) {
      assertThat(findViolation(writer -> writer.newModule(name))).as(name).isNull();
    }
    assertThat(findViolation(writer -> writer.newModule("a\37"))).isEqualTo(MODULE_NAME_NO_CONTROL);
    assertThat(findViolation(writer -> writer.newModule("a\0"))).isEqualTo(MODULE_NAME_NO_CONTROL);
    assertThat(findViolation(writer -> writer.newModule("a\\"))).isEqualTo(MODULE_NAME_BACKSLASH);
    assertThat(findViolation(writer -> writer.newModule("a\\b"))).isEqualTo(MODULE_NAME_BACKSLASH);
    assertThat(findViolation(writer -> writer.newModule("a:"))).isEqualTo(MODULE_NAME_RESERVED);
    assertThat(findViolation(writer -> writer.newModule("a\\\\@"))).isEqualTo(MODULE_NAME_RESERVED);
    assertThat(findViolation(writer -> writer.newPackage("a.b"))).isEqualTo(CLASS_NAME_NO_PERIOD);
  }

  @Test
  void checksTheDependenceOnJavaBase() {
    Rules se21 = Rules.of(Edition.SE_21, Dialect.SPEC);
    assertThat(findViolatedClause(createModuleRequiringBase(V17, "m", ACC_SYNTHETIC), SPEC))
        .isEqualTo(REQUIRES_BASE);
    assertThat(findViolatedClause(createModuleRequiringBase(V17, "java.base", 0), SPEC))
        .isEqualTo(REQUIRES_NOTHING_IN_BASE);
    assertThat(
            findViolatedClause(
                createModuleRequiringBase(V9, "m", ACC_STATIC_PHASE | ACC_TRANSITIVE), se21))
        .isNull();
    assertThat(findViolatedClause(createModuleRequiringBase(V10, "m", ACC_STATIC_PHASE), SPEC))
        .isEqualTo(REQUIRES_BASE_NOT_STATIC);
    assertThat(findViolatedClause(createModuleRequiringBase(V10, "m", ACC_TRANSITIVE), se21))
        .isEqualTo(REQUIRES_BASE_NOT_TRANSITIVE);
    assertThat(findViolatedClause(createModuleRequiringBase(V10, "m", ACC_TRANSITIVE), SPEC))
        .isNull();

    ClassWriter alone = writeHeader(V17);
    alone.visitModule("m", 0, null);
    assertThat(findViolatedClause(alone.toByteArray(), SPEC)).isEqualTo(REQUIRES_BASE);
  }

  @Test
  void rejectsDuplicateEntries() {
    addTwice(REQUIRES_UNIQUE, module -> module.visitRequire("other", 0, null));
    addTwice(EXPORTS_UNIQUE, module -> module.visitExport("p", 0));
    addTwice(OPENS_UNIQUE, module -> module.visitOpen("p", 0));
    addTwice(USES_UNIQUE, module -> module.visitUse("p/S"));
    addTwice(PROVIDES_UNIQUE, module -> module.visitProvide("p/S", "p/A"));
    addTwice(MODULE_PACKAGES_UNIQUE, module -> module.visitPackage("p"));
    assertThat(
            findViolatedClause(
                createModule(0, module -> module.visitExport("p", 0, "a", "a")), SPEC))
        .isEqualTo(EXPORTS_TO_UNIQUE);
    assertThat(
            findViolatedClause(createModule(0, module -> module.visitOpen("p", 0, "a", "a")), SPEC))
        .isEqualTo(OPENS_TO_UNIQUE);
    assertThat(
            findViolatedClause(createModule(0, module -> module.visitProvide("S", "A", "A")), SPEC))
        .isEqualTo(PROVIDES_WITH_UNIQUE);
  }

  private static void addTwice(Clause clause, Consumer<ModuleVisitor> entry) {
    assertThat(findViolatedClause(createModule(0, entry), SPEC)).isNull();
    assertThat(findViolatedClause(createModule(0, entry.andThen(entry)), SPEC)).isEqualTo(clause);
  }

  @Test
  void checksOpensAndProvides() {
    assertThat(
            findViolatedClause(createModule(ACC_OPEN, module -> module.visitExport("p", 0)), SPEC))
        .isNull();
    assertThat(findViolatedClause(createModule(ACC_OPEN, module -> module.visitOpen("p", 0)), SPEC))
        .isEqualTo(OPENS_NOTHING_IF_OPEN);
    assertThat(findViolatedClause(createModule(0, module -> module.visitProvide("S")), SPEC))
        .isEqualTo(PROVIDES_WITH_SOMETHING);
  }

  @Test
  void everyIndexHasItsKind() {
    byte[] full =
        createModule(
            0,
            module -> {
              module.visitExport("p", 0, "a");
              module.visitOpen("p", 0, "a");
              module.visitUse("p/S");
              module.visitProvide("p/S", "p/A");
              module.visitPackage("p");
              module.visitMainClass("p/A");
            });
    assertThat(findViolatedClause(full, SPEC)).isNull();
    Clause[] byItem = {
      MODULE_NAME,
      null,
      MODULE_VERSION,
      MODULE_LENGTH,
      REQUIRES_MODULE,
      null,
      REQUIRES_VERSION,
      MODULE_LENGTH,
      EXPORTS_PACKAGE,
      null,
      MODULE_LENGTH,
      EXPORTS_TO_MODULE,
      MODULE_LENGTH,
      OPENS_PACKAGE,
      null,
      MODULE_LENGTH,
      OPENS_TO_MODULE,
      MODULE_LENGTH,
      USES_CLASS,
      MODULE_LENGTH,
      PROVIDES_CLASS,
      MODULE_LENGTH,
      PROVIDES_WITH_CLASS
    };
    for (int item = 0; item < byItem.length; item++) {
      assertThat(findViolationAt(full, findOffset(full, AttributeKind.MODULE) + 2 * item))
          .as("item " + item)
          .isEqualTo(byItem[item]);
    }
    assertThat(findViolationAt(full, findOffset(full, AttributeKind.MODULE_PACKAGES) + 2))
        .isEqualTo(MODULE_PACKAGES_PACKAGE);
    assertThat(findViolationAt(full, findOffset(full, AttributeKind.MODULE_MAIN_CLASS)))
        .isEqualTo(MODULE_MAIN_CLASS_INDEX);

    ClassFile file = ClassFile.read(full);
    assertThat(file.getConstantPool().getTag(4)).isEqualTo(ConstantTag.CONSTANT_MODULE);
    assertThat(findViolationAt(full, new ClassReader(full).getItem(4))).isEqualTo(MODULE_INFO_NAME);
  }

  private static int findOffset(byte[] file, AttributeKind kind) {
    return requireNonNull(ClassFile.read(file).findAttribute(kind)).getOffset();
  }

  /** Adds 256 to the two-byte item at an offset. */
  private static @Nullable Clause findViolationAt(byte[] file, int offset) {
    byte[] changed = file.clone();
    changed[offset]++;
    return findViolatedClause(changed, SPEC);
  }

  private static ClassWriter writeHeader(int version) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(version, ACC_MODULE, "module-info", null, null, null);
    return writer;
  }

  private static byte[] createModuleRequiringBase(int version, String name, int flags) {
    ClassWriter writer = writeHeader(version);
    writer.visitModule(name, 0, null).visitRequire("java.base", flags, null);
    return writer.toByteArray();
  }

  private static byte[] createModule(int flags, Consumer<ModuleVisitor> entries) {
    ClassWriter writer = writeHeader(V17);
    ModuleVisitor module = writer.visitModule("m", flags, "1.0");
    module.visitRequire("java.base", ACC_MANDATED, "17");
    entries.accept(module);
    return writer.toByteArray();
  }

  private static @Nullable Clause findViolation(Consumer<ClassWriter> addition) {
    ClassWriter writer = writeHeader(V17);
    writer.visitModule("m", 0, null).visitRequire("java.base", 0, null);
    addition.accept(writer);
    return findViolatedClause(writer.toByteArray(), SPEC);
  }
}
