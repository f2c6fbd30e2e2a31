package org.jvmtck.vm.core;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The interned strings (5.1). An entry is removed once its string is otherwise unreachable. */
final class StringTable {
  private final Map<String, Entry> entries = new HashMap<>();
  private final ReferenceQueue<GuestObject> collectedEntries = new ReferenceQueue<>();

  @Nullable GuestObject findString(String text) {
    Entry entry = entries.get(text);
    return entry == null ? null : entry.get();
  }

  GuestObject addString(String text, GuestObject string) {
    while (collectedEntries.poll() instanceof Entry entry) {
      entries.remove(entry.text, entry);
    }
    entries.put(text, new Entry(text, string, collectedEntries));
    return string;
  }

  private static final class Entry extends WeakReference<GuestObject> {
    final String text;

    Entry(String text, GuestObject string, ReferenceQueue<GuestObject> queue) {
      super(string, queue);
      this.text = text;
    }
  }
}
