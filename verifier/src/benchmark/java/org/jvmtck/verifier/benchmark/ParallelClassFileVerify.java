package org.jvmtck.verifier.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The whole-process peer of {@code jvmtck verify JAR...}: the JDK's own verifier, on all cores. It
 * needs nothing but JDK 25.
 */
public final class ParallelClassFileVerify {
  private record Entry(ZipFile jar, ZipEntry entry) {
    byte[] read() {
      try (InputStream in = jar.getInputStream(entry)) {
        return in.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private ParallelClassFileVerify() {}

  public static void main(String[] jars) throws IOException {
    List<Entry> entries = new ArrayList<>();
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = Path.of(jars[i]).toUri().toURL();
      ZipFile jar = new ZipFile(jars[i]);
      jar.stream()
          .filter(entry -> entry.getName().endsWith(".class"))
          .forEach(entry -> entries.add(new Entry(jar, entry)));
    }
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    JdkVerifier verifier =
        new JdkVerifier(type -> loader.getResourceAsStream(JdkVerifier.getName(type) + ".class"));
    long rejectedCount =
        entries.parallelStream().filter(entry -> !verifier.accepts(entry.read())).count();
    System.out.println(entries.size() + " classes, " + rejectedCount + " rejected");
  }
}
