package org.jvmtck.vm.guest;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Threads, pools, interrupts, and references that the collector clears. */
public final class Concurrency extends Scenario {
  @Override
  void run() throws Throwable {
    ExecutorService pool = Executors.newFixedThreadPool(3);
    List<Future<Integer>> squares =
        pool.invokeAll(
            IntStream.range(0, 6).<Callable<Integer>>mapToObj(i -> () -> i * i).toList());
    for (Future<Integer> square : squares) {
      printValues(square.get());
    }
    pool.shutdown();
    printValues(pool.awaitTermination(1, TimeUnit.MINUTES));
    printValues(
        LongStream.range(0, 2_000).parallel().sum(),
        CompletableFuture.supplyAsync(() -> 6).thenApply(x -> x * 7).get());
    interruptBlockedThread(() -> {
      Thread.sleep(600_000);
      return null;
    });
    interruptBlockedThread(() -> new ArrayBlockingQueue<>(1).take());
    interruptBlockedThread(this::waitForever);
    Thread failing = new Thread(() -> List.of().get(0), "failing");
    failing.setUncaughtExceptionHandler(
        (thread, thrown) -> printValues(thread.getName(), thread.isAlive()));
    printValues(failing.getState());
    failing.start();
    failing.join();
    printValues(failing.getState(), failing.isAlive());
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakReference<Object> weak = new WeakReference<>(new Object());
    PhantomReference<Object> phantom = new PhantomReference<>(new Object(), queue);
    System.gc();
    printValues(weak.get(), queue.remove().equals(phantom));
  }

  private synchronized Object waitForever() throws InterruptedException {
    while (true) {
      wait();
    }
  }

  private void interruptBlockedThread(Step blocking) throws InterruptedException {
    Thread thread = new Thread(() -> printResult(blocking));
    thread.start();
    while (thread.getState() == Thread.State.RUNNABLE
        || thread.getState() == Thread.State.BLOCKED) {
      Thread.sleep(1);
    }
    thread.interrupt();
    thread.join();
  }
}
