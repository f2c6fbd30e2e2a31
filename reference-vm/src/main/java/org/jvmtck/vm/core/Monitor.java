package org.jvmtck.vm.core;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The monitor of an object (2.11.10), with its wait set. */
final class Monitor {
  @Nullable GuestThread owner;
  int entryCount;

  private final GuestClass objectClass;
  private final List<GuestThread> waitSet = new ArrayList<>();

  Monitor(GuestClass objectClass) {
    this.objectClass = objectClass;
  }

  void enter(GuestThread thread, int count) {
    if (owner != thread) {
      if (owner != null) {
        thread.awaitCondition(newEntryCondition());
      }
      owner = thread;
      thread.ownedMonitors.add(this);
    }
    entryCount += count;
  }

  private WaitCondition newEntryCondition() {
    return new WaitCondition(
        GuestThread.State.BLOCKED,
        WaitCondition.NO_DEADLINE,
        () -> owner == null,
        () -> this + ", which " + owner + " holds");
  }

  void exit(GuestThread thread, int count) {
    entryCount -= count;
    if (entryCount == 0) {
      owner = null;
      thread.ownedMonitors.remove(thread.ownedMonitors.lastIndexOf(this));
    }
  }

  boolean awaitNotification(GuestThread thread, long nanos) {
    int count = entryCount;
    waitSet.add(thread);
    exit(thread, count);
    boolean notified;
    try {
      thread.awaitInterruptibly(nanos, () -> false, () -> "a notification on " + this);
    } finally {
      notified = !waitSet.remove(thread);
    }
    enter(thread, count);
    return notified;
  }

  /** A thread that is notified goes on to wait for the monitor itself. */
  void notifyWaiters(boolean all) {
    List<GuestThread> notified =
        waitSet.subList(0, all ? waitSet.size() : Math.min(1, waitSet.size()));
    for (GuestThread thread : notified) {
      thread.waitCondition = newEntryCondition();
    }
    notified.clear();
  }

  @Override
  public String toString() {
    return "the monitor of a " + objectClass;
  }
}
