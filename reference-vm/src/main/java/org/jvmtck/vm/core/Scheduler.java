package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs one thread at a time, in time slices. The seed determines the next thread and the length of
 * its slice in steps, so a run is reproducible. A <em>step</em> is an invocation, a backward jump
 * or a caught exception: no thread can run for long without one.
 */
public final class Scheduler {
  /** Long enough that switching between host threads costs only a few percent. */
  private static final int MAX_TIME_SLICE_STEPS = 40_000;

  // How the virtual clock advances.
  private static final long NANOS_PER_STEP = 50;
  private static final long NANOS_PER_YIELD = 100_000;

  private final Machine machine;
  private final Settings settings;
  private final SplittableRandom random;
  private final long hostStartNanos = System.nanoTime();
  private final List<GuestThread> threads = new ArrayList<>();
  private final ExecutorService hostThreads =
      Executors.newCachedThreadPool(HostThread::newPoolThread);
  private final Semaphore embedderPermit = new Semaphore(0);

  private @Nullable GuestThread currentThread;
  private @Nullable GuestThread initialThread;
  private int timeSliceSteps;
  private long totalSteps;
  private long remainingSteps;
  private long hostDeadline;
  private long idleNanos;
  private Termination termination = new Termination.Completed();
  private @Nullable Throwable failure;

  Scheduler(Machine machine, Settings settings) {
    this.machine = machine;
    this.settings = settings;
    this.random = new SplittableRandom(settings.seed());
  }

  /**
   * Runs {@code body} on a new thread, together with all other threads, until it returns. The other
   * threads are then suspended until the next run. After any other termination, the machine can
   * only be closed. A host exception on any thread is rethrown here.
   *
   * @param timeout by the host's clock; null for none
   */
  public Termination run(
      String threadName, long maxSteps, @Nullable Duration timeout, Runnable body) {
    remainingSteps = maxSteps;
    hostDeadline =
        timeout == null
            ? WaitCondition.NO_DEADLINE
            : WaitCondition.computeDeadline(getHostNanos(), TimeUnit.NANOSECONDS.convert(timeout));
    initialThread = newThread(threadName, false, 0);
    startThread(initialThread, body);
    if (Thread.currentThread() instanceof HostThread host && !host.isCarrier) {
      host.isCarrier = true; // Two thread switches take a fifth of a small program's time.
      beginTimeSlice(initialThread);
      getCarrier(initialThread).run();
      host.isCarrier = false;
    } else {
      resumeThread(initialThread);
    }
    embedderPermit.acquireUninterruptibly();
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
    return termination;
  }

  /** Creates a thread that is not yet started. A stack size of 0 selects the machine's default. */
  public GuestThread newThread(String name, boolean daemon, long stackBytes) {
    return new GuestThread(
        machine, name, daemon, stackBytes == 0 ? settings.stackBytes() : stackBytes);
  }

  /** The thread that is running. */
  public GuestThread getCurrentThread() {
    return requireNonNull(currentThread, "no guest thread is running");
  }

  /** The threads that have started and not ended. */
  public List<GuestThread> getThreads() {
    return List.copyOf(threads);
  }

  /** The time since the machine was created. */
  public long getNanoTime() {
    if (settings.realTime()) {
      return getHostNanos();
    }
    long currentSliceSteps =
        currentThread == null ? 0 : (long) timeSliceSteps - currentThread.remainingSteps;
    return idleNanos + (totalSteps + currentSliceSteps) * NANOS_PER_STEP;
  }

  private long getHostNanos() {
    return System.nanoTime() - hostStartNanos;
  }

  /** Makes the current thread wait until all the others are daemons (5.7). */
  public void awaitNonDaemonThreads() {
    GuestThread waiter = getCurrentThread();
    waiter.awaitCondition(
        WaitCondition.withoutTimeout(
            () -> threads.stream().allMatch(thread -> thread == waiter || thread.isDaemon()),
            () -> "the non-daemon threads to terminate"));
  }

  /** Ends the run with an exit status (5.7). It never returns, but a caller may write throw. */
  public Error halt(int status) {
    GuestThread thread = getCurrentThread();
    stopRun(new Termination.Halted(status));
    getCarrier(thread).awaitTimeSlice();
    return new Carrier.ThreadAbortedError();
  }

  void startThread(GuestThread thread, Runnable body) {
    thread.carrier = new Carrier(thread, body);
    threads.add(thread);
  }

  void yieldTimeSlice() {
    idleNanos += NANOS_PER_YIELD;
    endTimeSlice();
  }

  /** Lets another thread run if any can, and returns at the current thread's next time slice. */
  void endTimeSlice() {
    GuestThread thread = getCurrentThread();
    getCarrier(thread).checkAborted();
    recordTimeSlice();
    if (!switchThread(thread)) {
      getCarrier(thread).awaitTimeSlice();
    }
  }

