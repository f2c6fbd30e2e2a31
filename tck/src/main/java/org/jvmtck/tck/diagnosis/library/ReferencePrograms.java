package org.jvmtck.tck.diagnosis.library;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;

/** References, thread-local variables and the collector. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class ReferencePrograms {
  private ReferencePrograms() {}

  static class InitializedLocal extends ThreadLocal<String> {
    @Override
    protected String initialValue() {
      return "a";
    }
  }

  @Checks("lang.System.gc")
  static boolean checkSystemGc() {
    System.gc();
    return true;
  }

  @Checks("lang.ThreadLocal.set-Object")
  static boolean checkThreadLocalSet() {
    ThreadLocal<String> local = new ThreadLocal<>();
    local.set("a");
    return local.get() == "a";
  }

  @Checks("lang.ThreadLocal.get")
  static boolean checkThreadLocalGet() {
    ThreadLocal<String> local = new InitializedLocal();
    return local.get() == "a";
  }

  @Checks("lang.Runtime.maxMemory")
  static boolean checkRuntimeMaxMemory() {
    return Runtime.getRuntime().maxMemory() > 0;
  }

  @Checks("lang.ref.Reference.get")
  static boolean checkReferenceGet() {
    return new WeakReference<>("a").get() == "a";
  }

  @Checks("lang.ref.SoftReference.get")
  static boolean checkSoftReferenceGet() {
    return new SoftReference<>("a").get() == "a";
  }

  @Checks("lang.ref.ReferenceQueue.poll")
  static boolean checkReferenceQueuePoll() {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakReference<Object> reference = new WeakReference<>("a", queue);
    return queue.poll() == null && reference.enqueue() && queue.poll() == reference;
  }

  @Checks("lang.ref.ReferenceQueue.remove-long")
  static boolean checkReferenceQueueRemove() throws Exception {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakReference<Object> reference = new WeakReference<>("a", queue);
    return reference.enqueue() && queue.remove(1) == reference;
  }

  @Checks("util.ArrayList.add-Object")
  static boolean checkArrayListAdd() {
    ArrayList<String> list = new ArrayList<>();
    return list.add("a") && list.size() == 1;
  }
}
