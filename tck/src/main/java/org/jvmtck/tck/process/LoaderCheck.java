package org.jvmtck.tck.process;

import java.io.IOException;
import java.io.InputStream;

/**
 * Runs inside a target, from its class path. It tells whether a class loader outside the class
 * library defined it, which may have rewritten it. The restrictions of {@link PortableClass} apply.
 */
public final class LoaderCheck {
  static final String LOADED = "loaded";
  static final String REDEFINED = "redefined";

  private LoaderCheck() {}

  public static void main(String[] args) throws IOException {
    System.out.println(LOADED);
    ClassLoader loader = LoaderCheck.class.getClassLoader();
    for (Class<?> type = loader == null ? Object.class : loader.getClass();
        type.getClassLoader() != null;
        type = type.getSuperclass()) {
      if (mayDefineClasses(type)) {
        System.out.println(REDEFINED);
      }
    }
  }

  /**
   * A subclass that only delegates to the library's loader has no such name in its constant pool.
   */
  private static boolean mayDefineClasses(Class<?> loaderClass) throws IOException {
    InputStream in =
        loaderClass
            .getClassLoader()
            .getResourceAsStream(loaderClass.getName().replace('.', '/').concat(".class"));
    if (in == null) {
      return true;
    }
    StringBuilder bytes = new StringBuilder();
    for (int b = in.read(); b >= 0; b = in.read()) {
      bytes.append((char) b);
    }
    in.close();
    return bytes.indexOf("defineClass") >= 0;
  }
}
