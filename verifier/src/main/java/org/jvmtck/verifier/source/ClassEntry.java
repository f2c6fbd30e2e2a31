package org.jvmtck.verifier.source;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.ClassFile;

/** One class file in a directory, an archive or a runtime image. It is read on demand. */
public final class ClassEntry {
  /** The longest class file that is read, in bytes. The longest real ones have a few million. */
  public static final int SIZE_LIMIT = 32 << 20;

  /** The last release that does not read {@code META-INF/versions}. */
  static final int BASE_RELEASE = 8;

  private static final int LARGE_SIZE = 1 << 20;
  private static final Object LARGE_FILE_LOCK = new Object();

  interface Contents {
    long getSize() throws IOException;

    byte[] read() throws IOException;
  }

  record FileContents(Path file) implements Contents {
    @Override
    public long getSize() throws IOException {
      return Files.size(file);
    }

    @Override
    public byte[] read() throws IOException {
      return Files.readAllBytes(file);
    }
  }

  private record UnreadableContents(String message) implements Contents {
    @Override
    public long getSize() throws IOException {
      throw new IOException(message);
    }

    @Override
    public byte[] read() throws IOException {
      throw new IOException(message);
    }
  }

  private final ClassContainer container;
  private final String source;
  private final EntryPath path;
  private final Contents contents;

  ClassEntry(ClassContainer container, String source, EntryPath path, Contents contents) {
    this.container = container;
    this.source = source;
    this.path = path;
    this.contents = contents;
  }

  /** Represents an archive that cannot be opened, so that its error is reported in order. */
  static ClassEntry ofUnreadable(ClassContainer container, String source, String message) {
    return new ClassEntry(
        container, source, new EntryPath("", 0, false), new UnreadableContents(message));
  }

  /** The error for a file that exceeds the {@link #SIZE_LIMIT}. */
  public static IOException createSizeError(String source, long size) {
    return new IOException(
        source + ": " + size + " bytes is over the limit of " + (SIZE_LIMIT >> 20) + " MiB");
  }

  /** Its file, or {@code jar!/entry}. */
  public String source() {
    return source;
  }

  public ClassContainer getContainer() {
    return container;
  }

  /** The archive or directory that has it, or its own file if that was named by itself. */
  public String getContainerLocation() {
    return container instanceof LooseFiles ? source : container.getLocation();
  }

  /** The class name that the path implies, relative to its root. */
  public String getStoredName() {
    return path.className();
  }

  /** N for an entry under {@code META-INF/versions/N}, and otherwise 0. */
  public int getRelease() {
    return path.release();
  }

  /** Whether a JVM of {@code release} reads this version of the class from its container. */
  public boolean isSelectedAt(int release) {
    if (container instanceof LooseFiles || container instanceof RuntimeImage) {
      return true;
    }
    ClassEntry selected = container.find(getStoredName(), release);
    return getRelease() == (selected == null ? 0 : selected.getRelease());
  }

  /** Whether a class loader can define {@code className} from a file at this path. */
  public boolean isValidPathFor(String className) {
    return getStoredName().equals(className)
        || switch (container) {
          case Archive archive -> archive.hasRootFor(getStoredName(), className);
          case ClassDirectory directory -> directory.hasRootFor(getStoredName(), className);
          case LooseFiles _, RuntimeImage _ -> true;
        };
  }

  /** The named module of the class; null for the unnamed module. */
  public @Nullable ModuleDescriptor findModule() {
    return container instanceof RuntimeImage image ? image.findModule(this) : container.module;
  }

  /** Whether it is so long that a copy for each of many threads could fill the heap. */
  public boolean isLarge() throws IOException {
    return contents.getSize() > LARGE_SIZE;
  }

  /** Reads the file. Several threads may do so at once, but only one reads a large file. */
  public byte[] read() throws IOException {
    long size = contents.getSize();
    if (size > SIZE_LIMIT) {
      throw createSizeError(source, size);
    }
    if (size <= LARGE_SIZE) {
      return contents.read();
    }
    synchronized (LARGE_FILE_LOCK) {
      return contents.read();
    }
  }

  /** The name in {@code this_class}; null if the file cannot be read or has none. */
  @Nullable String findDeclaredName() {
    try {
      return ClassFile.read(read()).findName();
    } catch (IOException _) {
      // The entry's own verification reports this error. It must not fail other lookups.
      return null;
    }
  }
}
