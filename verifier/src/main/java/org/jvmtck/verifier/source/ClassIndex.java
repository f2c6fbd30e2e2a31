package org.jvmtck.verifier.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The class files of one container by class name and release, as a multi-release jar has them. */
final class ClassIndex {
  private final List<ClassEntry> entries = new ArrayList<>();
  private final Map<String, ClassEntry> baseEntries = new HashMap<>();
  private final Map<String, NavigableMap<Integer, ClassEntry>> versionedEntries = new HashMap<>();

  /** Unless {@code isMultiRelease}, a versioned {@code entry} is listed but never found by name. */
  void add(ClassEntry entry, boolean isMultiRelease) {
    entries.add(entry);
    if (entry.getRelease() == 0) {
      baseEntries.putIfAbsent(entry.getStoredName(), entry);
    } else if (isMultiRelease && entry.getRelease() >= ClassEntry.BASE_RELEASE) {
      versionedEntries
          .computeIfAbsent(entry.getStoredName(), _ -> new TreeMap<>())
          .putIfAbsent(entry.getRelease(), entry);
    }
  }

  List<ClassEntry> getEntries() {
    return entries;
  }

  @Nullable ClassEntry find(String className, int release) {
    NavigableMap<Integer, ClassEntry> versions = versionedEntries.get(className);
    Map.Entry<Integer, ClassEntry> latest =
        versions == null || release <= ClassEntry.BASE_RELEASE
            ? null
            : versions.floorEntry(release);
    return latest != null ? latest.getValue() : baseEntries.get(className);
  }
}
