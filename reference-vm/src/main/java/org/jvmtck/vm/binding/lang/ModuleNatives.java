package org.jvmtck.vm.binding.lang;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestLoader;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestModule;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** Registers the modules that the library defines with the core (JVMS 5.3.6). */
public final class ModuleNatives extends Natives {
  private final BootClasses bootClasses;

  public ModuleNatives(GuestRuntime guest, BootClasses bootClasses) {
    super(guest, "java/lang/Module", "jdk/internal/loader/BootLoader");
    this.bootClasses = bootClasses;
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Module.defineModule0" -> bindVoid(this::defineModule);
      case "Module.addReads0" ->
          bindVoid(call ->
              getModule(call, 0)
                  .addReads(call.getReference(1) == null ? null : getModule(call, 1)));
      case "Module.addExports0" ->
          bindVoid(call -> getModule(call, 0).exportTo(getPackageName(call), getModule(call, 2)));
      case "Module.addExportsToAll0" ->
          bindVoid(call -> getModule(call, 0).exportToAll(getPackageName(call)));
      case "Module.addExportsToAllUnnamed0" ->
          bindVoid(call -> getModule(call, 0).exportTo(getPackageName(call), null));
      case "BootLoader.setBootLoaderUnnamedModule0" ->
          bindVoid(call -> getModule(call, 0).setObject(call.getNonNull(0)));
      case "BootLoader.getSystemPackageNames" ->
          call -> guest.newStringArray(bootClasses.getLoadedPackages());
      case "BootLoader.getSystemPackageLocation" ->
          call -> guest.newStringOrNull(bootClasses.getPackageLocation(guest.getText(call, 0)));
      default -> null;
    };
  }

  @Override
  protected @Nullable NativeMethod findReplacement(String name, GuestMethod method) {
    // The JDK's own native libraries are built in.
    return name.equals("BootLoader.loadLibrary") ? NO_OP : null;
  }

  private void defineModule(Arguments call) {
    GuestObject object = call.getNonNull(0);
    String name =
        guest.getText(guest.getLibraryClass("java/lang/Module").requireReference(object, "name"));
    List<String> packages = new ArrayList<>();
    for (GuestObject packageName : call.getNonNull(4).getReferences()) {
      packages.add(guest.getText(requireNonNull(packageName)).replace('.', '/'));
    }
    GuestLoader loader = guest.getMirrors().getModuleLoader(object);
    for (String packageName : packages) {
      String owner = loader.getModuleOfPackage(packageName).getName();
      if (owner != null) {
        throw GuestException.of(
            "java/lang/IllegalStateException",
            "Package %s for module %s is already in another module, %s, defined to the class loader"
                .formatted(packageName.replace('/', '.'), name, owner));
      }
    }
    GuestModule module = loader.defineModule(name, call.getBoolean(1), packages);
    module.setObject(object);
    object.setPeer(module);
    if (loader.isBootstrap()) {
      bootClasses.addModule(name, packages);
      if (name.equals(BootClasses.BASE_MODULE)) {
        guest.getMirrors().assignBaseModule(object);
      }
    }
  }

  private GuestModule getModule(Arguments call, int index) {
    return guest.getMirrors().getModule(call.getNonNull(index));
  }

  private String getPackageName(Arguments call) {
    return guest.getText(call, 1).replace('.', '/');
  }
}
