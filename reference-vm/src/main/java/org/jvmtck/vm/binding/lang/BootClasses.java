package org.jvmtck.vm.binding.lang;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.host.Jdk;

/** Locates class files for the bootstrap loader, in its modules in the JDK's image. */
public final class BootClasses {
  static final String BASE_MODULE = "java.base";

  private final Jdk jdk;
  private final Map<String, String> modulesByPackage = new HashMap<>();
  private final Set<String> loadedPackages = new TreeSet<>();

  public BootClasses(Jdk jdk) {
    this.jdk = jdk;
  }

  public byte @Nullable [] findClassFile(String className) {
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('/')));
    String module = findModule(packageName);
    byte[] bytes = module == null ? null : jdk.readClassFile(module, className);
    if (bytes != null) {
      loadedPackages.add(packageName);
    }
    return bytes;
  }

  /** Until the library has defined its modules, every package is sought in {@code java.base}. */
  private @Nullable String findModule(String packageName) {
    return modulesByPackage.isEmpty() ? BASE_MODULE : modulesByPackage.get(packageName);
  }

  void addModule(String module, List<String> packages) {
    for (String packageName : packages) {
      modulesByPackage.put(packageName, module);
    }
  }

  Set<String> getLoadedPackages() {
    return loadedPackages;
  }

  /** The URL of a package's module, if a class of the package is loaded. */
  @Nullable String getPackageLocation(String packageName) {
    return loadedPackages.contains(packageName) ? "jrt:/" + findModule(packageName) : null;
  }
}
