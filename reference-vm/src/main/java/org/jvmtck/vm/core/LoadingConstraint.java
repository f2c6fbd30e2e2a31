package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.LoadingClauses.CONSTRAINT_ON_RECORDING;

import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;

/**
 * The constraint that several loaders resolve a name to the same class (5.3.4). Constraints that
 * share a loader are merged in a union-find structure, which gives the transitive closure. Loaders
 * refer to constraints but not the reverse, so that a constraint keeps no loader reachable.
 */
final class LoadingConstraint {
  private @Nullable LoadingConstraint parent;
  private long size = 1;

  /** The class that one of the loaders has initiated under the name, if any has. */
  private @Nullable GuestClass type;

  private LoadingConstraint(@Nullable GuestClass type) {
    this.type = type;
  }

  /**
   * Constrains {@code other} and the member's defining loader on each name in the member's
   * descriptor.
   */
  static void imposeConstraints(GuestMember member, GuestLoader other, Clause clause) {
    GuestLoader ownLoader = member.owner.loader;
    if (ownLoader == other) {
      return;
    }
    for (String name : Descriptors.getClassNames(member.descriptor)) {
      ownLoader.machine.observer.recordSection(other, "5.3.4");
      if (!of(ownLoader, name).tryMerge(of(other, name))) {
        throw Errors.newLinkageError(
            clause,
            "loader constraint violation: two loaders have different classes for "
                + name
                + " in "
                + member);
      }
    }
  }

  private static LoadingConstraint of(GuestLoader loader, String name) {
    LoadingConstraint constraint = loader.constraints.get(name);
    if (constraint == null) {
      constraint = new LoadingConstraint(loader.findLoadedClass(name));
      loader.constraints.put(name, constraint);
    }
    return constraint.findRoot();
  }

  private LoadingConstraint findRoot() {
    return parent == null ? this : parent.findRoot();
  }

  /** Returns false, and changes nothing, if the merged constraint would be violated. */
  private boolean tryMerge(LoadingConstraint other) {
    if (type != null && other.type != null) {
      return type == other.type;
    }
    if (size < other.size) {
      other.addChild(this);
    } else if (other != this) {
      addChild(other);
    }
    return true;
  }

  /** The smaller tree becomes a child of the larger, which keeps paths to the root short. */
  private void addChild(LoadingConstraint other) {
    other.parent = this;
    size += other.size;
    type = type != null ? type : other.type;
  }

  /** One of the loaders is about to be recorded as an initiating loader of this class. */
  void recordClass(GuestClass loaded) {
    LoadingConstraint root = findRoot();
    if (root.type != null && root.type != loaded) {
      throw Errors.newLinkageError(
          CONSTRAINT_ON_RECORDING,
          "loader constraint violation: another class named " + loaded + " is already loaded");
    }
    root.type = loaded;
  }
}
