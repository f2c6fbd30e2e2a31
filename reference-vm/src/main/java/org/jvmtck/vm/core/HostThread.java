package org.jvmtck.vm.core;

/** A host thread whose stack is large enough to carry a guest thread. */
public final class HostThread extends Thread {
  /** Whether it is running a guest thread, or is reserved for that. */
  boolean isCarrier;

  public HostThread(Runnable body, String name) {
    super(null, body, name, ThreadStack.HOST_STACK_BYTES);
  }

  /** Creates a thread of the scheduler's pool, which runs only guest threads. */
  static Thread newPoolThread(Runnable task) {
    HostThread thread = new HostThread(task, "jvmtck guest");
    thread.isCarrier = true;
    thread.setDaemon(true);
    return thread;
  }
}
