package org.jvmtck.tck.process;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs inside a target: reads programs from standard input and runs each under its own class
 * loader. It is shipped as a version 52 class, so the restrictions of {@link PortableClass} apply.
 */
public final class BatchLauncher extends ClassLoader {
  private final Map<String, byte[]> classes = new HashMap<>();

  private BatchLauncher() {
    super(BatchLauncher.class.getClassLoader());
  }

  public static void main(String[] args) throws IOException {
    PrintStream out = System.out;
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in, 1 << 16));
    while (in.read() > 0) {
      BatchLauncher loader = new BatchLauncher();
      String main = in.readUTF();
      for (int remaining = in.readInt(); remaining > 0; remaining--) {
        String name = in.readUTF();
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        loader.classes.put(name, bytes);
      }
      out.println(Markers.BEGIN);
      loader.runMain(main, out);
      System.setOut(out);
      out.println(Markers.END);
      out.flush();
    }
  }

  private void runMain(String mainClass, PrintStream out) {
    try {
      Method main = loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (ReflectiveOperationException | LinkageError e) {
      // On standard output, which alone has markers between programs.
      out.print(Markers.THREW);
      out.println(e instanceof InvocationTargetException ? e.getCause() : e);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }
}
