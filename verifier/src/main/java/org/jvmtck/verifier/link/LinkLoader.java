package org.jvmtck.verifier.link;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_CIRCULAR;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_MODULE;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_WRONG_NAME;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NOT_FOUND;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.VIRTUAL_MACHINE_ERRORS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.resolution.AccessRules;
import org.jvmtck.verifier.source.ClassContainer;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.source.ClassView;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;

/**
 * Creates the {@link LinkClass} for each name of one {@link ClassView}, as loading would (JVMS
 * 5.3). It is safe to share between threads.
 */
final class LinkLoader {
  /** Lookups recurse over supertypes. A JVM's own stack overflows at about this depth. */
  static final int MAX_HIERARCHY_DEPTH = 1000;

  /** A class that waits for its direct supertypes to be loaded. */
  private static final class PendingClass {
    final LinkClass type;
    final List<String> supertypeNames = new ArrayList<>();
    int loadedCount;

    PendingClass(LinkClass type, ClassFile file) {
      this.type = type;
      if (file.getSuperClass() != 0) {
        supertypeNames.add(requireNonNull(file.getSuperclassName()));
        supertypeNames.addAll(file.getInterfaceNames());
      }
    }
  }

  final ClassView view;
  final ModuleGraph modules;
  final Verifier verifier;
  private final ClassPath classPath;

  /** For each name, a {@link LinkClass} or the {@link LinkException} of loading it. */
  private final Map<String, Object> results = new ConcurrentHashMap<>();

  private @Nullable Set<String> libraryPackages;

  LinkLoader(ClassPath classPath, ClassView view, ModuleGraph modules, Verifier verifier) {
    this.classPath = classPath;
    this.view = view;
    this.modules = modules;
    this.verifier = verifier;
  }

  /** Loads the class or interface {@code name}, or throws {@link LinkException}. */
  LinkClass loadClass(String name) {
    if (!results.containsKey(name)) {
      PendingClass pending = readClass(name);
      if (pending != null) {
        results.putIfAbsent(name, deriveClass(pending));
      }
    }
    return unwrap(requireNonNull(results.get(name)));
  }

  /** The array class with the descriptor {@code name}. Its element type is not loaded. */
  LinkClass createArrayClass(String name) {
    LinkClass object = loadClass("java/lang/Object");
    return (LinkClass) results.computeIfAbsent(name, _ -> new LinkClass(name, object));
  }

  /**
   * The class of {@code entry}, which is already parsed as the valid {@code file}.
   *
   * @param isShadowed whether a lookup of its name finds another file
   */
  LinkClass defineClass(ClassEntry entry, ClassFile file, boolean isShadowed) {
    String name = file.getName();
    if (isShadowed) {
      return unwrap(deriveClass(new PendingClass(new LinkClass(this, entry, file), file)));
    }
    if (!results.containsKey(name)) {
      results.putIfAbsent(
          name, deriveClass(new PendingClass(new LinkClass(this, entry, file), file)));
    }
    return unwrap(requireNonNull(results.get(name)));
  }

  private static LinkClass unwrap(Object result) {
    if (result instanceof LinkException failure) {
      throw failure;
    }
    return (LinkClass) result;
  }

  /** The file of {@code name}. A package of the JDK is searched only in the module that has it. */
  @Nullable ClassEntry findEntry(String name) {
    ClassEntry entry = view.findEntry(name);
    boolean isHidden =
        entry != null
            && !entry.getContainer().isJdk()
            && classPath.findJdkModuleOfPackage(name) != null;
    return isHidden ? null : entry;
  }

