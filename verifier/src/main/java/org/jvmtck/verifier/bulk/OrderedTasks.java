package org.jvmtck.verifier.bulk;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on several threads, and consumes their results in the tasks' order. */
final class OrderedTasks {
  private static final int MIN_TASKS_PER_THREAD = 16;

  private final IntFunction<Runnable> task;
  private final AtomicInteger nextTask = new AtomicInteger();
  private final @Nullable Runnable[] pendingResults;
  private int consumedCount;

  private OrderedTasks(int taskCount, IntFunction<Runnable> task) {
    this.task = task;
    this.pendingResults = new Runnable[taskCount];
  }

  /** Each {@code task} returns the action that consumes its result. One action runs at a time. */
  static void run(int taskCount, int maxThreads, IntFunction<Runnable> task) {
    OrderedTasks tasks = new OrderedTasks(taskCount, task);
    int threadCount = Math.min(maxThreads, 1 + taskCount / MIN_TASKS_PER_THREAD);
    try (ExecutorService executor = Executors.newFixedThreadPool(threadCount)) {
      Callable<Object> worker = Executors.callable(tasks::runWorker);
      for (Future<Object> result : executor.invokeAll(Collections.nCopies(threadCount, worker))) {
        result.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("verification was interrupted", e);
    }
  }

  private void runWorker() {
    try {
      for (int index = nextTask.getAndIncrement();
          index < pendingResults.length && !Thread.currentThread().isInterrupted();
          index = nextTask.getAndIncrement()) {
        consumeInOrder(index, task.apply(index));
      }
    } finally {
      nextTask.set(pendingResults.length); // After an exception, this stops the other threads.
    }
  }

  private synchronized void consumeInOrder(int index, Runnable result) {
    pendingResults[index] = result;
    while (consumedCount < pendingResults.length && pendingResults[consumedCount] != null) {
      Runnable next = requireNonNull(pendingResults[consumedCount]);
      pendingResults[consumedCount++] = null;
      next.run();
    }
  }
}
