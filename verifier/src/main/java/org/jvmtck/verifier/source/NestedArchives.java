package org.jvmtck.verifier.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Opens the archives that one archive contains, at any depth up to the limits. */
final class NestedArchives {
  static final int MAX_DEPTH = 4;
  static final int MAX_COUNT = 4096;
  static final long MAX_TOTAL_SIZE = 2L << 30;

  private final ContainerOpener opener;
  private final boolean isInput;
  private int count;
  private long totalSize;

  /** Unless {@code isInput}, only the archives on the outer archive's class path are opened. */
  private NestedArchives(ContainerOpener opener, boolean isInput) {
    this.opener = opener;
    this.isInput = isInput;
  }

  /** Returns {@code outer} and the nested archives that a class loader of it would search. */
  static List<ClassContainer> open(Archive outer, boolean isInput, ContainerOpener opener)
      throws IOException {
    List<ClassContainer> classPath =
        new NestedArchives(opener, isInput).openContents(outer, List.of(), 1);
    classPath.forEach(
        container -> container.isApplicationScoped = isInput && outer.isApplication());
    return classPath;
  }

  private List<ClassContainer> openContents(
      Archive outer, List<ClassContainer> enclosingScope, int depth) throws IOException {
    List<ClassContainer> classPath = new ArrayList<>(List.of(outer));
    List<Archive> resources = new ArrayList<>();
    List<Archive> nestedArchives = new ArrayList<>();
    for (ZipEntry entry : listArchives(outer)) {
      String name = entry.getName();
      boolean isOnClassPath = outer.isOwnCode(name) || outer.isLibrary(name);
      boolean isCode = isOnClassPath || (outer.isDistribution() && !isDataType(name));
      Archive nested = isInput || isOnClassPath ? openEntry(outer, entry, isCode, depth) : null;
      if (nested != null) {
        nested.isBundledLibrary = outer.isBundledLibrary || outer.isLibrary(name) || !isCode;
        nestedArchives.add(nested);
        if (isCode && !nested.isApplication()) {
          classPath.add(nested);
        } else {
          resources.add(nested);
        }
      }
    }
    if (classPath.size() > 1 || outer.isApplication()) {
      outer.scope = Stream.concat(classPath.stream(), enclosingScope.stream()).toList();
    }
    for (Archive nested : nestedArchives) {
      nested.scope = outer.scope;
    }
    for (Archive resource : resources) {
      resource.scope = Stream.concat(Stream.of(resource), outer.scope.stream()).toList();
    }
    for (Archive nested : nestedArchives) {
      openContents(nested, outer.scope, depth + 1);
    }
    return classPath;
  }

  private static boolean isDataType(String name) {
    return ArchiveType.findByName(name) == ArchiveType.ZIP;
  }

  /** The entries that are archives, in the order in which Spring Boot searches them. */
  private List<ZipEntry> listArchives(Archive outer) {
    List<ZipEntry> archives = new ArrayList<>();
    for (ZipEntry entry : outer.getOtherFiles()) {
      if (ArchiveType.findByName(entry.getName()) != null) {
        archives.add(entry);
      } else if (isInput) {
        opener.warnIfMisnamedClass(outer.getSource(entry));
      }
    }
    return archives;
  }

  /** Null if the archive cannot be opened, which is then reported. */
  private @Nullable Archive openEntry(Archive outer, ZipEntry entry, boolean isCode, int depth)
      throws IOException {
    if (count > MAX_COUNT) {
      return null; // The error for the first archive over this limit covers the rest.
    }
    try {
      checkLimits(outer.getSource(entry), entry.getSize(), depth);
      return opener.register(outer.openNested(entry), isInput);
    } catch (IOException e) {
      if (!isInput) {
        throw e;
      }
      opener.reportUnreadable(outer, outer.getSource(entry), e, isCode);
      return null;
    }
  }

  private void checkLimits(String source, long size, int depth) throws IOException {
    if (++count > MAX_COUNT) {
      throw new IOException(
          "%s: this and all later archives are over the limit of %d nested archives"
              .formatted(source, MAX_COUNT));
    }
    if (depth > MAX_DEPTH) {
      throw new IOException(source + ": over the limit of " + MAX_DEPTH + " levels of nesting");
    }
    if (size > MAX_TOTAL_SIZE - totalSize) {
      throw new IOException(
          "%s: %d bytes is over the limit of %d GiB for all nested archives of one file"
              .formatted(source, size, MAX_TOTAL_SIZE >> 30));
    }
    totalSize += Math.max(0, size);
  }
}
