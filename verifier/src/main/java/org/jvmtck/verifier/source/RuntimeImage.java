package org.jvmtck.verifier.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;

/** The classes of a JDK 9 or later, read through the {@code jrt} file system that it ships. */
final class RuntimeImage extends ClassContainer {
  private static final URI JRT = URI.create("jrt:/");
  private static final int MAJOR_VERSION_OFFSET = 6;

  private final FileSystem image;
  private final boolean isShared;
  private final Path modulesDirectory;
  private final Map<String, List<Path>> modulesByPackage = new ConcurrentHashMap<>();
  private final Map<String, Optional<ModuleDescriptor>> descriptors = new ConcurrentHashMap<>();

  RuntimeImage(Path home) throws IOException {
    super(home.resolve("lib/modules").toString());
    isShared = Files.isSameFile(home, getRunningJdk());
    image =
        isShared
            ? FileSystems.getFileSystem(JRT)
            : FileSystems.newFileSystem(JRT, Map.of("java.home", home.toAbsolutePath().toString()));
    modulesDirectory = image.getPath("/modules");
  }

  static Path getRunningJdk() {
    return Path.of(System.getProperty("java.home"));
  }

  static boolean isAt(Path home) {
    return Files.isRegularFile(home.resolve("lib/modules"))
        && Files.isRegularFile(home.resolve("lib/jrt-fs.jar"));
  }

  @Override
  public List<ClassEntry> getEntries() throws IOException {
    List<ClassEntry> entries = new ArrayList<>();
    for (Path file : ClassDirectory.listFiles(modulesDirectory)) {
      if (file.toString().endsWith(EntryPath.CLASS_SUFFIX)) {
        entries.add(createEntry(file));
      }
    }
    return entries;
  }

  @Override
  @Nullable ClassEntry find(String className, int release) {
    for (Path module : findModulesOfPackage(className)) {
      Path file = ClassDirectory.findFile(module, className);
      if (file != null) {
        return createEntry(file);
      }
    }
    return null;
  }

  /** The modules that have a directory for the package of {@code className}. */
  private List<Path> findModulesOfPackage(String className) {
    int slash = className.lastIndexOf('/');
    // The jrt file system reads a backslash as a slash, and rejects NUL.
    if (slash <= 0 || className.indexOf('\\') >= 0 || className.indexOf('\0') >= 0) {
      return List.of();
    }
    return modulesByPackage.computeIfAbsent(className.substring(0, slash), this::listModules);
  }

  private List<Path> listModules(String packageName) {
    Path links = image.getPath("/packages", packageName.replace('/', '.'));
    if (!Files.isDirectory(links)) {
      return List.of();
    }
    List<Path> modules = new ArrayList<>();
    try (DirectoryStream<Path> listed = Files.newDirectoryStream(links)) {
      for (Path link : listed) {
        modules.add(modulesDirectory.resolve(link.getFileName()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(modules);
  }

  /** The module that contains the package of {@code className}; null if none does. */
  @Nullable ModuleDescriptor findModuleOfPackage(String className) {
    for (Path module : findModulesOfPackage(className)) {
      ModuleDescriptor descriptor = findModule(module.getFileName().toString());
      String packageName = className.substring(0, className.lastIndexOf('/')).replace('/', '.');
      if (descriptor != null && descriptor.packages().contains(packageName)) {
        return descriptor;
      }
    }
    return null;
  }

  @Nullable ModuleDescriptor findModule(ClassEntry entry) {
    int start = getLocation().length() + "!/".length();
    return findModule(entry.source().substring(start, entry.source().indexOf('/', start)));
  }

  @Nullable ModuleDescriptor findModule(String moduleName) {
    return descriptors.computeIfAbsent(moduleName, this::readModule).orElse(null);
  }

  private Optional<ModuleDescriptor> readModule(String moduleName) {
    Path file = modulesDirectory.resolve(moduleName).resolve("module-info.class");
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try {
      // ModuleDescriptor rejects the class-file version of a JDK later than the running one.
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      bytes.putShort(MAJOR_VERSION_OFFSET, (short) Edition.SE_25.highestVersion());
      return Optional.of(ModuleDescriptor.read(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ClassEntry createEntry(Path file) {
    String pathInImage = file.toString().substring("/modules".length());
    EntryPath path = EntryPath.parse(pathInImage.substring(pathInImage.indexOf('/', 1) + 1));
    return new ClassEntry(
        this, getLocation() + "!" + pathInImage, path, new ClassEntry.FileContents(file));
  }

  @Override
  public void close() throws IOException {
    if (!isShared) {
      image.close();
    }
  }
}
