package org.jvmtck.verifier.source;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.hierarchy.ClassSource;

/**
 * The class files to be verified, and the classes that they can see. A name is looked up as loaders
 * delegate: in the JDK, then in the libraries, then in the inputs. It is safe to share between
 * threads. A lookup that cannot read its file throws {@link UncheckedIOException}.
 */
public final class ClassPath implements ClassSource, Closeable {
  private static final int MAJOR_VERSION_OFFSET = 6;

  private record ViewKey(List<ClassContainer> scope, int release) {}

  private final ContainerOpener opener = new ContainerOpener();
  private final SequencedSet<ClassContainer> searchOrder = new LinkedHashSet<>();
  private final Map<String, ModuleDescriptor> modulesByName = new HashMap<>();
  private final Map<ViewKey, ClassView> views = new ConcurrentHashMap<>();
  private final Map<ClassContainer, Map<Integer, ClassView>> viewsByContainer =
      new ConcurrentHashMap<>();
  private List<ClassContainer> jdkContainers = List.of();

  /** The search order with the containers of every application, for {@link #find}. */
  private List<ClassContainer> fullSearchOrder = List.of();

  private int jdkRelease;
  private boolean hasExplicitJdk;
  private @Nullable Map<String, List<ClassEntry>> entriesByFileName;

  private ClassPath() {}

  /**
   * Opens every path.
   *
   * @param jdk the home of a JDK of any version; if null, the first among the inputs, or else the
   *     one that is running
   * @param libraries directories and archives that are only searched
   * @param inputs class files, directories, archives and JDK homes, whose classes are the {@link
   *     #entries}
   */
  public static ClassPath open(@Nullable Path jdk, List<Path> libraries, List<Path> inputs)
      throws IOException {
    return open(jdk, List.of(), libraries, inputs);
  }

  /**
   * As {@link #open(Path, List, List)}, with the classes of {@code modulePath} in named modules.
   *
   * @param modulePath modular jars, plain jars, exploded modules, and directories of these. An
   *     input is in a named module only if it is also on this path
   */
  public static ClassPath open(
      @Nullable Path jdk, List<Path> modulePath, List<Path> libraries, List<Path> inputs)
      throws IOException {
    ClassPath classPath = new ClassPath();
    try {
      classPath.addAll(jdk, modulePath, libraries, inputs);
      return classPath;
    } catch (IOException e) {
      classPath.close();
      throw e;
    }
  }

