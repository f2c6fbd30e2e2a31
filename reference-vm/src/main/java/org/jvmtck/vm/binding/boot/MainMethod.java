package org.jvmtck.vm.binding.boot;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.clauses.LoadingClauses;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestThread;

/** Selects and invokes the main method of an initial class (JVMS 5.2, JLS 12.1.4). */
record MainMethod(GuestClass initialClass, GuestMethod method) {
  private static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";
  private static final String WITHOUT_ARGUMENTS = "()V";

  /**
   * Throws the guest's {@code NoSuchMethodError} if the class has no main method that the edition
   * allows.
   */
  static MainMethod of(GuestClass initialClass, Edition edition) {
    boolean allowsInstanceMain = LoadingClauses.STARTUP_INSTANCE_MAIN.holdsFor(edition);
    GuestMethod method = initialClass.lookupMethod("main", WITH_ARGUMENTS);
    if (allowsInstanceMain && (method == null || method.isPrivate())) {
      method = initialClass.lookupMethod("main", WITHOUT_ARGUMENTS);
    }
    if (method == null
        || (allowsInstanceMain ? method.isPrivate() : !method.isPublic() || !method.isStatic())) {
      throw newNoSuchMethodError(
          initialClass,
          allowsInstanceMain
              ? "void main(String[]) or void main()"
              : "public static void main(String[])");
    }
    if (!method.isStatic() && !isInstantiable(initialClass)) {
      throw newNoSuchMethodError(
          initialClass,
          "non-private constructor without parameters, which its instance main method requires");
    }
    return new MainMethod(initialClass, method);
  }

  private static GuestException newNoSuchMethodError(GuestClass initialClass, String description) {
    return GuestException.of(
        "java/lang/NoSuchMethodError", initialClass + " has no " + description);
  }

  private static boolean isInstantiable(GuestClass type) {
    GuestMethod constructor = type.findDeclaredMethod("<init>", WITHOUT_ARGUMENTS);
    return constructor != null
        && !constructor.isPrivate()
        && (type.getAccessFlags() & AccessFlags.ACC_ABSTRACT) == 0;
  }

  void invoke(GuestRuntime guest, List<String> arguments) {
    GuestThread thread = guest.getThread();
    initialClass.initialize(thread);
    List<Object> values = new ArrayList<>();
    if (!method.isStatic()) {
      values.add(thread.constructInstance(initialClass, WITHOUT_ARGUMENTS));
    }
    if (method.getDescriptor().equals(WITH_ARGUMENTS)) {
      values.add(guest.newStringArray(arguments));
    }
    thread.invoke(method.isStatic() ? method : initialClass.selectMethod(method), values.toArray());
  }
}
