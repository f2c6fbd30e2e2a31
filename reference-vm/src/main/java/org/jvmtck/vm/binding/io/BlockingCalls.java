package org.jvmtck.vm.binding.io;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jvmtck.vm.core.GuestThread;

/** Runs blocking host calls while the other guest threads continue. */
final class BlockingCalls {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final ExecutorService IO_THREADS =
      Executors.newCachedThreadPool(task -> {
        Thread ioThread = new Thread(task, "jvmtck guest I/O");
        ioThread.setDaemon(true);
        return ioThread;
      });

  private BlockingCalls() {}

  /** Runs the call on a separate host thread, where it must not access the guest. */
  static <T> T runBlockingCall(GuestThread thread, Callable<T> blockingCall) throws IOException {
    Future<T> result = IO_THREADS.submit(blockingCall);
    while (true) {
      try {
        return result.get(POLL_NANOS, TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        thread.sleep(POLL_NANOS);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof IOException failure) {
          throw failure;
        }
        throw new IllegalStateException(e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException("interrupted", e);
      }
    }
  }
}
