package org.jvmtck.vm.binding.stack;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Backtrace;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestModule;
import org.jvmtck.vm.core.GuestObject;

/** Fills in {@code StackTraceElement} objects. */
final class StackTraceElements {
  private static final String NAME = "java/lang/StackTraceElement";
  private static final int NATIVE_LINE = -2;

  private final GuestRuntime guest;
  private final LibraryClass type;

  StackTraceElements(GuestRuntime guest) {
    this.guest = guest;
    this.type = guest.getLibraryClass(NAME);
  }

  GuestObject createElements(Backtrace backtrace) {
    List<GuestObject> elements = new ArrayList<>();
    for (Backtrace.Entry entry : backtrace.entries()) {
      GuestObject element = guest.getHeap().newInstance(type.getInitializedType());
      fillElement(element, entry);
      elements.add(element);
    }
    return guest.newArray(NAME, elements);
  }

  void fillElement(GuestObject element, Backtrace.Entry entry) {
    GuestMethod method = entry.method();
    GuestClass owner = method.getOwner();
    type.setReference(element, "declaringClassObject", owner.getMirror());
    type.setReference(element, "declaringClass", internOrNull(owner.getBinaryName()));
    type.setReference(element, "methodName", internOrNull(method.getName()));
    type.setReference(
        element, "fileName", internOrNull(requireNonNull(owner.getClassFile()).getSourceFile()));
    int line = method.isNative() ? NATIVE_LINE : method.getLineNumber(Math.max(0, entry.offset()));
    type.setLong(element, "lineNumber", line);
    GuestObject loader = owner.getLoader().getObject();
    if (loader != null) {
      type.setReference(
          element,
          "classLoaderName",
          guest.getLibraryClass("java/lang/ClassLoader").getReference(loader, "name"));
    }
    type.setReference(element, "moduleName", internOrNull(owner.getModule().getName()));
    type.setReference(element, "moduleVersion", getModuleVersion(owner.getModule()));
  }

  private @Nullable GuestObject getModuleVersion(GuestModule module) {
    GuestObject object = module.getObject();
    GuestObject descriptor =
        object == null
            ? null
            : guest.getLibraryClass("java/lang/Module").getReference(object, "descriptor");
    GuestObject version =
        descriptor == null
            ? null
            : guest
                .getLibraryClass("java/lang/module/ModuleDescriptor")
                .getReference(descriptor, "version");
    return version == null
        ? null
        : guest
            .getLibraryClass("java/lang/module/ModuleDescriptor$Version")
            .getReference(version, "version");
  }

  private @Nullable GuestObject internOrNull(@Nullable String text) {
    return text == null ? null : guest.getMachine().internString(text);
  }
}
