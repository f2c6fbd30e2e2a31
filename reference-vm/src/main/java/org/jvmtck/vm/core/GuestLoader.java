package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.LoadingClauses.BOOTSTRAP_NOT_FOUND;
import static org.jvmtck.spec.clauses.LoadingClauses.CONSTRAINT_ON_RECORDING;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NOT_FOUND;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NULL;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_WRONG_NAME;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.Hierarchy;

/**
 * The machine's state for a class loader (5.3): the classes that it has initiated, and its run-time
 * modules.
 */
public final class GuestLoader implements Hierarchy {
  final Machine machine;

  /** Whether this loader defines the class library, which is neither verified nor observed. */
  final boolean isLibraryLoader;

  /** Whether this loader's classes are exempt from verification and access control. */
  boolean isTrusted;

  /** The classes of which this is recorded as an initiating loader. */
  final Map<String, GuestClass> initiatedClasses = new HashMap<>();

  final Map<String, LoadingConstraint> constraints = new HashMap<>();

  /** The thread that is deriving a class of each name for this loader (5.3.5). */
  final Map<String, GuestThread> derivingThreads = new HashMap<>();

  /** The number of the last collection that found this loader reachable. */
  int mark;

  final List<GuestModule> modules = new ArrayList<>();
  private final Map<String, GuestModule> modulesByPackage = new HashMap<>();
  private final GuestModule unnamedModule;
  private final @Nullable GuestObject object;

  GuestLoader(Machine machine, @Nullable GuestObject object, boolean library) {
    this.machine = machine;
    this.object = object;
    this.isLibraryLoader = library;
    this.unnamedModule = new GuestModule(this, null, true);
    modules.add(unnamedModule);
  }

  /** The {@code ClassLoader} object; null for the bootstrap loader. */
  public @Nullable GuestObject getObject() {
    return object;
  }

  public boolean isBootstrap() {
    return object == null;
  }

  /** Exempts this loader's classes from verification and access control. */
  public void markTrusted() {
    isTrusted = true;
  }

  /** The class of this name whose loading this loader has initiated, if any. */
  public @Nullable GuestClass findLoadedClass(String name) {
    return initiatedClasses.get(name);
  }

  /** Loads a class, interface or array class for a symbolic reference (5.3). */
  public GuestClass loadClass(GuestThread thread, String name) {
    GuestClass type;
    try {
      type = tryLoadClass(thread, name);
    } catch (GuestException e) {
      if (!e.isInstanceOf(thread, Errors.CLASS_NOT_FOUND)) {
        throw e;
      }
      throw Errors.newNoClassDefFoundError(USER_LOADER_NOT_FOUND, name)
          .withCause(e.getThrowable(thread));
    }
    if (type == null) {
      GuestObject cause = GuestException.of(Errors.CLASS_NOT_FOUND, name).getThrowable(thread);
      throw Errors.newNoClassDefFoundError(BOOTSTRAP_NOT_FOUND, name).withCause(cause);
    }
    return type;
  }

  /**
   * As {@link #loadClass}, for reflection: a user-defined loader's {@code ClassNotFoundException}
   * propagates, and the bootstrap loader returns null.
   */
  public @Nullable GuestClass tryLoadClass(GuestThread thread, String name) {
    GuestClass type = initiatedClasses.get(name);
    if (type != null) {
      return type;
    }
    if (name.startsWith("[")) {
      return loadArrayClass(thread, name);
    }
    return isBootstrap() ? loadWithBootstrapLoader(thread, name) : loadWithUserLoader(thread, name);
  }

  /** 5.3.1. */
  private @Nullable GuestClass loadWithBootstrapLoader(GuestThread thread, String name) {
    byte[] bytes = machine.library.findBootstrapClass(name);
    return bytes == null ? null : defineClass(thread, name, bytes);
  }

  /** 5.3.2. */
  private GuestClass loadWithUserLoader(GuestThread thread, String name) {
    machine.observer.reportStep(this, "5.3", "load", name);
    machine.observer.recordSection(this, "5.3.2");
    GuestClass type = machine.library.loadClass(thread, this, name);
    if (type == null) {
      throw Errors.newNoClassDefFoundError(USER_LOADER_NULL, name);
    }
    if (!type.name.equals(name) || type.isHidden() || type.isPrimitive()) {
      throw Errors.newNoClassDefFoundError(
          USER_LOADER_WRONG_NAME, name + " (wrong name: " + type + ")");
    }
    if (type.loader.isBootstrap()) {
      machine.observer.recordSection(this, "5.3.1");
    }
    return recordInitiatedClass(type);
  }

  /** 5.3.3. The component type keeps its array class, so there is nothing more to record. */
  private @Nullable GuestClass loadArrayClass(GuestThread thread, String name) {
    machine.observer.recordSection(this, "5.3.3");
    GuestClass component =
        Slots.getKind(name.substring(1)) == 'L'
            ? tryLoadClass(thread, toClassName(name.substring(1)))
            : machine.getPrimitiveType(name.charAt(1));
    return component == null ? null : component.getArrayType();
  }

  /** Loads the type of a field descriptor, or of {@code V}. */
  public GuestClass loadType(GuestThread thread, String descriptor) {
    return Slots.getKind(descriptor) == 'L'
        ? loadClass(thread, toClassName(descriptor))
        : machine.getPrimitiveType(descriptor.charAt(0));
  }

  private static String toClassName(String descriptor) {
    return descriptor.startsWith("[")
        ? descriptor
        : descriptor.substring(1, descriptor.length() - 1);
  }

  /** Loads on the thread that is running. */
  @Override
  public GuestClass findClass(String name) {
    GuestClass type = initiatedClasses.get(name);
    return type != null ? type : loadClass(machine.scheduler.getCurrentThread(), name);
  }

  /**
   * Derives and creates a class (5.3.5). If {@code expectedName} is null, the name in the file is
   * used.
   */
  public GuestClass defineClass(GuestThread thread, @Nullable String expectedName, byte[] bytes) {
    return new Derivation(thread, this).deriveClass(expectedName, bytes);
  }

  /** Derives a class that is recorded under no name, and that may join another's nest. */
  public GuestClass defineHiddenClass(
      GuestThread thread, String name, byte[] bytes, @Nullable GuestClass nestHost) {
    return new Derivation(thread, this).deriveHiddenClass(name, bytes, nestHost);
  }

  /** Records that this is an initiating loader of a class, if the constraints allow it (5.3.4). */
  GuestClass recordInitiatedClass(GuestClass type) {
    // Guest code has run since the lookup of the name, and may have recorded a different class.
    if (initiatedClasses.getOrDefault(type.name, type) != type) {
      throw Errors.newLinkageError(
          CONSTRAINT_ON_RECORDING, "the loader already has another class named " + type);
    }
    LoadingConstraint constraint = constraints.get(type.name);
    if (constraint != null) {
      constraint.recordClass(type);
    }
    initiatedClasses.put(type.name, type);
    return type;
  }

  public GuestModule getUnnamedModule() {
    return unnamedModule;
  }

  /** Creates a run-time module of this loader with these packages, in internal form (5.3.6). */
  public GuestModule defineModule(String name, boolean open, Collection<String> packages) {
    GuestModule module = new GuestModule(this, name, open);
    modules.add(module);
    for (String packageName : packages) {
      modulesByPackage.put(packageName, module);
    }
    return module;
  }

  /** The module of one of this loader's run-time packages. */
  public GuestModule getModuleOfPackage(String packageName) {
    return modulesByPackage.getOrDefault(packageName, unnamedModule);
  }
}
