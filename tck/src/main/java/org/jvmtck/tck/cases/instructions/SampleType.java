package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;

/**
 * A type as the rows of {@link TypeTestCases} write it. {@link #getSupertypeNames} has the
 * hierarchy.
 */
record SampleType(String element, int dimensions) {
  private static final int BREADTH = 70;

  private static final Map<String, String> LIBRARY =
      Map.of(
          "Object",
          OBJECT,
          "String",
          STRING,
          "Cloneable",
          "java/lang/Cloneable",
          "Serializable",
          "java/io/Serializable");

  private static final Map<String, String> PRIMITIVES =
      ComponentType.listPrimitives().stream()
          .collect(Collectors.toMap(ComponentType::toString, type -> type.descriptor));

  static SampleType of(String text) {
    String element = text.replace("[]", "");
    return new SampleType(element, (text.length() - element.length()) / 2);
  }

  String getInternalName() {
    String className = LIBRARY.getOrDefault(element, element);
    return dimensions == 0
        ? className
        : "[".repeat(dimensions) + PRIMITIVES.getOrDefault(element, "L" + className + ";");
  }

  boolean isInterface() {
    return dimensions == 0 && element.matches("Top|Sub|Other|Face.*|.*able");
  }

  void emitNewInstance(Code code) {
    if (dimensions == 0) {
      code.construct(getInternalName());
    } else if (dimensions == 1 && PRIMITIVES.containsKey(element)) {
      code.push(0).then(ComponentType.valueOf(element.toUpperCase(Locale.ROOT))::emitNewArray);
    } else {
      code.push(0).type(ANEWARRAY, new SampleType(element, dimensions - 1).getInternalName());
    }
  }

  @Override
  public String toString() {
    return element + " array".repeat(dimensions);
  }

  /** Just the classes named and their supertypes, so that a failing case is small. */
  static List<ClassBuilder> buildClasses(Stream<String> names) {
    Map<String, ClassBuilder> classes = new LinkedHashMap<>();
    names.forEach(name -> collectDeclarations(name, classes));
    return new ArrayList<>(classes.values());
  }

  private static void collectDeclarations(String name, Map<String, ClassBuilder> classes) {
    if (LIBRARY.containsKey(name) || PRIMITIVES.containsKey(name) || classes.containsKey(name)) {
      return;
    }
    List<String> supertypes = getSupertypeNames(name);
    String superclass = supertypes.get(0);
    ClassBuilder builder =
        of(name).isInterface()
            ? interfaceFile(name)
            : classFile(name).extending(of(superclass).getInternalName()).constructor();
    classes.put(name, builder.implementing(supertypes.stream().skip(1).toArray(String[]::new)));
    supertypes.forEach(supertype -> collectDeclarations(supertype, classes));
  }

  /** The superclass, then the superinterfaces. */
  private static List<String> getSupertypeNames(String name) {
    return switch (name) {
      case "Sub" -> List.of("Object", "Top");
      case "Middle" -> List.of("Base", "Sub");
      case "Leaf" -> List.of("Middle", "Other");
      case "Sibling" -> List.of("Base", "Top");
      case "Late" -> List.of("Deep0", "Sub");
      // More supertypes than fit the fixed tables that fast type tests use.
      case "Deep0" ->
          Stream.concat(Stream.of("Object"), IntStream.range(0, BREADTH).mapToObj(i -> "Face" + i))
              .toList();
      default ->
          List.of(
              name.startsWith("Deep")
                  ? "Deep" + (Integer.parseInt(name.substring("Deep".length())) - 1)
                  : "Object");
    };
  }
}
