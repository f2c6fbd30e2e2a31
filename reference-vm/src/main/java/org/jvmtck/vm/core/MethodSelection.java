package org.jvmtck.vm.core;

import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.resolution.SelectionRules;

/** Applies the {@link SelectionRules} (5.4.5, 5.4.6), and caches their results. */
final class MethodSelection {
  private MethodSelection() {}

  /** As {@link #selectWithoutCache}, with the result cached in the receiver's class. */
  static @Nullable GuestMethod selectMethod(GuestClass receiver, GuestMethod resolved) {
    GuestMethod selected = receiver.selectedMethods.get(resolved);
    if (selected == null) {
      selected = selectWithoutCache(receiver, resolved);
      receiver.selectedMethods.put(resolved, selected);
    }
    return selected;
  }

  /** 5.4.6; null if no method is selected. */
  static @Nullable GuestMethod selectWithoutCache(GuestClass receiver, GuestMethod resolved) {
    receiver.loader.machine.observer.recordSection(receiver.loader, "5.4.5");
    return (GuestMethod) SelectionRules.selectMethod(receiver, resolved);
  }
}
