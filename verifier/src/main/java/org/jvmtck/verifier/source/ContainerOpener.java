package org.jvmtck.verifier.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Opens paths as containers, each at most once, and closes them all together. */
final class ContainerOpener implements Closeable {
  private static final byte[] MAGIC = {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe};
  private static final Pattern ILLEGAL_URI_CHARACTERS =
      Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%-]+");
  private static final String BOOT_LAUNCHER_PACKAGE = "org/springframework/boot/loader/";

  /** Every container, including the nested archives that are on no class path. */
  final List<ClassContainer> containers = new ArrayList<>();

  /** The class files of the inputs. */
  final List<ClassEntry> entries = new ArrayList<>();

  final List<String> warnings = new ArrayList<>();

  /** For each real path, the containers that a class path element of that path searches. */
  private final Map<Path, List<ClassContainer>> containersByPath = new HashMap<>();

  private final Map<ClassContainer, Path> archiveFiles = new HashMap<>();
  private @Nullable LooseFiles looseInputs;

  /** Up to JDK 8 the class library is a few jars, the first of which is {@code rt.jar}. */
  private static @Nullable Path findJarLibrary(Path home) {
    for (Path lib : List.of(home.resolve("jre/lib"), home.resolve("lib"))) {
      if (Files.isRegularFile(lib.resolve("rt.jar"))) {
        return lib;
      }
    }
    return null;
  }

  static boolean isJdk(Path home) {
    return RuntimeImage.isAt(home) || findJarLibrary(home) != null;
  }

  List<ClassContainer> openJdk(Path home, boolean isInput) throws IOException {
    if (!isJdk(home)) {
      throw new IOException(home + ": not a JDK's home, which has lib/modules or an rt.jar");
    }
    List<ClassContainer> opened = containersByPath.get(home.toRealPath());
    if (opened == null) {
      opened = new ArrayList<>();
      if (RuntimeImage.isAt(home)) {
        opened.add(register(new RuntimeImage(home), isInput));
      } else {
        for (Path file : ClassDirectory.listFiles(requireNonNull(findJarLibrary(home)))) {
          if (ArchiveType.findByName(file.toString()) == ArchiveType.JAR && Files.exists(file)) {
            opened.add(
                register(Archive.open(file, ZipFile.OPEN_READ, file.toString(), isInput), isInput));
          }
        }
      }
      containersByPath.put(home.toRealPath(), opened);
    }
    return opened;
  }

  /** Opens an input. If it has no application class, its bundled jars are the application. */
  List<ClassContainer> openInput(Path path) throws IOException {
    int firstIndex = entries.size();
    List<ClassContainer> opened = open(path, true);
    List<ClassEntry> added = entries.subList(firstIndex, entries.size());
    if (!added.isEmpty() && added.stream().noneMatch(ContainerOpener::isApplicationClass)) {
      opened.forEach(container -> container.isBundledLibrary = false);
    }
    return opened;
  }

  private static boolean isApplicationClass(ClassEntry entry) {
    return entry.getContainer().isApplicationCode()
        && !entry.getStoredName().startsWith(BOOT_LAUNCHER_PACKAGE);
  }

  /**
   * Opens a class path element. All inputs must be opened before any library.
   *
   * @param isInput whether all its classes are to be verified, those of nested archives included
   * @return the containers that a lookup in {@code path} searches
   */
  List<ClassContainer> open(Path path, boolean isInput) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isDirectory() && !attributes.isRegularFile()) {
      throw new IOException(path + ": neither a file nor a directory");
    }
    if (attributes.isRegularFile() && isClassFile(path)) {
      return List.of(openClassFile(path, isInput));
    }
    List<ClassContainer> opened = containersByPath.get(path.toRealPath());
    if (opened == null) {
      opened = attributes.isDirectory() ? openDirectory(path, isInput) : openArchive(path, isInput);
      containersByPath.put(path.toRealPath(), opened);
    }
    return opened;
  }

  private static boolean isClassFile(Path file) throws IOException {
    if (file.toString().endsWith(EntryPath.CLASS_SUFFIX)) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    }
  }

  /** Consecutive input files share one container, so that a lookup does not search each. */
  private LooseFiles openClassFile(Path file, boolean isInput) throws IOException {
    if (isInput && looseInputs != null && containers.getLast().equals(looseInputs)) {
      looseInputs.add(file);
      entries.add(looseInputs.getEntries().getLast());
      return looseInputs;
    }
    looseInputs = register(new LooseFiles(file), isInput);
    return looseInputs;
  }

  private List<ClassContainer> openDirectory(Path path, boolean isInput) throws IOException {
    ClassDirectory directory = new ClassDirectory(path);
    Collection<Path> files = isInput ? ClassDirectory.listFiles(path) : List.of();
    if (isInput) {
      directory.indexFiles(files);
    }
    List<ClassContainer> opened = new ArrayList<>(List.of(register(directory, isInput)));
    for (Path file : files) {
      ArchiveType type = ArchiveType.findByName(file.getFileName().toString());
      if (type == null) {
        warnIfMisnamedClass(file.toString());
        continue;
      }
      try {
        List<ClassContainer> archives = open(file, true);
        if (ArchiveType.isInLibraryDirectory(
            ClassDirectory.toPortableName(path.relativize(file)))) {
          archives.forEach(archive -> archive.isBundledLibrary = true);
        }
        opened.addAll(archives);
      } catch (IOException e) {
        reportUnreadable(directory, file.toString(), e, type != ArchiveType.ZIP);
      }
    }
    return opened;
  }

  private List<ClassContainer> openArchive(Path file, boolean isInput) throws IOException {
    Archive archive =
        register(Archive.open(file, ZipFile.OPEN_READ, file.toString(), isInput), isInput);
    archiveFiles.put(archive, file);
    return NestedArchives.open(archive, isInput, this);
  }

  /**
   * Adds {@code elements} to {@code searchOrder}, each followed by what its manifest's {@code
   * Class-Path} names, as {@code java} orders them.
   */
  void addWithManifestClassPath(List<ClassContainer> elements, Set<ClassContainer> searchOrder)
      throws IOException {
    Deque<ClassContainer> pending = new ArrayDeque<>(elements);
    while (!pending.isEmpty()) {
      ClassContainer container = pending.removeFirst();
      Path file = archiveFiles.get(container);
      if (searchOrder.add(container) && file != null) {
        List<ClassContainer> named = new ArrayList<>();
        for (String url : container.getManifestAttribute("Class-Path").split("\\s+", -1)) {
          if (!url.isEmpty()) {
            named.addAll(openManifestElement(container, file, url));
          }
        }
        named.reversed().forEach(pending::addFirst);
      }
    }
  }

  /** As in {@code java}, an element that is not a readable local file is no error. */
  private List<ClassContainer> openManifestElement(ClassContainer jar, Path file, String url) {
    try {
      String encoded =
          ILLEGAL_URI_CHARACTERS
              .matcher(url)
              .replaceAll(match -> URLEncoder.encode(match.group(), UTF_8));
      URI resolved = file.toRealPath().toUri().resolve(encoded);
      if ("file".equalsIgnoreCase(resolved.getScheme())) {
        Path path = Path.of(resolved);
        // A class loader reads a URL as a directory if and only if it ends in a slash.
        if (Files.isDirectory(path) == resolved.toString().endsWith("/")) {
          return open(path, false);
        }
      }
    } catch (IOException | IllegalArgumentException _) {
      // The warning below covers a malformed URL, a missing file and a corrupt archive.
    }
    if (jar.isInput) {
      warnings.add(
          jar.getLocation() + ": skipped the Class-Path element " + url + ", which cannot be read");
    }
    return List.of();
  }

  <T extends ClassContainer> T register(T container, boolean isInput) throws IOException {
    containers.add(container);
    container.isInput = isInput;
    if (isInput) {
      entries.addAll(container.getEntries());
    }
    return container;
  }

  /**
   * Reports an archive that cannot be opened. Unless {@code isCode}, a file that is not in ZIP
   * format may be data with an archive's extension, and gets only a warning.
   */
  void reportUnreadable(ClassContainer parent, String source, IOException cause, boolean isCode) {
    if (cause instanceof ZipException && !isCode) {
      warnings.add(source + ": skipped, since it is not a ZIP file");
    } else {
      entries.add(ClassEntry.ofUnreadable(parent, source, IoErrors.describe(cause)));
    }
  }

  void warnIfMisnamedClass(String source) {
    String suffix = EntryPath.CLASS_SUFFIX;
    if (!source.endsWith(suffix)
        && source.regionMatches(
            true, source.length() - suffix.length(), suffix, 0, suffix.length())) {
      warnings.add(source + ": skipped, since a class loader requires the extension " + suffix);
    }
  }

  @Override
  public void close() throws IOException {
    for (ClassContainer container : containers) {
      container.close();
    }
  }
}
