package org.jvmtck.verifier.hierarchy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Supplies class files by name. Several threads may call it at once. */
public interface ClassSource {
  /**
   * Finds a class file.
   *
   * @param name in internal form, such as {@code java/lang/String}; it comes from an untrusted file
   * @return null if there is none
   */
  byte @Nullable [] find(String name);

  /** The class files that a loader has as resources. No class is loaded. */
  static ClassSource of(ClassLoader loader) {
    return name -> {
      // No valid name has a dot, and with one it could lead out of the loader's directories.
      if (name.indexOf('.') >= 0) {
        return null;
      }
      try (InputStream in = loader.getResourceAsStream(name + ".class")) {
        return in == null ? null : in.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** Class files by their names in internal form. */
  static ClassSource of(Map<String, byte[]> classFiles) {
    return Map.copyOf(classFiles)::get;
  }

  /** Looks here first, and then in another source. */
  default ClassSource or(ClassSource next) {
    return name -> {
      byte[] found = find(name);
      return found != null ? found : next.find(name);
    };
  }
}
