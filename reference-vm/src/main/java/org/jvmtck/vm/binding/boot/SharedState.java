package org.jvmtck.vm.binding.boot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.lang.Threads;
import org.jvmtck.vm.core.GuestObject;

/**
 * A snapshot, taken before a session's first program, of the library state that programs can
 * modify.
 */
final class SharedState {
  /** An object with the values that its fields had. */
  private static final class Snapshot {
    private final GuestObject object;
    private final long[] primitives;
    private final @Nullable GuestObject[] references;

    Snapshot(GuestObject object) {
      this.object = object;
      this.primitives = object.getPrimitives().clone();
      this.references = object.getReferences().clone();
    }

    boolean isUnchanged() {
      return Arrays.equals(references, object.getReferences());
    }

    void restore() {
      System.arraycopy(primitives, 0, object.getPrimitives(), 0, primitives.length);
      System.arraycopy(references, 0, object.getReferences(), 0, references.length);
    }
  }

  private final List<Snapshot> snapshots = new ArrayList<>();
  private final List<Snapshot> mainThreadSnapshots = new ArrayList<>();

  SharedState(GuestRuntime guest, Threads threads, GuestObject thread) {
    LibraryClass threadClass = guest.getLibraryClass("java/lang/Thread");
    // A table of thread-local values would be changed in place.
    threadClass.setReference(thread, "threadLocals", null);
    mainThreadSnapshots.add(new Snapshot(thread));
    mainThreadSnapshots.add(new Snapshot(threads.getFieldHolder(thread)));
    LibraryClass system = guest.getLibraryClass("java/lang/System");
    GuestObject properties =
        guest
            .getLibraryClass("java/util/Properties")
            .requireReference(system.requireReference(system.getStatics(), "props"), "map");
    GuestObject table =
        guest
            .getLibraryClass("java/util/concurrent/ConcurrentHashMap")
            .requireReference(properties, "table");
    for (GuestObject holder :
        List.of(
            threadClass.getStatics(),
            system.getStatics(),
            system.requireReference(system.getStatics(), "out"),
            table)) {
      snapshots.add(new Snapshot(holder));
    }
    LibraryClass node = guest.getLibraryClass("java/util/concurrent/ConcurrentHashMap$Node");
    for (GuestObject first : table.getReferences()) {
      for (GuestObject entry = first; entry != null; entry = node.getReference(entry, "next")) {
        snapshots.add(new Snapshot(entry));
      }
    }
  }

  /** Restores the main thread's fields, such as its name, priority and interrupt status. */
  void resetMainThread() {
    mainThreadSnapshots.forEach(Snapshot::restore);
  }

  /**
   * Whether the standard streams, the system properties and the default exception handler are as
   * they were.
   */
  boolean isUnchanged() {
    for (Snapshot snapshot : snapshots) {
      if (!snapshot.isUnchanged()) {
        return false;
      }
    }
    return true;
  }
}
