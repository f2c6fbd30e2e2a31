package org.jvmtck.generators.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The superclasses of the classes in a text and in the running JDK, for computing frames. */
final class ClassHierarchy {
  private static final String OBJECT = "java/lang/Object";

  private final Source source;
  private @Nullable Map<String, String> declaredSuperclasses;

  ClassHierarchy(Source source) {
    this.source = source;
  }

  /** A class that is neither in the text nor in the JDK is taken to extend {@code Object}. */
  String findCommonSuperclass(String first, String second) {
    Set<String> common = listSuperclasses(first);
    common.retainAll(listSuperclasses(second));
    return common.stream().findFirst().orElse(OBJECT);
  }

  private Set<String> listSuperclasses(String className) {
    Set<String> chain = new LinkedHashSet<>();
    String name = className;
    while (chain.add(name)) {
      name = findSuperclass(name);
    }
    return chain;
  }

  private String findSuperclass(String name) {
    if (declaredSuperclasses == null) {
      declaredSuperclasses = scanDeclarations();
    }
    String declared = declaredSuperclasses.get(name);
    if (declared != null) {
      return declared;
    }
    try {
      Class<?> superclass =
          Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader())
              .getSuperclass();
      return superclass == null ? OBJECT : superclass.getName().replace('.', '/');
    } catch (ClassNotFoundException _) {
      return OBJECT;
    }
  }

  private Map<String, String> scanDeclarations() {
    Map<String, String> superclasses = new HashMap<>();
    Lexer lexer = new Lexer(source);
    String className = "";
    for (List<Token> tokens = new ArrayList<>(); lexer.readStatement(tokens); tokens.clear()) {
      String lastOperand = tokens.get(tokens.size() - 2).text();
      switch (tokens.getFirst().toKeyword()) {
        case ".class", ".interface" -> {
          className = lastOperand;
          superclasses.put(className, OBJECT);
        }
        case ".super" -> superclasses.put(className, lastOperand);
        default -> {}
      }
    }
    return superclasses;
  }
}
