package org.jvmtck.tck.diagnosis.library;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Module layers and descriptors, and the collections that define them. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class ModulePrograms {
  private ModulePrograms() {}

  static class EmptyReference extends ModuleReference {
    EmptyReference(ModuleDescriptor descriptor) {
      super(descriptor, null);
    }

    @Override
    public ModuleReader open() {
      return null;
    }
  }

  /** The finder and the loader of a module {@code m} that has a package {@code p}. */
  static class OneModule extends ClassLoader
      implements ModuleFinder, Function<String, ClassLoader> {
    final ModuleReference reference =
        new EmptyReference(ModuleDescriptor.newModule("m").packages(Set.of("p")).build());

    ModuleLayer.Controller defineLayer() {
      ModuleLayer boot = ModuleLayer.boot();
      return ModuleLayer.defineModules(
          boot.configuration().resolve(this, ModuleFinder.of(), Set.of("m")), List.of(boot), this);
    }

    @Override
    public Optional<ModuleReference> find(String name) {
      return name.equals("m") ? Optional.of(reference) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
      return Set.of(reference);
    }

    @Override
    public ClassLoader apply(String moduleName) {
      return this;
    }
  }

  @Checks("lang.Class.getModule")
  static boolean checkClassGetModule() {
    return Object.class.getModule() != null;
  }

  @Checks("lang.ClassLoader.getUnnamedModule")
  static boolean checkClassLoaderGetUnnamedModule() {
    return ClassLoader.getSystemClassLoader().getUnnamedModule() != null;
  }

  @Checks("lang.Module.getName")
  static boolean checkModuleGetName() {
    return Object.class.getModule().getName().equals("java.base");
  }

  @Checks("lang.ModuleLayer.boot")
  static boolean checkLayerBoot() {
    return ModuleLayer.boot() != null;
  }

  @Checks("lang.ModuleLayer.configuration")
  static boolean checkLayerConfiguration() {
    return ModuleLayer.boot().configuration() != null;
  }

  @Checks("lang.ModuleLayer.findModule-String")
  static boolean checkLayerFindModule() {
    return ModuleLayer.boot().findModule("java.base").isPresent();
  }

  @Checks("lang.ModuleLayer.defineModules-Configuration-List-Function")
  static boolean checkLayerDefineModules() {
    return new OneModule().defineLayer() != null;
  }

  @Checks("lang.ModuleLayer$Controller.layer")
  static boolean checkControllerLayer() {
    return new OneModule().defineLayer().layer() != null;
  }

  @Checks("lang.ModuleLayer$Controller.addReads-Module-Module")
  static boolean checkControllerAddReads() {
    ModuleLayer.Controller controller = new OneModule().defineLayer();
    Module module = controller.layer().findModule("m").get();
    Module other = ClassLoader.getSystemClassLoader().getUnnamedModule();
    controller.addReads(module, other);
    return module.canRead(other);
  }

  @Checks("lang.ModuleLayer$Controller.addExports-Module-String-Module")
  static boolean checkControllerAddExports() {
    ModuleLayer.Controller controller = new OneModule().defineLayer();
    Module module = controller.layer().findModule("m").get();
    Module other = ClassLoader.getSystemClassLoader().getUnnamedModule();
    controller.addExports(module, "p", other);
    return module.isExported("p", other);
  }

  @Checks("lang.module.Configuration.resolve-ModuleFinder-ModuleFinder-Collection")
  static boolean checkConfigurationResolve() {
    return ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(), ModuleFinder.of(), new HashSet<>())
        != null;
  }

  @Checks("lang.module.ModuleDescriptor.newModule-String")
  static boolean checkDescriptorNewModule() {
    return ModuleDescriptor.newModule("m") != null;
  }

  @Checks("lang.module.ModuleDescriptor.newOpenModule-String")
  static boolean checkDescriptorNewOpenModule() {
    return ModuleDescriptor.newOpenModule("m") != null;
  }

  @Checks("lang.module.ModuleDescriptor.newAutomaticModule-String")
  static boolean checkDescriptorNewAutomaticModule() {
    return ModuleDescriptor.newAutomaticModule("m") != null;
  }

  @Checks("lang.module.ModuleDescriptor.name")
  static boolean checkDescriptorName() {
    return ModuleDescriptor.newModule("m").build().name().equals("m");
  }

  @Checks("lang.module.ModuleDescriptor$Builder.build")
  static boolean checkBuilderBuild() {
    return ModuleDescriptor.newModule("m").build() != null;
  }

  @Checks("lang.module.ModuleDescriptor$Builder.exports-String")
  static boolean checkBuilderExports() {
    return ModuleDescriptor.newModule("m").exports("p").build().exports().size() == 1;
  }

  @Checks("lang.module.ModuleDescriptor$Builder.packages-Set")
  static boolean checkBuilderPackages() {
    return ModuleDescriptor.newModule("m").packages(Set.of("p")).build().packages().size() == 1;
  }

  @Checks("lang.module.ModuleReference.descriptor")
  static boolean checkReferenceDescriptor() {
    return new EmptyReference(ModuleDescriptor.newModule("m").build()).descriptor() != null;
  }

  @Checks("util.List.of-Object")
  static boolean checkListOf() {
    return List.of("a").size() == 1;
  }

  @Checks("util.Set.of-Object")
  static boolean checkSetOf() {
    return Set.of("a").size() == 1;
  }

  @Checks("util.Optional.of-Object")
  static boolean checkOptionalOf() {
    return Optional.of("a").isPresent();
  }

  @Checks("util.Optional.empty")
  static boolean checkOptionalEmpty() {
    return !Optional.empty().isPresent();
  }

  @Checks("util.Optional.get")
  static boolean checkOptionalGet() {
    return Optional.of("a").get() == "a";
  }
}