  void removeThread(GuestThread thread, @Nullable Throwable thrown) {
    threads.remove(thread);
    recordTimeSlice();
    if (getCarrier(thread).isAborted) {
      embedderPermit.release();
    } else if (thrown != null || thread == initialThread) {
      failure = thrown;
      stopRun(new Termination.Completed());
    } else {
      switchThread(thread);
    }
  }

  /** Unwinds, one after the other, the host threads that still carry a guest thread. */
  void close() {
    for (GuestThread thread : getThreads()) {
      if (getCarrier(thread).isStarted) {
        abortThread(thread);
        embedderPermit.acquireUninterruptibly();
      }
    }
    hostThreads.shutdown();
  }

  private void abortThread(GuestThread thread) {
    getCarrier(thread).isAborted = true;
    resumeThread(thread);
  }

  private void recordTimeSlice() {

    long steps = (long) timeSliceSteps - getCurrentThread().remainingSteps;
    totalSteps += steps;
    remainingSteps -= steps;
    currentThread = null;
  }

  /**
   * Resumes the next thread or stops the run. Returns true if {@code previous} continues instead.
   */
  private boolean switchThread(GuestThread previous) {
    GuestThread next = selectThread(previous);
    if (next == null) {
      stopRun(
          requireNonNullElseGet(
              findExceededLimit(), () -> new Termination.Deadlocked(DeadlockReport.of(threads))));
    } else if (next == previous) {
      beginTimeSlice(next);
    } else {
      resumeThread(next);
    }
    return next == previous;
  }

  private @Nullable Termination findExceededLimit() {
    if (remainingSteps < 0) {
      return new Termination.StepLimitExceeded();
    }
    return getHostNanos() >= hostDeadline ? new Termination.TimedOut() : null;
  }

  private void beginTimeSlice(GuestThread thread) {
    currentThread = thread;
    timeSliceSteps =
        (int) Math.max(0, Math.min(random.nextInt(MAX_TIME_SLICE_STEPS), remainingSteps));
    thread.remainingSteps = timeSliceSteps;
  }

  private void resumeThread(GuestThread thread) {
    beginTimeSlice(thread);
    try {
      getCarrier(thread).resume(hostThreads);
    } catch (OutOfMemoryError e) {
      failure = e; // The host cannot create another thread.
      stopRun(new Termination.Completed());
    }
  }

  /**
   * The embedder's thread may be running the initial thread, which must therefore terminate first.
   */
  private void stopRun(Termination reason) {
    termination = reason;
    Carrier first = getCarrier(requireNonNull(initialThread));
    if (first.isStarted && !first.isTerminated) {
      abortThread(initialThread);
    } else {
      embedderPermit.release();
    }
  }

  /**
   * Selects a runnable thread, waiting for a timeout if necessary; {@code previous} only if no
   * other is runnable. Null on a deadlock or an exceeded limit.
   */
  private @Nullable GuestThread selectThread(GuestThread previous) {
    while (findExceededLimit() == null) {
      long now = getNanoTime();
      long earliestDeadline = WaitCondition.NO_DEADLINE;
      boolean hasPendingTimeout = false;
      List<GuestThread> ready = new ArrayList<>();
      for (GuestThread thread : threads) {
        WaitCondition wait = thread.waitCondition;
        if (wait == null || wait.deadline() <= now || wait.isSatisfied().getAsBoolean()) {
          ready.add(thread);
        } else if (wait.deadline() != WaitCondition.NO_DEADLINE) {
          earliestDeadline = Math.min(earliestDeadline, wait.deadline());
          hasPendingTimeout |= !thread.isServiceThread;
        }
      }
      if (ready.size() > 1) {
        ready.remove(previous);
      }
      if (!ready.isEmpty()) {
        return settings.seed() == 0
            ? selectRoundRobin(previous, ready)
            : ready.get(random.nextInt(ready.size()));
      } else if (!hasPendingTimeout) {
        return null;
      } else if (settings.realTime()) {
        LockSupport.parkNanos(Math.min(earliestDeadline, hostDeadline) - now);
      } else {
        idleNanos += earliestDeadline - now;
      }
    }
    return null;
  }

  /** Seed 0 schedules round-robin in start order, which programs with a benign race expect. */
  private GuestThread selectRoundRobin(GuestThread previous, List<GuestThread> ready) {
    Set<GuestThread> later =
        new HashSet<>(threads.subList(threads.indexOf(previous) + 1, threads.size()));
    return ready.stream().filter(later::contains).findFirst().orElse(ready.getFirst());
  }

  private static Carrier getCarrier(GuestThread thread) {
    return requireNonNull(thread.carrier);
  }
}
