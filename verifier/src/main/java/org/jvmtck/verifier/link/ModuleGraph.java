package org.jvmtck.verifier.link;

import java.lang.module.ModuleDescriptor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.source.ClassPath;

/** Which modules read and export to which (JVMS 5.3.6). Null stands for the unnamed module. */
final class ModuleGraph {
  /** Up to this release, a JVM by default opens the JDK's packages to the class path. */
  private static final int LAST_PERMISSIVE_RELEASE = 15;

  private final ClassPath classPath;

  /** The packages that are also exported to every module, as {@code module/package}. */
  private final Set<String> addedExports;

  private final Map<String, Set<String>> readsByModule = new ConcurrentHashMap<>();
  private final Map<String, Map<String, Set<String>>> exportsByModule = new ConcurrentHashMap<>();

  ModuleGraph(ClassPath classPath, Set<String> addedExports) {
    this.classPath = classPath;
    this.addedExports = addedExports;
  }

  boolean reads(@Nullable ModuleDescriptor reader, @Nullable ModuleDescriptor other) {
    if (reader == null || reader.isAutomatic()) {
      return true;
    }
    return other != null
        && readsByModule
            .computeIfAbsent(reader.name(), _ -> collectReads(reader))
            .contains(other.isAutomatic() ? "" : other.name());
  }

  /**
   * The module names that {@code reader} reads. The empty name stands for all automatic modules.
   */
  private Set<String> collectReads(ModuleDescriptor reader) {
    Set<String> names = new HashSet<>(Set.of(reader.name()));
    Deque<ModuleDescriptor.Requires> pending = new ArrayDeque<>(reader.requires());
    while (!pending.isEmpty()) {
      ModuleDescriptor required = classPath.findModule(pending.pop().name());
      if (required != null && names.add(required.isAutomatic() ? "" : required.name())) {
        required.requires().stream()
            .filter(
                next -> next.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
            .forEach(pending::add);
      }
    }
    return names;
  }

  /** To the JVM, a package that is open is exported too. */
  boolean isExported(LinkClass type, @Nullable ModuleDescriptor accessor) {
    ModuleDescriptor module = type.module;
    if (module == null
        || module.isAutomatic()
        || module.isOpen()
        || (accessor != null && accessor.name().equals(module.name()))) {
      return true;
    }
    String packageName = LinkClass.getPackageName(type.name);
    Set<String> targets =
        exportsByModule
            .computeIfAbsent(module.name(), _ -> collectExports(module))
            .get(packageName);
    return (targets != null
            && (targets.contains("") || (accessor != null && targets.contains(accessor.name()))))
        || addedExports.contains(module.name() + "/" + packageName)
        || (accessor == null
            && type.isJdk()
            && classPath.getJdkRelease() <= LAST_PERMISSIVE_RELEASE
            && !packageName.startsWith("jdk.internal."));
  }

  /** The target modules of each package. The empty name stands for all modules. */
  private static Map<String, Set<String>> collectExports(ModuleDescriptor module) {
    Map<String, Set<String>> exports = new HashMap<>();
    BiConsumer<String, Set<String>> add =
        (packageName, targets) ->
            exports
                .computeIfAbsent(packageName, _ -> new HashSet<>())
                .addAll(targets.isEmpty() ? Set.of("") : targets);
    module.exports().forEach(export -> add.accept(export.source(), export.targets()));
    module.opens().forEach(open -> add.accept(open.source(), open.targets()));
    return exports;
  }
}
