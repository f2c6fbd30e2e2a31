package org.jvmtck.tck.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Defines each level of a {@link LargeInputs} hierarchy in its own loader, and instantiates the
 * last class.
 */
public final class LoaderPerLevel extends ClassLoader {
  private static final Map<String, Class<?>> DEFINED_CLASSES = new HashMap<>();

  private LoaderPerLevel() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    int depth = Integer.parseInt(arguments[0]);
    for (int i = 0; i < depth; i++) {
      LoaderPerLevel loader = new LoaderPerLevel();
      loader.defineFromResource("I" + i);
      loader.defineFromResource("C" + i);
    }
    DEFINED_CLASSES.get("C" + (depth - 1)).getDeclaredConstructor().newInstance();
  }

  private void defineFromResource(String name) throws IOException {
    try (InputStream in = getSystemResourceAsStream(name + ".class")) {
      byte[] bytes = in.readAllBytes();
      DEFINED_CLASSES.put(name, defineClass(name, bytes, 0, bytes.length));
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return DEFINED_CLASSES.containsKey(name)
        ? DEFINED_CLASSES.get(name)
        : super.loadClass(name, resolve);
  }
}
