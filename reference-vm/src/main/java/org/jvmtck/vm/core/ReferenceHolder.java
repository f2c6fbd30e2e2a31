package org.jvmtck.vm.core;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A peer that keeps guest objects reachable. */
public interface ReferenceHolder {
  void visitReferences(Consumer<@Nullable GuestObject> visitor);
}
