package org.jvmtck.vm.core;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A run-time module (5.3.6). Packages are named in internal form. */
public final class GuestModule {
  private final GuestLoader loader;
  private final @Nullable String name;

  /** To the machine, an open module exports all of its packages. */
  private final boolean isOpen;

  // Other modules are held weakly, so that an edge does not keep a loader alive. Among them, null
  // represents every unnamed module.
  private final Set<@Nullable GuestModule> readModules = newWeakSet();
  private final Map<String, Set<@Nullable GuestModule>> qualifiedExports = new HashMap<>();
  private final Set<String> exportedToAll = new HashSet<>();
  private @Nullable GuestObject object;

  GuestModule(GuestLoader loader, @Nullable String name, boolean open) {
    this.loader = loader;
    this.name = name;
    this.isOpen = open;
  }

  private static Set<@Nullable GuestModule> newWeakSet() {
    return Collections.newSetFromMap(new WeakHashMap<>());
  }

  /** Null for a loader's unnamed module. */
  public @Nullable String getName() {
    return name;
  }

  public GuestLoader getLoader() {
    return loader;
  }

  /** The {@code Module} object. */
  public @Nullable GuestObject getObject() {
    return object;
  }

  public void setObject(GuestObject object) {
    this.object = object;
  }

  /** Null represents every unnamed module. */
  public void addReads(@Nullable GuestModule other) {
    readModules.add(other);
  }

  /** Null represents every unnamed module. */
  public void exportTo(String packageName, @Nullable GuestModule other) {
    qualifiedExports.computeIfAbsent(packageName, key -> newWeakSet()).add(other);
  }

  public void exportToAll(String packageName) {
    exportedToAll.add(packageName);
  }

  /** The library adds an edge for each named module that is read, java.base included. */
  boolean canRead(GuestModule other) {
    return name == null || other.isContainedIn(readModules);
  }

  boolean exportsPackageTo(String packageName, GuestModule other) {
    return isOpen
        || exportedToAll.contains(packageName)
        || other.isContainedIn(qualifiedExports.getOrDefault(packageName, Collections.emptySet()));
  }

  private boolean isContainedIn(Set<@Nullable GuestModule> modules) {
    return modules.contains(this) || (name == null && modules.contains(null));
  }

  @Override
  public String toString() {
    return name == null ? "an unnamed module" : "module " + name;
  }
}
