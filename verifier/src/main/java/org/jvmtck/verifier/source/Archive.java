package org.jvmtck.verifier.source;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A ZIP file with classes: a jar, war, ear, aar or jmod. */
final class Archive extends ClassContainer {
  private static final String JMOD_ROOT = "classes/";
  private static final String BOOT_ROOT = "BOOT-INF/classes/";
  private static final Pattern PACKAGE_PATH =
      Pattern.compile("(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+/)++");

  private final ZipFile zip;
  private final ArchiveType type;
  private final ClassIndex index = new ClassIndex();
  private final List<ZipEntry> otherFiles = new ArrayList<>();
  private Attributes manifest = new Attributes();
  private boolean hasApplicationRoot;

  private Archive(String location, ZipFile zip) {
    super(location);
    this.zip = zip;
    this.type = requireNonNullElse(ArchiveType.findByName(location), ArchiveType.JAR);
  }

  /**
   * Opens {@code file} in a {@code mode} of {@link ZipFile}. Messages name {@code location}.
   *
   * @param isInput false for a class path element, where {@code BOOT-INF/classes} is not a root
   */
  static Archive open(Path file, int mode, String location, boolean isInput) throws IOException {
    Archive archive;
    try {
      archive = new Archive(location, new ZipFile(file.toFile(), mode));
    } catch (ZipException e) {
      throw createFormatError(location, e);
    }
    try {
      archive.readDirectory(isInput);
      return archive;
    } catch (IOException e) {
      archive.close();
      throw e;
    } catch (IllegalArgumentException commentThatIsNotUtf8) {
      archive.close();
      throw createFormatError(location, commentThatIsNotUtf8);
    }
  }

  private static ZipException createFormatError(String location, Exception cause) {
    return new ZipException(
        location + ": not a class file, a jar or a jmod (" + cause.getMessage() + ")");
  }

  private void readDirectory(boolean isInput) throws IOException {
    List<? extends ZipEntry> entries = Collections.list(zip.entries());
    readManifest(entries);
    boolean isMultiRelease = Boolean.parseBoolean(getManifestAttribute("Multi-Release"));
    Map<String, ZipEntry> classFiles = new TreeMap<>();
    for (ZipEntry entry : entries) {
      if (entry.getName().endsWith(EntryPath.CLASS_SUFFIX)) {
        classFiles.put(entry.getName(), entry); // Of two with one name, a ZipFile reads the later.
      } else if (!entry.isDirectory()) {
        otherFiles.add(entry);
      }
    }
    for (ZipEntry entry : classFiles.values()) {
      String name = entry.getName();
      if (!isInput && name.startsWith(BOOT_ROOT)) {
        continue;
      }
      boolean isInJmodRoot = type == ArchiveType.JMOD && name.startsWith(JMOD_ROOT);
      EntryPath path = EntryPath.parse(isInJmodRoot ? name.substring(JMOD_ROOT.length()) : name);
      hasApplicationRoot |= path.isApplicationRoot();
      index.add(createEntry(entry, path), isMultiRelease);
    }
  }

  /** As in {@code java}, the last entry with the manifest's name in any letter case is read. */
  private void readManifest(List<? extends ZipEntry> entries) throws IOException {
    ZipEntry entry =
        entries.reversed().stream()
            .filter(candidate -> candidate.getName().equalsIgnoreCase(JarFile.MANIFEST_NAME))
            .findFirst()
            .orElse(null);
    if (entry != null) {
      byte[] bytes = createEntry(entry, new EntryPath("", 0, false)).read();
      try {
        manifest = new Manifest(new ByteArrayInputStream(bytes)).getMainAttributes();
      } catch (IOException e) {
        throw new IOException(getSource(entry) + ": " + e.getMessage(), e);
      }
    }
  }

  @Override
  public String getManifestAttribute(String name) {
    return requireNonNullElse(manifest.getValue(name), "");
  }

  @Override
  public List<ClassEntry> getEntries() {
    return index.getEntries();
  }

  @Override
  @Nullable ClassEntry find(String className, int release) {
    return index.find(className, release);
  }

  /** The entries that are not class files, in the order of the ZIP directory. */
  List<ZipEntry> getOtherFiles() {
    return otherFiles;
  }

  /** Whether it has its own class path, as a war or a Spring Boot jar does. */
  boolean isApplication() {
    return hasApplicationRoot || type == ArchiveType.WAR;
  }

  /** Whether the nested archive at {@code path} holds this archive's own classes. */
  boolean isOwnCode(String path) {
    return type == ArchiveType.AAR && path.equals("classes.jar");
  }

  /** Whether the nested archive at {@code path} is on this archive's class path. */
  boolean isLibrary(String path) {
    return ArchiveType.isInLibraryDirectory(path)
        || (type == ArchiveType.AAR && path.startsWith("libs/"))
        || (type == ArchiveType.EAR && path.startsWith("lib/"));
  }

  /** Whether its nested archives are parts of the product, and not just resources. */
  boolean isDistribution() {
    return type == ArchiveType.EAR || type == ArchiveType.ZIP;
  }

  /**
   * Whether {@code storedName} is {@code className} below a directory that can be a root. In a jar
   * that excludes a directory that is a package, unless the manifest declares it as a root.
   */
  boolean hasRootFor(String storedName, String className) {
    if (!storedName.endsWith("/" + className)) {
      return false;
    }
    String root = storedName.substring(0, storedName.length() - className.length());
    return type == ArchiveType.ZIP
        || !PACKAGE_PATH.matcher(root).matches()
        || Arrays.stream(getManifestAttribute("Bundle-ClassPath").split(","))
            .map(String::strip)
            .anyMatch(declared -> root.equals(declared) || root.equals(declared + "/"));
  }

  String getSource(ZipEntry entry) {
    return getLocation() + "!/" + entry.getName();
  }

  private ClassEntry createEntry(ZipEntry entry, EntryPath path) {
    return new ClassEntry(
        this,
        getSource(entry),
        path,
        new ClassEntry.Contents() {
          @Override
          public long getSize() {
            return entry.getSize();
          }

          @Override
          public byte[] read() throws IOException {
            return inflate(entry);
          }
        });
  }

  /** Inflates no more than the entry's stated size, which may be false. */
  private byte[] inflate(ZipEntry entry) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, entry.getSize())];
    try (InputStream in = zip.getInputStream(entry)) {
      requireStatedSize(entry, in.readNBytes(bytes, 0, bytes.length), in);
      return bytes;
    } catch (IOException e) {
      throw new IOException(getSource(entry) + ": " + e.getMessage(), e);
    }
  }

  /** Opens a nested archive through a temporary file, since a ZIP file needs random access. */
  Archive openNested(ZipEntry entry) throws IOException {
    Path file = Files.createTempFile("jvmtck-", ".zip");
    try {
      try (InputStream in = zip.getInputStream(entry);
          FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
        long size = Math.max(0, entry.getSize());
        requireStatedSize(entry, out.transferFrom(Channels.newChannel(in), 0, size), in);
      } catch (IOException e) {
        throw new IOException(getSource(entry) + ": " + e.getMessage(), e);
      }
      return open(file, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE, getSource(entry), isInput);
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
  }

  private static void requireStatedSize(ZipEntry entry, long bytesRead, InputStream rest)
      throws IOException {
    if (bytesRead < entry.getSize() || rest.read() >= 0) {
      throw new ZipException(
          "the entry does not inflate to its stated " + entry.getSize() + " bytes");
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
