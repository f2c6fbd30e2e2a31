package org.jvmtck.tck.diagnosis;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Member;

/** The well-formed classes of one program, and their supertypes and members. */
final class ProgramClasses {
  private final Map<String, ClassFile> classes = new HashMap<>();

  /** Of several files for one name, the first counts. */
  ProgramClasses(Collection<byte[]> classFiles) {
    for (byte[] bytes : classFiles) {
      ClassFile file = ClassFile.read(bytes);
      if (file.getParseError() == null && file.findName() != null) {
        classes.putIfAbsent(file.getName(), file);
      }
    }
  }

  Collection<ClassFile> listAll() {
    return classes.values();
  }

  /** The class {@code name} and then its supertypes, as far as they are in the program. */
  List<ClassFile> listHierarchy(String name) {
    List<ClassFile> hierarchy = new ArrayList<>();
    List<String> names = new ArrayList<>(List.of(name));
    Set<String> visited = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      ClassFile file = classes.get(names.get(i));
      if (file != null && visited.add(names.get(i))) {
        hierarchy.add(file);
        names.addAll(listSupertypeNames(file));
      }
    }
    return hierarchy;
  }

  /** Whether {@code type} is an interface that an implementing class initializes (5.5). */
  boolean isInitializedWithAClass(ClassFile type) {
    return type.getMethods().stream()
            .anyMatch(method -> !method.hasAnyFlag(ACC_ABSTRACT | ACC_STATIC))
        && classes.values().stream()
            .filter(file -> !file.hasAnyFlag(ACC_INTERFACE))
            .flatMap(file -> listHierarchy(file.getName()).stream())
            .anyMatch(supertype -> supertype.getName().equals(type.getName()));
  }

  private static List<String> listSupertypeNames(ClassFile file) {
    return Stream.concat(
            Stream.ofNullable(file.getSuperclassName()), file.getInterfaceNames().stream())
        .toList();
  }

  static List<String> listLibrarySupertypes(List<ClassFile> hierarchy) {
    return hierarchy.stream()
        .flatMap(file -> listSupertypeNames(file).stream())
        .filter(name -> name.startsWith("java/"))
        .toList();
  }

  static Optional<Member> findDeclared(ClassFile file, String name, String descriptor) {
    return (descriptor.startsWith("(") ? file.getMethods() : file.getFields())
        .stream()
            .filter(member ->
                member.getName().equals(name) && member.getDescriptor().equals(descriptor))
            .findFirst();
  }
}
