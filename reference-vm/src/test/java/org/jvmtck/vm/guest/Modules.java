package org.jvmtck.vm.guest;

import java.net.URL;
import java.util.List;

/** Classes that are loaded before, during and after the definition of java.base belong to it. */
public final class Modules extends Scenario {
  @Override
  void run() throws Throwable {
    for (String name :
        List.of(
            "java.lang.String",
            "java.lang.Module",
            "java.net.URL",
            "[Ljava.net.URL;",
            "[I",
            "java.util.concurrent.ConcurrentHashMap",
            "java.security.ProtectionDomain",
            "jdk.internal.loader.BootLoader",
            "jdk.internal.loader.ClassLoaders",
            "jdk.internal.loader.URLClassPath",
            "jdk.internal.module.ModuleBootstrap",
            "java.util.BitSet",
            "java.util.logging.Level")) {
      printValues(name, Class.forName(name, false, null).getModule().getName());
    }
    printValues(int.class.getModule().getName(), void.class.getModule().getName());
    printValues(URL.class.getDeclaredField("host").trySetAccessible());
  }
}
