package org.jvmtck.generators.valid;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.objectweb.asm.Type;

/** A class or interface of the program, to which members are added on demand. */
final class ClassModel {
  final String name;
  final Type type;
  final @Nullable ClassModel superclass;
  final List<ClassModel> interfaces = new ArrayList<>();
  int flags;
  int constructorCount;
  boolean isInNest;

  private final List<Consumer<ClassBuilder>> members = new ArrayList<>();
  private final List<MethodGenerator> methods = new ArrayList<>();
  private final Set<String> declaredHelpers = new LinkedHashSet<>();

  ClassModel(String name, int flags, @Nullable ClassModel superclass) {
    this.name = name;
    this.type = Type.getObjectType(name);
    this.flags = flags;
    this.superclass = superclass;
  }

  boolean isInterface() {
    return (flags & ACC_INTERFACE) != 0;
  }

  String getSuperName() {
    return superclass == null ? "java/lang/Object" : superclass.name;
  }

  /** This type and all of the program's types above it. */
  Set<ClassModel> getSupertypes() {
    Set<ClassModel> all = new LinkedHashSet<>();
    all.add(this);
    if (superclass != null) {
      all.addAll(superclass.getSupertypes());
    }
    interfaces.forEach(direct -> all.addAll(direct.getSupertypes()));
    return all;
  }

  void addMember(Consumer<ClassBuilder> member) {
    members.add(member);
  }

  void addMember(MethodGenerator method) {
    methods.add(method);
  }

  /** Declares a helper the first time that it is asked for. */
  void declareOnce(String key, Runnable declaration) {
    if (!declaredHelpers.contains(key)) {
      declaration.run();
      declaredHelpers.add(key);
    }
  }

  List<MethodGenerator> getMethods() {
    return methods;
  }

  ClassBuilder build(int version, Map<InsertionPoint, CodeInsertion> insertions) {
    ClassBuilder builder = ClassBuilder.classFile(name).version(version).access(flags);
    builder.extending(getSuperName());
    interfaces.forEach(direct -> builder.implementing(direct.name));
    members.forEach(member -> member.accept(builder));
    methods.forEach(body -> body.addToClass(builder, insertions));
    return builder;
  }
}
