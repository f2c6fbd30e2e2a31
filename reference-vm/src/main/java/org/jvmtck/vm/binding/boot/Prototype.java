package org.jvmtck.vm.binding.boot;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.Heap;

/**
 * Creates objects by copying a template instead of running a constructor. It constructs two
 * templates: objects that both refer to are shared by all instances, and the others are copied.
 */
final class Prototype {
  private final Heap heap;
  private final GuestObject template;
  private final GuestObject secondTemplate;

  /**
   * The constructor must have no side effects outside the new object, and the templates must stay
   * unused.
   */
  Prototype(Heap heap, Supplier<GuestObject> constructor) {
    this.heap = heap;
    this.template = constructor.get();
    this.secondTemplate = constructor.get();
  }

  GuestObject createInstance() {
    return copyGraph(template, secondTemplate, new IdentityHashMap<>());
  }

  private GuestObject copyGraph(
      GuestObject original,
      GuestObject counterpart,
      IdentityHashMap<GuestObject, GuestObject> copies) {
    GuestObject copy = copies.get(original);
    if (copy == null) {
      copy = heap.copyObject(original);
      copies.put(original, copy);
      for (int i = 0; i < original.getReferences().length; i++) {
        GuestObject field = original.getReferences()[i];
        GuestObject other = counterpart.getReferences()[i];
        if (field != null && !field.equals(other)) {
          copy.getReferences()[i] = copyGraph(field, requireNonNull(other), copies);
        }
      }
    }
    return copy;
  }
}
