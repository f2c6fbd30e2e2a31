package org.jvmtck.tck.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.vm.VmSession;

/** Runs work on threads that each keep an expensive resource, such as a process or a booted VM. */
public final class WorkerPool {
  /** For fewer tasks, another process or another boot costs more than it saves. */
  private static final int MIN_TASKS_PER_THREAD = 16;

  private WorkerPool() {}

  /**
   * Runs {@code worker} on up to {@code jobs} threads. Each takes task indexes from its supplier
   * until that returns -1. The first exception stops them all, and is thrown here.
   */
  public static void runTasks(int taskCount, int jobs, Consumer<IntSupplier> worker) {
    AtomicInteger nextTask = new AtomicInteger();
    IntSupplier tasks =
        () -> {
          int task = nextTask.getAndIncrement();
          return task < taskCount ? task : -1;
        };
    runThreads(
        limitThreadCount(taskCount, jobs),
        () -> worker.accept(tasks),
        () -> nextTask.set(taskCount));
  }

  /** How many of {@code jobs} threads are worth starting for {@code taskCount} tasks. */
  public static int limitThreadCount(long taskCount, int jobs) {
    return (int) Math.min(jobs, 1 + taskCount / MIN_TASKS_PER_THREAD);
  }

  /**
   * Runs {@code worker} on each thread. An exception calls {@code cancel}, and the first is thrown
   * here.
   */
  public static void runThreads(int threadCount, Runnable worker, Runnable cancel) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < threadCount; i++) {
      Thread thread = VmSession.newThread(worker, "jvmtck-worker-" + i);
      thread.setUncaughtExceptionHandler((_, e) -> {
        failure.compareAndSet(null, e);
        cancel.run();
      });
      thread.start();
      threads.add(thread);
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      cancel.run();
      threads.forEach(Thread::interrupt);
      throw KitException.interrupted(e);
    }
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
  }
}
