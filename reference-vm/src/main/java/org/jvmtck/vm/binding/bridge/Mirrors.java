package org.jvmtck.vm.binding.bridge;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.InnerClass;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestLoader;
import org.jvmtck.vm.core.GuestModule;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.Machine;

/** The guest objects that represent the core's classes, loaders and modules. */
public final class Mirrors {
  /** The bits that table 4.1-B assigns, without ACC_MODULE. */
  private static final int CLASS_FLAGS = 0x7631;

  /** The bits that table 4.7.6-A assigns. */
  private static final int INNER_CLASS_FLAGS = 0x761f;

  private static final int VISIBILITY =
      AccessFlags.ACC_PUBLIC | AccessFlags.ACC_PROTECTED | AccessFlags.ACC_PRIVATE;

  private final Machine machine;
  private final Strings strings;
  private final LibraryClass classClass;
  private final LibraryClass loaderClass;
  private final LibraryClass moduleClass;

  /** The mirrors that were created before the library defined {@code java.base}. */
  private final List<GuestObject> mirrorsWithoutModule = new ArrayList<>();

  private boolean isBaseModuleDefined;

  Mirrors(
      Machine machine,
      Strings strings,
      LibraryClass classClass,
      LibraryClass loaderClass,
      LibraryClass moduleClass) {
    this.strings = strings;
    this.machine = machine;
    this.classClass = classClass;
    this.loaderClass = loaderClass;
    this.moduleClass = moduleClass;
  }

  /** The class that a {@code Class} object represents. */
  public static GuestClass toClass(GuestObject mirror) {
    return (GuestClass) requireNonNull(mirror.getPeer());
  }

  /** The class that an argument represents, which must not be null. */
  public static GuestClass toClass(Arguments call, int index) {
    return toClass(call.getNonNull(index));
  }

  public static @Nullable GuestObject toMirror(@Nullable GuestClass type) {
    return type == null ? null : type.getMirror();
  }

  /** Allocates a {@code Class} object and sets the fields that the library leaves to the VM. */
  public GuestObject newMirror(GuestClass type) {
    GuestObject mirror = classClass.allocateInstance();
    classClass.setReference(mirror, "classLoader", type.getLoader().getObject());
    classClass.setReference(mirror, "componentType", toMirror(type.getComponentType()));
    if (classClass.hasField("primitive")) {
      classClass.setLong(mirror, "primitive", type.isPrimitive() ? 1 : 0);
      classClass.setLong(mirror, "modifiers", getModifiers(type));
    }
    if (isBaseModuleDefined) {
      classClass.setReference(mirror, "module", getModuleObject(getModule(type)));
    } else {
      mirrorsWithoutModule.add(mirror);
    }
    return mirror;
  }

  /** Assigns the classes that were loaded so far to {@code java.base}. */
  public void assignBaseModule(GuestObject base) {
    for (GuestObject mirror : mirrorsWithoutModule) {
      classClass.setReference(mirror, "module", base);
    }
    mirrorsWithoutModule.clear();
    isBaseModuleDefined = true;
  }

  /**
   * The result of {@code Class.getModifiers}. A nested class has the flags of its InnerClasses
   * entry.
   */
  public static int getModifiers(GuestClass type) {
    GuestClass component = type.getComponentType();
    if (component != null) {
      return (getModifiers(component) & VISIBILITY) | type.getAccessFlags();
    }
    InnerClass entry = findOwnInnerClassEntry(type);
    return entry == null
        ? getClassFlags(type) & ~AccessFlags.ACC_SUPER
        : normalizeFlags(entry.accessFlags() & INNER_CLASS_FLAGS);
  }

  /** The assigned flags of the class file. A Synthetic attribute counts as the flag (4.7.8). */
  public static int getClassFlags(GuestClass type) {
    ClassFile file = type.getClassFile();
    boolean isSynthetic = file != null && file.findAttribute(AttributeKind.SYNTHETIC) != null;
    return normalizeFlags(type.getAccessFlags() & CLASS_FLAGS)
        | (isSynthetic ? AccessFlags.ACC_SYNTHETIC : 0);
  }

  /** An interface in an old class file may omit ACC_ABSTRACT. */
  private static int normalizeFlags(int flags) {
    return (flags & AccessFlags.ACC_INTERFACE) != 0 ? flags | AccessFlags.ACC_ABSTRACT : flags;
  }

  /** The entry of a class's InnerClasses attribute that describes that class itself. */
  public static @Nullable InnerClass findOwnInnerClassEntry(GuestClass type) {
    ClassFile file = type.getClassFile();
    if (file != null) {
      for (InnerClass entry : file.getInnerClasses()) {
        if (file.getConstantPool().getClassName(entry.innerClassIndex()).equals(file.getName())) {
          return entry;
        }
      }
    }
    return null;
  }

  /** The loader that a {@code ClassLoader} object represents; null means the bootstrap loader. */
  public GuestLoader toLoader(@Nullable GuestObject object) {
    if (object == null) {
      return machine.getBootstrapLoader();
    }
    if (object.getPeer() instanceof GuestLoader cached) {
      return cached;
    }
    String loaderClassName =
        object.getType().getLoader().isBootstrap() ? object.getType().getName() : "";
    // Before JDK 22, reflection generates accessor classes that bypass access control.
    boolean isAccessorLoader = loaderClassName.equals("jdk/internal/reflect/DelegatingClassLoader");
    boolean isPlatformLoader =
        loaderClassName.equals("jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    GuestLoader loader = machine.newLoader(object, isAccessorLoader || isPlatformLoader);
    if (isAccessorLoader) {
      loader.markTrusted();
    }
    return loader;
  }

  /** The module that a {@code Module} object represents. */
  public GuestModule getModule(GuestObject object) {
    return object.getPeer() instanceof GuestModule named
        ? named
        : getModuleLoader(object).getUnnamedModule();
  }

  private GuestModule getModule(GuestClass type) {
    GuestClass component = type.getComponentType();
    if (component != null) {
      return getModule(component);
    }
    return type.isPrimitive() ? classClass.getType().getModule() : type.getModule();
  }

  /** The module and the loader of a class, as HotSpot's messages give them. */
  public String describeLocation(GuestClass type) {
    String module = getModule(type).getName();
    GuestObject loader = type.getLoader().getObject();
    GuestObject name = loader == null ? null : loaderClass.getReference(loader, "nameAndId");
    return (module == null ? "unnamed module" : "module " + module)
        + " of loader "
        + (name == null ? "'bootstrap'" : strings.toHost(name));
  }

  public GuestLoader getModuleLoader(GuestObject module) {
    return toLoader(moduleClass.getReference(module, "loader"));
  }

  private @Nullable GuestObject getModuleObject(GuestModule module) {
    GuestObject loader = module.getLoader().getObject();
    return module.getName() == null && loader != null
        ? loaderClass.getReference(loader, "unnamedModule")
        : module.getObject();
  }
}
