package org.jvmtck.verifier.agreement;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Class files by name, which are verified together with the running JDK and nothing else. */
public record Library(String name, Map<String, byte[]> classes) {
  private static final String SUFFIX = ".class";

  public static Library ofJar(Path jar) {
    Map<String, byte[]> classes = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String path = entry.getName();
        // A hyphen marks META-INF and module-info, which no loader defines by that name.
        if (path.endsWith(SUFFIX) && !path.contains("-")) {
          try (InputStream in = zip.getInputStream(entry)) {
            classes.put(path.substring(0, path.length() - SUFFIX.length()), in.readAllBytes());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Library(jar.getFileName().toString(), classes);
  }

  public static Library ofJarContaining(Class<?> member) throws URISyntaxException {
    return ofJar(Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
  }
}
