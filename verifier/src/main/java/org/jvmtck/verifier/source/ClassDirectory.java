package org.jvmtck.verifier.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A directory whose subdirectories are packages. It is listed only on demand. */
final class ClassDirectory extends ClassContainer {
  private final Path root;
  private volatile @Nullable ClassIndex index;

  ClassDirectory(Path root) {
    super(root.toString());
    this.root = root;
  }

  /**
   * The regular files at any depth, and the dangling symbolic links with an archive's name, sorted.
   * Links are followed, except in a loop.
   */
  static SortedSet<Path> listFiles(Path root) throws IOException {
    SortedSet<Path> files = new TreeSet<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                || (attributes.isSymbolicLink()
                    && ArchiveType.findByName(file.toString()) != null)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
    return files;
  }

  /** The file of a class below a root; null if there is none, or if no file can have that name. */
  static @Nullable Path findFile(Path root, String className) {
    try {
      Path file = root.resolve(className + EntryPath.CLASS_SUFFIX);
      // The name comes from a class file, and must not lead out of the directory.
      boolean inside =
          className.indexOf('.') < 0 && root.getFileSystem().getPath(className).getRoot() == null;
      return inside && Files.isRegularFile(file) ? file : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** Indexes the class files among {@code files}, which are those of {@link #listFiles}. */
  void indexFiles(Collection<Path> files) {
    index = createIndex(files);
  }

  private ClassIndex createIndex(Collection<Path> files) {
    ClassIndex created = new ClassIndex();
    for (Path file : files) {
      if (file.toString().endsWith(EntryPath.CLASS_SUFFIX)) {
        // A directory has no manifest yet, so it is treated as the multi-release jar it will
        // become.
        created.add(createEntry(file), true);
      }
    }
    return created;
  }

  @Override
  public List<ClassEntry> getEntries() throws IOException {
    ClassIndex existing = index;
    return (existing != null ? existing : createIndex(listFiles(root))).getEntries();
  }

  @Override
  @Nullable ClassEntry find(String className, int release) {
    ClassIndex existing = index;
    if (existing != null) {
      return existing.find(className, release);
    }
    Path file = findFile(root, className);
    return file == null ? null : createEntry(file);
  }

  private ClassEntry createEntry(Path file) {
    EntryPath path = EntryPath.parse(toPortableName(root.relativize(file)));
    return new ClassEntry(this, file.toString(), path, new ClassEntry.FileContents(file));
  }

  /** The root of the packages may be above or below this directory. */
  boolean hasRootFor(String storedName, String className) {
    String directory = toPortableName(root.toAbsolutePath().normalize());
    return (directory + "/" + storedName).endsWith("/" + className);
  }

  static String toPortableName(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
