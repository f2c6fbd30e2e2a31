package org.jvmtck.verifier;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.hierarchy.LoadedClass;

/**
 * A search of all supertypes of a class. It is iterative, and it stores a {@link SupertypeInfo} in
 * each class that it visits, where later searches stop.
 */
final class SupertypeSearch {
  private SupertypeSearch() {}

  /** A supertype on the path of the search, and how many of its own have been searched. */
  private static final class Visit {
    final ClassSummary type;
    int next = -1;
    boolean finished;

    Visit(ClassSummary type) {
      this.type = type;
    }

    boolean hasNext() {
      return next < type.getInterfaceNames().size();
    }

    @Nullable String nextSupertype() {
      int index = next++;
      return index < 0 ? type.getSuperclassName() : type.getInterfaceNames().get(index);
    }
  }

  /**
   * A class on a cycle at or above the current class, if there is one. {@code hierarchyView}, whose
   * classes must all be {@link ClassSummary} objects, records the supertypes that are missing.
   */
  static @Nullable LoadedClass findCycle(HierarchyView hierarchyView) {
    ClassSummary current = (ClassSummary) hierarchyView.getCurrentClass();
    IdentityHashMap<ClassSummary, Visit> visits = new IdentityHashMap<>(8);
    Deque<Visit> path = new ArrayDeque<>();
    path.push(visits.computeIfAbsent(current, Visit::new));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (!visit.hasNext()) {
        path.pop().finished = true;
        visit.type.computeSupertypeInfo();
        continue;
      }
      String name = visit.nextSupertype();
      ClassSummary supertype = name == null ? null : (ClassSummary) hierarchyView.findClass(name);
      if (supertype == null) {
        continue;
      }
      if (supertype.isKnownNotToInherit(current.getName())) {
        hierarchyView.loadClass(supertype.getName()); // Records its missing supertypes.
        continue;
      }
      Visit earlier = visits.get(supertype);
      if (earlier == null) {
        path.push(visits.computeIfAbsent(supertype, Visit::new));
      } else if (!earlier.finished) {
        return supertype;
      }
    }
    return null;
  }
}
