package org.jvmtck.tck.diagnosis.library;

/** Threads, waiting and time. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class ThreadPrograms {
  private ThreadPrograms() {}

  static class Worker extends Thread {
    volatile Thread runner;

    @Override
    public void run() {
      runner = currentThread();
    }
  }

  static class Sleeper extends Thread {
    volatile boolean hasEnded;

    @Override
    public void run() {
      try {
        sleep(20);
      } catch (InterruptedException e) {
        return;
      }
      hasEnded = true;
    }
  }

  static class Notifier extends Thread {
    final Object lock = new Object();
    boolean hasNotified;

    @Override
    public void run() {
      synchronized (lock) {
        hasNotified = true;
        lock.notify();
      }
    }
  }

  @Checks("lang.Object.notifyAll")
  static boolean checkObjectNotifyAll() {
    try {
      new Object().notifyAll();
      return false;
    } catch (IllegalMonitorStateException e) {
      return true;
    }
  }

  @Checks("lang.Object.wait")
  static boolean checkObjectWait() throws Exception {
    try {
      new Object().wait();
      return false;
    } catch (IllegalMonitorStateException e) {
      // A stub would return.
    }
    Notifier thread = new Notifier();
    synchronized (thread.lock) {
      thread.start();
      while (!thread.hasNotified) {
        thread.lock.wait();
      }
    }
    return true;
  }

  @Checks("lang.Object.wait-long")
  static boolean checkObjectWaitWithTimeout() throws Exception {
    try {
      new Object().wait(1);
      return false;
    } catch (IllegalMonitorStateException e) {
      // A stub would return.
    }
    Object lock = new Object();
    synchronized (lock) {
      lock.wait(1);
    }
    return true;
  }

  @Checks("lang.Thread.start")
  static boolean checkThreadStart() {
    Worker worker = new Worker();
    ((Thread) worker).start();
    while (worker.runner == null) {
      Thread.yield();
    }
    return worker.runner == worker;
  }

  @Checks("lang.Thread.join")
  static boolean checkThreadJoin() throws Exception {
    Sleeper sleeper = new Sleeper();
    sleeper.start();
    ((Thread) sleeper).join();
    return sleeper.hasEnded;
  }

  @Checks("lang.Thread.join-long")
  static boolean checkThreadJoinWithTimeout() throws Exception {
    Thread.currentThread().join(1);
    Sleeper sleeper = new Sleeper();
    sleeper.start();
    ((Thread) sleeper).join(600_000);
    return sleeper.hasEnded;
  }

  @Checks("lang.Thread.currentThread")
  static boolean checkThreadCurrentThread() {
    return Thread.currentThread() != null;
  }

  @Checks("lang.Thread.yield")
  static boolean checkThreadYield() {
    Thread.yield();
    return true;
  }

  @Checks("lang.Thread.sleep-long")
  static boolean checkThreadSleep() throws Exception {
    long start = System.nanoTime();
    Thread.sleep(20);
    return System.nanoTime() - start > 1_000_000;
  }

  @Checks("lang.Thread.isAlive")
  static boolean checkThreadIsAlive() {
    return Thread.currentThread().isAlive() && !new Thread().isAlive();
  }

  @Checks("lang.Thread.getState")
  static boolean checkThreadGetState() {
    return new Thread().getState() == Thread.State.NEW
        && Thread.currentThread().getState() == Thread.State.RUNNABLE;
  }

  @Checks("lang.Thread.setDaemon-boolean")
  static boolean checkThreadSetDaemon() {
    Thread thread = new Thread();
    thread.setDaemon(true);
    return thread.isDaemon();
  }

  @Checks("lang.Thread.holdsLock-Object")
  static boolean checkThreadHoldsLock() {
    Object lock = new Object();
    synchronized (lock) {
      return Thread.holdsLock(lock) && !Thread.holdsLock(new Object());
    }
  }

  @Checks("lang.Thread.interrupt")
  static boolean checkThreadInterrupt() {
    Thread.currentThread().interrupt();
    try {
      Thread.sleep(100);
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  @Checks("lang.Thread.interrupted")
  static boolean checkThreadInterrupted() {
    Thread.currentThread().interrupt();
    return Thread.interrupted() && !Thread.interrupted();
  }

  @Checks("lang.Thread.setUncaughtExceptionHandler-UncaughtExceptionHandler")
  static boolean checkThreadSetHandler() {
    Thread thread = new Thread();
    ThreadGroup handler = new ThreadGroup("a");
    thread.setUncaughtExceptionHandler(handler);
    return thread.getUncaughtExceptionHandler() == handler;
  }

  @Checks("lang.Thread.isInterrupted")
  static boolean checkThreadIsInterrupted() {
    Thread.currentThread().interrupt();
    boolean wasInterrupted = Thread.currentThread().isInterrupted();
    Thread.interrupted();
    return wasInterrupted && !Thread.currentThread().isInterrupted();
  }

  @Checks("lang.Thread.setDefaultUncaughtExceptionHandler-UncaughtExceptionHandler")
  static boolean checkThreadSetDefaultHandler() {
    Thread.UncaughtExceptionHandler previous = Thread.getDefaultUncaughtExceptionHandler();
    ThreadGroup handler = new ThreadGroup("a");
    Thread.setDefaultUncaughtExceptionHandler(handler);
    boolean isSet = Thread.getDefaultUncaughtExceptionHandler() == handler;
    Thread.setDefaultUncaughtExceptionHandler(previous);
    return isSet;
  }

  @Checks(value = "lang.Thread.ofVirtual", since = 21)
  static boolean checkThreadOfVirtual() {
    return Thread.ofVirtual() != null;
  }

  @Checks("lang.Runtime.addShutdownHook-Thread")
  static boolean checkRuntimeAddShutdownHook() {
    Thread hook = new Thread();
    Runtime.getRuntime().addShutdownHook(hook);
    return Runtime.getRuntime().removeShutdownHook(hook);
  }

  @Checks("lang.Runtime.availableProcessors")
  static boolean checkRuntimeAvailableProcessors() {
    try {
      return Runtime.getRuntime().availableProcessors() > 0;
    } catch (LinkageError e) {
      return true; // The cases allow for that.
    }
  }

  @Checks("lang.System.nanoTime")
  static boolean checkSystemNanoTime() {
    long start = System.nanoTime();
    for (int i = 0; i < 10_000_000; i++) {
      if (System.nanoTime() != start) {
        return true;
      }
    }
    return false;
  }

  @Checks(value = "lang.Thread$Builder.unstarted-Runnable", since = 21)
  static boolean checkBuilderUnstarted() {
    return ((Thread.Builder) Thread.ofVirtual()).unstarted(new Thread()) != null;
  }
}
