package org.jvmtck.verifier.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Class files that are named one by one, and so are found by the names that they declare. */
final class LooseFiles extends ClassContainer {
  private final List<ClassEntry> entries = new ArrayList<>();
  private @Nullable Map<String, ClassEntry> byName;

  LooseFiles(Path firstFile) {
    super(firstFile.toString());
    add(firstFile);
  }

  void add(Path file) {
    EntryPath path = new EntryPath("", 0, false);
    entries.add(new ClassEntry(this, file.toString(), path, new ClassEntry.FileContents(file)));
  }

  @Override
  public List<ClassEntry> getEntries() {
    return entries;
  }

  @Override
  synchronized @Nullable ClassEntry find(String className, int release) {
    if (byName == null) {
      byName = new HashMap<>();
      for (ClassEntry entry : entries) {
        String declaredName = entry.findDeclaredName();
        if (declaredName != null) {
          byName.putIfAbsent(declaredName, entry);
        }
      }
    }
    return byName.get(className);
  }
}