  /**
   * The paths in a class path as {@code java} accepts it, where {@code lib/*} is the jars in lib.
   */
  public static List<Path> split(String classPath) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String element : classPath.split(File.pathSeparator, -1)) {
      if (getFileName(element).equals("*")) {
        Path directory = Path.of(element.substring(0, element.length() - 1));
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, "*.{jar,JAR}")) {
          StreamSupport.stream(jars.spliterator(), false).sorted().forEach(paths::add);
        }
      } else if (!element.isEmpty()) {
        paths.add(Path.of(element));
      }
    }
    return paths;
  }

  private void addAll(
      @Nullable Path jdk, List<Path> modulePath, List<Path> libraries, List<Path> inputs)
      throws IOException {
    Path jdkHome = jdk;
    List<ClassContainer> inputContainers = new ArrayList<>();
    for (Path input : inputs) {
      if (ContainerOpener.isJdk(input)) {
        jdkHome = jdkHome == null ? input : jdkHome;
        inputContainers.addAll(opener.openJdk(input, true));
      } else {
        inputContainers.addAll(opener.openInput(input));
      }
    }
    hasExplicitJdk = jdk != null;
    addJdk(jdkHome == null ? RuntimeImage.getRunningJdk() : jdkHome);
    if (!modulePath.isEmpty()) {
      addModules(modulePath);
    }
    for (Path library : libraries) {
      opener.addWithManifestClassPath(opener.open(library, false), searchOrder);
    }
    SequencedSet<ClassContainer> order = new LinkedHashSet<>(searchOrder);
    opener.addWithManifestClassPath(inputContainers, order);
    fullSearchOrder = List.copyOf(order);
    order.stream().filter(container -> !container.isApplicationScoped).forEach(searchOrder::add);
  }

  private void addJdk(Path home) throws IOException {
    jdkContainers = opener.openJdk(home, false);
    jdkContainers.forEach(container -> container.isJdk = true);
    searchOrder.addAll(jdkContainers);
    for (ClassContainer container : jdkContainers) {
      ClassEntry object = container.find("java/lang/Object", 0);
      if (object != null) {
        jdkRelease =
            Edition.toRelease(ByteBuffer.wrap(object.read()).getChar(MAJOR_VERSION_OFFSET));
        return;
      }
    }
    throw new IOException(home + ": this JDK has no java.lang.Object");
  }

  private void addModules(List<Path> modulePath) throws IOException {
    for (Path element : modulePath) {
      if (!Files.exists(element)) {
        throw new NoSuchFileException(element.toString());
      }
    }
    List<ModuleReference> modules;
    try {
      modules = new ArrayList<>(ModuleFinder.of(modulePath.toArray(Path[]::new)).findAll());
    } catch (FindException e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
      throw new IOException("invalid module path: " + e.getMessage() + cause, e);
    }
    modules.sort(Comparator.comparing(ModuleReference::descriptor));
    for (ModuleReference module : modules) {
      ClassContainer container =
          opener.open(Path.of(module.location().orElseThrow()), false).getFirst();
      container.module = module.descriptor();
      modulesByName.put(module.descriptor().name(), module.descriptor());
      searchOrder.add(container);
    }
  }

  /**
   * The class files of the inputs, in the inputs' order and sorted within each archive. A nested
   * archive that cannot be opened is one entry, whose {@link ClassEntry#read} throws the cause.
   */
  public List<ClassEntry> entries() {
    return Collections.unmodifiableList(opener.entries);
  }

  /** Every directory, archive and runtime image that is open. */
  public List<ClassContainer> getContainers() {
    return Collections.unmodifiableList(opener.containers);
  }

  /** One message for each file that was skipped. */
  public List<String> getWarnings() {
    return Collections.unmodifiableList(opener.warnings);
  }

  /** The Java SE release of the JDK, such as 17. */
  public int getJdkRelease() {
    return jdkRelease;
  }

  /** Whether the caller chose the JDK. */
  public boolean hasExplicitJdk() {
    return hasExplicitJdk;
  }

  /** The module of the JDK or the module path that has {@code moduleName}; null if none. */
  public @Nullable ModuleDescriptor findModule(String moduleName) {
    ModuleDescriptor system =
        jdkContainers.getFirst() instanceof RuntimeImage image
            ? image.findModule(moduleName)
            : null;
    return system != null ? system : modulesByName.get(moduleName);
  }

  /** The module of the JDK that contains the package of {@code className}; null if none. */
  public @Nullable ModuleDescriptor findJdkModuleOfPackage(String className) {
    return jdkContainers.getFirst() instanceof RuntimeImage image
        ? image.findModuleOfPackage(className)
        : null;
  }

  /** The entries whose files are named for a class, given in internal form, and declare it. */
  public List<ClassEntry> findEntries(String name) {
    return findByFileName(name).stream()
        .filter(entry -> name.equals(entry.findDeclaredName()))
        .toList();
  }

  /** The classes that those of {@code container} see on a JVM of {@code release}. */
  public ClassView getView(ClassContainer container, int release) {
    // A scope can have thousands of elements, so it is hashed once for each container.
    return viewsByContainer
        .computeIfAbsent(container, _ -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            release,
            _ -> views.computeIfAbsent(new ViewKey(container.scope, release), this::createView));
  }

  /**
   * The classes that {@code entry} sees. If a JVM of {@code release} would select another version
   * of it from a multi-release jar, they are those of the entry's own release.
   */
  public ClassView getView(ClassEntry entry, int release) {
    return getView(
        entry.getContainer(),
        entry.isSelectedAt(release)
            ? release
            : Math.max(entry.getRelease(), ClassEntry.BASE_RELEASE));
  }

  private ClassView createView(ViewKey key) {
    SequencedSet<ClassContainer> order = new LinkedHashSet<>(jdkContainers);
    order.addAll(key.scope());
    order.addAll(searchOrder);
    return new ClassView(this, List.copyOf(order), key.release());
  }

  @Override
  public byte @Nullable [] find(String name) {
    return new ClassView(this, fullSearchOrder, jdkRelease).find(name);
  }

  /** An input need not be the root of its packages: it may be one of them, or contain the root. */
  @Nullable ClassEntry findOutsideRoot(String name, List<ClassContainer> containers) {
    for (ClassEntry entry : findByFileName(name)) {
      if (entry.getRelease() == 0
          && containers.contains(entry.getContainer())
          && entry.isValidPathFor(name)
          && name.equals(entry.findDeclaredName())) {
        return entry;
      }
    }
    return null;
  }

  private synchronized List<ClassEntry> findByFileName(String name) {
    if (entriesByFileName == null) {
      entriesByFileName = new HashMap<>();
      for (ClassEntry entry : opener.entries) {
        entriesByFileName
            .computeIfAbsent(getFileName(entry.source()), _ -> new ArrayList<>(1))
            .add(entry);
      }
    }
    return entriesByFileName.getOrDefault(getFileName(name + EntryPath.CLASS_SUFFIX), List.of());
  }

  private static String getFileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separator)) + 1);
  }

  @Override
  public void close() throws IOException {
    opener.close();
  }
}
