package org.jvmtck.tck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A JVM with the defects that its first argument lists, started as {@code IncompleteVmStub DEFECTS
 * -cp DIR MAIN}. Its failures are triggered by a line that the program prints, {@code trap}.
 */
public final class IncompleteVmStub {
  private IncompleteVmStub() {}

  public static void main(String[] args) throws Exception {
    List<String> defects = Arrays.asList(args[0].split("\\+", -1));
    if (defects.contains("sleeper")) {
      Thread.sleep(Long.MAX_VALUE);
    }
    PrintStream out = new Console(defects, args[2]);
    System.setOut(out);
    if (defects.contains("banner")) {
      out.print("StubVM 0.1, started at " + System.nanoTime() + "\nvm> ");
    }
    int status = 0;
    try (Loader loader = new Loader(new File(args[2]).toURI().toURL(), defects)) {
      loader
          .loadClass(args[3])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 4, args.length));
    } catch (ReflectiveOperationException | LinkageError e) {
      System.err.println(e.getCause() == null ? e : e.getCause());
      status = 1;
    }
    if (defects.contains("banner")) {
      out.println("took " + System.nanoTime() + " ns");
    }
    out.flush();
    Runtime.getRuntime().halt(defects.contains("exit-code") ? 3 - 3 * status : status);
  }

  private static final class Loader extends URLClassLoader {
    private final List<String> defects;

    Loader(URL directory, List<String> defects) {
      super(new URL[] {directory}, ClassLoader.getPlatformClassLoader());
      this.defects = defects;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if ((defects.contains("no-loaders") && name.equals("java.lang.ClassLoader"))
          || (defects.contains("no-threads") && name.equals("java.lang.Thread"))
          || (defects.contains("few-errors")
              && name.equals("java.lang.UnsupportedClassVersionError"))
          || (defects.contains("rejects-subject") && name.equals("Subject"))) {
        throw new ClassFormatError(name);
      }
      return super.loadClass(name, resolve);
    }
  }

  private static final class Console extends PrintStream {
    private final String classPath;
    private final List<String> defects;

    Console(List<String> defects, String classPath) {
      super(System.out, true, UTF_8);
      this.classPath = classPath;
      this.defects = defects;
    }

    @Override
    public void println(int value) {
      println(Integer.toString(value));
    }

    @Override
    public void println(String line) {
      if (defects.contains("crash-on-verify")
          && line.equals("java.lang.VerifyError")
          && isInSubjectCase()) {
        System.err.println("fatal: internal error");
        Runtime.getRuntime().halt(1);
      }
      if (defects.contains("no-catching") && line.matches("java\\.lang\\.\\w+Error")) {
        print("fatal: cannot link\n");
        Runtime.getRuntime().halt(1);
      }
      if (line.equals("trap")) {
        triggerDefects();
      } else if (defects.contains("mute")) {
        return;
      }
      print(line + (defects.contains("crlf") ? "\r\n" : "\n"));
    }

    private boolean isInSubjectCase() {
      return new File(classPath, "Subject.class").exists();
    }

    private void triggerDefects() {
      try {
        for (String defect : defects) {
          if (defect.startsWith("child=")) {
            Process child =
                new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        IncompleteVmStub.class.getName(),
                        "sleeper")
                    .inheritIO()
                    .start();
            Path file = Path.of(defect.substring("child=".length()));
            Path tempFile = file.resolveSibling("pids.part");
            Files.move(
                Files.writeString(tempFile, child.pid() + " " + ProcessHandle.current().pid()),
                file);
          }
        }
        if (defects.contains("hang")) {
          Thread.sleep(Long.MAX_VALUE);
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
      if (defects.contains("crash")) {
        System.err.println("segmentation fault");
        Runtime.getRuntime().halt(139);
      }
      while (defects.contains("endless-output")) {
        print("more\n".repeat(1000));
      }
      if (defects.contains("wrong")) {
        print("<b>\u001b[2J]]>|\n");
      }
    }
  }
}