  static ClassFile readFile(ClassEntry entry) {
    try {
      return ClassFile.read(entry.read());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if the class cannot be loaded, which is then recorded as its result. */
  private @Nullable PendingClass readClass(String name) {
    ClassEntry entry = findEntry(name);
    if (entry == null) {
      results.putIfAbsent(name, createMissingClassError(name));
      return null;
    }
    ClassFile file = readFile(entry);
    Rejection rejection = entry.getContainer().isJdk() ? null : verifier.checkFormat(file);
    if (rejection == null && (file.isModule() || !file.getName().equals(name))) {
      rejection =
          Rejection.of(
              JavaError.NO_CLASS_DEF_FOUND,
              file.isModule() ? DERIVATION_MODULE : DERIVATION_WRONG_NAME,
              "its file declares " + file.getName());
    }
    if (rejection == null) {
      return new PendingClass(new LinkClass(this, entry, file), file);
    }
    String problem = "cannot be loaded: " + rejection.message();
    results.putIfAbsent(
        name,
        LinkException.of(
            rejection.error(), rejection.clause(), name, entry.getContainerLocation(), problem));
    return null;
  }

  LinkException createMissingClassError(String name) {
    ClassEntry hidden = view.findEntry(name);
    ModuleDescriptor owner = hidden == null ? null : classPath.findJdkModuleOfPackage(name);
    LinkException error =
        LinkException.of(
            JavaError.NO_CLASS_DEF_FOUND,
            USER_LOADER_NOT_FOUND,
            name,
            hidden == null ? null : hidden.getContainerLocation(),
            owner == null
                ? "is not found"
                : "is not found in module " + owner.name() + ", which owns its package");
    error.missingClass = name;
    return error;
  }

  /** Whether any class outside the JDK is in the package of {@code className}. */
  synchronized boolean hasLibraryPackage(String className) {
    if (libraryPackages == null) {
      libraryPackages = new HashSet<>();
      try {
        for (ClassContainer container : view.getSearchOrder()) {
          for (ClassEntry entry :
              container.isJdk() ? List.<ClassEntry>of() : container.getEntries()) {
            libraryPackages.add(LinkClass.getPackageName(entry.getStoredName()));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return libraryPackages.contains(LinkClass.getPackageName(className));
  }

  /** Loads all supertypes of {@code root} without recursion, and returns its own result. */
  private Object deriveClass(PendingClass root) {
    Deque<PendingClass> stack = new ArrayDeque<>(List.of(root));
    Set<String> namesOnStack = new HashSet<>(Set.of(root.type.name));
    while (true) {
      PendingClass current = stack.element();
      Object result;
      if (current.loadedCount == current.supertypeNames.size()) {
        result = completeClass(current);
      } else if (namesOnStack.contains(current.supertypeNames.get(current.loadedCount))) {
        result = createCycleError(current.type);
      } else {
        String name = current.supertypeNames.get(current.loadedCount++);
        PendingClass supertype = results.containsKey(name) ? null : readClass(name);
        if (supertype != null) {
          stack.push(supertype);
          namesOnStack.add(name);
        }
        continue;
      }
      stack.pop();
      if (stack.isEmpty()) {
        return result;
      }
      namesOnStack.remove(current.type.name);
      results.putIfAbsent(current.type.name, result);
    }
  }

  /** The verifier checks the supertypes too, except for access across modules. */
  private Object completeClass(PendingClass pending) {
    LinkClass type = pending.type;
    List<LinkClass> supertypes = new ArrayList<>();
    for (String name : pending.supertypeNames) {
      Object result = requireNonNull(results.get(name));
      if (result instanceof LinkException failure) {
        return failure.error == JavaError.CLASS_CIRCULARITY
            ? createCycleError(type)
            : failure.withSubtype(type.name);
      }
      LinkClass supertype = (LinkClass) result;
      Clause violation = type.isJdk() ? null : AccessRules.checkClassAccess(supertype, type);
      if (violation != null) {
        return LinkErrors.createClassAccessError(violation, supertype, type).withSubtype(type.name);
      }
      supertypes.add(supertype);
    }
    type.setSupertypes(supertypes);
    return type.depth <= MAX_HIERARCHY_DEPTH
        ? type
        : LinkException.of(
            JavaError.INTERNAL,
            VIRTUAL_MACHINE_ERRORS,
            type,
            "is over the limit of " + MAX_HIERARCHY_DEPTH + " levels of supertypes for linking");
  }

  private static LinkException createCycleError(LinkClass type) {
    return LinkException.of(
        JavaError.CLASS_CIRCULARITY, DERIVATION_CIRCULAR, type, "has a cycle among its supertypes");
  }
}
