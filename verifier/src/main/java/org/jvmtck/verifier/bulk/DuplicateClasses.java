package org.jvmtck.verifier.bulk;

import static org.jvmtck.spec.clauses.LoadingClauses.LOADING_IDENTITY;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jvmtck.verifier.source.ClassContainer;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassView;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.Rejection;

/** Finds the classes for which two elements of one class path have different files. */
final class DuplicateClasses {
  private DuplicateClasses() {}

  /**
   * Reports each class file of {@code view} that an earlier, different file shadows.
   *
   * @param checked the containers to leave out; those of {@code view} are added
   */
  static void find(ClassView view, Set<ClassContainer> checked, Consumer<Finding> findings)
      throws IOException {
    Map<String, ClassEntry> firstEntries = new HashMap<>();
    for (ClassContainer container : view.getSearchOrder()) {
      if (container.isJdk()) {
        continue;
      }
      boolean isNew = checked.add(container);
      for (ClassEntry entry : container.getEntries()) {
        String name = entry.getStoredName();
        // Names with a hyphen, such as module-info and package-info, are not classes that code
        // uses.
        if (name.isEmpty() || name.contains("-") || !view.isSelected(entry)) {
          continue;
        }
        ClassEntry first = firstEntries.putIfAbsent(name, entry);
        if (first != null && isNew && !Arrays.equals(first.read(), entry.read())) {
          findings.accept(createFinding(name, first, entry));
        }
      }
    }
  }

  private static Finding createFinding(String name, ClassEntry first, ClassEntry shadowed) {
    return new Finding(
        Finding.Kind.DUPLICATE,
        null,
        LOADING_IDENTITY,
        "%s shadows different class files of %s"
            .formatted(first.getContainerLocation(), shadowed.getContainerLocation()),
        new CodeLocation(
            shadowed.source(), name, null, Rejection.NO_OFFSET, null, CodeLocation.NO_LINE),
        "",
        first.getContainerLocation(),
        "");
  }
}
