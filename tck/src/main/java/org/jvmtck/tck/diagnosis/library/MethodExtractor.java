package org.jvmtck.tck.diagnosis.library;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Copies one method, and the classes of this package that it uses, into version 52 classes. So a
 * target links nothing else of its class.
 */
final class MethodExtractor extends Remapper {
  private static final String PACKAGE =
      MethodExtractor.class.getPackageName().replace('.', '/') + "/";
  private static final Map<String, ClassReader> READERS = new ConcurrentHashMap<>();

  private final String source;
  private final String className;
  private final List<String> usedClasses = new ArrayList<>();

  /** The copy of {@code source} is {@code className}, and the other classes start with that. */
  MethodExtractor(Class<?> source, String className) {
    super(Opcodes.ASM9);
    this.source = Type.getInternalName(source);
    this.className = className;
  }

  List<ClassBuilder> extractClasses(String methodName) {
    List<ClassBuilder> classes = new ArrayList<>(List.of(copyClass(source, methodName::equals)));
    for (int i = 0; i < usedClasses.size(); i++) {
      classes.add(copyClass(usedClasses.get(i), _ -> true));
    }
    return classes;
  }

  private ClassBuilder copyClass(String internalName, Predicate<String> isCopiedMethod) {
    ClassNode original = new ClassNode();
    ClassVisitor filter =
        new ClassVisitor(Opcodes.ASM9, original) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return isCopiedMethod.test(name)
                ? super.visitMethod(access, name, descriptor, null, exceptions)
                : null;
          }
        };
    READERS
        .computeIfAbsent(internalName, MethodExtractor::readClass)
        .accept(filter, ClassReader.SKIP_DEBUG);
    original.nestMembers = null;
    original.nestHostClass = null;
    original.innerClasses.clear();
    original.methods.forEach(method -> method.visibleAnnotations = null);
    ClassNode copy = new ClassNode();
    original.accept(new ClassRemapper(copy, this));
    return classFile(copy.name)
        .extending(copy.superName)
        .implementing(copy.interfaces.toArray(String[]::new))
        .asm(writer -> copyMembers(copy, writer));
  }

  private static void copyMembers(ClassNode copy, ClassWriter writer) {
    copy.fields.forEach(field -> field.accept(writer));
    copy.methods.forEach(method -> method.accept(writer));
  }

  @Override
  public String map(String internalName) {
    if (!internalName.startsWith(PACKAGE)) {
      return internalName;
    }
    if (internalName.equals(source)) {
      return className;
    }
    if (!usedClasses.contains(internalName)) {
      usedClasses.add(internalName);
    }
    return className
        + "_"
        + internalName.substring(Math.max(PACKAGE.length(), internalName.indexOf('$') + 1));
  }

  private static ClassReader readClass(String internalName) {
    try (InputStream in =
        MethodExtractor.class.getResourceAsStream("/" + internalName + ".class")) {
      return new ClassReader(requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
