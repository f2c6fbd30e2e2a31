package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.ClassBuilder;

/** A public class or interface of an enumerated hierarchy. A null superclass stands for Object. */
record ModelType(
    String name,
    boolean isInterface,
    @Nullable ModelType superclass,
    List<ModelType> interfaces,
    Declaration member) {

  /** The name of the method that hierarchies declare. It returns the name of its declarer. */
  static final String METHOD = "m";

  static final String METHOD_DESCRIPTOR = "()" + STRING_DESCRIPTOR;

  /** A class. If the first supertype is a class, it is the superclass. */
  static ModelType ofClass(String name, Declaration member, ModelType... supertypes) {
    List<ModelType> all = List.of(supertypes);
    return all.isEmpty() || all.get(0).isInterface
        ? new ModelType(name, false, null, all, member)
        : new ModelType(name, false, all.get(0), all.subList(1, all.size()), member);
  }

  static ModelType ofInterface(String name, Declaration member, ModelType... superinterfaces) {
    return new ModelType(name, true, null, List.of(superinterfaces), member);
  }

  boolean sharesPackageWith(ModelType other) {
    return getPackageName().equals(other.getPackageName());
  }

  private String getPackageName() {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** This type and then its superclasses, nearest first. */
  List<ModelType> listSuperclassChain() {
    List<ModelType> superclassChain = new ArrayList<>();
    for (ModelType type = this; type != null; type = type.superclass) {
      superclassChain.add(type);
    }
    return superclassChain;
  }

  /** This type and all of its supertypes, each once and after its own supertypes. */
  List<ModelType> listWithSupertypes() {
    List<ModelType> all = new ArrayList<>();
    collectWithSupertypes(all);
    return all;
  }

  void collectWithSupertypes(List<ModelType> all) {
    if (!all.contains(this)) {
      if (superclass != null) {
        superclass.collectWithSupertypes(all);
      }
      for (ModelType superinterface : interfaces) {
        superinterface.collectWithSupertypes(all);
      }
      all.add(this);
    }
  }

  boolean isSubtypeOf(ModelType other) {
    return listWithSupertypes().contains(other);
  }

  /** The declarations from the top down, such as {@code I default, C private}. */
  String describeDeclarations() {
    StringBuilder text = new StringBuilder();
    for (ModelType type : listWithSupertypes()) {
      if (!type.member.equals(NONE)) {
        text.append(type.name).append(' ').append(type.member).append(", ");
      }
    }
    return text.toString();
  }

  /** The class file without any member. */
  ClassBuilder buildEmptyClass() {
    ClassBuilder file = isInterface ? interfaceFile(name) : classFile(name);
    for (ModelType superinterface : interfaces) {
      file.implementing(superinterface.name);
    }
    return superclass == null ? file : file.extending(superclass.name);
  }

  /** The class file with a constructor, if it is a class, and its declaration of the method. */
  ClassBuilder buildClassWithMethod() {
    ClassBuilder file = isInterface ? buildEmptyClass() : buildEmptyClass().constructor();
    String descriptor = member.matches() ? METHOD_DESCRIPTOR : "()" + OBJECT_DESCRIPTOR;
    if (member.equals(NONE)) {
      return file;
    }
    return member.hasFlags(ACC_ABSTRACT)
        ? file.method(member.flags(), METHOD, descriptor)
        : file.method(member.flags(), METHOD, descriptor, returnText(name));
  }

  /** Names are unique within a hierarchy. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ModelType type && name.equals(type.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
