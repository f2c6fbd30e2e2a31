package org.jvmtck.vm.binding.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An installed JDK whose class library the VM can boot. Any number of VMs may share one. */
public final class Jdk {
  private static final List<Integer> SUPPORTED_RELEASES = List.of(17, 21, 25);
  private static final int MAJOR_VERSION_OFFSET = 6;
  private static final int VERSION_OF_RELEASE_0 = 44;
  private static final URI IMAGE = URI.create("jrt:/");

  /** Opening another JDK's image loads that JDK's reader, so each is opened once and kept. */
  private static final Map<Path, Jdk> OPEN_JDKS = new ConcurrentHashMap<>();

  private final Path home;
  private final int release;
  private final FileSystem image;

  private Jdk(Path home, int release, FileSystem image) {
    this.home = home;
    this.release = release;
    this.image = image;
  }

  /**
   * Opens the JDK that is installed in a directory.
   *
   * @throws IOException with a message for the user, if that is no JDK or not one that can be
   *     booted
   */
  public static Jdk open(Path directory) throws IOException {
    if (!Files.isRegularFile(directory.resolve("lib/modules"))) {
      throw new IOException(directory + " is not the home directory of a JDK 9 or later");
    }
    Path home = directory.toRealPath();
    Jdk cached = OPEN_JDKS.get(home);
    if (cached != null) {
      return cached;
    }

    FileSystem image =
        home.equals(getHostJdkHome().toRealPath())
            ? FileSystems.getFileSystem(IMAGE)
            : FileSystems.newFileSystem(IMAGE, Map.of("java.home", home.toString()));
    int release = readRelease(image);
    if (!SUPPORTED_RELEASES.contains(release)) {
      throw new IOException(home + " is JDK " + release);
    }
    Jdk jdk = new Jdk(home, release, image);
    if (jdk.readClassFile("java.base", "java/io/UnixFileSystem") == null) {
      throw new IOException(home + " is not a JDK for a Unix system");
    }
    OPEN_JDKS.put(home, jdk);
    return jdk;
  }

  /** The home of the JDK that the host runs on. */
  public static Path getHostJdkHome() {
    return Path.of(System.getProperty("java.home"));
  }

  /** Not every JDK has a {@code release} file, so this reads the version of a class file. */
  private static int readRelease(FileSystem image) throws IOException {
    byte[] object = Files.readAllBytes(image.getPath("/modules/java.base/java/lang/Object.class"));
    return ByteBuffer.wrap(object).getChar(MAJOR_VERSION_OFFSET) - VERSION_OF_RELEASE_0;
  }

  public Path getHome() {
    return home;
  }

  /** 17, 21 or 25. */
  public int getRelease() {
    return release;
  }

  /**
   * The class file of a class, named as in {@code java/lang/Object}; null if the module has none.
   */
  public byte @Nullable [] readClassFile(String module, String className) {
    try {
      Path file = image.getPath("/modules/" + module + "/" + className + ".class");
      return Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
    } catch (InvalidPathException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
