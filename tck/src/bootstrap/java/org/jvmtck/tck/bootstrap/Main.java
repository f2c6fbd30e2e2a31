package org.jvmtck.tck.bootstrap;

/**
 * The jar's main class, which is compiled for Java 8. A JVM that cannot load the kit would exit
 * with status 1 by itself, which means that the target failed.
 */
public final class Main {
  private static final int EXIT_ERROR = 2;

  private Main() {}

  public static void main(String[] args) {
    try {
      Class.forName("org.jvmtck.tck.cli.Jvmtck")
          .getMethod("main", String[].class)
          .invoke(null, (Object) args);
    } catch (UnsupportedClassVersionError e) {
      System.err.println(
          "jvmtck: the kit needs Java 25 or later, but this is Java "
              + System.getProperty("java.version")
              + "; set JAVA_HOME to a newer JDK, and name an older JVM with --vm");
      System.exit(EXIT_ERROR);
    } catch (ReflectiveOperationException | Error e) {
      System.err.println("jvmtck: cannot start: " + (e.getCause() == null ? e : e.getCause()));
      System.exit(EXIT_ERROR);
    }
  }
}
