package org.jvmtck.verifier.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.ClassSource;

/**
 * The classes that some entries of a {@link ClassPath} see on a JVM of one release. It is safe to
 * share between threads. A lookup that cannot read its file throws {@link UncheckedIOException}.
 */
public final class ClassView implements ClassSource {
  private final ClassPath classPath;
  private final List<ClassContainer> searchOrder;
  private final int release;

  ClassView(ClassPath classPath, List<ClassContainer> searchOrder, int release) {
    this.classPath = classPath;
    this.searchOrder = searchOrder;
    this.release = release;
  }

  public List<ClassContainer> getSearchOrder() {
    return searchOrder;
  }

  /** The first file for {@code className}; null if there is none. */
  public @Nullable ClassEntry findEntry(String className) {
    for (ClassContainer container : searchOrder) {
      ClassEntry entry = container.find(className, release);
      if (entry != null) {
        return entry;
      }
    }
    return classPath.findOutsideRoot(className, searchOrder);
  }

  /** Whether {@code entry} is the version of its class that this view reads from its container. */
  public boolean isSelected(ClassEntry entry) {
    return entry.isSelectedAt(release);
  }

  /** Whether a lookup of {@code className} finds another file than {@code entry}. */
  public boolean isShadowed(ClassEntry entry, String className) {
    ClassEntry first = findEntry(className);
    return first != null && !first.source().equals(entry.source());
  }

  @Override
  public byte @Nullable [] find(String name) {
    ClassEntry entry = findEntry(name);
    try {
      return entry == null ? null : entry.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
