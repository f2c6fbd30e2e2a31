package org.jvmtck.vm.binding.boot;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestLoader;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/**
 * Defines {@link ProgramLoader} and {@link ProgramOutput} in the guest, and implements their
 * natives.
 */
final class ProgramNatives extends Natives {
  private static final String LOADER = ProgramLoader.class.getName().replace('.', '/');
  private static final String OUTPUT = ProgramOutput.class.getName().replace('.', '/');

  private final GuestFiles files;
  private @Nullable Prototype loaderPrototype;

  /** The class files of the program that is running, by name in internal form. */
  private Map<String, byte[]> classes = Map.of();

  ProgramNatives(GuestRuntime guest, GuestFiles files) {
    super(guest, LOADER, OUTPUT);
    this.files = files;
  }

  void installClasses() {
    for (String name : List.of(LOADER, OUTPUT)) {
      try (InputStream in = ProgramNatives.class.getResourceAsStream("/" + name + ".class")) {
        guest
            .getMachine()
            .getBootstrapLoader()
            .defineClass(guest.getThread(), name, requireNonNull(in).readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    guest
        .getLibraryClass("java/lang/System")
        .callMethod("setOut", guest.getLibraryClass(OUTPUT).constructInstance("()"));
    // A loader's constructor takes as long as a small program.
    loaderPrototype =
        new Prototype(guest.getHeap(), () -> guest.getLibraryClass(LOADER).constructInstance("()"));
  }

  GuestLoader newLoader(Map<String, byte[]> programClasses) {
    classes = programClasses;
    return guest.getMirrors().toLoader(requireNonNull(loaderPrototype).createInstance());
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName().concat(method.getDescriptor())) {
      case "find(Ljava/lang/String;)Ljava/lang/Class;" ->
          call ->
              guest.getText(call, 1).contains("/")
                  ? null
                  : Mirrors.toMirror(
                      findProgramClass(
                          guest.getMirrors().toLoader(call.receiver()),
                          guest.getText(call, 1).replace('.', '/')));
      case "println(Ljava/lang/String;)V" ->
          bindVoid(call -> println(call.getReference(1) == null ? "null" : guest.getText(call, 1)));
      case "println(I)V", "println(J)V" ->
          bindVoid(call -> println(Long.toString(call.getLong(1))));
      default -> null;
    };
  }

  /**
   * Finds a class for a {@link ProgramLoader} without running guest code: a class of the program,
   * or one that the bootstrap loader has loaded. Null for other names and other loaders.
   */
  @Nullable GuestClass findProgramClass(GuestLoader loader, String name) {
    GuestObject object = loader.getObject();
    if (object == null
        || !object.getType().getLoader().isBootstrap()
        || !object.getType().getName().equals(LOADER)) {
      return null;
    }
    GuestClass cached = loader.findLoadedClass(name);
    // Only the library's loaders may define classes in java.* packages.
    byte[] bytes = cached != null || name.startsWith("java/") ? null : classes.get(name);
    if (bytes != null) {
      return loader.defineClass(guest.getThread(), name, bytes);
    }
    return cached != null ? cached : guest.getMachine().getBootstrapLoader().findLoadedClass(name);
  }

  private void println(String line) {
    files.printText(GuestFiles.STANDARD_OUTPUT, line.concat("\n"));
  }
}
